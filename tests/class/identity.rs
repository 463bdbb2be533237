//! Whose a file is, and which of a student's files counts.

use super::{Desk, HALF, QUIZ, RIGHT, WRONG, zip};

fn named(name: &str, answers: &str) -> String {
    format!("name: {name}\n{answers}")
}

#[test]
fn each_platforms_id_comes_before_the_sheets_name_and_that_before_the_files() {
    let (desk, claim) = (Desk::with(&[]), named("Student Nine", RIGHT));
    desk.put(
        "cs_101_2026_homework.zip",
        zip(&[
            ("Student One_11_assignsubmission_file/sheet.txt", &*claim),
            ("Student Two_12_assignsubmission_file_other_13_900_sheet.txt", HALF),
            ("fourstudent_LATE_14_501_Student One_11_assignsubmission_file_x.txt", WRONG),
            ("plain.txt", &claim),
            ("s7/sheet.txt", RIGHT),
            ("submission_15/sheet.txt", &named("Student Five", RIGHT)),
            ("submission_metadata.yml", "x"),
            ("threestudent_13_500_sheet.txt", &named("Student Three", RIGHT)),
        ]),
    );
    assert_eq!(
        desk.marks("--exercise quiz.txt cs_101_2026_homework.zip", "student id grade late"),
        [
            "Student One|11|2|",
            "Student Two|12|1|",
            "fourstudent|14|0|yes",
            "Student Nine||2|",
            "s7/sheet||2|",
            "Student Five|15|2|",
            "Student Three|13|2|no",
        ]
    );
}

#[test]
fn names_that_only_look_like_a_platforms_are_not_one_student() {
    let desk = Desk::with(&[("in/hw_1_2_a.txt", RIGHT), ("in/hw_1_2_b.txt", RIGHT)]);
    assert_eq!(desk.marks("--exercise quiz.txt in", "student id status"), ["hw_1_2_a||marked", "hw_1_2_b||marked"]);
    for names in [
        &["hw_3_1001_first", "hw_3_1002_second"][..],
        &["hw_3_1001_first", "hw_3_1002_second", "hw_4_1003_third"],
        &["homework_3_1001_first", "hw_3_1002_second", "hw_3_1003_third"],
        &["hw_3_1001_first", "hw_late_3_1002_second"],
    ] {
        let desk = Desk::with(&[]);
        names.iter().for_each(|name| desk.put(&format!("in/{name}.txt"), RIGHT));
        let expected: Vec<String> = names.iter().map(|name| format!("{name}||marked")).collect();
        assert_eq!(desk.marks("--exercise quiz.txt in", "student id status"), expected);
    }
}

#[test]
fn in_a_small_class_an_upload_supersedes_another_only_if_a_name_bears_it_out() {
    let desk = Desk::with(&[
        ("in/hw_3_1001_first.txt", RIGHT),
        ("in/hw_3_1002_second.txt", HALF),
        ("in/onestudent_4_50_sheet.txt", HALF),
        ("in/onestudent_4_51_sheet.txt", &named("Student One", RIGHT)),
    ]);
    assert_eq!(
        desk.marks("--exercise quiz.txt in", "id status"),
        ["3|needs-review", "3|needs-review", "4|superseded", "4|marked"]
    );
}

#[test]
fn halves_of_an_attempt_need_a_person_where_the_exercise_has_no_ask() {
    let desk = Desk::with(&[
        ("open.txt", &QUIZ.replace("ask: UCS: path, cost", "")),
        ("in/a_1_10_x.txt", "UCS path: S, A, G"),
        ("in/a_LATE_1_11_x.txt", "UCS cost: 3"),
    ]);
    assert_eq!(desk.marks("--exercise open.txt in", "status Q1"), ["needs-review|1", "needs-review|1"]);
}

#[test]
fn the_latest_attempt_counts_and_otherwise_a_person_decides() {
    let desk = Desk::with(&[
        ("in/a_1_99_sheet.txt", RIGHT),
        ("in/a_LATE_1_100_sheet.txt", HALF),
        ("in/b_2_20_first-half.txt", "Path: S, A, G"),
        ("in/b_2_21_second-half.txt", "Cost: 3"),
        ("in/c_3_30_sheet.txt", HALF),
        ("in/c_3_31_mended.pdf", "x"),
        ("in/d_4_40_sheet.txt", RIGHT),
        ("in/d_4_41_working.jpg", "x"),
        ("in/e.txt", &named("Student Five", RIGHT)),
        ("in/f.txt", &named("five, student", HALF)),
    ]);
    assert_eq!(
        desk.marks("--exercise quiz.txt in", "id status grade"),
        [
            "1|superseded|",
            "1|marked|1",
            "2|needs-review|",
            "2|needs-review|",
            "3|needs-review|",
            "3|needs-review|",
            "4|marked|2",
            "4|superseded|",
            "|needs-review|",
            "|needs-review|",
        ]
    );
    desk.put("choice.csv", "student,question,marks\nin/f.txt,total,accept");
    assert_eq!(
        desk.marks("--exercise quiz.txt in/e.txt in/f.txt --overrides choice.csv", "status grade note"),
        ["superseded||in/f.txt counts in its place.", "marked|1|A person marked the total."]
    );
}

#[test]
fn each_student_is_marked_against_their_own_variant_whatever_the_sheet_claims() {
    let roster = "id,name,exercise,seed\n1,Student One,v/a.txt,7\n2,Student Two,v/b.txt,8\n\
        s003,Student Thrée,v/b.txt,8\ns004,Student Four,v/a.txt,7\ns005,Student Five,v/a.txt,7\n";
    let desk = Desk::with(&[
        ("set/roster.csv", roster),
        ("set/v/a.txt", &QUIZ.replace("quiz", "a")),
        ("set/v/b.txt", &QUIZ.replace("quiz", "b").replace("G 2", "G 3")),
        ("in/Student One_2_assignsubmission_file/x.txt", RIGHT),
        ("in/Student Six_1_assignsubmission_file/x.txt", &named("Student Five", RIGHT)),
        ("in/Student Two_1000_assignsubmission_file/x.txt", &named("Student One\nexercise: a", RIGHT)),
        ("in/s004-homework.txt", HALF),
        ("in/s005.txt", &named("Student Four", RIGHT)),
        ("in/x.txt", &named("THREE, Student", HALF)),
    ]);
    assert_eq!(
        desk.marks("--roster set/roster.csv in", "id exercise status grade note"),
        [
            "1|a|marked|2|",
            "1||needs-review||`Student Six` is not on the roster.",
            "2|b|marked|1|",
            "s004|a|marked|1|",
            "||needs-review||This names two students on the roster: s004 Student Four and s005 Student Five.",
            "s003|b|marked|2|",
            "s005|a|absent||",
        ]
    );
}

#[test]
fn a_roster_reads_as_people_save_it() {
    let desk = Desk::with(&[("007.txt", RIGHT)]);
    for roster in [
        "id,name\n007,Student One\n",
        "\u{feff}AI, autumn\r\n\r\nSurname;First name;Student ID\r\n;;\r\nOne;Student;007\r\n",
        "sep=,\n\"Full Name\", Roll No. \n Student  One ,\"=\"\"007\"\"\"",
        "Student\tID\tSection\n    Points Possible\t\t\nStudent One\t007\tAI",
    ] {
        desk.put("roster.csv", roster);
        assert_eq!(desk.marks("--exercise quiz.txt --roster roster.csv 007.txt", "student id"), ["Student One|007"]);
    }
    for (roster, expected) in [
        ("7,Student One", "null: This roster has no column headed `id` or `name`."),
        ("id,name\n7,Student One\n\n7,Student Two", "4: `7` is on line 2 too."),
        ("id,name\n,Student One", "2: This row has no id."),
        ("name,id\nOne, Student,7", "2: This row has more cells than the header."),
        ("id,exercise\n7,gone.txt", "null: There is no file called `gone.txt`."),
    ] {
        desk.put("roster.csv", roster);
        assert_eq!(desk.refusal("mark --exercise quiz.txt --roster roster.csv 007.txt"), expected);
    }
}
