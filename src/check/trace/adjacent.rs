//! How the lists of one row compare with those of the row above it.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::step::{Cell, Step};
use crate::check::written::Written;
use crate::space::State;

/// Whether all that `above` says of its entries and of CLOSED is said by the step before it too, or by `row`.
pub(super) fn agree(before: Option<&Step>, above: &Step, row: &Step) -> bool {
    let others = || before.into_iter().chain([row]);
    let closed: FxHashSet<State> =
        others().flat_map(|row| &row.closed).flat_map(|cell| &cell.list).map(|entry| entry.node).collect();
    let says_closed = row.closed.as_ref().is_some_and(|closed| !closed.list.is_empty());
    has_only_entries_from(above, others())
        && (!says_closed || above.closed.iter().flat_map(|cell| &cell.list).all(|entry| closed.contains(&entry.node)))
}

/// Whether each entry on a row's OPEN has the numbers, the parent and the path that it has in one of the `others`.
pub(super) fn has_only_entries_from<'s>(row: &'s Step, others: impl Iterator<Item = &'s Step> + Clone) -> bool {
    let numbers = |entry: &'s Written| Some(&entry.numbers).filter(|numbers| !numbers.is_empty());
    let named = |entry: &'s Written| Some(&entry.named).filter(|named| !named.is_empty());
    let path = |entry: &'s Written| Some(&entry.path).filter(|path| path.len() > 2);
    is_said_by(row, others.clone(), numbers)
        && is_said_by(row, others.clone(), named)
        && is_said_by(row, others.clone(), path)
        && is_said_by(row, others, Written::any_parent)
}

/// Whether the `others` give a detail of no entry, or give each entry on a row's OPEN the one that it has there.
fn is_said_by<'s, Detail: Eq + Hash>(
    row: &'s Step,
    others: impl Iterator<Item = &'s Step>,
    detail: impl Fn(&'s Written) -> Option<Detail>,
) -> bool {
    let details = |row: &'s Step| {
        row.open.iter().flat_map(|open| &open.list).filter_map(|entry| Some((entry.node, detail(entry)?)))
    };
    let known: FxHashSet<_> = others.flat_map(details).collect();
    known.is_empty() || details(row).all(|said| known.contains(&said))
}

/// Whether a row only takes one entry off OPEN.
pub(super) fn is_a_pop(above: Option<&Step>, row: &Step) -> bool {
    above.map_or_else(
        || row.open.as_ref().is_some_and(|open| open.list.is_empty()),
        |above| gains(row, above) == Some(1),
    )
}

/// Whether `row` has the nodes of the row above in another order.
pub(super) fn is_sorted_again(above: &Step, row: &Step) -> bool {
    let nodes = |row: &Step| row.open.iter().flat_map(|open| &open.list).map(|entry| entry.node).collect::<Vec<_>>();
    gains(above, row) == Some(0) && nodes(above) != nodes(row)
}

pub(super) fn closes_nothing(above: &Step, row: &Step) -> bool {
    let both = above.closed.as_ref().zip(row.closed.as_ref());
    both.is_some_and(|(above, closed)| closed.list.len() > 1 && above.text == closed.text)
}

/// How many more entries `row` has on OPEN than the row above, if it has each of that row's nodes as often.
pub(super) fn gains(above: &Step, row: &Step) -> Option<usize> {
    let is_read = |(less, more): &(&Cell, &Cell)| less.fault.is_none() && more.fault.is_none() && !more.is_worded;
    let (less, more) = above.open.as_ref().zip(row.open.as_ref()).filter(is_read)?;
    let gained = more.list.len().checked_sub(less.list.len())?;
    // Nearly every row has lost its first entry, and needs no counting.
    less.list.first().is_none_or(|first| more.holds(first.node)).then_some(())?;
    let mut spare: FxHashMap<State, i64> = FxHashMap::default();
    more.list.iter().for_each(|entry| *spare.entry(entry.node).or_default() += 1);
    less.list.iter().for_each(|entry| *spare.entry(entry.node).or_default() -= 1);
    spare.values().all(|&count| count >= 0).then_some(gained)
}
