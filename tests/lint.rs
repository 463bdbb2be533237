//! `tracemark lint`: each test is an exercise and all that is said of it.

mod common;

use common::{Ran, run};

fn assert_lints(exercise: &str, status: i32, expected: &str) {
    assert_eq!(run(&["lint", "-"], exercise), Ran { status, out: expected.to_string(), err: String::new() });
}

#[test]
fn answers_that_rest_on_unstated_rules_are_unfair() {
    let exercise = "\
start: S
goal: G
edges: S -> A, S -> B, A -> G, B -> G
ask: DFS: path
";
    let expected = "\
input: 1 thing to mend
----------------------
Unfair: Q1 depends on rules that are not stated. A student of paths would
rightly answer otherwise.
  - The key assumes that children come in alphabetical order
    (children=alphabetical). Q1 changes under children=reverse.
  - The key assumes that the first child ends on top of a stack
    (next-child=first). Q1 changes under next-child=last.

  Add `course: standard`, or name your own course (`tracemark courses` lists
  them).

Note: It catches 2 of the 9 misconceptions that could apply. It would not catch
a student who:
  - took the goal as soon as it appeared (early-goal-test)
  - mixed up the queue and the stack (queue-stack-swap)
  - added a child that was already on OPEN (keeps-duplicates)
  - added a child that was on CLOSED (revisits-closed)
  - followed a one-way edge backwards (ignores-direction)
  - gave the order of picks as the path (order-as-path)
  - gave another algorithm's answer (other-algorithm)
";
    assert_lints(exercise, 1, expected);
}

#[test]
fn naming_the_standard_course_mends_that() {
    let exercise = "\
course: standard
start: S
goal: G
edges: S -> A, S -> B, A -> G, B -> G
ask: DFS: path
";
    let expected = "\
input: nothing unfair
---------------------
Note: It catches 2 of the 9 misconceptions that could apply. It would not catch
a student who:
  - took the goal as soon as it appeared (early-goal-test)
  - mixed up the queue and the stack (queue-stack-swap)
  - added a child that was already on OPEN (keeps-duplicates)
  - added a child that was on CLOSED (revisits-closed)
  - followed a one-way edge backwards (ignores-direction)
  - gave the order of picks as the path (order-as-path)
  - gave another algorithm's answer (other-algorithm)
";
    assert_lints(exercise, 0, expected);
}

#[test]
fn a_course_may_leave_ties_and_the_order_of_children_open() {
    let exercise = "\
course: aima
start: S
goal: G
edges: S -> A 1, S -> B 1, A -> G 2, B -> G 2
h: S=2, A=1, B=1
ask:
  A*: path, cost
  BFS: path
  hill climbing: path
";
    let expected = "\
input: 3 things to mend
-----------------------
Unfair: Q3 depends on rules that are not stated.
  - The key assumes that children come in alphabetical order
    (children=alphabetical). Q3 changes under children=reverse.

  The course aima leaves this open. Add `rules: children=alphabetical`.

Unfair: Q1 depends on ties in A* that only a default settles. The first is at
row 2, where A and B have f = 2.
  Add `rules: ties=label`, or change a number to remove the tie.

Unfair: Q4 depends on ties in Hill Climbing that only a default settles. The
first is at row 2, where A and B have h = 1.
  Add `rules: ties=label`, or change a number to remove the tie.

Note: It catches 6 of the 17 misconceptions that could apply. It would not catch
a student who:
  - took the goal as soon as it appeared (early-goal-test)
  - mixed up the queue and the stack (queue-stack-swap)
  - ranked OPEN by h alone (ranks-by-h)
  - ranked OPEN by g alone (ranks-by-g)
  - kept the dearer entry when a cheaper path turned up (no-update)
  - lowered g but kept the old parent (stale-parent)
  - added a child that was already on OPEN (keeps-duplicates)
  - added a child that was on CLOSED (revisits-closed)
  - picked only among the newest children (local-pick)
  - followed a one-way edge backwards (ignores-direction)
  - gave another algorithm's answer (other-algorithm)
";
    assert_lints(exercise, 1, expected);
}

#[test]
fn a_tie_is_found_that_only_the_middle_of_three_would_break_otherwise() {
    let exercise = "\
course: aima
start: S
goal: G
edges: S -> A, S -> B, S -> C, A -> G, B -> D, C -> G, D -> G
h: A=2, B=2, C=2, D=1
ask: Best-First: cost
";
    let expected = "\
input: 1 thing to mend
----------------------
Unfair: Q1 depends on ties in Best-First that only a default settles. The first
is at row 2, where A, B and C have h = 2.
  Add `rules: ties=label`, or change a number to remove the tie.

Note: It catches 0 of the 8 misconceptions that could apply. It would not catch
a student who:
  - took the goal as soon as it appeared (early-goal-test)
  - broke ties by another rule (tie-break)
  - ranked OPEN by g alone (ranks-by-g)
  - ranked OPEN by g + h (ranks-by-f)
  - added a child that was already on OPEN (keeps-duplicates)
  - added a child that was on CLOSED (revisits-closed)
  - picked only among the newest children (local-pick)
  - followed a one-way edge backwards (ignores-direction)
";
    assert_lints(exercise, 1, expected);
}

#[test]
fn free_ties_are_fair_except_to_a_question_with_one_key() {
    let exercise = "\
course: standard
rules: ties=any
start: S
goal: G
edges: S -> A 1, S -> B 1, A -> G 1, B -> G 5
h: A=1, B=1
ask:
  Best-First: path
  shortest
";
    let expected = "\
input: 1 thing to mend
----------------------
Unfair: Q2 depends on ties in Best-First that no rule settles. The first is at
row 2, where A and B have h = 1.
  Replace `ties=any` with `ties=label`, or change a number to remove the tie.

Note: Q1 has more than one right answer, as ties in Best-First may go either
way. The first is at row 2, where A and B have h = 1.
  Each is accepted, but the key shows only one.

Note: It catches 1 of the 10 misconceptions that could apply. It would not catch
a student who:
  - took the goal as soon as it appeared (early-goal-test)
  - ranked OPEN by g alone (ranks-by-g)
  - ranked OPEN by g + h (ranks-by-f)
  - added a child that was already on OPEN (keeps-duplicates)
  - added a child that was on CLOSED (revisits-closed)
  - picked only among the newest children (local-pick)
  - followed a one-way edge backwards (ignores-direction)
  - gave the order of picks as the path (order-as-path)
  - gave another algorithm's answer (other-algorithm)
";
    assert_lints(exercise, 1, expected);
}

#[test]
fn a_theory_answer_may_depend_on_the_course() {
    let exercise = "\
ask: optimal h=admissible: A*, UCS
";
    let expected = "\
input: 1 thing to mend
----------------------
Unfair: Q1 depends on rules that are not stated. A student of aima, cs188 or mit
would rightly answer otherwise.
  Add `course: standard`, or name your own course (`tracemark courses` lists
  them).
";
    assert_lints(exercise, 1, expected);
}

#[test]
fn nodes_out_of_reach_are_named() {
    let exercise = "\
start: S
goal: G
edges: S -> G 2, X -> G 1, X - Y 1
ask: shortest-path
";
    let expected = "\
input: 1 thing to mend
----------------------
Unfair: No path from the start leads to X or Y.
  Look for a missing edge, a misspelt name or an arrow that points the wrong
  way.
";
    assert_lints(exercise, 1, expected);
}

#[test]
fn a_puzzle_without_a_solution_gets_a_note() {
    let exercise = "\
jugs: 4, 2
start: 40
goal: 31
ask: shortest-path
";
    let expected = "\
input: nothing unfair
---------------------
Note: No goal can be reached from the start.
  If that is not the point of the exercise, check the start and the goal.
";
    assert_lints(exercise, 0, expected);
}

#[test]
fn long_and_endless_searches_are_unfair_but_their_beginnings_are_not() {
    let exercise = "\
course: standard
numbers: 2n, 2n+1
start: 1
goal: 50
ask:
  BFS: trace, path
  DFS: path, order first=5
";
    let expected = "\
input: 2 things to mend
-----------------------
Unfair: Q1 is too long to work by hand: BFS takes 50 rows.
  Keep it within 30 rows, or ask only for a beginning, as in `BFS: order
  first=7`.

Unfair: Q3 is too long to work by hand: DFS has not ended after 60 rows.
  Keep it within 100 rows, or ask only for a beginning, as in `DFS: order
  first=7`.

Note: It catches 7 of the 9 misconceptions that could apply. It would not catch
a student who:
  - added a child that was already on OPEN (keeps-duplicates)
  - added a child that was on CLOSED (revisits-closed)
";
    assert_lints(exercise, 1, expected);
}

#[test]
fn json_gives_the_facts_beside_the_words() {
    let exercise = "\
start: S
goal: G
edges: S -> A 1, S -> B 1, A -> G 2, B -> G 2, X -> G 1
ask: UCS: path
";
    let Ran { status, out, .. } = run(&["lint", "-", "--format", "json"], exercise);
    let expected = serde_json::json!({
      "exercises": [
        {
          "file": "input",
          "fair": false,
          "findings": [
            {
              "kind": "unstated-rule",
              "unfair": true,
              "part": 1,
              "message": "Q1 depends on rules that are not stated. A student of poole would rightly answer otherwise.",
              "hint": "Add `course: standard`, or name your own course (`tracemark courses` lists them).",
              "courses": ["poole"],
              "questions": ["Q1"],
              "rules": []
            },
            {
              "kind": "tie",
              "unfair": true,
              "part": 1,
              "message": "Q1 depends on ties in UCS that only a default settles. The first is at row 2, where A and B have g = 1.",
              "hint": "Add `rules: ties=label`, or change a number to remove the tie.",
              "algorithm": "ucs",
              "nodes": ["A", "B"],
              "questions": ["Q1"],
              "row": 2
            },
            {
              "kind": "unreachable",
              "unfair": true,
              "part": 1,
              "message": "No path from the start leads to X.",
              "hint": "Look for a missing edge, a misspelt name or an arrow that points the wrong way.",
              "nodes": ["X"]
            }
          ],
          "catches": ["tie-break", "order-as-path", "path-reversed"],
          "cannot_catch": ["early-goal-test", "no-reopen", "no-update", "stale-parent", "keeps-duplicates", "revisits-closed", "local-pick", "edge-as-g", "ignores-direction", "other-algorithm"]
        }
      ]
    });
    assert_eq!((status, serde_json::from_str::<serde_json::Value>(&out).unwrap()), (1, expected));
}

#[test]
fn an_unusable_exercise_does_not_hide_the_others() {
    let Ran { status, out, err } = run(&["lint", "no-such-thing", "-"], "ask: linear-memory: BFS, DFS\n");
    assert_eq!((status, out.as_str()), (2, "input: nothing unfair\n---------------------\n"));
    assert_eq!(
        err,
        "\
Error: There is no file and no bundled exercise called `no-such-thing`.
  `tracemark show` lists the bundled exercises.
"
    );
}
