//! No input makes it panic, run away or disturb a terminal.

#[path = "../common/mod.rs"]
mod common;
mod drive;
mod extremes;

use std::fs;
use std::process::{Command, Stdio};

use common::{Dice, Ran};
use tracemark::exercise::bundled;
use tracemark::report::key::{KeyOptions, key};
use tracemark::{Exercise, render};

/// A few cuts, copies and stray signs, in the manner of a fuzzer.
fn mangled(text: &str, dice: &mut Dice) -> String {
    let signs: Vec<char> = "()[]{}|,;:=-+*#>\"\n\t 0129.SAGé→∞₇\u{1b}".chars().collect();
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..dice.between(1, 6) {
        let (at, from) = (dice.below(text.len()), dice.below(text.len()));
        let copy = text[from..text.len().min(from + dice.below(30))].to_vec();
        let new = [vec![], vec![dice.pick(&signs)], copy][dice.below(3)].clone();
        text.splice(at..text.len().min(at + dice.below(3)), new);
    }
    text.into_iter().collect()
}

#[test]
fn mangled_exercises_and_keys_are_checked_or_refused() {
    let mut dice = Dice::new(1);
    for (id, text) in bundled::ALL.iter().filter(|bundled| bundled.0 != "eight-puzzle") {
        let answers = render::markdown(&key(&Exercise::parse(text).unwrap(), &KeyOptions::default()).unwrap());
        for _ in 0..6 {
            drive::exercise(&mangled(text, &mut dice));
            drive::sheet(&format!("{id}\n{}", mangled(&answers, &mut dice)));
        }
    }
}

#[test]
fn extremes_end_in_a_result_or_a_plain_refusal() {
    let printed = extremes::all().into_iter().map(|extreme| {
        let ran = common::run(&extreme.command.split(' ').collect::<Vec<_>>(), extreme.input);
        let (text, shown) = (ran.err + &ran.out, 24);
        assert!(text.len() < 1 << 20, "{} printed {} bytes", extreme.name, text.len());
        let lines: Vec<&str> = text.lines().collect();
        let cut = [&lines[..lines.len().min(shown / 2)], &["..."], &lines[lines.len().saturating_sub(shown / 2)..]];
        let lines = if lines.len() > shown { cut.concat() } else { lines };
        format!("=== {}\n--- exit {}\n{}\n", extreme.name, ran.status, lines.join("\n"))
    });
    let (printed, file) =
        (printed.collect::<String>(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/robustness/extremes.txt"));
    if std::env::var_os("BLESS").is_some() {
        fs::write(file, &printed).unwrap();
    }
    assert!(printed == fs::read_to_string(file).unwrap(), "{printed}");
}

#[test]
fn control_characters_are_spelt_out() {
    let sheet = "start: S\ngoal: G\nedges: S - G\n\nname: \u{1b}[2J\u{7}\nBFS path: S, \u{1b}]0;x\n";
    let expected = r"exercise: 2 nodes, 1 two-way edge, from S to G. Standard rules: children come in
alphabetical order; ties go by label.

? Q1 BFS path: could not be read (input:6)
  A bracket is closed here that was never opened.
     6 | BFS path: S, \u{1b}]0;x
       |           ^^^^^^^^^^^^^
  Write it like `BFS path: X, Y, Z`.

\u{1b}[2J\u{7}: 0 of 1 mark so far. What could not be read is not marked yet.
";
    assert_eq!(common::run(&["check", "-"], sheet), Ran { status: 2, out: expected.into(), err: String::new() });
}

#[test]
fn utf16_and_windows_line_ends_change_nothing() {
    let clean = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/exercises/sheets/shortcut-wrong.md")).unwrap();
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let expected = common::run(&["check", "-"], &clean);
    assert_eq!(expected.status, 1);
    for bytes in [saved.encode_utf16().flat_map(u16::to_le_bytes).collect(), saved.into_bytes()] {
        assert_eq!(common::run(&["check", "-"], bytes), expected);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = Command::new(common::PROGRAM).args(["key", "shortcut"]).stdout(writer).stderr(Stdio::piped()).output();
    let ended = ended.unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn colour_is_only_an_addition() {
    let run = |when| common::run(&["check", "exercises/sheets/shortcut-wrong.md", "--color", when], "");
    let (plain, coloured) = (run("auto"), run("always"));
    let stripped = coloured.out.split('\u{1b}').skip(1).map(|piece| piece.split_once('m').unwrap().1).collect();
    assert_eq!(Ran { out: stripped, ..coloured }, plain);
}
