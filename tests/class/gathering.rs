//! Everything handed in is accounted for, and nothing else is read.

use super::{Desk, HALF, QUIZ, RIGHT, WRONG, zip};

#[test]
fn what_cannot_be_read_has_a_reason_and_no_grade() {
    let desk = Desk::with(&[
        ("in/a.txt", RIGHT),
        ("in/b.txt", WRONG),
        ("in/empty.txt", " \n"),
        ("in/photo.JPG", "x"),
        ("in/prose.md", "name: Student One\nI was ill."),
        ("in/scan.pdf", "%PDF"),
        ("in/torn.docx", "x"),
        ("in/two.txt", "Path: S, A, G\nCost: 3\nCost: 4"),
        ("in/.DS_Store", "x"),
        ("in/~$a.docx", "x"),
        ("in/__MACOSX/._a.txt", "x"),
    ]);
    assert_eq!(
        desk.marks("--exercise quiz.txt in in/a.txt", "student status grade Q1 Q2 note"),
        [
            "in/a|marked|2|1|1|",
            "in/b|marked|0|0|0|",
            "in/empty|needs-review||||This file is empty.",
            "in/photo|needs-review||||This is a picture, which cannot be read.",
            "Student One|needs-review||||There are no answers here to check.",
            "in/scan|needs-review||||This is a PDF, which cannot be read.",
            "in/torn|needs-review||||This file is damaged or locked, and cannot be opened (it is no .docx file inside).",
            "in/two|needs-review||1||Q2: There are two different answers: this one on line 3, and one on line 2. Line 3 is `Cost: 4`.",
        ]
    );
}

#[test]
fn the_markers_own_files_and_results_are_no_submissions() {
    let desk = Desk::with(&[("a.txt", RIGHT), ("roster.csv", "id\na")]);
    desk.run("mark --exercise quiz.txt --roster roster.csv . --out results");
    assert_eq!(desk.marks("--exercise quiz.txt --roster roster.csv .", "file grade"), ["./a.txt|2"]);
}

#[test]
fn a_zip_entry_that_points_outside_is_neither_read_nor_written() {
    let desk = Desk::with(&[]);
    desk.put(
        "in/all.zip",
        zip(&[("../evil.txt", RIGHT), ("/evil.txt", RIGHT), ("__MACOSX/a.txt", "x"), ("a.txt", HALF)]),
    );
    assert_eq!(
        desk.marks("--exercise quiz.txt in/all.zip --out in/out", "file grade note"),
        [
            "in/all.zip/../evil.txt||This entry points outside its zip, so it was not read.",
            "in/all.zip//evil.txt||This entry points outside its zip, so it was not read.",
            "in/all.zip/a.txt|1|",
        ]
    );
    assert_eq!(desk.list("in"), ["all.zip", "out"]);
    assert_eq!(desk.list("in/out/feedback"), ["a.html", "evil-2.html", "evil.html"]);
}

/// The zip with every entry declaring this size.
fn declaring(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let records: Vec<usize> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
    records.into_iter().for_each(|at| zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes()));
    zip
}

#[test]
fn a_zip_that_inflates_past_a_limit_does_not_stop_the_rest() {
    let desk = Desk::with(&[("in/a.txt", RIGHT), ("in/torn.zip", "PK")]);
    let large = zip(&[("big.txt", vec![b' '; 33 << 20])]);
    let names: Vec<String> = (0..100).map(|number| format!("{number}.txt")).collect();
    desk.put("in/false.zip", declaring(large.clone(), 10));
    desk.put("in/large.zip", large);
    desk.put("in/many.zip", declaring(zip(&names.iter().map(|name| (&**name, "")).collect::<Vec<_>>()), 30 << 20));
    desk.put("in/z.xlsx", zip(&[("xl/workbook.xml", vec![b' '; 65 << 20])]));
    let marks = desk.marks("--exercise quiz.txt in", "file grade note");
    assert_eq!(
        marks.iter().map(|row| row.split(" (").next().unwrap()).collect::<Vec<_>>(),
        [
            "in/a.txt|2|",
            "in/false.zip/big.txt||This file is damaged or locked, and cannot be opened",
            "in/large.zip/big.txt||This file is over 32 MiB, the limit for a file. The text of a sheet may be 1 MiB.",
            "in/many.zip||This zip inflates to more than the limit of 2 GiB.",
            "in/torn.zip||This file is damaged or locked, and cannot be opened",
            "in/z.xlsx||This file inflates to more than the limit of 64 MiB.",
        ]
    );
}

#[test]
#[cfg(unix)]
fn a_link_is_not_followed() {
    let desk = Desk::with(&[("key.txt", RIGHT), ("in/a.txt", HALF)]);
    std::os::unix::fs::symlink("../key.txt", desk.0.path().join("in/b.txt")).unwrap();
    for paths in ["in", "in/a.txt in/b.txt"] {
        assert_eq!(
            desk.marks(&format!("--exercise quiz.txt {paths}"), "grade note"),
            ["1|", "|This is a link or a device, not a plain file, so it was not read."]
        );
    }
}

#[test]
fn a_forged_graph_counts_for_nothing_or_is_flagged() {
    let forged = QUIZ.replace("S - G 5", "S - G 1").replace("cost", "cost [9]") + "\nPath: S, G\nCost: 1";
    let (honest, respaced) = (format!("{QUIZ}\n{RIGHT}"), format!("{}\n{HALF}", QUIZ.replace(" - ", "-")));
    let desk = Desk::with(&[("in/a.txt", &honest), ("in/b.txt", &respaced), ("in/c.txt", &forged)]);
    assert_eq!(desk.marks("--exercise quiz.txt in", "grade out_of"), ["2|2", "1|2", "0|2"]);
    assert_eq!(
        desk.marks("in", "grade note"),
        ["2|", "1|", "|Its copy of the exercise `quiz` differs from the copy in 2 other files."]
    );
    assert_eq!(desk.marks("in/a.txt in/c.txt", "status"), ["needs-review", "needs-review"]);
}

#[test]
fn a_sheet_names_only_an_exercise_that_was_set_and_never_a_path() {
    let sheet = |id| format!("exercise: {id}\n{RIGHT}");
    let desk = Desk::with(&[
        ("other.txt", &QUIZ.replace("quiz", "other").replace("G 2", "G 3")),
        ("in/a.txt", &sheet("quiz")),
        ("in/b.txt", &sheet("Other")),
        ("in/c.txt", &sheet("shortcut")),
        ("in/d.txt", RIGHT),
        ("path.txt", &sheet("quiz.txt")),
    ]);
    assert_eq!(
        desk.marks("--exercise quiz.txt --exercise other.txt in", "exercise grade note"),
        [
            "quiz|2|",
            "other|1|",
            "||`shortcut` is not one of the exercises set.",
            "||This does not say which exercise it answers.",
        ]
    );
    assert_eq!(
        desk.marks("path.txt", "note"),
        ["There is no bundled exercise called `quiz.txt`. Line 1 is `exercise: quiz.txt`."]
    );
}

#[test]
fn an_exercise_without_its_key_is_refused() {
    let desk = Desk::with(&[("copy.txt", "ask:\n  choice \"FIFO?\": stack, queue"), ("a.txt", "Q1: queue")]);
    assert_eq!(
        desk.refusal("mark --exercise copy.txt a.txt"),
        "null: Q1 has no key in this copy of the exercise, so it cannot be marked."
    );
}

#[test]
fn a_students_folder_with_nothing_to_read_has_a_row() {
    let files = [
        ("a_1_assignsubmission_file/.DS_Store", "x"),
        ("b_2_assignsubmission_file/.DS_Store", "x"),
        ("b_2_assignsubmission_file/more/.DS_Store", "x"),
        ("b_2_assignsubmission_file/sheet.txt", HALF),
    ];
    let desk = Desk::with(&[]);
    files.iter().for_each(|(name, text)| desk.put(&format!("in/{name}"), text));
    std::fs::create_dir(desk.0.path().join("in/c_3_assignsubmission_file")).unwrap();
    desk.put("in.zip", zip(&[&files[..], &[("c_3_assignsubmission_file/", "")]].concat()));
    for path in ["in", "in.zip"] {
        assert_eq!(
            desk.marks(&format!("--exercise quiz.txt {path}"), "student grade note"),
            ["a||This folder is empty.", "b|1|", "c||This folder is empty."]
        );
    }
}
