//! The keys of an exercise.

use crate::syntax::{Rule, parse};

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
}
