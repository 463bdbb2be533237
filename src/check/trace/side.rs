//! Columns of working beside a right table, such as `Next`, `Path` or `Reached`.
//!
//! Courses mean different things by such headings, so a column never makes a table wrong. But if it follows the
//! pattern that its heading suggests in most rows, and no pattern in all, it probably has a mistake, and a person decides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Facts;
use super::step::{Step, Steps};
use crate::check::context::Context;
use crate::check::entries::Entries;
use crate::check::written::Written;
use crate::number::{Cost, Number};
use crate::search::{Policy, Run};
use crate::sheet::{self, Cell, Column, Row, Table};
use crate::space::State;
use crate::syntax::{Diagnostic, Rule, parse};

type Nodes = FxHashSet<State>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Pattern {
    Pick,
    Path,
    PathToParent,
    Parent,
    Closed,
    Reached,
    Open,
    /// Some or all of the pick's children.
    Children,
    G,
    H,
    F,
    Key,
    Edge,
    Depth,
}

impl Pattern {
    /// What a column with this heading would hold, in words and as patterns.
    fn suggested_by(heading: &str, run: &Run) -> Option<(&'static str, &'static [Pattern])> {
        use Pattern::*;
        Some(match parse(Rule::working_column, heading)?.next()?.as_rule() {
            Rule::of_picks => ("a pick", &[Pick]),
            // Only a climb always picks the children that are best, or that it keeps.
            Rule::of_best_children if run.algorithm.is_local() => ("a pick", &[Pick]),
            Rule::of_figures => ("a figure of a pick", &[G, H, F, Key]),
            Rule::of_paths => ("the path to a pick", &[Path]),
            Rule::of_parents => ("a pick's parent", &[Parent]),
            Rule::of_closed => ("the nodes picked so far", &[Closed]),
            Rule::of_reached if !run.algorithm.deepens() => ("the nodes reached so far", &[Reached]),
            _ => return None,
        })
    }
}

/// What the table itself says of one step.
#[derive(Default)]
struct Moment<'p> {
    /// One, or a beam's layer.
    picks: &'p [Facts],
    closed: Nodes,
    open: Option<Nodes>,
    reached: Nodes,
}

impl<'p> Moment<'p> {
    fn advance(&mut self, step: Option<&Step>, picks: &'p [Facts]) {
        if step.is_some_and(|step| step.starts_pass) {
            *self = Moment::default();
        }
        let open = step.and_then(|step| step.open.as_ref()).filter(|open| !open.is_worded).map(|open| ends(open));
        self.closed.extend(picks.iter().map(|pick| pick.node));
        self.reached.extend(picks.iter().map(|pick| pick.node).chain(open.iter().flatten().copied()));
        (self.picks, self.open) = (picks, open);
    }

    /// Whether a list of nodes fits each pattern that can be told here. `above` is the list in the row above.
    fn fit_nodes(&self, context: &Context, cell: &Entries, above: Option<&Entries>) -> Vec<(Pattern, bool)> {
        let (named, picked): (_, Nodes) = (nodes(cell), self.picks.iter().map(|pick| pick.node).collect());
        let goal = picked.iter().find(|&&node| context.is_goal(node));
        // One pick may stand beside those that it ties with.
        let is_picked = named == picked || cell.list.len() == 2 && named.is_superset(&picked);
        let mut fits = vec![(Pattern::Pick, goal.map_or(is_picked, |goal| named.contains(goal)))];
        if let Some(path) = path(context, cell) {
            let goes_on_to = |pick: &Facts| leads_to(context, &[&path[..], &[pick.node]].concat(), pick);
            fits.push((Pattern::Path, self.picks.iter().any(|pick| leads_to(context, &path, pick))));
            fits.push((Pattern::PathToParent, self.picks.iter().any(goes_on_to)));
        }
        if let [pick] = self.picks {
            fits.extend(pick.parent.map(|parent| (Pattern::Parent, named.len() == 1 && named.contains(&parent))));
        }
        // The goal's row may show its lists from before the pick or after it.
        let closed = if goal.is_some() { &named | &picked } else { named.clone() };
        let carries_on = above.is_some_and(|above| closed == &nodes(above) | &picked);
        fits.push((Pattern::Closed, closed == self.closed || carries_on));
        if goal.is_some() {
            return fits;
        }
        let children: Nodes =
            picked.iter().flat_map(|&node| context.space.children(node)).map(|edge| edge.to).collect();
        let is_reached = if self.open.is_some() { named == self.reached } else { named.is_superset(&self.reached) };
        fits.extend([(Pattern::Reached, is_reached), (Pattern::Children, ends(cell).is_subset(&children))]);
        fits.extend(self.open.as_ref().map(|open| (Pattern::Open, ends(cell) == *open)));
        fits
    }

    fn fit_number(&self, context: &Context, policy: &Policy, number: Number) -> Vec<(Pattern, bool)> {
        let [pick] = self.picks else { return Vec::new() };
        let h = pick.h.unwrap_or_default();
        let values = [
            (Pattern::G, pick.g),
            (Pattern::H, h),
            (Pattern::F, pick.g.plus(h)),
            (Pattern::Key, policy.weights.key(pick.g.into(), h.into()).nearest_cost()),
            (Pattern::Edge, pick.edge),
            (Pattern::Depth, Cost::whole(pick.depth.into())),
        ];
        let is_the_starts_zero = pick.depth == 0 && number == Number::ZERO;
        values.map(|(pattern, value)| (pattern, is_the_starts_zero || context.agrees(number, value))).into()
    }
}

/// The node of each entry.
fn ends(cell: &Entries) -> Nodes {
    cell.list.iter().map(|entry| entry.node).collect()
}

/// The same, but a lone `S-A-B` is three nodes.
fn nodes(cell: &Entries) -> Nodes {
    match &cell.list[..] {
        [chain] => chain.nodes().iter().copied().collect(),
        _ => ends(cell),
    }
}

/// The one path in a cell, from the start, whichever way round it is written.
fn path(context: &Context, cell: &Entries) -> Option<Vec<State>> {
    let cell = Some(context.cells.sequence(&cell.text)).filter(|cell| cell.is_all_nodes())?;
    let mut path: Vec<State> = match &cell.list[..] {
        [Written { node, parent: Some(Some(parent)), .. }] => vec![*parent, *node],
        [entry] => entry.nodes().to_vec(),
        list => list.iter().map(|entry| entry.any_parent().is_none().then_some(entry.node)).collect::<Option<_>>()?,
    };
    if *path.first()? != context.space.start() {
        path.reverse();
    }
    Some(path)
}

fn leads_to(context: &Context, path: &[State], pick: &Facts) -> bool {
    path.len() == pick.depth as usize + 1
        && path[0] == context.space.start()
        && path.iter().rev().take(2).copied().eq([pick.node].into_iter().chain(pick.parent))
        && context.space.path_cost(path) == Ok(pick.g)
}

/// How one column fares under one pattern.
#[derive(Default)]
struct Score<'t, 'a> {
    fits: usize,
    misfits: Vec<&'t Cell<'a>>,
}

/// The doubt that a column raises, if any does. `picks` has those of each step, and then any that go without saying.
pub(super) fn doubt(
    context: &Context,
    run: &Run,
    table: &Table,
    steps: &Steps,
    picks: &[Vec<Facts>],
) -> Option<Diagnostic> {
    // Where a step takes several rows, a cell may speak of any part of it.
    steps.layout.unchecked.iter().filter(|_| !steps.layout.has_split_steps).find_map(|heading| {
        let (words, suggested) = Pattern::suggested_by(heading, run)?;
        let cells: Vec<Option<&Cell>> = table.rows.iter().map(|row| cell_under(row, heading)).collect();
        let scores = score(context, run, suggested.contains(&Pattern::G), &cells, table, steps, picks);
        // A pattern needs two rows to show, and twice as many as break it.
        let holds = || scores.iter().filter(|(_, score)| score.fits >= 2.max(2 * score.misfits.len()));
        let explains = |(pattern, shift)| match pattern {
            // A wrong pick, or the end of a wrong path, is often a child too.
            Pattern::Children => !matches!(suggested, [Pattern::Pick | Pattern::Path]),
            // The path to the next pick's parent is often just this pick's, and the last row would go unseen.
            Pattern::PathToParent => shift == 0,
            _ => true,
        };
        if holds().any(|(&key, score)| score.misfits.is_empty() && explains(key)) {
            return None;
        }
        let accusing = holds().filter(|((pattern, _), _)| suggested.contains(pattern));
        let (_, best) = accusing.min_by_key(|(key, score)| (score.misfits.len(), **key))?;
        let error = best
            .misfits
            .first()?
            .at
            .error(format!("This cell does not fit its column, which in other rows has {words}."));
        Some(error.hint("Check the cell. If the column is only remarks, head it `Notes`."))
    })
}

fn cell_under<'t, 'a>(row: &'t Row<'a>, heading: &str) -> Option<&'t Cell<'a>> {
    let other = row.others.iter().find(|other| other.0 == heading).map(|other| &other.1);
    // A climb keeps no CLOSED, so that column is passed over too.
    other.or_else(|| row.cell(Column::Closed).filter(|_| heading == "CLOSED"))
}

/// Scores each pattern three times, as a cell may speak of its own row's step or of the one before or after it.
fn score<'t, 'a>(
    context: &Context,
    run: &Run,
    has_numbers: bool,
    cells: &[Option<&'t Cell<'a>>],
    table: &Table,
    steps: &Steps,
    picks: &[Vec<Facts>],
) -> FxHashMap<(Pattern, isize), Score<'t, 'a>> {
    let policy = Policy::of(run);
    let list = |at: usize| Some(context.cells.read(&(*cells.get(at)?)?.text)).filter(|list| list.is_all_nodes());
    let (mut scores, mut moment, mut row) = (FxHashMap::<_, Score>::default(), Moment::default(), None);
    for (at, picks) in picks.iter().enumerate() {
        let step = steps.list.get(at);
        moment.advance(step, picks);
        let own = step.map(|step| table.rows.partition_point(|row| row.at.line.number < step.line));
        row = own.max(row.map(|above| above + 1));
        for shift in [0, -1, 1].into_iter().filter(|_| !picks.is_empty()) {
            let Some(at) = row.and_then(|row| row.checked_add_signed(shift)) else { continue };
            let Some(&Some(cell)) = cells.get(at) else { continue };
            let fits = match has_numbers.then(|| sheet::number(&cell.text)).flatten() {
                Some(number) => moment.fit_number(context, &policy, number),
                None => list(at).map_or(Vec::new(), |named| {
                    moment.fit_nodes(context, &named, at.checked_sub(1).and_then(list).as_deref())
                }),
            };
            for (pattern, fits) in fits {
                let score = scores.entry((pattern, shift)).or_default();
                score.fits += usize::from(fits);
                score.misfits.extend((!fits).then_some(cell));
            }
        }
    }
    scores
}
