//! What each algorithm guarantees, from its rules and what is assumed.
//!
//! `reason` is the one function that keys and feedback come from. It leaves `max-picks` aside, which is a limit of
//! this program and no part of an algorithm. [`counterexample`] backs a "no" with a run of the engine.

mod example;
mod picking;
mod reason;
mod sketch;

use std::fmt;

pub use example::{Example, counterexample};
pub use picking::Picking;
pub use reason::{No, Reason, Yes, reason};

use super::Run;

/// What a question lets you assume about h, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Estimate {
    Unknown,
    Admissible,
    Consistent,
}

/// An algorithm that a theory question names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Run(Run),
    /// A* that sheds CLOSED to save memory. The engine does not run it.
    Smgs,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Subject::Run(run) => run.fmt(f),
            Subject::Smgs => f.write_str("SMGS"),
        }
    }
}

/// What a theory question asks of each algorithm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It returns a cheapest path, on a finite graph that has a path and whose steps cost more than 0.
    Optimal { unit_costs: bool, h: Estimate },
    /// It ends on a finite graph that has a path and may have free edges. Or it finds a goal at finite depth in an
    /// endless space, where branching and h are finite and step costs have a positive lower bound.
    Finishes { endless: bool },
    /// OPEN grows at most linearly with depth.
    LinearMemory,
    /// It chooses its next node as this one does, ties and repeated nodes aside.
    Like(Subject),
}

/// Whether `claim` is guaranteed of `subject`.
pub fn holds(claim: &Claim, subject: &Subject) -> bool {
    reason(claim, subject).holds()
}
