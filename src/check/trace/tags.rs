//! Numbers that only tell entries apart, and so are no figures to check. The whole table must have their pattern.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::step::{Cell, Step};
use crate::check::context::Context;
use crate::check::seen::edge_cost;
use crate::check::written::Written;
use crate::number::Number;
use crate::search::{Policy, Run};
use crate::sheet::{Column, Table};
use crate::space::State;

/// With fewer entries than this, real figures may count up by chance.
const FEWEST_COUNTED: usize = 4;

pub(super) fn drop(context: &Context, run: &Run, rows: &mut [Step], table: &Table) {
    let has_keys = Policy::of(run).has_keys();
    // With no keys, a lone suffix may as well be a depth, so the search has to be one that makes copies.
    let may_be_copies = has_keys || table.quantities.is_empty() && !(run.rules.prune.open && run.rules.prune.closed);
    if may_be_copies && are_copies_numbered(context, rows, has_keys) {
        spell_out_picks(context, rows);
        drop_numbers(rows, 0, |cell, entry| has_a_suffix(context, cell, entry));
    } else if has_keys && table.quantities.len() < 2 && has_a_counter(context, rows) {
        drop_numbers(rows, 1, ends_in_its_node);
    }
}

fn entries_on_open(rows: &[Step]) -> impl Iterator<Item = (&Cell, &Written)> {
    rows.iter().flat_map(|row| &row.open).flat_map(|open| open.list.iter().map(move |entry| (open, entry)))
}

/// Takes the number at `place` from each pick and each entry of OPEN that has a tag.
fn drop_numbers(rows: &mut [Step], place: usize, has_a_tag: impl Fn(&Cell, &Written) -> bool) {
    for column in [Column::Pick, Column::Open] {
        for cell in rows.iter_mut().flat_map(|row| row.cells_mut(column)) {
            for at in 0..cell.list.len() {
                if has_a_tag(cell, &cell.list[at]) {
                    cell.list_mut()[at].numbers.remove(place);
                }
            }
        }
    }
}

/// `B2` or `B_2`.
fn has_a_suffix(context: &Context, cell: &Cell, entry: &Written) -> bool {
    let text = cell.text_of(entry);
    let word = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(text);
    !entry.numbers.is_empty()
        && word.ends_with(|c: char| c.is_ascii_digit())
        && context.space.find(word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')) == Some(entry.node)
}

/// `B1(3), B2(4)`: the suffixes of each node count from 1, or from 2 beside a bare `B`, and some node has a second.
fn are_copies_numbered(context: &Context, rows: &[Step], has_keys: bool) -> bool {
    let is_a_lone_key =
        |entry: &Written| has_keys && entry.numbers.len() == 1 && entry.named.is_empty() && entry.sum.is_none();
    let mut suffixed = entries_on_open(rows).filter(|(cell, entry)| has_a_suffix(context, cell, entry));
    if suffixed.next().is_none_or(|(_, entry)| is_a_lone_key(entry)) || suffixed.any(|(_, entry)| is_a_lone_key(entry))
    {
        return false;
    }
    let mut copies: FxHashMap<State, BTreeSet<Number>> = FxHashMap::default();
    let lag = usize::from(rows.first().is_some_and(Step::has_its_pick_on_open));
    for (at, open) in rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.open.as_ref()?))) {
        let pick = at.checked_sub(lag).and_then(|at| rows[at].picked());
        for entry in &open.list {
            let copy = if has_a_suffix(context, open, entry) { entry.numbers[0] } else { Number::whole(1) };
            // A further copy can only come as a child of the pick.
            let is_further = copies.entry(entry.node).or_default().insert(copy) && copy != Number::whole(1);
            if is_further && pick.is_some_and(|pick| edge_cost(context.space, pick, entry.node).is_none()) {
                return false;
            }
        }
    }
    copies.values().any(|copies| copies.len() > 1)
        && copies.values().all(|copies| copies.iter().copied().eq((1..).map(Number::whole).take(copies.len())))
}

/// The pick `B2` stands for the entry of that name, with its figures, so that picking the wrong copy shows.
fn spell_out_picks(context: &Context, rows: &mut [Step]) {
    let lag = usize::from(!rows.first().is_some_and(Step::has_its_pick_on_open));
    for at in lag..rows.len() {
        let (Some(open), Some(cell)) = (rows[at - lag].open.clone(), &mut rows[at].pick) else { continue };
        let [pick] = &cell.list[..] else { continue };
        let is_meant = |entry: &&Written| {
            entry.node == pick.node && has_a_suffix(context, &open, entry) && entry.numbers[..1] == pick.numbers
        };
        if let Some(entry) = open.list.iter().find(is_meant).filter(|_| has_a_suffix(context, cell, pick))
            && pick.named.is_empty()
            && pick.sum.is_none()
        {
            cell.list_mut()[0] = Written { span: pick.span.clone(), ..entry.clone() };
        }
    }
}

/// `(7, 2, B)`
fn ends_in_its_node(cell: &Cell, entry: &Written) -> bool {
    entry.numbers.len() == 2
        && entry.parent.is_none()
        && cell.text_of(entry).strip_prefix('(').is_some_and(|inside| inside.starts_with(|c: char| c.is_ascii_digit()))
}

/// A program's heap holds `(key, counter, node)`, where each new entry takes the next number.
fn has_a_counter(context: &Context, rows: &[Step]) -> bool {
    if !entries_on_open(rows).all(|(cell, entry)| ends_in_its_node(cell, entry)) {
        return false;
    }
    let (mut seen, mut counters) = (FxHashSet::default(), Vec::new());
    for open in rows.iter().flat_map(|row| &row.open) {
        let before = counters.len();
        let new = open.list.iter().filter(|entry| seen.insert((entry.node, &entry.numbers)));
        counters.extend(new.map(|entry| entry.numbers[1]));
        counters[before..].sort();
    }
    // The start takes 0 or 1, whether or not the table shows it.
    let first = i64::from(seen.iter().all(|&(node, _)| node != context.space.start()));
    let count_from = |first| counters.iter().copied().eq((first..).map(Number::whole).take(counters.len()));
    counters.len() >= FEWEST_COUNTED && (first..=first + 1).any(count_from)
}
