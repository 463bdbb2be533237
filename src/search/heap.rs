//! OPEN for a search with keys.
//!
//! A binary heap, written here because ties by path need the tree, which `BinaryHeap`'s `Ord` cannot see.
//! Once it is large, most of its items wait in [`Buckets`].

use super::Item;
use super::buckets::Buckets;
use super::item::Ranking;

/// A heap gets buckets at this size.
const LARGE: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Heap {
    binary: Vec<Item>,
    waiting: Option<Box<Buckets>>,
    /// How many items there were when they were last all filed.
    filed: usize,
}

impl Heap {
    #[inline(always)]
    pub fn push(&mut self, item: Item, ranking: Ranking) {
        match &mut self.waiting {
            Some(waiting) if waiting.takes(item) => waiting.file(item),
            _ if self.binary.len() >= LARGE.max(self.filed / 2) => self.file_all(item, ranking),
            _ => {
                self.binary.push(item);
                let hole = self.binary.len() - 1;
                sift_up(&mut self.binary, hole, item, ranking);
            }
        }
    }

    /// Lowers the floor to the lowest item. Each time costs no more than the pushes since the last.
    #[cold]
    fn file_all(&mut self, newest: Item, ranking: Ranking) {
        self.gather();
        self.binary.push(newest);
        self.filed = self.binary.len();
        self.waiting = Buckets::of(&self.binary, ranking);
        self.binary.clear();
    }

    /// Puts every item in `binary`, in no order.
    fn gather(&mut self) {
        if let Some(waiting) = self.waiting.take() {
            self.binary.extend(waiting.items());
        }
    }

    /// The lowest item, and whether it is in the batch.
    #[inline(always)]
    fn lowest(&self, ranking: Ranking) -> Option<(Item, bool)> {
        match (self.binary.first(), self.batch().last()) {
            (Some(&top), Some(&next)) if ranking.before(top, next) => Some((top, false)),
            (_, Some(&next)) => Some((next, true)),
            (top, None) => Some((*top?, false)),
        }
    }

    #[inline]
    pub fn peek(&self, ranking: Ranking) -> Option<Item> {
        self.lowest(ranking).map(|lowest| lowest.0)
    }

    #[inline(always)]
    pub fn pop(&mut self, ranking: Ranking) -> Option<Item> {
        let (item, is_in_batch) = self.lowest(ranking)?;
        match self.waiting.as_mut().filter(|_| is_in_batch) {
            Some(waiting) => {
                if !waiting.pop(ranking) {
                    self.waiting = None;
                }
            }
            None => remove_top(&mut self.binary, ranking),
        }
        Some(item)
    }

    /// Items that are likely to be picked soon, the soonest last.
    #[inline]
    pub fn batch(&self) -> &[Item] {
        self.waiting.as_ref().map_or(&[], |waiting| waiting.batch())
    }

    /// Lets `change` alter the items, and returns them in picking order.
    pub fn sorted(&mut self, change: impl FnOnce(&mut Vec<Item>), ranking: Ranking) -> &[Item] {
        self.gather();
        change(&mut self.binary);
        // A sorted array is still a heap.
        self.binary.sort_unstable_by(|&a, &b| ranking.compare(a, b));
        &self.binary
    }
}

#[inline(never)]
fn remove_top(heap: &mut Vec<Item>, ranking: Ranking) {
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

#[inline]
fn sift_up(heap: &mut [Item], mut hole: usize, item: Item, ranking: Ranking) {
    while hole > 0 && ranking.before(item, heap[(hole - 1) / 2]) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = item;
}
