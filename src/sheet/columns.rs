//! Lining up columns: splitting a line into cells under a header.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    Pipe,
    Tab,
    Ampersand,
    Semicolon,
    Comma,
    /// Two spaces or more.
    Gap,
    /// One space, as a paste from a PDF leaves it. Only lists in brackets can be told apart then.
    Space,
}

impl Delimiter {
    /// In the order that a header is tried.
    pub const ALL: [Delimiter; 7] = [
        Delimiter::Pipe,
        Delimiter::Tab,
        Delimiter::Ampersand,
        Delimiter::Semicolon,
        Delimiter::Gap,
        Delimiter::Comma,
        Delimiter::Space,
    ];

    fn sign(self) -> &'static str {
        ["|", "\t", "&", ";", ",", "  ", " "][self as usize]
    }

    pub fn is_in(self, line: &str) -> bool {
        let line = if matches!(self, Delimiter::Gap | Delimiter::Space) { line.trim() } else { line };
        line.contains(self.sign())
    }

    /// Whether prose is full of it, so that a line that has it need not be a row.
    pub fn is_common(self) -> bool {
        !matches!(self, Delimiter::Pipe | Delimiter::Ampersand)
    }

    pub fn split(self, line: &str) -> Vec<&str> {
        match self {
            Delimiter::Pipe => {
                let line = line.trim();
                let line = line.strip_prefix('|').unwrap_or(line);
                line.strip_suffix('|').unwrap_or(line).split('|').collect()
            }
            Delimiter::Tab => line.split('\t').collect(),
            Delimiter::Ampersand => line.split('&').collect(),
            Delimiter::Gap => line
                .split("  ")
                .flat_map(|cell| cell.split('\t'))
                .map(str::trim)
                .filter(|cell| !cell.is_empty())
                .collect(),
            Delimiter::Comma => split_outside_brackets(line, ',').collect(),
            Delimiter::Semicolon => split_outside_brackets(line, ';').collect(),
            Delimiter::Space => split_outside_brackets(line.trim(), ' ').filter(|cell| !cell.is_empty()).collect(),
        }
    }
}

pub(crate) fn split_outside_brackets(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0usize, false);
    let ends_a_cell = move |c| {
        match c {
            '"' => quoted = !quoted,
            '(' | '[' | '{' | '⟨' if !quoted => depth += 1,
            ')' | ']' | '}' | '⟩' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == delimiter && depth == 0 && !quoted
    };
    line.split(ends_a_cell)
}

/// Where each cell stands in its line, in characters.
pub(super) fn extents(line: &str, cells: &[&str]) -> Vec<Range<usize>> {
    let (mut bytes, mut characters) = (0, 0);
    let mut advance = |to: usize| {
        characters += line[bytes..to].chars().count();
        bytes = to;
        characters
    };
    cells.iter().map(|cell| advance(offset(line, cell))..advance(offset(line, cell) + cell.len())).collect()
}

fn offset(line: &str, part: &str) -> usize {
    part.as_ptr() as usize - line.as_ptr() as usize
}

/// Puts each cell under the heading that it stands beneath, for a row with blank or broken cells.
pub(super) fn align<'a>(line: &'a str, cells: &[&'a str], headings: &[Range<usize>]) -> Vec<&'a str> {
    let mut spans: Vec<Option<Range<usize>>> = vec![None; headings.len()];
    for (cell, extent) in cells.iter().zip(extents(line, cells)) {
        let overlapped = headings.iter().position(|heading| heading.start < extent.end && extent.start < heading.end);
        let column = overlapped
            .unwrap_or_else(|| headings.iter().rposition(|heading| heading.start <= extent.start + 1).unwrap_or(0));
        let start = spans[column].as_ref().map_or(offset(line, cell), |span| span.start);
        spans[column] = Some(start..offset(line, cell) + cell.len());
    }
    spans.into_iter().map(|span| &line[span.unwrap_or(0..0)]).collect()
}
