//! What a grammar matched, as a tree that can be remembered.
//!
//! pest's own pairs borrow the text that they came from. These hold only offsets, so the match of a line
//! serves again for the same line on another sheet, and a class repeats most of its lines.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Rule;
use super::grammar::Grammar;

/// Only so many matches are remembered, of texts only so long.
const MOST_REMEMBERED: usize = 1 << 13;
const LONGEST_REMEMBERED: usize = 160;

/// Nodes stand in the order that they begin, each before its children.
struct Node {
    rule: Rule,
    span: Range<usize>,
    /// The place of the first node after its last descendant.
    after: usize,
}

/// One match of a rule.
#[derive(Clone)]
pub(crate) struct Pair<'a> {
    text: &'a str,
    nodes: Rc<[Node]>,
    at: usize,
}

/// Matches that stand side by side.
#[derive(Clone)]
pub(crate) struct Pairs<'a> {
    text: &'a str,
    nodes: Rc<[Node]>,
    places: Range<usize>,
}

impl<'a> Pair<'a> {
    pub fn as_rule(&self) -> Rule {
        self.nodes[self.at].rule
    }

    pub fn as_span(&self) -> pest::Span<'a> {
        let span = &self.nodes[self.at].span;
        pest::Span::new(self.text, span.start, span.end).expect("the span was matched in an equal text")
    }

    pub fn as_str(&self) -> &'a str {
        &self.text[self.nodes[self.at].span.clone()]
    }

    pub fn into_inner(self) -> Pairs<'a> {
        Pairs { places: self.at + 1..self.nodes[self.at].after, text: self.text, nodes: self.nodes }
    }
}

impl<'a> Pairs<'a> {
    /// The text from the first of them to the last.
    pub fn as_str(&self) -> &'a str {
        let nodes = &self.nodes[self.places.clone()];
        &self.text[nodes.first().map_or(0, |first| first.span.start)
            ..nodes.iter().map(|node| node.span.end).max().unwrap_or(0)]
    }

    /// Each of them, followed by its descendants.
    pub fn flatten(self) -> impl Iterator<Item = Pair<'a>> {
        self.places.map(move |at| Pair { text: self.text, nodes: Rc::clone(&self.nodes), at })
    }
}

impl<'a> Iterator for Pairs<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        let at = self.places.next()?;
        self.places.start = self.nodes[at].after;
        Some(Pair { text: self.text, nodes: Rc::clone(&self.nodes), at })
    }
}

fn matched(rule: Rule, text: &str) -> Option<Rc<[Node]>> {
    fn add(pairs: pest::iterators::Pairs<Rule>, nodes: &mut Vec<Node>) {
        for pair in pairs {
            let (at, span) = (nodes.len(), pair.as_span());
            nodes.push(Node { rule: pair.as_rule(), span: span.start()..span.end(), after: 0 });
            add(pair.into_inner(), nodes);
            nodes[at].after = nodes.len();
        }
    }
    let mut nodes = Vec::new();
    add(<Grammar as pest::Parser<Rule>>::parse(rule, text).ok()?, &mut nodes);
    Some(nodes.into())
}

fn pairs(text: &str, nodes: Rc<[Node]>) -> Pairs<'_> {
    Pairs { text, places: 0..nodes.len(), nodes }
}

/// Matches `rule` at the start of a text that is not expected again.
pub(crate) fn parse_once(rule: Rule, text: &str) -> Option<Pairs<'_>> {
    Some(pairs(text, matched(rule, text)?))
}

/// Matches `rule` at the start of `text`.
pub(crate) fn parse(rule: Rule, text: &str) -> Option<Pairs<'_>> {
    type Tried = Vec<(Rule, Option<Rc<[Node]>>)>;
    thread_local!(static KNOWN: RefCell<FxHashMap<Box<str>, Tried>> = RefCell::default());
    if text.len() > LONGEST_REMEMBERED {
        return parse_once(rule, text);
    }
    let nodes = KNOWN.with_borrow_mut(|known| {
        if let Some(tried) = known.get(text).and_then(|tried| tried.iter().find(|tried| tried.0 == rule)) {
            return tried.1.clone();
        }
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        let nodes = matched(rule, text);
        known.entry(text.into()).or_default().push((rule, nodes.clone()));
        nodes
    });
    Some(pairs(text, nodes?))
}
