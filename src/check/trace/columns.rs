//! What each column of a table holds, settled for the whole column from its shape.

use rustc_hash::FxHashSet;

use super::Layout;
use super::step::{Cell, LISTS, Step};
use super::{refusals, tags};
use crate::check::context::Context;
use crate::check::written::Written;
use crate::number::Number;
use crate::search::{Algorithm, Run};
use crate::sheet::{self, Column, Quantity, Row, Table};
use crate::syntax::Diagnostic;

/// Settles what the cells of each column mean, or says why one cannot be read. `source` has the line of each row.
pub(super) fn settle(
    context: &Context,
    run: &Run,
    rows: &mut [Step],
    source: &[&Row],
    table: &Table,
    layout: &mut Layout,
) -> Result<(), Diagnostic> {
    drop_blank_columns(rows);
    let are_swapped = !table.is_plain && !run.algorithm.is_local() && swap_pick_and_closed(run, rows);
    refusals::check(context, run, rows, source)?;
    drop_what_is_not_on_open(context, run, rows);
    if !run.algorithm.is_local() {
        layout.visited_holds_open = source.iter().any(|row| row.says_visited) && take_open_from_visited(rows);
    }
    tags::drop(context, run, rows, table);
    name_the_picks_figures(rows, &table.pick_quantities);
    add_figures(rows, source, layout);
    if !refusals::parents_are_clear(rows, source)? {
        layout.unchecked.push("Parents".to_string());
        rows.iter_mut().for_each(|row| row.parents = None);
    }
    layout.no_picks = rows.iter().all(|row| row.picked().is_none());
    layout.closed_is_pick = are_swapped && !layout.no_picks;
    Ok(())
}

/// A blank OPEN is an empty list, but any other column that is blank throughout was not filled in.
fn drop_blank_columns(rows: &mut [Step]) {
    for column in LISTS.into_iter().filter(|&column| column != Column::Open) {
        if rows.iter_mut().all(|row| row.cell_mut(column).as_ref().is_none_or(|cell| cell.is_blank())) {
            rows.iter_mut().for_each(|row| *row.cell_mut(column) = None);
        }
    }
}

/// Under `Node (g)`, the pick's number is its g.
fn name_the_picks_figures(rows: &mut [Step], quantities: &[Quantity]) {
    for pick in rows.iter_mut().flat_map(|row| &mut row.pick).filter(|_| !quantities.is_empty()) {
        for entry in pick.list_mut().iter_mut().filter(|entry| entry.numbers.len() == quantities.len()) {
            entry.named.extend(quantities.iter().copied().zip(entry.numbers.drain(..)));
        }
    }
}

/// Dijkstra's own table lists every node, at ∞ until it is reached. IDA*'s may list a child as `(cut off)`.
fn drop_what_is_not_on_open(context: &Context, run: &Run, rows: &mut [Step]) {
    let is_infinite = |entry: &Written| {
        entry.numbers == [Number::INFINITE]
            && entry.stranger.is_none()
            && !context.space.h(entry.node).is_some_and(|h| h.is_infinite())
    };
    let is_cut_off = |entry: &Written| entry.is_cut_off && run.algorithm == Algorithm::IdaStar;
    if !rows
        .iter()
        .flat_map(|row| &row.open)
        .flat_map(|open| &open.list)
        .any(|entry| is_infinite(entry) || is_cut_off(entry))
    {
        return;
    }
    let mut reached = FxHashSet::from_iter([context.space.start()]);
    for open in rows.iter_mut().flat_map(|row| &mut row.open) {
        open.list_mut().retain(|entry| !is_cut_off(entry) && (!is_infinite(entry) || reached.contains(&entry.node)));
        reached.extend(open.list.iter().map(|entry| entry.node));
    }
}

/// A program marks a node visited when it joins OPEN. If every row does so, CLOSED is the rest. Says whether they do.
fn take_open_from_visited(rows: &mut [Step]) -> bool {
    let both = || rows.iter().filter_map(|row| row.open.as_ref().zip(row.closed.as_ref()));
    let is_inside = |(open, visited): (&Cell, &Cell)| {
        open.list.iter().take(64).all(|entry| visited.is_worded || visited.holds(entry.node))
    };
    let has_more_than_the_pick =
        |row: &Step| row.open.iter().flat_map(|open| &open.list).any(|entry| Some(entry.node) != row.picked());
    if both().count() < 2 || !both().all(is_inside) || !rows.iter().any(has_more_than_the_pick) {
        return false;
    }
    for at in 0..rows.len() {
        rows[at].earlier.retain(|earlier| earlier.0 != Column::Closed);
        // Beside OPEN as it was before the pick, it may also have the children.
        let is_before = rows[at].has_its_pick_on_open();
        let lists = rows[at..].iter().take(1 + usize::from(is_before)).flat_map(|row| &row.open);
        let open: FxHashSet<_> = lists.flat_map(|open| &open.list).map(|entry| entry.node).collect();
        rows[at].closed.iter_mut().for_each(|closed| closed.list_mut().retain(|entry| !open.contains(&entry.node)));
    }
    true
}

/// A column such as `f` has the pick's number, or one for each entry of OPEN.
fn add_figures(rows: &mut [Step], source: &[&Row], layout: &mut Layout) {
    let Some(first) = source.iter().rev().find(|row| !row.figures.is_empty()) else { return };
    for &(figure, _) in &first.figures {
        let column = figure.of;
        let numbers = |row: &&Row| -> Vec<_> {
            let cells = row.figures.iter().filter(|cell| cell.0 == figure);
            cells.flat_map(|cell| sheet::numbers_in(&cell.1.text)).collect()
        };
        let numbers: Vec<Vec<_>> = source.iter().map(numbers).collect();
        let size = |row: &mut Step| row.cell_mut(column).as_ref().map_or(0, |cell| cell.list.len());
        let fits = rows.iter_mut().zip(&numbers).all(|(row, numbers)| numbers.is_empty() || numbers.len() == size(row));
        // One number after OPEN could as well be the pick's.
        if !fits || column == Column::Open && numbers.iter().all(|numbers| numbers.len() < 2) {
            continue;
        }
        for (cell, numbers) in
            rows.iter_mut().zip(numbers).filter_map(|(row, numbers)| Some((row.cell_mut(column).as_mut()?, numbers)))
        {
            cell.list_mut()
                .iter_mut()
                .zip(numbers)
                .for_each(|(entry, number)| entry.named.push((figure.quantity, number)));
        }
        layout.unchecked.retain(|unchecked| unchecked != figure.heading);
    }
}

/// `Expanded` heads a list in one table, and `Visited` heads the pick in another. Says whether they were swapped.
fn swap_pick_and_closed(run: &Run, rows: &mut [Step]) -> bool {
    let sizes = |cell: fn(&Step) -> &Option<Cell>| {
        rows.iter().filter_map(move |row| cell(row).as_ref()).map(|cell| cell.list.len())
    };
    let (picks, closed) = (sizes(|row| &row.pick), sizes(|row| &row.closed));
    let is_a_change =
        rows.iter().flat_map(|row| &row.closed).flat_map(|cell| &cell.list).any(|entry| entry.joins.is_some());
    let picks_are_lists = closed.clone().next().is_none()
        && picks.clone().next() <= Some(1)
        && 2 * picks.clone().filter(|&size| size > 1).count() >= rows.len().max(2);
    let lists_are_picks = picks.count() == 0
        && !is_a_change
        && closed.clone().all(|size| size <= 1)
        && closed.sum::<usize>() >= 3
        && !run.algorithm.deepens();
    if picks_are_lists || lists_are_picks {
        rows.iter_mut().for_each(|row| std::mem::swap(&mut row.pick, &mut row.closed));
    }
    picks_are_lists || lists_are_picks
}
