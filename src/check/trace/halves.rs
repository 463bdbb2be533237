//! Steps that are written in two halves: OPEN after the pick leaves it, and again after the children join.

use rustc_hash::FxHashMap;

use super::layout::{Cell, Step};
use crate::sheet::Row;
use crate::space::State;

/// Makes each such pair one row, and says whether there was any. `source` is kept in step with `rows`.
pub(super) fn join(rows: &mut Vec<Step>, source: &mut Vec<&Row>, start: State) -> bool {
    drop_a_last_list_from_before_its_pick(rows);
    let has_picks = rows.iter().any(|row| row.picked().is_some());
    // With no picks, a row that forgot a child looks like a half. Only the start's leaves OPEN empty, and so tells.
    let first = rows.iter().find(|row| !row.opens_with_only(start));
    if !has_picks && !first.and_then(|row| row.open.as_ref()).is_some_and(|open| open.list.is_empty()) {
        return false;
    }
    if rows.iter().skip(1).all(|row| row.picked().is_some()) {
        return false;
    }
    let mut joined: Vec<(Step, &Row)> = Vec::with_capacity(rows.len());
    let count = rows.len();
    for (row, from) in rows.drain(..).zip(source.drain(..)) {
        let is_a_pop = || match &joined[..] {
            [.., (before, _), (pop, _)] => gains(pop.open.as_ref(), before.open.as_ref()) == Some(1),
            [(pop, _)] => pop.open.as_ref().is_some_and(|open| open.list.is_empty()),
            [] => false,
        };
        let is_a_push = |pop: &Step| {
            row.picked().is_none()
                && from.pass.is_none()
                && !from.follows_a_break
                && (!has_picks || pop.picked().is_some())
                && gains(pop.open.as_ref(), row.open.as_ref()).is_some_and(|gained| gained > 0 || has_picks)
        };
        let is_a_half = joined.last().is_some_and(|last| is_a_push(&last.0)) && is_a_pop();
        match joined.last_mut().filter(|_| is_a_half) {
            Some((pop, _)) => {
                pop.open = row.open;
                pop.closed = row.closed.filter(|closed| !closed.is_blank()).or(pop.closed.take());
                pop.children = row.children.filter(|children| !children.is_blank()).or(pop.children.take());
                pop.parents = row.parents.filter(|parents| !parents.is_blank()).or(pop.parents.take());
            }
            None => joined.push((row, from)),
        }
    }
    (*rows, *source) = joined.into_iter().unzip();
    rows.len() < count
}

/// How many more entries `more` has than `less`, if it has each of its nodes as often.
fn gains(less: Option<&Cell>, more: Option<&Cell>) -> Option<usize> {
    let (less, more) =
        less.zip(more).filter(|(less, more)| less.fault.is_none() && more.fault.is_none() && !more.is_worded)?;
    let gained = more.list.len().checked_sub(less.list.len())?;
    // Nearly every row has lost its first entry, and needs no counting.
    less.list.first().is_none_or(|first| more.holds(first.node)).then_some(())?;
    let mut spare: FxHashMap<State, i64> = FxHashMap::default();
    more.list.iter().for_each(|entry| *spare.entry(entry.node).or_default() += 1);
    less.list.iter().for_each(|entry| *spare.entry(entry.node).or_default() -= 1);
    spare.values().all(|&count| count >= 0).then_some(gained)
}

/// Where each step has OPEN below its pick, the last may have only the OPEN above it, which says nothing new.
fn drop_a_last_list_from_before_its_pick(rows: &mut [Step]) {
    let lines = |row: &Step| row.open.as_ref().zip(row.pick.as_ref()).map(|(open, pick)| open.line.cmp(&pick.line));
    if let [.., before, last] = rows
        && lines(before).is_some_and(|order| order.is_gt())
        && lines(last).is_some_and(|order| order.is_lt())
    {
        (last.open, last.closed) = (None, None);
    }
}
