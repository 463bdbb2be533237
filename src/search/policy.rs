//! A run compiled for the one step.

use super::{Algorithm, Cheaper, Rules, Run};
use crate::number::{Cost, Number, common_divisor};

/// Which entry leaves OPEN next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discipline {
    Queue,
    Stack,
    LowestKey,
}

/// What a pass may not go beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounding {
    Unbounded,
    Depth,
    /// g + h.
    Cost,
}

/// A key is (`g`·g + `h`·h) / `divisor`. The engine leaves out the division, so keys stay whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    g: i64,
    h: i64,
    divisor: i64,
}

impl Weights {
    pub const G: Weights = Weights { g: 1, h: 0, divisor: 1 };
    pub const H: Weights = Weights { g: 0, h: 1, divisor: 1 };
    pub const F: Weights = Weights { g: 1, h: 1, divisor: 1 };

    /// g + w·h. An infinite w ranks by h alone.
    pub fn weighted(w: Cost) -> Weights {
        if w.is_infinite() {
            return Weights::H;
        }
        let common = common_divisor(Cost::ONE.millionths(), w.millionths());
        let divisor = Cost::ONE.millionths() / common;
        Weights { g: divisor, h: w.millionths() / common, divisor }
    }

    pub fn uses_g(self) -> bool {
        self.g != 0
    }

    pub fn uses_h(self) -> bool {
        self.h != 0
    }

    /// The undivided key, or `None` if it is too large to hold.
    #[inline]
    pub(super) fn rank(self, g: Cost, h: Cost) -> Option<u64> {
        if h.is_infinite() && self.uses_h() {
            return Some(u64::MAX);
        }
        let key = self.g.checked_mul(g.millionths())?.checked_add(self.h.checked_mul(h.millionths())?)?;
        Some(key.max(0) as u64)
    }

    pub(super) fn key_of_rank(self, rank: u64) -> Number {
        match i64::try_from(rank).map(|rank| Number::from(Cost::from_millionths(rank))) {
            Ok(key) if self.divisor == 1 => key,
            Ok(key) => key.scaled(1, self.divisor),
            Err(_) => Number::INFINITE,
        }
    }

    pub(super) fn rank_of_key(self, key: Number) -> u64 {
        let rank = key.scaled(self.divisor, 1).nearest_cost();
        if rank.is_infinite() { u64::MAX } else { rank.millionths().max(0) as u64 }
    }

    /// The part of a key that comes from h.
    pub fn share_of_h(self, h: Number) -> Number {
        match (self.h, self.divisor) {
            (0, _) => Number::ZERO,
            (1, 1) => h,
            _ => h.scaled(self.h, self.divisor),
        }
    }

    pub fn key(self, g: Number, h: Number) -> Number {
        if self.uses_g() { g.plus(self.share_of_h(h)) } else { h }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub discipline: Discipline,
    pub weights: Weights,
    pub bounding: Bounding,
    /// Whether a pass that fails is followed by one with a higher bound.
    pub deepens: bool,
    pub rules: Rules,
    /// Whether a child's g starts from its parent's g.
    pub sums_costs: bool,
    /// Whether a cheaper path brings its parent with it.
    pub moves_parent: bool,
}

impl Policy {
    pub fn of(run: &Run) -> Policy {
        let (discipline, weights, bounding) = match run.algorithm {
            Algorithm::Bfs => (Discipline::Queue, Weights::G, Bounding::Unbounded),
            Algorithm::Dfs => (Discipline::Stack, Weights::G, Bounding::Unbounded),
            Algorithm::Dls | Algorithm::Dfid => (Discipline::Stack, Weights::G, Bounding::Depth),
            Algorithm::IdaStar => (Discipline::Stack, Weights::F, Bounding::Cost),
            Algorithm::BestFirst | Algorithm::HillClimbing | Algorithm::Beam => {
                (Discipline::LowestKey, Weights::H, Bounding::Unbounded)
            }
            Algorithm::AStar => (Discipline::LowestKey, Weights::F, Bounding::Unbounded),
            Algorithm::WeightedAStar => {
                (Discipline::LowestKey, run.rules.weight.map_or(Weights::F, Weights::weighted), Bounding::Unbounded)
            }
            Algorithm::BranchAndBound | Algorithm::Ucs => (Discipline::LowestKey, Weights::G, Bounding::Unbounded),
        };
        let cheaper = if run.algorithm.improves_paths() { run.rules.cheaper } else { Cheaper::Never };
        let rules = Rules { cheaper, ..run.rules };
        Policy {
            discipline,
            weights,
            bounding,
            deepens: run.algorithm.deepens(),
            rules,
            sums_costs: true,
            moves_parent: true,
        }
    }

    pub fn has_keys(&self) -> bool {
        self.discipline == Discipline::LowestKey
    }

    /// The letter that the key goes by.
    pub fn key_name(&self) -> &'static str {
        match (self.weights.uses_g(), self.weights.uses_h()) {
            (true, true) => "f",
            (true, false) => "g",
            (false, _) => "h",
        }
    }
}
