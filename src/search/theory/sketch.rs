//! Small graphs on which a guarantee may fail. The engine decides whether it does.

use super::No;
use crate::number::Cost;
use crate::space::{Graph, Road, State};

/// A graph from S to G with one-way edges.
pub(super) struct Sketch {
    /// Ways through it, a letter to a node.
    ways: &'static [&'static str],
    /// The costs of the edges in that order. Those left out cost 1.
    costs: &'static [i64],
    /// h is 0 at the other nodes.
    h: &'static [(char, i64)],
}

const fn sketch(ways: &'static [&'static str], costs: &'static [i64], h: &'static [(char, i64)]) -> Sketch {
    Sketch { ways, costs, h }
}

/// Two ways to the goal, and two ways to a node before it.
const FORK: &[&str] = &["SABG", "SCG"];
const LONG_FORK: &[&str] = &["SABCG", "SDEG"];
const TRIANGLE: &[&str] = &["SAG", "SG"];
const MERGE: &[&str] = &["SABG", "SB"];
const LONG_MERGE: &[&str] = &["SABDEG", "SCD"];
const LOOP: &[&str] = &["SAS", "SBG"];

/// The graphs worth trying for this fault, smallest first. Larger numbers are for a w near 0 or 1.
pub(super) fn sketches(fault: No) -> Vec<Sketch> {
    match fault {
        No::CountsSteps => vec![sketch(TRIANGLE, &[1, 1, 5], &[])],
        No::TakesFirstFound | No::ClosedShutsOut => vec![sketch(FORK, &[], &[]), sketch(&["SABDG", "SCD"], &[], &[])],
        No::FollowsH => vec![sketch(FORK, &[], &[('S', 1), ('C', 1)])],
        No::Overestimates => vec![sketch(FORK, &[], &[('C', 9)]), sketch(FORK, &[], &[('C', 9_000_000)])],
        No::HeavyWeight => vec![
            sketch(TRIANGLE, &[1, 4, 6], &[('A', 4)]),
            sketch(TRIANGLE, &[1, 200, 202], &[('A', 200)]),
            sketch(LONG_FORK, &[], &[('D', 2), ('E', 1)]),
            sketch(&["SABCDG", "SEFHG"], &[], &[('E', 3), ('F', 2), ('H', 1)]),
        ],
        No::TestsEarly => vec![sketch(TRIANGLE, &[1, 1, 5], &[]), sketch(LONG_FORK, &[], &[('D', 2), ('E', 1)])],
        No::KeepsDearerOnOpen => {
            vec![sketch(MERGE, &[1, 1, 2, 3], &[]), sketch(LONG_MERGE, &[], &[('C', 3), ('D', 2), ('E', 1)])]
        }
        No::NeverReopens => vec![
            sketch(MERGE, &[1, 1, 5, 3], &[('A', 6)]),
            sketch(MERGE, &[1, 1, 299, 3], &[('A', 300)]),
            sketch(LONG_MERGE, &[], &[('C', 3)]),
            sketch(&["SABDEFHG", "SCD"], &[], &[('C', 5)]),
        ],
        No::Circles => vec![sketch(LOOP, &[], &[('B', 1)]), sketch(&["SABA", "SB", "SCG"], &[5], &[('C', 1)])],
        No::CirclesOnFreeEdges => vec![sketch(LOOP, &[0, 0], &[])],
        // A tree on which each way of picking has an order of its own.
        No::PicksOtherwise => {
            vec![sketch(&["SAD", "SBG", "SC"], &[9, 9, 1, 30, 4], &[('S', 9), ('A', 1), ('B', 12), ('C', 5), ('D', 2)])]
        }
        _ => Vec::new(),
    }
}

impl Sketch {
    /// The graph with its names and its edges each in both orders, since rules differ on which child comes first.
    pub fn graphs(&self) -> impl Iterator<Item = Graph> {
        [(false, false), (true, true), (true, false), (false, true)]
            .into_iter()
            .map(|(renamed, relisted)| self.graph(renamed, relisted))
    }

    fn graph(&self, renamed: bool, relisted: bool) -> Graph {
        let mut inner: Vec<char> = self.ways.concat().chars().filter(|letter| !"SG".contains(*letter)).collect();
        inner.sort_unstable();
        inner.dedup();
        let mut graph = Graph::new(inner.iter().chain(&['S', 'G']).map(char::to_string).collect());
        let node = |letter: char| {
            let place = inner.iter().position(|&other| other == letter).filter(|_| renamed);
            let letter = place.map_or(letter, |place| inner[inner.len() - 1 - place]);
            State(inner.iter().chain(&['S', 'G']).filter(|&&other| other < letter).count() as u64)
        };
        let mut costs = self.costs.iter().copied();
        let mut roads = |way: &&str| -> Vec<Road> {
            let steps = way.chars().map(node).zip(way.chars().skip(1).map(node));
            steps
                .map(|(from, to)| Road { from, to, cost: Cost::whole(costs.next().unwrap_or(1)), two_way: false })
                .collect()
        };
        let mut ways: Vec<Vec<Road>> = self.ways.iter().map(&mut roads).collect();
        if relisted {
            ways.reverse();
        }
        graph.set_roads(ways.concat());
        graph.start = node('S');
        graph.add_goal(node('G'));
        graph.weighted = !self.costs.is_empty();
        graph.h = vec![Some(Cost::ZERO); graph.names().len()];
        for &(letter, h) in self.h {
            graph.h[node(letter).index()] = Some(Cost::whole(h));
        }
        graph
    }
}
