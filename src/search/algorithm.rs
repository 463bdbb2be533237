//! The algorithms, by name.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Algorithm {
    Bfs,
    Dfs,
    BestFirst,
    AStar,
    WeightedAStar,
    BranchAndBound,
    Ucs,
    Dls,
    Dfid,
    IdaStar,
    HillClimbing,
    Beam,
}

use Algorithm::{
    AStar, Beam, BestFirst, Bfs, BranchAndBound, Dfid, Dfs, Dls, HillClimbing, IdaStar, Ucs, WeightedAStar,
};

impl Algorithm {
    pub const ALL: [Algorithm; 12] =
        [Bfs, Dfs, BestFirst, AStar, WeightedAStar, BranchAndBound, Ucs, Dls, Dfid, IdaStar, HillClimbing, Beam];

    fn id_and_name(self) -> (&'static str, &'static str) {
        match self {
            Bfs => ("bfs", "BFS"),
            Dfs => ("dfs", "DFS"),
            BestFirst => ("best-first", "Best-First"),
            AStar => ("astar", "A*"),
            WeightedAStar => ("wastar", "wA*"),
            BranchAndBound => ("bnb", "B&B"),
            Ucs => ("ucs", "UCS"),
            Dls => ("dls", "DLS"),
            Dfid => ("dfid", "DFID"),
            IdaStar => ("idastar", "IDA*"),
            HillClimbing => ("hill-climbing", "Hill Climbing"),
            Beam => ("beam", "Beam"),
        }
    }

    /// The name in JSON.
    pub fn id(self) -> &'static str {
        self.id_and_name().0
    }

    /// The name on a paper.
    pub fn name(self) -> &'static str {
        self.id_and_name().1
    }

    pub fn uses_h(self) -> bool {
        matches!(self, BestFirst | AStar | WeightedAStar | IdaStar | HillClimbing | Beam)
    }

    /// Whether a cheaper path to a known node matters, so that the `cheaper` rule applies.
    pub fn improves_paths(self) -> bool {
        matches!(self, AStar | WeightedAStar | BranchAndBound | Ucs)
    }

    /// Whether it starts again under a growing bound.
    pub fn deepens(self) -> bool {
        matches!(self, Dfid | IdaStar)
    }

    /// Whether it moves a layer at a time and keeps no OPEN between layers.
    pub fn is_local(self) -> bool {
        matches!(self, HillClimbing | Beam)
    }
}
