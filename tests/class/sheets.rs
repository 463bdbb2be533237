//! Documents, workbooks and the other kinds of file that `check` and `mark` read.

use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value, json};
use tracemark::class::Typed;

use super::{Desk, HALF, RIGHT, common, zip};

fn verdicts(ran: &common::Ran) -> Vec<String> {
    let json: Value = serde_json::from_str(&ran.out).unwrap();
    json["answers"].as_array().expect(&ran.out).iter().map(|it| it["verdict"].as_str().unwrap().to_string()).collect()
}

#[test]
fn check_takes_every_kind_of_sheet() {
    // The document and the workbook were saved by LibreOffice, with automatic numbers and struck-out entries.
    for (file, marks, diagnosis) in [
        ("fourstudent_104_5004_homework.docx", 11.0, json!([])),
        ("fivestudent_105_5005_trace.xlsx", 7.0, json!(["early-goal-test"])),
        ("sevenstudent_107_5007_sheet.csv", 3.0, json!(["ranks-by-h"])),
        ("threestudent_103_5003_answers.tex", 9.0, json!(["tie-break"])),
    ] {
        let ran =
            common::run(&["check", "shortcut", &format!("exercises/class/submissions/{file}"), "--format=json"], "");
        let json: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((json["marks"].as_f64(), &json["answers"][0]["diagnosis"]), (Some(marks), &diagnosis), "{file}");
    }
}

const STYLES: &str = r#"<styles><style styleId="H"><name val="heading 1"/></style>
    <style styleId="Gone"><rPr><strike/></rPr></style>
    <style styleId="Listed"><pPr><numPr><numId val="1"/></numPr></pPr></style></styles>"#;
const NUMBERING: &str = r#"<numbering><abstractNum abstractNumId="0">
    <lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
    <lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><lvlText val="%1%2)"/></lvl></abstractNum>
    <num numId="1"><abstractNumId val="0"/></num>
    <num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="7"/></lvlOverride></num></numbering>"#;

/// A document with this body, in which `[words]` stands for a plain run.
fn document(body: &str) -> Vec<u8> {
    let body = format!("<document><body>{}</body></document>", body.replace('[', "<r><t>").replace(']', "</t></r>"));
    zip(&[("word/document.xml", &*body), ("word/styles.xml", STYLES), ("word/numbering.xml", NUMBERING)])
}

#[test]
fn a_document_reads_as_it_looks() {
    let item =
        |list, level| format!(r#"<p><pPr><numPr><ilvl val="{level}"/><numId val="{list}"/></numPr></pPr>[x]</p>"#);
    let low = |digits| format!(r#"<r><rPr><vertAlign val="subscript"/></rPr><t>{digits}</t></r>"#);
    for (body, expected) in [
        (r#"<p><pPr><pStyle val="H"/></pPr>[B&amp;B]</p>"#.to_string(), "## B&B\n"),
        ([item(1, 0), item(1, 1), item(1, 1), item(2, 0), item(2, 0)].concat(), "1. x\n1a) x\n1b) x\n7. x\n8. x\n"),
        (r#"<p><pPr><pStyle val="Listed"/></pPr>[x]</p>"#.into(), "1. x\n"),
        ("<p>[Cost: ]<del><r><delText>4</delText></r></del><moveFrom>[5]</moveFrom><ins>[3]</ins></p>".into(), "Cost: 3\n"),
        ("<p><pPr><rPr><del/></rPr></pPr>[Cost: ]</p><p>[3]</p>".into(), "Cost: 3\n"),
        (r#"<p><r><rPr><rStyle val="Gone"/></rPr><t>4</t></r><r><rPr><vanish/></rPr><t>5</t></r><r><rPr><strike val="0"/></rPr><t>3</t></r></p>"#.into(), "3\n"),
        (format!("<p>[320]{}{}</p>", low(1), low(2)), "320₁₂\n"),
        (r#"<p>[S]<r><sym font="Symbol" char="F0AE"/></r><oMath><sSub><e>[A]</e><sub>[7]</sub></sSub></oMath></p>"#.into(), "S→A_7\n"),
        ("<p><r><AlternateContent><Choice><txbxContent><p>[x]</p></txbxContent></Choice><Fallback><p>[x]</p></Fallback></AlternateContent></r></p>".into(), "\nx\n\n"),
        (
            "<tbl><tr><tc><p>[A*]</p></tc></tr><tr><tc><p>[S]</p></tc><sdt><tc><p>[A 1]</p><p>[G|5]</p></tc></sdt></tr>\
                <tr><trPr><del/></trPr><tc><p/></tc><tc><p/></tc></tr></tbl>".into(),
            "A*\n| S | A 1, G\\|5 |\n\n",
        ),
    ] {
        assert_eq!(Typed::read("sheet.docx", document(&body)).unwrap().text, expected);
    }
}

#[test]
fn an_answer_that_may_be_in_a_picture_is_not_called_missing() {
    let desk = Desk::with(&[]);
    desk.put("a.docx", document("<p>[Cost: 3]<r><drawing><blip/></drawing></r></p>"));
    desk.put("b.docx", document("<p>[Cost: 3]</p>"));
    assert_eq!(verdicts(&desk.run("check quiz.txt a.docx --format json")), ["unreadable", "right"]);
    assert_eq!(desk.marks("--exercise quiz.txt a.docx b.docx", "status grade"), ["needs-review|", "marked|1"]);
}

#[test]
fn a_workbooks_numbers_become_states_again_and_what_is_struck_or_hidden_is_gone() {
    let desk = Desk::with(&[(
        "jugs.txt",
        "jugs: 5, 3, 2\nstart: 320\ngoal: 401\nask:\n  shortest-path\n  movegen 032\n  BFS: cost",
    )]);
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(1, 1, "Shortest path").unwrap().write(1, 2, 320_122_131_401_f64).unwrap();
    sheet.write(2, 1, "MoveGen(032)").unwrap().write(2, 2, 230_302).unwrap();
    sheet.write(3, 1, "BFS cost").unwrap().write_with_format(3, 2, 4, &Format::new().set_font_strikethrough()).unwrap();
    sheet.write(3, 3, 3).unwrap();
    workbook.add_worksheet().set_hidden(true).write(0, 0, "BFS cost: 8").unwrap();
    desk.put("a.xlsx", workbook.save_to_buffer().unwrap());
    assert_eq!(verdicts(&desk.run("check jugs.txt a.xlsx --format json")), ["right", "right", "right"]);
}

#[test]
fn a_path_that_became_a_date_is_not_marked_wrong() {
    let desk = Desk::with(&[
        ("numbers.txt", "numbers: 2n, 2n+1\nstart: 1\ngoal: 5\nask: BFS: path"),
        ("in/a.csv", "Date,2026-03-01\nPath,1-2-5"),
        ("in/b.csv", "Name,Student Two\nPath,2005-01-02 00:00:00"),
    ]);
    assert_eq!(desk.marks("--exercise numbers.txt in", "status grade"), ["marked|1", "needs-review|"]);
}

#[test]
fn tables_side_by_side_are_refused() {
    let desk = Desk::with(&[("a.csv", "Pick,OPEN,,Pick,OPEN\nS,A,,S,G")]);
    assert_eq!(
        desk.refusal("check quiz.txt a.csv"),
        "null: Row 1 begins two tables side by side, which cannot be told apart."
    );
}

#[test]
fn gradescope_gets_a_test_for_each_question() {
    let desk = Desk::with(&[("submission/any name.txt", HALF)]);
    let mut results: Value =
        serde_json::from_str(&desk.run("check quiz.txt submission --format gradescope").out).unwrap();
    // The words are those of `check`, and are tested with it.
    let words = results["tests"][1]["output"].take();
    assert!(desk.run("check quiz.txt submission").out.contains(words.as_str().unwrap()));
    results["tests"][0]["output"].take();
    results["output"].take();
    let test = |name, number, score, status| {
        json!({ "name": name, "number": number, "score": score, "max_score": 1.0, "status": status,
                "output": null, "output_format": "text", "visibility": "visible" })
    };
    assert_eq!(
        results,
        json!({ "score": 1.0, "output": null, "output_format": "text", "extra_data": { "needs_review": false },
                "tests": [test("Q1 UCS path", "1", 1.0, "passed"), test("Q2 UCS cost", "2", 0.0, "failed")] })
    );
}

#[test]
fn gradescope_gets_results_even_when_there_is_no_sheet_to_use() {
    let desk = Desk::with(&[("photo/a.png", "x"), ("two/a.txt", RIGHT), ("two/b.txt", HALF), ("empty.txt", "")]);
    for arguments in ["quiz.txt photo", "quiz.txt two", "quiz.txt empty.txt", "quiz.txt gone.txt", "two/a.txt"] {
        let ran = desk.run(&format!("check {arguments} --format gradescope"));
        let mut results: Value = serde_json::from_str(&ran.out).unwrap();
        assert!(results["output"].take().as_str().unwrap().starts_with(ran.err.trim_end()), "{arguments}");
        let expected = json!({ "score": 0.0, "output": null, "output_format": "text", "tests": [], "extra_data": { "needs_review": true } });
        assert_eq!((ran.status, results), (2, expected));
    }
}
