//! Each misconception in words: its name, what the student did here, and the right rule.

use super::{capitalised, problem, rules};
use crate::check::{Answer, Facts, Fault, Misconception, Quantity};
use crate::exercise::Part;
use crate::search::{Fate, Offer, Run, Setting};
use crate::space::{Space, State};

/// A few words, to follow "you".
pub fn title(misconception: Misconception) -> &'static str {
    match misconception {
        Misconception::EarlyGoalTest => "took the goal as soon as it appeared",
        Misconception::RanksByH => "ranked OPEN by h alone",
        Misconception::RanksByG => "ranked OPEN by g alone",
        Misconception::RanksByF => "ranked OPEN by g + h",
        Misconception::EdgeAsG => "took the last edge's cost for g",
        Misconception::AddsHAlongPath => "added the edge to the parent's f, not to its g",
        Misconception::NoUpdate => "kept the dearer entry when a cheaper path turned up",
        Misconception::StaleParent => "lowered g but kept the old parent",
        Misconception::NoReopen => "ignored a cheaper path to a closed node",
        Misconception::KeepsDuplicates => "added a child that was already on OPEN",
        Misconception::RevisitsClosed => "added a child that was on CLOSED",
        Misconception::TieBreak => "broke ties by another rule",
        Misconception::ChildOrder => "added the children in another order",
        Misconception::QueueStackSwap => "mixed up the queue and the stack",
        Misconception::LocalPick => "picked only among the newest children",
        Misconception::IgnoresDirection => "followed a one-way edge backwards",
        Misconception::DfidPrunesClosed => "refused closed nodes within a pass",
        Misconception::DfidKeepsClosed => "carried CLOSED into the next pass",
        Misconception::DfidSkipsPasses => "skipped the first passes",
        Misconception::WrongMetric => "computed h with another distance or scale",
        Misconception::OrderAsPath => "gave the order of picks as the path",
        Misconception::PathAsOrder => "gave the path as the order of picks",
        Misconception::PathReversed => "wrote the path backwards",
        Misconception::OtherAlgorithm => "gave another algorithm's answer",
        Misconception::UnderestimateAsWitness => "called h inadmissible for being too low",
        Misconception::EmptiedOrTopped => "poured between the right jugs but gave the move the wrong letters",
    }
}

/// The right rule. It gives away no answer.
pub fn rule(misconception: Misconception, part: &Part, run: Option<&Run>) -> String {
    let of_the_run = |setting: fn(&Run) -> Setting| {
        run.map_or(String::new(), |run| format!("{}.", capitalised(&rules::setting(setting(run)))))
    };
    let words = match misconception {
        Misconception::EarlyGoalTest => {
            "A goal waits on OPEN like any other node, and the search ends only when it is picked."
        }
        Misconception::RanksByH
        | Misconception::RanksByG
        | Misconception::RanksByF
        | Misconception::QueueStackSwap
        | Misconception::OtherAlgorithm => {
            return run.map(rules::picking).unwrap_or_default();
        }
        Misconception::EdgeAsG => "g is the cost of the whole path from the start: the parent's g plus the edge.",
        Misconception::AddsHAlongPath => {
            "A child's g is its parent's g plus the edge, and only the child's own h is added to that."
        }
        Misconception::NoUpdate | Misconception::NoReopen => {
            return of_the_run(|run| Setting::Cheaper(run.rules.cheaper));
        }
        Misconception::StaleParent => "A new g comes with a new parent: the node that the cheaper path runs through.",
        Misconception::KeepsDuplicates => {
            "OPEN holds a node once: a second way to it is dropped, or replaces the first if the rules let a cheaper path in."
        }
        Misconception::RevisitsClosed | Misconception::DfidPrunesClosed => {
            return of_the_run(|run| Setting::Prune(run.rules.prune));
        }
        Misconception::TieBreak => return of_the_run(|run| Setting::Ties(run.rules.ties)),
        Misconception::ChildOrder => return of_the_run(|run| Setting::Children(run.rules.children)),
        Misconception::LocalPick => "Each pick is made from the whole of OPEN, old entries as well as new.",
        Misconception::IgnoresDirection => "An arrow can be followed only the way that it points.",
        Misconception::DfidKeepsClosed => {
            "Every pass starts afresh, with only the start on OPEN and nothing on CLOSED."
        }
        Misconception::DfidSkipsPasses => {
            "The search does not know how far the goal is, so it makes every pass, from the first bound up."
        }
        Misconception::WrongMetric => {
            return part
                .world
                .as_ref()
                .and_then(problem::estimate)
                .map_or(String::new(), |estimate| format!("Here h is {estimate} to the nearest goal."));
        }
        Misconception::OrderAsPath | Misconception::PathAsOrder => {
            "The order lists every node picked, dead ends too. The path follows the parents back from the goal."
        }
        Misconception::PathReversed => "Follow the parents back from the goal, and then write the path from the start.",
        Misconception::UnderestimateAsWitness => {
            "A small h with a large true cost is an underestimate, and that is fine. Only an h above the true cost makes it inadmissible."
        }
        Misconception::EmptiedOrTopped => {
            "E says that the source ends empty and T that the target ends full. A move can have both."
        }
    };
    words.to_string()
}

/// What the student did, in this problem's numbers, and the right rule.
pub fn explanation(misconception: Misconception, part: &Part, answer: &Answer) -> String {
    let run = answer.question.ask.run();
    let here = part.space().zip(answer.trace()).and_then(|(space, trace)| match &trace.first_mistake {
        Some(mistake) => instance(misconception, space, &mistake.fault),
        None => trace
            .next_pick
            .map(|next| format!("your table stops with a goal on OPEN, but {} comes before it", space.label(next)))
            .filter(|_| misconception == Misconception::EarlyGoalTest),
    });
    // A short answer shows no working, so the most that can be said is that it fits.
    let is_inferred = answer.trace().is_none() && misconception.changes_the_search();
    let deed = if is_inferred {
        format!("this is the answer you would get if you {}", title(misconception))
    } else {
        format!("it looks as if you {}", title(misconception))
    };
    // The reason for a wrong pick in a tie has just given the rule.
    let is_told = misconception == Misconception::TieBreak && here.is_some();
    let rule = if is_told { String::new() } else { rule(misconception, part, run) };
    format!("{}{}. {rule}", capitalised(&deed), here.map_or(String::new(), |here| format!(": {here}")))
        .trim()
        .to_string()
}

fn instance(misconception: Misconception, space: &dyn Space, fault: &Fault) -> Option<String> {
    let name = |node: State| crate::check::label(space, node);
    let h = |entry: &Facts| entry.h.unwrap_or_default();
    Some(match (misconception, fault) {
        (Misconception::EarlyGoalTest, Fault::NotNext { picked, next }) => {
            format!("you picked {} while {} was ahead of it", name(picked.node), name(next.node))
        }
        (Misconception::RanksByH, Fault::Figure { entry, written, .. }) => {
            format!("the {written} that you gave {} is its h", name(entry.node))
        }
        (Misconception::RanksByG, Fault::Figure { entry, written, .. }) => {
            format!("the {written} that you gave {} is its g", name(entry.node))
        }
        (Misconception::RanksByF, Fault::Figure { entry, written, .. }) => {
            format!("the {written} that you gave {} is {} + {}", name(entry.node), entry.g, h(entry))
        }
        (Misconception::RanksByH, Fault::NotNext { picked, next }) => {
            format!("{} has h = {} and {} has h = {}", name(picked.node), h(picked), name(next.node), h(next))
        }
        (Misconception::RanksByG, Fault::NotNext { picked, next }) => {
            format!("{} has g = {} and {} has g = {}", name(picked.node), picked.g, name(next.node), next.g)
        }
        (Misconception::RanksByF, Fault::NotNext { picked, next }) => format!(
            "{} has g + h = {} and {} has {}",
            name(picked.node),
            picked.g.plus(h(picked)),
            name(next.node),
            next.g.plus(h(next))
        ),
        (Misconception::EdgeAsG, Fault::Figure { entry, .. }) => format!(
            "for {} you counted only the edge of {}, where the whole path costs {}",
            name(entry.node),
            entry.edge,
            entry.g
        ),
        (Misconception::AddsHAlongPath, Fault::Figure { entry, written, .. }) => {
            let parent = entry.parent?;
            format!(
                "the {written} that you gave {} still has h({}) = {} in it",
                name(entry.node),
                name(parent),
                space.h(parent)?
            )
        }
        (
            Misconception::NoUpdate | Misconception::NoReopen,
            Fault::Figure { offer: Some(offer), .. }
            | Fault::Missing { offer: Some(offer), .. }
            | Fault::Parent { offer: Some(offer), .. }
            | Fault::Path { offer: Some(offer), .. },
        ) => {
            let (Fate::Replaced(old) | Fate::Reopened(old) | Fate::AddedBeside(old)) = offer.fate else { return None };
            format!(
                "{} stayed at g = {old}, although {} reaches it with g = {}",
                name(offer.node),
                name(offer.parent),
                offer.g
            )
        }
        (Misconception::StaleParent, Fault::Parent { entry, .. } | Fault::Path { entry, .. }) => {
            format!("{} now comes from {}", name(entry.node), name(entry.parent?))
        }
        (
            Misconception::KeepsDuplicates | Misconception::RevisitsClosed,
            Fault::Extra { offer: Some(Offer { node, parent, .. }), .. },
        ) => format!("you put {} on OPEN again as a child of {}", name(*node), name(*parent)),
        (Misconception::TieBreak, Fault::NotNext { picked, next }) => {
            format!("at {} each, you took {} before {}", picked.key?, name(picked.node), name(next.node))
        }
        (
            Misconception::ChildOrder | Misconception::QueueStackSwap,
            Fault::Order { first: next, second: picked, .. } | Fault::NotNext { picked, next },
        ) => format!("you have {} ahead of {}", name(picked.node), name(next.node)),
        (Misconception::LocalPick, Fault::NotNext { picked, next }) => format!(
            "you went on to {} ({}) while {} ({}) was waiting",
            name(picked.node),
            picked.key?,
            name(next.node),
            next.key?
        ),
        (Misconception::IgnoresDirection, Fault::Extra { node, .. }) => {
            format!("you reached {} against the arrow", name(*node))
        }
        (Misconception::DfidPrunesClosed | Misconception::DfidKeepsClosed, Fault::Missing { entry, .. }) => {
            format!("you left {} out because it had been closed", name(entry.node))
        }
        (Misconception::DfidKeepsClosed, Fault::WronglyClosed { node, .. }) => {
            format!("{} is still there from the pass before", name(*node))
        }
        (Misconception::DfidSkipsPasses, Fault::Bound { written, right }) => {
            format!("you began at {written}, not at {right}")
        }
        (
            Misconception::WrongMetric,
            Fault::Figure { entry, quantity: Quantity::H | Quantity::F | Quantity::Key, .. },
        ) => format!("h({}) should be {}", name(entry.node), h(entry)),
        _ => return None,
    })
}
