//! A short answer's text as the kind of value that its question wants.

use crate::check::checker::Context;
use crate::check::entries::Entries;
use crate::exercise::{Ask, Question};
use crate::number::Number;
use crate::sheet::{self, Ending, Ticks};
use crate::space::State;
use crate::syntax::{RunName, Topic};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Nodes {
        nodes: Vec<State>,
        stranger: Option<String>,
        cost: Option<Number>,
    },
    Ending(Ending),
    Number(Number),
    Moves(Vec<String>),
    Verdict(sheet::Verdict),
    Values {
        values: Vec<(State, Number)>,
        stranger: Option<String>,
    },
    /// `None` is all of them.
    Runs(Option<Vec<RunName>>),
    Options(Vec<bool>),
}

impl Value {
    /// The error says why it cannot be read. Unless `is_firm`, a list must be mostly nodes to count as one.
    pub fn read(context: Option<&Context>, question: &Question, text: &str, is_firm: bool) -> Result<Value, String> {
        let (topic, cannot) = (question.ask.topic(), |what: &str| format!("This cannot be read as {what}."));
        let ending = || sheet::no_result(text).map(Value::Ending);
        match (&question.ask, context) {
            (Ask::Choice(choice), _) => sheet::options(text, &choice.options)
                .map(Value::Options)
                .ok_or_else(|| cannot("one or more of the options")),
            (Ask::Shortest | Ask::Theory(..), _) | (_, None) => {
                match sheet::runs(text).ok_or_else(|| cannot("a list of algorithms"))? {
                    Ok(Ticks::All) => Ok(Value::Runs(None)),
                    Ok(Ticks::Named(names)) => Ok(Value::Runs(Some(names))),
                    Err(error) => Err(error.message),
                }
            }
            (_, Some(context)) => match topic {
                Topic::Cost => sheet::number(text).map(Value::Number).or_else(ending).ok_or_else(|| cannot("a number")),
                Topic::Expanded | Topic::PeakOpen => {
                    sheet::number(text).map(Value::Number).ok_or_else(|| cannot("a number"))
                }
                Topic::Moves => {
                    sheet::moves(text).map(Value::Moves).or_else(ending).ok_or_else(|| cannot("a list of moves"))
                }
                Topic::Admissible | Topic::Consistent => {
                    sheet::verdict(text, topic).map(Value::Verdict).ok_or_else(|| cannot("yes or no"))
                }
                Topic::HValues | Topic::TrueCosts => values(context, text, is_firm),
                _ => match nodes(context, text, is_firm, topic) {
                    Ok(Value::Nodes { nodes, stranger: None, cost })
                        if !nodes.is_empty() || topic == Topic::MoveGen || topic == Topic::Order =>
                    {
                        Ok(Value::Nodes { nodes, stranger: None, cost })
                    }
                    Ok(Value::Nodes { nodes, .. }) if nodes.is_empty() => ending()
                        .or(Some(Value::Ending(Ending::NoPath)).filter(|_| text.len() < 4))
                        .ok_or_else(|| cannot("a list of nodes")),
                    other => ending().filter(|_| topic != Topic::MoveGen).map_or(other, Ok),
                },
            },
        }
    }

    /// Takes in a second answer to the same question. False if the two differ.
    pub fn absorb(&mut self, other: Value) -> bool {
        match (self, other) {
            // A node to a line.
            (Value::Values { values, stranger }, Value::Values { values: more, stranger: other }) => {
                values.extend(more);
                *stranger = stranger.take().or(other);
                true
            }
            (Value::Nodes { nodes, cost, .. }, Value::Nodes { nodes: same, cost: other, .. }) if *nodes == same => {
                *cost = cost.or(other);
                other.is_none_or(|other| *cost == Some(other))
            }
            (Value::Verdict(first), Value::Verdict(second)) if first.said == second.said => {
                first.witnesses.extend(second.witnesses);
                first.words.extend(second.words);
                true
            }
            (first, second) => *first == second,
        }
    }
}

/// Refuses a list that cannot be read, and prose that only happens to be shaped like one.
fn vetted(list: &Entries, is_firm: bool) -> Result<Option<String>, String> {
    if let Some(fault) = &list.fault {
        return Err(fault.clone());
    }
    let strangers = || list.list.iter().filter_map(|entry| entry.stranger.as_ref());
    let names: usize = list.list.iter().map(|entry| entry.nodes().len()).sum();
    let is_a_word = |name: &String| name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_prose = strangers().next().is_some()
        && (!is_firm && 2 * strangers().count() >= names
            || strangers().any(is_a_word)
                && list.list.windows(2).any(|pair| {
                    (pair[0].stranger.is_some() || pair[1].stranger.is_some())
                        && list.text[pair[0].span.end..pair[1].span.start].trim().is_empty()
                }));
    if is_prose || !is_firm && list.is_worded {
        return Err("This cannot be read as a list of nodes.".to_string());
    }
    Ok(strangers().next().cloned())
}

fn nodes(context: &Context, text: &str, is_firm: bool, topic: Topic) -> Result<Value, String> {
    let whole = context.cells.sequence(text.trim_end_matches('.'));
    // Where every node has its number, the last one is not the cost of the whole.
    let is_all_numbered = whole.fault.is_none()
        && whole.list.len() > 1
        && whole.list.iter().rev().skip(1).any(|entry| entry.has_figures());
    let ends_in_a_square = whole.is_all_nodes() && whole.list.iter().all(|entry| !entry.has_figures());
    let (list, cost) = match sheet::nodes_and_cost(text).filter(|_| !is_all_numbered && !ends_in_a_square) {
        Some((list, cost)) => {
            (context.cells.sequence(list), cost.filter(|_| matches!(topic, Topic::Path | Topic::ShortestPath)))
        }
        None => (whole, None),
    };
    let stranger = vetted(&list, is_firm)?;
    // An order of whole paths is the order of their ends.
    let start = context.space.start();
    let is_of_paths = topic == Topic::Order
        && list.list.len() > 1
        && list.list.iter().all(|entry| entry.nodes()[0] == start)
        && list.list.iter().any(|entry| entry.path.len() > 1)
        && !is_of_passes(&list, start);
    let nodes =
        list.list.iter().flat_map(|entry| if is_of_paths { std::slice::from_ref(&entry.node) } else { entry.nodes() });
    Ok(Value::Nodes { nodes: nodes.copied().collect(), stranger, cost })
}

/// `S, SAB, SACB` is three passes. Among whole paths, each extends an earlier one by a single node.
fn is_of_passes(list: &Entries, start: State) -> bool {
    let mut seen = rustc_hash::FxHashSet::from_iter([std::slice::from_ref(&start).to_vec()]);
    !list.list.iter().all(|entry| {
        let path = entry.nodes();
        let extends = path.len() == 1 || seen.contains(&path[..path.len() - 1]);
        seen.insert(path.to_vec());
        extends
    })
}

fn values(context: &Context, text: &str, is_firm: bool) -> Result<Value, String> {
    let list = context.cells.read(text);
    let stranger = vetted(&list, is_firm)?;
    let value = |entry: &crate::check::written::Written| {
        let named = entry.named.last().map(|claim| claim.1);
        Some((
            entry.node,
            entry.sum.as_ref().map(|sum| sum.total()).or(named).or(entry
                .numbers
                .first()
                .copied()
                .filter(|_| entry.numbers.len() == 1))?,
        ))
    };
    let values: Option<Vec<_>> = list.list.iter().map(value).collect();
    values
        .filter(|values| !values.is_empty())
        .map(|values| Value::Values { values, stranger })
        .ok_or_else(|| "Each node here needs one number.".to_string())
}
