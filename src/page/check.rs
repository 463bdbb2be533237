//! A checked sheet, with the place of each mistake so that the page can mark it where it was typed.

use serde::Serialize;

use super::html;
use crate::check::{Answer, Checker, Finding, Mistake, Verdict};
use crate::exercise::{Exercise, Question, without_copy};
use crate::report::feedback::Feedback;
use crate::report::{Block, json, words};
use crate::sheet::{Body, Sheet};
use crate::syntax::{Errors, lines};

#[derive(Serialize)]
pub(super) struct Checked {
    /// What `tracemark check --format json` prints.
    report: json::Check,
    /// One for each of the report's answers.
    comments: Vec<Comment>,
}

#[derive(Serialize)]
struct Comment {
    /// `Q1 A* trace`
    name: String,
    /// The line that the comment belongs under.
    line: Option<usize>,
    cell: Option<CellPlace>,
    /// HTML that gives away no answer, and HTML that does.
    hint: String,
    explanation: String,
}

#[derive(Serialize)]
struct CellPlace {
    /// How many `|` stand before it on its line.
    bars: usize,
    /// Where it starts and ends, in UTF-16 units. `None` if markup makes that uncertain.
    span: Option<(usize, usize)>,
}

pub(super) fn sheet(exercise: &Exercise, text: &str) -> Result<Checked, Errors> {
    let marked = Checker::new(exercise).check(text)?;
    let questions: Vec<Question> = marked.answers.iter().map(|answer| answer.question.clone()).collect();
    let full = Feedback::new(exercise);
    let hints = Feedback { hints_only: true, ..full };
    let comment = |answer: &Answer| {
        let mistake = answer.trace().and_then(|trace| trace.first_mistake.as_ref());
        let line = match (&answer.finding, answer.verdict) {
            (Finding::Unreadable(error), _) => error.line().or(answer.line),
            (Finding::Trace(trace), _) => Some(mistake.map_or(trace.last_line, |mistake| mistake.line)),
            (_, Verdict::Missing) => None,
            _ => answer.line,
        };
        let words = |feedback: &Feedback| -> Vec<Block> { feedback.details(answer, &questions) };
        Comment {
            name: words::question::name(&answer.question),
            line,
            cell: mistake.and_then(|mistake| cell_at_fault(text, mistake)),
            hint: html(words(&hints)),
            explanation: html(words(&full)),
        }
    };
    Ok(Checked { comments: marked.answers.iter().map(comment).collect(), report: json::Check::new(&full, &marked) })
}

fn cell_at_fault(text: &str, mistake: &Mistake) -> Option<CellPlace> {
    let lines = without_copy(lines(text).collect());
    let sheet = Sheet::read(&lines).ok()?;
    let rows = sheet.answers.iter().flat_map(|answer| match &answer.body {
        Body::Table(table) => &table.rows[..],
        Body::Value(_) => &[],
    });
    let at = rows.filter_map(|row| row.cell(mistake.column)).find(|cell| cell.line() == mistake.line)?.at;
    let before: String = at.line.text.chars().take(at.place().column - 1).collect();
    let start = before.encode_utf16().count();
    Some(CellPlace {
        bars: before.matches('|').count(),
        span: (at.line.text.chars().count() == at.line.raw.chars().count())
            .then(|| (start, start + at.text.encode_utf16().count())),
    })
}
