//! What needs a person, and why.

use super::Submission;
use crate::class::overrides::{Finder, TOTAL};
use crate::report::render::printable;
use crate::report::{Block, Style, Table, Text, words};
use crate::syntax::Diagnostic;

/// A reason, with the line that it is about.
fn reason(why: &Diagnostic) -> String {
    let message = words::brief_message(&why.message);
    match &why.place {
        Some(at) => format!("{message} Line {} is `{}`.", at.line, [&*at.before, &at.text, &at.after].concat().trim()),
        None => message,
    }
}

/// Each thing to decide about a submission: the question or the total, what it is out of, and why.
fn decisions(submission: &Submission) -> Vec<(&str, Option<f64>, String)> {
    let problems = submission.problems();
    let whole: Vec<String> =
        problems.iter().filter(|problem| problem.0.is_none()).map(|problem| reason(problem.1)).collect();
    let total = (!whole.is_empty()).then(|| (TOTAL, submission.out_of(), whole.join(" ")));
    let questions = problems
        .into_iter()
        .filter_map(|(question, why)| Some((&*question?.label, Some(question?.marks), reason(why))));
    total.into_iter().chain(questions).collect()
}

/// Why a submission has no grade, or has one that is not the checker's. Empty for most.
pub(super) fn note(submission: &Submission) -> String {
    let superseded = submission.superseded_by.iter().map(|file| format!("{file} counts in its place."));
    let open = decisions(submission)
        .into_iter()
        .map(|(what, _, why)| if what == TOTAL { why } else { format!("{what}: {why}") });
    let regraded =
        submission.questions().filter(|(_, score)| score.regrade.is_some()).map(|(question, _)| &*question.label);
    let regraded: Vec<&str> = regraded.chain(submission.regrade.as_ref().map(|_| "the total")).collect();
    let regraded = (!regraded.is_empty()).then(|| format!("A person marked {}.", words::and(&regraded)));
    superseded.chain(open).chain(regraded).collect::<Vec<_>>().join(" ")
}

/// The review list as an overrides file, with the marks and the reasons left to fill in.
pub fn rows(submissions: &[Submission]) -> Vec<[String; 7]> {
    let finder = Finder::new(submissions);
    let mut rows = vec![["student", "question", "marks", "reason", "out_of", "file", "problem"].map(String::from)];
    for (at, submission) in submissions.iter().enumerate() {
        for (what, out_of, why) in decisions(submission) {
            let (student, out_of) = (finder.words(at, submission), out_of.map(words::marks).unwrap_or_default());
            rows.push(
                [student, what, "", "", &out_of, &printable(&submission.file), &printable(&why)].map(String::from),
            );
        }
    }
    rows
}

/// The review list as a table, for a page.
pub(super) fn table(submissions: &[Submission]) -> Option<Block> {
    let mut table = Table::new(["Student", "Question", "Why"]);
    for submission in submissions {
        for (what, _, why) in decisions(submission) {
            let why = Text::from(why).and(format!(" ({})", submission.file), Style::Faint);
            table.row([Text::from(&submission.name), what.into(), why]);
        }
    }
    (!table.rows.is_empty()).then_some(Block::Table(table))
}

/// The review list for a terminal, with what to do about a whole submission.
pub(super) fn list(submissions: &[Submission]) -> Vec<Block> {
    let item = |submission: &Submission| {
        let problems = submission.problems();
        let line = |&(question, why): &(Option<&crate::exercise::Question>, &Diagnostic)| match (question, &why.hint) {
            (Some(question), _) => Text::message(format!("{}: {}", question.label, reason(why))),
            (None, Some(hint)) => {
                Text::message(reason(why)).and(format!(" {}", words::brief_message(hint)), Style::Faint)
            }
            (None, None) => Text::message(reason(why)),
        };
        let who = Text::styled("? ", Style::Warning).and(&submission.name, Style::Strong);
        (!problems.is_empty()).then(|| {
            let head = Block::Paragraph(who.and(format!(" ({})", submission.file), Style::Faint));
            [head, Block::Indented(vec![Block::Paragraphs(problems.iter().map(line).collect())])]
        })
    };
    submissions.iter().filter_map(item).flatten().collect()
}
