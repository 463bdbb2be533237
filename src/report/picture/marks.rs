//! What a path or a search adds to a picture.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{Font, Ink, Pen};
use crate::search::{PickKind, Row};
use crate::space::{State, World};

/// How a node is drawn. Each differs from the others in more than colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Look {
    #[default]
    Plain,
    OnPath,
    Open,
    Closed,
    Pick,
    /// An entry that a cheaper one has replaced, or that was discarded.
    Dropped,
}

impl Look {
    pub fn pen(self) -> Pen {
        let outline = |class, ink, width| Pen::line(class, ink, width).filled(Ink::Paper);
        match self {
            Look::Plain => outline("node", Ink::Text, 1.3),
            Look::OnPath => outline("node path", Ink::Accent, 2.6),
            Look::Open => Pen { is_dashed: true, ..outline("node open", Ink::Accent, 2.0) },
            Look::Closed => outline("node closed", Ink::Text, 1.3).filled(Ink::Shade),
            Look::Pick => outline("node pick", Ink::Accent, 1.3).filled(Ink::Accent),
            Look::Dropped => outline("node dropped", Ink::Faint, 0.8),
        }
    }

    pub fn font(self) -> Font {
        match self {
            Look::Pick => Font { class: "label name pick", ink: Ink::Paper, ..Font::NAME },
            Look::Dropped => Font { ink: Ink::Faint, is_bold: false, ..Font::NAME },
            _ => Font::NAME,
        }
    }
}

/// Nodes go by their number in the picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub looks: BTreeMap<usize, Look>,
    /// The steps of a path.
    pub steps: BTreeSet<(usize, usize)>,
    /// Each parent with its child.
    pub pointers: BTreeSet<(usize, usize)>,
}

/// Where a state is in the picture. Things carried make several states of one place.
fn place(world: &World, state: State) -> usize {
    match world {
        World::Carried(carried) => carried.place(state).index(),
        _ => state.index(),
    }
}

/// The rows that share the last row's lists.
pub(super) fn last_pass(rows: &[Row]) -> &[Row] {
    rows.chunk_by(|a, b| a.bound == b.bound).next_back().unwrap_or_default()
}

impl Marks {
    pub fn look(&self, node: usize) -> Look {
        self.looks.get(&node).copied().unwrap_or_default()
    }

    pub fn legend(&self) -> String {
        let meanings = [
            (Look::Closed, " Shaded: closed."),
            (Look::Open, " Dashed: on OPEN."),
            (Look::Pick, " Solid: the last pick."),
            (Look::Dropped, " Struck out: replaced or discarded."),
        ];
        meanings
            .into_iter()
            .filter(|meaning| self.looks.values().any(|&look| look == meaning.0))
            .map(|meaning| meaning.1)
            .collect()
    }

    pub fn of_path(world: &World, path: &[State]) -> Marks {
        Marks {
            looks: path.iter().map(|&state| (place(world, state), Look::OnPath)).collect(),
            steps: path.windows(2).map(|step| (place(world, step[0]), place(world, step[1]))).collect(),
            pointers: BTreeSet::new(),
        }
    }

    pub fn after(world: &World, rows: &[Row]) -> Marks {
        let Some(last) = rows.last() else {
            return Marks { looks: [(place(world, world.space().start()), Look::Open)].into(), ..Marks::default() };
        };
        let closed = last.closed.iter().map(|&node| (node, Look::Closed));
        let open = last.open.iter().map(|entry| (entry.node, Look::Open));
        let picks = last.picks.iter().map(|entry| (entry.node, Look::Pick));
        let mut parents = BTreeMap::new();
        for row in last_pass(rows) {
            let kept = row.picks.iter().filter(|_| row.kind != PickKind::Discarded);
            parents.extend(kept.map(|pick| (pick.node, pick.parent)));
            let passed_on = row.offers.iter().filter(|offer| offer.entry.is_some() && !offer.fate.is_kept());
            parents.extend(passed_on.map(|offer| (offer.node, Some(offer.parent))));
        }
        // A node that is on OPEN twice points to the parent of the entry that is picked sooner.
        let is_waiting = |node: &State| !last.closed.contains(node) && last.picks.iter().all(|pick| pick.node != *node);
        parents.extend(
            last.open.iter().rev().filter(|entry| is_waiting(&entry.node)).map(|entry| (entry.node, entry.parent)),
        );
        let pointer = |(child, parent): (State, Option<State>)| Some((place(world, parent?), place(world, child)));
        Marks {
            looks: closed.chain(open).chain(picks).map(|(state, look)| (place(world, state), look)).collect(),
            steps: BTreeSet::new(),
            pointers: parents.into_iter().filter_map(pointer).collect(),
        }
    }
}
