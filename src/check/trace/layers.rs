//! Checks a table of hill climbing or beam search: each row is a layer and its candidates.

use rustc_hash::FxHashSet;

use super::compare::{Comparer, Expected, unpaired};
use super::figures::Figures;
use super::step::{Cell, Step, Steps};
use super::walk::{Flaw, Tally};
use super::{Facts, Fault, Mistake, OwnResult, TraceFinding, Unshown};
use crate::check::context::Context;
use crate::check::seen::{Misreading, Seen, is_unknown};
use crate::check::written::Written;
use crate::exercise::Working;
use crate::number::{Cost, Number};
use crate::search::beam::Beam;
use crate::search::{Policy, Run, Status, Ties};
use crate::sheet::{Column, Quantity};
use crate::space::{Space, State};

struct Climb<'a> {
    beam: Beam<'a>,
    space: &'a dyn Space,
    comparer: Comparer<'a>,
    any_tie_will_do: bool,
    /// Whether OPEN has only the candidates that the beam keeps.
    shows_only_the_kept: bool,
    /// The nodes moved to so far, if no row lists one of them as a candidate.
    left_behind: Option<FxHashSet<State>>,
    /// What the next layer is chosen from, best first, with the student's own h.
    candidates: Vec<Expected>,
    /// The best h of the last layer.
    present: Option<Facts>,
    goal: Option<Expected>,
}

impl Climb<'_> {
    fn expect(&self, id: crate::search::EntryId) -> Expected {
        Expected { id, facts: Facts::of(self.beam.tree(), self.space, id, Some(self.beam.h(id).into())) }
    }

    fn is_stuck(&self) -> bool {
        self.candidates.first().is_none_or(|best| self.present.is_some_and(|present| best.facts.key >= present.key))
    }

    fn right_layer(&self) -> Vec<Expected> {
        self.candidates.iter().copied().take(self.beam.width()).collect()
    }

    /// Moves to the layer that the row names.
    fn layer(&mut self, step: &Step) -> (Vec<Expected>, Option<Fault>) {
        let right = self.right_layer();
        let ended = match self.present {
            _ if self.goal.is_some() => Some(Fault::AfterTheEnd { goal: self.goal.map(|goal| goal.facts.node) }),
            Some(present) if self.is_stuck() => {
                Some(Fault::NoLower { best: self.candidates.first().map(|best| best.facts), present })
            }
            _ => None,
        };
        let Some(cell) = step.pick.as_ref().filter(|cell| !cell.list.is_empty()) else { return (right, ended) };
        let written: Vec<&Written> = cell.list.iter().collect();
        let pairing = self.comparer.pair(self.beam.tree(), &written, &self.candidates);
        let mut layer = Vec::new();
        let mut fault = ended;
        for (entry, &(place, _)) in written.iter().zip(&pairing) {
            let expected = place.map(|place| self.candidates[place]).unwrap_or_else(|| self.invent(entry));
            fault = fault.or_else(|| self.comparer.fault(self.beam.tree(), entry, &expected, &[]));
            layer.push(expected);
        }
        layer.sort_by_key(|entry| (entry.facts.key, entry.facts.node));
        let same = |(a, b): (&Expected, &Expected)| {
            a.facts.key == b.facts.key && (self.any_tie_will_do || a.facts.node == b.facts.node)
        };
        // The last row may name just the goal.
        let is_just_the_goal = matches!(&layer[..], [goal] if self.space.is_goal(goal.facts.node) && right.iter().any(|entry| entry.id == goal.id));
        let is_right = is_just_the_goal
            || layer.len() == right.len()
                && layer.iter().zip(&right).all(same)
                && pairing.iter().all(|pair| pair.0.is_some());
        (layer, fault.or((!is_right).then(|| Fault::Layer { right: right.iter().map(|entry| entry.facts).collect() })))
    }

    fn invent(&mut self, entry: &Written) -> Expected {
        let parent = self.beam.layer.first().copied();
        let id = self.beam.invent(entry.node, parent);
        self.expect(id)
    }

    /// Judges the candidates, and takes on the student's.
    fn candidates(&mut self, cell: &Cell, working: Working) -> Option<Fault> {
        let written: Vec<&Written> = cell.list.iter().collect();
        let expected = std::mem::take(&mut self.candidates);
        let pairing = self.comparer.pair(self.beam.tree(), &written, &expected);
        let mut fault = None;
        for (entry, &(place, fits)) in written.iter().zip(&pairing) {
            let mut candidate = place.map(|place| expected[place]).unwrap_or_else(|| self.invent(entry));
            let extra = Fault::Extra {
                node: entry.node,
                is_the_pick: false,
                is_closed: false,
                kept: expected.iter().take(256).map(|kept| kept.facts).find(|kept| kept.node == entry.node),
                offer: None,
            };
            if !fits {
                fault = fault.or_else(|| {
                    self.comparer
                        .fault(self.beam.tree(), entry, &candidate, &[])
                        .filter(|_| place.is_some() || entry.stranger.is_some())
                        .or(Some(extra))
                });
                let h = self
                    .comparer
                    .figures
                    .claims(entry)
                    .into_iter()
                    .find(|claim| matches!(claim.0, Quantity::H | Quantity::Key))
                    .map(|claim| claim.1);
                candidate.facts.key = h.or(candidate.facts.key);
                candidate.facts.h = h.map(Number::nearest_cost).or(candidate.facts.h);
            }
            self.candidates.push(candidate);
        }
        self.candidates.sort_by_key(|entry| (entry.facts.key, entry.facts.node));
        let lacks_keys = working.key && !written.iter().all(|entry| self.comparer.figures.shows_key(entry));
        fault
            .or_else(|| {
                let kept = &expected[..self.beam.width().min(expected.len())];
                let is_the_last = kept.iter().any(|entry| self.space.is_goal(entry.facts.node))
                    || self.present.is_some_and(|present| kept.iter().all(|entry| entry.facts.key >= present.key));
                // A node that was met before may be left out wherever that changes nothing.
                let listed: FxHashSet<State> = written.iter().map(|entry| entry.node).collect();
                let is_met =
                    |node| listed.contains(&node) || self.left_behind.as_ref().is_some_and(|left| left.contains(&node));
                let is_due = |entry: &&Expected| match kept.iter().any(|kept| kept.id == entry.id) {
                    true => !(is_the_last && is_met(entry.facts.node)),
                    false => !self.shows_only_the_kept && !is_met(entry.facts.node),
                };
                unpaired(&pairing, &expected)
                    .find(is_due)
                    .map(|entry| Fault::Missing { entry: entry.facts, offer: None })
            })
            .or(lacks_keys.then_some(Fault::NotShown(Unshown::Key)))
    }
}

/// Whether no row lists a node that the table has already moved to.
fn never_looks_back(steps: &Steps, start: State) -> bool {
    let mut left = FxHashSet::from_iter([start]);
    steps.list.iter().all(|step| {
        left.extend(step.picks().iter().map(|entry| entry.node));
        step.open.iter().flat_map(|open| &open.list).all(|entry| !left.contains(&entry.node))
    })
}

pub(super) fn judge(context: &Context, run: &Run, working: Working, steps: &Steps) -> TraceFinding {
    let space = Seen::new(context.world, Misreading::None);
    let figures = Figures::new(&Policy::of(run), &steps.quantities, context.world.has_rounded_costs());
    let comparer = Comparer { names: &context.cells.names, figures, carried: Default::default() };
    let mut climb = Climb {
        beam: Beam::new(&space, run),
        space: &space,
        comparer,
        any_tie_will_do: run.rules.ties == Ties::Any,
        shows_only_the_kept: false,
        left_behind: never_looks_back(steps, space.start()).then(FxHashSet::default),
        candidates: Vec::new(),
        present: None,
        goal: None,
    };
    climb.candidates = vec![climb.expect(climb.beam.layer[0])];
    let (width, lists) = (climb.beam.width(), || steps.list.iter().flat_map(|step| &step.open));
    climb.shows_only_the_kept = lists().all(|open| open.list.len() <= width)
        && (width > 1 && lists().count() > 1 || steps.list.iter().any(|step| step.children.is_some()));
    let (mut tally, mut order) = (Tally::new(context, steps), Vec::new());
    let mut shows_candidates = true;
    for (index, step) in steps.list.iter().enumerate().filter(|(_, step)| !step.has_no_pick) {
        let (layer, fault) = climb.layer(step);
        tally.note_picks(layer.iter().map(|entry| entry.facts));
        let mut flaw = fault.map(|fault| Flaw { fault, column: Column::Pick, row: step.row, line: step.pick_line() });
        order.extend(layer.iter().map(|entry| entry.facts.node));
        climb.left_behind.iter_mut().for_each(|left| left.extend(layer.iter().map(|entry| entry.facts.node)));
        climb.goal = climb.goal.or(layer.iter().copied().find(|entry| space.is_goal(entry.facts.node)));
        climb.present = layer.first().map(|entry| entry.facts);
        climb.beam.layer = layer.iter().map(|entry| entry.id).collect();
        let right: Vec<Expected> = climb.beam.candidates().into_iter().map(|id| climb.expect(id)).collect();
        climb.candidates.clone_from(&right);
        shows_candidates = step.open.is_some();
        let mut cells = Vec::new();
        if let Some(cell) = step.open.as_ref().filter(|_| climb.goal.is_none())
            && let Some(fault) = climb.candidates(cell, working).filter(|_| flaw.is_none())
        {
            flaw = Some(Flaw { fault, column: Column::Open, row: cell.row, line: cell.line });
            cells.push(climb.comparer.side_by_side(
                climb.beam.tree(),
                Column::Open,
                cell,
                &cell.list.iter().collect::<Vec<_>>(),
                &right,
                cell.list.first(),
            ));
        }
        if let Some(flaw) = flaw.as_ref().filter(|_| tally.finding.first_mistake.is_none()) {
            tally.finding.first_mistake = Some(Mistake {
                cells,
                pick: climb.present.map(|facts| facts.node).filter(|&node| !is_unknown(node)),
                ..Mistake::new(flaw, index)
            });
        }
        tally.add(true, flaw.as_ref());
    }
    let next = if climb.goal.is_some() || climb.is_stuck() { Vec::new() } else { climb.right_layer() };
    if let Some(goal) = next.iter().find(|entry| shows_candidates && space.is_goal(entry.facts.node)) {
        order.extend(next.iter().map(|entry| entry.facts.node));
        climb.goal = Some(*goal);
        tally.note_picks(next.iter().map(|entry| entry.facts));
        if tally.last_is_right {
            tally.add(true, None);
        }
    }
    let is_complete = climb.goal.is_some() || next.is_empty();
    let status = is_complete.then_some(if climb.goal.is_some() { Status::Solved } else { Status::Stuck });
    let cost: Option<Cost> = climb.goal.map(|goal| goal.facts.g);
    let path = climb.goal.map(|goal| climb.beam.tree().path(goal.id));
    let own = OwnResult { status, order, path, cost, picks: std::mem::take(&mut tally.picks) };
    let next_pick = next.first().filter(|_| !is_complete).map(|entry| entry.facts.node);
    TraceFinding { own, next_pick, ..tally.finish(context.part.outcome(run).counted_rows, is_complete) }
}
