//! OPEN: a queue, a stack or a heap.

use std::collections::VecDeque;

use super::heap::Heap;
use super::item::Ranking;
use super::{Discipline, Item};

/// Items whose entries have gone stay until they reach the front.
#[derive(Clone, Debug)]
pub(super) enum Frontier {
    Queue(VecDeque<Item>),
    Stack(Vec<Item>),
    Heap(Heap),
}

impl Frontier {
    pub fn new(discipline: Discipline) -> Frontier {
        match discipline {
            Discipline::Queue => Frontier::Queue(VecDeque::with_capacity(8)),
            Discipline::Stack => Frontier::Stack(Vec::with_capacity(8)),
            Discipline::LowestKey => Frontier::Heap(Heap::default()),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item, ranking: Ranking) {
        match self {
            Frontier::Queue(queue) => queue.push_back(item),
            Frontier::Stack(stack) => stack.push(item),
            Frontier::Heap(heap) => heap.push(item, ranking),
        }
    }

    /// Turns over the top `count` items of a stack, so that the first one pushed is picked first.
    #[inline]
    pub fn turn_over(&mut self, count: usize) {
        if let Frontier::Stack(stack) = self {
            let from = stack.len() - count;
            stack[from..].reverse();
        }
    }

    #[inline]
    pub fn peek(&self, ranking: Ranking) -> Option<Item> {
        match self {
            Frontier::Queue(queue) => queue.front().copied(),
            Frontier::Stack(stack) => stack.last().copied(),
            Frontier::Heap(heap) => heap.peek(ranking),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self, ranking: Ranking) -> Option<Item> {
        match self {
            Frontier::Queue(queue) => queue.pop_front(),
            Frontier::Stack(stack) => stack.pop(),
            Frontier::Heap(heap) => heap.pop(ranking),
        }
    }

    /// Visits at most `most` items that are likely to be picked soon. A stack's next picks are not yet made.
    #[inline]
    pub fn coming(&self, most: usize, visit: impl FnMut(&Item)) {
        match self {
            Frontier::Queue(queue) => queue.iter().take(most).for_each(visit),
            Frontier::Stack(_) => {}
            Frontier::Heap(heap) => heap.batch().iter().rev().take(most).for_each(visit),
        }
    }

    /// Replaces the items. A queue or a stack takes them in picking order.
    pub fn set(&mut self, items: &[Item], ranking: Ranking) {
        match self {
            Frontier::Queue(queue) => *queue = items.iter().copied().collect(),
            Frontier::Stack(stack) => *stack = items.iter().rev().copied().collect(),
            Frontier::Heap(heap) => _ = heap.sorted(|held| items.clone_into(held), ranking),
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
            Frontier::Heap(heap) => list.extend(heap.sorted(|held| held.retain(live), ranking)),
        }
    }
}
