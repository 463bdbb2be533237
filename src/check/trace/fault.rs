//! What can be wrong with a row, with the numbers that explain it.

use crate::number::{Cost, Number};
use crate::search::{EntryId, Offer, Tree};
use crate::sheet::{Quantity, Sum};
use crate::space::{Space, State};

/// All that is true of one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    pub node: State,
    pub parent: Option<State>,
    pub g: Cost,
    /// The cost of the last edge.
    pub edge: Cost,
    pub h: Option<Cost>,
    /// `None` in a queue or a stack.
    pub key: Option<Number>,
    pub depth: u32,
}

impl Facts {
    pub(super) fn of(tree: &Tree, space: &dyn Space, id: EntryId, key: Option<Number>) -> Facts {
        let (entry, parent) = (&tree[id], tree.parent(id).map(|parent| &tree[parent]));
        let edge = Cost::from_millionths(
            entry.g.millionths().saturating_sub(parent.map_or(0, |parent| parent.g.millionths())),
        );
        Facts {
            node: entry.node,
            parent: parent.map(|parent| parent.node),
            g: entry.g,
            edge,
            h: space.h(entry.node),
            key,
            depth: entry.depth,
        }
    }
}

/// Working that a question demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unshown {
    Key,
    Closed,
    Parents,
}

/// `offer` is what this row's expansion did with the node, if it met it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NoSuchNode {
        name: String,
        nearest: Option<String>,
    },
    /// The pick is on OPEN, but another entry comes first.
    NotNext {
        picked: Facts,
        next: Facts,
    },
    NotOnOpen {
        node: State,
        is_closed: bool,
        next: Option<Facts>,
    },
    /// The search had ended, at this goal if at one.
    AfterTheEnd {
        goal: Option<State>,
    },
    PassNotFinished {
        next: Facts,
    },
    Bound {
        written: Number,
        right: Cost,
    },
    /// The lists before the first pick are not just the start.
    Initial,
    /// A list that is shown again before a pick is not as the step above left it.
    NotAsLeft,
    Missing {
        entry: Facts,
        offer: Option<Offer>,
    },
    /// `kept` is the entry that the node rightly has on OPEN, if it has one.
    Extra {
        node: State,
        is_the_pick: bool,
        is_closed: bool,
        kept: Option<Facts>,
        offer: Option<Offer>,
    },
    Figure {
        entry: Facts,
        quantity: Quantity,
        written: Number,
        offer: Option<Offer>,
    },
    /// A sum does not come to what it says.
    Arithmetic {
        node: State,
        sum: Sum,
    },
    Parent {
        entry: Facts,
        written: Option<State>,
        offer: Option<Offer>,
    },
    Path {
        entry: Facts,
        right: Vec<State>,
        offer: Option<Offer>,
    },
    /// Same nodes, different order: `first` belongs before `second`.
    Order {
        first: Facts,
        second: Facts,
        first_is_new: bool,
        second_is_new: bool,
    },
    NotShown(Unshown),
    NotClosed {
        node: State,
        is_the_pick: bool,
    },
    WronglyClosed {
        node: State,
        is_on_open: bool,
        offer: Option<Offer>,
    },
    /// A parent is given for a node that has no entry.
    NoEntry {
        node: State,
    },
    /// A local search should have stopped: its best candidate is no lower.
    NoLower {
        best: Option<Facts>,
        present: Facts,
    },
    /// A layer is not the best of the candidates.
    Layer {
        right: Vec<Facts>,
    },
}

impl Fault {
    /// The node that the fault is about.
    pub fn node(&self) -> Option<State> {
        match self {
            Fault::NotNext { picked: entry, .. }
            | Fault::Missing { entry, .. }
            | Fault::Figure { entry, .. }
            | Fault::Parent { entry, .. }
            | Fault::Path { entry, .. }
            | Fault::Order { first: entry, .. } => Some(entry.node),
            Fault::NotOnOpen { node, .. }
            | Fault::Extra { node, .. }
            | Fault::Arithmetic { node, .. }
            | Fault::NotClosed { node, .. }
            | Fault::WronglyClosed { node, .. }
            | Fault::NoEntry { node } => Some(*node),
            _ => None,
        }
    }
}
