//! Why a short answer is wrong.

use super::fault::no_such_node;
use super::{MOST_ENTRIES, and, nodes, question};
use crate::check::{Slip, Solution};
use crate::exercise::{Ask, Part, Question, RunAsk};
use crate::search::Run;
use crate::space::{Space, State};

/// The kind of slip, which gives nothing away.
pub fn kind(slip: &Slip) -> &'static str {
    match slip {
        Slip::NoSuchNode { .. } => "A name here is not a node.",
        Slip::NotFromTheStart(_) | Slip::NoEdge { .. } | Slip::NotToAGoal(_) => {
            "This is not a path from the start to a goal."
        }
        Slip::OrderAsPath | Slip::PathAsOrder | Slip::Reversed => "This is not the list that the question asks for.",
        Slip::OtherPath { .. } => "This is a path, but not the one asked for.",
        Slip::StatedCost(_) => "The cost written after the path is wrong.",
        Slip::Order { .. } => "The order goes wrong part of the way through.",
        Slip::Move { .. } => "One of the moves cannot be made.",
        Slip::NoWitness => "The question asks for a witness.",
        Slip::FalseWitness { .. } | Slip::WitnessNumbers(_) => "The reason given does not hold.",
        Slip::Value { written: None, .. } => "A node is left out.",
        Slip::Value { .. } => "One of the values is wrong.",
        Slip::Children { .. } => "This is not the right set of children.",
        Slip::WrongEnding | Slip::Number(_) | Slip::Verdict { .. } | Slip::Ticks { .. } => {
            "Work this one through again."
        }
    }
}

/// Why it is wrong. It may be empty, where the right answer says all there is to say.
pub fn reason(part: &Part, question: &Question, questions: &[Question], slip: &Slip) -> String {
    match (slip, part.space()) {
        (Slip::NoSuchNode { name, nearest }, _) => no_such_node(name, nearest.as_ref()),
        (Slip::Ticks { wrongly, missed, not_options }, _) => {
            ticks(part, question, questions, [wrongly, missed], not_options)
        }
        (_, Some(space)) if matches!(question.ask, Ask::Admissible { .. } | Ask::Consistent) => {
            verdict(part, space, question, slip)
        }
        (_, Some(space)) => of_nodes(part, space, question, slip),
        (_, None) => String::new(),
    }
}

fn of_nodes(part: &Part, space: &dyn Space, question: &Question, slip: &Slip) -> String {
    let name = |node: &State| space.label(*node);
    let outcome = question.ask.run().map(|run| part.outcome(run));
    let whose = |other: &Option<Run>, what: &str| {
        other.as_ref().map_or(String::new(), |other| format!(" It is the {what} of {other}."))
    };
    let ending = outcome.as_ref().map_or(String::new(), |outcome| question::ending(part, outcome.status));
    let reason = match slip {
        Slip::WrongEnding if ending.is_empty() => "The search does reach a goal.".to_string(),
        Slip::NotFromTheStart(first) => {
            format!("A path begins at the start, {}, and this begins at {}.", name(&space.start()), name(first))
        }
        Slip::NoEdge { from, to } if space.edge_cost(*to, *from).is_some() => format!(
            "This is not a path in this graph: the edge between {} and {} goes only the other way.",
            name(from),
            name(to)
        ),
        Slip::NoEdge { from, to } => {
            format!("This is not a path in this graph: there is no edge from {} to {}.", name(from), name(to))
        }
        Slip::NotToAGoal(last) => format!("A path ends at a goal, and {} is not one.", name(last)),
        Slip::OrderAsPath => "This is the inspection order, not the path.".to_string(),
        Slip::PathAsOrder => "This is the path, not the order of the picks.".to_string(),
        Slip::Reversed => "These are the right nodes, from the goal back to the start.".to_string(),
        Slip::OtherPath { cost, whose: other } => match question.ask.run() {
            Some(run) => {
                format!("This is a path, with cost {cost}, but not the one that {run} returns.{}", whose(other, "path"))
            }
            None => format!(
                "This is a path, with cost {cost}, but {}.",
                Solution::cheapest_cost(part)
                    .flatten()
                    .map_or("not a cheapest one".to_string(), |least| format!("the cheapest costs {least}"))
            ),
        },
        Slip::StatedCost(stated) => {
            let right = outcome.as_ref().map_or(Solution::cheapest_cost(part).flatten(), |outcome| outcome.cost);
            format!("The path is right, but it costs {}, not {stated}.", right.unwrap_or_default())
        }
        Slip::Order { at, written, right, whose: other } => {
            let place = match (written, right) {
                (Some(written), Some(right)) => format!("Pick {} is {}, not {}.", at + 1, name(right), name(written)),
                (None, Some(right)) => format!(
                    "It is right as far as it goes, but stops before pick {}, which is {}.",
                    at + 1,
                    name(right)
                ),
                _ => format!("The search makes only {}.", super::count(*at, "pick")),
            };
            place + &whose(other, "order")
        }
        Slip::Number(_) => match (&question.ask, outcome.as_ref().and_then(|outcome| outcome.path.as_ref())) {
            (Ask::OfRun(_, RunAsk::Cost), Some(path)) if (2..=20).contains(&path.len()) => {
                let edges: Vec<String> = path
                    .windows(2)
                    .filter_map(|pair| space.edge_cost(pair[0], pair[1]))
                    .map(|cost| cost.to_string())
                    .collect();
                format!("The path is {}, and its edges cost {}.", nodes(space, path, MOST_ENTRIES), edges.join(" + "))
            }
            (Ask::OfRun(_, RunAsk::Expanded), _) => {
                "Count the picks that go on CLOSED. A goal is picked, but not expanded.".to_string()
            }
            (Ask::OfRun(_, RunAsk::PeakOpen), _) => {
                "Count the entries on OPEN after each row, and take the largest count.".to_string()
            }
            _ => String::new(),
        },
        Slip::Move { at, from, written, with_right_letters: Some(right) } => {
            format!("Move {} from {} is {right}, not {written}.", at + 1, name(from))
        }
        Slip::Move { at, from, written, .. } => {
            format!("Move {}, {written}, cannot be made from {}.", at + 1, name(from))
        }
        Slip::Value { node, written: Some(written), right } => {
            format!("The value at {} is {right}, not {written}.", name(node))
        }
        Slip::Value { node, .. } => format!("{} is left out.", name(node)),
        Slip::Children { missing, extra } => {
            let said = |nodes: &[State], one: &str, many: &str| {
                (!nodes.is_empty())
                    .then(|| format!("{} {}.", and(&space.labels(nodes)), if nodes.len() == 1 { one } else { many }))
            };
            [said(missing, "is missing", "are missing"), said(extra, "is not one move away", "are not one move away")]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" ")
        }
        _ => String::new(),
    };
    let is_about_the_path = matches!(question.ask, Ask::OfRun(_, RunAsk::Path | RunAsk::Cost | RunAsk::Moves));
    format!("{reason} {}", if is_about_the_path { &ending } else { "" }).trim().to_string()
}

fn verdict(part: &Part, space: &dyn Space, question: &Question, slip: &Slip) -> String {
    let Some(truth) = part.truth() else { return String::new() };
    let h = |node: State| space.h(node).map_or("not given".to_string(), |h| h.to_string());
    match slip {
        Slip::Verdict { is_unsure } => {
            let lead = if *is_unsure { "This can be settled: every h and every cost is given. " } else { "" };
            format!("{lead}{}", why(part, space, &question.ask))
        }
        Slip::NoWitness => {
            "The verdict is right, but the question asks for a witness: a node whose h is above its true cost."
                .to_string()
        }
        Slip::FalseWitness { node, to } if question.ask == Ask::Consistent => {
            let place = to.map_or(format!("no edge out of {}", space.label(*node)), |to| {
                format!("no edge between {} and {}", space.label(*node), space.label(to))
            });
            format!("The verdict is right, but {place} breaks consistency.")
        }
        Slip::FalseWitness { node, .. } => {
            let cost = truth.cost(*node).map_or("unknown".to_string(), |cost| cost.to_string());
            format!(
                "The verdict is right, but {} is no witness: its h is {}, which is not above its true cost of {cost}.",
                space.label(*node),
                h(*node)
            )
        }
        Slip::WitnessNumbers(node) => {
            let proof = truth.witness(*node).map(|witness| question::proof(part, witness));
            format!("{} is a witness, but not with those numbers: {}", space.label(*node), proof.unwrap_or_default())
        }
        _ => String::new(),
    }
}

/// Why h is or is not admissible, or consistent.
pub fn why(part: &Part, space: &dyn Space, ask: &Ask) -> String {
    let Some(truth) = part.truth() else { return String::new() };
    match (ask, truth.breaches.first(), truth.witnesses.first()) {
        (Ask::Consistent, Some(breach), _) => format!(
            "Along an edge, h may fall by no more than the edge's cost, and at a goal it is 0. Here {}.",
            question::breach(space, breach)
        ),
        (_, _, Some(witness)) => format!("h overestimates: {}", question::proof(part, witness)),
        (Ask::Consistent, ..) => {
            "Along no edge does h fall by more than the edge's cost, and h is 0 at every goal.".to_string()
        }
        _ => "At no node is h above the true cost of the cheapest way to a goal.".to_string(),
    }
}

fn ticks(
    part: &Part,
    question: &Question,
    questions: &[Question],
    [wrongly, missed]: [&Vec<usize>; 2],
    not_options: &[String],
) -> String {
    let strangers = (!not_options.is_empty()).then(|| {
        format!("{} {} not among the options.", and(not_options), if not_options.len() == 1 { "is" } else { "are" })
    });
    let runs = Question::runs(questions, question.part);
    let cost = |at: &usize, belongs: &str| {
        let run = runs.get(*at).filter(|_| question.ask == Ask::Shortest)?;
        Some(match part.outcome(run).cost {
            Some(cost) => format!("{run} returns a path that costs {cost}{belongs}."),
            None => format!("{run} returns no path."),
        })
    };
    let costs = wrongly.iter().filter_map(|at| cost(at, ""));
    let costs = costs.chain(missed.iter().filter_map(|at| cost(at, ", so it belongs in the list")));
    let least = (question.ask == Ask::Shortest)
        .then(|| Solution::cheapest_cost(part).flatten())
        .flatten()
        .map(|least| format!("The cheapest path costs {least}."));
    strangers.into_iter().chain(least).chain(costs).collect::<Vec<_>>().join(" ")
}
