//! Paths, orders, moves, costs and counts.

use super::{Paper, Slip, Value, judged, no_such_node, undecided};
use crate::check::context::Context;
use crate::check::{Answer, Misconception, Solution, TraceFinding, Verdict, ties};
use crate::exercise::{Ask, Question, RunAsk};
use crate::number::{Cost, Number};
use crate::run_name::RunName;
use crate::search::{Algorithm, Limit, Outcome, Policy, Run, Status, Ties};
use crate::sheet::Ending;
use crate::space::{State, World};
use crate::syntax::Topic;

const TOO_MANY_TIES: &str = "there are too many orders of ties to try them all";

/// An answer as something that an outcome either bears out or does not.
enum Claim<'v> {
    Path(&'v [State]),
    Order(&'v [State], Option<usize>),
    Number(RunAsk, Number),
    Ending(Ending),
}

impl Claim<'_> {
    fn holds(&self, context: &Context, outcome: &Outcome) -> bool {
        match *self {
            Claim::Path(path) => outcome.path.as_deref() == Some(path),
            Claim::Order(order, first) => is_the_order(context, order, first, &outcome.order),
            Claim::Number(RunAsk::Cost, cost) => {
                outcome.cost.is_some_and(|right| context.agrees(cost, right))
                    || cost.is_infinite() && outcome.cost.is_none()
            }
            Claim::Number(RunAsk::Expanded, count) => count == Number::whole(outcome.expanded as i64),
            Claim::Number(_, count) => count == Number::whole(outcome.peak_open as i64),
            Claim::Ending(Ending::NoPath) => outcome.path.is_none(),
            Claim::Ending(Ending::NeverEnds) => matches!(outcome.status, Status::Cutoff(_)),
        }
    }
}

/// An order may leave out the final goal, and a beam's the rest of its last layer. A beginning may run on.
fn is_the_order(context: &Context, written: &[State], first: Option<usize>, right: &[State]) -> bool {
    let before_the_goal = right.iter().position(|&node| context.is_goal(node)).unwrap_or(right.len());
    right.starts_with(written) && written.len() >= first.unwrap_or(usize::MAX).min(before_the_goal)
}

pub(super) fn judge(
    context: &Context,
    question: &Question,
    value: &Value,
    line: usize,
    others: &[Answer],
    paper: &mut Paper,
) -> Answer {
    if let Value::Nodes { stranger: Some(name), .. } = value {
        return judged(question, Some(no_such_node(context, name)));
    }
    let moved = match value {
        Value::Moves(moves) => match follow(context, moves) {
            Ok(path) => path,
            Err(slip) => {
                let diagnosis = matches!(slip, Slip::Move { with_right_letters: Some(_), .. })
                    .then_some(Misconception::EmptiedOrTopped);
                return Answer { diagnosis: diagnosis.into_iter().collect(), ..judged(question, Some(slip)) };
            }
        },
        _ => Vec::new(),
    };
    let ask = match question.ask {
        Ask::OfRun(_, ask) => ask,
        _ => RunAsk::Path,
    };
    let claim = match (value, ask) {
        (Value::Nodes { nodes, .. }, RunAsk::Order { first }) => Claim::Order(nodes, first),
        (Value::Ending(_), RunAsk::Order { first }) => Claim::Order(&[], first),
        (Value::Nodes { nodes, .. }, _) => Claim::Path(nodes),
        (Value::Number(number), _) => Claim::Number(ask, *number),
        (Value::Ending(ending), _) => Claim::Ending(*ending),
        _ => Claim::Path(&moved),
    };
    let stated = match value {
        Value::Nodes { cost, .. } => *cost,
        _ => None,
    };
    let Some(run) = question.ask.run() else { return any_cheapest(context, question, &claim, stated) };
    let is_on_this_run = |other: &Question, topic| {
        other.part == question.part && other.ask.run() == Some(run) && other.ask.topic() == topic
    };
    let asks_the_cost = paper.questions.iter().any(|other| is_on_this_run(other, Topic::Cost));
    if ask == RunAsk::Path {
        paper.paths.push((
            question.part,
            run.clone(),
            if let Claim::Path(path) = claim { Some(path.to_vec()) } else { None },
        ));
        paper.costs.extend(stated.map(|cost| (question.part, run.clone(), cost, line)));
    }
    let outcome = context.part.outcome(run);
    let table = others.iter().find(|other| is_on_this_run(&other.question, Topic::Trace)).and_then(Answer::trace);
    if outcome.status == Status::Cutoff(Limit::Size) && !matches!(claim, Claim::Order(_, Some(_))) {
        return undecided(question, "the search grows too large to follow to its end");
    }
    match holds(context, run, &claim, &outcome, table) {
        None => undecided(question, TOO_MANY_TIES),
        Some(true) => judged(question, misstated(context, &claim, stated.filter(|_| !asks_the_cost))),
        Some(false) => {
            let slip = slip(context, run, &claim, &outcome, paper);
            let mut answer =
                Answer { diagnosis: confusion(&slip).into_iter().collect(), ..judged(question, Some(slip)) };
            match table {
                Some(table) if context.follow_through && follows(context, &claim, table) => answer.earn_half(),
                Some(_) => {}
                None => diagnose(context, run, &claim, &outcome, &mut answer),
            }
            answer
        }
    }
}

fn holds(context: &Context, run: &Run, claim: &Claim, outcome: &Outcome, table: Option<&TraceFinding>) -> Option<bool> {
    if claim.holds(context, outcome) {
        return Some(true);
    }
    if run.rules.ties != Ties::Any || !Policy::of(run).has_keys() {
        return Some(false);
    }
    if table.is_some_and(|table| table.verdict() == Verdict::Right && follows(context, claim, table)) {
        return Some(true);
    }
    match *claim {
        Claim::Path(path) if path.first() != Some(&context.space.start()) || context.space.path_cost(path).is_err() => {
            Some(false)
        }
        _ if run.algorithm.is_local() => ties::some_climb(context.space, run, |outcome| claim.holds(context, outcome)),
        Claim::Path(path) => ties::some_order(context.space, run, None, path, |outcome| claim.holds(context, outcome)),
        Claim::Order(order, _) => {
            ties::some_order(context.space, run, Some(order), &[], |outcome| claim.holds(context, outcome))
        }
        _ => ties::some_order(context.space, run, None, &[], |outcome| claim.holds(context, outcome)),
    }
}

/// Whether a claim follows from a table that earned more than half its marks and ends in a real path.
fn follows(context: &Context, claim: &Claim, table: &TraceFinding) -> bool {
    let own = &table.own;
    let is_known = |path: &&Vec<State>| {
        !path.iter().any(|&node| crate::check::seen::is_unknown(node)) && path.first() == Some(&context.space.start())
    };
    let real_cost = own.path.as_ref().filter(is_known).and_then(|path| context.space.path_cost(path).ok());
    let agrees = match *claim {
        Claim::Path(path) => own.path.as_deref() == Some(path),
        Claim::Order(order, first) => is_the_order(context, order, first, &own.order),
        Claim::Number(RunAsk::Cost, cost) => own.cost.into_iter().chain(real_cost).any(|own| context.agrees(cost, own)),
        Claim::Ending(Ending::NoPath) => own.status.is_some() && own.path.is_none(),
        _ => false,
    };
    agrees && table.share() > 0.5 && (own.path.is_none() || real_cost.is_some())
}

fn misstated(context: &Context, claim: &Claim, stated: Option<Number>) -> Option<Slip> {
    let Claim::Path(path) = claim else { return None };
    stated
        .filter(|&stated| context.space.path_cost(path).is_ok_and(|cost| !context.agrees(stated, cost)))
        .map(Slip::StatedCost)
}

/// What keeps a list from being a path from the start to a goal, or else its cost.
fn as_a_path(context: &Context, path: &[State]) -> Result<Cost, Slip> {
    let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return Err(Slip::WrongEnding) };
    if first != context.space.start() {
        return Err(Slip::NotFromTheStart(first));
    }
    let cost = context.space.path_cost(path).map_err(|(from, to)| Slip::NoEdge { from, to })?;
    if context.is_goal(last) { Ok(cost) } else { Err(Slip::NotToAGoal(last)) }
}

fn any_cheapest(context: &Context, question: &Question, claim: &Claim, stated: Option<Number>) -> Answer {
    let cost = match claim {
        Claim::Path(path) => match as_a_path(context, path) {
            Ok(cost) => Some(cost),
            Err(slip) => return judged(question, Some(slip)),
        },
        _ => None,
    };
    match Solution::cheapest_cost(context.part) {
        None => undecided(question, "the space is too large to find a cheapest path in"),
        Some(cheapest) if cheapest == cost => judged(question, misstated(context, claim, stated)),
        Some(_) => judged(question, Some(cost.map_or(Slip::WrongEnding, |cost| Slip::OtherPath { cost, whose: None }))),
    }
}

fn slip(context: &Context, run: &Run, claim: &Claim, outcome: &Outcome, paper: &Paper) -> Slip {
    let whose = || other_runs(context, run, paper).find(|other| claim.holds(context, &context.part.outcome(other)));
    match *claim {
        Claim::Path(path) if outcome.path.as_ref().is_some_and(|right| right.iter().rev().eq(path)) => Slip::Reversed,
        Claim::Path(path)
            if path.len() > 1
                && is_the_order(context, path, None, &outcome.order)
                && outcome.path.as_ref().is_some_and(|right| !right.starts_with(path)) =>
        {
            Slip::OrderAsPath
        }
        Claim::Path(path) => {
            as_a_path(context, path).map_or_else(|slip| slip, |cost| Slip::OtherPath { cost, whose: whose() })
        }
        Claim::Order(order, _) if outcome.path.as_deref() == Some(order) => Slip::PathAsOrder,
        Claim::Order(order, _) => {
            let at = order.iter().zip(&outcome.order).take_while(|(written, right)| written == right).count();
            Slip::Order { at, written: order.get(at).copied(), right: outcome.order.get(at).copied(), whose: whose() }
        }
        Claim::Number(_, number) => Slip::Number(number),
        Claim::Ending(_) => Slip::WrongEnding,
    }
}

/// The other algorithms of the paper, and then the usual ones where running them costs little.
fn other_runs(context: &Context, run: &Run, paper: &Paper) -> impl Iterator<Item = Run> {
    let is_this_part = |question: &&Question| {
        paper.questions.iter().any(|own| own.ask.run() == Some(run) && own.part == question.part)
    };
    let asked = paper.questions.iter().filter(is_this_part).filter_map(|question| question.ask.run()).cloned();
    let is_small = matches!(context.world, World::Jugs(_))
        || context.world.graph().is_some_and(|graph| graph.names().len() <= 1_000);
    let usual = [Algorithm::BestFirst, Algorithm::AStar, Algorithm::BranchAndBound, Algorithm::Bfs, Algorithm::Dfs]
        .into_iter()
        .filter(move |_| is_small);
    let usual = usual
        .filter_map(|algorithm| context.part.run(&RunName { algorithm: Some(algorithm), settings: Vec::new() }).ok());
    let ends_soon = |other: &Run| other.rules.prune.closed || other.rules.prune.picked;
    asked.chain(usual.filter(ends_soon)).filter(move |other| other.algorithm != run.algorithm)
}

fn confusion(slip: &Slip) -> Option<Misconception> {
    match slip {
        Slip::OrderAsPath => Some(Misconception::OrderAsPath),
        Slip::PathAsOrder => Some(Misconception::PathAsOrder),
        Slip::Reversed => Some(Misconception::PathReversed),
        Slip::OtherPath { whose: Some(_), .. } | Slip::Order { whose: Some(_), .. } => {
            Some(Misconception::OtherAlgorithm)
        }
        _ => None,
    }
}

/// Names the replays that end in this answer.
fn diagnose(context: &Context, run: &Run, claim: &Claim, outcome: &Outcome, answer: &mut Answer) {
    let replays = context.replays(run);
    let ends_in_it = |end: Option<&Outcome>| end.is_some_and(|end| claim.holds(context, end));
    answer.right_under = replays
        .courses
        .iter()
        .filter(|replay| ends_in_it(replay.outcome(context.world, outcome.rows)))
        .map(|replay| replay.name)
        .collect();
    // A count is too easily hit by chance to say anything.
    if matches!(claim, Claim::Number(RunAsk::Expanded | RunAsk::PeakOpen, _)) {
        return;
    }
    for replay in replays.misconceived.iter().filter(|replay| ends_in_it(replay.outcome(context.world, outcome.rows))) {
        if answer.diagnosis.len() < 3 && !answer.diagnosis.contains(&replay.name) {
            answer.diagnosis.push(replay.name);
        }
    }
}

/// The path that named moves make from the start.
fn follow(context: &Context, moves: &[String]) -> Result<Vec<State>, Slip> {
    let squeezed = |name: &str| name.to_lowercase().replace([' ', '-'], "");
    let mut path = vec![context.space.start()];
    for (at, written) in moves.iter().enumerate() {
        let from = path[path.len() - 1];
        let named: Vec<(State, String)> = context
            .space
            .children(from)
            .iter()
            .flat_map(|edge| context.world.move_names(from, edge.to).into_iter().map(|name| (edge.to, name)))
            .collect();
        let is_written = |name: &str| match context.world {
            World::Numbers(_) => name == written.to_lowercase().replace([' ', '*', '·'], ""),
            World::Jugs(_) => {
                squeezed(name) == squeezed(written) || squeezed(&name.replace("ET", "TE")) == squeezed(written)
            }
            _ => {
                squeezed(name) == squeezed(written)
                    || name.split('-').filter_map(|word| word.chars().next()).eq(squeezed(written).chars())
            }
        };
        let jugs = |name: &str| {
            name.chars()
                .next()
                .zip(name.chars().next_back())
                .map(|(from, to)| (from.to_ascii_lowercase(), to.to_ascii_lowercase()))
                .filter(|_| name.len() <= 4)
        };
        match named.iter().find(|(_, name)| is_written(name)) {
            Some(&(to, _)) => path.push(to),
            None => {
                let same_jugs = named.into_iter().map(|(_, name)| name).find(|name| {
                    matches!(context.world, World::Jugs(_)) && jugs(name).is_some() && jugs(name) == jugs(written)
                });
                return Err(Slip::Move { at, from, written: written.clone(), with_right_letters: same_jugs });
            }
        }
    }
    Ok(path)
}
