//! Plain text in 80 columns. It reads as well without colour.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::report::document::{Asked, Figure};
use crate::report::{Block, Document, Style, Table, Text};
use crate::syntax::Place;

const WIDTH: usize = 80;
const GAP: usize = 2;
/// A column is not squeezed below this, even if the table then runs wide.
const NARROWEST: usize = 14;

/// One line of output, with its width on screen.
#[derive(Clone, Default)]
struct Line {
    text: String,
    width: usize,
}

struct Terminal {
    out: String,
    color: bool,
}

/// For a terminal of 80 columns. It reads as well without `color`.
pub fn terminal(document: &Document, color: bool) -> String {
    // `colored` would otherwise decide by standard output, whichever stream this is for.
    if color {
        colored::control::set_override(true);
    }
    let mut terminal = Terminal { out: String::new(), color };
    terminal.blocks(&document.blocks, 0);
    terminal.out
}

/// Plain words broken into lines of at most `width` columns.
pub fn wrapped(words: &str, width: usize) -> Vec<String> {
    Terminal { out: String::new(), color: false }.wrap(&words.into(), width).into_iter().map(|line| line.text).collect()
}

/// The blocks that a terminal shows: words for a figure, and no lines to write on.
fn flattened(blocks: &[Block]) -> Vec<&Block> {
    let shown = |block| match block {
        &Block::Figure(Figure { instead: ref inner, .. }) | &Block::Given(ref inner) => flattened(inner),
        Block::Fields(_) => Vec::new(),
        _ => vec![block],
    };
    blocks.iter().flat_map(shown).collect()
}

impl Terminal {
    fn blocks(&mut self, blocks: &[Block], indent: usize) {
        let blocks = flattened(blocks);
        for (at, &block) in blocks.iter().enumerate() {
            let hangs_on = matches!(block, Block::Indented(inner) if !matches!(inner.first(), Some(Block::Diff(_) | Block::Table(_))));
            let is_tight = hangs_on
                || matches!(block, Block::Source(_))
                || at > 0
                    && matches!(
                        (blocks[at - 1], block),
                        (Block::Source(_), _)
                            | (Block::Heading(3.., _), _)
                            | (
                                Block::Heading(2, _),
                                Block::Aside(_) | Block::Paragraph(_) | Block::Lines(_) | Block::List(_)
                            )
                            | (Block::Lines(_), Block::Lines(_) | Block::Aside(_) | Block::Paragraphs(_))
                            | (Block::Aside(_) | Block::Table(_), Block::Aside(_))
                            | (Block::Heading(2, _) | Block::Question(_), Block::Question(_))
                    );
            if at > 0 && !is_tight {
                self.out.push('\n');
            }
            self.block(block, indent);
        }
    }

    fn block(&mut self, block: &Block, indent: usize) {
        match block {
            Block::Heading(level, text) => {
                let lines = self.wrap(&Text::styled(text.plain(), Style::Strong), WIDTH - indent);
                let rule = (if *level == 1 { "=" } else { "-" })
                    .repeat(lines.iter().map(|line| line.width).max().unwrap_or(0));
                lines
                    .iter()
                    .map(|line| &line.text)
                    .chain(Some(&rule).filter(|_| *level <= 2))
                    .for_each(|line| self.line(indent, line));
            }
            Block::Paragraph(text) => self.hanging(indent, "", text, 0),
            Block::Paragraphs(texts) => texts.iter().for_each(|text| self.hanging(indent, "", text, 0)),
            Block::Lines(lines) => lines.iter().for_each(|line| self.hanging(indent, "", line, 2)),
            Block::Aside(lines) => lines.iter().for_each(|line| self.hanging(indent + 2, "", line, 0)),
            Block::List(items) => items.iter().for_each(|item| self.hanging(indent, "- ", item, 2)),
            Block::Table(table) => self.table(table, indent),
            Block::Diff(table) => self.diff(table, indent),
            Block::Source(place) => self.source(place, indent),
            Block::Verbatim(text) => text.lines().for_each(|line| self.line(indent, &printable(line))),
            Block::Indented(blocks) => self.blocks(blocks, indent + 2),
            Block::Question(asked) => self.question(asked, indent),
            Block::Figure(_) | Block::Given(_) | Block::Fields(_) => unreachable!("these were flattened"),
        }
    }

    /// There is no writing on a terminal, so the blank is left out.
    fn question(&mut self, asked: &Asked, indent: usize) {
        let hang = asked.label.width().max(3) + 2;
        let marks = format!("[{}]", asked.marks);
        let room = WIDTH.saturating_sub(indent + hang + marks.len().max(10) + 1);
        for (at, line) in self.wrap(&asked.prompt.as_str().into(), room).iter().enumerate() {
            if at == 0 {
                let label =
                    self.paint(&printable(&asked.label), Style::Strong) + &" ".repeat(hang - asked.label.width());
                let gap = " ".repeat(WIDTH.saturating_sub(indent + hang + line.width + marks.len()).max(1));
                self.line(indent, &format!("{label}{}{gap}{}", line.text, self.paint(&marks, Style::Faint)));
            } else {
                self.line(indent + hang, &line.text);
            }
        }
        if !asked.has_short_options() {
            asked.options.iter().for_each(|option| self.hanging(indent + hang, "[ ] ", &option.into(), 4));
        } else if !asked.options.is_empty() {
            let options: String = asked.options.iter().map(|option| format!("[ ] {}  ", printable(option))).collect();
            self.line(indent + hang, &options);
        }
    }

    fn line(&mut self, indent: usize, text: &str) {
        if !text.trim_end().is_empty() {
            self.out.extend(std::iter::repeat_n(' ', indent));
        }
        self.out.extend([text.trim_end(), "\n"]);
    }

    fn hanging(&mut self, indent: usize, lead: &str, text: &Text, hang: usize) {
        for (at, line) in self.wrap(text, WIDTH.saturating_sub(indent + hang)).iter().enumerate() {
            self.line(
                if at == 0 { indent } else { indent + hang },
                &format!("{}{}", if at == 0 { lead } else { "" }, line.text),
            );
        }
    }

    fn paint(&self, text: &str, style: Style) -> String {
        match style {
            _ if !self.color || text.is_empty() => return text.to_string(),
            Style::Plain | Style::Message => text.normal(),
            Style::Strong => text.bold(),
            Style::Faint => text.dimmed(),
            Style::Good => text.green().bold(),
            Style::Bad => text.red().bold(),
            Style::Warning => text.yellow().bold(),
        }
        .to_string()
    }

    /// Breaks at spaces. A word that is too long runs over, so that it can still be copied.
    fn wrap(&self, text: &Text, width: usize) -> Vec<Line> {
        let (mut lines, mut line) = (Vec::new(), Line::default());
        for span in &text.0 {
            let (words, mut run) = (printable(&span.text), String::new());
            for word in words.split_inclusive(' ') {
                let can_break =
                    run.ends_with(' ') || run.is_empty() && line.text.trim_end_matches("\u{1b}[0m").ends_with(' ');
                if can_break && line.width + word.trim_end().width() > width {
                    let kept = run.trim_end();
                    line.width -= run.len() - kept.len();
                    line.text += &self.paint(kept, span.style);
                    lines.push(std::mem::take(&mut line));
                    run.clear();
                }
                run += word;
                line.width += word.width();
            }
            line.text += &self.paint(&run, span.style);
        }
        lines.push(line);
        lines
    }

    fn natural_widths(table: &Table, columns: usize) -> Vec<usize> {
        let width = |cell: &Text| cell.0.iter().map(|span| printable(&span.text).width()).sum::<usize>();
        (0..columns)
            .map(|column| {
                table.rows.iter().chain([&table.header]).filter_map(|row| row.get(column)).map(width).max().unwrap_or(0)
            })
            .collect()
    }

    fn table(&mut self, table: &Table, indent: usize) {
        let columns = table.columns();
        let natural = Terminal::natural_widths(table, columns);
        let room = WIDTH.saturating_sub(indent + GAP * columns.saturating_sub(1));
        let fits = |&cap: &usize| natural.iter().map(|&width| width.min(cap)).sum::<usize>() <= room;
        let cap = (NARROWEST..=WIDTH).rev().find(fits).unwrap_or(NARROWEST);
        let longest_word = |column: usize| {
            table
                .rows
                .iter()
                .filter_map(|row| row.get(column))
                .flat_map(|cell| &cell.0)
                .flat_map(|span| span.text.split(' '))
                .map(str::width)
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = natural
            .iter()
            .enumerate()
            .map(|(column, &width)| if width <= cap { width } else { cap.max(longest_word(column).min(WIDTH)) })
            .collect();
        let header: Vec<Text> = table.header.iter().map(|cell| Text::styled(cell.plain(), Style::Strong)).collect();
        self.row(&header, &widths, indent);
        for row in &table.rows {
            self.row(row, &widths, indent);
            if let Some(remark) = row.get(columns).map(Text::plain).filter(|remark| !remark.is_empty()) {
                self.hanging(indent + widths[0] + GAP + 2, "", &Text::styled(remark, Style::Faint), 0);
            }
        }
    }

    fn row(&mut self, cells: &[Text], widths: &[usize], indent: usize) {
        let wrapped: Vec<Vec<Line>> = cells.iter().zip(widths).map(|(cell, &width)| self.wrap(cell, width)).collect();
        for at in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
            let mut text = String::new();
            for (cell, width) in wrapped.iter().zip(widths) {
                let line = cell.get(at);
                text += line.map_or("", |line| &line.text);
                text.extend(std::iter::repeat_n(' ', width.saturating_sub(line.map_or(0, |line| line.width)) + GAP));
            }
            self.line(indent, &text);
        }
    }

    /// Side by side where that fits, and otherwise a column at a time. Carets stand in for colour.
    fn diff(&mut self, table: &Table, indent: usize) {
        let widths = Terminal::natural_widths(table, table.header.len());
        let is_too_wide = indent + widths.iter().map(|width| width + GAP).sum::<usize>() > WIDTH + GAP;
        if is_too_wide && table.header.len() > 2 {
            for column in 1..table.header.len() {
                let pair = |row: &Vec<Text>| vec![row[0].clone(), row[column].clone()];
                self.diff(
                    &Table {
                        header: pair(&table.header),
                        rows: table.rows.iter().map(pair).collect(),
                        ends_in_remarks: false,
                    },
                    indent,
                );
            }
            return;
        }
        let caret = |span: &crate::report::document::Span| {
            (if span.style == Style::Plain { " " } else { "^" }).repeat(printable(&span.text).width())
        };
        let carets = |row: &Vec<Text>| {
            row.iter().map(|cell| Text::from(cell.0.iter().map(caret).collect::<String>())).collect::<Vec<Text>>()
        };
        let has_carets = |row: &Vec<Text>| row.iter().any(|cell| cell.plain().contains('^'));
        if is_too_wide {
            // Carets cannot follow a cell that wraps, so the entries that differ are bracketed.
            let marked = |cell: &Text| {
                cell.0.iter().fold(Text::default(), |text, span| {
                    text.and(
                        if span.style == Style::Plain { span.text.clone() } else { format!(">{}<", span.text) },
                        span.style,
                    )
                })
            };
            return self.table(
                &Table {
                    rows: table.rows.iter().map(|row| row.iter().map(marked).collect()).collect(),
                    ..table.clone()
                },
                indent,
            );
        }
        self.row(
            &table.header.iter().map(|cell| Text::styled(cell.plain(), Style::Strong)).collect::<Vec<_>>(),
            &widths,
            indent,
        );
        let marks: Vec<Vec<Text>> = table.rows.iter().map(carets).collect();
        let trimmed = |row: &Vec<Text>| row.iter().map(|cell| cell.plain().trim_end().to_string()).collect::<Vec<_>>();
        for (at, row) in table.rows.iter().enumerate() {
            self.row(row, &widths, indent);
            if has_carets(&marks[at]) && marks.get(at + 1).map(trimmed) != Some(trimmed(&marks[at])) {
                self.row(&marks[at], &widths, indent);
            }
        }
    }

    fn source(&mut self, place: &Place, indent: usize) {
        let [before, text, after] = [&place.before, &place.text, &place.after].map(|part| printable(part));
        let gutter = format!("{:>4} | ", place.line);
        let carets = self.paint(&"^".repeat(text.width().max(1)), Style::Bad);
        self.line(indent, &format!("{}{before}{text}{after}", self.paint(&gutter, Style::Faint)));
        self.line(
            indent + gutter.len() - 2,
            &format!("{}{}{carets}", self.paint("| ", Style::Faint), " ".repeat(before.width())),
        );
    }
}
