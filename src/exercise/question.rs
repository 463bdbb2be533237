//! What an exercise can ask.

use crate::search::Run;
use crate::search::theory::{Claim, Subject};
use crate::space::State;
use crate::syntax::Topic;

/// One numbered question.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// `Q3`, or the tutor's own label.
    pub label: String,
    pub marks: f64,
    /// Which of the exercise's parts it is about.
    pub part: usize,
    pub ask: Ask,
    /// Where it is asked, or 0 for a question that a sheet answered unasked.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    OfRun(Run, RunAsk),
    /// Which of the algorithms asked return a cheapest path.
    Shortest,
    /// Any cheapest path.
    ShortestPath,
    /// The moves along any cheapest path.
    ShortestMoves,
    Admissible {
        needs_witness: bool,
    },
    Consistent,
    HValues,
    TrueCosts,
    MoveGen(State),
    Theory(Claim, Vec<Subject>),
    Choice(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunAsk {
    Trace(Working),
    Path,
    /// With `first`, only the beginning.
    Order {
        first: Option<usize>,
    },
    Cost,
    Moves,
    Expanded,
    PeakOpen,
}

/// The working that a trace must show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Working {
    pub key: bool,
    pub closed: bool,
    pub parents: bool,
}

impl Working {
    pub fn is_required(self) -> bool {
        self.key || self.closed || self.parents
    }
}

/// Options to tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// [`Topic::Choice`], or [`Topic::DfidInspects`].
    pub topic: Topic,
    pub prompt: String,
    pub options: Vec<String>,
    /// Which options are right. All false in a student's copy, which cannot be marked.
    pub keyed: Vec<bool>,
}

impl RunAsk {
    /// The plain form of a question on a run.
    pub fn of(topic: Topic) -> Option<RunAsk> {
        Some(match topic {
            Topic::Trace => RunAsk::Trace(Working::default()),
            Topic::Path => RunAsk::Path,
            Topic::Order => RunAsk::Order { first: None },
            Topic::Cost => RunAsk::Cost,
            Topic::Moves => RunAsk::Moves,
            Topic::Expanded => RunAsk::Expanded,
            Topic::PeakOpen => RunAsk::PeakOpen,
            _ => return None,
        })
    }
}

impl Ask {
    /// The plain form of a question on the problem that needs nothing more to be said.
    pub fn of(topic: Topic) -> Option<Ask> {
        Some(match topic {
            Topic::Shortest => Ask::Shortest,
            Topic::ShortestPath => Ask::ShortestPath,
            Topic::Admissible => Ask::Admissible { needs_witness: false },
            Topic::Consistent => Ask::Consistent,
            Topic::HValues => Ask::HValues,
            Topic::TrueCosts => Ask::TrueCosts,
            _ => return None,
        })
    }

    pub fn topic(&self) -> Topic {
        match self {
            Ask::OfRun(_, RunAsk::Trace(_)) => Topic::Trace,
            Ask::OfRun(_, RunAsk::Path) => Topic::Path,
            Ask::OfRun(_, RunAsk::Order { .. }) => Topic::Order,
            Ask::OfRun(_, RunAsk::Cost) => Topic::Cost,
            Ask::OfRun(_, RunAsk::Moves) | Ask::ShortestMoves => Topic::Moves,
            Ask::OfRun(_, RunAsk::Expanded) => Topic::Expanded,
            Ask::OfRun(_, RunAsk::PeakOpen) => Topic::PeakOpen,
            Ask::Shortest => Topic::Shortest,
            Ask::ShortestPath => Topic::ShortestPath,
            Ask::Admissible { .. } => Topic::Admissible,
            Ask::Consistent => Topic::Consistent,
            Ask::HValues => Topic::HValues,
            Ask::TrueCosts => Topic::TrueCosts,
            Ask::MoveGen(_) => Topic::MoveGen,
            Ask::Theory(Claim::Optimal { .. }, _) => Topic::Optimal,
            Ask::Theory(Claim::Finishes { .. }, _) => Topic::Finishes,
            Ask::Theory(Claim::LinearMemory, _) => Topic::LinearMemory,
            Ask::Theory(Claim::Like(_), _) => Topic::Like,
            Ask::Choice(choice) => choice.topic,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        match self {
            Ask::OfRun(run, _) => Some(run),
            _ => None,
        }
    }

    /// False for a `choice` whose key has been taken out.
    pub fn has_key(&self) -> bool {
        !matches!(self, Ask::Choice(choice) if !choice.keyed.contains(&true))
    }
}

impl Question {
    /// The runs that these questions ask about in one part, each once, in order.
    pub fn runs(questions: &[Question], part: usize) -> Vec<&Run> {
        let mut runs: Vec<&Run> = Vec::new();
        for run in questions.iter().filter(|question| question.part == part).filter_map(|question| question.ask.run()) {
            if !runs.contains(&run) {
                runs.push(run);
            }
        }
        runs
    }
}
