//! How an algorithm chooses its next node, ties and repeated nodes aside.

use super::Subject;
use crate::number::Cost;
use crate::search::Algorithm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picking {
    Oldest,
    Newest,
    /// The newest, down to a depth that the question may leave unsaid.
    NewestWithin(Option<u32>),
    DeepeningByDepth,
    DeepeningByCost,
    /// The lowest g + w·h. An infinite w leaves h alone.
    LowestKey(Option<Cost>),
    /// The lowest h among the last layer's children, this many at a time.
    Layers(Option<u32>),
}

impl Picking {
    pub fn of(subject: &Subject) -> Picking {
        let Subject::Run(run) = subject else { return Picking::LowestKey(Some(Cost::ONE)) };
        match run.algorithm {
            Algorithm::Bfs => Picking::Oldest,
            Algorithm::Dfs => Picking::Newest,
            Algorithm::Dls => Picking::NewestWithin(run.rules.depth),
            Algorithm::Dfid => Picking::DeepeningByDepth,
            Algorithm::IdaStar => Picking::DeepeningByCost,
            Algorithm::Ucs | Algorithm::BranchAndBound => Picking::LowestKey(Some(Cost::ZERO)),
            Algorithm::AStar => Picking::LowestKey(Some(Cost::ONE)),
            Algorithm::WeightedAStar => Picking::LowestKey(run.rules.weight),
            Algorithm::BestFirst => Picking::LowestKey(Some(Cost::INFINITE)),
            Algorithm::HillClimbing => Picking::Layers(Some(1)),
            Algorithm::Beam => Picking::Layers(run.rules.width),
        }
    }
}
