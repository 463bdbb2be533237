//! What a value of each key looks like, which is how an exercise's lines are told from a sheet's.

use super::key::Key;
use crate::search::Course;
use crate::syntax::{Pair, Rule, items, parse};

impl Key {
    /// Whether `text` begins like a value of this key, and unlike prose or an answer.
    pub fn reads(self, text: &str) -> bool {
        let first_is = |any_item, item| items(any_item, text).next().is_some_and(|pair| pair.as_rule() == item);
        let is = |rule| parse(rule, text).is_some();
        match self {
            Key::Edges => {
                items(Rule::edge_item, text).next().is_some_and(|edge| looks_like_an_edge(&edge)) && !is(Rule::lone_run)
            }
            Key::Neighbours => parse(Rule::neighbour_row, text).and_then(Iterator::last).is_some_and(|list| {
                items(Rule::neighbour_item, list.as_str()).all(|item| item.as_rule() != Rule::junk)
            }),
            Key::H => {
                first_is(Rule::estimate_item, Rule::estimate)
                    || is(Rule::measure) && super::estimates::is_a_measure(text)
            }
            Key::At => first_is(Rule::position_item, Rule::position),
            Key::Gives => first_is(Rule::gift_item, Rule::gift),
            Key::Rules => first_is(Rule::rule_item, Rule::setting),
            Key::Numbers => first_is(Rule::move_item, Rule::move_rule),
            Key::Ask => super::ask::reads(text),
            Key::Grid => is(Rule::grid_row),
            Key::Tiles => is(Rule::board_size),
            Key::Course => Course::find(text.trim()).is_some(),
            Key::FollowThrough | Key::Tap => is(Rule::switch),
            Key::Jugs => is(Rule::number_row),
            Key::Title | Key::Text | Key::Id | Key::Part | Key::Start | Key::Goal | Key::Steps => false,
        }
    }
}

/// `SB 7` is an edge, but `Step 1` and `Q 2` are not.
fn looks_like_an_edge(item: &Pair) -> bool {
    let names = || item.clone().into_inner().filter(|part| part.as_rule() == Rule::bare_name).map(|name| name.as_str());
    match item.as_rule() {
        Rule::edge => true,
        Rule::bare_edge => {
            names().all(|name| name.chars().count() <= 2)
                && names().map(str::len).sum::<usize>() > 1
                && parse(Rule::label, item.as_str()).is_none()
        }
        _ => false,
    }
}
