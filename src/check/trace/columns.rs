//! What each column of a table holds, settled for the whole column from its shape.

use std::rc::Rc;

use super::layout::{Cell, LISTS, Layout, Step};
use super::{joins, refusals};
use crate::check::context::Context;
use crate::check::passed_over::nodes_named;
use crate::check::written::Written;
use crate::number::Number;
use crate::search::Run;
use crate::sheet::{self, Column, Quantity, Row, Table};
use crate::space::State;
use crate::syntax::Diagnostic;

/// Each row's cells as lists of entries, or why one cannot be read.
pub(super) fn read(
    context: &Context,
    run: &Run,
    source: &mut Vec<&Row>,
    table: &Table,
    layout: &mut Layout,
) -> Result<Vec<Step>, Diagnostic> {
    let mut rows: Vec<Step> = source.iter().map(|row| cells(context, row)).collect();
    let (start, is_plain) = (context.space.start(), table.is_plain);
    if !is_plain {
        drop_an_empty_first_row(&mut rows, source, start);
        layout.has_split_steps = joins::join(&mut rows, source, run, start);
    }
    if run.algorithm.is_local() {
        read_as_layers(&mut rows, source, start, layout);
    }
    let source = &source[..];
    take_picks_from_leads(context, &mut rows, source);
    pick_the_start_unsaid(context, &mut rows, source);
    if !run.algorithm.is_local() {
        drop_children_from_picks(context, &mut rows);
    }
    settle_columns(context, run, &mut rows);
    let are_swapped = !is_plain && !run.algorithm.is_local() && swap_pick_and_closed(run, &mut rows);
    refusals::check(context, run, &rows, source)?;
    drop_the_unreached(context, &mut rows);
    if !run.algorithm.is_local() {
        layout.visited_holds_open = source.iter().any(|row| row.says_visited) && take_open_from_visited(&mut rows);
    }
    name_the_picks_figures(&mut rows, &table.pick_quantities);
    add_figures(&mut rows, source, layout);
    if !refusals::parents_are_clear(&rows, source)? {
        layout.unchecked.push("Parents".to_string());
        rows.iter_mut().for_each(|row| row.parents = None);
    }
    layout.no_picks = rows.iter().all(|row| row.picked().is_none());
    layout.closed_is_pick = are_swapped && !layout.no_picks;
    Ok(rows)
}

/// A table may begin before the start has been put on OPEN.
fn drop_an_empty_first_row(rows: &mut Vec<Step>, source: &mut Vec<&Row>, start: State) {
    let is_empty = |cell: &Cell| cell.list.is_empty() && cell.fault.is_none();
    if let [first, second, ..] = &rows[..]
        && [&first.pick, &first.open, &first.closed].into_iter().flatten().all(is_empty)
        && second.opens_with_only(start)
        && source[0].pass.is_none()
    {
        rows.remove(0);
        source.remove(0);
    }
}

/// Where each row has OPEN and then the pick from it, the row with only the start may leave its pick out.
fn pick_the_start_unsaid(context: &Context, rows: &mut [Step], source: &[&Row]) {
    let start = context.space.start();
    let is_before =
        |row: &Step| row.has_its_pick_on_open() || row.open.as_ref().is_none_or(|open| open.list.is_empty());
    if rows.iter().skip(1).all(is_before)
        && let [first, second, ..] = rows
        && first.picked().is_none()
        && first.opens_with_only(start)
        && second.picked() != Some(start)
        && second.has_its_pick_on_open()
        && source[1].has_before_its_pick(Column::Open)
    {
        first.pick.clone_from(&first.open);
    }
}

/// Under `Node (g)`, the pick's number is its g.
fn name_the_picks_figures(rows: &mut [Step], quantities: &[Quantity]) {
    for pick in rows.iter_mut().flat_map(|row| &mut row.pick).filter(|_| !quantities.is_empty()) {
        *pick = pick.changed(|list| {
            for entry in list.iter_mut().filter(|entry| entry.numbers.len() == quantities.len()) {
                entry.named.extend(quantities.iter().copied().zip(entry.numbers.drain(..)));
            }
        });
    }
}

/// A climb may call its candidates neighbours, and may put each layer after the candidates that it is chosen from.
fn read_as_layers(rows: &mut Vec<Step>, source: &mut Vec<&Row>, start: State, layout: &mut Layout) {
    if rows.iter().all(|row| row.open.is_none()) {
        rows.iter_mut().for_each(|row| row.open = row.children.take());
    }
    if rows.iter().any(|row| row.closed.as_ref().is_some_and(|closed| !closed.is_blank())) {
        layout.unchecked.push("CLOSED".to_string());
    }
    // `A | stuck` under the row of A only says how it ends.
    if let [.., above, last] = &rows[..]
        && last.picks_the_same_as(above)
        && last.picked().is_some()
        && last.open.as_ref().is_none_or(|open| open.list.is_empty())
    {
        rows.pop();
        source.pop();
    }
    let is_chosen_from_its_own_row = rows.first().zip(source.first()).is_some_and(|(row, source)| {
        source.has_before_its_pick(Column::Open) && row.picked() != Some(start) && row.has_its_pick_on_open()
    });
    if is_chosen_from_its_own_row {
        let last = rows.iter_mut().fold(None, |above, row| std::mem::replace(&mut row.pick, above));
        if let Some(pick) = last.filter(|pick| !pick.list.is_empty()) {
            rows.push(Step { line: pick.line, pick: Some(pick), ..Step::default() });
            source.extend(source.last().copied());
        }
    }
}

/// Dijkstra's own table lists every node from the first, at ∞ until it is reached.
fn drop_the_unreached(context: &Context, rows: &mut [Step]) {
    let is_unreached = |entry: &Written| {
        entry.numbers == [Number::INFINITE]
            && entry.stranger.is_none()
            && !context.space.h(entry.node).is_some_and(|h| h.is_infinite())
    };
    for open in rows.iter_mut().flat_map(|row| &mut row.open).filter(|open| open.list.iter().any(is_unreached)) {
        *open = open.changed(|list| list.retain(|entry| !is_unreached(entry)));
    }
}

/// `(A B)` is a list, and not A with its parent, if the first such cell has just the start's children.
fn unwrap_round_lists(context: &Context, rows: &mut [Step]) {
    let inside = |open: &Cell| {
        let text = open.text.strip_prefix('(')?.strip_suffix(')').filter(|_| open.list.len() == 1)?;
        Some(context.cells.read(text)).filter(|inside| inside.fault.is_none())
    };
    let mut lists = rows.iter().flat_map(|row| &row.open).map(inside);
    let first = lists.find(|list| list.as_ref().is_none_or(|list| list.list.len() > 1)).flatten();
    if first.is_some_and(|list| refusals::are_first_children(context, list.list.iter().map(|entry| entry.node))) {
        for open in rows.iter_mut().flat_map(|row| &mut row.open) {
            open.entries = inside(open).unwrap_or_else(|| Rc::clone(&open.entries));
        }
    }
}

fn open_holds_paths(rows: &[Step]) -> bool {
    rows.iter().flat_map(|row| &row.open).flat_map(|open| &open.list).any(|entry| entry.path.len() > 1)
}

/// No first pick is a path, so after `Expand S → A, B` each arrow leads to children.
fn drop_children_from_picks(context: &Context, rows: &mut [Step]) {
    let first = rows.iter().flat_map(|row| &row.pick).flat_map(|pick| &pick.list).next();
    if first.is_some_and(|first| first.path.len() == 2 && first.path[0] == context.space.start())
        && !open_holds_paths(rows)
    {
        for pick in rows.iter_mut().flat_map(|row| &mut row.pick) {
            *pick = pick.changed(|list| {
                list.iter_mut().for_each(|entry| *entry = Written::bare(entry.nodes()[0], entry.span.clone()))
            });
        }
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
        let open: rustc_hash::FxHashSet<_> = lists.flat_map(|open| &open.list).map(|entry| entry.node).collect();
        rows[at]
            .closed
            .iter_mut()
            .for_each(|closed| *closed = closed.changed(|list| list.retain(|entry| !open.contains(&entry.node))));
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
            *cell = cell.changed(|list| {
                list.iter_mut().zip(numbers).for_each(|(entry, number)| entry.named.push((figure.quantity, number)))
            });
        }
        layout.unchecked.retain(|unchecked| unchecked != figure.heading);
    }
}

/// "So, that is my table" has a comma, and is no row of a CSV table.
pub(super) fn is_prose(context: &Context, row: &Row) -> bool {
    let is_numbered = || row.text(Column::Step).starts_with(|c: char| c.is_ascii_digit());
    let has_nodes = |column| {
        let cell = context.cells.read(row.text(column));
        cell.is_all_nodes() || cell.has_a_node() && cell.list.iter().any(|entry| entry.has_figures())
    };
    let is_an_empty_open = || {
        row.cell(Column::Pick).is_none()
            && row.fault.is_none()
            && matches!(&*context.cells.read(row.text(Column::Open)), open if !open.is_blank() && open.list.is_empty() && !open.is_worded)
    };
    row.may_be_prose
        && !is_numbered()
        && ![Column::Pick, Column::Open, Column::Closed].into_iter().any(has_nodes)
        && !is_an_empty_open()
}

fn cells(context: &Context, row: &Row) -> Step {
    let read = |cell: &sheet::Cell| Cell { entries: context.cells.read(&cell.text), line: cell.line(), row: 0 };
    // "OPEN = the nodes that wait" above a table is its legend.
    let earlier = row.earlier.iter().map(|(column, cell)| (*column, read(cell)));
    let earlier = earlier.filter(|(_, cell)| !cell.is_worded && !cell.is_blank()).collect();
    let mut step = Step { line: row.at.line.number, earlier, ..Step::default() };
    LISTS.into_iter().for_each(|column| *step.cell_mut(column) = row.cell(column).map(read));
    step
}

/// In `2. A  OPEN: …` and "We expand A. OPEN: …" the pick is the one node named, if most steps name one.
fn take_picks_from_leads(context: &Context, rows: &mut [Step], source: &[&Row]) {
    let pick = |row: &Row| {
        let mut nodes = nodes_named(context, row.lead?);
        let node = nodes.next().filter(|_| nodes.next().is_none())?;
        Some(Cell { entries: context.cells.read(node), line: row.at.line.number, row: 0 })
    };
    let has_picks = rows.iter().zip(source).filter(|(row, source)| row.pick.is_some() || pick(source).is_some());
    if source.iter().any(|row| row.lead.is_some()) && 2 * has_picks.count() > rows.len() {
        rows.iter_mut().zip(source).for_each(|(row, source)| row.pick = row.pick.take().or_else(|| pick(source)));
    }
}

fn settle_columns(context: &Context, run: &Run, rows: &mut [Step]) {
    unwrap_round_lists(context, rows);
    for column in LISTS.into_iter().rev() {
        if column == Column::Pick && open_holds_paths(rows) && !run.algorithm.is_local() {
            rows.iter_mut()
                .flat_map(|row| &mut row.pick)
                .for_each(|pick| context.cells.read_as_a_path(&mut pick.entries));
        }
        if column != Column::Open
            && rows.iter_mut().all(|row| row.cell_mut(column).as_ref().is_none_or(|cell| cell.is_blank()))
        {
            rows.iter_mut().for_each(|row| *row.cell_mut(column) = None);
        } else if column != Column::Parents {
            let cells = rows.iter_mut().flat_map(|row| row.cells_mut(column));
            context
                .cells
                .settle(&mut cells.map(|cell| &mut cell.entries).collect::<Vec<_>>(), column == Column::Closed);
        }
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
