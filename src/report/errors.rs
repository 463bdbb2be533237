//! Errors, warnings and notes, each with its place and its hint.

use super::words::place;
use super::{Block, Document, Style, Text};
use crate::syntax::{Diagnostic, Errors};

pub fn document(errors: &Errors) -> Document {
    let each = errors.list.iter().flat_map(|error| blocks("Error", Style::Bad, error, errors.file.as_deref()));
    Document::new("Error", each.collect())
}

pub fn warnings(warnings: &[Diagnostic], file: Option<&str>) -> Vec<Block> {
    warnings.iter().flat_map(|warning| blocks("Warning", Style::Warning, warning, file)).collect()
}

/// One diagnostic, led by a word such as "Error".
pub fn blocks(kind: &str, style: Style, diagnostic: &Diagnostic, file: Option<&str>) -> Vec<Block> {
    let location = match (&diagnostic.place, file) {
        (Some(at), Some(_)) => format!(" at {}:{}", place(file, at.line), at.column),
        (Some(at), None) => format!(" at line {}, column {}", at.line, at.column),
        (None, Some(file)) => format!(" in {file}"),
        (None, None) => String::new(),
    };
    let head = Text::styled(kind, style)
        .and(format!("{location}: {}", super::words::brief_message(&diagnostic.message)), Style::Message);
    let details = details(diagnostic);
    [Block::Paragraph(head)].into_iter().chain((!details.is_empty()).then_some(Block::Indented(details))).collect()
}

/// The line at fault, and the hint.
pub fn details(diagnostic: &Diagnostic) -> Vec<Block> {
    let source = diagnostic.place.iter().map(|place| Block::Source((**place).clone()));
    source
        .chain(diagnostic.hint.iter().map(|hint| Block::Paragraph(Text::message(super::words::brief_message(hint)))))
        .collect()
}
