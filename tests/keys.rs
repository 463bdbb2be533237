//! A key is a right sheet, and no cell of its tables can be changed unnoticed.

mod common;

use common::Dice;
use tracemark::report::key::{KeyOptions, key};
use tracemark::search::Course;
use tracemark::{Checker, Exercise, Verdict, render};

/// A cell with one of its nodes or numbers changed, or with a node where it had none.
fn changed(heading: &str, cell: &str, dice: &mut Dice) -> String {
    // A parent that is not written is not checked, so another child could make another true claim.
    let counts = |&(at, c): &(usize, char)| c.is_ascii_alphanumeric() && !cell[at + 1..].starts_with('←');
    let places: Vec<(usize, char)> = cell.char_indices().filter(counts).collect();
    if places.is_empty() {
        return if heading == "Parents" { "S←G" } else { "S, A, B, C, D" }.to_string();
    }
    let (at, old) = dice.pick(&places);
    let others: Vec<char> =
        if old.is_ascii_digit() { "123456789" } else { "SABCD" }.chars().filter(|&c| c != old).collect();
    format!("{}{}{}", &cell[..at], dice.pick(&others), &cell[at + 1..])
}

#[test]
fn any_changed_cell_of_a_key_is_caught_at_its_line() {
    let (seeds, mut cells) = (std::env::var("SEEDS").map_or(40, |seeds| seeds.parse().unwrap()), 0);
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let run = dice.pick(&["BFS", "DFS", "Best-First", "A*", "wA* w=2", "B&B", "UCS"]);
        let course = dice.pick(&Course::ALL.iter().map(|course| course.id).collect::<Vec<_>>());
        let text = format!("{}course: {course}\nask: {run}: trace\n", dice.graph());
        let exercise = Exercise::parse(&text).unwrap();
        let run = exercise.questions[0].ask.run().unwrap();
        if exercise.parts[0].outcome(run).rows > 20 {
            continue;
        }
        let sheet = render::markdown(&key(&exercise, &KeyOptions::default()).unwrap());
        let (checker, lines) = (Checker::new(&exercise), sheet.lines().collect::<Vec<_>>());
        assert!(checker.check(&sheet).unwrap().is_correct(), "{text}{sheet}");
        let header = lines.iter().position(|line| line.contains("| OPEN")).unwrap();
        let headings: Vec<&str> = lines[header].split('|').map(str::trim).collect();
        for row in (header + 2..lines.len()).take_while(|&row| lines[row].starts_with('|')) {
            // Where a node has several entries, another parent may be true of another of them.
            for column in
                (2..headings.len() - 2).filter(|&column| headings[column] != "Parents" || run.rules.prune.open)
            {
                let mut row_cells: Vec<String> = lines[row].split('|').map(String::from).collect();
                row_cells[column] = changed(headings[column], &row_cells[column], &mut dice);
                let wrong = [&lines[..row], &[&row_cells.join("|")], &lines[row + 1..]].concat().join("\n");
                let answer = checker.check(&wrong).unwrap().answers.remove(0);
                let line = answer.trace().and_then(|trace| trace.first_mistake.as_ref()).map(|mistake| mistake.line);
                assert_eq!((answer.verdict, line), (Verdict::Wrong, Some(row + 1)), "{text}{wrong}");
                cells += 1;
            }
        }
    }
    assert!(cells > 10 * seeds, "only {cells} cells were tried");
}

#[test]
fn a_choice_is_keyed_with_the_papers_letters() {
    for (options, expected) in [
        ("a stack, =a queue", "(b) a queue"),
        ("=a stack, a queue, =a heap", "(a) a stack, (c) a heap"),
        ("=B, A, =S", "(a) B, (c) S"),
        ("2, =1", "(b) 1"),
        ("all, =none", "(b) none"),
    ] {
        let exercise = Exercise::parse(&format!("ask:\n  choice \"Which?\": {options}")).unwrap();
        let sheet = render::markdown(&key(&exercise, &KeyOptions::default()).unwrap());
        assert_eq!(sheet.trim_end().lines().last(), Some(&*format!("**Q1:** {expected}")));
        assert!(Checker::new(&exercise).check(&sheet).unwrap().is_correct(), "{sheet}");
    }
}
