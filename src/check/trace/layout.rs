//! From a table's rows to steps: a pick, with the lists after it.
//!
//! Timing and direction are settled once, from the table's shape. The engine's trace is never consulted,
//! so no reading is chosen for scoring better.

use std::rc::Rc;

use super::joins::Joining;
use super::step::{Cell, LISTS, Step, Steps};
use super::{columns, rows};
use crate::check::context::Context;
use crate::check::entries::unchained;
use crate::number::Number;
use crate::search::{Bounding, Policy, Run};
use crate::sheet::{self, Column, Row, Table};
use crate::space::State;
use crate::syntax::{Diagnostic, Piece, Rule, parse};

/// How a table was read, where that is not the plain way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// A row shows OPEN as it stands before its pick.
    pub open_before: bool,
    pub closed_before: bool,
    pub no_picks: bool,
    /// The next pick stands last on OPEN.
    pub next_is_last: bool,
    /// CLOSED shows only what joins it.
    pub closed_is_change: bool,
    /// A column such as `Visited` has one node a row, and is the pick.
    pub closed_is_pick: bool,
    /// A step takes several rows, as when a pick and the adding of its children have one each.
    pub has_split_steps: bool,
    /// `Visited` has the nodes on OPEN as well as those on CLOSED.
    pub visited_holds_open: bool,
    /// The headings of columns that were passed over.
    pub unchecked: Vec<String>,
}

pub(super) fn read<'a>(
    context: &Context,
    run: &Run,
    table: &Table<'a>,
    joining: Joining,
    passed_over: &mut Vec<Piece<'a>>,
) -> Result<Steps, Diagnostic> {
    // A climb's neighbours are its OPEN.
    let has_neighbours =
        || run.algorithm.is_local() && table.rows.iter().any(|row| row.cell(Column::Children).is_some());
    if let Some(fault) = table.fault.as_ref().filter(|_| !has_neighbours()) {
        return Err(fault.clone());
    }
    let (prose, source): (Vec<&Row>, Vec<&Row>) = table.rows.iter().partition(|row| rows::is_prose(context, row));
    passed_over.extend(prose.iter().map(|row| row.at));
    let mut steps = Steps {
        quantities: table.quantities.clone(),
        last_line: source.last().map_or(0, |row| row.at.line.number),
        ..Steps::default()
    };
    steps.layout.unchecked = table.unchecked.iter().map(|heading| heading.to_string()).collect();
    let mut rows = rows::read(context, run, &source, table.is_plain, joining, &mut steps);
    let source: Vec<&Row> = rows.iter().map(|row| source[row.source]).collect();
    columns::settle(context, run, &mut rows, &source, table, &mut steps.layout)?;
    let is_just_the_pick = |row: &Step| {
        row.picked().zip(row.closed.as_ref()).is_some_and(|(pick, closed)| closed.list.len() == 1 && closed.holds(pick))
    };
    steps.layout.closed_is_change = !table.is_plain && rows.len() > 2 && rows.iter().all(is_just_the_pick)
        || rows.iter().flat_map(|row| &row.closed).flat_map(|cell| &cell.list).any(|entry| entry.joins.is_some());
    mark_passes(context, run, &mut rows, &source, &mut steps)?;
    let start = context.space.start();
    let first_pass = rows.iter().skip(1).position(|row| row.starts_pass).map_or(rows.len(), |at| at + 1);
    if !table.is_plain {
        settle_timing(&rows, first_pass, start, run, &mut steps.layout);
    }
    let mut rows = rows.into_iter().peekable();
    while let Some(first) = rows.next() {
        let pass = std::iter::once(first).chain(std::iter::from_fn(|| rows.next_if(|row| !row.starts_pass))).collect();
        add_pass(pass, context, &mut steps);
    }
    if steps.layout.no_picks && run.algorithm.deepens() && !table.is_plain {
        finish_passes(&mut steps.list);
    }
    steps.layout.next_is_last = !table.is_plain && !Policy::of(run).has_keys() && next_is_last(&steps.list);
    Ok(steps)
}

/// Finds where each pass begins, and refuses a table that starts again for no such reason.
fn mark_passes(
    context: &Context,
    run: &Run,
    rows: &mut [Step],
    source: &[&Row],
    steps: &mut Steps,
) -> Result<(), Diagnostic> {
    let start = context.space.start();
    let begins = |row: &Step| {
        row.picked().map_or_else(
            || row.opens_with_only(start) || row.closed.as_ref().is_some_and(|closed| closed.list.len() == 1),
            |node| node == start,
        )
    };
    let depths: Vec<Option<Number>> = source.iter().map(|row| sheet::number(&row.cell(Column::Depth)?.text)).collect();
    let depth_is_the_bound = run.algorithm.deepens()
        && (1..rows.len()).all(|at| depths[at].is_none() || depths[at] == depths[at - 1] || begins(&rows[at]));
    let (mut bound, first_line) = (None, rows.first().map_or(0, |row| row.line));
    for (at, (row, source)) in rows.iter_mut().zip(source).enumerate() {
        if Policy::of(run).bounding != Bounding::Unbounded {
            let in_a_cell = source
                .cell(Column::Bound)
                .and_then(|cell| sheet::number(&cell.text))
                .or(depths[at].filter(|_| depth_is_the_bound));
            let is_due = |(_, at): &(Number, Piece)| begins(row) || parse(Rule::next_bound, at.text).is_none();
            row.bound = source
                .pass
                .filter(is_due)
                .map(|(bound, at)| (bound, at.line.number))
                .or(in_a_cell.map(|bound| (bound, row.line)));
            row.bound = row.bound.filter(|written| bound.replace(written.0) != Some(written.0));
        }
        let starts_again = at > 0
            && (source.follows_a_break && begins(row)
                || !steps.layout.no_picks
                    && row.picked().is_none()
                    && row.opens_with_only(start)
                    && run.algorithm.deepens());
        if starts_again && !run.algorithm.deepens() {
            let message = format!("A second table for {run} begins here. The first begins at line {}.", first_line);
            return Err(source
                .at
                .error(message)
                .hint("Keep one of them, or give each the name of its algorithm as a heading."));
        }
        row.starts_pass = at == 0 || run.algorithm.deepens() && (starts_again || row.bound.is_some());
        steps.marks_passes |= at > 0 && row.starts_pass;
    }
    Ok(())
}

fn settle_timing(rows: &[Step], first_pass: usize, start: State, run: &Run, layout: &mut Layout) {
    let has = |cell: &Option<Cell>, node| cell.as_ref().filter(|cell| !cell.is_worded).map(|cell| cell.holds(node));
    if layout.no_picks {
        let closes_start = |at: usize| rows[..first_pass].get(at).and_then(|row| has(&row.closed, start));
        let is_initial = rows.first().is_some_and(|row| row.opens_with_only(start));
        layout.open_before = is_initial && closes_start(0) == Some(true);
        layout.closed_before = !is_initial
            && closes_start(0) == Some(false)
            && rows[..first_pass]
                .get(1)
                .and_then(|row| row.closed.as_ref())
                .is_some_and(|closed| closed.list.len() == 1);
        return;
    }
    // Only a node's first pick tells anything: a second finds it on CLOSED either way.
    let mut seen = rustc_hash::FxHashSet::default();
    let is_first_pick = |row: &&Step| {
        if row.starts_pass {
            seen.clear();
        }
        row.picked().is_some_and(|node| seen.insert(node))
    };
    let picks: Vec<&Step> = rows.iter().filter(is_first_pick).collect();
    let Some((first, others)) = picks.split_first() else { return };
    let votes = |cell: fn(&Step) -> &Option<Cell>, rows: &[&Step]| -> Vec<bool> {
        rows.iter().filter_map(|row| has(cell(row), row.picked()?)).collect()
    };
    // The first row decides, unless every other row says that the first is itself the slip.
    let first_says_before = first.picked().is_some_and(|pick| first.opens_with_only(pick));
    let others_say = votes(|row| &row.open, others);
    // Where a node may have several entries, its being on OPEN after its pick says nothing.
    let is_telling = first_says_before || run.rules.prune.open;
    let all_disagree =
        is_telling && others_say.len() >= 2 && others_say.iter().all(|&before| before != first_says_before);
    let is_repeated = rows.len() > 1
        && first_pass > 1
        && rows[1].picked() == Some(start)
        && !rows[1].opens_with_only(start)
        && rows[0].picked() == Some(start)
        && !run.algorithm.deepens();
    let could_be_initial = first.open.as_ref().is_some_and(|open| {
        open.list.len() <= 2
            && !open.list.iter().any(|entry| Some(entry.node) == others.first().and_then(|row| row.picked()))
            || open.holds(start) && others_say.len() >= 2 && open.list.len() == 2
    });
    layout.open_before =
        !is_repeated && if all_disagree { !first_says_before && could_be_initial } else { first_says_before };
    // The last row may be the goal's, which may be closed or not.
    let closed_say =
        votes(|row| &row.closed, &picks[usize::from(is_repeated)..picks.len() - usize::from(picks.len() > 1)]);
    let after = closed_say.iter().filter(|&&holds| holds).count();
    layout.closed_before = if 2 * after == closed_say.len() {
        first.closed.as_ref().is_some_and(|closed| closed.list.is_empty())
    } else {
        2 * after < closed_say.len()
    };
}

/// Turns the rows of one pass into steps.
fn add_pass(mut rows: Vec<Step>, context: &Context, steps: &mut Steps) {
    let (start, layout) = (context.space.start(), &steps.layout);
    let (bound, first) = (rows[0].bound, &rows[0]);
    let is_repeated =
        !layout.open_before && first.opens_with_only(start) && rows.get(1).and_then(Step::picked) == Some(start);
    let is_initial = first.picked().is_none()
        && if layout.no_picks {
            first.opens_with_only(start) && !layout.open_before
        } else {
            first.opens_with_only(start) || rows.len() == 1 || rows[1].picked() == Some(start)
        }
        || is_repeated;
    let ends_with_no_pick = !layout.no_picks && rows.len() > 1 && rows.last().is_some_and(|row| row.picked().is_none());
    for (at, row) in rows.iter_mut().enumerate() {
        steps.rows += usize::from(at > 0 || !is_initial);
        row.row =
            if at == 0 && is_initial && steps.rows == 0 { 0 } else { steps.rows + usize::from(at == 0 && is_initial) };
        let number = row.row;
        LISTS.into_iter().for_each(|column| row.cell_mut(column).iter_mut().for_each(|cell| cell.row = number));
        row.earlier.iter_mut().for_each(|earlier| earlier.1.row = number);
    }
    let mut initial = if is_initial { rows.remove(0) } else { Step::default() };
    for (is_before, column) in [(layout.open_before, Column::Open), (layout.closed_before, Column::Closed)] {
        let mut carried = None;
        for row in rows.iter_mut().rev().filter(|_| is_before) {
            carried = std::mem::replace(row.cell_mut(column), carried);
        }
        *initial.cell_mut(column) = carried.or(initial.cell_mut(column).take());
    }
    // A last row with no pick only shows how things end.
    let says_nothing_new = |rows: &[Step]| match rows {
        [.., before, last] => {
            last.open.as_ref().is_none_or(|open| {
                open.is_worded
                    || open.list.is_empty()
                        && (!layout.no_picks || last.closed.is_none())
                        && before.open.as_ref().is_some_and(|open| open.list.is_empty())
            }) || before.picked().is_some_and(|node| context.is_goal(node))
        }
        _ => false,
    };
    if ends_with_no_pick && says_nothing_new(&rows) {
        rows.pop();
        steps.rows -= 1;
    }
    if let [.., above, last] = &mut rows[..]
        && last.picked().is_some_and(|node| context.is_goal(node))
    {
        clear_the_goals_row(above, last);
    }
    if rows.is_empty() {
        rows.push(Step { has_no_pick: true, row: initial.row, line: initial.line, ..Step::default() });
    }
    rows[0] = Step {
        starts_pass: true,
        bound,
        initial_open: initial.open,
        initial_closed: initial.closed,
        ..std::mem::take(&mut rows[0])
    };
    for row in &mut rows {
        // Among the children, `BCD` is three nodes.
        row.children
            .iter_mut()
            .filter(|cell| cell.list.len() == 1 && cell.list[0].path.first().is_some_and(|&first| first != start))
            .for_each(|cell| cell.entries = Rc::new(unchained(cell)));
    }
    steps.list.extend(rows);
}

/// A list of OPENs that never shows an empty one leaves the last pick of each pass unsaid.
fn finish_passes(steps: &mut Vec<Step>) {
    if steps.iter().flat_map(|step| &step.open).any(|open| open.list.is_empty()) {
        return;
    }
    let mut unfinished = std::mem::take(steps).into_iter().peekable();
    while let Some(step) = unfinished.next() {
        let unsaid = Step { row: step.row, line: step.line, ..Step::default() };
        let is_a_last =
            unfinished.peek().is_some_and(|next| next.starts_pass) && (step.open.is_some() || step.has_no_pick);
        steps.extend([step].into_iter().chain(is_a_last.then_some(unsaid)));
    }
}

/// A search that stops at the goal may leave OPEN as it was, and a cell with nothing to say may be crossed.
fn clear_the_goals_row(above: &Step, goal: &mut Step) {
    let is_unchanged = |open: &Cell| {
        above.open.as_ref().is_some_and(|above| {
            above.list.len() == open.list.len() && above.list.iter().zip(&open.list).all(|(a, b)| a.says_the_same_as(b))
        })
    };
    let is_crossed = |cell: &Cell| cell.text.eq_ignore_ascii_case("x") && !cell.has_a_node();
    goal.open.take_if(|open| is_unchanged(open) || is_crossed(open));
    goal.closed.take_if(|closed| is_crossed(closed));
}

/// Whether most of the table's own picks come from the end of OPEN.
fn next_is_last(steps: &[Step]) -> bool {
    let mut lead = 0;
    for pair in steps.windows(2).filter(|pair| !pair[1].starts_pass) {
        let Some([first, .., last]) = pair[0].open.as_ref().filter(|open| !open.in_braces).map(|open| &open.list[..])
        else {
            continue;
        };
        let (before, after) = (&pair[0], &pair[1]);
        let count = |step: &Step, node| {
            step.open.as_ref().map(|open| open.list.iter().filter(|entry| entry.node == node).count())
        };
        let closes = |step: &Step, node| step.closed.as_ref().is_some_and(|closed| closed.holds(node));
        let is_picked = |node| {
            after.picked().map_or_else(
                || {
                    closes(after, node) && !closes(before, node)
                        || count(after, node).is_some_and(|now| Some(now) < count(before, node))
                },
                // A pick that never left OPEN is a slip, and says nothing of the direction.
                |pick| pick == node && count(after, node) != count(before, node),
            )
        };
        lead += i64::from(is_picked(last.node)) - i64::from(is_picked(first.node));
    }
    lead > 0
}
