//! A space as a student sees it: with nodes that do not exist, and perhaps misread.

use std::hash::BuildHasher;

use crate::number::Cost;
use crate::space::{Edge, Graph, Metric, Space, State, TooLarge, World};

/// No real state has these bits: it would be a board with the same tile four times.
const UNKNOWN: u64 = 0xffff << 48;

/// A state for a name that is no node, so that a row can carry it on.
pub(super) fn unknown(name: &str) -> State {
    State(UNKNOWN | rustc_hash::FxBuildHasher.hash_one(name.to_lowercase()))
}

pub(super) fn is_unknown(state: State) -> bool {
    state.0 & UNKNOWN == UNKNOWN
}

/// What an edge costs, between states that may have come from a student's row.
pub(super) fn edge_cost(space: &dyn Space, from: State, to: State) -> Option<Cost> {
    if is_unknown(from) { None } else { space.edge_cost(from, to) }
}

/// The label of a state that may have come from a student's row.
pub fn label(space: &dyn Space, state: State) -> String {
    if is_unknown(state) { "?".to_string() } else { space.label(state) }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Misreading {
    #[default]
    None,
    /// Each edge also costs the h of the node that it leaves.
    AddsH,
    BothWays,
    Metric(Metric),
}

pub(super) struct Seen<'a> {
    world: &'a World,
    real: &'a dyn Space,
    misreading: Misreading,
}

impl<'a> Seen<'a> {
    pub fn new(world: &'a World, misreading: Misreading) -> Seen<'a> {
        Seen { world, real: world.space(), misreading }
    }

    fn add_edges_backwards(graph: &Graph, state: State, children: &mut Vec<Edge>) {
        for road in graph.roads().iter().filter(|road| road.to == state) {
            if children.iter().all(|edge| edge.to != road.from) {
                children.push(Edge { to: road.from, cost: road.cost });
            }
        }
    }
}

impl Space for Seen<'_> {
    fn start(&self) -> State {
        self.real.start()
    }

    fn is_goal(&self, state: State) -> bool {
        !is_unknown(state) && self.real.is_goal(state)
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        if is_unknown(state) {
            return Ok(());
        }
        self.real.move_gen(state, children)?;
        match (self.misreading, self.world) {
            (Misreading::AddsH, _) => {
                let h = self.h(state).unwrap_or_default();
                children.iter_mut().for_each(|edge| edge.cost = edge.cost.plus(h));
            }
            (Misreading::BothWays, World::Graph(graph)) => Seen::add_edges_backwards(graph, state, children),
            _ => {}
        }
        Ok(())
    }

    fn h(&self, state: State) -> Option<Cost> {
        match self.misreading {
            _ if is_unknown(state) => None,
            Misreading::Metric(metric) => self.world.h_by(metric, state),
            _ => self.real.h(state),
        }
    }

    fn label(&self, state: State) -> String {
        label(self.real, state)
    }

    fn find(&self, label: &str) -> Option<State> {
        self.real.find(label)
    }

    fn dense_states(&self) -> usize {
        self.real.dense_states()
    }
}
