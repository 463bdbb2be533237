//! The first mistaken row, set beside the row that belongs there.

use super::compare::{Comparer, Expected};
use super::step::Cell;
use super::walk::{Flaw, Walk};
use super::{Facts, Fault};
use crate::check::seen::label;
use crate::check::written::Written;
use crate::search::{Pick, PickKind, Tree};
use crate::sheet::{Column, Quantity};
use crate::space::State;

/// One entry as it is to be shown. Entries that agree have the same identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub text: String,
    pub identity: usize,
}

/// One cell of the mistaken row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compared {
    pub column: Column,
    /// In the student's own text.
    pub yours: Vec<Shown>,
    /// In the student's notation.
    pub right: Vec<Shown>,
    pub order_counts: bool,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    /// The line that holds the wrong cell.
    pub line: usize,
    /// From 1. An initial state is row 0.
    pub row: usize,
    pub column: Column,
    pub fault: Fault,
    /// The node that should have been picked for the row.
    pub pick: Option<State>,
    /// The cells of that row. Empty where no row belongs there.
    pub cells: Vec<Compared>,
    pub(super) step: usize,
}

impl Mistake {
    pub(super) fn new(flaw: &Flaw, step: usize) -> Mistake {
        Mistake {
            line: flaw.line,
            row: flaw.row,
            column: flaw.column,
            fault: flaw.fault.clone(),
            pick: None,
            cells: Vec::new(),
            step,
        }
    }
}

/// Describes the flaw in the step at `index`, from a walk that stands just before it.
pub(super) fn describe(mut walk: Walk, index: usize, flaw: &Flaw) -> Mistake {
    let mut mistake = Mistake::new(flaw, index);
    let step = &walk.steps.list[index];
    let is_initial =
        [&step.initial_open, &step.initial_closed].into_iter().flatten().any(|cell| cell.line == flaw.line)
            && flaw.column != Column::Pick
            && (flaw.row < step.row || walk.steps.layout.open_before || flaw.fault == Fault::Initial);
    if is_initial
        || step.earlier.iter().any(|earlier| earlier.1.line == flaw.line)
            && matches!(flaw.fault, Fault::Initial | Fault::NotAsLeft)
        || matches!(
            flaw.fault,
            Fault::AfterTheEnd { .. } | Fault::PassNotFinished { .. } | Fault::Bound { .. } | Fault::NotShown(_)
        )
    {
        return mistake;
    }
    walk.picks_rightly = true;
    let Some(pick) = walk.step(index).pick else { return mistake };
    mistake.pick = Some(pick.node);
    walk.list_open();
    let in_this_row = |cell: &&Cell| cell.row == flaw.row;
    let sample = walk
        .steps
        .list
        .iter()
        .skip(index)
        .chain(&walk.steps.list)
        .flat_map(|step| &step.open)
        .find_map(|open| open.list.iter().find(|entry| entry.stranger.is_none()));
    if let Some(cell) = step.pick.as_ref().filter(in_this_row) {
        let key = walk.search.key_for(pick.node, walk.search.tree()[pick.entry].g);
        let right =
            Expected { id: pick.entry, facts: Facts::of(walk.search.tree(), walk.search.space(), pick.entry, key) };
        mistake.cells.push(walk.comparer.side_by_side(
            walk.search.tree(),
            Column::Pick,
            cell,
            &cell.list.iter().collect::<Vec<_>>(),
            &[right],
            cell.list.first(),
        ));
    }
    if let Some(cell) = step.open.as_ref().filter(in_this_row) {
        let written = walk.in_picking_order(cell);
        let mut compared =
            walk.comparer.side_by_side(walk.search.tree(), Column::Open, cell, &written, &walk.expected, sample);
        compared.order_counts = walk.order_counts(cell);
        if walk.steps.layout.next_is_last {
            compared.yours.reverse();
            compared.right.reverse();
        }
        mistake.cells.push(compared);
    }
    if let Some(cell) = step.closed.as_ref().filter(in_this_row) {
        mistake.cells.push(closed(&mut walk, cell, pick));
    }
    if matches!(flaw.column, Column::Parents | Column::Children) {
        mistake.cells.clear();
    }
    mistake
}

fn closed(walk: &mut Walk, cell: &Cell, pick: Pick) -> Compared {
    let is_a_change = walk.steps.layout.closed_is_change;
    let mut right = if is_a_change { Vec::new() } else { walk.search.closed() };
    if is_a_change && pick.kind != PickKind::Goal || pick.kind == PickKind::Goal && cell.holds(pick.node) {
        right.push(pick.node);
    }
    let shown = |text, node: State| Shown { text, identity: node.0 as usize };
    Compared {
        column: Column::Closed,
        yours: cell.list.iter().map(|entry| shown(walk.comparer.as_typed(cell, entry), entry.node)).collect(),
        right: right
            .into_iter()
            .map(|node| {
                shown(format!("{}{}", if is_a_change { "+" } else { "" }, walk.search.space().label(node)), node)
            })
            .collect(),
        order_counts: false,
    }
}

impl Comparer<'_> {
    fn as_typed(&self, cell: &Cell, entry: &Written) -> String {
        match cell.text_of(entry) {
            "" => entry.stranger.clone().unwrap_or_else(|| label(self.names.space, entry.node)),
            text => text.to_string(),
        }
    }

    /// Sets a list beside the right one, which is written in the manner of `sample`.
    pub(super) fn side_by_side(
        &mut self,
        tree: &Tree,
        column: Column,
        cell: &Cell,
        written: &[&Written],
        expected: &[Expected],
        sample: Option<&Written>,
    ) -> Compared {
        let pairing = self.pair(tree, written, expected);
        let mut like: Vec<Option<&Written>> = vec![sample; expected.len()];
        let mut yours = Vec::new();
        for (at, (entry, &(place, fits))) in written.iter().zip(&pairing).enumerate() {
            place.into_iter().for_each(|place| like[place] = Some(entry));
            yours.push(Shown {
                text: self.as_typed(cell, entry),
                identity: place.filter(|_| fits).unwrap_or(expected.len() + at),
            });
        }
        let mut right: Vec<Shown> = expected
            .iter()
            .zip(like)
            .enumerate()
            .map(|(identity, (entry, like))| Shown { text: self.in_the_manner_of(like, tree, entry), identity })
            .collect();
        for entry in yours.iter().filter(|entry| entry.identity < expected.len()) {
            right[entry.identity].text.clone_from(&entry.text);
        }
        Compared { column, yours, right, order_counts: false }
    }

    fn in_the_manner_of(&self, sample: Option<&Written>, tree: &Tree, entry: &Expected) -> String {
        let (facts, label) = (&entry.facts, |node| label(self.names.space, node));
        let Some(sample) = sample else { return label(facts.node) };
        let value = |quantity| self.figures.value(quantity, facts).map_or("?".to_string(), |value| value.to_string());
        let claims = self.figures.claims(sample);
        let letter = |quantity| ["g", "h", "f", "d", "key", "cost"][quantity as usize];
        let figures = match (&sample.sum, facts.h) {
            (Some(_), Some(h)) if claims.iter().any(|claim| claim.0 == Quantity::H) => {
                let h = if facts.key == Some(h.into()) {
                    h.into()
                } else {
                    facts.key.map_or(h.into(), |key| key.minus(facts.g.into()))
                };
                format!("{}+{h}={}", facts.g, h.plus(facts.g.into()))
            }
            (Some(_), _) => value(Quantity::G),
            _ if !sample.named.is_empty() => sample
                .named
                .iter()
                .map(|claim| format!("{}={}", letter(claim.0), value(claim.0)))
                .collect::<Vec<_>>()
                .join(","),
            _ => claims.iter().map(|claim| value(claim.0)).collect::<Vec<_>>().join(","),
        };
        let name = if sample.path.is_empty() {
            label(facts.node)
        } else {
            tree.path(entry.id).into_iter().map(label).collect::<Vec<_>>().join("-")
        };
        match (sample.parent.map(|_| facts.parent.map_or("nil".to_string(), label)), figures.is_empty()) {
            (Some(parent), true) => format!("({name},{parent})"),
            (Some(parent), false) => format!("({name},{parent},{figures})"),
            (None, true) => name,
            (None, false) => format!("{name}({figures})"),
        }
    }
}
