//! Each "yes" of the theory is tried on seeded graphs, and each "no" must have a counterexample.

mod common;
mod searches;

use common::Dice;
use searches::{
    course_runs, graph, rule_runs, true_costs, with_admissible_h, with_any_h, with_consistent_h, with_max_picks,
};
use tracemark::Exercise;
use tracemark::exercise::Ask;
use tracemark::number::Cost;
use tracemark::report::{Block, theory::explain};
use tracemark::search::theory::{Claim, Estimate, Example, No, Reason, Subject, counterexample, holds, reason};
use tracemark::search::{Algorithm, Outcome, Run, Status};
use tracemark::space::truth::Truth;
use tracemark::space::{Graph, Move, Numbers, Road, Space, State};

const ESTIMATES: [Estimate; 3] = [Estimate::Unknown, Estimate::Admissible, Estimate::Consistent];

/// Each run, with how many graphs to try it on. The courses get the most.
fn runs() -> Vec<(Run, usize)> {
    let by_rules = rule_runs(&mut Dice::new(1)).into_iter().map(|run| (run, 3));
    course_runs().into_iter().map(|run| (run, 40)).chain(by_rules).collect()
}

fn subject(run: &Run) -> Subject {
    Subject::Run(run.clone())
}

/// The graphs to try are taken from these in turn.
fn pool(costs: (usize, usize), h: Estimate) -> impl Iterator<Item = std::rc::Rc<Graph>> {
    let mut dice = Dice::new(2);
    let made = (0..401).map(|n| {
        let graph = graph(&mut dice, 5 + n % 4, costs);
        std::rc::Rc::new(match h {
            Estimate::Unknown => with_any_h(graph, &mut dice, costs.1 + 1),
            Estimate::Admissible => with_admissible_h(graph, &mut dice),
            Estimate::Consistent => with_consistent_h(graph, &mut dice),
        })
    });
    made.collect::<Vec<_>>().into_iter().cycle()
}

#[test]
fn a_cheapest_path_is_guaranteed_or_has_a_counterexample() {
    for (unit_costs, h) in [true, false].into_iter().flat_map(|unit| ESTIMATES.map(|h| (unit, h))) {
        let (claim, mut graphs) = (Claim::Optimal { unit_costs, h }, pool(if unit_costs { (1, 1) } else { (2, 6) }, h));
        for (run, tries) in runs() {
            if holds(&claim, &subject(&run)) {
                for graph in graphs.by_ref().take(tries) {
                    let cheapest = true_costs(&graph)[graph.start.index()];
                    assert_eq!(Outcome::of(&*graph, &run).cost, Some(cheapest), "{claim:?} {run:?} {graph:?}");
                }
                continue;
            }
            let Some(Example::Misses { graph, .. }) = counterexample(&claim, &subject(&run)) else {
                panic!("no counterexample to {claim:?} for {run:?}");
            };
            let truth = Truth::of(&graph);
            assert_ne!(Outcome::of(&graph, &run).cost, truth.cost(graph.start), "{claim:?} {run:?}");
            assert!(graph.roads().iter().all(|road| road.cost == Cost::ONE || !unit_costs && road.cost > Cost::ZERO));
            assert!(h < Estimate::Admissible || truth.admissible() == Some(true));
            assert!(h < Estimate::Consistent || truth.consistent() == Some(true));
        }
    }
}

#[test]
fn finishing_on_a_finite_graph_is_guaranteed_or_has_a_counterexample() {
    let (claim, mut graphs) = (Claim::Finishes { endless: false }, pool((0, 2), Estimate::Unknown));
    for (run, tries) in runs() {
        if holds(&claim, &subject(&run)) {
            for graph in graphs.by_ref().take(tries) {
                assert!(!Outcome::of(&*graph, &run).status.is_unfinished(), "{run:?} {graph:?}");
            }
            continue;
        }
        let Some(Example::Circles { graph, .. }) = counterexample(&claim, &subject(&run)) else { panic!("{run:?}") };
        assert!(Outcome::of(&graph, &with_max_picks(run, 300)).status.is_unfinished());
    }
}

/// The first `rungs` of an endless ladder. S, B, E, D, G is the short way, and every rung leads down to D too.
fn ladder(rungs: usize) -> Graph {
    let mut ends = vec![("S".to_string(), "A0".to_string())];
    for rung in 0..rungs {
        let (here, side) = (format!("A{rung}"), format!("C{rung}"));
        ends.extend([(here.clone(), format!("A{}", rung + 1)), (here, side.clone()), (side, "D".to_string())]);
    }
    ends.extend([("S", "B"), ("B", "E"), ("E", "D"), ("D", "G")].map(|(from, to)| (from.to_string(), to.to_string())));
    let mut graph = Graph::new(ends.iter().flat_map(|(from, to)| [from.clone(), to.clone()]).collect());
    let node = |name: &str| graph.find(name).unwrap();
    let roads = ends.iter().map(|(from, to)| Road { from: node(from), to: node(to), cost: Cost::ONE, two_way: false });
    let (roads, start, goal) = (roads.collect(), node("S"), node("G"));
    graph.set_roads(roads);
    graph.start = start;
    graph.add_goal(goal);
    graph
}

#[test]
fn a_goal_in_an_endless_space_is_found_or_has_a_counterexample() {
    let (claim, mut dice) = (Claim::Finishes { endless: true }, Dice::new(3));
    for (mut run, tries) in runs() {
        match reason(&claim, &subject(&run)) {
            Reason::Yes(_) => (0..tries.min(8)).for_each(|_| {
                let mut step = || Move { times: dice.between(1, 3) as i64, plus: dice.between(0, 3) as i64 };
                let moves = vec![step(), step(), Move { times: 2, plus: 1 }];
                let mut space = Numbers { moves, start: State(1), goals: Vec::new() };
                let goal = (0..3).fold(space.start, |n, _| dice.pick(&(&space as &dyn Space).children(n)).to);
                space.goals.push(goal);
                assert_eq!(Outcome::of(&space, &run).status, Status::Solved, "{run:?} {space:?}");
            }),
            Reason::No(No::ShutOutInEveryPass) => {
                // However long the ladder, the goal is not found while the bound is on it.
                (run.rules.children, run.rules.next_child) = Default::default();
                let found = Outcome::of(&ladder(20), &run);
                assert!(found.path.is_none() || found.passes.len() > 20, "{run:?}");
            }
            Reason::No(_) => {
                let Some(Example::Endless { outcome, .. }) = counterexample(&claim, &subject(&run)) else {
                    panic!("{run:?}")
                };
                let is_far_past_the_goal = outcome.order.last().is_some_and(|last| last.0 > 1 << 40);
                assert!(outcome.path.is_none() && (!outcome.status.is_unfinished() || is_far_past_the_goal), "{run:?}");
            }
        }
    }
}

#[test]
fn open_is_linear_in_depth_or_doubles_with_it() {
    let moves = vec![Move { times: 2, plus: 0 }, Move { times: 2, plus: 1 }];
    let tree = Numbers { moves, start: State(1), goals: vec![State(50)] };
    for run in course_runs() {
        match counterexample(&Claim::LinearMemory, &subject(&run)) {
            Some(Example::Peaks { peaks, .. }) => assert_eq!(peaks, [(3, 8), (6, 64)], "{run:?}"),
            _ => {
                assert!(holds(&Claim::LinearMemory, &subject(&run)));
                let found = Outcome::of(&tree, &run);
                let depth = found.order.iter().map(|node| node.0.ilog2() as usize).max().unwrap();
                assert!(found.peak_open <= depth + 2, "{run:?}");
            }
        }
    }
}

#[test]
fn runs_that_pick_alike_have_one_order_on_a_tree_with_no_ties() {
    let mut dice = Dice::new(4);
    let trees = [(); 10].map(|()| {
        let mut tree = Graph::new((0..12).map(|node| format!("n{node}")).collect());
        let road = |to| (State(dice.below(to) as u64), State(to as u64), Cost::whole(dice.between(1, 1 << 20) as i64));
        tree.set_roads((1..12).map(road).map(|(from, to, cost)| Road { from, to, cost, two_way: false }).collect());
        with_any_h(tree, &mut dice, 1 << 20)
    });
    for course in course_runs().chunks(searches::algorithms().len()) {
        for (one, other) in course.iter().flat_map(|one| course.iter().map(move |other| (one, other))) {
            let claim = Claim::Like(subject(other));
            if holds(&claim, &subject(one)) {
                for tree in trees.iter().filter(|_| one != other) {
                    assert_eq!(Outcome::of(tree, one).order, Outcome::of(tree, other).order, "{one:?} {other:?}");
                }
                continue;
            }
            let Some(Example::Orders { graph, .. }) = counterexample(&claim, &subject(one)) else {
                assert!([one, other].iter().any(|run| run.algorithm == Algorithm::Dls), "{one:?} {other:?}");
                continue;
            };
            assert_ne!(Outcome::of(&graph, one).order, Outcome::of(&graph, other).order);
        }
    }
}

/// What is said of each option of a theory question.
fn said(rules: &str, question: &str) -> String {
    let exercise = Exercise::parse(&format!("{rules}\nask: {question}")).unwrap();
    let Ask::Theory(claim, subjects) = &exercise.questions[0].ask else { panic!("{question}") };
    let lines = subjects.iter().flat_map(|subject| explain(claim, subject)).flat_map(|block| match block {
        Block::Aside(lines) => lines,
        other => panic!("{other:?} would be read as an answer"),
    });
    lines.map(|line| line.plain() + "\n").collect()
}

fn ticked(rules: &str, question: &str) -> String {
    let said = said(rules, question);
    said.lines().filter_map(|line| Some(line.split_once(": yes.")?.0)).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_table_of_guarantees() {
    let all = "BFS, DFID, DFID-N, DFS, Best-First, UCS, A*, IDA*, SMGS, wA* w=0, wA* w=0.5, wA* w=2, wA*";
    let rows = [
        ("course: standard", "optimal costs=unit h=unknown", "BFS, DFID, UCS, wA* w=0"),
        ("course: standard", "optimal costs=any h=unknown", "UCS, wA* w=0"),
        ("course: standard", "optimal costs=any h=admissible", "UCS, A*, IDA*, wA* w=0, wA* w=0.5"),
        ("course: standard", "optimal costs=any h=consistent", "UCS, A*, IDA*, SMGS, wA* w=0, wA* w=0.5"),
        ("course: aima", "optimal costs=any h=admissible", "UCS, IDA*, wA* w=0"),
        ("course: cs188", "optimal costs=any h=admissible", "UCS, IDA*, wA* w=0"),
        ("course: poole", "optimal costs=any h=admissible", "UCS, A*, IDA*, wA* w=0, wA* w=0.5"),
        ("rules: goal-test=generate", "optimal costs=any h=admissible", "IDA*"),
        ("rules: goal-test=generate", "optimal costs=unit h=admissible", "BFS, DFID, UCS, IDA*, wA* w=0, wA* w=0.5"),
        ("rules: cheaper=never", "optimal costs=any h=admissible", "IDA*"),
        ("course: standard", "finishes space=finite", all),
        ("course: poole", "finishes space=finite", "BFS, DFID, DFID-N, SMGS"),
        (
            "course: standard",
            "finishes space=endless",
            "BFS, DFID, UCS, A*, IDA*, SMGS, wA* w=0, wA* w=0.5, wA* w=2, wA*",
        ),
        ("course: standard", "linear-memory", "DFID, DFID-N, DFS, IDA*"),
        ("course: standard", "like wA* w=1", "A*, SMGS"),
        ("course: mit", "like Dijkstra", "UCS, wA* w=0"),
        ("course: standard", "like wA* w=inf", "Best-First"),
        ("course: standard", "like BFS", "BFS"),
    ];
    for (rules, question, expected) in rows {
        assert_eq!(ticked(rules, &format!("{question}: {all}")), expected, "{rules}; {question}");
    }
}

#[test]
fn a_no_comes_with_its_reason_and_a_run_under_the_courses_rules() {
    assert_eq!(
        said("course: aima", "optimal costs=any h=admissible: A*, wA*"),
        "A*: no. Under these rules it never improves a closed node, so h must be consistent: admissible is not enough.\n\
         Go from S to G on S→A 1, A→B 1, B→G 5, S→B 3, with h(A)=6 and h=0 elsewhere. \
         A* returns S, B, G (cost 8), and misses S, A, B, G (cost 7).\n\
         wA*: no. With w above 1, w·h can overestimate even where h does not.\n\
         Go from S to G on S→A 1, A→G 4, S→G 6, with h(A)=4 and h=0 elsewhere. \
         wA* w=2 returns S, G (cost 6), and misses S, A, G (cost 5).\n"
    );
    assert_eq!(
        said("rules: prune=closed, ties=oldest", "finishes space=finite: wA* w=inf"),
        "wA* w=inf: no. Under these rules a closed node can come back, so it can go round a cycle for ever.\n\
         Go from S to G on S→A 5, A→B 1, B→A 1, S→B 1, S→C 1, C→G 1, with h(C)=1 and h=0 elsewhere. \
         wA* w=inf picks S, A, B, B, A, A, and so on without end.\n"
    );
    assert_eq!(
        said("course: paths", "finishes space=endless: DFS"),
        "DFS: no. It can follow one endless branch and never come back.\n\
         Start at 1, give each n the children 2n and 2n+1, and make 8 the goal. \
         DFS picks 1, 3, 7, 15, 31, 63, and so on without end.\n"
    );
    assert_eq!(
        said("course: poole", "finishes space=finite: UCS"),
        "UCS: no. Under these rules a closed node can come back, and going round a cycle of free edges never raises g.\n\
         Go from S to G on S→A 0, A→S 0, S→B 1, B→G 1. UCS picks S, A, S, A, S, A, and so on without end.\n"
    );
}
