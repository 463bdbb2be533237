//! OPEN for a search with keys.
//!
//! A binary heap, written here because ties by path need the tree, which `BinaryHeap`'s `Ord` cannot see.
//! Once it is large, items with high keys wait unsorted in radix buckets and are sorted a batch at a time.
//! That is much cheaper, and it tells the engine which picks are coming.

use super::Item;
use super::item::Ranking;

/// A heap gets buckets at this size.
const LARGE: usize = 128;
/// A batch has at least this many items, if there are that many.
const BATCH: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Heap {
    binary: Vec<Item>,
    waiting: Option<Box<Waiting>>,
}

#[derive(Clone, Debug)]
struct Waiting {
    /// Sorted, with the lowest last. Empty only if the buckets are too.
    batch: Vec<Item>,
    /// No rank in the batch is above this, and every rank in a bucket is.
    floor: u64,
    /// By the highest bit in which a rank differs from the floor.
    buckets: [Vec<Item>; 64],
    /// A bit for each bucket that holds something.
    filled: u64,
}

impl Heap {
    #[inline(always)]
    pub fn push(&mut self, item: Item, ranking: Ranking) {
        match &mut self.waiting {
            Some(waiting) if item.rank() > waiting.floor => waiting.file(item),
            None if self.binary.len() >= LARGE => self.waiting = Some(Waiting::new(item)),
            _ => {
                self.binary.push(item);
                let hole = self.binary.len() - 1;
                sift_up(&mut self.binary, hole, item, ranking);
            }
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
                waiting.batch.pop();
                if waiting.batch.is_empty() && !waiting.refill(ranking) {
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
        self.waiting.as_ref().map_or(&[], |waiting| &waiting.batch)
    }

    /// Lets `change` alter the items, and returns them in picking order.
    pub fn sorted(&mut self, change: impl FnOnce(&mut Vec<Item>), ranking: Ranking) -> &[Item] {
        if let Some(waiting) = self.waiting.take() {
            self.binary.extend(waiting.buckets.iter().flatten().chain(&waiting.batch));
        }
        change(&mut self.binary);
        // A sorted array is still a heap.
        self.binary.sort_unstable_by(|&a, &b| ranking.compare(a, b));
        &self.binary
    }
}

impl Waiting {
    #[cold]
    fn new(item: Item) -> Box<Waiting> {
        Box::new(Waiting { batch: vec![item], floor: item.rank(), buckets: [const { Vec::new() }; 64], filled: 0 })
    }

    #[inline]
    fn file(&mut self, item: Item) {
        let bucket = (item.rank() ^ self.floor).ilog2();
        self.buckets[bucket as usize].push(item);
        self.filled |= 1 << bucket;
    }

    /// Makes the next batch from the lowest buckets. False if they are all empty.
    #[inline(never)]
    fn refill(&mut self, ranking: Ranking) -> bool {
        while self.batch.len() < BATCH && self.filled != 0 {
            let lowest = self.filled.trailing_zeros() as usize;
            self.filled &= self.filled - 1;
            let mut bucket = std::mem::take(&mut self.buckets[lowest]);
            // Any rank from this bucket will do as the floor: the higher buckets differ from them all alike.
            let ranks = bucket.iter().map(|item| item.rank());
            self.floor = if bucket.len() <= BATCH { ranks.max() } else { ranks.min() }.unwrap_or(self.floor);
            for item in bucket.drain(..) {
                if item.rank() > self.floor { self.file(item) } else { self.batch.push(item) }
            }
            self.buckets[lowest] = bucket;
        }
        ranking.sort_backwards(&mut self.batch);
        !self.batch.is_empty()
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
