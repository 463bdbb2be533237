//! Ways of writing that could be taken for another answer, each with the verdicts that a tutor would accept.
//!
//! In `verdicts.txt` a line `@ …` gives an exercise, where `MAP` stands for one small graph. Each line below it
//! is a verdict for each question, `<=`, and a sheet. `¶` is a line end.

use tracemark::{Checker, Exercise};

const MAP: &str = "start: S¶goal: G¶edges: S-A 3, S-B 4, S-C 2, A-D 4, B-E 5, C-F 3, D-G 2, E-G 3, F-G 8";

#[test]
fn each_sheet_gets_its_verdicts() {
    let mut failures = Vec::new();
    for section in include_str!("verdicts.txt").split("\n@ ").skip(1) {
        let mut lines = section.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
        let exercise = Exercise::parse(&lines.next().unwrap().replace("MAP", MAP).replace('¶', "\n")).unwrap();
        for (expected, sheet) in lines.map(|line| line.split_once(" <= ").unwrap()) {
            let verdicts = match Checker::new(&exercise).check(&sheet.replace('¶', "\n")) {
                Ok(marked) => marked.answers.iter().map(|answer| format!("{:?}", answer.verdict)).collect(),
                Err(_) => vec!["refused".to_string()],
            };
            let verdicts = verdicts.join(" ").to_lowercase();
            if verdicts != expected {
                failures.push(format!("{verdicts}, not {expected} <= {sheet}"));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n"));
}
