//! A graph whose nodes and edges are listed.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::packed::{Links, Packed};
use super::{Edge, Metric, Point, Space, State, TooLarge, label};
use crate::number::Cost;

/// An edge as the exercise lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Road {
    pub from: State,
    pub to: State,
    pub cost: Cost,
    pub two_way: bool,
}

impl Road {
    /// From and to, for each direction that it can be taken in.
    pub fn ways(self) -> impl Iterator<Item = (State, State)> {
        [(self.from, self.to), (self.to, self.from)].into_iter().take(1 + usize::from(self.two_way))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Spelt {
    exactly: Option<State>,
    in_any_case: Option<State>,
}

/// Nodes are numbered from 0 in label order.
#[derive(Clone, Debug)]
pub struct Graph {
    names: Vec<String>,
    /// For each name and its lower case: the node spelt exactly so, and the only node spelt so in any case.
    spellings: FxHashMap<String, Spelt>,
    roads: Vec<Road>,
    /// The edges out of node `n` are `edges[first_edge[n]..first_edge[n + 1]]`.
    first_edge: Vec<u32>,
    edges: Vec<Edge>,
    packed: Packed,
    is_goal: Vec<bool>,
    /// In the order given.
    goals: Vec<State>,
    pub start: State,
    /// Empty where there is no h.
    pub h: Vec<Option<Cost>>,
    /// Empty where there are no coordinates.
    pub at: Vec<Option<Point>>,
    /// How h was computed, if it was.
    pub metric: Option<Metric>,
    /// Whether the exercise wrote costs.
    pub weighted: bool,
}

impl Graph {
    /// A graph of these nodes, with no edges or goals yet.
    pub fn new(mut names: Vec<String>) -> Graph {
        names.sort_unstable_by(|a, b| label::compare(a, b));
        names.dedup();
        let mut spellings: FxHashMap<String, Spelt> = FxHashMap::default();
        for (node, name) in (0..).map(State).zip(&names) {
            let first = Spelt { exactly: None, in_any_case: Some(node) };
            spellings.entry(name.to_lowercase()).and_modify(|shared| shared.in_any_case = None).or_insert(first);
        }
        // A name of several words may be typed as one, unless that is another's.
        let mut as_one: FxHashMap<String, Option<State>> = FxHashMap::default();
        for (node, name) in (0..).map(State).zip(&names).filter(|(_, name)| name.contains(' ')) {
            as_one
                .entry(name.to_lowercase().replace(' ', ""))
                .and_modify(|shared| *shared = None)
                .or_insert(Some(node));
        }
        for (word, node) in as_one {
            spellings.entry(word).or_insert(Spelt { exactly: None, in_any_case: node });
        }
        for (node, name) in (0..).map(State).zip(&names) {
            spellings.entry(name.clone()).or_default().exactly = Some(node);
        }
        Graph {
            first_edge: vec![0; names.len() + 1],
            is_goal: vec![false; names.len()],
            goals: Vec::new(),
            names,
            spellings,
            roads: Vec::new(),
            edges: Vec::new(),
            packed: Packed::default(),
            start: State(0),
            h: Vec::new(),
            at: Vec::new(),
            metric: None,
            weighted: true,
        }
    }

    /// Sets the edges. Where two roads join the same nodes in the same direction, the first counts.
    pub fn set_roads(&mut self, mut roads: Vec<Road>) {
        let mut seen = FxHashSet::default();
        let mut arcs = Vec::with_capacity(roads.len() * 2);
        roads.retain(|road| {
            let before = arcs.len();
            for (from, to) in road.ways() {
                if seen.insert((from.0 as u32, to.0 as u32)) {
                    arcs.push((from, Edge { to, cost: road.cost }));
                }
            }
            arcs.len() > before
        });
        arcs.sort_by_key(|arc| arc.0);
        self.first_edge.fill(0);
        for (from, _) in &arcs {
            self.first_edge[from.index() + 1] += 1;
        }
        for node in 0..self.names.len() {
            self.first_edge[node + 1] += self.first_edge[node];
        }
        self.edges = arcs.into_iter().map(|arc| arc.1).collect();
        self.packed = Packed::of(&self.first_edge, &self.edges);
        self.roads = roads;
    }

    pub fn add_goal(&mut self, node: State) {
        if !std::mem::replace(&mut self.is_goal[node.index()], true) {
            self.goals.push(node);
        }
    }

    /// Computes h from the coordinates, as the distance to the nearest goal.
    pub fn measure(&mut self, metric: Metric) {
        self.h = self.nodes().map(|node| self.distance(metric, node)).collect();
        self.metric = Some(metric);
    }

    pub(super) fn distance(&self, metric: Metric, node: State) -> Option<Cost> {
        metric.to_nearest((*self.at.get(node.index())?)?, self.goals().filter_map(|goal| self.at[goal.index()]))
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn name(&self, node: State) -> &str {
        &self.names[node.index()]
    }

    pub fn nodes(&self) -> impl Iterator<Item = State> + use<> {
        (0..self.names.len() as u64).map(State)
    }

    pub fn goals(&self) -> impl Iterator<Item = State> {
        self.goals.iter().copied()
    }

    pub fn roads(&self) -> &[Road] {
        &self.roads
    }

    /// In the order listed.
    pub fn edges_from(&self, node: State) -> &[Edge] {
        &self.edges[self.span(node)]
    }

    /// The same edges in label order, if the graph is large and they can be packed.
    #[inline]
    pub(crate) fn links_from(&self, node: State) -> Option<Links<'_>> {
        self.packed.links(self.span(node))
    }

    #[inline]
    fn span(&self, node: State) -> Range<usize> {
        self.first_edge[node.index()] as usize..self.first_edge[node.index() + 1] as usize
    }

    pub fn has_h(&self) -> bool {
        !self.h.is_empty()
    }
}

impl Space for Graph {
    fn start(&self) -> State {
        self.start
    }

    fn is_goal(&self, state: State) -> bool {
        // One goal is the usual case, and needs no read of a large table.
        if let [goal] = self.goals[..] { state == goal } else { self.is_goal[state.index()] }
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        children.extend_from_slice(self.edges_from(state));
        Ok(())
    }

    fn h(&self, state: State) -> Option<Cost> {
        *self.h.get(state.index())?
    }

    fn label(&self, state: State) -> String {
        self.name(state).to_string()
    }

    fn find(&self, label: &str) -> Option<State> {
        let exact = self.spellings.get(label).and_then(|spelt| spelt.exactly);
        let in_any_case = |label: &str| self.spellings.get(&label.to_lowercase())?.in_any_case;
        let unaccented = || label.nfd().filter(|&c| !is_combining_mark(c)).collect::<String>();
        exact.or_else(|| in_any_case(label)).or_else(|| (!label.is_ascii()).then(|| in_any_case(&unaccented()))?)
    }

    fn as_packed_graph(&self) -> Option<&Graph> {
        self.packed.is_made().then_some(self)
    }

    fn dense_states(&self) -> usize {
        self.names.len()
    }

    fn roots(&self) -> Vec<State> {
        self.nodes().collect()
    }
}
