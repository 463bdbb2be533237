//! One way to run a search, right or mistaken.

use super::seen::{Misreading, Seen};
use crate::number::Cost;
use crate::search::{Item, Outcome, Pick, Policy, Run, Search};
use crate::space::{Space, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Picker {
    ByTheRules,
    /// A goal, as soon as one is on OPEN.
    GoalFirst,
    /// The best of the last node's new children, while there are any.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub(super) policy: Policy,
    pub(super) misreading: Misreading,
    pub(super) picker: Picker,
    pub(super) keeps_closed: bool,
    pub(super) first_bound: Option<Cost>,
}

impl Variant {
    /// The run as it should be.
    pub fn plain(run: &Run) -> Variant {
        Variant {
            policy: Policy::of(run),
            misreading: Misreading::None,
            picker: Picker::ByTheRules,
            keeps_closed: false,
            first_bound: None,
        }
    }

    pub(super) fn search<'a>(&self, space: &'a dyn Space) -> Search<'a> {
        let mut search = Search::new(space, self.policy);
        self.first_bound.into_iter().for_each(|bound| search.begin_pass(bound));
        search
    }

    pub(super) fn next_pick(&self, search: &mut Search) -> Option<Item> {
        let next = search.next_pick()?;
        let open = if self.picker == Picker::ByTheRules { Vec::new() } else { search.open() };
        let is_favoured = |item: &Item| match self.picker {
            Picker::GoalFirst => search.space().is_goal(search.tree()[item.entry()].node),
            _ => search.is_newest_child(item.entry()),
        };
        Some(open.into_iter().find(is_favoured).unwrap_or(next))
    }

    pub(super) fn begin_pass(&self, search: &mut Search, bound: Cost) {
        let kept = if self.keeps_closed { search.closed() } else { Vec::new() };
        search.begin_pass(bound);
        for node in kept {
            let item = search.invent(node, Cost::ZERO, None);
            search.restate_closed(item.entry());
        }
    }

    /// Makes one pick, as [`Search::step`] does.
    pub(super) fn step(&self, search: &mut Search) -> Option<Pick> {
        while search.status().is_none() {
            match (self.next_pick(search), search.next_bound()) {
                (Some(item), _) => return Some(search.take(item.entry(), &mut ())),
                (None, Some(bound)) => self.begin_pass(search, bound),
                (None, None) => search.end_pass(),
            }
        }
        None
    }

    /// Calls `goes_on` with the search after every pick, until that says to stop.
    pub(super) fn replay_while(&self, world: &World, mut goes_on: impl FnMut(&mut Search, Pick) -> bool) {
        let space = Seen::new(world, self.misreading);
        let mut search = self.search(&space);
        while self.step(&mut search).is_some_and(|pick| goes_on(&mut search, pick)) {}
    }

    /// Calls `each` with the search after every pick, for at most `most` picks.
    pub fn replay(&self, world: &World, most: usize, mut each: impl FnMut(&mut Search, Pick)) {
        let mut left = 1..most;
        self.replay_while(world, |search, pick| {
            each(search, pick);
            left.next().is_some()
        });
    }

    /// Where the replay ends, unless that takes more than `most` picks.
    pub(super) fn outcome(&self, world: &World, most: usize) -> Option<Outcome> {
        let space = Seen::new(world, self.misreading);
        let mut picks = 0..most;
        let outcome = Outcome::of_search(self.search(&space), |search| picks.next().and_then(|_| self.step(search)));
        (outcome.rows < most).then_some(outcome)
    }
}
