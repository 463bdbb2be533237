//! Finding an exercise's nodes among the words of a sheet.

use std::borrow::Cow;

use crate::sheet::{self};
use crate::space::{Space, State, World};
use crate::syntax::{Rule, nearest, parse};

/// A run-together word is split only if it is at most this long.
const LONGEST_RUN: usize = 400;

/// An exercise's node names.
pub(super) struct Names<'a> {
    pub world: &'a World,
    pub space: &'a dyn Space,
    /// The length of the start's label, where labels are digits.
    pub digits: Option<usize>,
    /// The names that the grammar takes only in quotes, longest first, in lower case.
    awkward: Vec<String>,
}

pub(super) fn is_a_remark(word: &str) -> bool {
    word.len() > 2 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

impl<'a> Names<'a> {
    pub fn new(world: &'a World) -> Names<'a> {
        let space = world.space();
        let start = space.label(space.start());
        let names = world.graph().map_or(&[][..], |graph| graph.names());
        let mut awkward: Vec<String> =
            names.iter().filter(|name| !sheet::is_word(name)).take(256).map(|name| name.to_ascii_lowercase()).collect();
        awkward.sort_by_key(|name| std::cmp::Reverse(name.len()));
        Names { world, space, digits: start.starts_with(|c: char| c.is_ascii_digit()).then_some(start.len()), awkward }
    }

    /// Puts quotes round names such as `New York`, so that nobody has to. It is borrowed if no name needs that.
    pub fn quoting<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if matches!(self.world, World::Jugs(_)) && text.contains(',') && text.contains(['(', '[', '⟨']) {
            return self.with_jug_labels(text);
        }
        if self.awkward.is_empty() {
            return text.into();
        }
        let (lower, mut quoted, mut at) = (text.to_ascii_lowercase(), String::new(), 0);
        while let Some(c) = text[at..].chars().next() {
            let is_free = !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '"');
            let stands_here = |name: &&String| {
                lower[at..].strip_prefix(name.as_str()).is_some_and(|after| !after.starts_with(char::is_alphabetic))
            };
            match self.awkward.iter().find(stands_here).filter(|_| is_free) {
                Some(name) => {
                    quoted.extend(["\"", &text[at..at + name.len()], "\""]);
                    at += name.len();
                }
                None => {
                    quoted.push(c);
                    at += c.len_utf8();
                }
            }
        }
        quoted.into()
    }

    /// Writes `(3,2,0)` as `320`.
    fn with_jug_labels<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let (mut labelled, mut done) = (String::new(), 0);
        for amounts in parse(Rule::amounts_in, text).into_iter().flatten() {
            let span = amounts.as_span();
            let parts: Vec<&str> = amounts.into_inner().map(|amount| amount.as_str()).collect();
            if let Some(state) = self.space.find(&parts.join("/")) {
                let gap = if done > 0 && done == span.start() { " " } else { "" };
                labelled.extend([&text[done..span.start()], gap, &self.space.label(state)]);
                done = span.end();
            }
        }
        if done == 0 { text.into() } else { (labelled + &text[done..]).into() }
    }

    /// Whether a name in `text` that is no node is not even meant as one of the names here.
    pub fn is_foreign(&self, name: &str, text: &str) -> bool {
        let names = self.world.graph().map_or(&[][..], |graph| graph.names());
        if self.digits.is_some() && names.is_empty() {
            // A spreadsheet drops the 0 of `032`.
            let padded = format!("{name:0>0$}", self.digits.unwrap_or(0));
            return name.contains(char::is_alphabetic) || !self.are_numbers() && self.space.find(&padded).is_some();
        }
        // A cross beside an entry.
        if name == "x" && text.contains(char::is_uppercase) {
            return true;
        }
        let is_like = |known: &String| {
            is_a_remark(known) && known.starts_with(char::is_lowercase) == name.starts_with(char::is_lowercase)
        };
        let is_an_initial = name.len() <= 3
            && !name.contains(char::is_lowercase)
            && names.iter().take(64).all(|known| is_a_remark(known));
        // The `Vilcea` of `Sibiu, Rimnicu Vilcea`.
        let is_a_second_word = || {
            is_a_remark(name)
                && text.contains([',', '>', '→', '-'])
                && text.match_indices(name).any(|(at, _)| {
                    text[..at].strip_suffix(' ').is_some_and(|before| before.ends_with(char::is_alphabetic))
                })
        };
        let is_a_word = is_a_remark(name) && !names.iter().take(64).any(is_like);
        !names.is_empty() && is_an_initial || (is_a_word || is_a_second_word()) && self.nearest(name).is_none()
    }

    /// Whether a number may be a node as well as a key.
    pub fn are_numbers(&self) -> bool {
        self.digits.is_some() && !matches!(self.world, World::Jugs(_) | World::Tiles(_))
    }

    /// The node that a misspelt name was probably meant for.
    pub fn nearest(&self, name: &str) -> Option<String> {
        nearest(name, self.world.graph()?.names().iter().map(String::as_str)).map(String::from)
    }

    /// The only way to cut `word` into node names, if there is exactly one.
    pub fn split(&self, word: &str) -> Option<Vec<State>> {
        let cuts: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        if cuts.len() > LONGEST_RUN || word.is_empty() {
            return None;
        }
        // For each cut: how many ways there are to read on from it, and the first of them.
        let mut ways: Vec<(u8, Option<(State, usize)>)> = vec![(0, None); cuts.len()];
        ways[cuts.len() - 1].0 = 1;
        for from in (0..cuts.len() - 1).rev() {
            for to in from + 1..cuts.len().min(from + 24) {
                if let Some(node) = (ways[to].0 > 0).then(|| self.space.find(&word[cuts[from]..cuts[to]])).flatten() {
                    ways[from] = (ways[from].0.saturating_add(ways[to].0), Some((node, to)));
                }
            }
        }
        (ways[0].0 == 1).then(|| std::iter::successors(ways[0].1, |&(_, next)| ways[next].1).map(|way| way.0).collect())
    }

    /// Whether this is more likely a word of a sentence, as `bad` is, than a name or a path, as `sab` and `bas` are.
    pub fn is_prose(&self, word: &str) -> bool {
        let is_a_path = |path: Vec<State>| [path[0], path[path.len() - 1]].contains(&self.space.start());
        is_a_remark(word) && self.space.find(word).is_none() && !self.split(word).is_some_and(is_a_path)
    }

    pub fn is_all_letters(&self) -> bool {
        self.world.graph().is_some_and(|graph| {
            graph.names().iter().take(64).all(|name| !name.ends_with(|c: char| c.is_ascii_digit()))
        })
    }
}
