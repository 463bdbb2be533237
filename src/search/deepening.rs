//! Passes: what happens when OPEN runs empty.

use super::{Bounding, DeepenUntil, Limit, Policy, Search, Status};
use crate::number::Cost;
use crate::space::{Space, State, StateTable};

/// How a pass ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassEnd {
    Solved,
    /// The bound kept something out, so a goal may lie beyond it.
    Cutoff,
    /// The bound kept nothing out.
    Exhausted,
}

/// One pass of a bounded search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass {
    pub bound: Cost,
    pub end: PassEnd,
}

#[derive(Clone, Debug)]
pub(super) struct Deepening {
    pub bound: Cost,
    /// Whether a node at the depth limit had a child that the rules would keep.
    pub cut_short: bool,
    pub lowest_over: Cost,
    ever_picked: StateTable<bool>,
    picked_new: bool,
    last_entry_count: Option<u32>,
    ended: Vec<Pass>,
}

impl Deepening {
    pub fn new(space: &dyn Space, policy: &Policy) -> Deepening {
        let bound = match policy.bounding {
            Bounding::Unbounded => Cost::INFINITE,
            Bounding::Depth if policy.deepens => Cost::ZERO,
            Bounding::Depth => Cost::whole(policy.rules.depth.unwrap_or(0).into()),
            Bounding::Cost => space.h(space.start()).unwrap_or_default(),
        };
        Deepening {
            bound,
            cut_short: false,
            lowest_over: Cost::INFINITE,
            ever_picked: if policy.deepens { StateTable::new(space) } else { StateTable::sparse() },
            picked_new: false,
            last_entry_count: None,
            ended: Vec::new(),
        }
    }

    pub fn note_pick(&mut self, node: State) {
        self.picked_new |= !std::mem::replace(self.ever_picked.at(node), true);
    }

    fn kept_something_out(&self) -> bool {
        self.cut_short || !self.lowest_over.is_infinite()
    }
}

impl Search<'_> {
    /// The bound of the present pass, for a search that has one.
    pub fn bound(&self) -> Option<Cost> {
        (self.policy.bounding != Bounding::Unbounded).then_some(self.deepening.bound)
    }

    /// The bound of the pass after this one, or `None` if the search gives up here.
    pub fn next_bound(&self) -> Option<Cost> {
        let (pass, rules) = (&self.deepening, &self.policy.rules);
        if !self.policy.deepens {
            return None;
        }
        if self.policy.bounding == Bounding::Cost {
            return Some(pass.lowest_over).filter(|bound| !bound.is_infinite());
        }
        let can_circle = !rules.prune.stops_circling();
        let gives_up = match rules.deepen_until {
            DeepenUntil::NoCutoff => !pass.cut_short,
            DeepenUntil::SameCount => pass.last_entry_count == Some(self.tree.next_id().0),
        };
        (!(gives_up || can_circle && !pass.picked_new)).then(|| pass.bound.plus(Cost::ONE))
    }

    /// With OPEN empty: starts the next pass, or ends the search.
    pub fn end_pass(&mut self) {
        match self.next_bound() {
            Some(bound) => self.begin_pass(bound),
            None if !self.policy.deepens && self.policy.bounding == Bounding::Depth && self.deepening.cut_short => {
                self.stop(Limit::Depth(self.deepening.bound.into()));
            }
            None => self.status = Some(Status::Exhausted),
        }
    }

    /// Whether the present pass has made no pick yet.
    pub fn is_at_start_of_pass(&self) -> bool {
        self.tree.next_id().0 == 1 && self.open_count == 1
    }

    /// Starts again from fresh lists under `bound`.
    pub fn begin_pass(&mut self, bound: Cost) {
        if !self.is_at_start_of_pass() {
            self.deepening.ended.push(self.pass());
            self.deepening.last_entry_count = Some(self.tree.next_id().0);
        }
        let pass = &mut self.deepening;
        (pass.bound, pass.cut_short, pass.lowest_over, pass.picked_new) = (bound, false, Cost::INFINITE, false);
        self.restate_open(&[]);
        for node in self.tree.clear() {
            *self.marks.at(node) = [0; 2];
            if self.policy.rules.prune.path {
                *self.depths.at(node) = [0; 2];
            }
        }
        self.closings.clear();
        (self.closed_count, self.status, self.goal) = (0, None, None);
        self.seed();
    }

    fn pass(&self) -> Pass {
        let end = match self.status {
            Some(Status::Solved) => PassEnd::Solved,
            Some(Status::Cutoff(_)) => PassEnd::Cutoff,
            _ if self.deepening.kept_something_out() => PassEnd::Cutoff,
            _ => PassEnd::Exhausted,
        };
        Pass { bound: self.deepening.bound, end }
    }

    /// The passes so far, the present one included. Empty for a search with no bound.
    pub fn passes(&self) -> Vec<Pass> {
        self.deepening.ended.iter().copied().chain(self.bound().map(|_| self.pass())).collect()
    }
}
