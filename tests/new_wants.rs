//! Generated exercises are read back from their text, and each promise is confirmed without the generator's own judge.

use tracemark::author::lint::Lint;
use tracemark::author::{Kind, Request, Want, generate};
use tracemark::check::{Misconception, Verdict};
use tracemark::exercise::{Ask, Part, Question, RunAsk};
use tracemark::number::Cost;
use tracemark::report::key::{KeyOptions, key};
use tracemark::report::render::markdown;
use tracemark::run_name::parse_run;
use tracemark::search::{Algorithm, Conventions, Course, Row, Run, rows};
use tracemark::space::{Graph, Space, State};
use tracemark::{Checker, Exercise};

fn request(seed: u64, kind: Kind, wants: &str) -> Request {
    Request { seed, kind: Some(kind), wants: Want::parse_list(wants).unwrap(), ..Request::default() }
}

fn made(request: &Request) -> (Exercise, String) {
    let text = generate(request).unwrap_or_else(|error| panic!("{request:?}: {error}"));
    (Exercise::parse(&text).unwrap(), text)
}

fn table(part: &Part, algorithm: Algorithm) -> Vec<Row> {
    rows(part.space().unwrap(), &Run::new(algorithm, &[], &part.conventions).unwrap()).collect()
}

/// The path of the last pick, by following the parents that the rows show.
fn path(table: &[Row]) -> Vec<State> {
    let picked = |id| table.iter().map(|row| &row.picks[0]).find(|pick| pick.id == id);
    let back = std::iter::successors(Some(&table[table.len() - 1].picks[0]), |pick| picked(pick.parent_id?));
    back.map(|pick| pick.node).collect()
}

/// By relaxing every edge as often as there are nodes.
fn true_costs(graph: &Graph) -> Vec<Cost> {
    let mut costs: Vec<_> =
        graph.nodes().map(|node| if graph.is_goal(node) { Cost::ZERO } else { Cost::INFINITE }).collect();
    for node in graph.nodes().flat_map(|_| graph.nodes()) {
        for edge in graph.edges_from(node) {
            costs[node.index()] = costs[node.index()].min(edge.cost.plus(costs[edge.to.index()]));
        }
    }
    costs
}

fn holds(want: Want, part: &Part) -> bool {
    let graph = part.world.as_ref().unwrap().graph().unwrap();
    let (astar, costs, h) = (table(part, Algorithm::AStar), true_costs(graph), |node| graph.h(node).unwrap());
    let steps = || astar.windows(2).map(|pair| (&pair[0], &pair[1]));
    match want {
        Want::Disagree => {
            let [a, b, c] =
                [Algorithm::BestFirst, Algorithm::AStar, Algorithm::BranchAndBound].map(|one| path(&table(part, one)));
            a != b && b != c && a != c
        }
        Want::Admissible => graph.nodes().all(|node| h(node) <= costs[node.index()]),
        Want::Inadmissible => !holds(Want::Admissible, part),
        Want::Consistent => {
            graph.nodes().all(|from| graph.edges_from(from).iter().all(|edge| h(from) <= edge.cost.plus(h(edge.to))))
        }
        Want::Misleads => astar[astar.len() - 1].picks[0].g > costs[graph.start.index()],
        Want::Tie => steps()
            .any(|(before, after)| before.open.iter().filter(|entry| entry.key == after.picks[0].key).count() > 1),
        Want::NoTies => !holds(Want::Tie, part),
        Want::Update => steps().any(|(before, after)| {
            before.open.iter().any(|old| after.open.iter().any(|new| new.node == old.node && new.g < old.g))
        }),
        Want::Reopen => {
            steps().any(|(before, after)| after.open.iter().any(|entry| before.closed.contains(&entry.node)))
        }
        Want::DeadEnd => astar[..astar.len() - 1]
            .iter()
            .map(|row| &row.picks[0])
            .any(|pick| graph.edges_from(pick.node).iter().all(|edge| Some(edge.to) == pick.parent)),
        Want::Exposes(_) => unreachable!("these are confirmed by marking a sheet"),
    }
}

fn confirm(request: &Request) {
    let (exercise, text) = made(request);
    for &want in &request.wants {
        assert!(holds(want, &exercise.parts[0]), "{want} does not hold of\n{text}");
    }
}

#[test]
fn each_want_holds_on_many_seeds() {
    for (kind, (want, id, _)) in
        [Kind::Graph, Kind::Map, Kind::Tree].into_iter().flat_map(|kind| Want::PLAIN.map(|want| (kind, want)))
    {
        if kind != Kind::Tree || !matches!(want, Want::Update | Want::Reopen) {
            (0..12).for_each(|seed| confirm(&request(seed, kind, id)));
        }
    }
}

#[test]
fn wants_hold_together() {
    let hard = [
        (Kind::Graph, "disagree,misleads,tie,update,reopen,dead-end"),
        (Kind::Graph, "disagree,consistent,no-ties,update"),
        (Kind::Graph, "admissible,reopen,no-ties"),
        (Kind::Map, "disagree,misleads,no-ties,update"),
        (Kind::Map, "admissible,reopen"),
        (Kind::Tree, "disagree,admissible,dead-end"),
    ];
    for (kind, wants) in hard {
        (0..3).for_each(|seed| confirm(&request(seed, kind, wants)));
    }
}

#[test]
fn an_admissible_h_misleads_where_closed_nodes_stay_closed() {
    for (seed, course) in (0..6).zip(["aima", "cs188"].into_iter().cycle()) {
        let conventions = Conventions { course: Course::find(course), settings: Vec::new() };
        confirm(&Request { conventions, ..request(seed, Kind::Graph, "admissible,misleads") });
    }
}

/// A made-up sheet for each way that a student with this misconception could answer.
fn misconceived_sheets(exercise: &Exercise, misconception: Misconception) -> Vec<String> {
    let (part, mut sheets) = (&exercise.parts[0], Vec::new());
    let (world, space) = (part.world.as_ref().unwrap(), part.space().unwrap());
    let is_traced = |run: &&Run| {
        exercise
            .questions
            .iter()
            .any(|question| matches!(&question.ask, Ask::OfRun(asked, RunAsk::Trace(_)) if asked == *run))
    };
    for run in Question::runs(&exercise.questions, 0).into_iter().filter(is_traced) {
        for variant in misconception.variants(part, run) {
            let mut sheet = format!("## {run}\n| Pick | OPEN |\n");
            variant.replay(world, 40, |search, pick| {
                let open = search.listed_open().into_iter().map(|entry| {
                    let parent = entry.parent.map_or("nil".to_string(), |parent| space.label(parent));
                    format!(
                        "({},{parent}{})",
                        space.label(entry.node),
                        entry.key.map_or(String::new(), |key| format!(",{key}"))
                    )
                });
                sheet += &format!("| {} | {} |\n", space.label(pick.node), open.collect::<Vec<_>>().join(", "));
            });
            sheets.push(sheet);
        }
    }
    sheets
}

#[test]
fn an_exposed_misconception_gets_a_trace_marked_wrong() {
    for misconception in Misconception::all().filter(|one| one.changes_the_search()) {
        for seed in 0..4 {
            let (exercise, text) =
                made(&Request { seed, wants: vec![Want::Exposes(misconception)], ..Request::default() });
            let is_wrong = |sheet: &String| {
                Checker::new(&exercise)
                    .check(sheet)
                    .unwrap()
                    .answers
                    .iter()
                    .any(|answer| answer.verdict == Verdict::Wrong)
            };
            assert!(misconceived_sheets(&exercise, misconception).iter().any(is_wrong), "{text}");
        }
    }
}

#[test]
fn an_exposed_misconception_about_answers_gets_one_marked_wrong() {
    for (seed, misconception) in
        (0..4).flat_map(|seed| Misconception::all().filter(|one| !one.changes_the_search()).map(move |one| (seed, one)))
    {
        let (exercise, text) = made(&Request { seed, wants: vec![Want::Exposes(misconception)], ..Request::default() });
        let (part, space) = (&exercise.parts[0], exercise.parts[0].space().unwrap());
        let of = |algorithm| part.outcome(&Run::standard(algorithm));
        let list = |nodes: &[State]| space.labels(nodes).join(", ");
        let answers = match misconception {
            Misconception::OrderAsPath => vec![format!("A* path: {}", list(&of(Algorithm::AStar).order))],
            Misconception::PathAsOrder => {
                vec![format!("A* order: {}", list(of(Algorithm::AStar).path.as_ref().unwrap()))]
            }
            Misconception::PathReversed => vec![format!("A* path: {}", list(&path(&table(part, Algorithm::AStar))))],
            Misconception::UnderestimateAsWitness => vec!["Admissible: no".to_string()],
            Misconception::EmptiedOrTopped => {
                let moves = space.moves(of(Algorithm::Bfs).path.as_ref().unwrap()).unwrap().join(", ");
                vec![format!(
                    "BFS moves: {}",
                    moves.replace("ET", "E").replace('E', "?").replace('T', "E").replace('?', "T")
                )]
            }
            _ => (part.usual_runs().unwrap().iter())
                .map(|run| format!("A* path: {}", list(part.outcome(run).path.as_ref().unwrap())))
                .collect(),
        };
        let is_wrong = |sheet: &String| {
            Checker::new(&exercise).check(sheet).unwrap().answers.iter().any(|answer| answer.verdict == Verdict::Wrong)
        };
        assert!(answers.iter().any(is_wrong), "{answers:?}\n{text}");
    }
}

#[test]
fn every_kind_is_fair_under_every_course_and_its_key_earns_full_marks() {
    let under = |course| Conventions { course: Some(course), settings: Vec::new() };
    let mut requests: Vec<Request> = Vec::new();
    for (kind, course) in Kind::ALL.into_iter().flat_map(|kind| Course::ALL.iter().map(move |course| (kind, course))) {
        requests.push(Request { conventions: under(course), ..request(requests.len() as u64, kind, "") });
    }
    for name in ["DFS", "Best-First", "UCS", "wA* w=2", "DFID", "IDA*", "DLS depth=3", "hill climbing", "beam width=2"]
    {
        requests.push(Request { algorithm: parse_run(name).ok(), ..request(requests.len() as u64, Kind::Graph, "") });
    }
    requests.push(request(1, Kind::Map, "reopen,exposes=child-order,exposes=path-as-order"));
    for request in requests {
        let (exercise, text) = made(&request);
        let sheet = markdown(&key(&exercise, &KeyOptions::default()).unwrap());
        let marked = Checker::new(&exercise).check(&sheet).unwrap();
        let verdicts: Vec<Verdict> = marked.answers.iter().map(|answer| answer.verdict).collect();
        assert_eq!(verdicts, vec![Verdict::Right; exercise.questions.len()], "{text}\n{sheet}");
        assert!(Lint::of(&exercise).findings.is_empty(), "{text}");
    }
}

/// How near a point comes to a line between two others.
fn gap(point: [f64; 2], [a, b]: [[f64; 2]; 2]) -> f64 {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let along = (((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (a[0] + along * dx - point[0]).hypot(a[1] + along * dy - point[1])
}

#[test]
fn exercises_are_fit_for_hand_work() {
    for (seed, nodes) in (0..).zip((5..=26).chain([8; 8])) {
        for kind in [Kind::Graph, Kind::Map, Kind::Tree] {
            let (exercise, text) = made(&Request { nodes: Some(nodes), ..request(seed, kind, "inadmissible") });
            let graph = exercise.parts[0].world.as_ref().unwrap().graph().unwrap();
            assert_eq!(graph.nodes().count(), nodes);
            assert!((3..=15).contains(&table(&exercise.parts[0], Algorithm::AStar).len()), "{text}");
            let is_within = |cost: Cost, least, most| (least..=most).any(|whole| cost == Cost::whole(whole));
            assert!(graph.roads().iter().all(|road| is_within(road.cost, 1, 13)), "{text}");
            assert!(graph.nodes().all(|node| is_within(graph.h(node).unwrap(), 0, 50)), "{text}");
            let at = |node: State| graph.at[node.index()].map(|at| [at.x.to_f64(), at.y.to_f64()]).unwrap();
            for road in graph.roads() {
                let (ends, line) = ([road.from, road.to], [at(road.from), at(road.to)]);
                assert!(graph.nodes().all(|node| ends.contains(&node) || gap(at(node), line) > 1.0), "{text}");
                for other in
                    graph.roads().iter().filter(|other| !ends.contains(&other.from) && !ends.contains(&other.to))
                {
                    let (a, b) = (at(other.from), at(other.to));
                    let mut points =
                        (0..=20).map(|step| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * f64::from(step) / 20.0));
                    assert!(points.all(|point| gap(point, line) > 0.5), "{text}");
                }
            }
        }
    }
}
