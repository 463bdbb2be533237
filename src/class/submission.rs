//! The small record that is kept of each submission.

use std::sync::Arc;

use super::catalogue::Paper;
use super::identity::Key;
use super::platform::Tag;
use super::time::Time;
use crate::check::Verdict;
use crate::exercise::Question;
use crate::syntax::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Marked,
    NeedsReview,
    /// Another file of this student's counts.
    Superseded,
    /// On the roster, with nothing handed in.
    Absent,
}

impl Status {
    pub fn id(self) -> &'static str {
        ["marked", "needs-review", "superseded", "absent"][self as usize]
    }
}

/// A person's decision.
#[derive(Clone, Debug)]
pub struct Regrade {
    pub marks: f64,
    pub reason: String,
}

/// One question of one submission.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// `None` where the submission could not be checked at all.
    pub verdict: Option<Verdict>,
    /// What the checker gave. `None` where it could not tell.
    pub checked: Option<f64>,
    pub unreadable: Option<Box<Diagnostic>>,
    pub regrade: Option<Box<Regrade>>,
}

impl Score {
    pub fn marks(&self) -> Option<f64> {
        self.regrade.as_ref().map(|regrade| regrade.marks).or(self.checked)
    }
}

/// `D` is whatever the caller chose to keep of the checked sheet.
#[derive(Debug)]
pub struct Submission<D> {
    /// Empty for an absent student. A form's row is `responses.csv:7`.
    pub file: String,
    /// The roster's or the platform's. May be empty.
    pub id: String,
    pub name: String,
    /// `None` where nothing says.
    pub is_late: Option<bool>,
    pub paper: Option<Arc<Paper>>,
    /// One for each of the paper's questions.
    pub scores: Vec<Score>,
    /// Why it could not be checked at all.
    pub unread: Option<Diagnostic>,
    /// Why its marks may not be this student's grade.
    pub doubts: Vec<Diagnostic>,
    /// The file that counts in its place.
    pub superseded_by: Option<String>,
    /// A grade for the whole submission, which settles every doubt.
    pub regrade: Option<Regrade>,
    pub detail: Option<D>,
    pub(super) key: Option<Key>,
    pub(super) tag: Option<Tag>,
    /// What the sheet says after `name:`.
    pub(super) named: Option<String>,
    pub(super) sent: Option<Time>,
    /// The first of the files among which a person must choose.
    pub(super) rivals: Option<usize>,
}

impl<D> Submission<D> {
    pub(super) fn new(file: String, id: String, name: String, paper: Option<Arc<Paper>>) -> Submission<D> {
        Submission {
            scores: vec![Score::default(); paper.as_ref().map_or(0, |paper| paper.questions.len())],
            file,
            id,
            name,
            is_late: None,
            paper,
            unread: None,
            doubts: Vec::new(),
            superseded_by: None,
            regrade: None,
            detail: None,
            key: None,
            tag: None,
            named: None,
            sent: None,
            rivals: None,
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = (&Question, &Score)> {
        self.paper.iter().flat_map(|paper| &paper.questions).zip(&self.scores)
    }

    pub fn out_of(&self) -> Option<f64> {
        (!self.scores.is_empty()).then(|| self.questions().map(|(question, _)| question.marks).sum())
    }

    /// The sum of its marks, once every question has some.
    pub fn sum(&self) -> Option<f64> {
        self.scores.iter().map(Score::marks).sum::<Option<f64>>().filter(|_| !self.scores.is_empty())
    }

    /// `None`, and never 0, until it is sure.
    pub fn grade(&self) -> Option<f64> {
        let sum = self.sum().filter(|_| self.doubts.is_empty());
        self.regrade.as_ref().map(|regrade| regrade.marks).or(sum).filter(|_| self.superseded_by.is_none())
    }

    pub fn status(&self) -> Status {
        match self.grade() {
            Some(_) => Status::Marked,
            None if self.superseded_by.is_some() => Status::Superseded,
            None if self.file.is_empty() => Status::Absent,
            None => Status::NeedsReview,
        }
    }

    /// What a person must look at, each with its question unless it is about the whole submission.
    pub fn problems(&self) -> Vec<(Option<&Question>, &Diagnostic)> {
        if self.status() != Status::NeedsReview {
            return Vec::new();
        }
        let whole = self.unread.iter().filter(|_| self.sum().is_none()).chain(&self.doubts).map(|why| (None, why));
        let open = self.questions().filter(|(_, score)| score.regrade.is_none());
        whole.chain(open.filter_map(|(question, score)| Some((Some(question), score.unreadable.as_deref()?)))).collect()
    }
}
