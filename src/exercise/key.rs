//! The keys of an exercise, and what a value of each looks like.

use crate::search::Course;
use crate::syntax::{Pair, Rule, items, parse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    Text,
    Id,
    Part,
    Start,
    Goal,
    Edges,
    Neighbours,
    H,
    At,
    Course,
    Rules,
    Ask,
    FollowThrough,
    Jugs,
    Tap,
    Gives,
    Grid,
    Steps,
    Numbers,
    Tiles,
}

const KEYS: [(Key, Rule, &str); 21] = [
    (Key::Title, Rule::key_title, "title"),
    (Key::Text, Rule::key_text, "text"),
    (Key::Id, Rule::key_id, "id"),
    (Key::Part, Rule::key_part, "part"),
    (Key::Start, Rule::key_start, "start"),
    (Key::Goal, Rule::key_goal, "goal"),
    (Key::Edges, Rule::key_edges, "edges"),
    (Key::Neighbours, Rule::key_neighbours, "neighbours"),
    (Key::H, Rule::key_h, "h"),
    (Key::At, Rule::key_at, "at"),
    (Key::Course, Rule::key_course, "course"),
    (Key::Rules, Rule::key_rules, "rules"),
    (Key::Ask, Rule::key_ask, "ask"),
    (Key::FollowThrough, Rule::key_follow_through, "follow-through"),
    (Key::Jugs, Rule::key_jugs, "jugs"),
    (Key::Tap, Rule::key_tap, "tap"),
    (Key::Gives, Rule::key_gives, "gives"),
    (Key::Grid, Rule::key_grid, "grid"),
    (Key::Steps, Rule::key_steps, "steps"),
    (Key::Numbers, Rule::key_numbers, "numbers"),
    (Key::Tiles, Rule::key_tiles, "tiles"),
];

impl Key {
    /// The keys that a line sets, each with the start of its value.
    pub fn on(line: &str) -> Vec<(Key, &str)> {
        let mut keys: Vec<(Key, &str)> = Vec::new();
        for pair in parse(Rule::key_line, line).into_iter().flatten() {
            match KEYS.iter().find(|key| key.1 == pair.as_rule()) {
                Some(key) => keys.push((key.0, &line[line.len()..])),
                None => keys.last_mut().into_iter().for_each(|key| key.1 = pair.as_str().trim_end()),
            }
        }
        keys
    }

    pub fn word(self) -> &'static str {
        KEYS[self as usize].2
    }

    /// Every spelling that a slip may be aimed at.
    pub fn words() -> impl Iterator<Item = &'static str> {
        KEYS.iter().map(|key| key.2).chain(["heuristic", "coordinates", "questions"])
    }

    /// Whether it says what kind of space this is.
    pub fn is_a_space(self) -> bool {
        matches!(self, Key::Edges | Key::Neighbours | Key::Jugs | Key::Grid | Key::Numbers | Key::Tiles)
    }

    /// Whether it is only words for people.
    pub fn is_prose(self) -> bool {
        matches!(self, Key::Title | Key::Text | Key::Id | Key::Part)
    }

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
