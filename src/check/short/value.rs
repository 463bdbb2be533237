//! A short answer's text as the kind of value that its question wants.

use super::nodes;
use crate::check::context::Context;
use crate::check::entries::{Entries, are_mostly_strangers};
use crate::check::passed_over::{lists_nodes, names_a_node};
use crate::exercise::{Ask, Question};
use crate::number::Number;
use crate::sheet::{self, Ending, Ticks};
use crate::space::{State, World};
use crate::syntax::{Rule, Topic, parse};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::check) enum Value {
    Nodes { nodes: Vec<State>, stranger: Option<String>, cost: Option<Number> },
    Ending(Ending),
    Number(Number),
    Moves(Vec<String>),
    Verdict(sheet::Verdict),
    Values { values: Vec<(State, Number)>, stranger: Option<String> },
    Runs(Ticks),
    Options(Vec<bool>),
}

impl Value {
    /// The error says why it cannot be read. Unless `is_firm`, a list must be mostly nodes to count as one.
    pub fn read(context: Option<&Context>, question: &Question, text: &str, is_firm: bool) -> Result<Value, String> {
        Value::with_remark(context, question, text, is_firm).map(|read| read.0)
    }

    /// The value, and the words after it.
    pub fn with_remark<'t>(
        context: Option<&Context>,
        question: &Question,
        text: &'t str,
        is_firm: bool,
    ) -> Result<(Value, &'t str), String> {
        let (value, remark) = Value::parse(context, question, text, is_firm)?;
        if value.is_taken_back(context, remark, true) {
            return Err("There seem to be two answers here.".to_string());
        }
        Ok((value, remark.trim_matches([' ', '.', ',', ';'])))
    }

    fn parse<'t>(
        context: Option<&Context>,
        question: &Question,
        text: &'t str,
        is_firm: bool,
    ) -> Result<(Value, &'t str), String> {
        let (topic, cannot) = (question.ask.topic(), |what: &str| format!("This cannot be read as {what}."));
        let ending = || sheet::no_result(text).map(|ending| (Value::Ending(ending), ""));
        let number = || sheet::number_and_remark(text).map(|(number, remark)| (Value::Number(number), remark));
        match (&question.ask, context) {
            (Ask::Choice(choice), _) => sheet::options(text, &choice.options)
                .map(|options| (Value::Options(options), ""))
                .ok_or_else(|| cannot("one or more of the options")),
            (Ask::Shortest | Ask::Theory(..), _) | (_, None) => {
                match sheet::runs(text).ok_or_else(|| cannot("a list of algorithms"))? {
                    (Ok(ticks), remark) => Ok((Value::Runs(ticks), remark)),
                    (Err(error), _) => Err(error.message),
                }
            }
            (_, Some(context)) => match topic {
                Topic::Cost => number().or_else(ending).ok_or_else(|| cannot("a number")),
                Topic::Expanded | Topic::PeakOpen => number().ok_or_else(|| cannot("a number")),
                Topic::Moves => sheet::moves(text)
                    .map(|(moves, remark)| (Value::Moves(one_by_one(context, moves)), remark))
                    .or_else(ending)
                    .ok_or_else(|| cannot("a list of moves")),
                Topic::Admissible | Topic::Consistent => sheet::Verdict::read(text, topic)
                    .map(|verdict| (Value::Verdict(verdict), ""))
                    .ok_or_else(|| cannot("one clear yes or no")),
                Topic::TrueCosts if text.contains("h(") => Err("This gives h, and not the true cost h*.".to_string()),
                Topic::HValues | Topic::TrueCosts => Ok((values(context, text, is_firm)?, "")),
                _ => match nodes::read(context, question, text, is_firm) {
                    Ok((Value::Nodes { nodes, .. }, _))
                        if nodes.is_empty() && !matches!(topic, Topic::MoveGen | Topic::Order) =>
                    {
                        ending()
                            .or(Some((Value::Ending(Ending::NoPath), "")).filter(|_| text.len() < 4))
                            .ok_or_else(|| cannot("a list of nodes"))
                    }
                    read @ Ok((Value::Nodes { stranger: None, .. }, _)) => read,
                    other => ending().filter(|_| topic != Topic::MoveGen).map_or(other, Ok),
                },
            },
        }
    }

    /// Whether words after the answer offer another in its place. Only one that `is_close` needs no "or" or "sorry".
    pub fn is_taken_back(&self, context: Option<&Context>, remark: &str, is_close: bool) -> bool {
        if remark.is_empty() {
            return false;
        }
        let is_hedged = parse(Rule::hedge, remark).is_some();
        let is_bare = is_close && parse(Rule::wordless, remark).is_some();
        (is_hedged || is_bare) && self.has_a_rival(context, remark, is_hedged)
    }

    /// Whether a line of prose holds another value of this kind.
    fn has_a_rival(&self, context: Option<&Context>, line: &str, is_hedged: bool) -> bool {
        match self {
            Value::Number(own) => {
                let numbers: Vec<Number> = sheet::numbers_in(line).collect();
                // Several numbers on their own are working.
                let is_offered = is_hedged || numbers.len() == 1 && !line.contains(char::is_alphabetic);
                is_offered && numbers.iter().any(|number| number != own)
            }
            Value::Runs(Ticks::Named(own) | Ticks::AllBut(own)) => {
                sheet::mentioned_runs(line).any(|run| !own.contains(&run))
            }
            Value::Nodes { .. } | Value::Ending(_) => {
                let adds_one = |context| parse(Rule::extending, line).is_some() && names_a_node(context, line);
                (is_hedged || !line.contains('='))
                    && context.is_some_and(|context| lists_nodes(context, line) || adds_one(context))
            }
            Value::Moves(_) | Value::Verdict(_) | Value::Values { .. } | Value::Options(_) => is_hedged,
        }
    }

    /// Takes in the value of the line below as more of this list. `is_listed` says that they stand as a list's items do.
    pub fn go_on(&mut self, context: Option<&Context>, topic: Topic, more: &Value, is_listed: bool) -> bool {
        match (self, more) {
            (
                Value::Nodes { nodes, stranger: None, cost },
                Value::Nodes { nodes: more, stranger: None, cost: stated },
            ) => {
                let (Some(context), Some(&last), Some(&next)) = (context, nodes.last(), more.first()) else {
                    return false;
                };
                let is_over = topic != Topic::MoveGen && context.is_goal(last);
                if is_over || !is_listed && next == context.space.start() {
                    return false;
                }
                // In a path, `A → D` under `S → A` is the next edge.
                nodes.extend(&more[usize::from(next == last && more.len() > 1 && topic != Topic::Order)..]);
                *cost = *stated;
            }
            (Value::Moves(moves), Value::Moves(more)) if is_listed => moves.extend_from_slice(more),
            (Value::Values { values, .. }, Value::Values { values: more, stranger: None }) => values.extend(more),
            (Value::Runs(Ticks::Named(runs)), Value::Runs(Ticks::Named(more))) if is_listed && !more.is_empty() => {
                runs.extend_from_slice(more)
            }
            (Value::Options(ticked), Value::Options(more)) if is_listed => {
                ticked.iter_mut().zip(more).for_each(|(tick, more)| *tick |= more)
            }
            _ => return false,
        }
        true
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
                first.reason.extend(second.reason);
                true
            }
            (first, second) => *first == second,
        }
    }
}

/// Refuses a list that cannot be read, and prose that only happens to be shaped like one.
pub(super) fn vetted(list: &Entries, is_firm: bool) -> Result<Option<String>, String> {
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
    match strangers().next() {
        Some(name) if are_mostly_strangers(list.list.iter()) => {
            Err(format!("`{name}` is not a node, and nor are most of the names here."))
        }
        stranger => Ok(stranger.cloned()),
    }
}

/// With four ways to step, `DRR` is three moves.
fn one_by_one(context: &Context, moves: Vec<String>) -> Vec<String> {
    let has_diagonals = matches!(context.world, World::Grid(grid) if grid.diagonals);
    let is_a_run = |word: &str| !has_diagonals && word.chars().all(|letter| "udlrUDLR".contains(letter));
    let split = |word: String| if is_a_run(&word) { word.chars().map(String::from).collect() } else { vec![word] };
    moves.into_iter().flat_map(split).collect()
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
    // `S→A→G = 7` could be about either end, and `min(2+5, 3+6) = 7` has several numbers.
    let is_plain = |entry: &&crate::check::written::Written| {
        entry.path.len() < 2 && (entry.sum.is_none() || entry.numbers.is_empty())
    };
    let values: Option<Vec<_>> = list.list.iter().map(|entry| Some(entry).filter(is_plain).and_then(value)).collect();
    values
        .filter(|values| !values.is_empty())
        .map(|values| Value::Values { values, stranger })
        .ok_or_else(|| "Each node here needs one number.".to_string())
}
