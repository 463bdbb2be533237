//! A map on which things are picked up, and some edges and goals need them.

use rustc_hash::FxHashMap;

use super::{Edge, Graph, Space, State, TooLarge, label};
use crate::number::Cost;

/// A state is a place and a set of things, written `Hall+keycard`. Sets are bit masks over `things`.
#[derive(Clone, Debug)]
pub struct Carried {
    pub map: Graph,
    /// In label order.
    pub things: Vec<String>,
    /// What each place gives on arrival.
    pub gives: FxHashMap<State, u32>,
    /// What each edge needs, by its two ends.
    pub edge_needs: FxHashMap<(State, State), u32>,
    /// The goals, each with what it needs.
    pub goals: Vec<(State, u32)>,
    /// Every set in the order of its label, and the reverse of that.
    sets: Vec<u32>,
    ranks: Vec<u32>,
}

impl Carried {
    pub const MOST_THINGS: usize = 12;

    /// `things` must be in label order, and at most [`Carried::MOST_THINGS`].
    pub fn new(map: Graph, things: Vec<String>) -> Carried {
        let mut sets: Vec<u32> = (0..1 << things.len()).collect();
        sets.sort_by_cached_key(|set| (0..things.len()).filter(|bit| set >> bit & 1 == 1).collect::<Vec<_>>());
        let mut ranks = vec![0; sets.len()];
        for (rank, &set) in (0..).zip(&sets) {
            ranks[set as usize] = rank;
        }
        debug_assert!(things.is_sorted_by(|a, b| label::compare(a, b).is_le()));
        Carried {
            map,
            things,
            gives: FxHashMap::default(),
            edge_needs: FxHashMap::default(),
            goals: Vec::new(),
            sets,
            ranks,
        }
    }

    /// The set that holds just this thing.
    pub fn thing(&self, name: &str) -> Option<u32> {
        self.things.iter().position(|thing| thing.to_lowercase() == name.to_lowercase()).map(|bit| 1 << bit)
    }

    pub fn names_of(&self, set: u32) -> Vec<&str> {
        self.things.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, name)| name.as_str()).collect()
    }

    /// The node of the map that a state stands on.
    pub fn place(&self, state: State) -> State {
        State(state.0 >> self.things.len())
    }

    /// The state on coming from `before` to the place of `next`, with all that was held.
    pub fn carry(&self, before: State, next: State) -> State {
        self.arrive(self.place(next), self.held(before))
    }

    fn held(&self, state: State) -> u32 {
        self.sets[state.index() & (self.sets.len() - 1)]
    }

    fn state(&self, place: State, held: u32) -> State {
        State(place.0 << self.things.len() | u64::from(self.ranks[held as usize]))
    }

    fn arrive(&self, place: State, held: u32) -> State {
        self.state(place, held | self.gives.get(&place).unwrap_or(&0))
    }
}

impl Space for Carried {
    fn start(&self) -> State {
        self.arrive(self.map.start, 0)
    }

    fn is_goal(&self, state: State) -> bool {
        self.goals.iter().any(|&(place, needs)| place == self.place(state) && needs & !self.held(state) == 0)
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        let (place, held) = (self.place(state), self.held(state));
        let is_open = |edge: &&Edge| self.edge_needs.get(&(place, edge.to)).unwrap_or(&0) & !held == 0;
        let edges = self.map.edges_from(place).iter().filter(is_open);
        children.extend(edges.map(|edge| Edge { to: self.arrive(edge.to, held), cost: edge.cost }));
        Ok(())
    }

    fn h(&self, state: State) -> Option<Cost> {
        self.map.h(self.place(state))
    }

    fn label(&self, state: State) -> String {
        let mut parts = self.names_of(self.held(state));
        parts.insert(0, self.map.name(self.place(state)));
        parts.join("+")
    }

    fn find(&self, label: &str) -> Option<State> {
        let mut parts = label.split('+').map(str::trim);
        let place = self.map.find(parts.next()?)?;
        let held = parts.try_fold(0, |held, name| Some(held | self.thing(name)?))?;
        // Nobody stands in the office without the keycard, so `Office` can only mean `Office+keycard`.
        Some(self.arrive(place, held))
    }
}
