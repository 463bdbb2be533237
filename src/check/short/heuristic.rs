//! Questions on the problem itself: admissibility, consistency, values of h and h*, and MoveGen.

use rustc_hash::FxHashSet;

use super::{Slip, Value, judged, undecided};
use crate::check::checker::Context;
use crate::check::misconception::other_metrics;
use crate::check::{Answer, Misconception, Solution};
use crate::exercise::{Ask, Question};
use crate::number::{Cost, Number};
use crate::sheet::{Said, Verdict};
use crate::space::State;
use crate::space::truth::Breach;

pub(super) fn judge(context: &Context, question: &Question, value: &Value) -> Answer {
    match (value, Solution::of(context.part, question, &[])) {
        (Value::Nodes { stranger: Some(name), .. } | Value::Values { stranger: Some(name), .. }, _) => {
            judged(question, Some(no_such_node(context, name)))
        }
        (Value::Verdict(verdict), Solution::YesOrNo(right)) => yes_or_no(context, question, verdict, right),
        (Value::Values { values, .. }, Solution::Values(right)) => each_value(context, question, values, &right),
        (Value::Nodes { nodes, .. }, Solution::Nodes(right)) => {
            let absent = |from: &[State], of: &[State]| {
                let from: FxHashSet<&State> = from.iter().collect();
                of.iter().copied().filter(|node| !from.contains(node)).collect::<Vec<State>>()
            };
            let (missing, extra) = (absent(nodes, &right), absent(&right, nodes));
            judged(question, (!missing.is_empty() || !extra.is_empty()).then_some(Slip::Children { missing, extra }))
        }
        _ => undecided(question, "the space has too many states to work out the true costs"),
    }
}

fn no_such_node(context: &Context, name: &str) -> Slip {
    Slip::NoSuchNode { name: name.to_string(), nearest: context.cells.names.nearest(name) }
}

fn each_value(context: &Context, question: &Question, values: &[(State, Number)], right: &[(State, Cost)]) -> Answer {
    let right_at = |node: State| right.binary_search_by_key(&node, |value| value.0).ok().map(|at| right[at].1);
    let wrong = values.iter().find_map(|&(node, written)| {
        right_at(node).filter(|&right| !context.agrees(written, right)).map(|right| Slip::Value {
            node,
            written: Some(written),
            right,
        })
    });
    let given: FxHashSet<State> = values.iter().map(|value| value.0).collect();
    // A goal's 0 goes without saying.
    let left_out = || {
        right
            .iter()
            .find(|&&(node, value)| !(given.contains(&node) || context.is_goal(node) && value == Cost::ZERO))
            .map(|&(node, right)| Slip::Value { node, written: None, right })
    };
    let is_by = |metric| {
        values.iter().all(|&(node, written)| {
            context.world.h_by(metric, node).is_some_and(|h| written == h.into() || written.approximates(h.into()))
        })
    };
    let diagnosis = (wrong.is_some() && question.ask == Ask::HValues && other_metrics(context.world).any(is_by))
        .then_some(Misconception::WrongMetric);
    Answer { diagnosis: diagnosis.into_iter().collect(), ..judged(question, wrong.or_else(left_out)) }
}

fn yes_or_no(context: &Context, question: &Question, verdict: &Verdict, right: bool) -> Answer {
    let space = context.space;
    // A reason that says `>` of one node and `<` of another offers only the first as its witness.
    let cited: Vec<_> = verdict
        .witnesses
        .iter()
        .filter(|witness| !witness.is_called_low || verdict.witnesses.iter().all(|other| other.is_called_low))
        .collect();
    // In a sentence, "a" is not the node A.
    let is_a_list = verdict.words.iter().all(|word| {
        space.find(word).is_some()
            || ["at", "node", "nodes", "witness", "and", "edge", "e", "g"].contains(&word.to_lowercase().as_str())
    });
    let is_named = |word: &&String| {
        is_a_list && !(verdict.words.len() > 2 && ["e", "g"].contains(&word.as_str()))
            || space.find(word).is_some_and(|node| space.label(node) == **word)
    };
    let mentioned: Vec<State> = verdict.words.iter().filter(is_named).filter_map(|word| space.find(word)).collect();
    let named: Vec<State> = cited
        .iter()
        .filter_map(|witness| space.find(&witness.node))
        .chain(mentioned.iter().copied().filter(|_| is_a_list || cited.is_empty()))
        .collect();
    let is_an_underestimate = |&node: &State| {
        context.part.truth().and_then(|truth| truth.cost(node)).zip(space.h(node)).is_some_and(|(cost, h)| h < cost)
    };
    let calls_it_low = verdict.words.iter().any(|word| word.to_lowercase().starts_with("underestimat"))
        || cited.iter().any(|witness| witness.is_called_low);
    let blames_a_low_h = matches!(question.ask, Ask::Admissible { .. })
        && verdict.said == Said::No
        && (calls_it_low || !named.is_empty() && named.iter().all(is_an_underestimate));
    let slip = match verdict.said {
        Said::Unsure => Some(Slip::Verdict { is_unsure: true }),
        said if (said == Said::Yes) != right => Some(Slip::Verdict { is_unsure: false }),
        Said::Yes => None,
        Said::No => {
            let slip = match cited.iter().find(|witness| space.find(&witness.node).is_none() && witness.node != "n") {
                Some(witness) => Some(no_such_node(context, &witness.node)),
                None if question.ask == Ask::Consistent => false_breach(context, &named),
                None => false_witness(context, question, &cited, &named, !is_a_list && cited.is_empty()),
            };
            if !is_a_list && cited.is_empty() && matches!(slip, Some(Slip::FalseWitness { .. })) {
                return undecided(
                    question,
                    "the verdict is right, but it is not clear whether the reason names a witness",
                );
            }
            slip
        }
    };
    let diagnosis = (slip.is_some() && blames_a_low_h).then_some(Misconception::UnderestimateAsWitness);
    Answer { diagnosis: diagnosis.into_iter().collect(), ..judged(question, slip) }
}

/// With `is_prose`, the other nodes that a sentence mentions are not offered as witnesses.
fn false_witness(
    context: &Context,
    question: &Question,
    cited: &[&crate::sheet::Witness],
    named: &[State],
    is_prose: bool,
) -> Option<Slip> {
    let truth = context.part.truth()?;
    let witness = |node: State| {
        truth.witnesses.binary_search_by_key(&node, |witness| witness.node).ok().map(|at| truth.witnesses[at])
    };
    if named.is_empty() {
        return (question.ask == Ask::Admissible { needs_witness: true }).then_some(Slip::NoWitness);
    }
    let has_a_true_one = named.iter().any(|&node| witness(node).is_some());
    if let Some(&node) = named.iter().find(|&&node| witness(node).is_none() && !(is_prose && has_a_true_one)) {
        return Some(Slip::FalseWitness { node, to: None });
    }
    cited.iter().find_map(|cited| {
        let right = witness(context.space.find(&cited.node)?)?;
        let is_right = cited.h.is_none_or(|h| context.agrees(h, right.h))
            && cited.true_cost.is_none_or(|cost| context.agrees(cost, right.true_cost))
            && !cited.is_called_low;
        (!is_right).then_some(Slip::WitnessNumbers(right.node))
    })
}

/// A reason for "not consistent" must name a broken edge, or a node that shows it alone.
fn false_breach(context: &Context, named: &[State]) -> Option<Slip> {
    let truth = context.part.truth()?;
    let (&node, to) = (named.first()?, named.iter().copied().find(|other| Some(other) != named.first()));
    let shows_it = |breach: &Breach| match *breach {
        Breach::Edge { from, to: end, .. } => named.contains(&from) && (to.is_none() || named.contains(&end)),
        Breach::Goal { node, .. } => named.contains(&node),
    };
    // An h that overestimates cannot be consistent.
    let overestimates = to.is_none() && truth.witnesses.iter().any(|witness| witness.node == node);
    (!truth.breaches.iter().any(shows_it) && !overestimates).then_some(Slip::FalseWitness { node, to })
}
