//! A verdict on h, and the witnesses that its reason offers.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Slip, judged, no_such_node, undecided};
use crate::check::context::Context;
use crate::check::{Answer, Misconception};
use crate::exercise::{Ask, Question};
use crate::number::{Cost, Number};
use crate::sheet::{self, Reason, Said, Verdict, Witness};
use crate::space::State;
use crate::space::truth::Breach;

/// The nodes that a reason brings up.
struct Named<'r> {
    /// Those that it gives an h for, and does not pass as sound.
    cited: Vec<&'r Witness>,
    /// Those that it clearly offers as witnesses.
    offered: Vec<State>,
    /// Those that it may be offering.
    mentioned: Vec<State>,
}

impl<'r> Named<'r> {
    fn by(context: &Context, reason: &'r Reason, names_an_edge: bool) -> Named<'r> {
        let space = context.space;
        // A reason that says `>` of one node, and `<` or nothing of another, offers only the first.
        let rank =
            |witness: &Witness| i8::from(witness.is_called_high && !names_an_edge) - i8::from(witness.is_called_low);
        // `h(n) > h*(n)` is the rule, and `its h (9)` a value.
        let is_of_a_node = |witness: &&Witness| {
            space.find(&witness.node).is_some() || witness.node != "n" && sheet::number(&witness.node).is_none()
        };
        let highest = reason.witnesses.iter().filter(is_of_a_node).map(rank).max();
        let cited: Vec<_> =
            reason.witnesses.iter().filter(is_of_a_node).filter(|witness| Some(rank(witness)) == highest).collect();
        let is_a_list = !reason.says_low
            && reason.words.iter().all(|word| {
                space.find(word).is_some()
                    || ["at", "node", "nodes", "and", "edge", "e", "g"].contains(&word.to_lowercase().as_str())
            });
        // In a sentence, "a" is not the node A.
        let node = |word: &String| {
            let is_sure = is_a_list && !(reason.words.len() > 2 && ["e", "g"].contains(&word.as_str()));
            space.find(word).filter(|&node| is_sure || space.label(node) == *word)
        };
        let mut mentioned: Vec<State> = reason.words.iter().filter_map(node).collect();
        if names_an_edge || mentioned.is_empty() && cited.is_empty() {
            mentioned.extend(reason.on_the_way.iter().filter_map(node));
        }
        let mut offered: Vec<State> = cited.iter().filter_map(|witness| space.find(&witness.node)).collect();
        match (is_a_list, cited.is_empty()) {
            (true, is_all) if is_all || names_an_edge => offered.append(&mut mentioned),
            // "h(A)=4 is fine but h(B)=9 is not" says which only in its words.
            (false, false) if highest == Some(0) && cited.len() > 1 && !names_an_edge => {
                mentioned = std::mem::take(&mut offered)
            }
            (false, false) => mentioned.clear(),
            _ => {}
        }
        Named { cited, offered, mentioned }
    }

    fn all(&self) -> Vec<State> {
        [&self.offered[..], &self.mentioned].concat()
    }
}

pub(super) fn judge(context: &Context, question: &Question, verdict: &Verdict, right: bool) -> Answer {
    let (space, reason) = (context.space, &verdict.reason);
    let is_on_edges = question.ask == Ask::Consistent;
    let named = Named::by(context, reason, is_on_edges);
    let all = named.all();
    let is_an_underestimate = |&node: &State| {
        context.part.truth().and_then(|truth| truth.cost(node)).zip(space.h(node)).is_some_and(|(cost, h)| h < cost)
    };
    let calls_it_low = reason.says_low || named.cited.iter().any(|witness| witness.is_called_low);
    let blames_a_low_h = !is_on_edges
        && verdict.said == Said::No
        && (calls_it_low || !all.is_empty() && all.iter().all(is_an_underestimate));
    let slip = match verdict.said {
        Said::Unsure => Some(Slip::Verdict { is_unsure: true }),
        said if (said == Said::Yes) != right => Some(Slip::Verdict { is_unsure: false }),
        Said::Yes => None,
        Said::No => {
            let slip = match named.cited.iter().find(|witness| space.find(&witness.node).is_none()) {
                Some(witness) => Some(no_such_node(context, &witness.node)),
                None if is_on_edges => false_breach(context, &all),
                None => false_witness(context, question, &named),
            };
            let is_unclear = match slip {
                Some(Slip::FalseWitness { node, .. }) => !named.offered.contains(&node),
                // "At the start, 3 > 2" gives one in other words.
                Some(Slip::NoWitness) => numbers(context, reason).len() > 1,
                Some(_) => false,
                None if is_on_edges => has_numbers_off_its_edges(context, reason, &all),
                None if has_stray_numbers(context, reason, &named) => true,
                None => {
                    !all.is_empty()
                        && reason.says_low
                        && !reason.says_high
                        && !named.cited.iter().any(|witness| witness.is_called_high)
                }
            };
            if is_unclear {
                return undecided(
                    question,
                    "the verdict is right, but it is not clear that its reason gives a true witness",
                );
            }
            slip
        }
    };
    let diagnosis = (slip.is_some() && blames_a_low_h).then_some(Misconception::UnderestimateAsWitness);
    Answer { diagnosis: diagnosis.into_iter().collect(), ..judged(question, slip) }
}

/// The numbers among a reason's words, which stand in no form that is checked.
fn numbers(context: &Context, reason: &Reason) -> Vec<Number> {
    let words = reason.words.iter().chain(&reason.on_the_way).filter(|word| context.space.find(word).is_none());
    words.filter_map(|word| sheet::number(word)).collect()
}

/// Whether the reason has such numbers, and the witness's true cost or its h is not among them.
fn has_stray_numbers(context: &Context, reason: &Reason, named: &Named) -> bool {
    let Some(truth) = context.part.truth() else { return false };
    let (mut nodes, numbers) = (named.all(), numbers(context, reason));
    nodes.retain(|&node| truth.witness(node).is_some());
    let is = |number: Number, value: &dyn Fn(State) -> Option<Cost>| {
        nodes.iter().any(|&node| value(node).is_some_and(|value| context.agrees(number, value)))
    };
    let (is_h, is_true) = (
        |&number: &Number| is(number, &|node| context.space.h(node)),
        |&number: &Number| is(number, &|node| truth.cost(node)),
    );
    let lacks_the_cost = named.cited.iter().all(|cited| cited.true_cost.is_none()) && !numbers.iter().any(is_true);
    // A number over the true cost can only be meant as h.
    let is_over =
        |&number: &Number| nodes.iter().all(|&node| truth.cost(node).is_some_and(|cost| number > cost.into()));
    let lacks_h = named.cited.iter().all(|cited| cited.h.is_none()) && !numbers.iter().any(is_h);
    !nodes.is_empty() && (lacks_the_cost && !numbers.iter().all(is_h) || lacks_h && numbers.iter().any(is_over))
}

/// Whether the reason has a number that is no part of h(a) > c(a, b) + h(b), in any arrangement, for nodes that it names.
fn has_numbers_off_its_edges(context: &Context, reason: &Reason, named: &[State]) -> bool {
    let (space, named) = (context.space, named.iter().copied().collect::<FxHashSet<_>>());
    let h = |node| Number::from(space.h(node).unwrap_or_default());
    let cited = reason.witnesses.iter().flat_map(|witness| [witness.h, witness.true_cost]).flatten();
    let said: BTreeSet<Number> = cited.clone().chain(numbers(context, reason)).collect();
    let (mut parts, mut excesses) = (vec![Number::ZERO], Vec::new());
    for &node in &named {
        parts.push(h(node));
        parts.extend(
            context.part.truth().and_then(|truth| truth.witness(node)).map(|witness| Number::from(witness.true_cost)),
        );
        for edge in space.children(node).into_iter().filter(|edge| named.len() == 1 || named.contains(&edge.to)) {
            let (cost, fall) = (Number::from(edge.cost), h(node).minus(h(edge.to)));
            parts.extend([cost, h(edge.to), cost.plus(h(edge.to)), fall]);
            // Unless the edge's cost is rightly used beside it, the excess could be a wrong cost.
            let has_the_cost = said.contains(&cost) || said.contains(&cost.plus(h(edge.to)));
            parts.extend(has_the_cost.then(|| fall.minus(cost)));
            excesses.extend(Some(fall.minus(cost)).filter(|&excess| excess > Number::ZERO));
        }
    }
    // Along the edge, f falls by the excess, whatever g was before it.
    let is_an_f = |number: Number| {
        excesses.iter().any(|&excess| said.contains(&number.plus(excess)) || said.contains(&number.minus(excess)))
    };
    let is_a_g =
        |number: Number| named.iter().map(|&node| number.plus(h(node))).any(|f| said.contains(&f) && is_an_f(f));
    let speaks_of_f = reason.words.iter().any(|word| word == "f");
    let is_a_part = |number: Number| parts.iter().any(|part| context.agrees(number, part.nearest_cost()));
    let is_right = |&number: &Number| is_a_part(number) || speaks_of_f && (is_an_f(number) || is_a_g(number));
    let are_all_right = cited.into_iter().all(is_a_part) && said.iter().all(is_right);
    !named.is_empty() && !are_all_right
}

fn false_witness(context: &Context, question: &Question, named: &Named) -> Option<Slip> {
    let truth = context.part.truth()?;
    // Any sentence about true costs may speak of the goal.
    let mentioned = named.mentioned.iter().filter(|&&node| !context.is_goal(node) || truth.witness(node).is_some());
    let nodes: Vec<State> = named.offered.iter().chain(mentioned).copied().collect();
    if nodes.is_empty() {
        return (question.ask == Ask::Admissible { needs_witness: true }).then_some(Slip::NoWitness);
    }
    if let Some(&node) = nodes.iter().find(|&&node| truth.witness(node).is_none()) {
        return Some(Slip::FalseWitness { node, to: None });
    }
    named.cited.iter().find_map(|cited| {
        let right = truth.witness(context.space.find(&cited.node)?)?;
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
    let overestimates = to.is_none() && truth.witness(node).is_some();
    (!truth.breaches.iter().any(shows_it) && !overestimates).then_some(Slip::FalseWitness { node, to })
}
