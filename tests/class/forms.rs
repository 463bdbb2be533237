//! A form's spreadsheet.

use super::{Desk, RIGHT};

#[test]
fn a_form_reads_the_same_as_csv_and_as_saved_by_libreoffice() {
    let desk = Desk::with(&[]);
    desk.put("form.csv", include_bytes!("../samples/class/responses.csv"));
    desk.put("form.xlsx", include_bytes!("../samples/class/responses.xlsx"));
    for form in ["form.csv", "form.xlsx"] {
        assert_eq!(
            desk.marks(
                &format!("--exercise shortcut {form} --due 2026-03-01T17:00"),
                "student id status grade Q1 Q4 late"
            ),
            [
                "Student One|101|marked|11|6|1|no",
                "Student Two|102|marked|4|0|1|yes",
                "Student Two|102|superseded||0|0|no",
                "Student Three|103|marked|8|6|0|no",
            ]
        );
    }
}

#[test]
fn one_cell_cannot_answer_another_question_or_change_the_student() {
    let form = "Name,Q1,Q2\nStudent One,\"S,A,G. Q2: 3\",\nStudent Two,\"S,A,G (3)\",\n\
        Student Three,\"S,A,G\",\"name: Student One\"\nStudent Four,,\nStudent Five,,3";
    assert_eq!(
        Desk::with(&[("form.csv", form)]).marks("--exercise quiz.txt form.csv", "student grade Q1 Q2"),
        ["Student One||1|", "Student Two||1|", "Student Three||1|", "Student Four|||", "Student Five|1|0|1"]
    );
}

#[test]
fn each_makers_headings_are_understood_and_a_question_with_no_column_needs_a_person() {
    for (form, expected) in [
        ("Username,Total score,UCS path,UCS path [Score],UCS cost\ns1,0,SAG,0,3", "s1|s1|2|"),
        (
            "ID,Start time,Email,Name,1) Path,Points - 1) Path,2) Cost\n1,,anonymous,Student One,SAG,0,3",
            "Student One||2|",
        ),
        (
            "Surname,First name,Question 1,Response 1,Question 2,Response 2\nOne,Student,Path?,SAG,Cost?,3",
            "Student One||2|",
        ),
        ("Name,Q1,Total\nStudent One,SAG,3", "Student One|||Q2: The form has no column for this question."),
        ("Name,Q1,Q2,Q2\nStudent One,SAG,3,4", "Student One|||Q2: The form has two columns for this question."),
    ] {
        let desk = Desk::with(&[("form.csv", form)]);
        assert_eq!(desk.marks("--exercise quiz.txt form.csv", "student id grade note"), [expected]);
    }
}

#[test]
fn dates_that_read_two_ways_leave_the_choice_of_attempt_to_a_person() {
    let form = "Timestamp,Name,Q1,Q2\n01/02/2026 9:00,Student One,SAG,3\n02/01/2026 9:00,Student One,SG,5\n";
    let desk = Desk::with(&[("two.csv", form), ("one.csv", &format!("{form}13/01/2026 9:00,Student Two,SG,3"))]);
    assert_eq!(desk.marks("--exercise quiz.txt two.csv", "status"), ["needs-review", "needs-review"]);
    assert_eq!(desk.marks("--exercise quiz.txt one.csv", "status grade"), ["marked|2", "superseded|", "marked|1"]);
}

#[test]
fn states_that_a_spreadsheet_made_a_number_of_are_recovered_or_flagged() {
    let desk = Desk::with(&[
        ("jugs.txt", "jugs: 5, 3, 2\nstart: 320\ngoal: 401\nask: shortest-path"),
        ("form.csv", "id,Q1\na,320122131401\nb,3.20122E+11\nc,\"320,122,131,401\""),
    ]);
    assert_eq!(desk.marks("--exercise jugs.txt form.csv", "status grade"), ["marked|1", "needs-review|", "marked|1"]);
}

#[test]
fn one_students_spreadsheet_is_not_a_form() {
    let desk = Desk::with(&[
        ("in/a_LATE_1_10_sheet.csv", "Name,Q1,Q2\nStudent Two,SG,5"),
        ("in/b.txt", &format!("name: Student Two\n{RIGHT}")),
        ("in/c.csv", "Name,A. Student\nPath,\"S, A, G\"\nCost,3"),
    ]);
    assert_eq!(desk.marks("--exercise quiz.txt in", "student grade"), ["a|", "Student Two|2", "A. Student|2"]);
}

#[test]
fn a_row_of_totals_is_nobodys_and_lateness_is_never_guessed() {
    let form =
        "Timestamp,Name,Q1,Q2\n46082.75,Student One,SAG,3.00E+00\n01/03/2026 9:00,Student Two,SAG,3\nTotal,,,6\n```";
    let (desk, arguments) = (Desk::with(&[("form.csv", form)]), "--exercise quiz.txt form.csv --due 2026-03-01T08:00");
    assert_eq!(desk.marks(arguments, "grade late note"), ["2|yes|", "2||", "||This row names no student."]);
    assert_eq!(
        desk.run(&format!("mark {arguments} --format csv")).err.replace('\n', " "),
        "`late` is blank for 2 submissions: there is no time, or its day and month could be swapped. \
        Put the year first, as in 2026-03-01. "
    );
}

#[test]
fn the_last_row_counts_only_if_it_answers_all_that_the_others_do() {
    let form = "Timestamp,Name,Q1,Q2\n2026-03-01 9:00,a,SAG,3\n2026-03-01 10:00,a,,3\n\
        2026-03-01 5:30 p.m.,b,SAG,3\n2026-03-01 9:00 a.m.,b,SG,\n2026-03-01 9:00,c,SAG,3\n2026-03-01 10:00,c,,";
    assert_eq!(
        Desk::with(&[("form.csv", form)])
            .marks("--exercise quiz.txt form.csv --due 2026-03-01T17:00", "student status grade late"),
        [
            "a|needs-review||no",
            "a|needs-review||no",
            "b|marked|2|yes",
            "b|superseded||no",
            "c|needs-review||no",
            "c|needs-review||no"
        ]
    );
}

#[test]
fn an_unclosed_quote_never_swallows_rows() {
    const UNCLOSED: &str = "A double quote is never closed, so the rows after it cannot be told apart.";
    let desk = Desk::with(&[("a.txt", RIGHT)]);
    for later in ["c,SAG,3", "c,\"S,A,G\",3"] {
        desk.put("form.csv", format!("Name,Q1,Q2\na,\"S,\n\"\"A\"\",G\",3\nb,\"SAG,3\n{later}"));
        assert_eq!(
            desk.marks("--exercise quiz.txt form.csv", "status file note"),
            [format!("needs-review|form.csv|{UNCLOSED} Line 4 is `b,\"SAG,3`.")]
        );
    }
    for (option, text) in [
        ("roster", "id,name\na,\"Student One\nb,Student Two"),
        ("overrides", "student,question,marks,reason\na,Q1,0,\"Copied\na,Q2,0,Copied"),
    ] {
        desk.put("own.csv", text);
        assert_eq!(
            desk.refusal(&format!("mark --exercise quiz.txt a.txt --{option} own.csv")),
            format!("2: {UNCLOSED}")
        );
    }
}

#[test]
fn a_date_in_a_forms_name_is_no_platforms_id() {
    let desk = Desk::with(&[("responses_2026_10_12.csv", "Name,Q1,Q2\na,SAG,3\nb,SG,3")]);
    assert_eq!(desk.marks("--exercise quiz.txt responses_2026_10_12.csv", "student grade"), ["a|2", "b|1"]);
}
