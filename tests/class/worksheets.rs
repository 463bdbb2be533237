//! Forms, rosters and overrides that are spread over several worksheets.

use super::{Desk, HALF};

/// Each worksheet's name, and its rows with commas between the cells.
fn workbook(worksheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in worksheets {
        let worksheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(rows.lines()) {
            worksheet.write_row(row, 0, cells.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn every_worksheet_of_a_form_is_marked_or_named() {
    let desk = Desk::with(&[]);
    desk.put(
        "form.xlsx",
        workbook(&[
            ("Notes", "Due,Monday"),
            ("Section 1", "Name,Q1,Q2\nStudent One,SAG,3"),
            ("Section 2", "Tuesday\nQ2,Q1,Name,Email\n4,SAG,Student Two"),
            ("Section 3", "Student Three,SAG,3"),
            ("Section 4", "Name,Q1,Q2"),
        ]),
    );
    assert_eq!(
        desk.marks("--exercise quiz.txt form.xlsx", "student grade file note"),
        [
            "Student One|2|form.xlsx:Section 1:2|",
            "Student Two|1|form.xlsx:Section 2:3|",
            "form||form.xlsx|The worksheet `Section 3` has no header like the others, so it was not read.",
        ]
    );
}

#[test]
fn a_roster_is_all_its_worksheets() {
    let (desk, arguments) = (Desk::with(&[("s2.txt", HALF)]), "--exercise quiz.txt --roster roster.xlsx s2.txt");
    let first = ("A", "id,name\ns1,Student One");
    let others = [("B", "name,id\nStudent Two,s2\nStudent One,s1"), ("Staff", "name\nA Tutor")];
    desk.put("roster.xlsx", workbook(&[first, others[0], others[1]]));
    assert_eq!(desk.marks(arguments, "student status"), ["Student Two|marked", "Student One|absent"]);
    desk.put("roster.xlsx", workbook(&[first, ("B", "id,name\ns1,Student Two")]));
    assert_eq!(desk.refusal(&format!("mark {arguments}")), "2: In `B`: `s1` is on line 2 of `A` too.");
}

#[test]
fn overrides_are_all_their_worksheets() {
    let desk = Desk::with(&[("in/a.txt", HALF), ("in/b.txt", HALF)]);
    let (arguments, first) = ("--exercise quiz.txt in --overrides o.xlsx", ("A", "student,question,marks\na,Q2,1"));
    desk.put("o.xlsx", workbook(&[first, ("B", "marks,question,student\n0.5,Q2,b")]));
    assert_eq!(desk.marks(arguments, "student grade"), ["a|2", "b|1.5"]);
    for (second, expected) in [
        ("student,question,marks\na,Q2,0", "2: In `B`: Line 2 of `A` gives marks for this too."),
        ("b,Q2,1", "null: The worksheet `B` has no header like the others, so it was not read."),
    ] {
        desk.put("o.xlsx", workbook(&[first, ("B", second)]));
        assert_eq!(desk.refusal(&format!("mark {arguments}")), expected);
    }
}
