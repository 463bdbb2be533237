//! A seeded layout for a graph without coordinates.
//!
//! Stress majorisation sets nodes as far apart as they are in hops. It knows nothing of crossings, so the
//! best of several starts are then improved a node at a time, under a cost that counts them.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::geometry::{Point, Rect, cheapest, directions, point, segments_cross};

/// No node should be nearer than this to another node, or to an edge. An edge is about 1 long.
const NODE_GAP: f64 = 0.8;
const EDGE_GAP: f64 = 0.45;
const CROSSING: f64 = 3.0;

struct Layout {
    edges: Vec<(usize, usize)>,
    hops: Vec<Vec<f64>>,
    dice: ChaCha8Rng,
}

/// The start is to the left of the goal.
pub(super) fn layout(
    count: usize,
    links: impl Iterator<Item = (usize, usize)>,
    start: usize,
    goal: usize,
    seed: u64,
) -> Vec<Point> {
    let mut edges: Vec<_> = links.filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))).collect();
    edges.sort_unstable();
    edges.dedup();
    let mut layout = Layout { hops: hops(count, &edges), edges, dice: ChaCha8Rng::seed_from_u64(seed) };
    let mut tries: Vec<(f64, Vec<Point>)> = (0..if count > 25 { 6 } else { 12 }).map(|_| layout.relaxed()).collect();
    tries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut best = Vec::new();
    for (_, at) in tries.into_iter().take(if count > 25 { 1 } else { 4 }) {
        // What majorisation leaves is more regular than any random move, so it is kept unless it is cramped.
        let at = if (0..count).any(|node| layout.tangle_at(&at, node) > 0.3) { layout.untangled(at) } else { at };
        let is_plane = layout.edges.iter().all(|&edge| layout.crossings(&at, edge) == 0.0);
        best.push((layout.cost(&at), at));
        if is_plane {
            break;
        }
    }
    upright(&cheapest(best).unwrap_or_default(), start, goal)
}

/// Separate pieces of the graph count as a little further apart than most nodes within one.
fn hops(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<f64>> {
    let mut hops = vec![vec![f64::INFINITY; count]; count];
    for (from, row) in hops.iter_mut().enumerate() {
        row[from] = 0.0;
        while let Some((a, b)) = edges.iter().copied().find(|&(a, b)| (row[a] - row[b]).abs() > 1.0) {
            let nearer = row[a].min(row[b]);
            (row[a], row[b]) = (row[a].min(nearer + 1.0), row[b].min(nearer + 1.0));
        }
    }
    let apart = hops.iter().flatten().copied().filter(|hops| hops.is_finite()).fold(0.0, f64::max) / 2.0 + 1.0;
    hops.iter_mut().flatten().filter(|hops| hops.is_infinite()).for_each(|hops| *hops = apart);
    hops
}

impl Layout {
    /// A point of the square from -1 to 1.
    fn random(&mut self) -> Point {
        let mut number = || f64::from(self.dice.next_u32()) / f64::from(1u32 << 31) - 1.0;
        point(number(), number())
    }

    fn relaxed(&mut self) -> (f64, Vec<Point>) {
        let mut at: Vec<Point> = (0..self.hops.len()).map(|_| self.random() * 2.0).collect();
        for _ in 0..60 {
            for (node, hops) in self.hops.iter().enumerate() {
                let (mut sum, mut weights) = (Point::default(), 1e-9);
                for (&other, &hops) in at.iter().zip(hops).filter(|pair| *pair.1 > 0.0) {
                    let weight = 1.0 / (hops * hops);
                    sum = sum + (other + (at[node] - other).unit() * hops) * weight;
                    weights += weight;
                }
                at[node] = sum * (1.0 / weights);
            }
        }
        (self.cost(&at), at)
    }

    fn untangled(&mut self, mut at: Vec<Point>) -> Vec<Point> {
        const ROUNDS: u32 = 24;
        for round in 0..ROUNDS {
            let near = 0.4 * f64::from(ROUNDS - round) / f64::from(ROUNDS);
            for node in 0..at.len() {
                let mut cost = self.cost_at(&at, node);
                // A long jump can carry a node over an edge, which small steps never would.
                for reach in [2.0, 1.0, near, near / 2.0, near / 4.0] {
                    let before = at[node];
                    at[node] = before + self.random() * reach;
                    match self.cost_at(&at, node) {
                        lower if lower < cost => cost = lower,
                        _ => at[node] = before,
                    }
                }
            }
        }
        at
    }

    fn cost(&self, at: &[Point]) -> f64 {
        (0..at.len()).map(|node| self.cost_at(at, node)).sum()
    }

    /// All of the cost that moving this node could change.
    fn cost_at(&self, at: &[Point], node: usize) -> f64 {
        let others = at.iter().zip(&self.hops[node]).filter(|pair| *pair.1 > 0.0);
        let strains = others.map(|(&other, hops)| (at[node] - other).length() / hops - 1.0);
        strains.map(|strain| strain * strain).sum::<f64>() + self.tangle_at(at, node)
    }

    /// The cost of this node's crossings, and of whatever is too near to it or to its edges.
    fn tangle_at(&self, at: &[Point], node: usize) -> f64 {
        let short_of = |gap: f64, distance: f64| (1.0 - distance / gap).max(0.0) * (1.0 - distance / gap).max(0.0);
        let crowding = |node: usize, (a, b): (usize, usize)| match node == a || node == b {
            true => 0.0,
            false => 8.0 * short_of(EDGE_GAP, at[node].distance_to_segment(at[a], at[b])),
        };
        let others = (0..at.len()).filter(|&other| other != node);
        let mut cost: f64 = others.map(|other| 12.0 * short_of(NODE_GAP, (at[node] - at[other]).length())).sum();
        for &edge in &self.edges {
            cost += match edge.0 == node || edge.1 == node {
                true => {
                    CROSSING * self.crossings(at, edge) + (0..at.len()).map(|other| crowding(other, edge)).sum::<f64>()
                }
                false => crowding(node, edge),
            };
        }
        cost
    }

    fn crossings(&self, at: &[Point], (a, b): (usize, usize)) -> f64 {
        self.edges.iter().filter(|&&(c, d)| segments_cross(at[a], at[b], at[c], at[d])).count() as f64
    }
}

/// Turned to lie low and wide, and to read from the start towards the goal.
fn upright(at: &[Point], start: usize, goal: usize) -> Vec<Point> {
    let way = (at[goal] - at[start]).unit();
    let level = if start == goal { point(1.0, 0.0) } else { point(way.x, -way.y) };
    let turns = directions().map(|way| way.turned(level)).map(|way| {
        let turned: Vec<Point> = at.iter().map(|at| at.turned(way)).collect();
        let (frame, heading) = (Rect::around(turned.iter().copied()), (turned[goal] - turned[start]).unit());
        (frame.size.y - heading.x * 1.5 + heading.y.abs() * 0.8 + (turned[start].x - frame.low().x) * 0.3, turned)
    });
    cheapest(turns).unwrap_or_default()
}
