//! What the brackets and arrows in each column mean. It decides which node an entry is, so it comes before any
//! comparing of rows.

use std::rc::Rc;

use super::step::{Cell, LISTS, Step};
use crate::check::context::Context;
use crate::check::written::Written;
use crate::search::Run;
use crate::sheet::Column;

pub(super) fn settle(context: &Context, run: &Run, rows: &mut [Step]) {
    if !run.algorithm.is_local() {
        drop_children_from_picks(context, rows);
    }
    unwrap_round_lists(context, rows);
    for column in LISTS.into_iter().rev().filter(|&column| column != Column::Parents) {
        if column == Column::Pick && open_holds_paths(rows) && !run.algorithm.is_local() {
            rows.iter_mut()
                .flat_map(|row| &mut row.pick)
                .for_each(|pick| context.cells.read_as_a_path(&mut pick.entries));
        }
        let cells = rows.iter_mut().flat_map(|row| row.cells_mut(column));
        context.cells.settle(&mut cells.map(|cell| &mut cell.entries).collect::<Vec<_>>(), column == Column::Closed);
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
    if first.is_some_and(|list| context.are_first_children(list.list.iter().map(|entry| entry.node))) {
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
        let is_a_whole_path = |entry: &Written| entry.path.len() > 2 && entry.path[0] == context.space.start();
        let picks = rows.iter_mut().flat_map(|row| &mut row.pick).flat_map(Cell::list_mut);
        for entry in picks.filter(|entry| !is_a_whole_path(entry)) {
            *entry = Written::bare(entry.nodes()[0], entry.span.clone());
        }
    }
}
