//! The tables that cannot be read with certainty, and so get no verdict.

use super::rows::{changes, picks_from_its_own_open};
use super::step::{Cell, LISTS, Step};
use crate::check::context::Context;
use crate::check::entries::are_mostly_strangers;
use crate::check::seen::edge_cost;
use crate::check::written::Written;
use crate::search::{Policy, Run};
use crate::sheet::{Column, Row};
use crate::space::State;
use crate::syntax::Diagnostic;

const PARENTS_EXAMPLE: &str = "Parents are written like `A←S, B←S`.";

pub(super) fn check(context: &Context, run: &Run, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    for (at, (row, source)) in rows.iter().zip(source).enumerate() {
        check_readable(context, run, row, source, at + 1 == rows.len())?;
    }
    check_names(context, rows, source)?;
    if run.algorithm.is_local() {
        check_neighbours(context, rows, source)?;
        check_no_row_is_adrift(context, rows, source)?;
        return if run.rules.width > Some(1) { check_layers(rows, source) } else { Ok(()) };
    }
    check_the_start(context, rows, source)?;
    check_no_row_is_adrift(context, rows, source)?;
    check_open_is_no_path(context, rows, source)?;
    check_timing(context, rows, source)
}

/// A climb's row has all the neighbours of its pick. No row having two, and two rows having one each, is another layout.
fn check_neighbours(context: &Context, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let candidates = |row: &Step| row.open.as_ref().map_or(0, |open| open.list.len());
    let is_split = |pair: &[Step]| {
        let only = |row: &Step| Some(row.open.as_ref()?.list.first()?.node);
        let (Some(pick), Some(first), Some(second)) = (pair[0].picked(), only(&pair[0]), only(&pair[1])) else {
            return false;
        };
        pair[1].picked().is_none_or(|again| again == pick)
            && first != second
            && [first, second].iter().all(|&node| edge_cost(context.space, pick, node).is_some())
    };
    match rows.windows(2).position(is_split).filter(|_| rows.iter().all(|row| candidates(row) < 2)) {
        Some(at) => Err(source[at + 1]
            .at
            .error("This row and the one above seem to have one neighbour each of the same node.")
            .hint("Give each node one row, with all its neighbours.")),
        None => Ok(()),
    }
}

/// A beam's row is a whole layer. Two rows whose picks are both from the candidates above them are one layer.
fn check_layers(rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let is_split = |three: &[Step]| {
        let is_a_candidate = |node| three[0].open.as_ref().is_some_and(|open| open.holds(node));
        let is_from_above = |row: &Step| matches!(row.picks(), [pick] if is_a_candidate(pick.node));
        let is_new = three[2].picked().zip(three[1].open.as_ref()).is_some_and(|(pick, open)| !open.holds(pick));
        is_from_above(&three[1]) && is_from_above(&three[2]) && is_new
    };
    match rows.windows(3).position(is_split) {
        Some(at) => Err(source[at + 2]
            .at
            .error("This row and the one above seem to be one layer of the beam.")
            .hint("Give each layer one row, with all its nodes and all their candidates.")),
        None => Ok(()),
    }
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
    if let Some((column, fault)) = row.earlier.iter().find_map(|(column, cell)| Some((column, cell.fault.as_ref()?))) {
        let cell = source.earlier.iter().find(|earlier| earlier.0 == *column);
        return Err(cell.map_or(source.at, |cell| cell.1.at).error(fault).hint(example));
    }
    let is_given_up = is_last && row.open.as_ref().is_none_or(|open| open.is_blank() || open.is_worded);
    if (row.open.is_none() || source.lacks_cells) && !is_given_up && !is_a_goal_row {
        let message =
            if source.lacks_cells { "This row has fewer cells than the header." } else { "This step has no OPEN." };
        return Err(source.at.error(message).hint("Check that no divider is missing. An empty list is written `-`."));
    }
    Ok(())
}

/// With no row for the start, it is not clear which lists go with which pick.
fn check_the_start(context: &Context, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let start = context.space.start();
    if rows.len() > 1 && rows.iter().zip(source).all(|(row, source)| picks_from_its_own_open(context, row, source)) {
        let hint = format!("Begin with a row that has {0} on OPEN and picks {0}.", context.space.label(start));
        return Err(source[0].at.error("This table has no row for the start.").hint(hint));
    }
    Ok(())
}

fn check_no_row_is_adrift(context: &Context, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let start = context.space.start();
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

/// A recursive search has the way to its pick on its stack, and keeps no OPEN.
fn check_open_is_no_path(context: &Context, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let start = context.space.start();
    let is_a_path = |mut nodes: Vec<State>, pick: Option<State>| {
        if nodes[0] != start {
            nodes.reverse();
        }
        nodes[0] == start && pick.is_none_or(|pick| nodes.ends_with(&[pick])) && context.space.path_cost(&nodes).is_ok()
    };
    let lists = || rows.iter().filter_map(|row| Some((row.open.as_ref().filter(|open| open.is_all_nodes())?, row)));
    if lists().all(|(open, row)| is_a_path(open.list.iter().map(|entry| entry.node).collect(), row.picked()))
        && lists().any(|(open, _)| open.list.len() > 2)
    {
        return Err(source[0]
            .at
            .error("Each list in this table is a path from the start, like the stack of a recursive search.")
            .hint("Show OPEN: the nodes that have been generated and are still waiting to be picked."));
    }
    Ok(())
}

/// One name that is no node is a slip. Where most are, or the keys stand in their place, it is another notation.
fn check_names(context: &Context, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let start = context.space.start();
    let refuse = |at: usize, message: String| {
        let hint =
            format!("Begin each entry with its node, written as in the exercise: `{}`.", context.space.label(start));
        Err(source[at].cell(Column::Open).map_or(source[at].at, |cell| cell.at).error(message).hint(hint))
    };
    let lists = || rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.open.as_ref()?)));
    let stranger =
        lists().find_map(|(at, open)| Some((at, open.list.iter().find_map(|entry| entry.stranger.as_ref())?)));
    let entries = || lists().flat_map(|(_, open)| &open.list).filter(|entry| entry.node != start);
    if let Some((at, name)) = stranger.filter(|_| are_mostly_strangers(entries())) {
        return refuse(at, format!("`{name}` is not a node, and nor are most of the names in this table."));
    }
    if !context.cells.names.are_numbers() {
        return Ok(());
    }
    let last_part = |entry: &Written| match entry.numbers.last() {
        Some(number) => context.space.find(&number.to_string()),
        None => entry.parent.flatten(),
    };
    let is_reversed = |open: &Cell| {
        let nodes: Option<Vec<State>> = open.list.iter().map(last_part).collect();
        !context.are_first_children(open.list.iter().map(|entry| entry.node))
            && nodes.is_some_and(|nodes| !nodes.is_empty() && context.are_first_children(nodes.into_iter()))
    };
    match lists().find(|(_, open)| {
        open.list
            .iter()
            .any(|entry| entry.node != start || entry.parent.flatten().is_some_and(|parent| parent != start))
    }) {
        Some((at, open)) if is_reversed(open) => {
            refuse(at, "Nodes are numbers here, and these entries seem to have the key first.".to_string())
        }
        _ => Ok(()),
    }
}

/// A list that is printed straight after the pop shows neither the pick nor its children.
fn check_timing(context: &Context, rows: &[Step], source: &[&Row]) -> Result<(), Diagnostic> {
    let start = context.space.start();
    let is_after_the_pop = |pair: &[Step]| {
        let rest = pair[1].open.iter().flat_map(|open| &open.list).map(|entry| entry.node);
        pair[0].picked() == Some(start)
            && pair[0].open.as_ref().is_some_and(|open| open.list.is_empty())
            && pair[1].picked().is_some_and(|pick| pick != start && context.are_first_children(rest.chain([pick])))
    };
    let is_in_one_pass =
        |at: usize| !source[at + 1].may_begin_a_pass() && !changes(&source[at..at + 2], Column::Bound)[1];
    match rows.windows(2).enumerate().position(|(at, pair)| is_after_the_pop(pair) && is_in_one_pass(at)) {
        Some(at) => Err(source[at]
            .at
            .error("This table shows OPEN after the pick has left it and before its children have joined.")
            .hint("Show OPEN with the pick still on it, or with the children added. Do not strike the pick out.")),
        None => Ok(()),
    }
}

/// Whether each cell of parents says whose they are. Among cells that do, one that does not cannot be read.
pub(super) fn parents_are_clear(rows: &[Step], source: &[&Row]) -> Result<bool, Diagnostic> {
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
