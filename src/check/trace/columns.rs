//! What each column of a table holds, settled for the whole column from its shape.

use std::rc::Rc;

use super::halves;
use super::layout::{Cell, LISTS, Layout, Step};
use crate::check::checker::Context;
use crate::check::entries::{Entries, with_list};
use crate::check::passed_over::nodes_named;
use crate::check::written::Written;
use crate::search::{Policy, Run};
use crate::sheet::{self, Column, Row};
use crate::syntax::Diagnostic;

const PARENTS_EXAMPLE: &str = "Parents are written like `A←S, B←S`.";

/// Each row's cells as lists of entries, or why one cannot be read.
pub(super) fn read(
    context: &Context,
    run: &Run,
    source: &mut Vec<&Row>,
    is_plain: bool,
    layout: &mut Layout,
) -> Result<Vec<Step>, Diagnostic> {
    let mut rows: Vec<Step> = source.iter().map(|row| cells(context, row)).collect();
    if !is_plain && !run.algorithm.is_local() {
        layout.is_in_halves = halves::join(&mut rows, source, context.space.start());
    }
    let source = &source[..];
    take_picks_from_leads(context, &mut rows, source);
    if !run.algorithm.is_local() {
        drop_children_from_picks(context, &mut rows);
    }
    settle_columns(context, run, &mut rows);
    let are_swapped = !is_plain && !run.algorithm.is_local() && swap_pick_and_closed(run, &mut rows);
    for (at, (row, source)) in rows.iter().zip(source).enumerate() {
        check_readable(context, run, row, source, at + 1 == rows.len())?;
    }
    if !run.algorithm.is_local() {
        check_picks(context, &rows, source)?;
        layout.visited_holds_open = source.iter().any(|row| row.says_visited) && take_open_from_visited(&mut rows);
    }
    add_figures(&mut rows, source, layout);
    if !parents_are_clear(&rows, source)? {
        layout.unchecked.push("Parents".to_string());
        rows.iter_mut().for_each(|row| row.parents = None);
    }
    layout.no_picks = rows.iter().all(|row| row.picked().is_none());
    layout.closed_is_pick = are_swapped && !layout.no_picks;
    Ok(rows)
}

fn change(cell: &mut Cell, entries: impl FnOnce(&mut Vec<Written>)) {
    let mut list = cell.list.clone();
    entries(&mut list);
    cell.entries = Rc::new(with_list(cell, list));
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
            change(pick, |list| {
                list.iter_mut().for_each(|entry| *entry = Written::bare(entry.nodes()[0], entry.span.clone()))
            });
        }
    }
}

/// Refuses the tables in which it is not clear which lists go with which pick.
fn check_picks(context: &Context, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let start = context.space.start();
    let is_the_next_pick = |(row, source): (&Step, &&Row)| {
        source.cell(Column::Open).is_some_and(|open| source.is_left_of(open, Column::Pick))
            && row.picked() != Some(start)
            && row.has_its_pick_on_open()
    };
    if rows.len() > 1 && rows.iter().zip(source).all(is_the_next_pick) {
        let hint = format!("Begin with a row that has {0} on OPEN and picks {0}.", context.space.label(start));
        return Err(source[0].at.error("This table has no row for the start.").hint(hint));
    }
    let has_no_pick = |at: usize| rows[at].pick.as_ref().is_some_and(|pick| pick.is_blank());
    let is_adrift = |&at: &usize| {
        has_no_pick(at)
            && rows[at - 1].picked().is_some()
            && !rows[at].opens_with_only(start)
            && rows[at].closed.as_ref().is_none_or(|closed| closed.is_blank())
            && rows[at + 1..].iter().any(|row| row.picked().is_some())
    };
    match (1..rows.len()).find(is_adrift) {
        Some(at) => Err(source[at]
            .at
            .error("This row has no pick.")
            .hint("If it carries on the row above, end that row's list with a comma.")),
        None => Ok(()),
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
        // Beside OPEN as it was before the pick, it may also have the children.
        let is_before = rows[at].has_its_pick_on_open();
        let lists = rows[at..].iter().take(1 + usize::from(is_before)).flat_map(|row| &row.open);
        let open: rustc_hash::FxHashSet<_> = lists.flat_map(|open| &open.list).map(|entry| entry.node).collect();
        rows[at]
            .closed
            .iter_mut()
            .for_each(|closed| change(closed, |list| list.retain(|entry| !open.contains(&entry.node))));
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
            change(cell, |list| {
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
    let mut step = Step { line: row.at.line.number, ..Step::default() };
    for column in LISTS {
        *step.cell_mut(column) =
            row.cell(column).map(|cell| Cell { entries: context.cells.read(&cell.text), line: cell.line(), row: 0 });
    }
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
    for column in LISTS.into_iter().rev() {
        if column == Column::Pick && open_holds_paths(rows) && !run.algorithm.is_local() {
            rows.iter_mut()
                .flat_map(|row| &mut row.pick)
                .for_each(|pick| context.cells.read_as_a_path(&mut pick.entries));
        }
        let mut cells: Vec<&mut Rc<Entries>> =
            rows.iter_mut().filter_map(|row| row.cell_mut(column).as_mut()).map(|cell| &mut cell.entries).collect();
        if column != Column::Open && cells.iter().all(|cell| cell.is_blank()) {
            rows.iter_mut().for_each(|row| *row.cell_mut(column) = None);
        } else if column != Column::Parents {
            context.cells.settle(&mut cells, column == Column::Closed);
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

fn check_readable(context: &Context, run: &Run, row: &Step, source: &Row, is_last: bool) -> Result<(), Diagnostic> {
    let is_a_goal_row = row.picked().is_some_and(|node| context.is_goal(node));
    let example = if Policy::of(run).has_keys() {
        "A list is written like `A(7), B(9)`, and an empty one as `-`."
    } else {
        "A list is written like `A, B`, and an empty one as `-`."
    };
    if let Some(fault) =
        source.fault.filter(|_| !(is_a_goal_row && row.open.as_ref().is_some_and(|open| open.is_worded)))
    {
        return Err(source.at.error(fault).hint(example));
    }
    for (column, cell) in LISTS.into_iter().zip([&row.pick, &row.open, &row.closed, &row.parents, &row.children]) {
        let Some(cell) = cell else { continue };
        let at = source.cell(column).map_or(source.at, |cell| cell.at);
        if let Some(fault) = cell.fault.as_ref().filter(|_| !(cell.is_worded && (is_a_goal_row || is_last))) {
            return Err(at.error(fault).hint(if column == Column::Parents { PARENTS_EXAMPLE } else { example }));
        }
        if column == Column::Pick && cell.list.len() > 1 && !run.algorithm.is_local() {
            return Err(at
                .error("This row has more than one pick.")
                .hint("Give each pick a row of its own, with a `|` between it and OPEN."));
        }
    }
    let is_given_up = is_last && row.open.as_ref().is_none_or(|open| open.is_blank() || open.is_worded);
    if (row.open.is_none() || source.lacks_cells) && !is_given_up && !is_a_goal_row {
        let message =
            if source.lacks_cells { "This row has fewer cells than the header." } else { "This step has no OPEN." };
        return Err(source.at.error(message).hint("Check that no divider is missing. An empty list is written `-`."));
    }
    Ok(())
}

/// Whether each cell of parents says whose they are. Among cells that do, one that does not cannot be read.
fn parents_are_clear(rows: &[Step], source: &[&Row]) -> Result<bool, Diagnostic> {
    let has_pairs = |cell: &Cell| cell.list.iter().any(|entry| entry.any_parent().is_some());
    let is_unclear = |row: &Step| {
        row.parents.as_ref().is_some_and(|cell| {
            let is_beside_open = row.open.as_ref().is_some_and(|open| open.list.len() == cell.list.len());
            !has_pairs(cell) && !is_beside_open && cell.list.iter().any(|entry| entry.node != cell.list[0].node)
        })
    };
    match rows.iter().position(is_unclear).and_then(|at| source[at].cell(Column::Parents)) {
        Some(cell) if rows.iter().flat_map(|row| &row.parents).any(has_pairs) => {
            Err(cell.at.error("This does not say whose parents these are.").hint(PARENTS_EXAMPLE))
        }
        unclear => Ok(unclear.is_none()),
    }
}
