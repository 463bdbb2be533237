//! Theory questions in words.

use super::{Block, words};
use crate::number::Cost;
use crate::search::theory::{self, Claim, Estimate, Example, No, Picking, Reason, Subject, Yes};
use crate::search::{Limit, Outcome, Policy, Run, Status};
use crate::space::{Graph, Space, State};

/// An order that never ends is shown this far.
const FIRST_PICKS: usize = 6;

/// The question, as a paper puts it, with all that its key assumes.
pub fn prompt(claim: &Claim) -> String {
    match claim {
        Claim::Optimal { unit_costs, h } => {
            let costs = if *unit_costs { "All steps have the same cost" } else { "Steps may have any costs" };
            let h = match h {
                Estimate::Unknown => "nothing is known about h",
                Estimate::Admissible => "h is admissible",
                Estimate::Consistent => "h is consistent",
            };
            format!(
                "A finite graph has a path to the goal. {costs} above 0, and {h}. \
                 Which of these are sure to return a cheapest path?"
            )
        }
        Claim::Finishes { endless: false } => "A finite graph has a path to the goal. It may have cycles, and edges \
            that cost 0. Which of these are sure to finish?"
            .to_string(),
        Claim::Finishes { endless: true } => "A space is endless, with a goal at finite depth. Each node has a few \
            children and a finite h, and each step costs at least 1. Which of these are sure to find a goal?"
            .to_string(),
        Claim::LinearMemory => "In which of these does OPEN grow at most linearly with depth?".to_string(),
        Claim::Like(subject) => {
            format!("Which of these choose their next node as {subject} does? Leave ties and repeated nodes aside.")
        }
    }
}

/// Why the claim does or does not hold of one algorithm, with a counterexample where a small space gives one.
pub fn explain(claim: &Claim, subject: &Subject) -> Vec<Block> {
    let verdict = match theory::reason(claim, subject) {
        Reason::Yes(reason) => format!("{subject}: yes. {}", why(reason, subject)),
        Reason::No(reason) => format!("{subject}: no. {}", why_not(reason, claim, subject)),
    };
    let example = theory::counterexample(claim, subject).map(|example| describe(&example));
    vec![Block::aside([verdict].into_iter().chain(example))]
}

fn why(reason: Yes, subject: &Subject) -> String {
    match reason {
        Yes::FewestSteps => "It finds a path with the fewest steps, and here that is a cheapest one.",
        Yes::LowestG => "It picks by g alone, so nothing cheaper is left when it picks the goal, whatever h is.",
        Yes::LowestGByLayers => {
            "With equal steps it works a layer at a time, so the first way it finds to any node is a cheapest one."
        }
        Yes::Admissible => {
            "h never overestimates, and a cheaper way to a node is never lost, so a cheapest path has a lower key \
             than any dearer goal."
        }
        Yes::Consistent => {
            "It never improves a closed node, but with a consistent h each node is closed by a cheapest way."
        }
        Yes::RisingBound => "h never overestimates, so the bound never rises past the cost of a cheapest path.",
        Yes::CannotCircle => "Its rules drop repeated nodes, so it cannot go round a cycle for ever.",
        Yes::EachDepthInTurn => "It finishes each depth before the next, so it comes to the goal's depth in the end.",
        Yes::DepthIsLimited => "There are only so many paths within its depth limit.",
        Yes::HMustFall => "It moves only while h falls, so it cannot go round a cycle.",
        Yes::CostsRise => "g rises with every step, so only so many paths can come before the goal's.",
        Yes::OnePath => "OPEN holds only the waiting siblings of the nodes on one path.",
        Yes::OneLayer => "It holds only one layer and its children, however deep it goes.",
        Yes::PicksAlike => return format!("Both pick {}.", picking(Picking::of(subject))),
    }
    .to_string()
}

fn why_not(reason: No, claim: &Claim, subject: &Subject) -> String {
    match reason {
        No::CountsSteps => "It counts steps and not costs, and a path with fewer steps may cost more.",
        No::TakesFirstFound => "It returns the first path that it comes upon, however long.",
        No::FollowsH => "It follows h alone, and ignores what the way so far has cost.",
        No::Overestimates => "An h that overestimates can hide the cheapest path.",
        No::HeavyWeight => "With w above 1, w·h can overestimate even where h does not.",
        No::TestsEarly => "It stops as soon as it generates a goal, when a cheaper way may still be on OPEN.",
        No::KeepsDearerOnOpen => "It drops a child whose node is on OPEN, even if the child is cheaper.",
        No::NeverReopens => {
            "Under these rules it never improves a closed node, so h must be consistent: admissible is not enough."
        }
        No::ClosedShutsOut => "It may close a node by a long way, and then it drops the short way to that node.",
        No::ShedsClosed => {
            "It forgets closed nodes and cannot improve them, so h must be consistent: admissible is not enough."
        }
        No::Circles => "Under these rules a closed node can come back, so it can go round a cycle for ever.",
        No::CirclesOnFreeEdges => {
            "Under these rules a closed node can come back, and going round a cycle of free edges never raises g."
        }
        No::Wanders => "It can follow one endless branch and never come back.",
        No::GoalTooDeep => "The goal may lie beyond its depth limit.",
        No::GetsStuck => "It stops wherever h does not fall, goal or no goal.",
        No::ShutOutInEveryPass => {
            "It may close a node at its bound by a long way, and then it drops the short way to that node. An endless \
             space can have such a long way for every pass."
        }
        No::KeepsWholeFringe => "OPEN can hold a whole layer, and layers grow exponentially with depth.",
        No::PicksOtherwise => {
            let own = format!("It picks {}", picking(Picking::of(subject)));
            let Claim::Like(other) = claim else { return own };
            return format!("{own}, but {other} picks {}.", picking(Picking::of(other)));
        }
    }
    .to_string()
}

fn picking(picking: Picking) -> String {
    match picking {
        Picking::Oldest => "the oldest entry".to_string(),
        Picking::Newest => "the top of a stack".to_string(),
        Picking::NewestWithin(Some(depth)) => format!("the top of a stack, down to depth {depth}"),
        Picking::NewestWithin(None) => "the top of a stack, down to a depth limit".to_string(),
        Picking::DeepeningByDepth => "the top of a stack, in passes that go ever deeper".to_string(),
        Picking::DeepeningByCost => "the top of a stack, in passes under a rising bound on g + h".to_string(),
        Picking::LowestKey(Some(Cost::ZERO)) => "the lowest g".to_string(),
        Picking::LowestKey(Some(Cost::ONE)) => "the lowest g + h".to_string(),
        Picking::LowestKey(Some(Cost::INFINITE)) => "the lowest h".to_string(),
        Picking::LowestKey(Some(w)) => format!("the lowest g + {w}·h"),
        Picking::LowestKey(None) => "the lowest g + w·h".to_string(),
        Picking::Layers(Some(1)) => "the child with the lowest h".to_string(),
        Picking::Layers(Some(width)) => format!("the {width} children of a layer with the lowest h"),
        Picking::Layers(None) => "the few children of a layer with the lowest h".to_string(),
    }
}

fn describe(example: &Example) -> String {
    match example {
        Example::Misses { graph, run, outcome, cheapest } => {
            let priced = |path: &[State]| {
                let cost = (graph as &dyn Space).path_cost(path).unwrap_or_default();
                format!("{} (cost {cost})", nodes(graph, path))
            };
            let result =
                outcome.path.as_ref().map_or(ending(outcome).to_string(), |path| format!("returns {}", priced(path)));
            format!("{} {run} {result}, and misses {}.", setting(graph, &[run]), priced(cheapest))
        }
        Example::Circles { graph, run, outcome } => {
            let first = nodes(graph, &outcome.order[..FIRST_PICKS.min(outcome.order.len())]);
            format!("{} {run} picks {first}, and so on without end.", setting(graph, &[run]))
        }
        Example::Endless { goal, run, outcome } => {
            let h = if uses_h(run) { " Let h be 1 at even numbers, 2 at odd ones and 0 at the goal." } else { "" };
            let space = format!("Start at 1, give each n the children 2n and 2n+1, and make {goal} the goal.{h}");
            if !outcome.status.is_unfinished() {
                return format!("{space} {run} {}.", ending(outcome));
            }
            let first: Vec<String> = outcome.order.iter().take(FIRST_PICKS).map(|n| n.0.to_string()).collect();
            format!("{space} {run} picks {}, and so on without end.", first.join(", "))
        }
        Example::Peaks { run, peaks: [shallow, deep] } => format!(
            "Take a tree with two children to a node{}. Under {run}, OPEN reaches {} entries if it is {} deep, and {} \
             if it is {} deep.",
            if uses_h(run) { ", where h is a node's depth" } else { "" },
            shallow.1,
            shallow.0,
            deep.1,
            deep.0
        ),
        Example::Orders { graph, orders } => {
            let [own, other] = orders.each_ref().map(|(run, order)| format!("{run} picks {}", nodes(graph, order)));
            format!("{} {own}, but {other}.", setting(graph, &[&orders[0].0, &orders[1].0]))
        }
    }
}

fn ending(outcome: &Outcome) -> &'static str {
    match outcome.status {
        Status::Stuck => "gets stuck",
        Status::Cutoff(Limit::Depth(_)) => "is cut off at its depth limit",
        _ => "gives up",
    }
}

fn uses_h(run: &Run) -> bool {
    Policy::of(run).weights.uses_h()
}

fn nodes(graph: &Graph, nodes: &[State]) -> String {
    words::nodes(graph, nodes, words::MOST_ENTRIES)
}

/// The graph as one sentence, with h if a run looks at it.
fn setting(graph: &Graph, runs: &[&Run]) -> String {
    let edges = graph.roads().iter().map(|road| {
        let cost = if graph.weighted { format!(" {}", road.cost) } else { String::new() };
        format!("{}→{}{cost}", graph.name(road.from), graph.name(road.to))
    });
    let estimates = graph
        .nodes()
        .filter_map(|node| graph.h(node).filter(|&h| h != Cost::ZERO).map(|h| format!("h({})={h}", graph.name(node))));
    let h = match estimates.collect::<Vec<_>>().join(", ") {
        _ if !runs.iter().copied().any(uses_h) => String::new(),
        given if given.is_empty() => ", with h=0 everywhere".to_string(),
        given => format!(", with {given} and h=0 elsewhere"),
    };
    format!("Go from S to G on {}{h}.", edges.collect::<Vec<_>>().join(", "))
}
