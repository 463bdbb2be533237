//! Steps that take several rows: OPEN after the pick leaves it, as each child joins, or once it is sorted.
//!
//! Every step takes an entry off OPEN, so a row that has lost none only goes on with the row above.

use rustc_hash::FxHashMap;

use super::layout::{Cell, Step};
use crate::search::Run;
use crate::sheet::{Column, Row};
use crate::space::State;

/// Makes each step one row, and says whether any had several lists. `source` is kept in step with `rows`.
pub(super) fn join(rows: &mut Vec<Step>, source: &mut Vec<&Row>, run: &Run, start: State) -> bool {
    set_aside_last_lists_from_before_the_pick(rows, source);
    join_befores_and_afters(rows, source, start);
    let has_picks = rows.iter().any(|row| row.picked().is_some());
    // With no picks, a row that forgot a child looks like a half. It tells if the start's leaves OPEN empty, or if CLOSED stays.
    let first = rows.iter().find(|row| !row.opens_with_only(start));
    let empties_open = first.and_then(|row| row.open.as_ref()).is_some_and(|open| open.list.is_empty());
    let closes_nothing = |above: &Step, row: &Step| {
        above
            .closed
            .as_ref()
            .zip(row.closed.as_ref())
            .is_some_and(|(above, closed)| closed.list.len() > 1 && above.text == closed.text)
    };
    let is_repeated = |above: &Step, row: &Step| {
        row.picked().is_some()
            && above.picks_the_same_as(row)
            && !(run.algorithm.deepens() && above.picked() == Some(start) && above.open.is_some())
    };
    // One pick that is written twice is a mistake. A table with a row for each child has more, or has the start's.
    let mut repeats =
        rows.windows(2).filter(|pair| is_repeated(&pair[0], &pair[1]) && gains(&pair[0], &pair[1]) > Some(0));
    let repeats_picks = repeats.next().is_some_and(|pair| pair[0].picked() == Some(start)) || repeats.next().is_some();
    let goes_on = |above: &Step, row: &Step, from: &Row, is_after_a_pop: bool| match (above.picked(), row.picked()) {
        _ if from.pass.is_some() || from.follows_a_break || row.opens_with_only(start) && above.open.is_some() => false,
        _ if above.has_an_unread_cell() || row.has_an_unread_cell() => false,
        // The pick was announced, and is then made.
        (Some(_), _) if above.open.is_none() => row.picked().is_none() || is_repeated(above, row),
        // A beam's candidates are followed by those that it keeps.
        (above_pick, pick) if run.algorithm.is_local() => {
            above_pick.is_some() && pick.is_none() && gains(row, above).is_some()
        }
        (Some(_), Some(_)) => repeats_picks && is_repeated(above, row) && gains(above, row).is_some(),
        (Some(_), None) => gains(above, row).is_some(),
        (None, None) if !has_picks => {
            is_after_a_pop && (empties_open || closes_nothing(above, row)) && gains(above, row) > Some(0)
        }
        // Where OPEN stands above each pick, it may be built up there.
        (None, _) => {
            (row.picked().is_none() || from.has_before_its_pick(Column::Open) && row.has_its_pick_on_open())
                && !above.opens_with_only(start)
                && gains(above, row).is_some()
        }
    };
    let mut joined: Vec<(Step, &Row)> = Vec::with_capacity(rows.len());
    let (mut has_several_lists, mut is_after_a_pop) = (false, false);
    for (row, from) in rows.drain(..).zip(source.drain(..)) {
        match joined.last_mut() {
            Some((above, above_from)) if goes_on(above, &row, from, is_after_a_pop) => {
                if run.algorithm.is_local() && above.open.is_some() {
                    continue;
                }
                has_several_lists |= above.open.is_some();
                let begins_a_pass = above_from.pass.is_some() || above_from.follows_a_break;
                if (above.open.is_none() || above.picked().is_none()) && !begins_a_pass {
                    *above_from = from;
                }
                take_in(above, row);
            }
            above => {
                let is_empty = || row.open.as_ref().is_some_and(|open| open.list.is_empty());
                is_after_a_pop = !has_picks && above.map_or_else(is_empty, |above| gains(&row, &above.0) == Some(1));
                joined.push((row, from));
            }
        }
    }
    (*rows, *source) = joined.into_iter().unzip();
    has_several_lists
}

/// Each pick may have two rows: one with the lists before it, and one with those after.
fn join_befores_and_afters(rows: &mut Vec<Step>, source: &mut Vec<&Row>, start: State) {
    let is_a_pair =
        |pair: &[Step]| pair[0].has_its_pick_on_open() && pair.iter().all(|row| row.picks_the_same_as(&pair[0]));
    if rows.len() < 4
        || !rows[0].opens_with_only(start)
        || !rows.chunks(2).all(is_a_pair)
        || rows.iter().any(Step::has_an_unread_cell)
    {
        return;
    }
    let mut halves = std::mem::take(rows).into_iter();
    while let Some(mut step) = halves.next() {
        let lists = [Column::Open, Column::Closed].into_iter();
        step.earlier = lists.filter_map(|list| Some((list, step.cell_mut(list).take()?))).collect();
        halves.next().into_iter().for_each(|after| take_in(&mut step, after));
        rows.push(step);
    }
    *source = source.iter().copied().step_by(2).collect();
}

/// The step's lists are those that it shows last.
fn take_in(step: &mut Step, row: Step) {
    let filled = |cell: Option<Cell>| cell.filter(|cell| !cell.is_blank());
    if step.picked().is_none() {
        step.pick = row.pick;
    }
    step.open = row.open;
    if step.earlier.is_empty() {
        step.earlier = row.earlier;
    }
    step.closed = filled(row.closed).or(step.closed.take());
    step.parents = filled(row.parents).or(step.parents.take());
    if let Some(more) = filled(row.children) {
        step.children = Some(match step.children.take() {
            Some(children) => children.changed(|list| list.extend(more.list.iter().map(|child| child.unplaced()))),
            None => more,
        });
    }
}

/// How many more entries `row` has on OPEN than the row above, if it has each of that row's nodes as often.
fn gains(above: &Step, row: &Step) -> Option<usize> {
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

/// Where each step has OPEN below its pick, the last may have only the lists above it.
fn set_aside_last_lists_from_before_the_pick(rows: &mut [Step], source: &[&Row]) {
    if let ([.., above, last], [.., above_source, last_source]) = (rows, source)
        && above.pick.is_some()
        && above.open.is_some()
        && !above_source.has_before_its_pick(Column::Open)
        && last_source.has_before_its_pick(Column::Open)
    {
        for list in [Column::Open, Column::Closed].into_iter().filter(|&list| last_source.has_before_its_pick(list)) {
            let cell = last.cell_mut(list).take();
            last.earlier.extend(cell.map(|cell| (list, cell)));
        }
    }
}
