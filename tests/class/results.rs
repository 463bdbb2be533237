//! What `--out` writes, and regrades.

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};

use super::{Desk, HALF, RIGHT, common};

const MARK: &str = "mark --exercise quiz.txt in --out out";

#[test]
fn a_rerun_applies_the_overrides_and_never_rewrites_them() {
    let desk = Desk::with(&[("in/a.txt", HALF), ("in/b.pdf", "x"), ("in/c.txt", "Path: S, A, G\nCost: 3\nCost: 4")]);
    assert_eq!(desk.run(MARK).status, 2);
    let begun = desk.text("out/overrides.csv");
    assert_eq!(
        begun,
        "student,question,marks,reason,out_of,file,problem\n\
        b,total,,,2,in/b.pdf,\"This is a PDF, which cannot be read.\"\n\
        c,Q2,,,1,in/c.txt,\"There are two different answers: this one on line 3, and one on line 2. Line 3 is `Cost: 4`.\"\n"
    );
    let edited = begun.replace("b,total,,", "b,total,\"1,5\",Marked from the scan") + "a,q2,0.5,A slip <b>only</b>\n";
    desk.put("out/overrides.csv", &edited);
    assert_eq!(desk.run(MARK).status, 2);
    assert_eq!(desk.text("out/overrides.csv"), edited);
    assert_eq!(desk.text("out/review.csv").lines().skip(1).map(|row| &row[..4]).collect::<Vec<_>>(), ["c,Q2"]);

    desk.put("out/overrides.csv", edited.replace("c,Q2,,", "c,Q2,0,"));
    assert_eq!(desk.run(MARK).status, 0);
    assert_eq!(
        desk.text("out/gradebook.csv"),
        "student,id,status,grade,out_of,Q1,Q2,late,exercise,file,note\n\
        a,,marked,1.5,2,1,0.5,,quiz,in/a.txt,A person marked Q2.\n\
        b,,marked,1.5,2,,,,quiz,in/b.pdf,A person marked the total.\n\
        c,,marked,1,2,1,0,,quiz,in/c.txt,A person marked Q2.\n"
    );
    let page = desk.text("out/feedback/a.html");
    assert!(
        page.contains("Grade: 1.5 of 2.")
            && page.contains("A slip &lt;b&gt;only&lt;/b&gt;")
            && !page.contains("1 of 2")
    );
}

#[test]
fn an_override_that_cannot_be_right_stops_the_run() {
    let desk =
        Desk::with(&[("in/a.txt", HALF), ("in/b_1_8_x.pdf", "x"), ("in/b_LATE_1_9_x.txt", RIGHT), ("in/c.pdf", "x")]);
    for (row, expected) in [
        ("z,Q1,1", "2: No submission is from `z`."),
        ("a,Q3,1", "2: `Q3` is not a question of this submission."),
        ("a,,1", "2: `` is not a question of this submission."),
        ("a,Q1,2", "2: `2` is not a number of marks from 0 to 1."),
        ("a,total,-1", "2: `-1` is not a number of marks from 0 to 2."),
        ("a,Q1,0,5,", "2: `5` may be the decimals of the marks, cut off at the comma."),
        ("a,Q1,1\na,1,0", "3: Line 2 gives marks for this too."),
        ("c,total,accept", "2: There is no total to accept, since a question has no marks."),
        ("b,total,1,,in/b_1_8_x.pdf", "2: This file does not count, since in/b_LATE_1_9_x.txt does."),
    ] {
        desk.put("o.csv", format!("student,question,marks,reason,file\n{row}"));
        assert_eq!(desk.refusal(&format!("{MARK} --overrides o.csv")), expected);
    }
    assert_eq!(desk.list("."), ["in", "o.csv", "quiz.txt"]);
}

#[test]
fn a_name_stays_text_everywhere() {
    let name = "=1+1 <script>../\u{1b}[2J";
    let desk = Desk::with(&[("in/a.txt", &format!("name: {name}\n{RIGHT}"))]);
    let shown = "=1+1 <script>../\\u{1b}[2J";
    assert_eq!(desk.marks("--exercise quiz.txt in --out out", "student"), [format!("'{shown}")]);
    let mut workbook = Xlsx::new(std::io::Cursor::new(desk.bytes("out/gradebook.xlsx"))).unwrap();
    let cells = workbook.worksheet_range("Marks").unwrap();
    assert_eq!((&cells[(1, 0)], &cells[(1, 3)]), (&Data::String(shown.into()), &Data::Float(2.0)));
    assert!(workbook.worksheet_formula("Marks").unwrap().is_empty());
    assert_eq!(desk.list("out/feedback"), ["1-1-script-2J.html"]);
    for page in ["out/report.html", "out/feedback/1-1-script-2J.html"] {
        assert!(!desk.text(page).contains("<script>"), "{page}");
    }
    for format in ["text", "markdown", "json", "html"] {
        assert!(
            !desk.run(&format!("mark --exercise quiz.txt in --format {format}")).out.contains('\u{1b}'),
            "{format}"
        );
    }
}

#[test]
fn a_rerun_writes_the_same_bytes_and_touches_only_its_own_files() {
    let desk = Desk::with(&[("in/a.txt", RIGHT), ("in/b.txt", HALF), ("mine/gradebook.csv", "mine")]);
    let all = ["gradebook.csv", "gradebook.xlsx", "report.html", "review.csv", "feedback/b.html"];
    let [first, second] = [(); 2].map(|()| (desk.run(MARK), all.map(|name| desk.bytes(&format!("out/{name}")))));
    assert_eq!(first, second);
    desk.put("out/feedback/notes.txt", "mine");
    desk.run("mark --exercise quiz.txt in/a.txt --out out");
    assert_eq!(desk.list("out/feedback"), ["in-a.html", "notes.txt"]);
    assert_eq!(
        desk.refusal("mark --exercise quiz.txt in --out mine"),
        "null: `mine/gradebook.csv` is not from an earlier run, and the results would replace it."
    );
    assert_eq!(
        desk.refusal(&format!("{MARK} --overrides out/review.csv")),
        "null: `out/review.csv` is an input, and the results would replace it."
    );
}

#[test]
fn json_has_the_fields_of_check_and_no_marks_where_a_person_is_needed() {
    let desk = Desk::with(&[("in/a.txt", HALF), ("in/b.pdf", "x"), ("roster.csv", "id\na\nb\nc")]);
    let parse = |command| serde_json::from_str::<Value>(&desk.run(command).out).unwrap();
    let class = parse("mark --exercise quiz.txt --roster roster.csv in --format json");
    let mut answers = parse("check quiz.txt in/a.txt --format json")["answers"].take();
    answers.as_array_mut().unwrap().iter_mut().for_each(|answer| answer["override"] = Value::Null);
    assert_eq!(class["submissions"][0]["answers"], answers);
    let brief = |it: &Value| json!([it["file"], it["status"], it["id"], it["correct"], it["marks"], it["out_of"]]);
    assert_eq!(
        [&class["submissions"][0], &class["submissions"][1], &class["absent"][0]].map(brief),
        [
            json!(["in/a.txt", "marked", "a", false, 1.0, 2.0]),
            json!(["in/b.pdf", "needs-review", "b", false, null, 2.0]),
            json!([null, "absent", "c", false, null, 2.0]),
        ]
    );
}

#[test]
fn the_class_report_ranks_and_groups_the_sample_class() {
    let arguments = ["mark", "--exercise=shortcut", "--format=html", "exercises/class/submissions"];
    let page = common::run(&arguments, "").out;
    let cells = |row: &str| {
        let words = row.split('<').filter_map(|part| Some(part.split_once('>')?.1.trim()));
        words.filter(|words| !words.is_empty()).collect::<Vec<_>>().join("|")
    };
    let table = |title: &str| {
        let table = page.split_once(title).unwrap().1.split_once("</table>").unwrap().0;
        table.split("<tr").skip(2).map(cells).collect::<Vec<_>>()
    };
    assert_eq!(
        table("Where traces first went wrong"),
        [
            "Q1 A* trace|3|2|Pick|broke ties by another rule (2)",
            "Q1 A* trace|5|1|Pick|took the goal as soon as it appeared (1)",
            "Q1 A* trace|1|1|OPEN|ranked OPEN by h alone (1)",
        ]
    );
    assert_eq!(
        table("Misconceptions")[..3],
        [
            "gave another algorithm's answer|3|Q2 and Q4|other-algorithm",
            "took the goal as soon as it appeared|2|Q1|early-goal-test",
            "broke ties by another rule|2|Q1|tie-break"
        ]
    );
    assert_eq!(
        table("The same wrong answer"),
        [
            "Q2 A* path|S, C, F, G|2|Student Five and sevenstudent",
            "Q3 A* cost|13|2|Student Five and sevenstudent",
            "Q5 shortest|none|2|Student Five and sevenstudent",
            "Q1 A* trace|row 3: F | A(8), B(10), G(13) | S, C, F|2|threestudent and twostudent",
            "Q4 Best-First path|S → A → D → G|2|threestudent and twostudent",
        ]
    );
}

#[test]
fn a_rerun_never_replaces_what_was_typed_into_a_table() {
    let desk = Desk::with(&[("in/a.pdf", "x")]);
    for (name, blank, filled) in
        [("out/review.csv", "total,,", "total,2,"), ("out/gradebook.csv", "review,,", "review,2,")]
    {
        desk.run(MARK);
        let typed = desk.text(name).replace(blank, filled);
        desk.put(name, &typed);
        assert_eq!(desk.refusal(MARK), format!("null: `{name}` has been edited, and the results would replace it."));
        assert_eq!(desk.text(name), typed);
        std::fs::remove_file(desk.0.path().join(name)).unwrap();
    }
}

#[test]
fn a_rerun_clears_up_after_one_that_was_interrupted() {
    let desk = Desk::with(&[("in/a.txt", HALF)]);
    desk.run(MARK);
    let old = desk.bytes("out/gradebook.csv");
    desk.put("in/a.txt", RIGHT);
    desk.run(MARK);
    desk.put("out/gradebook.csv", old);
    desk.put("out/feedback/.tracemark-draft-x", "half");
    assert_eq!(desk.marks(&MARK[5..], "grade"), ["2"]);
    assert_eq!(desk.list("out/feedback"), ["a.html"]);
}
