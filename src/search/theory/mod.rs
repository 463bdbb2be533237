//! What each algorithm guarantees, from its rules and what is assumed.

use std::fmt;

use super::{Algorithm, Cheaper, GoalTest, Prune, Run};
use crate::number::Cost;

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
    /// It is sure to return a cheapest path.
    Optimal { unit_costs: bool, h: Estimate },
    /// It ends on every finite graph, or finds a goal at finite depth in an endless space.
    Finishes { endless: bool },
    /// OPEN grows linearly with depth.
    LinearMemory,
    /// It picks in the same order as this one.
    Like(Subject),
}

/// Whether `claim` is guaranteed of `subject`.
pub fn holds(claim: &Claim, subject: &Subject) -> bool {
    let Subject::Run(run) = subject else {
        return match claim {
            Claim::Optimal { h, .. } => *h == Estimate::Consistent,
            Claim::Finishes { .. } => true,
            Claim::LinearMemory | Claim::Like(_) => false,
        };
    };
    let rules = run.rules;
    let weight = rules.weight.filter(|_| run.algorithm == Algorithm::WeightedAStar);
    let ranks_as = |run: &Run| super::Policy::of(run).weights;
    match claim {
        Claim::Optimal { unit_costs, h } => {
            let sound = rules.goal_test == GoalTest::Pick && rules.cheaper != Cheaper::Never;
            let needed = if rules.cheaper == Cheaper::Update || rules.prune.picked {
                Estimate::Consistent
            } else {
                Estimate::Admissible
            };
            match run.algorithm {
                Algorithm::Bfs => *unit_costs,
                Algorithm::Dfid => *unit_costs && !rules.prune.closed && !rules.prune.picked,
                Algorithm::Ucs | Algorithm::BranchAndBound => sound,
                Algorithm::WeightedAStar if weight == Some(Cost::ZERO) => sound,
                Algorithm::WeightedAStar => sound && weight.is_some_and(|w| w <= Cost::ONE) && *h >= needed,
                Algorithm::AStar | Algorithm::IdaStar => sound && *h >= needed,
                _ => false,
            }
        }
        Claim::Finishes { endless: false } => rules.prune != Prune::NONE,
        Claim::Finishes { endless: true } => {
            matches!(run.algorithm, Algorithm::Bfs | Algorithm::Dfid | Algorithm::Ucs | Algorithm::BranchAndBound)
        }
        Claim::LinearMemory => {
            matches!(run.algorithm, Algorithm::Dfs | Algorithm::Dls | Algorithm::Dfid | Algorithm::IdaStar)
                || run.algorithm.is_local()
        }
        Claim::Like(Subject::Run(other)) => super::Policy::of(run).has_keys() && ranks_as(run) == ranks_as(other),
        Claim::Like(Subject::Smgs) => false,
    }
}
