//! Judges a row's OPEN, CLOSED, parents and children, and takes on the student's where they differ.

use rustc_hash::FxHashSet;

use super::compare::{Expected, Pairing, offer_of, unpaired};
use super::step::{Cell, Step};
use super::walk::{Flaw, Walk};
use super::{Facts, Fault, Unshown};
use crate::check::seen::{edge_cost, is_unknown};
use crate::check::written::Written;
use crate::number::Cost;
use crate::search::{Discipline, Item, Pick, PickKind, Status};
use crate::sheet::Column;
use crate::space::State;

impl Walk<'_> {
    pub(super) fn lists(&mut self, index: usize, pick: Pick) -> Option<Flaw> {
        let step = &self.steps.list[index];
        let is_last = index + 1 == self.steps.list.len();
        let ends_here = pick.kind == PickKind::Goal || self.search.status() == Some(Status::Solved) && is_last;
        let says_nothing = |cell: &&Cell| {
            ends_here
                && (cell.list.is_empty()
                    || cell.is_worded && cell.list.iter().all(|entry| self.search.space().is_goal(entry.node)))
        };
        let [open, closed, parents, children] = [&step.open, &step.closed, &step.parents, &step.children]
            .map(|cell| cell.as_ref().filter(|cell| !says_nothing(cell)));
        self.list_open();
        let flaw = |column, cell: &Cell, fault| Flaw { fault, column, row: cell.row, line: cell.line };
        let unshown = (!ends_here).then(|| self.unshown(step)).flatten();
        let in_children = children
            .filter(|_| pick.kind != PickKind::Goal)
            .and_then(|cell| Some(flaw(Column::Children, cell, self.children(cell, pick)?)));
        let in_open = open.and_then(|cell| Some(flaw(Column::Open, cell, self.open(index, cell, pick, ends_here)?)));
        let in_closed = closed.and_then(|cell| Some(flaw(Column::Closed, cell, self.closed(cell, pick)?)));
        let in_parents = parents.and_then(|cell| Some(flaw(Column::Parents, cell, self.parents(cell, open, pick)?)));
        [in_open, in_closed, in_parents, in_children, unshown].into_iter().flatten().min_by_key(|flaw| flaw.row)
    }

    /// Whether the order of this list is part of the answer.
    pub(super) fn order_counts(&self, cell: &Cell) -> bool {
        !self.search.policy().has_keys() && (!cell.in_braces || self.working.is_required())
    }

    /// A list's entries, with the next pick first.
    pub(super) fn in_picking_order<'c>(&self, cell: &'c Cell) -> Vec<&'c Written> {
        let entries = cell.list.iter();
        if self.steps.layout.next_is_last { entries.rev().collect() } else { entries.collect() }
    }

    fn open(&mut self, index: usize, cell: &Cell, pick: Pick, ends_here: bool) -> Option<Fault> {
        let tree = self.search.tree();
        let agrees = match self.steps.layout.next_is_last {
            true => self.comparer.agree_in_order(tree, cell.list.iter().rev(), &self.expected),
            false => self.comparer.agree_in_order(tree, cell.list.iter(), &self.expected),
        };
        if agrees || self.shows_the_next_pass(cell) {
            return None;
        }
        self.allow_for_omissions(index, cell, ends_here);
        let written = self.in_picking_order(cell);
        let pairing = self.comparer.pair(self.search.tree(), &written, &self.expected);
        let fault = self.open_fault(&written, &pairing, pick, self.order_counts(cell));
        match fault {
            Some(_) if self.follows => self.take_on_open(&written, &pairing, pick, self.order_counts(cell)),
            None if self.search.policy().has_keys() && !cell.in_braces && !self.is_sorted(&pairing) => {
                self.unsorted_row.get_or_insert(cell.row);
            }
            _ => {}
        }
        fault
    }

    /// Where rows show OPEN before their pick, the row after a pass's last shows the start again.
    fn shows_the_next_pass(&self, cell: &Cell) -> bool {
        self.steps.layout.open_before
            && self.search.policy().deepens
            && self.expected.is_empty()
            && cell.list.len() == 1
            && cell.holds(self.search.space().start())
    }

    /// A generated goal need not be put on OPEN, and discards that have no row need not be shown before the next pick.
    fn allow_for_omissions(&mut self, index: usize, cell: &Cell, ends_here: bool) {
        if let Some(goal) = self.search.goal().filter(|&goal| ends_here && !cell.holds(self.search.tree()[goal].node)) {
            self.items.retain(|item| item.entry() != goal);
            self.expected.retain(|entry| entry.id != goal);
        }
        let discards = self.items.iter().take_while(|item| self.search.would_discard(item.entry())).count();
        let next = self.steps.list.get(index + 1).and_then(Step::picked);
        if self.steps.layout.open_before
            && discards > 0
            && cell.list.len() + discards == self.items.len()
            && next == self.expected.get(discards).map(|entry| entry.facts.node)
        {
            self.skip_discards();
            self.list_open();
        }
    }

    fn is_sorted(&self, pairing: &Pairing) -> bool {
        let keys = || pairing.iter().filter_map(|pair| self.expected[pair.0?].facts.key);
        keys().is_sorted() || keys().rev().is_sorted()
    }

    fn open_fault(&self, written: &[&Written], pairing: &Pairing, pick: Pick, order_counts: bool) -> Option<Fault> {
        let pairs = || written.iter().zip(pairing);
        let extra = pairs().find(|(_, pair)| pair.0.is_none()).map(|(entry, _)| match &entry.stranger {
            Some(name) => self.comparer.no_such_node(name),
            None => Fault::Extra {
                node: entry.node,
                is_the_pick: entry.node == pick.node,
                is_closed: self.search.is_closed(entry.node),
                kept: self.expected.iter().map(|kept| kept.facts).find(|kept| kept.node == entry.node),
                offer: offer_of(&self.offers, entry.node),
            },
        });
        let missing = || {
            unpaired(pairing, &self.expected).next().map(|entry| Fault::Missing {
                entry: entry.facts,
                offer: offer_of(&self.offers, entry.facts.node).filter(|offer| offer.entry == Some(entry.id)),
            })
        };
        let wrong = || {
            pairs().filter(|(_, pair)| !pair.1).find_map(|(entry, pair)| {
                self.comparer.fault(self.search.tree(), entry, &self.expected[pair.0?], &self.offers)
            })
        };
        let misplaced = || {
            let (at, pair) = pairing.iter().enumerate().find(|(at, pair)| order_counts && pair.0 != Some(*at))?;
            let (first, second) = (self.expected[at], self.expected[pair.0?]);
            let is_new = |entry: Expected| self.search.is_newest_child(entry.id) && pick.kind == PickKind::Expanded;
            Some(Fault::Order {
                first: first.facts,
                second: second.facts,
                first_is_new: is_new(first),
                second_is_new: is_new(second),
            })
        };
        extra.or_else(missing).or_else(wrong).or_else(misplaced)
    }

    /// Makes the student's OPEN the engine's. What a row does not say is kept from the step that made it.
    fn take_on_open(&mut self, written: &[&Written], pairing: &Pairing, pick: Pick, order_counts: bool) {
        // Where the order is not written, an invented entry stands where a new child would.
        let new_place = if self.search.policy().discipline == Discipline::Stack { 0 } else { usize::MAX };
        let mut items: Vec<(usize, Item)> = Vec::with_capacity(written.len());
        for (entry, &(place, fits)) in written.iter().zip(pairing) {
            items.push(match place {
                Some(place) if fits => (place + 1, self.items[place]),
                Some(place) => {
                    let item = self.kept_as_it_was(self.expected[place], entry).unwrap_or(self.items[place]);
                    (place + 1, self.adopt_as_written(item, entry))
                }
                None => (new_place, self.invent(entry, Some(pick.entry))),
            });
        }
        if !order_counts {
            items.sort_by_key(|item| item.0);
        }
        self.search.restate_open(&items.into_iter().map(|item| item.1).collect::<Vec<_>>());
        self.list_open();
    }

    /// An entry that still has the g which this step replaced is the old entry, and so has the old parent.
    fn kept_as_it_was(&mut self, new: Expected, written: &Written) -> Option<Item> {
        let replaced = self.offers.iter().find(|offer| offer.entry == Some(new.id))?.replaced?;
        let (old, parent) = (self.search.tree()[replaced], self.search.tree().parent(replaced));
        (written.has_figures() && self.comparer.figures.implied(written, &new.facts).0 == old.g)
            .then(|| self.search.invent(old.node, old.g, parent))
    }

    fn closed(&mut self, cell: &Cell, pick: Pick) -> Option<Fault> {
        let is_right = |entry: &Written| {
            self.search.is_closed(entry.node)
                || entry.node == pick.node && pick.kind == PickKind::Goal
                || Some(entry.node) == self.search.goal().map(|goal| self.search.tree()[goal].node)
                    && pick.kind == PickKind::Goal
        };
        let extra = |walk: &Self, entry: &Written| match entry.stranger.as_ref().filter(|_| is_unknown(entry.node)) {
            Some(name) => walk.comparer.no_such_node(name),
            None => Fault::WronglyClosed {
                node: entry.node,
                is_on_open: walk.expected.iter().any(|open| open.facts.node == entry.node),
                offer: offer_of(&walk.offers, entry.node),
            },
        };
        if self.steps.layout.closed_is_change && cell.list.iter().all(|entry| entry.joins.is_some())
            || self.steps.layout.closed_is_change && cell.list.len() == 1 && cell.holds(pick.node)
        {
            let wrong = cell.list.iter().find(|entry| {
                if entry.joins == Some(false) { self.search.is_closed(entry.node) } else { entry.node != pick.node }
            });
            let is_new = self.search.closed_entry(pick.node) == Some(pick.entry)
                && self.search.last_closed() == Some(pick.node)
                && self.last_pick.is_none_or(|last| last.node != pick.node);
            return wrong
                .map(|entry| extra(self, entry))
                .or((is_new && !cell.holds(pick.node))
                    .then_some(Fault::NotClosed { node: pick.node, is_the_pick: true }));
        }
        let wrong = cell.list.iter().find(|entry| !is_right(entry));
        let listed = || cell.list.iter().map(|entry| entry.node).filter(|&node| self.search.is_closed(node));
        // Distinct small states are counted in one word, as that is nearly every CLOSED.
        let distinct =
            match listed().try_fold(0u128, |set, node| Some(set | 1u128.checked_shl(node.0.try_into().ok()?)?)) {
                Some(set) => set.count_ones() as usize,
                None => listed().collect::<FxHashSet<State>>().len(),
            };
        if wrong.is_none() && distinct == self.search.closed_count() {
            return None;
        }
        let written: FxHashSet<State> = cell.list.iter().map(|entry| entry.node).collect();
        let mut missing = self.search.closed();
        missing.retain(|node| !written.contains(node));
        let fault = wrong
            .map(|entry| extra(self, entry))
            .or(missing.last().map(|&node| Fault::NotClosed { node, is_the_pick: node == pick.node }));
        if self.follows {
            missing.into_iter().for_each(|node| self.search.restate_unclosed(node));
            for &node in &written {
                if !self.search.is_closed(node) {
                    let on_open =
                        self.expected.iter().take(256).find(|open| open.facts.node == node).map(|open| open.facts.g);
                    let item = self.search.invent(node, on_open.unwrap_or(Cost::ZERO), Some(pick.entry));
                    self.search.restate_closed(item.entry());
                }
            }
        }
        fault
    }

    /// A parents column holds `A←S`, or the pick's parent, or a parent for each entry of OPEN.
    fn parents(&mut self, cell: &Cell, open: Option<&Cell>, pick: Pick) -> Option<Fault> {
        let mut first_fault = None;
        let mut by_node: rustc_hash::FxHashMap<State, Vec<Expected>> = Default::default();
        self.expected.iter().for_each(|entry| by_node.entry(entry.facts.node).or_default().push(*entry));
        for (node, parent, may_be_reversed) in self.parent_claims(cell, open, pick) {
            let tree = self.search.tree();
            let entries = |node: State| {
                let others =
                    self.search.closed_entry(node).into_iter().chain(Some(pick.entry).filter(|_| node == pick.node));
                let others = others.map(|id| Expected { id, facts: Facts::of(tree, self.search.space(), id, None) });
                by_node.get(&node).into_iter().flatten().copied().take(256).chain(others)
            };
            let holds = |node, parent| entries(node).any(|entry| entry.facts.parent == parent);
            // Beside OPEN as it stood before the pick, a parent may be the one that this pick replaced.
            let was_replaced = self.steps.layout.open_before
                && offer_of(&self.offers, node)
                    .is_some_and(|offer| offer.entry.is_some() && offer.fate != crate::search::Fate::Added);
            if holds(node, parent)
                || was_replaced && parent.is_some_and(|parent| edge_cost(self.search.space(), parent, node).is_some())
                || may_be_reversed && parent.is_some_and(|parent| holds(parent, Some(node)))
            {
                continue;
            }
            let entry = entries(node).next();
            let stranger = cell.list.iter().find_map(|entry| entry.stranger.as_ref()).filter(|_| first_fault.is_none());
            first_fault.get_or_insert(match (stranger, entry) {
                (Some(name), _) => self.comparer.no_such_node(name),
                (None, Some(entry)) => {
                    Fault::Parent { entry: entry.facts, written: parent, offer: offer_of(&self.offers, node) }
                }
                (None, None) => Fault::NoEntry { node },
            });
            let on_open = by_node.get(&node).and_then(|entries| entries.first()).filter(|_| self.follows);
            if let Some((entry, parent)) = on_open.zip(parent.and_then(|parent| self.search.closed_entry(parent))) {
                self.search.adopt(entry.id, parent);
            }
        }
        first_fault
    }

    /// Each node with the parent that the cell gives it, and whether an arrow leaves the direction open.
    fn parent_claims(&self, cell: &Cell, open: Option<&Cell>, pick: Pick) -> Vec<(State, Option<State>, bool)> {
        if cell.list.iter().all(|entry| entry.any_parent().is_none()) {
            let is_the_picks = |parent: &Written| Some(parent.node) == self.search.tree().parent_node(pick.entry);
            let beside_open = open.filter(|open| open.list.len() == cell.list.len() && !self.steps.layout.open_before);
            return match (&cell.list[..], beside_open) {
                // A lone name is the pick's parent, or the pick itself as the parent of its children.
                ([parent], _) if is_the_picks(parent) || parent.node == pick.node => Vec::new(),
                (parents, Some(open)) => open
                    .list
                    .iter()
                    .zip(parents)
                    .map(|(entry, parent)| (entry.node, Some(parent.node), false))
                    .collect(),
                ([parent, others @ ..], None)
                    if parent.node != pick.node && others.iter().all(|other| other.node == parent.node) =>
                {
                    vec![(pick.node, Some(parent.node), false)]
                }
                _ => Vec::new(),
            };
        }
        // In `A, B ← S`, both have the parent.
        let mut parent = None;
        let claim = |entry: &Written| {
            parent = entry.any_parent().or(parent);
            Some((entry.node, parent?, entry.path.len() == 2))
        };
        let mut claims: Vec<_> = cell.list.iter().rev().filter_map(claim).collect();
        claims.reverse();
        claims
    }

    /// A children column lists all that MoveGen gave, or only those kept, or anything between.
    fn children(&mut self, cell: &Cell, pick: Pick) -> Option<Fault> {
        let offers: rustc_hash::FxHashMap<State, _> =
            self.offers.iter().filter(|offer| offer.parent == pick.node).map(|offer| (offer.node, *offer)).collect();
        let (tree, space) = (self.search.tree(), self.search.space());
        let neighbours = if offers.len() < cell.list.len() && self.search.status().is_some() {
            space.children(pick.node)
        } else {
            Vec::new()
        };
        for entry in cell.list.iter().filter(|entry| neighbours.iter().all(|edge| edge.to != entry.node)) {
            let Some(offer) = offers.get(&entry.node) else {
                let extra =
                    Fault::Extra { node: entry.node, is_the_pick: false, is_closed: false, kept: None, offer: None };
                return Some(entry.stranger.as_ref().map_or(extra, |name| self.comparer.no_such_node(name)));
            };
            let h = space.h(offer.node);
            let key = self.search.key_for(offer.node, offer.g);
            let facts = Facts {
                node: offer.node,
                parent: Some(pick.node),
                g: offer.g,
                edge: offer.edge,
                h,
                key,
                depth: tree[pick.entry].depth + 1,
            };
            // A child's one number may as well be the cost of the edge to it.
            let names_the_edge = entry.numbers == [offer.edge.into()];
            if let Some(super::figures::Misfit::Figure(quantity, written)) =
                self.comparer.figures.misfit(entry, &facts).filter(|_| !names_the_edge)
            {
                return Some(Fault::Figure { entry: facts, quantity, written, offer: Some(*offer) });
            }
        }
        let listed: FxHashSet<State> = cell.list.iter().map(|entry| entry.node).collect();
        let left_out = self.offers.iter().find(|offer| {
            offer.parent == pick.node && offer.fate == crate::search::Fate::Added && !listed.contains(&offer.node)
        })?;
        Some(Fault::Missing {
            entry: self.expected.iter().find(|entry| Some(entry.id) == left_out.entry)?.facts,
            offer: Some(*left_out),
        })
    }

    /// The working that the question demands and the row lacks.
    fn unshown(&self, step: &Step) -> Option<Flaw> {
        if !self.working.is_required() {
            return None;
        }
        let entries = || step.open.iter().flat_map(|open| &open.list);
        let in_a_column: FxHashSet<State> =
            step.parents.iter().flat_map(|cell| &cell.list).flat_map(|entry| entry.nodes()).copied().collect();
        let has_a_bare_column = step
            .parents
            .as_ref()
            .is_some_and(|cell| !cell.list.is_empty() && cell.list.iter().all(|entry| entry.any_parent().is_none()));
        let is_new: FxHashSet<State> =
            self.offers.iter().filter(|offer| offer.fate.is_kept()).map(|offer| offer.node).collect();
        let lacks_a_parent = |entry: &Written| {
            is_new.contains(&entry.node)
                && entry.any_parent().is_none()
                && !in_a_column.contains(&entry.node)
                && !has_a_bare_column
        };
        let shows_closed = step.closed.is_some() || self.steps.layout.closed_before;
        let (column, unshown) = match () {
            () if self.working.key && !entries().all(|entry| self.comparer.figures.shows_key(entry)) => {
                (Column::Open, Unshown::Key)
            }
            () if self.working.parents && entries().any(lacks_a_parent) => (Column::Open, Unshown::Parents),
            () if self.working.closed && !shows_closed => (Column::Closed, Unshown::Closed),
            () => return None,
        };
        let (row, line) = step.open.as_ref().map_or((step.row, step.line), |open| (open.row, open.line));
        Some(Flaw { fault: Fault::NotShown(unshown), column, row, line })
    }
}
