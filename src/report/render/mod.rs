//! Escaping and layout for each medium.

mod html;
mod latex;
mod latex_text;
mod longtable;
mod markdown;
mod svg;
mod terminal;
mod tex;
mod tikz;

use std::borrow::Cow;

use super::{Document, Table};

pub use html::{STYLE, html, html_fragment};
pub use latex::latex;
pub use markdown::markdown;
pub use svg::svg;
pub use terminal::{terminal, wrapped};

/// A table of more rows may break across pages, as keeping it whole would leave most of a page empty.
const ROWS_KEPT_TOGETHER: usize = 12;
/// A word this long may be broken where a column is too narrow for it.
const LONG_WORD: usize = 14;
/// The best places to break one: after a tile, a thing carried or a child.
const JOINTS: [char; 3] = ['/', '+', '←'];

/// Whether a table is short enough to stay on one page. Rows with remarks are too tall for that.
fn is_kept_whole(table: &Table) -> bool {
    !table.ends_in_remarks && table.rows.len() <= ROWS_KEPT_TOGETHER
}

/// As much of the title as fits at the foot of a page, where it tells whose a loose page is.
fn footer(document: &Document) -> String {
    match document.title.char_indices().nth(100) {
        Some((end, _)) => format!("{}…", &document.title[..end]),
        None => document.title.clone(),
    }
}

/// Whether a character could move a terminal's cursor or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// One line of text with its control characters spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spelt = |c: char| match c {
        '\t' | '\n' => " ".to_string(),
        _ if is_control(c) => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(spelt).collect::<String>().into()
}
