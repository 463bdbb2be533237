//! Filling in what Moodle and Canvas gave the tutor.

use super::{Desk, HALF, QUIZ, RIGHT};

const MARK: &str = "mark --exercise quiz.txt in --out out --upload grades.csv";

fn moodle(worksheet: &str) -> Desk {
    Desk::with(&[
        ("grades.csv", worksheet),
        ("in/Student One_11_assignsubmission_file/a.txt", HALF),
        ("in/Student Two_12_assignsubmission_file/a.pdf", "x"),
    ])
}

#[test]
fn a_moodle_worksheet_gets_scaled_grades_and_is_otherwise_unchanged() {
    let worksheet = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
        Participant 11,Student One,Submitted for grading - 2 hours late,,100.00,-,\"Two\nlines\"\n\
        Participant 12,Student Two,Submitted for grading,,100.00,-,\n\
        Participant 13,Student Three,No submission,,100.00,-,\n";
    let desk = moodle(worksheet);
    assert_eq!(desk.marks(&MARK[5..], "id grade late"), ["11|1|yes", "12||no"]);
    assert_eq!(desk.text("out/upload.csv"), worksheet.replace("late,,", "late,50.00,"));
}

#[test]
fn a_translated_worksheet_keeps_its_headings_and_its_decimal_comma() {
    let worksheet = "ID,Name,Bewertung,Bestwertung\nTeilnehmer/in11,Student One,,\"5,00\"\n";
    let desk = moodle(worksheet);
    desk.run(MARK);
    assert_eq!(desk.text("out/upload.csv"), worksheet.replace("One,,", "One,\"2,50\","));
}

#[test]
fn a_canvas_gradebook_keeps_one_assignment_and_says_who_has_no_row() {
    let gradebook = "Student,ID,SIS Login ID,Section,Essay (70),Search (71),Current Score\n\
        ,,,,Manual Posting,,\n    Points Possible,,,,10.00,4.00,(read only)\n\
        \"One, Student\",1,s1,AI,9,,90\n\"Two, Student\",2,s2,AI,8,EX,80\n\
        \"Three, Student\",3,s3,AI,7,,70\n\"Four, Student\",4,s4,AI,7,3,70\n";
    let desk = Desk::with(&[
        ("grades.csv", gradebook),
        ("in/onestudent_1_50_a.txt", HALF),
        ("in/twostudent_2_51_a.txt", RIGHT),
        ("in/emailed.txt", &format!("name: Student Three\n{RIGHT}")),
        ("in/ninestudent_9_52_a.txt", RIGHT),
    ]);
    assert_eq!(desk.refusal(MARK), "null: It is not clear which column takes the grades.");
    let ran = desk.run(&format!("{MARK} --column Search --format csv"));
    assert_eq!(
        (ran.status, &*ran.err),
        (
            2,
            "Wrote the gradebook, report.html and the feedback to out.\n\
            Put 2 grades in out/upload.csv, scaled to be out of 4.\n\
            No row of it is surely for these, so enter their grades yourself: ninestudent.\n"
        )
    );
    assert_eq!(
        desk.text("out/upload.csv"),
        "Student,ID,SIS Login ID,Section,Search (71)\n    Points Possible,,,,4.00\n\
        \"One, Student\",1,s1,AI,2.00\n\"Two, Student\",2,s2,AI,EX\n\
        \"Three, Student\",3,s3,AI,4.00\n\"Four, Student\",4,s4,AI,3\n"
    );
}

const WORKSHEET: &str = "Identifier,Grade,Maximum Grade\nParticipant 11,,10\nParticipant 12,,10\n";

#[test]
fn an_exercise_with_no_ask_has_no_grades_to_upload() {
    let desk = moodle(WORKSHEET);
    desk.put("quiz.txt", QUIZ.replace("ask: UCS: path, cost", ""));
    assert_eq!(desk.refusal(MARK), "null: `quiz` has no `ask`, so its grades have no common maximum to upload.");
    assert_eq!(desk.list("."), ["grades.csv", "in", "quiz.txt"]);
}

#[test]
fn a_total_for_a_file_that_names_no_exercise_is_scaled_like_the_rest() {
    let desk = moodle(WORKSHEET);
    desk.put("in/Student One_11_assignsubmission_file/a.txt", format!("{QUIZ}\n{HALF}"));
    desk.put("o.csv", "student,question,marks\n12,total,2");
    desk.run("mark in --out out --upload grades.csv --overrides o.csv");
    assert_eq!(desk.text("out/upload.csv"), WORKSHEET.replace("11,,", "11,5.00,").replace("12,,", "12,10.00,"));
}
