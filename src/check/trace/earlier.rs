//! Judges the lists that a table shows before a pick.

use super::Fault;
use super::compare::unpaired;
use super::step::{Cell, Step};
use super::walk::{Flaw, Walk};
use crate::sheet::Column;

impl Walk<'_> {
    /// Before the first pick of a pass, there is only the start.
    pub(super) fn initial(&mut self, step: &Step) -> Option<Flaw> {
        let flaw = |cell: &Cell, column, fault| Some(Flaw { fault, column, row: cell.row, line: cell.line });
        if let Some(open) = &step.initial_open {
            self.list_open();
            let fault = match (&open.list[..], self.expected.first()) {
                ([written], Some(start)) if written.node == start.facts.node => {
                    self.comparer.fault(self.search.tree(), written, start, &[])
                }
                _ => Some(Fault::Initial),
            };
            if let Some(fault) = fault {
                return flaw(open, Column::Open, fault);
            }
        }
        let closed = step
            .initial_closed
            .as_ref()
            .filter(|closed| closed.list.iter().any(|entry| !self.search.is_closed(entry.node)))?;
        flaw(closed, Column::Closed, Fault::Initial)
    }

    /// Lists that are shown again before a pick are those that the step above left.
    pub(super) fn earlier(&mut self, step: &Step) -> Option<Flaw> {
        let (column, cell) = step.earlier.iter().find(|(column, cell)| match column {
            Column::Open => !self.is_open_as_it_was(cell, step),
            _ => !self.steps.layout.closed_is_change && !self.is_closed_as_it_was(cell, step),
        })?;
        let fault = if self.search.is_at_start_of_pass() { Fault::Initial } else { Fault::NotAsLeft };
        Some(Flaw { fault, column: *column, row: cell.row, line: cell.line })
    }

    /// The pick may have left it already, and so may the entries that will be discarded.
    fn is_open_as_it_was(&mut self, cell: &Cell, step: &Step) -> bool {
        self.list_open();
        let written = self.in_picking_order(cell);
        let pairing = self.comparer.pair(self.search.tree(), &written, &self.expected);
        let mut missing = unpaired(&pairing, &self.expected).filter(|entry| !self.search.would_discard(entry.id));
        pairing.iter().all(|pair| pair.1)
            && (!self.order_counts(cell) || pairing.is_sorted())
            && missing
                .next()
                .is_none_or(|entry| Some(entry.facts.node) == step.picked() && !cell.holds(entry.facts.node))
            && missing.next().is_none()
    }

    /// The pick may have joined it already.
    fn is_closed_as_it_was(&mut self, cell: &Cell, step: &Step) -> bool {
        let written: rustc_hash::FxHashSet<_> = cell.list.iter().map(|entry| entry.node).collect();
        let closed = written.iter().filter(|&&node| self.search.is_closed(node)).count();
        closed == self.search.closed_count()
            && written.iter().all(|&node| self.search.is_closed(node) || Some(node) == step.picked())
    }
}
