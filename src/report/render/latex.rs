//! LaTeX that plain pdflatex compiles.

use super::latex_text::{changes, text};
use super::longtable::table;
use super::tex::escape;
use super::tikz::{POINTS_IN_A_PIXEL, tikz};
use super::{ROWS_KEPT_TOGETHER, footer, is_kept_whole};
use crate::report::document::{Asked, Blank, Figure};
use crate::report::words::capitalised;
use crate::report::{Block, Document, Style, Text};
use crate::syntax::Place;

const PREAMBLE: &str = include_str!("preamble.tex");
const POINTS_IN_A_LINE: f64 = 12.0;

pub fn latex(document: &Document) -> String {
    let footer = escape(&footer(document));
    format!("{PREAMBLE}\\footer{{{footer}}}\n\n\\begin{{document}}\n\n{}\\end{{document}}\n", blocks(&document.blocks))
}

fn blocks(blocks: &[Block]) -> String {
    let (blocks, mut tex) = (unwrapped(blocks), String::new());
    for (at, each) in blocks.iter().enumerate() {
        let lines = lines_kept_together(&blocks[at..]);
        if lines > 0 && (at == 0 || !matches!(blocks[at - 1], Block::Heading(..))) {
            tex += &format!("\\room{{{lines}}}\n");
        }
        // Figures that follow one another make one paragraph, so that small ones share a line.
        let end = match blocks[at..] {
            [Block::Figure(_), Block::Figure(_), ..] => "\n",
            [Block::Figure(_), ..] => "{\\centering\\par}\n\n",
            _ => "\n\n",
        };
        tex.extend([block(each).as_str(), end]);
    }
    tex
}

/// What is given looks like the rest here, and a heading has to know what follows it.
fn unwrapped(blocks: &[Block]) -> Vec<Block> {
    blocks
        .iter()
        .flat_map(|block| if let Block::Given(inner) = block { unwrapped(inner) } else { vec![block.clone()] })
        .collect()
}

/// How many lines must be left on a page for the first of these blocks to begin there.
fn lines_kept_together(blocks: &[Block]) -> usize {
    match blocks {
        [Block::Heading(1, _), rest @ ..] => 10 + picture_lines(rest),
        [Block::Heading(..), Block::Aside(_), Block::Table(_) | Block::Heading(..), ..] => 14,
        [Block::Heading(..), rest @ ..] => 3 + lines_kept_together(&rest[..rest.len().min(2)]).max(4),
        [Block::Table(cells), ..] if is_kept_whole(cells) => 3 + cells.rows.len() * 5 / 4,
        [Block::Table(_) | Block::Diff(_), ..] => 7,
        [Block::Lines(lines), ..] if lines.len() <= ROWS_KEPT_TOGETHER => 2 + lines.len(),
        [Block::Question(Asked { blank: Blank::Table { rows, .. }, .. }), ..] => {
            if *rows <= ROWS_KEPT_TOGETHER {
                3 + rows * 5 / 3
            } else {
                14
            }
        }
        [Block::Question(Asked { blank: Blank::Lines { count, .. }, .. }), ..] => 3 + 2 * count,
        _ => 0,
    }
}

/// The height of the picture after a problem's words, which belongs on one page with its heading.
fn picture_lines(blocks: &[Block]) -> usize {
    let Some(Block::Figure(figure)) = blocks.iter().find(|block| !matches!(block, Block::Paragraph(_))) else {
        return 0;
    };
    let pixels = figure.picture.draw().map_or(0.0, |drawing| drawing.frame.size.y * drawing.scale(false));
    (pixels * POINTS_IN_A_PIXEL / POINTS_IN_A_LINE).ceil() as usize
}

fn block(block: &Block) -> String {
    let close = |start: &str, lead: &str, lines: &[Text]| {
        let lines: String = lines.iter().map(|line| format!("{lead}{}\\par\n", text(line))).collect();
        if lines.is_empty() { lines } else { format!("\\begin{{close}}{start}\n{lines}\\end{{close}}") }
    };
    match block {
        Block::Heading(level, words) => {
            let size = ["one", "two", "three"][usize::from(*level).clamp(1, 3) - 1];
            format!("\\heading{size}{{{}}}", escape(&words.plain()))
        }
        Block::Paragraph(words) => text(words),
        Block::Paragraphs(lines) | Block::Lines(lines) => close("", "", lines),
        Block::Aside(lines) => close("\\color{faint}", "", lines),
        Block::List(items) => close("", "\\hangindent=1.2em\\makebox[1.2em][l]{\\textbullet}", items),
        Block::Table(cells) => table(cells, text),
        Block::Diff(cells) => table(cells, changes),
        Block::Source(place) => source(place),
        Block::Verbatim(lines) => {
            close("\\ttfamily\\small\\frenchspacing", "\\strut{}", &lines.lines().map(Text::from).collect::<Vec<_>>())
        }
        Block::Indented(inner) => format!("\\begin{{indented}}\n{}\\end{{indented}}", blocks(inner)),
        Block::Figure(shown) => figure(shown),
        Block::Given(inner) => blocks(inner),
        Block::Question(asked) => question(asked),
        Block::Fields(fields) => {
            let field = |(name, value): &(String, Option<String>)| match value {
                Some(value) => format!("\\textcolor{{faint}}{{{}: {}}}", escape(&capitalised(name)), escape(value)),
                None => {
                    format!("\\rule{{0pt}}{{19pt}}{}: \\rule{{0.55\\linewidth}}{{0.3pt}}", escape(&capitalised(name)))
                }
            };
            fields.iter().rev().map(field).collect::<Vec<_>>().join("\\hfill\n")
        }
    }
}

fn figure(figure: &Figure) -> String {
    let Some(drawing) = figure.picture.draw() else { return format!("\n{}", blocks(&figure.left_out())) };
    format!(
        "\\begin{{minipage}}[b]{{{}\\linewidth}}\\centering\\vspace*{{4pt}}\n{}\\par\n\\footnotesize\\textcolor{{faint}}{{{}}}\\par\\vspace*{{5pt}}\n\\end{{minipage}}",
        if figure.is_small && drawing.shares_a_line() { "0.49" } else { "" },
        tikz(&drawing, drawing.scale(figure.is_small)),
        escape(&figure.caption)
    )
}

fn question(asked: &Asked) -> String {
    let blank = match &asked.blank {
        _ if !asked.options.is_empty() => {
            let options: Vec<String> =
                asked.options.iter().map(|option| format!("$\\square$~{}", escape(option))).collect();
            let between = if asked.has_short_options() { "\\qquad\n" } else { "\\par\n" };
            format!("{{\\leftskip=3em\\parskip=3pt\n{}\\par}}", options.join(between))
        }
        Blank::Lines { lead, count } => {
            let lead = if lead.is_empty() { String::new() } else { escape(lead) + ": " };
            let line = |line| format!("\\answerline{{\\hspace*{{3em}}{}}}", if line == 0 { &lead } else { "" });
            (0..*count).map(line).collect::<Vec<_>>().join("\n")
        }
        Blank::Table { columns, rows, .. } => {
            let widths: String =
                columns.iter().map(|column| format!("L{{{:.2}}}|", f64::from(column.1) / 100.0)).collect();
            let header: Vec<String> =
                columns.iter().map(|column| format!("\\textbf{{{}}}", escape(&column.0))).collect();
            let row = format!("\\rule{{0pt}}{{15pt}}{} \\\\ \\hline\n", " &".repeat(columns.len() - 1));
            format!(
                "\\begin{{longtable}}{{|{widths}}}\n\\hline\n{} \\\\ \\hline\n\\endhead\n{}\\end{{longtable}}",
                header.join(" & "),
                row.repeat(*rows)
            )
        }
    };
    let [label, prompt, marks] = [&asked.label, &asked.prompt, &asked.marks].map(|words| escape(words));
    format!("\\question{{{label}}}{{[{marks}]}}{{{prompt}}}\n{blank}")
}

fn source(place: &Place) -> String {
    let at = if place.text.is_empty() { " " } else { &place.text };
    let line = Text::styled(format!("{} | ", place.line), Style::Faint)
        .and(&place.before, Style::Plain)
        .and(at, Style::Bad)
        .and(&place.after, Style::Plain);
    format!("{{\\ttfamily\\small {}\\par}}", changes(&line))
}
