//! Styled text in LaTeX.

use super::tex::escape;
use crate::report::document::Span;
use crate::report::{Style, Text};

fn span(span: &Span) -> String {
    let words = escape(&span.text);
    match span.style {
        _ if words.is_empty() => words,
        Style::Plain => words,
        Style::Message => span.message(escape, |typed| format!("\\texttt{{{}}}", escape(typed))),
        Style::Strong => format!("\\textbf{{{words}}}"),
        Style::Faint => format!("\\textcolor{{faint}}{{{words}}}"),
        Style::Good => format!("\\textcolor{{good}}{{\\bfseries {words}}}"),
        Style::Bad => format!("\\textcolor{{bad}}{{\\bfseries {words}}}"),
        Style::Warning => format!("\\textcolor{{warning}}{{\\bfseries {words}}}"),
    }
}

pub(super) fn text(words: &Text) -> String {
    words.0.iter().map(span).collect()
}

/// What is wrong is underlined and what is right is boxed, so that neither needs colour.
pub(super) fn changes(words: &Text) -> String {
    let change = |part: &Span| match part.style {
        Style::Bad => format!("\\underline{{{}}}", span(part)),
        Style::Good => format!("\\fbox{{{}}}", span(part)),
        _ => span(part),
    };
    words.0.iter().map(change).collect()
}
