//! Runs the cases in `tests/cases`. Each shows a command, its input and everything that it prints.
//!
//! ```text
//! === what the case shows
//! $ check shortcut -
//! standard input
//! --- exit 1
//! standard error, then standard output
//! ```
//!
//! With `BLESS=1` the files are rewritten from what the program prints, to be read through in a diff.

mod common;

use std::fs;
use std::path::Path;

/// The case as it would stand if the program were right.
fn rerun(case: &str) -> String {
    let given = case.split_once("\n--- exit ").map_or(case.trim_end(), |(given, _)| given);
    let mut lines = given.splitn(3, '\n').skip(1);
    let (command, input) = (lines.next().unwrap(), lines.next().unwrap_or(""));
    let arguments: Vec<String> = command[2..].split(' ').map(|word| word.replace('␣', " ")).collect();
    let ran = common::run(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), format!("{input}\n"));
    format!("{given}\n--- exit {}\n{}{}", ran.status, ran.err, ran.out)
}

fn run_file(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cases/{name}.txt"));
    let text = format!("\n{}", fs::read_to_string(&path).unwrap());
    let cases: Vec<&str> = text.split("\n=== ").skip(1).collect();
    let printed: Vec<String> = cases.iter().map(|case| rerun(case)).collect();
    if std::env::var_os("BLESS").is_some() {
        return fs::write(path, format!("=== {}", printed.join("\n=== "))).unwrap();
    }
    for (case, printed) in cases.iter().zip(&printed) {
        assert!(case == printed, "{name}.txt has\n\n{case}\nbut the program gives\n\n{printed}");
    }
}

macro_rules! files {
    ($($name:ident),*) => { $(#[test] fn $name() { run_file(stringify!($name)); })* };
}

files!(exercises, tables, layouts, short_answers, questions, passes, practice, commands);
