//! Ways of writing that could be taken for another answer, each with the verdicts that a tutor would accept.
//!
//! In `verdicts.txt` a line `@ …` gives an exercise, where `MAP` stands for one small graph. Each line below it
//! is a verdict for each question, `<=`, and a sheet. `¶` is a line end.

mod common;

use std::panic::{AssertUnwindSafe, catch_unwind};

use common::Dice;
use tracemark::{Checker, Exercise};

const MAP: &str = "start: S¶goal: G¶edges: S-A 3, S-B 4, S-C 2, A-D 4, B-E 5, C-F 3, D-G 2, E-G 3, F-G 8";

/// Gives `fault` each exercise, the expected verdicts and the sheet, and fails with all that it says.
fn try_each(mut fault: impl FnMut(&Exercise, &str, &str) -> Option<String>) {
    let mut failures = Vec::new();
    for section in include_str!("verdicts.txt").split("\n@ ").skip(1) {
        let mut lines = section.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
        let exercise = Exercise::parse(&lines.next().unwrap().replace("MAP", MAP).replace('¶', "\n")).unwrap();
        let cases = lines.map(|line| line.split_once(" <= ").unwrap());
        failures.extend(cases.filter_map(|(expected, sheet)| fault(&exercise, expected, sheet)));
    }
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n"));
}

fn verdicts(exercise: &Exercise, sheet: &str) -> String {
    let verdicts = match Checker::new(exercise).check(&sheet.replace('¶', "\n")) {
        Ok(marked) => marked.answers.iter().map(|answer| format!("{:?}", answer.verdict)).collect(),
        Err(_) => vec!["refused".to_string()],
    };
    verdicts.join(" ").to_lowercase()
}

#[test]
fn each_sheet_gets_its_verdicts() {
    try_each(|exercise, expected, sheet| {
        let verdicts = verdicts(exercise, sheet);
        (verdicts != expected).then(|| format!("{verdicts}, not {expected} <= {sheet}"))
    });
}

/// Set `SEEDS` to try more.
#[test]
fn a_name_that_is_no_node_causes_no_panic_anywhere() {
    for seed in 0..std::env::var("SEEDS").map_or(2, |count| count.parse().unwrap()) {
        let mut dice = Dice::new(seed);
        try_each(|exercise, _, sheet| {
            let is_a_name = |&(at, _): &(usize, &str)| !sheet[at + 1..].starts_with(char::is_alphabetic);
            let names: Vec<_> = sheet.match_indices(|c: char| c.is_ascii_uppercase()).filter(is_a_name).collect();
            let (at, name) = (!names.is_empty()).then(|| dice.pick(&names))?;
            let sheet = [sheet.replace(name, "Z"), format!("{}Z{}", &sheet[..at], &sheet[at + 1..])];
            let panics = |sheet: &String| catch_unwind(AssertUnwindSafe(|| verdicts(exercise, sheet))).is_err();
            sheet.into_iter().find(panics)
        });
    }
}
