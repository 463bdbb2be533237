//! The engine against other computations of the same things, on seeded graphs.

mod common;
mod searches;

use common::Dice;
use pathfinding::prelude::dijkstra;
use searches::{course_runs, graph, rule_runs, textbook, true_costs, with_admissible_h, with_any_h, with_max_picks};
use tracemark::number::Cost;
use tracemark::search::{Algorithm, Conventions, Outcome, Policy, Row, Run, Search, Setting, Status, Ties};
use tracemark::space::truth::{Breach, Truth, Witness};
use tracemark::space::{Graph, Road, Space, State};

fn graphs(seed: u64, costs: (usize, usize)) -> impl Iterator<Item = Graph> {
    let mut dice = Dice::new(seed);
    (0..300).map(move |n| with_admissible_h(graph(&mut dice, 5 + n % 20, costs), &mut dice))
}

fn outcome(graph: &Graph, algorithm: Algorithm, settings: &[Setting]) -> Outcome {
    Outcome::of(graph, &Run::new(algorithm, settings, &Conventions::default()).unwrap())
}

fn cheapest(graph: &Graph) -> Option<Cost> {
    let edges = |node: &State| graph.edges_from(*node).iter().map(|edge| (edge.to, edge.cost.millionths()));
    dijkstra(&graph.start, edges, |&node| graph.is_goal(node)).map(|found| Cost::from_millionths(found.1))
}

/// Every run that the one step makes, each with a graph of its own. Some have free edges, and some no path.
fn cases(seed: u64) -> impl Iterator<Item = (Graph, Run)> {
    let mut dice = Dice::new(seed);
    let runs = course_runs().into_iter().chain(rule_runs(&mut dice)).filter(|run| !run.algorithm.is_local());
    runs.map(move |run| {
        let (size, costs) = (dice.between(5, 10), dice.pick(&[(0, 2), (1, 1), (1, 3), (1, 9), (1, 9)]));
        let mut graph = with_any_h(graph(&mut dice, size, costs), &mut dice, 2 * costs.1);
        if dice.one_in(4) {
            let roads = graph.roads().iter().filter(|road| !graph.is_goal(road.to) && !graph.is_goal(road.from));
            graph.set_roads(roads.copied().collect());
        }
        (graph, with_max_picks(run, 40))
    })
}

#[test]
fn branch_and_bound_and_admissible_a_star_cost_what_pathfinding_finds() {
    for graph in graphs(1, (0, 9)) {
        for algorithm in [Algorithm::BranchAndBound, Algorithm::AStar] {
            let found = outcome(&graph, algorithm, &[]);
            assert_eq!(found.cost, cheapest(&graph), "{algorithm:?} on {graph:?}");
            assert_eq!((&graph as &dyn Space).path_cost(&found.path.unwrap()).ok(), found.cost);
        }
    }
}

#[test]
fn weighted_a_star_with_no_weight_is_ucs() {
    for mut graph in graphs(2, (0, 9)) {
        graph.h[1] = Some(Cost::INFINITE);
        let weighted = outcome(&graph, Algorithm::WeightedAStar, &[Setting::Weight(Cost::ZERO)]);
        assert_eq!(weighted, outcome(&graph, Algorithm::Ucs, &[]));
    }
}

#[test]
fn bfs_and_ucs_agree_on_unit_costs() {
    for graph in graphs(3, (1, 1)) {
        let bfs = outcome(&graph, Algorithm::Bfs, &[]);
        assert_eq!(bfs.cost, outcome(&graph, Algorithm::Ucs, &[]).cost);
        assert_eq!(bfs, outcome(&graph, Algorithm::Ucs, &[Setting::Ties(Ties::Oldest)]));
    }
}

#[test]
fn all_algorithms_agree_on_a_chain() {
    let mut chain = Graph::new(["A", "B", "C", "D"].map(String::from).to_vec());
    let road = |n| Road { from: State(n), to: State(n + 1), cost: Cost::whole(n as i64 + 1), two_way: false };
    chain.set_roads((0..3).map(road).collect());
    chain.add_goal(State(3));
    chain.h = [3, 2, 1, 0].map(|h| Some(Cost::whole(h))).to_vec();
    for run in course_runs().into_iter().chain(rule_runs(&mut Dice::new(4))) {
        let found = Outcome::of(&chain, &run);
        assert_eq!((found.path, found.cost), (Some(chain.nodes().collect()), Some(Cost::whole(6))), "{run}");
    }
}

fn engine_trace(graph: &Graph, run: &Run) -> textbook::Trace {
    let (mut search, mut rows) = (Search::new(graph, Policy::of(run)), Vec::new());
    while let Some(row) = search.next_row() {
        let open = row.open.iter().map(|entry| search.tree().path(entry.id)).collect();
        rows.push((search.tree().path(row.picks[0].id), open, row.closed));
    }
    let path = search.goal().map(|goal| search.tree().path(goal));
    textbook::Trace { rows, status: search.status().unwrap().id(), path }
}

#[test]
fn every_row_is_the_textbooks_under_every_rule() {
    for (graph, run) in (5..8).flat_map(cases) {
        assert_eq!(engine_trace(&graph, &run), textbook::trace(&graph, &run), "{run:?} on {graph:?}");
    }
}

#[test]
fn a_snapshot_carried_on_equals_an_unbroken_run() {
    let mut dice = Dice::new(9);
    let rest = |mut search: Search| (std::iter::from_fn(|| search.next_row()).collect::<Vec<Row>>(), search.status());
    for (graph, run) in cases(10) {
        let (unbroken, status) = rest(Search::new(&graph, Policy::of(&run)));
        let (mut search, done) = (Search::new(&graph, Policy::of(&run)), dice.below(unbroken.len().max(1)));
        (0..done).for_each(|_| _ = search.step(&mut ()));
        let mut restated = search.clone();
        let open = restated.open();
        restated.restate_open(&open);
        let expected = (unbroken[done..].to_vec(), status);
        assert_eq!(rest(search.clone()), expected, "{run:?} on {graph:?}");
        assert_eq!(rest(restated), expected, "{run:?} restated on {graph:?}");
    }
}

/// A large OPEN is kept in buckets, and a large graph is read ahead in. Listing OPEN puts it back in one sorted
/// array, and an observer hears every child, so that run takes neither short cut.
#[test]
fn the_short_cuts_for_a_large_graph_change_nothing() {
    let mut dice = Dice::new(11);
    let large = [(0, 3), (1, 1000)].map(|costs| with_any_h(graph(&mut dice, 9_000, costs), &mut dice, 2 * costs.1));
    assert!(large.iter().all(|graph| graph.as_packed_graph().is_some()));
    let rules = rule_runs(&mut dice).into_iter().filter(|run| run.rules.prune.open && run.rules.prune.closed);
    for mut run in rules.filter(|run| !run.algorithm.is_local()).step_by(13) {
        let graph = &large[dice.below(2)];
        (run.rules.children, run.rules.max_picks) = (Default::default(), 1_000);
        let plain = Outcome::of_search(Search::new(graph, Policy::of(&run)), |search| {
            search.open();
            search.step(&mut Vec::new())
        });
        assert_eq!(Outcome::of(graph, &run), plain, "{run:?}");
    }
    for graph in &large {
        assert_eq!(outcome(graph, Algorithm::Ucs, &[]).cost, cheapest(graph));
    }
}

#[test]
fn a_local_search_moves_to_the_lowest_h_while_that_falls() {
    let mut dice = Dice::new(12);
    for width in (1..4).cycle().take(600) {
        let graph = with_any_h(graph(&mut dice, 7, (1, 3)), &mut dice, 9);
        let rank = |path: &Vec<State>| (graph.h(path[path.len() - 1]), path[path.len() - 1], path.clone());
        let (mut layer, mut order) = (vec![vec![graph.start]], Vec::new());
        let path = loop {
            order.extend(layer.iter().map(|path| rank(path).1));
            let goal = layer.iter().find(|path| graph.is_goal(rank(path).1)).cloned();
            let mut next: Vec<Vec<State>> = Vec::new();
            for path in &layer {
                next.extend(graph.edges_from(rank(path).1).iter().map(|edge| [path, &[edge.to][..]].concat()));
            }
            next.sort_by_key(rank);
            next.truncate(width as usize);
            if goal.is_some() || next.first().is_none_or(|best| rank(best).0 >= rank(&layer[0]).0) {
                break goal;
            }
            layer = next;
        };
        let found = outcome(&graph, Algorithm::Beam, &[Setting::Width(width)]);
        let status = if path.is_some() { Status::Solved } else { Status::Stuck };
        assert_eq!((found.status, &found.path, &found.order), (status, &path, &order), "{graph:?}");
        assert!(width > 1 || found == outcome(&graph, Algorithm::HillClimbing, &[]));
    }
}

#[test]
fn the_verdict_on_h_is_that_of_its_definition() {
    let mut dice = Dice::new(13);
    for graph in graphs(14, (0, 9)) {
        let graph = if dice.one_in(2) { with_any_h(graph, &mut dice, 9) } else { graph };
        let (truth, costs, h) = (Truth::of(&graph), true_costs(&graph), |node| graph.h(node).unwrap());
        let (mut witnesses, mut breaches) = (Vec::new(), Vec::new());
        for (node, true_cost) in graph.nodes().zip(costs) {
            assert_eq!(truth.cost(node), Some(true_cost));
            let route = truth.route(node).map(Vec::from_iter).filter(|route| graph.is_goal(route[route.len() - 1]));
            assert_eq!(
                route.map_or(Ok(Cost::INFINITE), |route| (&graph as &dyn Space).path_cost(&route)),
                Ok(true_cost)
            );
            witnesses.extend((h(node) > true_cost).then_some(Witness { node, h: h(node), true_cost }));
            for edge in graph.edges_from(node).iter().filter(|edge| h(node) > edge.cost.plus(h(edge.to))) {
                breaches.push(Breach::Edge {
                    from: node,
                    to: edge.to,
                    cost: edge.cost,
                    h_from: h(node),
                    h_to: h(edge.to),
                });
            }
        }
        breaches.sort();
        assert_eq!((truth.admissible(), truth.consistent()), (Some(witnesses.is_empty()), Some(breaches.is_empty())));
        assert_eq!((truth.witnesses, truth.breaches), (witnesses, breaches));
    }
}
