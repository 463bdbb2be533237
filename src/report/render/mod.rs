//! Escaping and layout for each medium.

mod html;
mod latex;
mod longtable;
mod markdown;
mod svg;
mod terminal;
mod tex;
mod tikz;

use std::borrow::Cow;

pub use html::{STYLE, html, html_fragment};
pub use latex::latex;
pub use markdown::markdown;
pub use svg::svg;
pub use terminal::{terminal, wrapped};

/// A blank table of more rows may break across pages, as keeping it whole would leave most of a page empty.
const ROWS_KEPT_TOGETHER: usize = 12;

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
