//! OPEN: a queue, a stack or a heap.
//!
//! The heap is written here because ties by path need the tree, which `BinaryHeap`'s `Ord` cannot see.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::{Discipline, EntryId, NextChild, Policy, Ties, Tree};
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
    fn before(&self, a: Item, b: Item) -> bool {
        if (a.0 ^ b.0) >> 32 != 0 { a.0 < b.0 } else { self.break_tie(a.entry(), b.entry()).is_lt() }
    }

    pub fn compare(&self, a: Item, b: Item) -> Ordering {
        (a.0 >> 32).cmp(&(b.0 >> 32)).then_with(|| self.break_tie(a.entry(), b.entry()))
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

/// Items whose entries have gone stay until they reach the front.
#[derive(Clone, Debug)]
pub(super) enum Frontier {
    Queue(VecDeque<Item>),
    Stack(Vec<Item>),
    Heap(Vec<Item>),
}

impl Frontier {
    pub fn new(discipline: Discipline) -> Frontier {
        match discipline {
            Discipline::Queue => Frontier::Queue(VecDeque::with_capacity(8)),
            Discipline::Stack => Frontier::Stack(Vec::with_capacity(8)),
            Discipline::LowestKey => Frontier::Heap(Vec::with_capacity(8)),
        }
    }

    #[inline]
    pub fn push(&mut self, item: Item, ranking: Ranking) {
        match self {
            Frontier::Queue(queue) => queue.push_back(item),
            Frontier::Stack(stack) => stack.push(item),
            Frontier::Heap(heap) => {
                let hole = heap.len();
                heap.push(item);
                sift_up(heap, hole, item, ranking);
            }
        }
    }

    /// Turns over the top `count` items of a stack, so that the first one pushed is picked first.
    pub fn turn_over(&mut self, count: usize) {
        if let Frontier::Stack(stack) = self {
            let from = stack.len() - count;
            stack[from..].reverse();
        }
    }

    #[inline]
    pub fn peek(&self) -> Option<Item> {
        match self {
            Frontier::Queue(queue) => queue.front(),
            Frontier::Stack(stack) => stack.last(),
            Frontier::Heap(heap) => heap.first(),
        }
        .copied()
    }

    #[inline]
    pub fn pop(&mut self, ranking: Ranking) {
        match self {
            Frontier::Queue(queue) => drop(queue.pop_front()),
            Frontier::Stack(stack) => drop(stack.pop()),
            Frontier::Heap(heap) => {
                let Some(last) = heap.pop().filter(|_| !heap.is_empty()) else { return };
                // The last item nearly always belongs at the bottom, so sink the hole first.
                let mut hole = 0;
                while let Some(&[left, right]) = heap.get(2 * hole + 1..2 * hole + 3) {
                    let child = 2 * hole + 1 + usize::from(ranking.before(right, left));
                    heap[hole] = heap[child];
                    hole = child;
                }
                if 2 * hole + 2 == heap.len() {
                    heap[hole] = heap[2 * hole + 1];
                    hole = 2 * hole + 1;
                }
                sift_up(heap, hole, last, ranking);
            }
        }
    }

    /// Replaces the items. A queue or a stack takes them in picking order.
    pub fn set(&mut self, items: &[Item], ranking: Ranking) {
        match self {
            Frontier::Queue(queue) => *queue = items.iter().copied().collect(),
            Frontier::Stack(stack) => *stack = items.iter().rev().copied().collect(),
            Frontier::Heap(heap) => {
                items.clone_into(heap);
                heap.sort_unstable_by(|&a, &b| ranking.compare(a, b));
            }
        }
    }

    /// Drops the items that are not `live`, and puts the others in `list` in picking order.
    pub fn list(&mut self, list: &mut Vec<Item>, live: impl Fn(&Item) -> bool, ranking: Ranking) {
        list.clear();
        match self {
            Frontier::Queue(queue) => {
                queue.retain(live);
                list.extend(queue.iter());
            }
            Frontier::Stack(stack) => {
                stack.retain(live);
                list.extend(stack.iter().rev());
            }
            Frontier::Heap(heap) => {
                heap.retain(live);
                // A sorted array is still a heap.
                heap.sort_unstable_by(|&a, &b| ranking.compare(a, b));
                list.extend(heap.iter());
            }
        }
    }
}

#[inline]
fn sift_up(heap: &mut [Item], mut hole: usize, item: Item, ranking: Ranking) {
    while hole > 0 && ranking.before(item, heap[(hole - 1) / 2]) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = item;
}
