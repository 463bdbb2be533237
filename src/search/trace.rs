//! A whole run: its outcome, and its rows on demand.
//!
//! Rows are never stored. The engine is deterministic, so asking for them runs it again, and memory
//! stays linear however long the lists grow.

use super::beam::Beam;
use super::{EntryId, Offer, Pass, Pick, PickKind, Policy, Run, Search, Status, Tree};
use crate::number::{Cost, Number};
use crate::space::{Space, State};

/// How a run ended, and what it found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Status,
    /// The nodes picked, the goal included and discarded picks left out.
    pub order: Vec<State>,
    pub path: Option<Vec<State>>,
    pub cost: Option<Cost>,
    /// The picks that were closed.
    pub expanded: usize,
    pub peak_open: usize,
    /// All the rows, and those that were not discarded picks.
    pub rows: usize,
    pub counted_rows: usize,
    pub passes: Vec<Pass>,
}

impl Outcome {
    pub fn of(space: &dyn Space, run: &Run) -> Outcome {
        if run.algorithm.is_local() {
            return Outcome::of_beam(Beam::new(space, run));
        }
        Outcome::of_search(Search::new(space, Policy::of(run)), |search| search.step(&mut ()))
    }

    /// Carries a search to its end, making each pick with `step`.
    #[inline]
    pub fn of_search(mut search: Search, mut step: impl FnMut(&mut Search) -> Option<Pick>) -> Outcome {
        let mut outcome = Outcome::unstarted();
        while let Some(pick) = step(&mut search) {
            outcome.note(pick, search.open_count());
        }
        outcome.conclude(&search)
    }

    /// The tally before any pick.
    pub fn unstarted() -> Outcome {
        Outcome {
            status: Status::Exhausted,
            order: Vec::new(),
            path: None,
            cost: None,
            expanded: 0,
            peak_open: 1,
            rows: 0,
            counted_rows: 0,
            passes: Vec::new(),
        }
    }

    /// Adds one pick to the tally.
    #[inline]
    pub fn note(&mut self, pick: Pick, open_count: usize) {
        self.rows += 1;
        self.peak_open = self.peak_open.max(open_count);
        if pick.kind != PickKind::Discarded {
            self.order.push(pick.node);
            self.counted_rows += 1;
            self.expanded += usize::from(pick.kind != PickKind::Goal);
        }
    }

    /// Completes the tally from a search that has ended.
    pub fn conclude(self, search: &Search) -> Outcome {
        Outcome { passes: search.passes(), ..self.ended(search.status(), search.goal(), search.tree()) }
    }

    fn ended(self, status: Option<Status>, goal: Option<EntryId>, tree: &Tree) -> Outcome {
        let status = status.unwrap_or(Status::Exhausted);
        Outcome { status, path: goal.map(|goal| tree.path(goal)), cost: goal.map(|goal| tree[goal].g), ..self }
    }

    fn of_beam(mut beam: Beam) -> Outcome {
        let mut outcome = Outcome::unstarted();
        while let Some((layer, candidates)) = beam.step() {
            outcome.note_layer(&beam, &layer, candidates.len());
        }
        outcome.conclude_climb(&beam)
    }

    /// Adds one row of a local search to the tally.
    pub fn note_layer(&mut self, beam: &Beam, layer: &[EntryId], candidates: usize) {
        self.order.extend(layer.iter().map(|&id| beam.tree()[id].node));
        self.expanded += if beam.status == Some(Status::Solved) { 0 } else { layer.len() };
        self.peak_open = self.peak_open.max(candidates);
        self.rows += 1;
        self.counted_rows += 1;
    }

    /// Completes the tally from a local search that has ended.
    pub fn conclude_climb(self, beam: &Beam) -> Outcome {
        self.ended(beam.status, beam.goal().filter(|_| beam.status == Some(Status::Solved)), beam.tree())
    }
}

/// An entry as a row shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub id: EntryId,
    pub node: State,
    pub parent: Option<State>,
    pub parent_id: Option<EntryId>,
    pub g: Cost,
    /// `None` in a queue or a stack.
    pub key: Option<Number>,
}

impl Listed {
    pub fn new(tree: &Tree, id: EntryId, key: Option<Number>) -> Listed {
        Listed { id, node: tree[id].node, parent: tree.parent_node(id), parent_id: tree.parent(id), g: tree[id].g, key }
    }
}

/// One pick, with OPEN and CLOSED as they stand after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// One entry, or a beam's whole layer.
    pub picks: Vec<Listed>,
    pub kind: PickKind,
    pub bound: Option<Cost>,
    /// In picking order. For a local search, the candidates.
    pub open: Vec<Listed>,
    /// In closing order. A local search keeps none.
    pub closed: Vec<State>,
    pub offers: Vec<Offer>,
}

impl Search<'_> {
    /// OPEN as a row shows it.
    pub fn listed_open(&mut self) -> Vec<Listed> {
        self.open().into_iter().map(|item| Listed::new(self.tree(), item.entry(), self.key(item))).collect()
    }

    /// Makes one step and describes it.
    pub fn next_row(&mut self) -> Option<Row> {
        let mut offers = Vec::new();
        let pick = self.step(&mut offers)?;
        Some(self.row(pick, offers))
    }

    /// Describes the pick just made.
    pub fn row(&mut self, pick: Pick, offers: Vec<Offer>) -> Row {
        let picks = vec![Listed::new(self.tree(), pick.entry, self.key_for(pick.node, self.tree[pick.entry].g))];
        Row { picks, kind: pick.kind, bound: self.bound(), open: self.listed_open(), closed: self.closed(), offers }
    }

    /// The key that a node has with this g, for a search that has keys.
    pub fn key_for(&self, node: State, g: Cost) -> Option<Number> {
        self.policy.has_keys().then(|| self.policy.weights.key(g.into(), self.weighed_h(node).into()))
    }
}

/// The rows of a run, each made when it is asked for.
pub fn rows<'a>(space: &'a dyn Space, run: &Run) -> Box<dyn Iterator<Item = Row> + 'a> {
    if !run.algorithm.is_local() {
        let mut search = Search::new(space, Policy::of(run));
        return Box::new(std::iter::from_fn(move || search.next_row()));
    }
    let mut beam = Beam::new(space, run);
    Box::new(std::iter::from_fn(move || {
        let (layer, candidates) = beam.step()?;
        let list = |ids: Vec<EntryId>| {
            ids.into_iter().map(|id| Listed::new(beam.tree(), id, Some(beam.h(id).into()))).collect()
        };
        let kind = if beam.status == Some(Status::Solved) { PickKind::Goal } else { PickKind::Expanded };
        Some(Row {
            picks: list(layer),
            kind,
            bound: None,
            open: list(candidates),
            closed: Vec::new(),
            offers: Vec::new(),
        })
    }))
}
