//! A list of entries as `grammar/lists.pest` finds it, before any word is known to be a node.

use std::ops::Range;

use crate::number::Number;
use crate::syntax::{Pair, Rule, parse, parse_once};

/// Brackets may nest this deep.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    G,
    H,
    F,
    Depth,
    /// Whatever the algorithm picks by.
    Key,
    /// g to some, and the key to others.
    Cost,
}

impl Quantity {
    pub(super) fn named(word: &str) -> Quantity {
        match word.as_bytes()[0].to_ascii_lowercase() {
            b'g' => Quantity::G,
            b'c' => Quantity::Cost,
            b'h' => Quantity::H,
            b'f' => Quantity::F,
            b'd' => Quantity::Depth,
            _ => Quantity::Key,
        }
    }
}

/// `3+4=7`, or `3+4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    pub terms: Vec<Number>,
    pub stated: Option<Number>,
}

impl Sum {
    /// Reads a `sum` or a `number` of the grammar.
    pub(super) fn read(pair: Pair) -> Sum {
        let value = |pair: Pair| Number::parse(pair.as_str()).unwrap_or(Number::INFINITE);
        if pair.as_rule() != Rule::sum {
            return Sum { terms: Vec::new(), stated: Some(value(pair)) };
        }
        let mut sum = Sum { terms: Vec::new(), stated: None };
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::term => sum.terms.extend(part.into_inner().map(value).reduce(Number::times)),
                _ => sum.stated = Some(value(part)),
            }
        }
        sum
    }

    pub fn of_terms(&self) -> Number {
        self.terms.iter().copied().fold(Number::ZERO, Number::plus)
    }

    /// The result as written, or else as it works out.
    pub fn total(&self) -> Number {
        self.stated.unwrap_or_else(|| self.of_terms())
    }
}

/// One thing inside an entry's brackets, or after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    /// A node, a number, `nil` or a remark.
    Word(String),
    Path(Vec<String>),
    Parent(String),
    Named(Quantity, Number),
    Sum(Sum),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    /// `A`, or `S-A`. With `backward`, `A←S`.
    Route { words: Vec<String>, backward: bool },
    /// `(A,S,7)`: an entry with its parts, or a path, or a whole list.
    Round(Vec<Field>),
    /// `⟨S,A⟩` or `[S,A]`.
    Path(Vec<Field>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub span: Range<usize>,
    /// `Some(true)` for `+A`, and `Some(false)` for `-A`.
    pub joins: Option<bool>,
    /// Whether only spaces part it from the entry before.
    pub follows_a_space: bool,
    pub head: Head,
    /// What follows the head, a bracket at a time.
    pub notes: Vec<Vec<Field>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bracket {
    #[default]
    None,
    Square,
    Braces,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct List {
    pub bracket: Bracket,
    pub entries: Vec<Entry>,
}

impl List {
    /// The error says what is wrong, as far as that can be told.
    pub fn parse(text: &str) -> Result<List, &'static str> {
        let pairs = parse_once(Rule::list, text).ok_or_else(|| fault(text))?;
        let mut list = List::default();
        for pair in pairs {
            match pair.as_rule() {
                Rule::in_square => list.bracket = Bracket::Square,
                Rule::in_braces => list.bracket = Bracket::Braces,
                Rule::entry => {
                    let span = pair.as_span().start()..pair.as_span().end();
                    let follows_a_space =
                        list.entries.last().is_some_and(|last| text[last.span.end..span.start].trim().is_empty());
                    list.entries.push(entry(pair, span, follows_a_space));
                }
                _ => {}
            }
        }
        Ok(list)
    }
}

fn fault(text: &str) -> &'static str {
    let (mut depth, mut deepest, mut closes_nothing) = (0usize, 0, false);
    for c in text.chars() {
        match c {
            '(' | '[' | '{' | '⟨' => depth += 1,
            ')' | ']' | '}' | '⟩' if depth == 0 => closes_nothing = true,
            ')' | ']' | '}' | '⟩' => depth -= 1,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    match () {
        () if deepest > DEEPEST => "Brackets here nest more than 8 deep, which is the limit.",
        () if depth > 0 => "A bracket is opened here and never closed.",
        () if closes_nothing => "A bracket is closed here that was never opened.",
        () => "This cannot be read as a list of nodes.",
    }
}

fn entry(pair: Pair, span: Range<usize>, follows_a_space: bool) -> Entry {
    let (mut joins, mut tuple, mut notes) = (None, None, Vec::new());
    let (mut words, mut backward, mut quantity) = (Vec::new(), false, None);
    for part in pair.into_inner() {
        match part.as_rule() {
            rule @ (Rule::joined | Rule::left) => joins = Some(rule == Rule::joined),
            Rule::backward => backward = true,
            Rule::round_tuple => tuple = Some(Head::Round(part.into_inner().map(field).collect())),
            Rule::path_tuple => tuple = Some(Head::Path(part.into_inner().map(field).collect())),
            Rule::quantity => quantity = Some(Quantity::named(part.as_str())),
            Rule::note | Rule::bare_named | Rule::figures => {
                let named = |field| match (quantity, &field) {
                    (Some(quantity), Field::Word(word)) => {
                        Number::parse(word).map_or(field, |value| Field::Named(quantity, value))
                    }
                    _ => field,
                };
                notes.push(part.into_inner().map(field).map(named).collect());
            }
            _ => words.push(part.as_str().to_string()),
        }
    }
    Entry { span, joins, follows_a_space, head: tuple.unwrap_or(Head::Route { words, backward }), notes }
}

fn field(pair: Pair) -> Field {
    let (rule, text) = (pair.as_rule(), pair.as_str());
    match rule {
        Rule::sum => Field::Sum(Sum::read(pair)),
        Rule::named => {
            let mut parts = pair.into_inner();
            let quantity = parts.next().map_or(Quantity::Key, |name| Quantity::named(name.as_str()));
            Field::Named(quantity, parts.next().map_or(Number::ZERO, |value| Sum::read(value).total()))
        }
        Rule::named_parent => Field::Parent(pair.into_inner().as_str().to_string()),
        Rule::inner_route | Rule::inner_path => {
            let (arrows, words): (Vec<Pair>, Vec<Pair>) =
                pair.into_inner().partition(|part| part.as_rule() == Rule::backward);
            let words = words.iter().map(|word| word.as_str().to_string());
            Field::Path(if arrows.is_empty() { words.collect() } else { words.rev().collect() })
        }
        _ => Field::Word(text.to_string()),
    }
}

/// Whether `name` can stand in a list without quotes.
pub(crate) fn is_word(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        || parse(Rule::word, name).is_some_and(|word| word.as_str() == name)
}
