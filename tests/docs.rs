//! Runs the examples in the README and the docs.
//!
//! A block fenced as `text file=NAME` is saved under that name. In a `console` block each `$` line is run by
//! the shell, and must print the lines below it, where `...` stands for any lines. Each page has a folder of
//! its own, with a copy of `exercises`.
#![cfg(unix)]

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) => {
            printed.first().map(|first| first.trim_end()) == Some(line) && matches(rest, &printed[1..])
        }
    }
}

fn shell(folder: &Path, command: &str) -> String {
    let programs = Path::new(common::PROGRAM).parent().unwrap().display();
    let script = format!("PATH='{programs}':$PATH; exec 2>&1; {}", command.replace("cargo run -q --", "tracemark"));
    String::from_utf8(Command::new("sh").args(["-c", &script]).current_dir(folder).output().unwrap().stdout).unwrap()
}

/// What differs between a page's examples and what they do.
fn failures(page: &Path) -> Vec<String> {
    let (text, folder) = (fs::read_to_string(page).unwrap(), tempfile::tempdir().unwrap());
    shell(folder.path(), &format!("cp -R '{}/exercises' .", env!("CARGO_MANIFEST_DIR")));
    let (mut lines, mut failures) = (text.lines(), Vec::new());
    while let Some(fence) = lines.find(|line| line.starts_with("```")) {
        let kind = fence.trim_start_matches('`');
        let block: Vec<&str> = lines.by_ref().take_while(|line| *line != &fence[..fence.len() - kind.len()]).collect();
        if let Some((_, name)) = kind.split_once("file=") {
            fs::write(folder.path().join(name), block.join("\n") + "\n").unwrap();
        }
        for example in block.chunk_by(|_, next| !next.starts_with("$ ")).filter(|_| kind == "console") {
            let printed = shell(folder.path(), &example[0][2..]);
            if !matches(&example[1..], &printed.lines().collect::<Vec<_>>()) {
                failures.push(format!("{}\n{}\n{printed}", page.display(), example[0]));
            }
        }
    }
    failures
}

#[test]
fn every_example_prints_what_its_page_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")).collect();
    let failures: Vec<String> = pages.iter().chain([&root.join("README.md")]).flat_map(|page| failures(page)).collect();
    assert!(failures.is_empty(), "These printed something else:\n\n{}", failures.join("\n"));
}
