//! One part's sections while they are read, and the faults found so far.

use super::key::Key;
use super::outline::Section;
use crate::number::{Cost, Number};
use crate::syntax::{Diagnostic, Pair, Piece, Rule, items, parse};

/// More faults than anyone would read.
const MOST_ERRORS: usize = 50;

#[derive(Default)]
pub(super) struct Faults {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The keys that have been reported as misspelt, and so are not missing as well.
    pub misspelt: Vec<&'static str>,
    /// How many items could not be read at all.
    pub junk: usize,
}

impl Faults {
    /// The diagnostic is made only if there is room for it, as finding its column takes a pass over the line.
    pub fn add(&mut self, error: impl FnOnce() -> Diagnostic) {
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(error());
        }
    }

    /// Reports an item that cannot be read.
    pub fn junk(&mut self, item: Piece, what: &str, example: &str) {
        self.junk += 1;
        self.add(|| item.part(item.text.trim()).error(format!("This cannot be read as {what}.")).hint(example));
    }

    /// Reads a number that may be negative, as a coordinate is.
    pub fn signed(&mut self, number: Piece) -> Option<Cost> {
        let cost = Number::parse(number.text).and_then(Number::to_cost);
        let cost = cost
            .filter(|cost| cost.is_infinite() || cost.millionths().unsigned_abs() <= Cost::LARGEST.millionths() as u64);
        if cost.is_none() {
            self.add(|| {
                number
                    .error("This number is too large or too fine.")
                    .hint("Numbers go up to 1000000000, with at most six decimals.")
            });
        }
        cost
    }

    /// Reads an h, or with `finite` a cost.
    pub fn amount(&mut self, number: Piece, what: &str, finite: bool) -> Cost {
        if number.text.starts_with('-') {
            self.add(|| {
                number
                    .error(format!("{what} cannot be negative."))
                    .hint("These algorithms are defined only for values of 0 or more.")
            });
            return Cost::ZERO;
        }
        let amount = self.signed(number).unwrap_or_default();
        if finite && amount.is_infinite() {
            self.add(|| {
                number
                    .error(format!("{what} cannot be infinite."))
                    .hint("To say that there is no way through, leave the edge out.")
            });
        }
        amount
    }
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    pub sections: Vec<Section<'a>>,
}

impl<'a> Draft<'a> {
    pub fn section(&self, key: Key) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.key == key)
    }

    pub fn has(&self, key: Key) -> bool {
        self.section(key).is_some()
    }

    pub fn pieces(&self, key: Key) -> impl Iterator<Item = Piece<'a>> {
        self.sections
            .iter()
            .filter(move |section| section.key == key)
            .flat_map(|section| section.pieces.iter().copied())
    }

    /// The items of a key's value, each with its place.
    pub fn items(&self, key: Key, rule: Rule) -> impl Iterator<Item = (Piece<'a>, Pair<'a>)> {
        self.pieces(key)
            .flat_map(move |piece| items(rule, piece.text).map(move |item| (piece.part(item.as_str()), item)))
    }

    /// The value of a key that takes one line, given once.
    pub fn single(&self, key: Key, example: &str, faults: &mut Faults) -> Option<Piece<'a>> {
        let head = self.section(key)?.head;
        let mut pieces = self.pieces(key);
        let (first, word) = (pieces.next(), key.word());
        if first.is_none() {
            faults.add(|| {
                head.error(format!("`{word}` has no value.")).hint(format!("For example: `{word}: {example}`."))
            });
        }
        if let Some(second) = pieces.next() {
            let hint = format!(
                "It already has one, on line {}. If the answers begin here, leave a blank line above them.",
                head.line.number
            );
            faults.add(|| second.error(format!("`{word}` takes only one value.")).hint(hint));
        }
        first
    }

    /// The value of a key that is yes or no.
    pub fn switch(&self, key: Key, faults: &mut Faults) -> Option<bool> {
        let value = self.single(key, "yes", faults)?;
        let switch = parse(Rule::switch, value.text).and_then(|mut pairs| pairs.next());
        if switch.is_none() {
            faults.add(|| value.error(format!("`{}` is `yes` or `no`.", key.word())));
        }
        switch.map(|switch| switch.as_rule() == Rule::switch_on)
    }

    /// The states of `start` or `goal`, each with the things that it needs. Reports a missing key at `space`.
    pub fn ends(&self, key: Key, space: Piece, faults: &mut Faults) -> Vec<(Piece<'a>, Vec<Piece<'a>>)> {
        let word = key.word();
        let mut ends = Vec::new();
        for (piece, item) in self.items(key, Rule::state_item) {
            let mut parts = item.into_inner().filter(|part| part.as_rule() != Rule::EOI);
            match parts.next() {
                Some(state) => ends.push((
                    piece.part(state.as_str()),
                    parts.flat_map(Pair::into_inner).map(|thing| piece.part(thing.as_str())).collect(),
                )),
                None => faults.junk(piece, "a node", "A name with a space or a dash in it is written in \"quotes\"."),
            }
        }
        let at = self.section(key).map_or(space, |section| section.head);
        if self.pieces(key).next().is_none() && (self.has(key) || !faults.misspelt.contains(&word)) {
            faults.add(|| {
                at.error(format!("There is no {word}.")).hint(format!(
                    "Add a line such as `{word}: {}`. It is never guessed from the labels.",
                    word[..1].to_uppercase()
                ))
            });
        }
        if let Some(second) = ends.iter().find(|end| key == Key::Start && end.0.text != ends[0].0.text) {
            faults.add(|| {
                second
                    .0
                    .error("A search has only one start.")
                    .hint("A name with a space in it is written in \"quotes\".")
            });
        }
        ends
    }

    /// Reports the keys that mean nothing in this kind of space.
    pub fn allow_only(&self, allowed: &[Key], space: &str, faults: &mut Faults) {
        let general = [Key::Course, Key::Rules, Key::Ask, Key::FollowThrough];
        for section in self.sections.iter().filter(|section| {
            !section.key.is_prose() && !general.contains(&section.key) && !allowed.contains(&section.key)
        }) {
            let hint =
                if section.key.is_a_space() { "Begin another problem with `part:`." } else { "Take this key out." };
            faults.add(|| section.head.error(format!("`{}` does not go with {space}.", section.key.word())).hint(hint));
        }
    }
}
