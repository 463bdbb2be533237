//! Practice. The page keeps only the lines that were typed, and each request plays them again.

use serde::Serialize;

use super::steps::Pictures;
use super::{html, overview};
use crate::check::practice::{Practice, Reply, Stage};
use crate::exercise::{Ask, Exercise, Question, RunAsk};
use crate::report::practice::Coach;
use crate::report::words::rules;
use crate::search::Policy;
use crate::syntax::Errors;

#[derive(Serialize)]
pub(super) struct Session {
    rules: String,
    stage: &'static str,
    /// What is asked for next, in a few words.
    prompt: String,
    has_keys: bool,
    /// Whether the last line was wrong or unreadable, and so is worth mending.
    missed: bool,
    /// HTML: the rows so far, the reply to the last line, and once it is done the summary.
    table: Option<String>,
    reply: String,
    summary: Option<String>,
    pictures: Pictures,
}

pub(super) fn replay(mut exercise: Exercise, run: usize, lines: &[String]) -> Result<Session, Errors> {
    // Practice takes the first trace that is asked.
    let (part, run) = overview::run(&exercise, run)?;
    let ask = Ask::OfRun(run, RunAsk::Trace(Default::default()));
    exercise.questions = vec![Question { label: String::new(), marks: 1.0, part, ask, line: 0 }];
    // The library's hint names an option of the command line.
    let mut practice = Practice::new(&exercise, None).map_err(|fault| fault.hint("Choose another algorithm above."))?;
    let last = lines.iter().fold(Reply::Noted, |_, line| practice.enter(line));
    let coach = Coach { exercise: &exercise, practice: &practice };
    Ok(Session {
        rules: rules::of_run(&practice.run),
        stage: match practice.stage() {
            Stage::Pick => "pick",
            Stage::Open => "open",
            Stage::Path => "path",
            Stage::Cost => "cost",
            Stage::Done => "done",
        },
        prompt: coach.prompt(),
        has_keys: Policy::of(&practice.run).has_keys(),
        missed: matches!(last, Reply::Wrong(..) | Reply::Unreadable(_)),
        table: (!practice.rows().is_empty()).then(|| html(vec![coach.table()])),
        reply: html(coach.reply(&last)),
        summary: (practice.stage() == Stage::Done).then(|| html(coach.summary())),
        pictures: Pictures::after(practice.part, &practice.run, practice.rows()),
    })
}
