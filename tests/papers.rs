//! Papers, blank sheets, student copies, and keys handed in as sheets.

mod common;

use common::{Dice, run};
use tracemark::check::Verdict;
use tracemark::exercise::{Ask, bundled};
use tracemark::report::key::{KeyOptions, key};
use tracemark::report::paper::{blank_sheet, paper, prompt, student_copy};
use tracemark::report::render::{html, markdown, terminal};
use tracemark::report::words::question;
use tracemark::report::{Block, document::Blank};
use tracemark::search::Conventions;
use tracemark::{Checker, Exercise};

const EVERY_QUESTION: &str = r#"
title: Path: cost and A* order
text: BFS: S, A, G is a path. Cost 3.
part: A map
start: S
goal: G
at: S=(0,0), A=(1,1), B=(1,0), C=(2,2), G=(3,0)
edges: S - A 2, S - B 1, B -> A 0.5, A - C 1, C - G 1, B - G 6
h: euclidean decimals=1
ask:
  A*: trace show=key+closed+parents, path, order, cost, expanded, peak-open
  A* ties=newest: trace, path
  BFS: trace show=closed, order first=2
  Beam width=2, DFID, IDA*, Hill Climbing: trace, path
  DLS depth=1: trace, path, cost
  shortest, shortest-path, admissible witness=required, consistent, h-values, true-costs, movegen B
part: Jugs
jugs: 12, 5
tap: yes
start: 0/0
goal: 7/?
ask:
  4a) BFS: moves
  4b) shortest-path
  4c) moves
  4d) movegen 12/0
part: Grid
grid:
  S.#
  .3G
steps: 8
h: chebyshev
ask:
  A*: trace, moves, cost
  movegen (0,0)
  true-costs
part: Theory
ask:
  optimal costs=unit h=unknown: BFS, DFS, A*
  optimal: DFS, Best-First
  finishes space=endless: BFS, DFS
  linear-memory: DFS, IDA*
  like wA* w=0: Best-First, Dijkstra
  dfid-inspects
  99) choice "Which path costs $5_a * 2$?": ="S, A", S | B, =A*
"#;

const AWKWARD_NAMES: &str = r#"
start: "New York"
goal: Łódź
edges: "New York" - n_1 1, n_1 - "St. Ives" 2, "St. Ives" - A' 1, A' - Łódź 1, "New York" - 7 1, 7 - 北京 2, 北京 - Łódź 9
h: "New York"=9, n_1=1, "St. Ives"=7, A'=1, 7=0, 北京=1
ask: A*: trace, path, order
  DFS: trace
  admissible witness=required, consistent, true-costs, movegen n_1
"#;

fn read(text: &str) -> Exercise {
    Exercise::parse(text).unwrap_or_else(|errors| panic!("{errors:?}\n{text}"))
}

/// The bundled exercises, and two that ask everything else. The eight-puzzle is slow to survey, and is tested once.
fn exercises() -> Vec<Exercise> {
    let bundled = bundled::ALL.iter().filter(|bundled| bundled.0 != "eight-puzzle");
    let bundled = bundled.map(|(id, text)| Exercise::parse_with(text, id, &Conventions::default()).unwrap());
    bundled.chain([read(EVERY_QUESTION), read(AWKWARD_NAMES)]).collect()
}

fn verdicts(exercise: &Exercise, sheet: &str) -> Vec<(String, Verdict)> {
    let marked = Checker::new(exercise).check(sheet).unwrap_or_else(|errors| panic!("{errors:?}\n{sheet}"));
    marked.answers.iter().map(|answer| (answer.question.label.clone(), answer.verdict)).collect()
}

fn assert_full_marks(exercise: &Exercise, sheet: &str) {
    let verdicts = verdicts(exercise, sheet);
    let faults: Vec<_> = verdicts.iter().filter(|verdict| verdict.1 != Verdict::Right).collect();
    assert!(faults.is_empty() && verdicts.len() >= exercise.questions.len(), "{}: {faults:?}\n{sheet}", exercise.id);
}

/// Writes the key's answers into the blanks of `sheet`, for the questions that `is_answered` picks.
fn filled_in(exercise: &Exercise, sheet: &str, is_answered: impl Fn(usize) -> bool) -> String {
    let mut lines: Vec<String> = sheet.lines().map(String::from).collect();
    let asked = paper(exercise).blocks.into_iter().filter_map(|block| match block {
        Block::Question(asked) => Some(asked),
        _ => None,
    });
    for (_, (question, asked)) in exercise.questions.iter().zip(asked).enumerate().filter(|(at, _)| is_answered(*at)) {
        let part = &exercise.parts[question.part];
        let is_its_line = |line: &String| line.replace('\\', "").trim_matches(['#', ' ']) == asked.opening();
        let at = lines.iter().rposition(is_its_line).unwrap_or_else(|| panic!("{}\n{sheet}", asked.opening()));
        let Blank::Table { columns, .. } = &asked.blank else {
            lines[at] += &format!(" {}", question::answer(part, question, &exercise.questions, usize::MAX));
            continue;
        };
        let (space, run) = (part.space().unwrap(), question.ask.run().unwrap());
        let writer = tracemark::report::rows::RowWriter { space, run, most_entries: usize::MAX };
        let rows = (1..).zip(tracemark::search::rows(space, run)).map(|(number, row)| {
            let bound = row.bound.filter(|_| run.algorithm.deepens()).map(|bound| bound.to_string());
            let cells: Vec<String> = bound.into_iter().chain(writer.cells(number, &row)).take(columns.len()).collect();
            format!("| {} |", cells.join(" | "))
        });
        let rule = at + lines[at..].iter().position(|line| line.starts_with("| ---")).unwrap();
        lines.splice(rule + 1..rule + 1, rows);
    }
    lines.join("\n")
}

#[test]
fn every_markdown_key_earns_full_marks() {
    let puzzle = read(bundled::find("eight-puzzle").unwrap().1);
    let unasked = (0..20).map(|seed| read(&Dice::new(seed).graph()));
    for exercise in exercises().into_iter().chain([puzzle]).chain(unasked) {
        assert_full_marks(&exercise, &markdown(&key(&exercise, &KeyOptions::default()).unwrap()));
    }
}

#[test]
fn a_blank_sheet_or_a_markdown_paper_filled_in_earns_full_marks() {
    for exercise in exercises() {
        for sheet in [blank_sheet(&exercise), markdown(&paper(&exercise))] {
            assert_full_marks(&exercise, &filled_in(&exercise, &sheet, |_| true));
        }
    }
}

#[test]
fn a_blank_left_empty_is_missing_and_not_unreadable() {
    for exercise in exercises() {
        for answered in [0, exercise.questions.len() - 1] {
            let verdict = |at| if at == answered { Verdict::Right } else { Verdict::Missing };
            let expected: Vec<_> =
                exercise.questions.iter().enumerate().map(|(at, asked)| (asked.label.clone(), verdict(at))).collect();
            let sheet = filled_in(&exercise, &blank_sheet(&exercise), |at| at == answered);
            assert_eq!(verdicts(&exercise, &sheet), expected, "{sheet}");
        }
    }
}

const SMALL: &str = "title: Small\nstart: S\ngoal: G\nedges: S - A 1, A -> G 2\nh: S=2, A=2\nask:\n  A*: trace [3], path\n  choice \"OPEN in BFS?\": stack, =queue\n";

#[test]
fn a_paper_and_its_sheet_in_a_terminal() {
    assert_eq!(
        run(&["show", "-"], SMALL).out,
        "\
Small
=====

3 questions, 5 marks in all. Where there are options, choose all that are right.

The start is S and the goal is G. Some edges go one way only.

Node  h  Leads to (cost)
S     2  A (1)
A     2  S (1), G (2)
G     0  -

Rules
-----
- A* picks the entry with the lowest f = g + h. Ties go by label. A node is
  tested for the goal when it is picked. A child already on OPEN or on CLOSED is
  dropped. But a cheaper path replaces an entry on OPEN and reopens a closed
  node.

Questions
---------
Q1   Trace A*. Give a row for each pick, with the lists as they stand  [3 marks]
     after it.
Q2   Which path does A* return, if any?                                 [1 mark]
Q3   OPEN in BFS?                                                       [1 mark]
     [ ] (a) stack  [ ] (b) queue

Your sheet
----------
Copy this into a file and fill it in, or get it with --sheet. Add rows as you
need them.

exercise: exercise
name:

## Q1 A*
| Step  | Pick     | OPEN (f)                       | CLOSED               |
| ----- | -------- | ------------------------------ | -------------------- |
|       |          |                                |                      |
|       |          |                                |                      |
|       |          |                                |                      |

Q2 Path:
Q3:
"
    );
    assert_eq!(
        run(&["show", "-", "--sheet"], SMALL).out,
        "\
exercise: exercise
name:

// (3 marks) Trace A*. Give a row for each pick, with the lists as they stand
// after it.
## Q1 A*
| Step  | Pick     | OPEN (f)                       | CLOSED               |
| ----- | -------- | ------------------------------ | -------------------- |
|       |          |                                |                      |
|       |          |                                |                      |
|       |          |                                |                      |

// (1 mark) Which path does A* return, if any?
Q2 Path:

// (1 mark) OPEN in BFS? Options: (a) stack, (b) queue.
Q3:
"
    );
}

#[test]
fn a_prompt_lists_its_options() {
    let exercise = read(SMALL);
    assert_eq!(prompt(&exercise.parts[0], &exercise.questions[2]), "OPEN in BFS? Options: (a) stack, (b) queue.");
}

#[test]
fn a_paper_is_the_same_whichever_option_is_keyed() {
    let other = SMALL.replace("stack, =queue", "=stack,  = queue");
    assert_eq!(html(&paper(&read(SMALL))), html(&paper(&read(&other))));
    assert_eq!(student_copy(SMALL), student_copy(&other));
}

#[test]
fn a_blank_table_does_not_tell_how_long_its_trace_is() {
    let rows = |edges: usize| {
        let edges: Vec<String> = (0..edges).map(|node| format!("n{node} - n{}", node + 1)).collect();
        let exercise =
            read(&format!("start: n0\ngoal: n{}\nedges: {}\nask: BFS: trace", edges.len(), edges.join(", ")));
        html(&paper(&exercise)).matches("<tr><td></td>").count()
    };
    assert_eq!([1, 5, 9, 10, 21, 200].map(rows), [12, 12, 12, 24, 24, 60]);
}

#[test]
fn a_computed_h_is_listed_unless_it_is_asked_for() {
    let map = "start: S\ngoal: G\nat: S=(0,0), G=(30,47)\nedges: S - G 90\nh: manhattan\nask: ";
    for (ask, is_listed) in [("admissible", true), ("h-values", false)] {
        let paper = paper(&read(&format!("{map}{ask}")));
        assert_eq!([html(&paper).contains("h=77"), terminal(&paper, false).contains("77")], [is_listed; 2]);
        assert!(html(&paper).contains("(30, 47)"));
    }
}

#[test]
fn a_student_copy_has_no_keys_comments_notes_or_answers() {
    let text = "# Quiz\nThe answer to Q1 is the queue.\n\n// Q1 is b\nask: // b again\n  choice \"a = b, or choice?\" [2]: stack, =queue // b\n  \
                choice \"Signs\": ==, \"=>\", x=1\n  dfid-inspects: new, =new and closed\n\n## Answers\nQ1: queue\n";
    let copy = "# Quiz\nask:\n  choice \"a = b, or choice?\" [2]: stack, queue\n  choice \"Signs\": \"=\", \"=>\", x=1\n  dfid-inspects: new, new and closed\n";
    assert_eq!(student_copy(text), copy);
    assert_eq!(
        student_copy("ask: dfid-inspects, choice \"Which?\": a, **=b**"),
        "ask: dfid-inspects, choice \"Which?\": a, b\n"
    );
    assert_eq!(student_copy("ask: choice \"Unfinished: a, =b"), "");
}

#[test]
fn a_student_copy_gives_the_same_paper_under_any_file_name() {
    for &(id, text) in bundled::ALL {
        let copy = read(&run(&["show", id, "--student-copy"], "").out);
        let original = Exercise::parse_with(text, id, &Conventions::default()).unwrap();
        assert_eq!(markdown(&paper(&copy)), markdown(&paper(&original)));
        let is_keyed = |ask: &Ask| ask.topic().id() == "choice" && ask.has_key();
        assert!(!copy.questions.iter().any(|question| is_keyed(&question.ask)), "{id}");
    }
}

#[test]
fn show_lists_the_bundled_exercises() {
    let listed: serde_json::Value = serde_json::from_str(&run(&["show", "--format", "json"], "").out).unwrap();
    let listed = listed["exercises"].as_array().unwrap();
    assert!(listed.iter().map(|entry| &entry["id"]).eq(bundled::ALL.iter().map(|bundled| bundled.0)));
    let shortcut = serde_json::json!({
        "id": "shortcut", "title": "A tempting shortcut", "algorithms": ["A*", "Best-First"], "questions": 6, "marks": 11.0
    });
    assert!(listed.contains(&shortcut));
}

#[test]
fn a_format_that_show_lacks_is_refused() {
    let ran = run(&["show", "shortcut", "--sheet", "--format", "html"], "");
    assert_eq!((ran.status, &*ran.out), (2, ""));
    assert!(ran.err.contains("`show --sheet` has no format `html`."), "{}", ran.err);
}

#[test]
fn a_student_copy_takes_no_other_rules() {
    let ran = run(&["--course", "aima", "show", "shortcut", "--student-copy"], "");
    let err = "Error: A student copy keeps the rules of its file.\n  \
               Put `course:` or `rules:` in the file, in place of `--course` or `--rule`.\n";
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (2, "", err));
}

#[test]
fn a_paper_says_how_numbered_states_sort_where_that_matters() {
    let rules = |children: &str| {
        let exercise = read(&format!("numbers: 2n\nstart: 1\ngoal: 4\nrules: children={children}\nask: BFS: path"));
        let text = markdown(&paper(&exercise));
        text.lines().filter(|line| line.contains("Order of labels")).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(rules("alphabetical"), ["> - **Order of labels:** The lower number comes first."]);
    assert_eq!(rules("listed"), [""; 0]);
}
