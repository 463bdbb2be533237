//! Steps that take several rows: OPEN after the pick leaves it, as each child joins, or once it is sorted.
//!
//! Every step takes an entry off OPEN, so a row that has lost none only goes on with the row above. Rows are joined
//! only where they agree, since the last OPEN of a step is the one that is checked.

use rustc_hash::FxHashSet;

use super::adjacent::{agree, closes_nothing, gains, has_only_entries_from, is_a_pop, is_sorted_again};
use super::rows::changes;
use super::step::{Cell, Step, Steps};
use crate::check::written::Written;
use crate::search::Run;
use crate::sheet::{Column, Row};
use crate::space::State;

/// One step may take so many rows, each of which is compared with the step before.
const MOST_ROWS: usize = 100;

/// Which rows are taken for one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joining {
    /// Those that the table's shape shows to be one.
    Sure,
    /// Also those that could as well be a slip. This reading never gives a verdict.
    Eager,
}

/// Makes each step one row, and notes in `steps` what it did and what it left.
pub(super) fn join(
    rows: &mut Vec<Step>,
    source: &[&Row],
    run: &Run,
    start: State,
    joining: Joining,
    steps: &mut Steps,
) {
    set_aside_last_lists_from_before_the_pick(rows, source);
    join_befores_and_afters(rows, start);
    let shape = Shape::of(rows, source, run, start, joining);
    if run.algorithm.is_local() {
        return join_layers(rows, &shape);
    }
    steps.layout.has_split_steps = join_steps(rows, &shape);
    steps.unjoined_line = rows.windows(2).find(|pair| shape.could_go_on(&pair[0], &pair[1])).map(|pair| pair[1].line);
}

fn join_layers(rows: &mut Vec<Step>, shape: &Shape) {
    let mut unjoined = std::mem::replace(rows, Vec::with_capacity(rows.len())).into_iter().peekable();
    while let Some(mut layer) = unjoined.next() {
        if let Some(row) = unjoined.next_if(|row| shape.is_announced(&layer, row)) {
            layer.take_in(row, shape);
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
            step.take_in(row, shape);
        }
        rows.push(step);
    }
    has_several_lists
}

/// What the whole table shows of how it splits its steps.
struct Shape<'t> {
    source: &'t [&'t Row<'t>],
    start: State,
    joining: Joining,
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
    fn of(rows: &[Step], source: &'t [&'t Row<'t>], run: &Run, start: State, joining: Joining) -> Shape<'t> {
        let first = rows.iter().find(|row| !row.opens_with_only(start));
        let has_picks = rows.iter().any(|row| row.picked().is_some());
        let has_bounds = || source.iter().any(|row| row.cell(Column::Bound).is_some());
        // Beside picks, a depth may be each pick's own.
        let has_depths = || (!has_picks || joining == Joining::Eager) && !has_bounds();
        let bounds = || changes(source, if has_depths() { Column::Depth } else { Column::Bound });
        let new_bounds = if run.algorithm.deepens() { bounds() } else { Vec::new() };
        let shape = Shape {
            source,
            start,
            joining,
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

    fn may_begin_a_pass(&self, row: &Step) -> bool {
        self.source[row.source].may_begin_a_pass() || self.new_bounds.get(row.source) == Some(&true)
    }

    fn may_join(&self, above: &Step, row: &Step) -> bool {
        let starts_again = row.opens_with_only(self.start) && above.open.is_some();
        !(self.may_begin_a_pass(row) || starts_again || above.has_an_unread_cell() || row.has_an_unread_cell())
    }

    /// Whether `above` only names the pick that `row` then makes.
    fn is_announced(&self, above: &Step, row: &Step) -> bool {
        above.picked().is_some()
            && above.open.is_none()
            && (row.picked().is_none() || self.is_repeated(above, row))
            && self.may_join(above, row)
    }

    /// Whether `row` has no new pick, and only adds to OPEN or sorts it.
    fn could_go_on(&self, above: &Step, row: &Step) -> bool {
        (!self.has_picks || row.picked().is_some() && above.picks_the_same_as(row))
            && gains(above, row).is_some()
            && above.open.as_ref().map(|open| &open.text) != row.open.as_ref().map(|open| &open.text)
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
        is_more_of_it && self.may_join(above, row)
            || self.is_announced(above, row)
            || self.joining == Joining::Eager && self.could_go_on(above, row)
    }
}

impl Step {
    /// A step's lists are those that it shows last.
    fn take_in(&mut self, row: Step, shape: &Shape) {
        let filled = |cell: Option<Cell>| cell.filter(|cell| !cell.is_blank());
        if (self.open.is_none() || self.picked().is_none()) && !shape.may_begin_a_pass(self) {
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
