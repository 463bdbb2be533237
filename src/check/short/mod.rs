//! Checking short answers: each is read as the kind of value that its question wants, and then judged.

mod given;
mod heuristic;
mod nodes;
mod of_a_run;
mod reasons;
mod slip;
mod ticks;
mod value;

pub use slip::Slip;

use super::context::Context;
use super::passed_over::{example, unreadable};
use super::{Answer, Finding, Verdict};
use crate::exercise::{Ask, Part, Question};
use crate::number::Number;
use crate::search::Run;
use crate::sheet;
use crate::space::State;
use crate::syntax::{Diagnostic, Piece, Rule, parse};
use given::{Gatherer, two_answers};
pub(super) use given::{changes, unclear};
pub(super) use value::Value;

/// What the student's other answers say, as far as this one may depend on them.
pub(super) struct Paper<'q> {
    questions: &'q [Question],
    /// Each path given, with its part and its run.
    paths: Vec<(usize, Run, Option<Vec<State>>)>,
    /// Costs written after a path, as in `S, A, G (9)`, with their lines.
    costs: Vec<(usize, Run, Number, usize)>,
}

impl<'q> Paper<'q> {
    pub fn new(questions: &'q [Question]) -> Paper<'q> {
        Paper { questions, paths: Vec::new(), costs: Vec::new() }
    }
}

/// Checks the answers given to one question. Those that turn out to be prose are added to `passed_over`.
pub(super) fn check<'l>(
    part: &Part,
    context: Option<&Context>,
    question: &Question,
    written: &[&sheet::Answer<'l>],
    others: &[Answer],
    paper: &mut Paper,
    passed_over: &mut Vec<Piece<'l>>,
) -> Answer {
    let missing = Answer::new(question, Finding::Missing);
    let cannot_be_read = |error: Diagnostic| {
        unreadable(&missing, Diagnostic { hint: error.hint.clone().or_else(|| Some(example(question))), ..error })
    };
    let mut gatherer = Gatherer::new(context, question);
    // "The optimal path is …" after a run's own path is a comparison.
    let is_its_own =
        |answer: &&&sheet::Answer| question.ask.run().is_none() || parse(Rule::of_the_best, answer.at.text).is_none();
    let has_its_own = written.iter().filter(is_its_own).any(|answer| answer.firmness != sheet::Firmness::IfAsked);
    let mut answers = written.iter().filter(|answer| !has_its_own || is_its_own(answer));
    if let Err(error) = answers.try_for_each(|answer| gatherer.take(answer, passed_over)) {
        return cannot_be_read(error);
    }
    let read = gatherer.given.map(|given| (given.value, given.cell));
    let stated = paper.costs.iter().find(|cost| {
        question.ask.topic() == crate::syntax::Topic::Cost
            && (cost.0, Some(&cost.1)) == (question.part, question.ask.run())
    });
    let (value, line, text) = match (read, stated) {
        (Some((value, cell)), Some(stated)) if value != Value::Number(stated.2) => {
            return unreadable(&missing, two_answers(cell.at, stated.3));
        }
        (Some((value, cell)), _) => (value, cell.line(), cell.text.to_string()),
        (None, Some(stated)) => (Value::Number(stated.2), stated.3, stated.2.to_string()),
        (None, None) => return gatherer.under_its_label.map_or_else(|| missing.clone(), cannot_be_read),
    };
    let mut answer = match (&question.ask, context) {
        (Ask::Shortest | Ask::Theory(..) | Ask::Choice(_), _) | (_, None) => {
            ticks::judge(part, context, question, &value, paper)
        }
        (Ask::Admissible { .. } | Ask::Consistent | Ask::HValues | Ask::TrueCosts | Ask::MoveGen(_), Some(context)) => {
            heuristic::judge(context, question, &value)
        }
        (_, Some(context)) => of_a_run::judge(context, question, &value, line, others, paper),
    };
    if let (Verdict::Unreadable, Finding::Unreadable(error)) = (answer.verdict, &mut answer.finding) {
        error.place =
            written.iter().find(|written| written.at.line.number == line).map(|written| Box::new(written.at.place()));
    }
    Answer { line: Some(line), written: Some(text), ..answer }
}

/// An answer that no key can settle.
fn undecided(question: &Question, why: &str) -> Answer {
    Answer::new(
        question,
        Finding::Unreadable(
            Diagnostic::new(format!("This cannot be marked: {why}.")).hint("It needs a person to look at it."),
        ),
    )
}

fn no_such_node(context: &Context, name: &str) -> Slip {
    Slip::NoSuchNode { name: name.to_string(), nearest: context.cells.names.nearest(name) }
}

fn judged(question: &Question, slip: Option<Slip>) -> Answer {
    Answer::new(question, slip.map_or(Finding::Right, Finding::Slip))
}
