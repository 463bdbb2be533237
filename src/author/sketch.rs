//! The nodes, edges and numbers of a graph, a map or a tree in the making.

use super::dice::Dice;
use super::geometry::{self, Spot};
use super::plan::Plan;
use super::{Kind, Want};
use crate::number::Cost;
use crate::space::truth::Truth;
use crate::space::{Distance, Graph, Metric, Point, Road, State};

/// For the nodes that are not S or G. The two that look like digits come last.
pub const LETTERS: &[u8] = b"ABCDEFHJKLMNPQRTUVWXYZIO";
const DEAREST_EDGE: i32 = 9;
/// How much longer than the straight line a road may be.
const LONGEST_BEND: i32 = 5;

#[derive(Clone, Copy)]
pub struct Node {
    pub name: u8,
    pub at: Spot,
    pub is_goal: bool,
    pub h: i32,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// On a map, only what the road adds to the straight line.
    pub cost: i32,
}

/// The start is the first node.
#[derive(Clone)]
pub struct Sketch {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub is_one_way: bool,
    pub is_a_map: bool,
}

/// A cost as the small whole number that it is here. An infinite one is just large.
pub fn whole(cost: Cost) -> i32 {
    (cost.millionths() / Cost::ONE.millionths()).min(1_000) as i32
}

impl Sketch {
    pub fn new(plan: &Plan, nodes: Vec<Node>) -> Sketch {
        let is_one_way = plan.kind == Kind::Tree || plan.is_one_way();
        Sketch { nodes, links: Vec::new(), is_one_way, is_a_map: plan.kind == Kind::Map }
    }

    pub fn link(&self, from: usize, to: usize, dice: &mut Dice) -> Link {
        Link { from, to, cost: if self.is_a_map { dice.pick(&[0, 0, 0, 1, 1, 2, 3]) } else { dice.between(1, 7) } }
    }

    /// Gives each node an h that is a share of its true cost, and so consistent, and then blurs it.
    pub fn estimate(&mut self, plan: &Plan, dice: &mut Dice) {
        let (truth, states) = (Truth::of(&self.graph()), self.states());
        let percent = dice.between(60, 95);
        let stays_under = plan.needs(Want::Admissible) || !plan.needs(Want::Inadmissible) && dice.one_in(2);
        let blur = if plan.needs(Want::Consistent) { 0 } else { 2 };
        for (node, &state) in self.nodes.iter_mut().zip(&states).filter(|(node, _)| !node.is_goal) {
            node.h = match truth.cost(state).filter(|cost| !cost.is_infinite()).map(whole) {
                Some(cost) => (cost * percent / 100 + dice.between(-blur, blur))
                    .clamp(1, if stays_under { cost } else { cost + blur }),
                None => dice.between(1, 9),
            };
        }
    }

    /// Moves one cost or one h a little. False if that leaves its range.
    pub fn nudge(&mut self, dice: &mut Dice) -> bool {
        let step = dice.pick(&[-3, -2, -1, -1, 1, 1, 2, 3]);
        let (value, range) = if self.is_a_map || dice.one_in(2) {
            let link = dice.below(self.links.len());
            (&mut self.links[link].cost, if self.is_a_map { 0..=LONGEST_BEND } else { 1..=DEAREST_EDGE })
        } else {
            let (node, most) = (dice.below(self.nodes.len()), 12 + self.nodes.len() as i32);
            let node = &mut self.nodes[node];
            (&mut node.h, if node.is_goal { 0..=0 } else { 1..=most })
        };
        *value += step;
        range.contains(value)
    }

    /// Each node's state, which is its place in label order.
    fn states(&self) -> Vec<State> {
        let place = |node: &Node| self.nodes.iter().filter(|other| other.name < node.name).count();
        self.nodes.iter().map(|node| State(place(node) as u64)).collect()
    }

    pub fn graph(&self) -> Graph {
        let mut graph = Graph::new(self.nodes.iter().map(|node| char::from(node.name).to_string()).collect());
        let (states, number) = (self.states(), |value: i32| Cost::whole(value.into()));
        let mut links = self.links.clone();
        for link in links.iter_mut().filter(|link| !self.is_one_way && link.from > link.to) {
            (link.from, link.to) = (link.to, link.from);
        }
        links.sort_by_key(|link| (link.from, link.to));
        let road = |link: &Link| {
            let straight = geometry::distance(self.nodes[link.from].at, self.nodes[link.to].at);
            let cost = number(link.cost + if self.is_a_map { straight } else { 0 });
            Road { from: states[link.from], to: states[link.to], cost, two_way: !self.is_one_way }
        };
        graph.set_roads(links.iter().map(road).collect());
        graph.start = states[0];
        let mut by_label = self.nodes.clone();
        by_label.sort_by_key(|node| node.name);
        let corner = by_label.iter().fold((i32::MAX, i32::MAX), |(x, y), node| (x.min(node.at.0), y.min(node.at.1)));
        for (state, node) in graph.nodes().zip(by_label) {
            graph.at.push(Some(Point { x: number(node.at.0 - corner.0), y: number(node.at.1 - corner.1) }));
            graph.h.push(Some(number(node.h)));
            if node.is_goal {
                graph.add_goal(state);
            }
        }
        if self.is_a_map {
            graph.measure(Metric::new(Distance::Manhattan));
        }
        graph
    }
}
