//! The requests that the browser page makes, answered natively.

use serde_json::{Value, json};
use tracemark::exercise::bundled;
use tracemark::page::Library;

const LINE: &str = "start: S\ngoal: G\nedges: S - A 1, A - G 2\nask: UCS: trace, path\n";

fn reply(request: Value) -> Value {
    serde_json::from_str(&Library::new().respond(&request.to_string())).unwrap()
}

fn ok(request: Value) -> Value {
    let reply = reply(request);
    reply.get("ok").unwrap_or_else(|| panic!("{reply}")).clone()
}

fn source(text: &str) -> Value {
    json!({ "text": text, "name": "quiz", "course": null })
}

fn open(file: &str) -> Value {
    reply(json!({ "ask": "open", "bytes": file.as_bytes(), "name": "file", "source": source(LINE) }))
}

#[test]
fn the_mistaken_cell_is_placed_in_any_layout() {
    for (sheet, cell) in [
        ("| Pick | OPEN |\n| S | A(5) |", json!({ "bars": 2, "span": [6, 10] })),
        ("| OPEN | Pick |\n| A(1) | G |", json!({ "bars": 2, "span": [9, 10] })),
        ("| Pick | OPEN | CLOSED |\n| S | A(1) | G |", json!({ "bars": 3, "span": [13, 14] })),
        ("Pick\tOPEN\nS\tA(5)", json!({ "bars": 0, "span": [2, 6] })),
        ("| Pick | OPEN |\n| **S** | A(5) |", json!({ "bars": 2, "span": null })),
    ] {
        let checked = ok(json!({ "ask": "check", "source": source(LINE), "sheet": sheet }));
        assert_eq!((&checked["comments"][0]["line"], &checked["comments"][0]["cell"]), (&json!(2), &cell), "{sheet}");
    }
}

#[test]
fn the_worked_example_earns_nothing_for_its_blanks() {
    let example = &ok(json!({ "ask": "catalogue" }))["example"];
    let source = source(example["text"].as_str().unwrap());
    let checked = ok(json!({ "ask": "check", "source": source, "sheet": example["sheet"] }));
    let verdicts: Vec<_> = checked["report"]["answers"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["wrong", "missing", "missing", "right", "missing", "missing"]);
}

#[test]
fn a_trace_too_long_to_practise_points_to_the_menu() {
    let endless = source("numbers: n+2, 2n\nstart: 2\ngoal: 1\nask: BFS max-picks=600: trace\n");
    let refused = reply(json!({ "ask": "practice", "source": endless, "run": 0, "lines": [] }));
    assert!(refused["refused"]["html"].as_str().unwrap().contains("Choose another algorithm above."), "{refused}");
}

#[test]
fn a_fresh_exercise_is_a_tree_where_a_graph_would_never_end() {
    let fresh = ok(json!({ "ask": "generate", "algorithm": "DFS", "nodes": 6, "seed": 3, "course": "poole" }));
    assert!(fresh["text"].as_str().unwrap().starts_with("title: Search on a tree\n"), "{fresh}");
}

#[test]
fn a_drawing_changes_only_the_graph() {
    let text = "# Quiz\nstart S, goal G\n// A remark\nneighbours:\n  S: H(1)\n  H: G(2)\nrules: ties=oldest\nh: S=3, H=2\nask: A*: path\n";
    let node = |name, x, h, start, goal| json!({ "name": name, "x": x, "y": -1, "h": h, "start": start, "goal": goal });
    let drawing = json!({
        "nodes": [node("S", 0.0, "", true, false), node("Old Mill", 2.5, "0", false, true), node("Loose", 4.0, "1", false, false)],
        "edges": [{ "from": "S", "to": "Old Mill", "cost": "7", "two_way": false }],
        "measured": false,
    });
    assert_eq!(
        ok(json!({ "ask": "draw", "source": source(text), "drawing": drawing })),
        "# Quiz\nstart: S\ngoal: \"Old Mill\"\nedges: S -> \"Old Mill\" 7\nat: S=(0,-1), \"Old Mill\"=(2.5,-1)\nh: \"Old Mill\"=0\n\
         // A remark\nrules: ties=oldest\nask: A*: path\n"
    );
}

#[test]
fn every_bundled_exercise_keeps_its_traces_when_it_is_drawn() {
    let mut drawn = 0;
    for (id, text) in bundled::ALL {
        let overview = ok(json!({ "ask": "overview", "source": source(text) }));
        let parts = tracemark::Exercise::parse(text).unwrap().parts.len();
        assert_eq!(overview["parts"].as_array().unwrap().len(), parts, "{id}");
        if overview["drawing"].is_null() {
            continue;
        }
        let redrawn = ok(json!({ "ask": "draw", "source": source(text), "drawing": overview["drawing"] }));
        let steps = |text| ok(json!({ "ask": "steps", "source": source(text), "run": 0 }));
        assert_eq!(steps(redrawn.as_str().unwrap()), steps(text), "{id}");
        drawn += 1;
    }
    assert!(drawn >= 10);
}

#[test]
fn a_saved_course_holds_for_every_part() {
    let text = "title: Two\npart: One\ncourse: mit\njugs: 4, 3\nstart: 40\ngoal: 13\npart: Other\nask: linear-memory: BFS, DFS\n";
    let source = json!({ "text": text, "name": "quiz", "course": "aima" });
    assert_eq!(
        ok(json!({ "ask": "save", "source": source, "sheet": "Q1: DFS" })),
        "title: Two\ncourse: aima\npart: One\njugs: 4, 3\nstart: 40\ngoal: 13\npart: Other\nask: linear-memory: BFS, DFS\n\n# Answers\nQ1: DFS\n"
    );
}

#[test]
fn a_file_is_split_into_its_exercise_and_its_sheet() {
    let opened = |name, text: &str, sheet| json!({ "ok": { "name": name, "text": text, "sheet": sheet } });
    assert_eq!(open(&format!("{LINE}\n# UCS\nPath: S A G\n")), opened("file", LINE, "# UCS\nPath: S A G\n"));
    assert_eq!(open("Path: S A G"), opened("quiz", LINE, "Path: S A G"));
    assert_eq!(open("exercise: quiz\nPath: S"), opened("quiz", LINE, "exercise: quiz\nPath: S"));
    assert_eq!(open("exercise: river"), opened("river", bundled::find("river").unwrap().1, "exercise: river"));
    // A misspelt key stays with the exercise, where it is reported.
    let faulty = format!("{LINE}rulez: ties=oldest\n");
    assert_eq!(open(&faulty), opened("file", &faulty, ""));
    assert_eq!(
        open("exercise: other\nPath: S")["refused"]["html"],
        "<p><strong class=\"bad\">Error</strong>: This sheet is for the exercise <code>other</code>, which is not open.</p>\n\
         <div class=\"indented\">\n<p>Open that exercise first, and then the sheet.</p>\n</div>\n"
    );
}

#[test]
fn practice_follows_the_part_that_is_chosen() {
    let text = format!("part: One\n{LINE}part: Two\nstart: X\ngoal: Y\nedges: X - Y 1\nask: UCS: trace\n");
    let prompt = |run, pick| {
        ok(json!({ "ask": "practice", "source": source(&text), "run": run, "lines": [pick] }))["prompt"].clone()
    };
    assert_eq!([prompt(0, "S"), prompt(1, "X")], ["row 1, OPEN after S", "row 1, OPEN after X"]);
}
