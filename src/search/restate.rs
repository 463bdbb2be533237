//! Carrying a search on from lists that it did not make. They may contradict the space.

use super::engine::OPEN;
use super::item::Ranking;
use super::tree::Standing;
use super::{EntryId, GoalTest, Item, Search, Status};
use crate::number::{Cost, Number};
use crate::space::State;

impl Search<'_> {
    /// Makes an entry that is on neither list, as the youngest child of the latest expansion.
    pub fn invent(&mut self, node: State, g: Cost, parent: Option<EntryId>) -> Item {
        if let Some(parent) = parent {
            self.note_parent(parent);
        }
        let id = self.tree.add(node, g, self.tree.lineage(parent), Standing::Gone);
        let rank = self.policy.weights.rank(g, self.weighed_h(node)).unwrap_or(u64::MAX);
        Item::new(rank, id, node, self.first_child, &self.policy)
    }

    /// Gives an entry another g and key, keeping its age. Takes effect with [`Search::restate_open`].
    pub fn amend(&mut self, item: Item, g: Cost, key: Number) -> Item {
        self.tree[item.entry()].g = g;
        item.with_rank(self.policy.weights.rank_of_key(key))
    }

    /// Gives an entry that has no children another parent. Takes effect with [`Search::restate_open`].
    pub fn adopt(&mut self, child: EntryId, parent: EntryId) {
        self.note_parent(parent);
        self.tree.set_parent(child, parent);
    }

    /// Makes OPEN exactly these items, in picking order where it is a queue or a stack.
    pub fn restate_open(&mut self, items: &[Item]) {
        self.sieve = None;
        let was_outdone: Vec<bool> =
            items.iter().map(|item| self.tree[item.entry()].standing == Standing::Outdone).collect();
        self.has_copies = false;
        for item in self.open() {
            self.remove(item.entry());
        }
        for (item, outdone) in items.iter().zip(was_outdone) {
            self.tree[item.entry()].standing = if outdone { Standing::Outdone } else { Standing::Open };
        }
        self.open_count = items.len();
        self.frontier.set(items, Ranking { tree: &self.tree, space: self.space, ties: self.policy.rules.ties });
        self.mark_open_entries();
        if self.policy.rules.goal_test == GoalTest::Generate {
            // The search has ended exactly if these lists have generated a goal.
            self.goal = items.iter().map(|item| item.entry()).find(|&id| self.space.is_goal(self.tree[id].node));
            self.status = self.goal.map(|_| Status::Solved);
        }
    }

    /// Points each node on OPEN at its cheapest entry there.
    pub(super) fn mark_open_entries(&mut self) {
        self.has_copies = false;
        for id in self.open().into_iter().map(Item::entry).filter(|&id| self.tree[id].standing == Standing::Open) {
            let mark = &mut self.marks.at(self.tree[id].node)[OPEN];
            let rival = mark.checked_sub(1).map(EntryId).filter(|&rival| rival != id);
            self.has_copies |= rival.is_some() && self.policy.rules.prune.open;
            if rival.is_none_or(|rival| self.tree[id].g < self.tree[rival].g) {
                *mark = id.0 + 1;
            }
        }
    }

    /// Puts an entry's node on CLOSED without expanding it.
    pub fn restate_closed(&mut self, id: EntryId) {
        self.sieve = None;
        self.close(id);
    }

    /// Takes a node off CLOSED.
    pub fn restate_unclosed(&mut self, node: State) {
        self.sieve = None;
        self.unclose(node);
    }
}
