//! Which entry a row picks, and whether it should have.

use super::Fault;
use super::step::Step;
use super::walk::Walk;
use crate::check::seen::edge_cost;
use crate::check::written::Written;
use crate::number::Cost;
use crate::search::{EntryId, Item, Pick};
use crate::space::State;

impl Walk<'_> {
    /// Makes the row's pick, right or wrong. `None` where there is nothing to pick.
    pub(super) fn pick(&mut self, index: usize) -> (Option<Pick>, Option<Fault>) {
        let step = &self.steps.list[index];
        let written = step.pick.as_ref().and_then(|cell| cell.list.first());
        let Some(node) = written.map(|entry| entry.node).or_else(|| self.infer(step)) else {
            return (None, Some(Fault::AfterTheEnd { goal: None }));
        };
        // Rows of discarded picks may be left out.
        while let Some(item) = self
            .search
            .next_pick()
            .filter(|item| self.search.would_discard(item.entry()) && self.node_of(*item) != node)
        {
            self.search.take(item.entry(), &mut ());
        }
        let next = self.variant.next_pick(&mut self.search);
        let chosen = self.choose(step, node, written, next);
        let fault = match (chosen, next) {
            (Some(item), Some(next)) if item == next || self.any_tie_will_do() && item.ties_with(next) => {
                let expected = self.expect(item);
                written.and_then(|written| self.comparer.fault(self.search.tree(), written, &expected, &[]))
            }
            (Some(item), Some(next)) => {
                Some(Fault::NotNext { picked: self.expect(item).facts, next: self.expect(next).facts })
            }
            _ => Some(match written.and_then(|entry| entry.stranger.as_ref()) {
                Some(name) => self.comparer.no_such_node(name),
                None => Fault::NotOnOpen {
                    node,
                    is_closed: self.search.is_closed(node),
                    next: next.map(|item| self.expect(item).facts),
                },
            }),
        };
        let taken = match chosen {
            _ if self.picks_rightly && fault.is_some() => next,
            None if self.follows => Some(self.invent(
                &written.cloned().unwrap_or_else(|| Written::bare(node, 0..0)),
                self.last_pick.map(|pick| pick.entry),
            )),
            chosen => chosen,
        };
        (taken.map(|item| self.search.take(item.entry(), &mut self.offers)), fault)
    }

    fn node_of(&self, item: Item) -> State {
        self.search.tree()[item.entry()].node
    }

    /// The entry that the student means. Of several with one node, the first that fits what is written.
    fn choose(&mut self, step: &Step, node: State, written: Option<&Written>, next: Option<Item>) -> Option<Item> {
        let fits = |walk: &Self, entry: &Written, item| {
            walk.comparer.fault(walk.search.tree(), entry, &walk.expect(item), &[]).is_none()
        };
        if let Some(next) = next.filter(|&next| {
            self.node_of(next) == node
                && !self.any_tie_will_do()
                && written.is_none_or(|written| fits(self, written, next))
        }) {
            return Some(next);
        }
        let mut alike = self.search.open();
        alike.retain(|&item| self.node_of(item) == node);
        alike.truncate(64);
        // Among equal keys, the one picked is the one that the row no longer lists.
        let is_still_listed = |item| {
            step.open
                .iter()
                .flat_map(|open| &open.list)
                .any(|entry| entry.node == node && entry.any_parent().is_some() && fits(self, entry, item))
        };
        let rank = |&item: &Item| {
            (
                written.is_some_and(|written| !fits(self, written, item)),
                self.any_tie_will_do() && item.ties_with(alike[0]) && is_still_listed(item),
            )
        };
        let is_tied = |item: &&Item| {
            !self.any_tie_will_do()
                || item.ties_with(alike[0])
                || written.is_some_and(|written| written.has_figures() || written.any_parent().is_some())
        };
        alike.iter().filter(is_tied).min_by_key(|item| rank(item)).copied()
    }

    /// With no pick written: what joined CLOSED or, failing that, what left OPEN. Of several, the engine's own.
    fn infer(&mut self, step: &Step) -> Option<State> {
        let open = self.search.open();
        let next = self.variant.next_pick(&mut self.search)?;
        let first_real = open.iter().copied().find(|item| !self.search.would_discard(item.entry()));
        let preferred: Vec<State> = [Some(next).filter(|next| !self.search.would_discard(next.entry())), first_real]
            .into_iter()
            .flatten()
            .chain(open.iter().copied())
            .map(|item| self.node_of(item))
            .collect();
        let closed = step.closed.as_ref().filter(|closed| !closed.is_worded);
        let joined: rustc_hash::FxHashSet<State> = closed
            .iter()
            .flat_map(|closed| &closed.list)
            .filter(|entry| entry.joins != Some(false))
            .map(|entry| entry.node)
            .filter(|&node| !self.search.is_closed(node))
            .collect();
        if let Some(&node) = preferred.iter().find(|node| joined.contains(node)) {
            return Some(node);
        }
        let Some(written) = step.open.as_ref().filter(|open| !open.is_worded) else {
            return preferred.first().copied();
        };
        let mut left: rustc_hash::FxHashMap<State, i64> = Default::default();
        open.iter().for_each(|&item| *left.entry(self.node_of(item)).or_default() += 1);
        written.list.iter().for_each(|entry| *left.entry(entry.node).or_default() -= 1);
        Some(preferred.iter().copied().find(|node| left[node] > 0).unwrap_or(self.node_of(next)))
    }

    /// Makes an entry for something that the student wrote and the engine has not.
    pub(super) fn invent(&mut self, written: &Written, parent: Option<EntryId>) -> Item {
        let edge = |parent: EntryId| {
            let from = &self.search.tree()[parent];
            edge_cost(self.search.space(), from.node, written.node).map(|cost| from.g.plus(cost))
        };
        let as_closed = self.search.closed_entry(written.node).map(|id| self.search.tree()[id].g);
        let g = parent
            .and_then(edge)
            .or(as_closed)
            .or(parent.map(|parent| self.search.tree()[parent].g))
            .unwrap_or(Cost::ZERO);
        let item = self.search.invent(written.node, g, parent);
        self.adopt_as_written(item, written)
    }

    /// Makes an entry say what the student's says.
    pub(super) fn adopt_as_written(&mut self, item: Item, written: &Written) -> Item {
        let id = item.entry();
        let parent = match (written.path.split_last(), written.parent) {
            (Some((_, way)), _) if way.first() == Some(&self.search.space().start()) => self.graft(way),
            (_, _) => written.any_parent().flatten().map(|parent| {
                self.search.closed_entry(parent).unwrap_or_else(|| self.search.invent(parent, Cost::ZERO, None).entry())
            }),
        };
        let is_another = |parent: &EntryId| {
            written.path.len() > 1 || Some(self.search.tree()[*parent].node) != self.search.tree().parent_node(id)
        };
        if let Some(parent) = parent.filter(is_another).filter(|&parent| parent != id) {
            self.search.adopt(id, parent);
        }
        self.comparer.carried.insert(id, written.clone());
        if !written.has_figures() {
            return item;
        }
        let (g, key) = self.comparer.figures.implied(written, &self.expect(item).facts);
        self.search.amend(item, g, key)
    }

    /// Entries along a path as the student wrote it.
    fn graft(&mut self, way: &[State]) -> Option<EntryId> {
        way.iter().fold(None, |parent, &node| {
            let step = |parent: EntryId| {
                self.search.tree()[parent]
                    .g
                    .plus(edge_cost(self.search.space(), self.search.tree()[parent].node, node).unwrap_or_default())
            };
            Some(self.search.invent(node, parent.map_or(Cost::ZERO, step), parent).entry())
        })
    }
}
