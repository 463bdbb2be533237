//! Columns of working beside a right table, such as `Next`, `Path` or `Reached`.
//!
//! Courses mean different things by such headings, so a column never makes a table wrong. But if it follows one
//! pattern in most rows, and none in all, it probably has a mistake, and a person decides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Facts;
use super::step::{Step, Steps};
use crate::check::context::Context;
use crate::check::entries::Entries;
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
    Parent,
    Closed,
    Reached,
    Open,
    /// Some or all of the pick's children. So much fits this that the heading has to suggest it.
    Children,
    G,
    H,
    F,
    Key,
    Edge,
    Depth,
}

impl Pattern {
    fn words(self) -> &'static str {
        match self {
            Pattern::Pick => "a pick",
            Pattern::Path => "the path to a pick",
            Pattern::Parent => "a pick's parent",
            Pattern::Closed => "the nodes picked so far",
            Pattern::Reached => "the nodes reached so far",
            Pattern::Open => "the nodes on OPEN",
            Pattern::Children => "a pick's children",
            Pattern::G => "a pick's g",
            Pattern::H => "a pick's h",
            Pattern::F | Pattern::Key => "a pick's f",
            Pattern::Edge => "the cost of the edge to a pick",
            Pattern::Depth => "a pick's depth",
        }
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
        let open = step.and_then(|step| step.open.as_ref()).filter(|open| !open.is_worded).map(|open| nodes(open));
        self.closed.extend(picks.iter().map(|pick| pick.node));
        self.reached.extend(picks.iter().map(|pick| pick.node).chain(open.iter().flatten().copied()));
        (self.picks, self.open) = (picks, open);
    }

    /// Whether a list of nodes fits each pattern that can be told here. `above` is the list in the row above.
    fn fit_nodes(&self, context: &Context, cell: &Entries, above: Option<&Entries>) -> Vec<(Pattern, bool)> {
        let (named, picked): (_, Nodes) = (nodes(cell), self.picks.iter().map(|pick| pick.node).collect());
        let goal = picked.iter().find(|&&node| context.is_goal(node));
        let mut fits = vec![(Pattern::Pick, goal.map_or(named == picked, |goal| named.contains(goal)))];
        if let [pick] = self.picks {
            fits.push((Pattern::Path, is_the_path(context, cell, pick)));
            fits.extend(pick.parent.map(|parent| (Pattern::Parent, named.len() == 1 && named.contains(&parent))));
        }
        // The goal's row may show its lists from before the pick or after it.
        if goal.is_some() {
            return fits;
        }
        let carries_on = above.is_some_and(|above| named == &nodes(above) | &picked);
        let children: Nodes =
            picked.iter().flat_map(|&node| context.space.children(node)).map(|edge| edge.to).collect();
        let is_reached = if self.open.is_some() { named == self.reached } else { named.is_superset(&self.reached) };
        fits.extend([
            (Pattern::Closed, named == self.closed || carries_on),
            (Pattern::Reached, is_reached),
            (Pattern::Children, named.is_subset(&children)),
        ]);
        fits.extend(self.open.as_ref().map(|open| (Pattern::Open, named == *open)));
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
        values.map(|(pattern, value)| (pattern, context.agrees(number, value))).into()
    }
}

fn nodes(cell: &Entries) -> Nodes {
    match &cell.list[..] {
        [chain] => chain.nodes().iter().copied().collect(),
        list => list.iter().map(|entry| entry.node).collect(),
    }
}

fn is_the_path(context: &Context, cell: &Entries, pick: &Facts) -> bool {
    let path: Vec<State> = cell.list.iter().flat_map(|entry| entry.nodes()).copied().collect();
    let add = |cost: Cost, &[from, to]: &[State; 2]| Some(cost.plus(context.space.edge_cost(from, to)?));
    path.len() == pick.depth as usize + 1
        && path[0] == context.space.start()
        && path.iter().rev().take(2).copied().eq([pick.node].into_iter().chain(pick.parent))
        && path.array_windows().try_fold(Cost::ZERO, add) == Some(pick.g)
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
        let cells: Vec<Option<&Cell>> = table.rows.iter().map(|row| cell_under(row, heading)).collect();
        cells.iter().flatten().next()?;
        let scores = score(context, run, heading, &cells, table, steps, picks);
        // A pattern needs two rows to show, and twice as many as break it.
        let holds = scores.iter().filter(|(_, score)| score.fits >= 2.max(2 * score.misfits.len()));
        // A climb's `Best neighbour` is its next pick, and not just any child.
        let may_be_children = !run.algorithm.is_local() && parse(Rule::about_children, heading).is_some();
        let telling = holds.filter(|((pattern, _), _)| *pattern != Pattern::Children || may_be_children);
        let (&(pattern, _), best) = telling.min_by_key(|(key, score)| (score.misfits.len(), **key))?;
        let message = format!("This cell does not fit its column, which in other rows has {}.", pattern.words());
        Some(
            best.misfits
                .first()?
                .at
                .error(message)
                .hint("Check the cell. If the column is only remarks, head it `Notes`."),
        )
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
    heading: &str,
    cells: &[Option<&'t Cell<'a>>],
    table: &Table,
    steps: &Steps,
    picks: &[Vec<Facts>],
) -> FxHashMap<(Pattern, isize), Score<'t, 'a>> {
    let (policy, has_numbers) = (Policy::of(run), parse(Rule::amount_column, heading).is_some());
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
