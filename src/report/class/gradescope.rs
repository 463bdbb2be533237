//! The `results.json` of a Gradescope autograder. Every format is `text`, or a student's words would be taken for HTML.

use serde::Serialize;

use crate::check::{Marked, Verdict};
use crate::exercise::Question;
use crate::report::feedback::Feedback;
use crate::report::{Block, Document, errors, json, render, words};
use crate::syntax::Errors;

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    tests: Vec<Test>,
    extra_data: Extra,
}

#[derive(Serialize)]
struct Extra {
    needs_review: bool,
}

#[derive(Serialize)]
struct Test {
    name: String,
    number: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

const NOT_FINAL: &str = "This score is not final: what could not be read has no marks yet. Mend it and hand it in again, or ask for a person to mark it.";

fn text(blocks: Vec<Block>) -> String {
    render::terminal(&Document::new("", blocks), false).trim_end().to_string()
}

fn to_json(score: f64, mut blocks: Vec<Block>, tests: Vec<Test>, needs_review: bool) -> String {
    blocks.extend(needs_review.then(|| Block::paragraph(NOT_FINAL)));
    json::to_string(&Results {
        score,
        output: text(blocks),
        output_format: "text",
        tests,
        extra_data: Extra { needs_review },
    })
}

pub fn results(feedback: &Feedback, marked: &Marked) -> String {
    let questions: Vec<Question> = marked.answers.iter().map(|answer| answer.question.clone()).collect();
    let tests = marked.answers.iter().zip(1..).map(|(answer, number)| Test {
        name: words::question::name(&answer.question),
        number: u32::to_string(&number),
        score: words::round_marks(answer.marks),
        max_score: answer.question.marks,
        status: if answer.verdict == Verdict::Right { "passed" } else { "failed" },
        output: text(vec![
            Block::Paragraph(feedback.headline(answer)),
            Block::Indented(feedback.details(answer, &questions)),
        ]),
        output_format: "text",
        visibility: "visible",
    });
    to_json(words::round_marks(marked.marks()), feedback.opening(), tests.collect(), marked.needs_review())
}

/// Gradescope needs a score even then, so it is 0 and says that it is not final.
pub fn unusable(why: &Errors) -> String {
    to_json(0.0, errors::document(why).blocks, Vec::new(), true)
}
