//! Graphs and maps. The nodes are placed first, and only edges that keep the picture clear are ever added.

use super::dice::Dice;
use super::geometry::{self, Spot};
use super::plan::Plan;
use super::sketch::{LETTERS, Link, Node, Sketch};
use super::{Candidate, Want};
use crate::search::{Algorithm, Run};
use crate::space::World;

/// The side of a cell of the lattice that the nodes are scattered on.
const CELL: i32 = 4;
const LONGEST_EDGE: i32 = 8;

#[derive(Clone)]
pub struct Network(Sketch);

/// The start on the left, the goal on the right, and the rest in between from left to right.
fn scatter(nodes: usize, dice: &mut Dice) -> Option<Vec<Spot>> {
    let inner = nodes as i32 - 2;
    let rows = inner.isqrt().max(2) + i32::from(inner > 4);
    let columns = (inner + inner / 4 + rows - 1) / rows;
    let mut cells: Vec<Spot> = (1..=columns).flat_map(|x| (0..rows).map(move |y| (x * CELL, y * CELL))).collect();
    dice.shuffle(&mut cells);
    cells.truncate(nodes - 2);
    cells.sort_by_key(|&(x, y)| (x, -y));
    let mut end = |x| (x, dice.between(1, (rows - 1) * CELL - 1));
    let (start, goal) = (end(cells[0].0 - CELL), end(cells[nodes - 3].0 + CELL));
    let mut spots: Vec<Spot> = Vec::new();
    for (x, y) in [start].into_iter().chain(cells).chain([goal]) {
        let mut tries = (0..9).map(|_| (x + dice.between(-1, 1), y + dice.between(-1, 1)));
        spots.push(tries.find(|&spot| spots.iter().all(|&other| geometry::are_apart(spot, other)))?);
    }
    Some(spots)
}

impl Network {
    fn ends(&self, link: &Link) -> [Spot; 2] {
        [self.0.nodes[link.from].at, self.0.nodes[link.to].at]
    }

    /// Whether this edge can be drawn among `others`.
    fn has_room(&self, link: &Link, others: &[Link]) -> bool {
        let ends = self.ends(link);
        link.from != link.to
            && geometry::distance(ends[0], ends[1]) <= LONGEST_EDGE
            && !self.0.nodes.iter().any(|node| geometry::grazes(ends, node.at))
            && !others.iter().any(|other| geometry::clash(ends, self.ends(other)))
    }

    /// Adds an edge if there is room. None joins the start to the goal, enters the start or leaves the goal.
    fn join(&mut self, a: usize, b: usize, dice: &mut Dice) -> bool {
        let is_goal = |node: usize| self.0.nodes[node].is_goal;
        let link = if b == 0 || is_goal(a) { self.0.link(b, a, dice) } else { self.0.link(a, b, dice) };
        let fits = !(link.from == 0 && is_goal(link.to)) && self.has_room(&link, &self.0.links);
        self.0.links.extend(fits.then_some(link));
        fits
    }

    fn shift(&mut self, node: usize, dice: &mut Dice) -> bool {
        let (x, y) = self.0.nodes[node].at;
        let spot = (x + dice.between(-1, 1), y + dice.between(-1, 1));
        self.0.nodes[node].at = spot;
        let links = &self.0.links;
        self.0.nodes.iter().filter(|other| !geometry::are_apart(spot, other.at)).count() == 1
            && links.iter().enumerate().all(|(index, link)| self.has_room(link, &links[..index]))
    }

    /// Whether every node can be reached, there is a choice at both ends, and few nodes lead nowhere.
    fn is_well_joined(&self, plan: &Plan) -> bool {
        let Sketch { nodes, links, is_one_way, .. } = &self.0;
        let degree = |node| links.iter().filter(|link| link.from == node || link.to == node).count();
        let is_a_stub = |&node: &usize| {
            degree(node) < 2 || *is_one_way && !nodes[node].is_goal && links.iter().all(|link| link.from != node)
        };
        let stubs: Vec<usize> = (0..nodes.len()).filter(is_a_stub).collect();
        let arcs = || {
            links.iter().flat_map(|link| {
                [(link.from, link.to), (link.to, link.from)].into_iter().take(2 - usize::from(*is_one_way))
            })
        };
        let mut reached = vec![0];
        let mut next = 0;
        while let Some(&node) = reached.get(next) {
            for (_, to) in arcs().filter(|arc| arc.0 == node && !nodes[node].is_goal) {
                reached.extend((!reached.contains(&to)).then_some(to));
            }
            next += 1;
        }
        reached.len() == nodes.len()
            && links.len() >= nodes.len() + nodes.len() / 8
            && stubs.len() <= nodes.len() / 12 + usize::from(plan.needs(Want::DeadEnd))
            && stubs.iter().all(|&node| node != 0 && !nodes[node].is_goal)
    }

    fn most_links(&self) -> usize {
        self.0.nodes.len() * 3 / 2 + 1
    }
}

impl Candidate for Network {
    fn draw(plan: &Plan, dice: &mut Dice) -> Option<Network> {
        let count = plan.nodes;
        // In a large graph the goal may lie short of the far side, or no search of it would be short.
        let is_shallow = |run: &Run| run.algorithm.deepens() && count > 8 || run.algorithm == Algorithm::Dls;
        let places = if plan.traced.iter().any(is_shallow) { 3..count.min(9) } else { (count - 1).min(11)..count };
        let goal = places.start + dice.below(places.len());
        let mut names = LETTERS[..count - 2].to_vec();
        names.sort_unstable();
        names.insert(0, b'S');
        names.insert(goal, b'G');
        let spots = scatter(count, dice)?;
        let nodes = names.iter().zip(&spots).map(|(&name, &at)| Node { name, at, is_goal: name == b'G', h: 0 });
        let mut network = Network(Sketch::new(plan, nodes.collect()));
        let pairs = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut pairs: Vec<_> =
            pairs.map(|(a, b)| (geometry::squared_distance(spots[a], spots[b]) + dice.between(0, 24), a, b)).collect();
        pairs.sort_unstable();
        for (_, a, b) in pairs {
            network.join(a, b, dice);
        }
        dice.shuffle(&mut network.0.links);
        let target = network.most_links() - dice.below(3);
        for index in (0..network.0.links.len()).rev() {
            if network.0.links.len() > target {
                let link = network.0.links.remove(index);
                if !network.is_well_joined(plan) {
                    network.0.links.push(link);
                }
            }
        }
        (network.is_well_joined(plan) && network.0.links.len() <= network.most_links()).then(|| {
            network.0.estimate(plan, dice);
            network
        })
    }

    fn changed(&self, plan: &Plan, dice: &mut Dice) -> Option<Network> {
        let mut next = self.clone();
        let (node, link) = (dice.below(plan.nodes), dice.below(self.0.links.len()));
        let is_sound = match dice.below(12) {
            0 => {
                self.0.links.len() < self.most_links()
                    && (0..plan.nodes).any(|_| next.join(node, dice.below(plan.nodes), dice))
            }
            1 => {
                next.0.links.remove(link);
                next.is_well_joined(plan)
            }
            2 => {
                let Link { from, to, .. } = next.0.links.remove(link);
                let (a, b) =
                    if self.0.is_one_way && dice.one_in(2) { (to, from) } else { (dice.pick(&[from, to]), node) };
                next.join(a, b, dice) && next.is_well_joined(plan)
            }
            3..=6 if self.0.is_a_map => next.shift(node, dice),
            _ => next.0.nudge(dice),
        };
        is_sound.then_some(next)
    }

    fn world(&self) -> World {
        World::Graph(self.0.graph())
    }
}
