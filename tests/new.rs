//! `tracemark new` and `tracemark practice` on fresh exercises, as a user runs them.

mod common;

use common::{Ran, run};

fn printed(arguments: &[&str]) -> String {
    let Ran { status, out, err } = run(arguments, "");
    assert_eq!((status, err.as_str()), (0, ""));
    out
}

#[test]
fn a_seed_gives_this_graph() {
    let expected = "\
// tracemark new --seed 1
title: Search on a graph
course: standard
start: S
goal: G
edges:
  S - A 3, S - C 2, A - B 2, A - C 3, B - D 7
  B - F 4, C - D 6, C - E 6, D - E 2, D - F 2
  D - G 4, E - G 3, F - G 5
h: S=5, A=8, B=5, C=4, D=1, E=2, F=1, G=0
at: S=(0,9), A=(4,5), B=(5,2), C=(8,8), D=(9,5), E=(11,10), F=(13,0), G=(15,7)
ask:
  A*: trace [6], path, cost
  Best-First: path
  B&B: path
  shortest
  admissible
";
    assert_eq!(printed(&["new", "--seed", "1"]), expected);
}

#[test]
fn a_seed_gives_this_map() {
    let expected = "\
// tracemark new --seed 7 --kind map --want disagree
title: Search on a map
course: standard
start: S
goal: G
edges:
  S - A 6, S - B 7, A - C 8, A - D 5, B - D 10, C - E 7
  C - F 10, D - F 11, E - F 6, E - G 4, F - G 4
h: manhattan
at: S=(0,7), A=(3,5), B=(1,0), C=(7,11), D=(7,5), E=(12,13), F=(14,7), G=(15,10)
ask:
  A*: trace [6], path, cost
  Best-First: path
  B&B: path
  shortest
  admissible
";
    assert_eq!(printed(&["new", "--seed", "7", "--kind", "map", "--want", "disagree"]), expected);
}

#[test]
fn a_seed_gives_this_tree() {
    let expected = "\
// tracemark new --seed 18446744073709551615 --kind tree --nodes 9 --want dead-end,tie
title: Search on a tree
course: standard
start: S
goal: C, F
edges:
  S -> A 7, S -> B 6, A -> C 8, A -> D 4
  B -> E 3, B -> F 4, B -> H 5, D -> I 1
h: S=9, A=6, B=9, C=0, D=1, E=16, F=0, H=6, I=2
at:
  S=(7,12), A=(2,8), B=(12,8), C=(0,4), D=(4,4)
  E=(8,4), F=(12,4), H=(16,4), I=(4,0)
ask:
  A*: trace [6], path, cost
  Best-First: path
  B&B: path
  shortest
  admissible
";
    assert_eq!(
        printed(&["new", "--seed", "18446744073709551615", "--kind", "tree", "--nodes", "9", "--want", "dead-end,tie"]),
        expected
    );
}

#[test]
fn a_seed_gives_these_jugs() {
    let expected = "\
// tracemark new --seed 3 --kind jugs
title: Water jugs
course: standard
jugs: 6, 4, 2
start: 410
goal: 320
ask:
  movegen 410
  BFS: trace [6], path, moves
";
    assert_eq!(printed(&["new", "--seed", "3", "--kind", "jugs"]), expected);
}

#[test]
fn the_course_and_rules_are_written_in_and_a_trace_is_added_for_a_mistake() {
    let expected = "\
// tracemark new --seed 4 --nodes 6 --want exposes=child-order --course aima --rule ties=oldest
title: Search on a graph
course: aima
rules: children=alphabetical, ties=oldest
start: S
goal: G
edges:
  S - A 7, S - B 8, A - B 6, A - C 2
  B - C 6, C - D 6, C - G 5, D - G 4
h: S=8, A=2, B=4, C=2, D=1, G=0
at: S=(0,0), A=(4,3), B=(4,0), C=(9,0), D=(12,4), G=(17,0)
ask:
  A*: trace [6], path, cost
  BFS: trace [6], path
  Best-First: path
  B&B: path
  shortest
  admissible
";
    assert_eq!(
        printed(&[
            "new",
            "--seed",
            "4",
            "--nodes",
            "6",
            "--want",
            "exposes=child-order",
            "--course",
            "aima",
            "--rule",
            "ties=oldest"
        ]),
        expected
    );
}

#[test]
fn an_unseeded_run_tells_its_seed_and_its_comment_makes_it_again() {
    let Ran { out, err, .. } =
        run(&["new", "--want", "Tie, update", "--algorithm", "UCS", "--rule", "ties=oldest"], "");
    let comment = out.lines().next().unwrap().replace('\'', "");
    let again: Vec<&str> = comment.split(' ').skip(2).collect();
    assert_eq!(err, format!("The seed was {0}. Add `--seed {0}` to get this exercise again.\n", again[2]));
    assert_eq!(printed(&again), out);
}

#[test]
fn the_order_of_the_wants_makes_no_difference() {
    let body = |wants| printed(&["new", "--seed", "9", "--want", wants]).split_once('\n').unwrap().1.to_string();
    assert_eq!(body("tie,misleads"), body("misleads, tie, tie"));
}

#[test]
fn the_blank_exercise_is_fair_as_it_stands_and_takes_a_course() {
    assert_eq!(run(&["lint", "-"], printed(&["new", "--blank"])).status, 0);
    let with_a_course = printed(&["new", "--blank"])
        .replace("course: standard", "course: mit\nrules: children=alphabetical, goal-test=generate");
    assert_eq!(printed(&["new", "--blank", "--course", "mit", "--rule", "goal-test=generate"]), with_a_course);
}

#[test]
fn what_cannot_be_made_is_refused_with_the_reason() {
    let refusals = [
        (
            "--want admissible,inadmissible",
            "`admissible` and `inadmissible` cannot hold together: h is one or the other. Leave one of them out.",
        ),
        (
            "--want consistent,inadmissible",
            "`consistent` and `inadmissible` cannot hold together: a consistent h is always admissible. Leave one of them out.",
        ),
        (
            "--want admissible,misleads",
            "`admissible` and `misleads` cannot hold together: with an admissible h, A* finds a cheapest path. Leave one of them out.",
        ),
        (
            "--want consistent,exposes=no-reopen",
            "`consistent` and `exposes=no-reopen` cannot hold together: with a consistent h, A* closes each node at its lowest g. Leave one of them out.",
        ),
        (
            "--want no-ties,exposes=tie-break",
            "`exposes=tie-break` and `no-ties` cannot hold together: A* either meets a tie or does not. Leave one of them out.",
        ),
        (
            "--want reopen --course aima",
            "`reopen` cannot hold under these rules: A* never goes back to a closed node. Leave it out, or choose other rules.",
        ),
        (
            "--want update --course cs188",
            "`update` cannot hold under these rules: A* never replaces an entry on OPEN. Leave it out, or choose other rules.",
        ),
        (
            "--want exposes=revisits-closed --course mit",
            "`exposes=revisits-closed` cannot hold with `--kind graph` under these rules: it changes no search. Leave it out, or choose other rules.",
        ),
        (
            "--kind tree --want update",
            "`update` cannot hold with `--kind tree`: a tree has just one path to each node. Use `--kind graph`.",
        ),
        (
            "--kind tree --want admissible,disagree,no-ties",
            "`admissible`, `disagree` and `no-ties` cannot hold together: on a tree, only a tie can part A* from B&B when h is admissible. Leave one of them out.",
        ),
        (
            "--kind jugs --want disagree",
            "`disagree` cannot hold with `--kind jugs`: jugs have no costs and no h. Use `--kind graph`.",
        ),
        (
            "--kind graph --want exposes=wrong-metric",
            "`exposes=wrong-metric` cannot hold with `--kind graph`: only a map's h is a distance to work out. Use `--kind map`.",
        ),
        ("--kind jugs --nodes 8", "A jug problem has no set number of nodes. Leave out `--nodes`."),
        ("--kind jugs --algorithm A*", "A* needs an h, and jugs have none. Trace BFS, DFS or DFID."),
        ("--nodes 1000000", "An exercise is made with 5 to 26 nodes, not 1000000. About 8 suits an exam."),
        ("--rows 40", "The A* trace here has 5 to 9 rows, not 40. Change `--rows` or `--nodes`."),
        (
            "--rows 6,6",
            "`--rows` has more numbers than the exercise has traces. Give at most one number for each of: A*.",
        ),
        ("--kind maze", "There is no kind of exercise called `maze`. The kinds are graph, map, tree, jugs."),
        ("--want disagre", "`disagre` is not a want. Did you mean `disagree`?"),
        ("--want no-update", "`no-update` is not a want. Did you mean `exposes=no-update`?"),
        ("--want exposes=tiebreak", "There is no misconception called `tiebreak`. Did you mean `tie-break`?"),
        (
            "--format html",
            "`new` prints an exercise file, which is plain text. Save it, and then give `--format` to `tracemark show` for the paper or `tracemark key` for the key.",
        ),
    ];
    for (options, message) in refusals {
        let Ran { status, out, err } = run(&[vec!["new"], options.split(' ').collect()].concat(), "");
        let words = err.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!((status, out.as_str(), words), (2, "", format!("Error: {message}")));
    }
}

/// What follows the first summary of a practice.
fn after_the_summary(arguments: &[&str], typed: &str) -> (i32, String) {
    let Ran { status, out, .. } = run(arguments, typed);
    (status, out[out.find("Finished:").unwrap()..].split("\n\nThe start is").next().unwrap().to_string())
}

#[test]
fn practice_offers_a_fresh_exercise_that_exposes_the_mistake_just_made() {
    let typed = "\
S | C(6), A(11)
C | D(9), E(10), A(11)
D | E(10), A(11), F(11), G(12), B(20)
E | A(11), F(11), G(12), B(20)
";
    let expected = "\
Finished: 8 rows, with 1 mistake and 7 shown answers.

- Row 4, OPEN: you kept the dearer entry when a cheaper path turned up. A
  cheaper path replaces an entry on OPEN and reopens a closed node.

You kept the dearer entry when a cheaper path turned up. Try a fresh exercise
where that matters?
yes or no> maybe
yes or no> yes

Search on a graph
=================

To get this one again: tracemark practice --seed 2 --want exposes=no-update --algorithm 'A*' --course standard";
    let typed = format!("{typed}{}maybe\nyes\n", "show\n".repeat(7));
    assert_eq!(after_the_summary(&["practice", "--seed", "1"], &typed), (1, expected.to_string()));
}

#[test]
fn practice_without_a_mistake_offers_another_and_takes_no_for_an_answer() {
    let expected = "\
Finished: 8 rows, with no mistakes and 10 shown answers.

Try another?
yes or no> no
";
    assert_eq!(
        after_the_summary(&["practice", "--seed", "1"], &("show\n".repeat(10) + "no\n")),
        (0, expected.to_string())
    );
}
