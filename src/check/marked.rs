//! The result of checking a sheet.

use super::{Misconception, Slip, TraceFinding};
use crate::exercise::Question;
use crate::search::Course;
use crate::syntax::Diagnostic;

/// What an answer came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Right,
    Wrong,
    /// A trace that is right as far as it goes.
    Incomplete,
    Missing,
    /// It needs a person, and its marks mean nothing.
    Unreadable,
}

impl Verdict {
    pub fn id(self) -> &'static str {
        ["right", "wrong", "incomplete", "missing", "unreadable"][self as usize]
    }
}

/// Why an answer has its verdict.
#[derive(Clone, Debug)]
pub enum Finding {
    Right,
    Missing,
    Unreadable(Diagnostic),
    Trace(Box<TraceFinding>),
    Slip(Slip),
}

/// One question, and how it was answered.
#[derive(Clone, Debug)]
pub struct Answer {
    pub question: Question,
    pub verdict: Verdict,
    pub marks: f64,
    /// Where the answer begins, or where it cannot be read.
    pub line: Option<usize>,
    /// A short answer as it was typed.
    pub written: Option<String>,
    pub finding: Finding,
    /// At most three.
    pub diagnosis: Vec<Misconception>,
    /// The courses under whose rules this answer, which is not right here, is right.
    pub right_under: Vec<&'static Course>,
    /// Whether it is wrong, but earns half for following from the student's own work.
    pub follows_own_work: bool,
}

impl Answer {
    pub(super) fn new(question: &Question, finding: Finding) -> Answer {
        let (verdict, share) = match &finding {
            Finding::Right => (Verdict::Right, 1.0),
            Finding::Missing => (Verdict::Missing, 0.0),
            Finding::Unreadable(_) => (Verdict::Unreadable, 0.0),
            Finding::Slip(_) => (Verdict::Wrong, 0.0),
            Finding::Trace(trace) => (trace.verdict(), trace.share()),
        };
        Answer {
            question: question.clone(),
            verdict,
            marks: question.marks * share,
            line: if let Finding::Unreadable(error) = &finding { error.line() } else { None },
            written: None,
            finding,
            diagnosis: Vec::new(),
            right_under: Vec::new(),
            follows_own_work: false,
        }
    }

    pub fn trace(&self) -> Option<&TraceFinding> {
        match &self.finding {
            Finding::Trace(trace) => Some(trace),
            _ => None,
        }
    }

    pub(super) fn earn_half(&mut self) {
        // The student's own table explains it better than any likeness to another answer.
        self.diagnosis.clear();
        if let Finding::Slip(Slip::OtherPath { whose, .. } | Slip::Order { whose, .. }) = &mut self.finding {
            *whose = None;
        }
        (self.follows_own_work, self.marks) = (true, self.question.marks / 2.0);
    }
}

/// A checked sheet.
#[derive(Clone, Debug)]
pub struct Marked {
    /// From the sheet's `name:`.
    pub student: Option<String>,
    /// In the order asked, or with no `ask` in the order written.
    pub answers: Vec<Answer>,
    /// What was read and not marked, such as an answer to a question that is not asked.
    pub notes: Vec<Diagnostic>,
}

impl Marked {
    /// Whether every answer is right.
    pub fn is_correct(&self) -> bool {
        self.answers.iter().all(|answer| answer.verdict == Verdict::Right)
    }

    /// Whether some answer could not be read, so that the marks are not final.
    pub fn needs_review(&self) -> bool {
        self.answers.iter().any(|answer| answer.verdict == Verdict::Unreadable)
    }

    /// The marks earned, unrounded.
    pub fn marks(&self) -> f64 {
        self.answers.iter().map(|answer| answer.marks).sum()
    }

    /// The marks on offer.
    pub fn out_of(&self) -> f64 {
        self.answers.iter().map(|answer| answer.question.marks).sum()
    }
}
