//! An entry's place on OPEN, and the rule for ties.

use std::cmp::{Ordering, Reverse};

use super::tree::Standing;
use super::{EntryId, NextChild, Policy, Ties, Tree};
use crate::space::{Space, State};

/// An entry's place on OPEN: its key, a tie-breaker and its age, packed so that one comparison orders most pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item(u128);

impl Item {
    /// `first_sibling` is the first entry made by the same expansion.
    #[inline]
    pub(super) fn new(rank: u64, entry: EntryId, node: State, first_sibling: EntryId, policy: &Policy) -> Item {
        let label = node.0.min(u32::MAX.into()) as u32;
        let tie = match policy.rules.ties {
            Ties::Label | Ties::Any => label,
            Ties::ReverseLabel => !label,
            Ties::Newest if policy.rules.next_child == NextChild::First => !first_sibling.0,
            Ties::Newest => !entry.0,
            Ties::Path | Ties::Oldest | Ties::LowH => 0,
        };
        Item(u128::from(rank) << 64 | u128::from(tie) << 32 | u128::from(entry.0))
    }

    #[inline]
    pub fn entry(self) -> EntryId {
        EntryId(self.0 as u32)
    }

    pub(super) fn rank(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub(super) fn with_rank(self, rank: u64) -> Item {
        Item(u128::from(rank) << 64 | u128::from(self.0 as u64))
    }

    pub fn ties_with(self, other: Item) -> bool {
        self.rank() == other.rank()
    }
}

/// What it takes to order two items that their packed parts do not.
#[derive(Clone, Copy)]
pub(super) struct Ranking<'a> {
    pub tree: &'a Tree,
    pub space: &'a dyn Space,
    pub ties: Ties,
}

impl Ranking<'_> {
    #[inline]
    pub fn before(&self, a: Item, b: Item) -> bool {
        if (a.0 ^ b.0) >> 32 != 0 { a.0 < b.0 } else { self.break_tie(a.entry(), b.entry()).is_lt() }
    }

    pub fn compare(&self, a: Item, b: Item) -> Ordering {
        (a.0 >> 32).cmp(&(b.0 >> 32)).then_with(|| self.break_tie(a.entry(), b.entry()))
    }

    /// Drops the items whose entries have left OPEN. They come in no pattern, so this has no branch on that.
    pub fn drop_gone(&self, items: &mut Vec<Item>) {
        let mut kept = 0;
        for at in 0..items.len() {
            items[kept] = items[at];
            kept += usize::from(self.tree[items[at].entry()].standing != Standing::Gone);
        }
        items.truncate(kept);
    }

    /// Sorts with the first to be picked last.
    pub fn sort_backwards(&self, items: &mut [Item], spare: &mut Vec<u64>) {
        // Where costs are small whole numbers, a batch has one key, and half of each item sorts much faster.
        if items.iter().all(|item| item.ties_with(items[0])) {
            spare.clear();
            spare.extend(items.iter().map(|item| item.0 as u64));
            spare.sort_unstable();
            items
                .iter_mut()
                .zip(spare.iter().rev())
                .for_each(|(item, &half)| *item = Item(half.into()).with_rank(item.rank()));
        } else {
            items.sort_unstable_by_key(|item| Reverse(item.0));
        }
        for tied in items.chunk_by_mut(|a, b| a.0 >> 32 == b.0 >> 32).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by(|a, b| self.break_tie(b.entry(), a.entry()));
        }
    }

    #[cold]
    fn break_tie(&self, a: EntryId, b: EntryId) -> Ordering {
        let (node_a, node_b) = (self.tree[a].node, self.tree[b].node);
        let by_rule = match self.ties {
            Ties::Oldest | Ties::Newest => return a.cmp(&b),
            Ties::Label | Ties::Any => node_a.cmp(&node_b),
            Ties::ReverseLabel => node_b.cmp(&node_a),
            Ties::LowH => (self.space.h(node_a), node_a).cmp(&(self.space.h(node_b), node_b)),
            Ties::Path => Ordering::Equal,
        };
        by_rule.then_with(|| self.tree.compare_paths(a, b)).then(a.cmp(&b))
    }
}
