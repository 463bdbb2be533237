//! From bytes to lines, the pest grammars, and diagnostics that point at a place.

mod diagnostic;
mod markup;
mod text;
mod topics;
mod tree;

pub use diagnostic::{Diagnostic, Errors, Place, nearest};
pub use text::{Line, decode, lines, plain};
pub(crate) use text::{Piece, fold};
pub(crate) use topics::topic;
pub use topics::{Topic, label_key};

pub(crate) use grammar::Rule;
pub(crate) use tree::{Pair, Pairs, parse, parse_once};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/common.pest"]
    #[grammar = "../grammar/markup.pest"]
    #[grammar = "../grammar/exercise.pest"]
    #[grammar = "../grammar/sheet.pest"]
    #[grammar = "../grammar/values.pest"]
    #[grammar = "../grammar/lists.pest"]
    pub struct Grammar;
}

/// The pairs of each item of a list, where `rule` matches one item. Memory stays at one item's worth.
pub(crate) fn items(rule: Rule, mut text: &str) -> impl Iterator<Item = Pair<'_>> {
    let next_item = move || {
        let pairs = parse_once(rule, Some(text).filter(|text| !text.is_empty())?)?;
        let end = pairs.clone().last()?.as_span().end();
        text = &text[Some(end).filter(|&end| end > 0)?..];
        Some(pairs.filter(|pair| pair.as_rule() != Rule::EOI))
    };
    std::iter::from_fn(next_item).flatten()
}

/// The first child of `pair` that `rule` made.
pub(crate) fn child<'a>(pair: &Pair<'a>, rule: Rule) -> Option<Pair<'a>> {
    pair.clone().into_inner().find(|inner| inner.as_rule() == rule)
}
