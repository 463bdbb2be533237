//! The items of a large OPEN wait unsorted in radix buckets, and are sorted a batch at a time.
//!
//! That is much cheaper than a heap, and it tells the engine which picks are coming.

use super::Item;
use super::item::Ranking;

/// A batch has at least this many items, if there are that many.
const BATCH: usize = 32;
/// A rank is read as digits of this many bits.
const BITS: u32 = 6;
const DIGITS: usize = u64::BITS.div_ceil(BITS) as usize;

#[derive(Clone, Debug)]
pub(super) struct Buckets {
    /// Sorted, with the lowest last. Never empty.
    batch: Vec<Item>,
    /// No rank in the batch is above this, and every rank in a bucket is.
    floor: u64,
    /// By the highest digit in which a rank differs from the floor, and then by its value.
    buckets: [[Vec<Item>; 1 << BITS]; DIGITS],
    /// A bit for each bucket that holds something.
    filled: [u64; DIGITS],
    /// Room for sorting.
    spare: Vec<u64>,
}

impl Buckets {
    /// `None` if none of the items is still on OPEN.
    pub fn of(items: &[Item], ranking: Ranking) -> Option<Box<Buckets>> {
        let mut buckets = Box::new(Buckets {
            batch: Vec::new(),
            floor: items.iter().map(|item| item.rank()).min()?,
            buckets: [const { [const { Vec::new() }; 1 << BITS] }; DIGITS],
            filled: [0; DIGITS],
            spare: Vec::new(),
        });
        buckets.share_out(items);
        buckets.refill(ranking).then_some(buckets)
    }

    #[inline]
    pub fn batch(&self) -> &[Item] {
        &self.batch
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.buckets.iter().flatten().flatten().chain(&self.batch)
    }

    /// Whether an item comes after the whole batch, and so can be filed.
    #[inline]
    pub fn takes(&self, item: Item) -> bool {
        item.rank() > self.floor
    }

    #[inline]
    pub fn file(&mut self, item: Item) {
        let digit = (item.rank() ^ self.floor).ilog2() / BITS;
        let value = (item.rank() >> (digit * BITS)) % (1 << BITS);
        self.buckets[digit as usize][value as usize].push(item);
        self.filled[digit as usize] |= 1 << value;
    }

    /// Removes the lowest item. False if that was the last.
    #[inline]
    pub fn pop(&mut self, ranking: Ranking) -> bool {
        self.batch.pop();
        !self.batch.is_empty() || self.refill(ranking)
    }

    fn share_out(&mut self, items: &[Item]) {
        for &item in items {
            if self.takes(item) { self.file(item) } else { self.batch.push(item) }
        }
    }

    /// Makes the next batch from the lowest buckets. False if they are all empty.
    #[inline(never)]
    fn refill(&mut self, ranking: Ranking) -> bool {
        while self.batch.len() < BATCH
            && let Some(digit) = self.filled.iter().position(|&filled| filled != 0)
        {
            let value = self.filled[digit].trailing_zeros() as usize;
            self.filled[digit] &= self.filled[digit] - 1;
            let mut bucket = std::mem::take(&mut self.buckets[digit][value]);
            // Any rank from this bucket will do as the floor: the higher buckets differ from them all alike.
            let ranks = bucket.iter().map(|item| item.rank());
            self.floor = if bucket.len() <= BATCH { ranks.max() } else { ranks.min() }.unwrap_or(self.floor);
            self.share_out(&bucket);
            bucket.clear();
            self.buckets[digit][value] = bucket;
            if self.batch.len() >= BATCH {
                ranking.drop_gone(&mut self.batch);
            }
        }
        ranking.sort_backwards(&mut self.batch, &mut self.spare);
        !self.batch.is_empty()
    }
}
