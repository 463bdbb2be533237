//! Questions and their right answers, as a sheet would write them.

use super::{list, nodes};
use crate::check::Solution;
use crate::exercise::{Ask, Part, Question, RunAsk};
use crate::search::{Limit, Status};
use crate::space::Space;
use crate::space::truth::{Breach, Witness};

/// `Q1 A* trace`, `Q5 shortest`.
pub fn name(question: &Question) -> String {
    let (label, topic) = (&question.label, question.ask.topic().id());
    question.ask.run().map_or_else(|| format!("{label} {topic}"), |run| format!("{label} {run} {topic}"))
}

/// The words that begin its answer on a sheet: `Path`, `MoveGen(212)`.
pub fn lead(part: &Part, question: &Question) -> String {
    match (&question.ask, part.space()) {
        (Ask::MoveGen(state), Some(space)) => format!("MoveGen({})", space.label(*state).trim_matches(['(', ')'])),
        (Ask::OfRun(_, RunAsk::Order { first: Some(first) }), _) => format!("Order (first {first})"),
        (Ask::Theory(..) | Ask::Choice(_), _) => String::new(),
        (ask, _) => ask.topic().heading().to_string(),
    }
}

/// A question's label as it begins a line of a sheet: `Q3`, `1b)`.
pub fn label(question: &Question) -> String {
    if question.label.starts_with('Q') || question.label.is_empty() {
        question.label.clone()
    } else {
        format!("{})", question.label)
    }
}

/// The right answer, with at most `most` entries of a list.
pub fn answer(part: &Part, question: &Question, questions: &[Question], most: usize) -> String {
    worded(part, question, Solution::of(part, question, questions), most)
}

/// How many entries [`worded`] would have to list.
pub fn entries(solution: &Solution) -> usize {
    match solution {
        Solution::Nodes(states) => states.len(),
        Solution::Values(values) => values.len(),
        Solution::Moves(moves) => moves.len(),
        _ => 0,
    }
}

/// A choice's options as the paper prints them: `(a) a stack`.
pub fn lettered(options: &[String]) -> impl Iterator<Item = String> {
    ('a'..='z').zip(options).map(|(letter, option)| format!("({letter}) {option}"))
}

/// As [`answer`], for a solution already found.
pub fn worded(part: &Part, question: &Question, solution: Solution, most: usize) -> String {
    let (space, truth) = (part.space(), || part.truth());
    match (solution, space) {
        (Solution::Nodes(states), Some(space)) => nodes(space, &states, most),
        (Solution::Values(values), Some(space)) => {
            list(values.iter().map(|(node, value)| format!("{}={value}", space.label(*node))), most)
        }
        (Solution::Moves(moves), _) if moves.is_empty() => "none".to_string(),
        (Solution::Moves(moves), _) => list(moves.into_iter(), most),
        (Solution::NoPath(status), _) => no_path(status).to_string(),
        (Solution::Number(number), _) => number.to_string(),
        (Solution::YesOrNo(true), _) => "yes".to_string(),
        (Solution::YesOrNo(false), Some(space)) => {
            let by_an_edge = truth()
                .and_then(|truth| truth.breaches.first())
                .filter(|_| question.ask == Ask::Consistent)
                .map(|fault| breach(space, fault));
            format!(
                "no, {}",
                by_an_edge
                    .or_else(|| truth()?.witnesses.first().map(|first| witness(space, first)))
                    .unwrap_or_default()
            )
        }
        (Solution::Ticks(options), _) => {
            let ticked: Vec<String> = options.into_iter().filter(|option| option.1).map(|option| option.0).collect();
            if ticked.is_empty() { "none".to_string() } else { ticked.join(", ") }
        }
        (Solution::Trace, _) => "see the table".to_string(),
        _ => "unknown".to_string(),
    }
}

pub fn no_path(status: Status) -> &'static str {
    match status {
        Status::Cutoff(_) => "cutoff",
        Status::Stuck => "stuck",
        Status::Solved | Status::Exhausted => "no path",
    }
}

/// Why a run returns no path.
pub fn ending(part: &Part, status: Status) -> String {
    let why = match status {
        Status::Solved => return String::new(),
        Status::Exhausted => "The search runs out of nodes without reaching a goal.".to_string(),
        Status::Stuck => "No candidate has a lower h, so the search is stuck.".to_string(),
        Status::Cutoff(Limit::Depth(depth)) => format!("The depth limit of {depth} cuts the search off."),
        Status::Cutoff(Limit::MaxPicks(most)) => {
            format!("The search is cut off at the limit of {most} picks (`max-picks`).")
        }
        Status::Cutoff(Limit::Number) => "The search is cut off by a number too large to hold.".to_string(),
        Status::Cutoff(Limit::Size) => {
            "The search is cut off at the limit of 6,000,000 entries or 100,000,000 children.".to_string()
        }
    };
    let existence = match (Solution::cheapest_cost(part), status) {
        (Some(Some(cost)), _) => format!("A path exists all the same, and the cheapest costs {cost}."),
        (_, Status::Cutoff(_)) => "That does not show that there is no path.".to_string(),
        (Some(None), _) => "There is no path to find.".to_string(),
        (None, _) => return why,
    };
    format!("{why} {existence}")
}

fn h_of(space: &dyn Space, node: crate::space::State) -> String {
    let label = space.label(node);
    if crate::sheet::is_word(&label) || label.starts_with('(') {
        format!("h({label})")
    } else {
        format!("h(\"{label}\")")
    }
}

/// `h(E)=11 > 8`
pub fn witness(space: &dyn Space, witness: &Witness) -> String {
    format!("{}={} > {}", h_of(space, witness.node), witness.h, witness.true_cost)
}

/// `h(S)=7 > 2 + h(C) = 4`
pub fn breach(space: &dyn Space, breach: &Breach) -> String {
    match *breach {
        Breach::Edge { from, to, cost, h_from, h_to } => {
            format!("{}={h_from} > {cost} + {} = {}", h_of(space, from), h_of(space, to), cost.plus(h_to))
        }
        Breach::Goal { node, h } => format!("{}={h} > 0", h_of(space, node)),
    }
}

/// A witness with the route that proves it.
pub fn proof(part: &Part, found: &Witness) -> String {
    let (Some(space), Some(truth)) = (part.space(), part.truth()) else { return String::new() };
    let route: Vec<_> = truth.route(found.node).into_iter().flatten().take(21).collect();
    let way = space.labels(&route[..route.len().min(20)]).join(" → ") + if route.len() > 20 { " → …" } else { "" };
    match route.len() {
        1 => format!("{} = {}, but {way} is a goal, where the true cost is 0.", h_of(space, found.node), found.h),
        _ => format!("{} = {}, but {way} costs only {}.", h_of(space, found.node), found.h, found.true_cost),
    }
}
