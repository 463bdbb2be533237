//! Seeded graphs and runs for the tests of the engine and of the theory.
#![allow(dead_code, reason = "each test program uses its own part of this")]

pub mod textbook;

use tracemark::number::Cost;
use tracemark::search::{
    Algorithm, Cheaper, Children, Conventions, Course, DeepenUntil, GoalTest, NextChild, Prune, Run, Setting, Ties,
};
use tracemark::space::{Graph, Road, Space, State};

use crate::common::Dice;

/// A graph with a path from its start to a goal, each cost drawn from `least..=most`, and no h yet.
pub fn graph(dice: &mut Dice, size: usize, (least, most): (usize, usize)) -> Graph {
    let mut graph = Graph::new((0..size).map(|node| format!("n{node}")).collect());
    let mut nodes: Vec<State> = graph.nodes().collect();
    nodes.sort_by_cached_key(|_| dice.below(1 << 30));
    let mut ends: Vec<(usize, usize)> = (1..size).map(|to| (to - 1 - dice.below(to.min(3)), to)).collect();
    ends.extend((0..size).map(|_| dice.below(size)).collect::<Vec<_>>().into_iter().map(|from| {
        (from, if size > 50 { dice.below(size) } else { (from + dice.below(6)).saturating_sub(2).min(size - 1) })
    }));
    ends.sort_by_cached_key(|_| dice.below(1 << 30));
    let roads = ends.into_iter().map(|(from, to)| Road {
        from: nodes[from],
        to: nodes[to],
        cost: Cost::whole(dice.between(least, most) as i64),
        two_way: dice.one_in(3),
    });
    graph.set_roads(roads.collect());
    graph.start = nodes[0];
    graph.add_goal(nodes[size - 1]);
    if dice.one_in(4) {
        graph.add_goal(nodes[size - 2]);
    }
    graph
}

/// Each node's true cost, by relaxing every edge until nothing changes.
pub fn true_costs(graph: &Graph) -> Vec<Cost> {
    let mut costs: Vec<Cost> =
        graph.nodes().map(|node| if graph.is_goal(node) { Cost::ZERO } else { Cost::INFINITE }).collect();
    relax(graph, &mut costs);
    costs
}

/// Lowers each value until none is above an edge's cost plus the value at its far end.
fn relax(graph: &Graph, values: &mut [Cost]) {
    loop {
        let before = values.to_vec();
        for from in graph.nodes() {
            for edge in graph.edges_from(from) {
                values[from.index()] = values[from.index()].min(edge.cost.plus(values[edge.to.index()]));
            }
        }
        if before == values {
            return;
        }
    }
}

/// An h that is 0 at the goals and anything up to `most` elsewhere.
pub fn with_any_h(mut graph: Graph, dice: &mut Dice, most: usize) -> Graph {
    let h = |node| Some(if graph.is_goal(node) { Cost::ZERO } else { Cost::whole(dice.between(0, most) as i64) });
    graph.h = graph.nodes().map(h).collect();
    graph
}

/// Often exact and often 0, which is as inconsistent as an admissible h can be.
pub fn with_admissible_h(mut graph: Graph, dice: &mut Dice) -> Graph {
    let h = |cost: Cost| Some(cost.min(Cost::whole(dice.pick(&[0, 0, 2, 5, 99, 99]))));
    graph.h = true_costs(&graph).into_iter().map(h).collect();
    graph
}

pub fn with_consistent_h(graph: Graph, dice: &mut Dice) -> Graph {
    let mut graph = with_admissible_h(graph, dice);
    let mut h: Vec<Cost> = graph.h.iter().flatten().copied().collect();
    relax(&graph, &mut h);
    graph.h = h.into_iter().map(Some).collect();
    graph
}

/// Every algorithm, with a spread of the numbers that some need.
pub fn algorithms() -> Vec<(Algorithm, Vec<Setting>)> {
    let numbers = |algorithm| match algorithm {
        Algorithm::WeightedAStar => {
            ["0", "0.5", "1", "2", "inf"].map(|w| vec![Setting::parse("w", w).unwrap()]).to_vec()
        }
        Algorithm::Dls => vec![vec![Setting::Depth(3)]],
        Algorithm::Beam => vec![vec![Setting::Width(2)]],
        _ => vec![vec![]],
    };
    Algorithm::ALL
        .into_iter()
        .flat_map(|algorithm| numbers(algorithm).into_iter().map(move |own| (algorithm, own)))
        .collect()
}

/// Every algorithm under every course.
pub fn course_runs() -> Vec<Run> {
    let under = |course| {
        let conventions = Conventions { course: Some(course), settings: Vec::new() };
        algorithms().into_iter().map(move |(algorithm, own)| Run::new(algorithm, &own, &conventions).unwrap())
    };
    Course::ALL.iter().flat_map(under).collect()
}

/// Every algorithm under every `prune`, `cheaper` and `goal-test`, with the other rules drawn at random.
pub fn rule_runs(dice: &mut Dice) -> Vec<Run> {
    let mut runs = Vec::new();
    for (algorithm, numbers) in algorithms() {
        let cheapers = if algorithm.improves_paths() { Cheaper::ALL } else { &Cheaper::ALL[..1] };
        for bits in 0..16 {
            let prune =
                Prune { open: bits & 1 != 0, closed: bits & 2 != 0, path: bits & 4 != 0, picked: bits & 8 != 0 };
            for (&cheaper, &test) in cheapers.iter().flat_map(|one| GoalTest::ALL.iter().map(move |test| (one, test))) {
                let rules = [
                    Setting::Prune(prune),
                    Setting::Cheaper(cheaper),
                    Setting::GoalTest(test),
                    Setting::Children(dice.pick(Children::ALL)),
                    Setting::NextChild(dice.pick(NextChild::ALL)),
                    Setting::Ties(dice.pick(Ties::ALL)),
                    Setting::DeepenUntil(dice.pick(DeepenUntil::ALL)),
                ];
                runs.extend(Run::new(algorithm, &[&numbers[..], &rules].concat(), &Conventions::default()));
            }
        }
    }
    runs
}

pub fn with_max_picks(mut run: Run, max_picks: u32) -> Run {
    run.rules.max_picks = max_picks;
    run
}
