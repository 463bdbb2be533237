//! Made-up exercises and sheets of any size.

use std::fmt::Write;

use tracemark::Exercise;
use tracemark::check::Misconception;

use crate::common::Dice;
use crate::student::{Method, Slip, Student};

const METHODS: [Method; 5] = [Method::Bfs, Method::Dfs, Method::BestFirst, Method::AStar, Method::BranchAndBound];

pub const FIVE_TRACES: &str = "title: Five traces
start: S
goal: G
edges:
  S - A 4, S - B 3, S - C 6, A - D 5, A - E 3, B - E 6, B - F 2, C - F 4, C - H 5, D - I 4
  E - I 5, E - J 3, F - J 7, F - K 3, H - K 2, I - L 3, J - L 6, K - M 4, L - G 4, M - G 7, J - M 2
h: S=14, A=12, B=13, C=11, D=9, E=10, F=11, H=9, I=6, J=7, K=8, L=4, M=5
ask:
  BFS: trace, path
  DFS: trace, path
  Best-First: trace, path
  A*: trace, path
  B&B: trace, path
";

/// A sheet of five traces in a manner of its own. Half of the traces are wrong, by a slip or a misconception.
pub fn five_traces(exercise: &Exercise, seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut sheet = format!("name: Student {seed}\n");
    let (separator, brackets, writes_parents) = (dice.pick(&[", ", ",", " ", "; "]), dice.one_in(2), dice.one_in(6));
    let number = dice.pick(&[["(", ")"], [":", ""], ["=", ""], [" (", ")"]]);
    for method in METHODS {
        let right = Student { exercise, method, misconception: None, slip: None, writes_parents };
        let (right_table, is_wrong) = (right.table(), dice.one_in(2));
        let attempt = || {
            let slip =
                [Slip::Pick(dice.between(1, 3)), Slip::Omit(dice.below(4)), Slip::Sum(dice.between(1, 4) as i64)]
                    [dice.below(3)];
            let misconception = dice.pick(&Misconception::all().collect::<Vec<_>>());
            let student = if dice.one_in(2) {
                Student { slip: Some((dice.below(10), slip)), ..right }
            } else {
                Student { misconception: Some(misconception), ..right }
            };
            student.table().filter(|table| Some(table) != right_table.as_ref() && table.lines().count() < 20)
        };
        let table = if is_wrong { std::iter::repeat_with(attempt).flatten().next() } else { right_table }.unwrap();
        let restyle = |cell: &str| {
            let cell =
                if writes_parents { cell.to_string() } else { cell.replace('(', number[0]).replace(')', number[1]) };
            let cell = if brackets { &cell } else { cell.trim_matches(['[', ']']) };
            cell.replace(", ", separator)
        };
        let rows: Vec<Vec<String>> = table
            .lines()
            .map(|line| line.split('|').skip(1).take(3).map(|cell| restyle(cell.trim())).collect())
            .collect();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap();
        write!(sheet, "\n## {}\n", method.name()).unwrap();
        for (step, row) in rows.iter().enumerate() {
            let step = if step == 0 { "Step".to_string() } else { step.to_string() };
            writeln!(sheet, "| {step:4} | {:4} | {:3$} | {:4$} |", row[0], row[1], row[2], width(1), width(2)).unwrap();
            if step == "Step" {
                writeln!(sheet, "|------|------|-{}-|-{}-|", "-".repeat(width(1)), "-".repeat(width(2))).unwrap();
            }
        }
        let path =
            exercise.parts[0].outcome(exercise.questions[2 * method as usize].ask.run().unwrap()).path.clone().unwrap();
        writeln!(
            sheet,
            "Path: {}",
            exercise.parts[0].space().unwrap().labels(&path).join(dice.pick(&[", ", " -> ", "-"]))
        )
        .unwrap();
    }
    sheet
}

/// A map of about `nodes` nodes, on a square lattice, with an h.
pub fn map(nodes: usize) -> String {
    let (mut dice, side) = (Dice::new(nodes as u64), nodes.isqrt());
    let mut text = format!("start: n0\ngoal: n{}\nedges:\n", side * side - 1);
    for node in 0..side * side {
        let onward = [(node % side + 1 < side).then_some(node + 1), (node + side < side * side).then_some(node + side)];
        let edges: Vec<String> =
            onward.iter().flatten().map(|to| format!("n{node} - n{to} {}", dice.between(1, 9))).collect();
        writeln!(text, "  {}", edges.join(", ")).unwrap();
    }
    text += "h:\n";
    (0..side * side)
        .for_each(|node| writeln!(text, "  n{node}={}", 2 * (2 * side - 2 - node % side - node / side)).unwrap());
    text + "ask:\n  A*: trace, path, cost\n  BFS: path\n  admissible\n"
}
