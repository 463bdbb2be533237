//! Steps that take several rows: OPEN after the pick leaves it, as each child joins, or once it is sorted.
//!
//! Every step takes an entry off OPEN, so a row that has lost none only goes on with the row above. Rows are joined
//! only where they agree, since the last OPEN of a step is the one that is checked.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::changes;
use super::step::{Cell, Step};
use crate::check::written::Written;
use crate::search::Run;
use crate::sheet::{Column, Row};
use crate::space::State;

/// One step may take so many rows, each of which is compared with the step before.
const MOST_ROWS: usize = 100;

/// Makes each step one row, and says whether any had several OPENs.
pub(super) fn join(rows: &mut Vec<Step>, source: &[&Row], run: &Run, start: State) -> bool {
    set_aside_last_lists_from_before_the_pick(rows, source);
    join_befores_and_afters(rows, start);
    let shape = Shape::of(rows, source, run, start);
    if run.algorithm.is_local() {
        join_layers(rows, &shape);
        return false;
    }
    join_steps(rows, &shape)
}

fn join_layers(rows: &mut Vec<Step>, shape: &Shape) {
    let mut unjoined = std::mem::replace(rows, Vec::with_capacity(rows.len())).into_iter().peekable();
    while let Some(mut layer) = unjoined.next() {
        if let Some(row) = unjoined.next_if(|row| shape.is_announced(&layer, row)) {
            layer.take_in(row, shape.source);
        }
        rows.push(layer);
    }
    drop_the_kept(rows);
}

/// Says whether any step had several OPENs.
fn join_steps(rows: &mut Vec<Step>, shape: &Shape) -> bool {
    // Nearly every table has a row for each step, and need not be made again.
    if !rows.windows(2).any(|pair| shape.goes_on(&pair[0], &pair[1], true)) {
        return false;
    }
    let mut unjoined = std::mem::replace(rows, Vec::with_capacity(rows.len())).into_iter().peekable();
    let mut has_several_lists = false;
    while let Some(mut step) = unjoined.next() {
        let is_a_pop = !shape.has_picks && is_a_pop(rows.last(), &step);
        for _ in 1..MOST_ROWS {
            let goes_on = |row: &Step| shape.goes_on(&step, row, is_a_pop) && agree(rows.last(), &step, row);
            let Some(row) = unjoined.next_if(goes_on) else { break };
            has_several_lists |= step.open.is_some();
            step.take_in(row, shape.source);
        }
        rows.push(step);
    }
    has_several_lists
}

/// What the whole table shows of how it splits its steps.
struct Shape<'t> {
    source: &'t [&'t Row<'t>],
    start: State,
    deepens: bool,
    /// Whether each of the table's own rows has a new bound in a column. Empty unless the search deepens.
    new_bounds: Vec<bool>,
    marks_passes: bool,
    has_picks: bool,
    has_open_before_picks: bool,
    /// Whether each row of a step names its pick.
    repeats_picks: bool,
    /// Whether the start's row leaves OPEN empty.
    empties_open: bool,
}

impl<'t> Shape<'t> {
    fn of(rows: &[Step], source: &'t [&'t Row<'t>], run: &Run, start: State) -> Shape<'t> {
        let first = rows.iter().find(|row| !row.opens_with_only(start));
        let has_picks = rows.iter().any(|row| row.picked().is_some());
        let has_bounds = || source.iter().any(|row| row.cell(Column::Bound).is_some());
        // Beside picks, a depth may be each pick's own.
        let bounds = || changes(source, if has_picks || has_bounds() { Column::Bound } else { Column::Depth });
        let new_bounds = if run.algorithm.deepens() { bounds() } else { Vec::new() };
        let shape = Shape {
            source,
            start,
            deepens: run.algorithm.deepens(),
            marks_passes: new_bounds.iter().zip(source).skip(1).any(|(&is_new, row)| is_new || row.pass.is_some()),
            new_bounds,
            has_picks,
            has_open_before_picks: source.iter().any(|row| row.has_before_its_pick(Column::Open)),
            repeats_picks: false,
            empties_open: first.and_then(|row| row.open.as_ref()).is_some_and(|open| open.list.is_empty()),
        };
        // One pick that is written twice is a mistake. A table with a row for each child has more, or has the start's.
        let repeats = || rows.windows(2).filter(|pair| shape.is_repeated(&pair[0], &pair[1]));
        let mut growing = repeats().filter(|pair| gains(&pair[0], &pair[1]) > Some(0));
        let repeats_picks = growing.next().is_some_and(|pair| pair[0].picked() == Some(start))
            || growing.next().is_some()
            || repeats().any(|pair| is_sorted_again(&pair[0], &pair[1]));
        Shape { repeats_picks, ..shape }
    }

    fn is_repeated(&self, above: &Step, row: &Step) -> bool {
        let is_in_one_pass = || self.marks_passes && self.may_join(above, row);
        let begins_a_pass =
            self.deepens && above.picked() == Some(self.start) && above.open.is_some() && !is_in_one_pass();
        row.picked().is_some() && above.picks_the_same_as(row) && !begins_a_pass
    }

    fn may_join(&self, above: &Step, row: &Step) -> bool {
        let starts_again = row.opens_with_only(self.start) && above.open.is_some();
        !(self.source[row.source].may_begin_a_pass()
            || self.new_bounds.get(row.source) == Some(&true)
            || starts_again
            || above.has_an_unread_cell()
            || row.has_an_unread_cell())
    }

    /// Whether `above` only names the pick that `row` then makes.
    fn is_announced(&self, above: &Step, row: &Step) -> bool {
        above.picked().is_some()
            && above.open.is_none()
            && (row.picked().is_none() || self.is_repeated(above, row))
            && self.may_join(above, row)
    }

    fn goes_on(&self, above: &Step, row: &Step, is_after_a_pop: bool) -> bool {
        let loses_nothing = || gains(above, row).is_some();
        let is_more_of_it = match (above.picked(), row.picked()) {
            (Some(_), Some(_)) => self.repeats_picks && self.is_repeated(above, row) && loses_nothing(),
            (Some(_), None) => loses_nothing(),
            // With no picks, a row that forgot a child looks like a half, so something else has to tell.
            (None, None) if !self.has_picks => {
                is_after_a_pop && (self.empties_open || closes_nothing(above, row)) && loses_nothing()
            }
            // Where OPEN stands above each pick, it may be built up there.
            (None, pick) => {
                let is_before =
                    || self.source[row.source].has_before_its_pick(Column::Open) && row.has_its_pick_on_open();
                let is_built_up =
                    if pick.is_some() { is_before() && loses_nothing() } else { gains(above, row) > Some(0) };
                self.has_open_before_picks && is_built_up && !above.opens_with_only(self.start)
            }
        };
        is_more_of_it && self.may_join(above, row) || self.is_announced(above, row)
    }
}

impl Step {
    /// A step's lists are those that it shows last.
    fn take_in(&mut self, row: Step, source: &[&Row]) {
        let filled = |cell: Option<Cell>| cell.filter(|cell| !cell.is_blank());
        if (self.open.is_none() || self.picked().is_none()) && !source[self.source].may_begin_a_pass() {
            self.source = row.source;
        }
        if self.picked().is_none() || row.picks().iter().any(Written::has_figures) {
            self.pick = row.pick;
        }
        if self.earlier.is_empty() {
            self.earlier = row.earlier;
        }
        self.open = row.open;
        self.closed = filled(row.closed).or(self.closed.take());
        if let Some(mut parents) = filled(row.parents) {
            let is_unsaid = |entry: &&Written| entry.any_parent().is_some() && !parents.holds(entry.node);
            let above = self.parents.iter().flat_map(|cell| &cell.list);
            let unsaid: Vec<Written> = above.filter(is_unsaid).map(Written::unplaced).collect();
            parents.list_mut().extend(unsaid);
            self.parents = Some(parents);
        }
        self.add_children(filled(row.children));
    }

    /// Takes its OPEN and its CLOSED, where `is_earlier`, for the lists from before its pick.
    fn set_aside(&mut self, is_earlier: impl Fn(Column) -> bool) {
        for list in [Column::Open, Column::Closed].into_iter().filter(|&list| is_earlier(list)) {
            let cell = self.cell_mut(list).take();
            self.earlier.extend(cell.map(|cell| (list, cell)));
        }
    }
}

/// Whether all that `above` says of its entries and of CLOSED is said by the step before it too, or by `row`.
fn agree(before: Option<&Step>, above: &Step, row: &Step) -> bool {
    let others = || before.into_iter().chain([row]);
    let closed: FxHashSet<State> =
        others().flat_map(|row| &row.closed).flat_map(|cell| &cell.list).map(|entry| entry.node).collect();
    let says_closed = row.closed.as_ref().is_some_and(|closed| !closed.list.is_empty());
    has_only_entries_from(above, others())
        && (!says_closed || above.closed.iter().flat_map(|cell| &cell.list).all(|entry| closed.contains(&entry.node)))
}

/// Whether each entry on a row's OPEN has the numbers, the parent and the path that it has in one of the `others`.
fn has_only_entries_from<'s>(row: &'s Step, others: impl Iterator<Item = &'s Step> + Clone) -> bool {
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
fn is_a_pop(above: Option<&Step>, row: &Step) -> bool {
    above.map_or_else(
        || row.open.as_ref().is_some_and(|open| open.list.is_empty()),
        |above| gains(row, above) == Some(1),
    )
}

/// Whether `row` has the nodes of the row above in another order.
fn is_sorted_again(above: &Step, row: &Step) -> bool {
    let nodes = |row: &Step| row.open.iter().flat_map(|open| &open.list).map(|entry| entry.node).collect::<Vec<_>>();
    gains(above, row) == Some(0) && nodes(above) != nodes(row)
}

fn closes_nothing(above: &Step, row: &Step) -> bool {
    let both = above.closed.as_ref().zip(row.closed.as_ref());
    both.is_some_and(|(above, closed)| closed.list.len() > 1 && above.text == closed.text)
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

/// A beam's candidates may be followed by those that it keeps, which the next row's picks say again.
fn drop_the_kept(rows: &mut Vec<Step>) {
    let is_kept = |at: usize| {
        let (above, row) = (&rows[at - 1], &rows[at]);
        let nodes = |list: &[Written]| list.iter().map(|entry| entry.node).collect::<FxHashSet<_>>();
        let is_picked = |next: &Step| row.open.as_ref().is_some_and(|open| nodes(&open.list) == nodes(next.picks()));
        above.picked().is_some()
            && row.picked().is_none()
            && gains(row, above).is_some()
            && has_only_entries_from(row, std::iter::once(above))
            && rows.get(at + 1).is_none_or(is_picked)
    };
    let mut stays = (0..rows.len()).map(|at| at == 0 || !is_kept(at)).collect::<Vec<_>>().into_iter();
    rows.retain(|_| stays.next() == Some(true));
}

/// Each pick may have two rows: one with the lists before it, and one with those after.
fn join_befores_and_afters(rows: &mut Vec<Step>, start: State) {
    let is_a_pair = |pair: &[Step]| {
        pair[0].has_its_pick_on_open()
            && pair.iter().all(|row| row.picks_the_same_as(&pair[0]) && !row.has_an_unread_cell())
    };
    if rows.len() < 4 || !rows[0].opens_with_only(start) || !rows.chunks(2).all(is_a_pair) {
        return;
    }
    let mut halves = std::mem::take(rows).into_iter();
    while let Some(mut before) = halves.next() {
        before.set_aside(|_| true);
        rows.push(match halves.next() {
            Some(after) => {
                let pick = if after.picks().iter().any(Written::has_figures) { after.pick } else { before.pick };
                Step { earlier: before.earlier, source: before.source, line: before.line, pick, ..after }
            }
            None => before,
        });
    }
}

/// Where each step has OPEN below its pick, the last may have only the lists above it.
fn set_aside_last_lists_from_before_the_pick(rows: &mut [Step], source: &[&Row]) {
    if let [.., above, last] = rows
        && above.pick.is_some()
        && above.open.is_some()
        && !source[above.source].has_before_its_pick(Column::Open)
        && source[last.source].has_before_its_pick(Column::Open)
    {
        let from = source[last.source];
        last.set_aside(|list| from.has_before_its_pick(list));
    }
}
