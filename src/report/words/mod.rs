//! Phrases that keys, papers and feedback share.

pub mod fault;
pub mod misconception;
pub mod problem;
pub mod question;
pub mod rules;
pub mod slip;

use crate::check::Column;
use crate::space::{Space, State};

/// A list in a sentence or a cell shows this many entries, unless all are asked for.
pub const MOST_ENTRIES: usize = 100;

/// `3 rows`, `1 row`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `A`, `A and B`, `A, B and C`.
pub fn and<T: AsRef<str>>(items: &[T]) -> String {
    series(items, "and")
}

/// `A`, `A or B`, `A, B or C`.
pub fn or<T: AsRef<str>>(items: &[T]) -> String {
    series(items, "or")
}

fn series<T: AsRef<str>>(items: &[T], last: &str) -> String {
    let words: Vec<&str> = items.iter().take(12).map(T::as_ref).collect();
    match words.split_last() {
        Some(_) if items.len() > words.len() => {
            format!("{} {last} {} more", words.join(", "), items.len() - words.len())
        }
        Some((end, before)) if !before.is_empty() => format!("{} {last} {end}", before.join(", ")),
        _ => words.concat(),
    }
}

/// Items with commas between, cut after `most`. An empty list is `-`.
pub fn list(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let length = items.len();
    let shown = items.take(most).collect::<Vec<_>>().join(", ");
    match length.saturating_sub(most) {
        _ if length == 0 => "-".to_string(),
        0 => shown,
        more => format!("{shown}, … ({more} more)"),
    }
}

pub fn nodes(space: &dyn Space, nodes: &[State], most: usize) -> String {
    list(nodes.iter().map(|&node| space.label(node)), most)
}

/// Marks to two places at most.
pub fn marks(marks: f64) -> String {
    format!("{}", round_marks(marks))
}

pub fn round_marks(marks: f64) -> f64 {
    (marks * 100.0).round() / 100.0 + 0.0
}

/// `sheet.md:8`, or `line 8`.
pub fn place(file: Option<&str>, line: usize) -> String {
    file.map_or_else(|| format!("line {line}"), |file| format!("{file}:{line}"))
}

pub fn column(column: Column) -> &'static str {
    match column {
        Column::Open => "OPEN",
        Column::Closed => "CLOSED",
        Column::Parents => "Parents",
        Column::Children => "Children",
        Column::Pick | Column::Bound | Column::Depth | Column::Step => "Pick",
    }
}

fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_string(), |(end, _)| format!("{}…", &text[..end]))
}

/// Something that a student typed, cut to a length fit to quote.
pub fn brief(text: &str) -> String {
    cut(text, 200)
}

/// A message that may quote any amount of input.
pub fn brief_message(text: &str) -> String {
    cut(text, 1_000)
}

/// The words with a capital first letter.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
