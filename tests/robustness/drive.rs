//! What must hold for any text at all. The fuzzers call these, and so does a seeded test.

use std::sync::LazyLock;

use tracemark::check::practice::Practice;
use tracemark::exercise::{Contents, bundled};
use tracemark::report::feedback::Feedback;
use tracemark::report::key::{KeyOptions, key};
use tracemark::report::practice::Coach;
use tracemark::report::{Document, errors, json, paper, render};
use tracemark::run_name::parse_setting;
use tracemark::search::Conventions;
use tracemark::{Checker, Errors, Exercise, Marked, Verdict};

/// So that an endless search costs little.
fn short_searches() -> Conventions {
    Conventions { course: None, settings: vec![parse_setting("max-picks=60").unwrap()] }
}

fn print(document: &Document) {
    let text = render::terminal(document, false);
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "a control character in {text:?}");
    std::hint::black_box([render::markdown(document), render::html(document), render::latex(document)]);
}

fn report(exercise: &Exercise, checked: Result<Marked, Errors>) {
    let marked = match checked {
        Ok(marked) => marked,
        Err(refusal) => return print(&errors::document(&refusal)),
    };
    for answer in &marked.answers {
        let (marks, out_of) = (answer.marks, answer.question.marks);
        assert!((0.0..=out_of).contains(&marks), "{marks} of {out_of}");
        assert!(out_of == 0.0 || (marks == out_of) == (answer.verdict == Verdict::Right), "{answer:?}");
    }
    for hints_only in [false, true] {
        let feedback = Feedback { hints_only, ..Feedback::new(exercise) };
        print(&feedback.document(&marked));
        std::hint::black_box(json::to_string(&json::Check::new(&feedback, &marked)));
    }
}

/// Reads an exercise, prints its paper and its key, and checks any answers that follow it.
pub fn exercise(text: &str) {
    match Contents::parse(text, "any", &short_searches()) {
        Ok(Contents { exercise: Some(exercise), sheet }) => {
            print(&paper::paper(&exercise));
            key(&exercise, &KeyOptions::default()).iter().for_each(print);
            report(&exercise, Checker::new(&exercise).check_lines(&sheet));
        }
        Ok(_) => {}
        Err(refusal) => print(&errors::document(&refusal)),
    }
}

/// Checks a sheet against the bundled exercise that its first line names, and types it into practice.
pub fn sheet(text: &str) {
    static EXERCISES: LazyLock<Vec<Exercise>> = LazyLock::new(|| {
        bundled::ALL.iter().map(|(id, text)| Exercise::parse_with(text, id, &short_searches()).unwrap()).collect()
    });
    let (id, text) = text.split_once('\n').unwrap_or_default();
    let exercise = EXERCISES.iter().find(|exercise| exercise.id == id).unwrap_or(&EXERCISES[0]);
    report(exercise, Checker::new(exercise).check(text));
    let Ok(mut practice) = Practice::new(exercise, None) else { return };
    for line in text.lines().take(8) {
        let reply = practice.enter(line);
        print(&Document::new("", Coach { exercise, practice: &practice }.reply(&reply)));
    }
}
