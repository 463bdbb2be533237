//! From the lines of a table to one row for each step, with its pick where one is given.

use super::Layout;
use super::joins::Joining;
use super::step::{Cell, LISTS, Step, Steps};
use super::{brackets, joins};
use crate::check::context::Context;
use crate::check::passed_over::nodes_named;
use crate::search::Run;
use crate::sheet::{self, Column, Row};

pub(super) fn read(
    context: &Context,
    run: &Run,
    source: &[&Row],
    is_plain: bool,
    joining: Joining,
    steps: &mut Steps,
) -> Vec<Step> {
    let mut rows: Vec<Step> =
        source.iter().enumerate().map(|(at, row)| Step { source: at, ..cells(context, row) }).collect();
    take_in_lone_children(&mut rows, source);
    if !is_plain {
        drop_restated_lists(context, &mut rows, source);
        drop_scattered_picks(&mut rows, source);
    }
    if run.algorithm.is_local() && rows.iter().all(|row| row.open.is_none()) {
        // A climb may call its candidates neighbours.
        rows.iter_mut().for_each(|row| row.open = row.children.take());
    }
    brackets::settle(context, run, &mut rows);
    if !is_plain {
        drop_an_empty_first_row(context, &mut rows, source);
        joins::join(&mut rows, source, run, context.space.start(), joining, steps);
    }
    take_picks_from_leads(context, &mut rows, source);
    pick_the_start_unsaid(context, &mut rows, source);
    if run.algorithm.is_local() {
        read_as_layers(context, &mut rows, &mut steps.layout);
        move_picks_down(context, &mut rows, source);
    }
    rows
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
        && ![Column::Pick, Column::Open, Column::Closed, Column::Children].into_iter().any(has_nodes)
        && !is_an_empty_open()
}

fn cells(context: &Context, row: &Row) -> Step {
    let read = |cell: &sheet::Cell| Cell { entries: context.cells.read(&cell.text), line: cell.line(), row: 0 };
    // `Queue: FIFO` above a table is its legend.
    let says_a_list = |(_, cell): &(Column, Cell)| match cell.line < row.at.line.number {
        true => cell.is_all_nodes(),
        false => !cell.is_worded && !cell.is_blank(),
    };
    let earlier = row.earlier.iter().map(|(column, cell)| (*column, read(cell))).filter(says_a_list).collect();
    let mut step = Step { line: row.at.line.number, earlier, ..Step::default() };
    LISTS.into_iter().for_each(|column| *step.cell_mut(column) = row.cell(column).map(read));
    step
}

/// A row with nothing but children has more of those above, or a remark. With figures beside it, it stays a row.
fn take_in_lone_children(rows: &mut Vec<Step>, source: &[&Row]) {
    let is_lone = |row: &Step| source[row.source].has_only_children() && source[row.source].figures.is_empty();
    rows.dedup_by(|row, above| {
        let is_taken_in = is_lone(row);
        if is_taken_in {
            above.add_children(row.children.take().filter(|children| children.is_all_nodes()));
        }
        is_taken_in
    });
    // With no step above it, it only names the start.
    if rows.len() > 1 && is_lone(&rows[0]) {
        rows.remove(0);
    }
}

/// Whether each row gives a number in a column, and not the last one that was given there.
pub(super) fn changes(source: &[&Row], column: Column) -> Vec<bool> {
    let mut last = None;
    let is_new = |row: &&Row| {
        let number = row.cell(column).and_then(|cell| sheet::number(&cell.text));
        number.is_some_and(|number| last.replace(number) != Some(number))
    };
    source.iter().map(is_new).collect()
}

/// Each step may begin by copying the lists that the last one ended with. One copy alone is a step written twice.
fn drop_restated_lists(context: &Context, rows: &mut Vec<Step>, source: &[&Row]) {
    let is_a_copy = |above: &Step, row: &Step| {
        let is_same = |cell: fn(&Step) -> &Option<Cell>| {
            cell(row).as_ref().is_none_or(|list| cell(above).as_ref().is_some_and(|above| above.text == list.text))
        };
        row.pick.is_none()
            && row.open.is_some()
            && is_same(|row| &row.open)
            && is_same(|row| &row.closed)
            && !row.opens_with_only(context.space.start())
            && !source[row.source].may_begin_a_pass()
    };
    let copies = rows.windows(2).filter(|pair| is_a_copy(&pair[0], &pair[1])).count();
    if copies > 1 && 4 * copies >= rows.len() {
        rows.dedup_by(|row, above| is_a_copy(above, row));
    }
}

/// Picks in words count only if most steps have a pick. One here and there is a remark, on a tie for instance.
fn drop_scattered_picks(rows: &mut Vec<Step>, source: &[&Row]) {
    let lists = rows.iter().filter(|row| row.open.is_some()).count();
    if 2 * rows.iter().filter(|row| row.pick.is_some() || source[row.source].lead.is_some()).count() <= lists {
        rows.retain_mut(|row| {
            let is_dropped = row.pick.take_if(|_| source[row.source].has_a_worded_pick).is_some();
            !is_dropped || row.open.is_some()
        });
    }
}

/// A table may begin before the start has been put on OPEN.
fn drop_an_empty_first_row(context: &Context, rows: &mut Vec<Step>, source: &[&Row]) {
    let is_empty = |cell: &Cell| cell.list.is_empty() && cell.fault.is_none();
    if let [first, second, ..] = &rows[..]
        && [&first.pick, &first.open, &first.closed].into_iter().flatten().all(is_empty)
        && second.opens_with_only(context.space.start())
        && source[first.source].pass.is_none()
    {
        rows.remove(0);
    }
}

/// In `2. A  OPEN: …` the pick is the one node named, if most steps name one.
fn take_picks_from_leads(context: &Context, rows: &mut [Step], source: &[&Row]) {
    let pick = |row: &Step| {
        let mut nodes = nodes_named(context, source[row.source].lead?);
        let node = nodes.next().filter(|_| nodes.next().is_none())?;
        Some(Cell { entries: context.cells.read(node), line: row.line, row: 0 })
    };
    let has_picks = rows.iter().filter(|row| row.pick.is_some() || pick(row).is_some());
    if source.iter().any(|row| row.lead.is_some()) && 2 * has_picks.count() > rows.len() {
        rows.iter_mut().for_each(|row| row.pick = row.pick.take().or_else(|| pick(row)));
    }
}

/// Whether a row has OPEN, and after it a pick from it that is not the start.
pub(super) fn picks_from_its_own_open(context: &Context, row: &Step, source: &Row) -> bool {
    source.has_before_its_pick(Column::Open)
        && row.picked() != Some(context.space.start())
        && row.has_its_pick_on_open()
}

/// Where each row has OPEN and then the pick from it, the row with only the start may leave its pick out.
fn pick_the_start_unsaid(context: &Context, rows: &mut [Step], source: &[&Row]) {
    let is_before =
        |row: &Step| row.has_its_pick_on_open() || row.open.as_ref().is_none_or(|open| open.list.is_empty());
    if let [first, others @ ..] = rows
        && first.picked().is_none()
        && first.opens_with_only(context.space.start())
        && others.first().is_some_and(|second| picks_from_its_own_open(context, second, source[second.source]))
        && others.iter().all(is_before)
    {
        first.pick.clone_from(&first.open);
    }
}

/// A climb's layer may stand after the candidates that it is chosen from, and so is the next row's pick.
fn move_picks_down(context: &Context, rows: &mut Vec<Step>, source: &[&Row]) {
    if rows.first().is_some_and(|row| picks_from_its_own_open(context, row, source[row.source])) {
        let last = rows.iter_mut().fold(None, |above, row| std::mem::replace(&mut row.pick, above));
        if let Some(pick) = last.filter(|pick| !pick.list.is_empty()) {
            rows.push(Step { line: pick.line, pick: Some(pick), source: source.len() - 1, ..Step::default() });
        }
    }
}

/// A climb keeps no CLOSED.
fn read_as_layers(context: &Context, rows: &mut Vec<Step>, layout: &mut Layout) {
    if rows.iter().any(|row| row.closed.as_ref().is_some_and(|closed| !closed.is_blank())) {
        layout.unchecked.push("CLOSED".to_string());
    }
    // `A | stuck` under the row of A only says how it ends, unless that row had a goal.
    if let [.., above, last] = &rows[..]
        && last.picked().is_some()
        && last.picks_the_same_as(above)
        && last.open.as_ref().is_none_or(|open| open.list.is_empty())
        && !above.open.iter().flat_map(|open| &open.list).any(|entry| context.is_goal(entry.node))
    {
        rows.pop();
    }
}
