//! One row of a CSV file or a worksheet.

use std::sync::Arc;

use super::safe_csv;
use crate::syntax::{Diagnostic, Place, fold};

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    pub cells: Vec<String>,
    /// Only where its line alone would not find it.
    pub worksheet: Option<Arc<str>>,
}

impl Row {
    pub fn new(line: usize, cells: Vec<String>) -> Row {
        Row { line, cells, worksheet: None }
    }

    /// `7`, or ``7 of `Section 2` ``, to follow the word "line".
    pub fn place(&self) -> String {
        self.worksheet.as_ref().map_or(self.line.to_string(), |name| format!("{} of `{name}`", self.line))
    }

    /// The text in a column, if there is such a column, as one tidy line.
    pub fn get(&self, column: Option<usize>) -> String {
        let cell = column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim());
        // `="0123"` is how exports keep the zero.
        let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
        safe_csv::unguarded(cell).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// A fault in one of its cells.
    pub fn error(&self, column: Option<usize>, message: impl Into<String>) -> Diagnostic {
        let text = self.get(column.or(Some(0))).chars().take(72).collect();
        let lead = self.worksheet.as_ref().map_or(String::new(), |name| format!("In `{name}`: "));
        Diagnostic::new(lead + &message.into()).at(Place {
            line: self.line,
            column: 1,
            before: String::new(),
            text,
            after: String::new(),
        })
    }

    /// The column with the first of these headings that there is. They are given as [`heading`] makes them.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        let own: Vec<String> = self.cells.iter().map(|cell| heading(cell)).collect();
        headings.iter().find_map(|wanted| own.iter().position(|own| own == wanted))
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

/// The letters and digits of a heading, in lower case.
pub fn heading(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
