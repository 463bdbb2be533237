//! The engine without rows, beside the `pathfinding` crate.
//!
//! Both get the same graph as one flat adjacency array, with whole costs and h in a table. Each side's time is
//! its best of several interleaved runs, divided by the nodes that it expanded: ties make the counts differ a little.

use std::hint::black_box;
use std::time::Instant;

use pathfinding::prelude::{astar, bfs, dijkstra, dijkstra_all};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tracemark::number::Cost;
use tracemark::search::{Algorithm, GoalTest, Outcome, Run};
use tracemark::space::{Graph, Road, State};

const SIDE: u32 = 500;
const NODES: u32 = SIDE * SIDE;
const ROUNDS: usize = 9;

/// A two-way edge and its cost.
type Link = (u32, u32, u32);

/// A graph from node 0, as the peer takes it.
struct Map {
    first_edge: Vec<u32>,
    edges: Vec<(u32, u32)>,
    h: Vec<u32>,
    goal: u32,
}

impl Map {
    /// The goal is the farthest node, and h is half the true cost, so A* has most of the graph to search.
    fn new(links: &[Link]) -> Map {
        let mut arcs: Vec<Link> = links.iter().flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)]).collect();
        arcs.sort_by_key(|arc| arc.0);
        let first_edge = (0..=NODES).map(|node| arcs.partition_point(|arc| arc.0 < node) as u32).collect();
        let mut map = Map { first_edge, edges: arcs.iter().map(|arc| (arc.1, arc.2)).collect(), h: vec![], goal: 0 };
        let costs_from = |map: &Map, root| dijkstra_all(&root, |&node| map.edges_from(node));
        map.goal = costs_from(&map, 0).into_iter().map(|(node, (_, cost))| (cost, node)).max().unwrap().1;
        let costs = costs_from(&map, map.goal);
        map.h = (0..NODES).map(|node| costs.get(&node).map_or(0, |found| found.1 / 2)).collect();
        map
    }

    fn edges_from(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        self.edges[self.first_edge[node as usize] as usize..self.first_edge[node as usize + 1] as usize].iter().copied()
    }

    fn to_graph(&self) -> Graph {
        let mut graph = Graph::new((0..NODES).map(|node| format!("n{node}")).collect());
        let roads = (0..NODES).flat_map(|from| {
            self.edges_from(from).map(move |(to, cost)| Road {
                from: State(from.into()),
                to: State(to.into()),
                cost: Cost::whole(cost.into()),
                two_way: false,
            })
        });
        graph.set_roads(roads.collect());
        graph.add_goal(State(self.goal.into()));
        graph.h = self.h.iter().map(|&h| Some(Cost::whole(h.into()))).collect();
        graph
    }

    /// The peer's search: how many nodes it expanded, and the cost, or for BFS the steps, of its path.
    fn search(&self, algorithm: Algorithm) -> (usize, i64) {
        let mut expanded = 0;
        let mut edges = |node: &u32| {
            expanded += 1;
            self.edges_from(*node)
        };
        let is_goal = |node: &u32| *node == self.goal;
        let length = match algorithm {
            Algorithm::AStar => astar(&0, edges, |&node| self.h[node as usize], is_goal).unwrap().1,
            Algorithm::Ucs => dijkstra(&0, edges, is_goal).unwrap().1,
            _ => bfs(&0, |node| edges(node).map(|edge| edge.0), is_goal).unwrap().len() as u32 - 1,
        };
        (expanded, length.into())
    }
}

fn search(graph: &Graph, algorithm: Algorithm) -> (usize, i64) {
    let mut run = Run::standard(algorithm);
    if algorithm == Algorithm::Bfs {
        // As the peer's does.
        run.rules.goal_test = GoalTest::Generate;
    }
    let outcome = Outcome::of(graph, &run);
    let length = match algorithm {
        Algorithm::Bfs => outcome.path.unwrap().len() as i64 - 1,
        _ => outcome.cost.unwrap().millionths() / Cost::ONE.millionths(),
    };
    (outcome.expanded, length)
}

/// Each node is joined to the nodes at these offsets, down and across, wherever `cost` gives one.
fn lattice(offsets: &[(u32, u32)], mut cost: impl FnMut() -> Option<u32>) -> Vec<Link> {
    let ends = (0..NODES).flat_map(|node| {
        let inside = move |offset: &&(u32, u32)| node / SIDE + offset.0 < SIDE && node % SIDE + offset.1 < SIDE;
        offsets.iter().filter(inside).map(move |offset| (node, node + offset.0 * SIDE + offset.1))
    });
    ends.filter_map(|(from, to)| Some((from, to, cost()?))).collect()
}

fn shapes() -> [(&'static str, Vec<Link>); 5] {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut below = |bound: u32| dice.next_u32() % bound;
    let grid = lattice(&[(0, 1), (1, 0)], || Some(1 + below(9)));
    // Sparser and less regular, and numbered at random so that neighbours are far apart in memory.
    let mut roads = lattice(&[(0, 1), (1, 0), (1, 1)], || (below(10) < 6).then(|| 100 + below(900)));
    roads.push((0, SIDE + 2, 500));
    let mut numbers: Vec<u32> = (0..NODES).collect();
    numbers[1..].sort_by_cached_key(|_| below(u32::MAX));
    let roads = roads.into_iter().map(|(a, b, cost)| (numbers[a as usize], numbers[b as usize], cost)).collect();
    let random = (0..3 * NODES).map(|link| (link / 3, below(NODES), 1 + below(1000)));
    let mut random: Vec<Link> = random.map(|(a, b, cost)| (a.min(b), a.max(b), cost)).collect();
    random.sort_unstable();
    random.dedup_by_key(|link| (link.0, link.1));
    // 63 steps to a side, and each node joined along all three axes.
    let axes = (0..NODES).flat_map(|node| [1, 63, 63 * 63].map(|step| (node, node + step)));
    let cube = axes.filter(|ends| ends.1 < NODES).map(|(a, b)| (a, b, 1 + below(100))).collect();
    // Each new node joins two ends of earlier edges, so a few nodes come to have very many.
    let mut hubs: Vec<Link> = vec![(0, 1, 1)];
    for node in 2..NODES {
        let mut ends = vec![0; 2];
        ends.fill_with(|| {
            let link = hubs[below(hubs.len() as u32) as usize];
            [link.0, link.1][below(2) as usize]
        });
        ends.dedup();
        hubs.extend(ends.into_iter().map(|end| (end, node, 1 + below(10_000))));
    }
    [("grid", grid), ("roads", roads), ("random", random), ("cube", cube), ("hubs", hubs)]
}

/// Seconds for each node expanded, the count of them, and the length of the path.
fn timed(search: impl FnOnce() -> (usize, i64)) -> (f64, usize, i64) {
    let began = Instant::now();
    let (expanded, length) = black_box(search());
    (began.elapsed().as_secs_f64() / expanded as f64, expanded, length)
}

pub fn run() {
    println!("\nThe engine beside `pathfinding`, on {NODES} nodes (needed: 1.5x)");
    println!("{:<8}{:<6}{:>20}{:>22}{:>8}", "graph", "", "expanded: ours, its", "ns a node: ours, its", "ratio");
    for (shape, links) in shapes() {
        let map = Map::new(&links);
        let graph = map.to_graph();
        for algorithm in [Algorithm::AStar, Algorithm::Ucs, Algorithm::Bfs] {
            let round = |_| (timed(|| search(&graph, algorithm)), timed(|| map.search(algorithm)));
            let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
            let (ours, peer) = rounds[0];
            assert_eq!(ours.2, peer.2, "the two found paths of different lengths");
            let least = |(ours, peer): (f64, f64), round: &((f64, _, _), (f64, _, _))| {
                (ours.min(round.0.0), peer.min(round.1.0))
            };
            let best = rounds.iter().fold((ours.0, peer.0), least);
            let (name, ratio) = (algorithm.name(), best.1 / best.0);
            let (counts, times) =
                (format!("{}, {}", ours.1, peer.1), format!("{:.0}, {:.0}", best.0 * 1e9, best.1 * 1e9));
            println!("{shape:<8}{name:<6}{counts:>20}{times:>22}{ratio:>7.2}x");
        }
    }
}
