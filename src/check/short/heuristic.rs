//! Questions on the problem itself: admissibility, consistency, values of h and h*, and MoveGen.

use rustc_hash::FxHashSet;

use super::{Slip, Value, judged, no_such_node, reasons, undecided};
use crate::check::context::Context;
use crate::check::misconception::other_metrics;
use crate::check::{Answer, Misconception, Solution};
use crate::exercise::{Ask, Question};
use crate::number::{Cost, Number};
use crate::space::State;

pub(super) fn judge(context: &Context, question: &Question, value: &Value) -> Answer {
    match (value, Solution::of(context.part, question, &[])) {
        (Value::Nodes { stranger: Some(name), .. } | Value::Values { stranger: Some(name), .. }, _) => {
            judged(question, Some(no_such_node(context, name)))
        }
        (Value::Verdict(verdict), Solution::YesOrNo(right)) => reasons::judge(context, question, verdict, right),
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
