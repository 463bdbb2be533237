//! Markdown. A key in this form is also a sheet.

use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::report::document::{Asked, Blank};
use crate::report::{Block, Document, Style, Table, Text};

/// Cells are padded to line up, but not to any length.
const WIDEST_PADDED: usize = 60;

pub fn markdown(document: &Document) -> String {
    blocks(&document.blocks)
}

fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

fn block(block: &Block) -> String {
    let each = |items: &[Text], lead: &str, end: &str| {
        items
            .iter()
            .enumerate()
            .map(|(at, item)| {
                format!("{lead}{}{}\n", at_line_start(text(item)), if at + 1 < items.len() { end } else { "" })
            })
            .collect()
    };
    match block {
        Block::Heading(level, words) => format!("{} {}\n", "#".repeat((*level).into()), escape(&words.plain())),
        Block::Paragraph(words) => each(std::slice::from_ref(words), "", ""),
        Block::Lines(lines) | Block::Paragraphs(lines) => each(lines, "", "  "),
        Block::Aside(lines) => each(lines, "> ", "  "),
        Block::List(items) => each(items, "- ", ""),
        Block::Table(cells) | Block::Diff(cells) => table(cells),
        Block::Source(place) => fenced(&format!("{} | {}{}{}", place.line, place.before, place.text, place.after)),
        Block::Verbatim(lines) => fenced(lines),
        Block::Indented(inner) => blocks(inner),
        Block::Figure(figure) => blocks(&figure.instead),
        Block::Given(inner) => {
            blocks(inner).lines().map(|line| format!(">{}{line}\n", if line.is_empty() { "" } else { " " })).collect()
        }
        Block::Question(asked) => question(asked),
        Block::Fields(fields) => {
            let line =
                |(name, value): &(String, Option<String>)| format!("{name}: {}", value.as_deref().unwrap_or("")).into();
            each(&fields.iter().map(line).collect::<Vec<_>>(), "", "  ")
        }
    }
}

/// The question is quoted and its blank is a sheet's, so that the paper can be filled in and checked.
fn question(asked: &Asked) -> String {
    let prompt =
        Text::styled(&asked.label, Style::Strong).and(format!(" {} ({})", asked.prompt, asked.marks), Style::Plain);
    let given = Block::Given(vec![Block::Paragraph(prompt), Block::list(&asked.options)]);
    let blank = match &asked.blank {
        Blank::Lines { .. } => vec![Block::paragraph(format!("{} ", asked.opening()))],
        Blank::Table { columns, .. } => {
            let mut table = Table::new(columns.iter().map(|column| &column.0));
            (0..3).for_each(|_| table.row(vec![""; columns.len()]));
            vec![Block::heading(3, asked.opening()), Block::Table(table)]
        }
    };
    blocks(&[vec![given], blank].concat())
}

fn fenced(lines: &str) -> String {
    let fence = "`".repeat(lines.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}\n{}{fence}\n", lines.lines().map(|line| format!("{}\n", printable(line))).collect::<String>())
}

fn escape(words: &str) -> String {
    let words = printable(words);
    let mut escaped = String::with_capacity(words.len());
    for (at, c) in words.char_indices() {
        let next = words[at + c.len_utf8()..].chars().next();
        // `B&B` and `6 < 7` need no escape, and read better without one.
        let is_markup = match c {
            '\\' | '*' | '_' | '`' | '|' | '[' | ']' | '~' | '$' => true,
            '<' => next != Some(' '),
            '&' => words[at..].chars().take(34).any(|c| c == ';'),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

/// Keeps a line from beginning a heading, a quote or a list.
fn at_line_start(line: String) -> String {
    if line.starts_with(['#', '>', '-', '+', '=']) { format!("\\{line}") } else { line }
}

fn text(words: &Text) -> String {
    let span = |span: &crate::report::document::Span| match (span.style, span.text.trim()) {
        (Style::Message, _) => span.message(escape, |typed| format!("`{}`", printable(typed))),
        (Style::Plain | Style::Faint, _) | (_, "") => escape(&span.text),
        (_, inner) => escape(&span.text).replacen(&escape(inner), &format!("**{}**", escape(inner)), 1),
    };
    words.0.iter().map(span).collect()
}

fn table(table: &Table) -> String {
    let rows: Vec<Vec<String>> =
        [&table.header].into_iter().chain(&table.rows).map(|row| row.iter().map(text).collect()).collect();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
            .unwrap_or(0)
            .clamp(3, WIDEST_PADDED)
    };
    let padded_columns = table.columns();
    let widths: Vec<usize> =
        (0..table.header.len()).map(|column| if column < padded_columns { width(column) } else { 3 }).collect();
    let line = |cells: &[String]| {
        let padded = cells
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("| {cell}{} ", " ".repeat(width.saturating_sub(cell.width()))));
        padded.chain(["|\n".to_string()]).collect::<String>()
    };
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    [line(&rows[0]), line(&rule)].into_iter().chain(rows[1..].iter().map(|row| line(row))).collect()
}
