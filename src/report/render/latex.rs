//! LaTeX that plain pdflatex compiles.

use unicode_width::UnicodeWidthStr;

use super::tex::escape;
use super::tikz::tikz;
use crate::report::document::{Asked, Blank, Figure, Span};
use crate::report::words::capitalised;
use crate::report::{Block, Document, Style, Table, Text};
use crate::syntax::Place;

const PREAMBLE: &str = include_str!("preamble.tex");
/// How many characters of a table fill a line, and how many the gap between two columns is worth.
const LINE: usize = 92;
const GAP: usize = 3;

pub fn latex(document: &Document) -> String {
    format!("{PREAMBLE}\n\\begin{{document}}\n\n{}\\end{{document}}\n", blocks(&document.blocks))
}

fn blocks(blocks: &[Block]) -> String {
    // Figures that follow one another make one paragraph, so that small ones share a line.
    let groups = blocks.chunk_by(|a, b| matches!((a, b), (Block::Figure(_), Block::Figure(_))));
    groups.map(|group| group.iter().map(block).collect::<Vec<_>>().join("\n") + "\n\n").collect()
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
        Block::Given(inner) => blocks(inner).trim_end().to_string(),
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
        "\\begin{{minipage}}[b]{{{}\\linewidth}}\\centering\\vspace*{{4pt}}\n{}\\par\n\\footnotesize\\textcolor{{faint}}{{{}}}\n\\end{{minipage}}",
        if figure.is_small && drawing.shares_a_line() { "0.49" } else { "" },
        tikz(&drawing, drawing.scale(figure.is_small)),
        escape(&figure.caption)
    )
}

fn question(asked: &Asked) -> String {
    let (lines, blank) = match &asked.blank {
        _ if !asked.options.is_empty() => {
            let options: Vec<String> =
                asked.options.iter().map(|option| format!("$\\square$~{}", escape(option))).collect();
            let between = if asked.options.concat().width() > LINE / 2 { "\\par\n" } else { "\\qquad\n" };
            (4, format!("{{\\leftskip=3em\\parskip=3pt\n{}\\par}}", options.join(between)))
        }
        Blank::Lines { lead, count } => {
            let lead = if lead.is_empty() { String::new() } else { escape(lead) + ": " };
            let line = |line| format!("\\answerline{{\\hspace*{{3em}}{}}}", if line == 0 { &lead } else { "" });
            (2 + 2 * count, (0..*count).map(line).collect::<Vec<_>>().join("\n"))
        }
        Blank::Table { columns, rows, .. } => {
            let widths: String =
                columns.iter().map(|column| format!("L{{{:.2}}}|", f64::from(column.1) / 100.0)).collect();
            let header: Vec<String> =
                columns.iter().map(|column| format!("\\textbf{{{}}}", escape(&column.0))).collect();
            let row = format!("\\rule{{0pt}}{{15pt}}{} \\\\ \\hline\n", " &".repeat(columns.len() - 1));
            let table = format!(
                "\\begin{{longtable}}{{|{widths}}}\n\\hline\n{} \\\\ \\hline\n\\endhead\n{}\\end{{longtable}}",
                header.join(" & "),
                row.repeat(*rows)
            );
            // A short table is kept on one page.
            (if *rows <= 12 { 6 + rows * 5 / 3 } else { 14 }, table)
        }
    };
    let [label, prompt, marks] = [&asked.label, &asked.prompt, &asked.marks].map(|words| escape(words));
    format!("\\room{{{lines}\\baselineskip}}\n\\question{{{label}}}{{[{marks}]}}{{{prompt}}}\n{blank}")
}

fn span(span: &Span) -> String {
    let words = escape(&span.text);
    match span.style {
        _ if words.is_empty() => words,
        Style::Plain => words,
        Style::Strong => format!("\\textbf{{{words}}}"),
        Style::Faint => format!("\\textcolor{{faint}}{{{words}}}"),
        Style::Good => format!("\\textcolor{{good}}{{\\bfseries {words}}}"),
        Style::Bad => format!("\\textcolor{{bad}}{{\\bfseries {words}}}"),
        Style::Warning => format!("\\textcolor{{warning}}{{\\bfseries {words}}}"),
    }
}

fn text(words: &Text) -> String {
    words.0.iter().map(span).collect()
}

/// What is wrong is underlined and what is right is boxed, so that neither needs colour.
fn changes(words: &Text) -> String {
    let change = |part: &Span| match part.style {
        Style::Bad => format!("\\underline{{{}}}", span(part)),
        Style::Good => format!("\\fbox{{{}}}", span(part)),
        _ => span(part),
    };
    words.0.iter().map(change).collect()
}

/// Each column's share of the line. The widest give way until all fit.
fn shares(table: &Table) -> Vec<f64> {
    let width = |column: usize| {
        let cells = table.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.plain().width());
        // A heading is bold, and a short cell is mostly capitals.
        cells.chain([table.header[column].plain().width() + 1]).max().unwrap_or(0) * 9 / 8 + GAP
    };
    let natural: Vec<usize> = (0..table.columns()).map(width).collect();
    let total = |cap: usize| natural.iter().map(|&width| width.min(cap)).sum::<usize>();
    let cap = (1..=LINE).rev().find(|&cap| total(cap) <= LINE).unwrap_or(1);
    let whole = if table.ends_in_remarks { total(cap) } else { total(cap).max(LINE) };
    natural.iter().map(|&width| width.min(cap) as f64 / whole as f64).collect()
}

/// It breaks across pages between rows, and repeats its header. Remarks go under their row.
fn table(table: &Table, cell: fn(&Text) -> String) -> String {
    let shares = shares(table);
    let columns: String = shares.iter().map(|share| format!("L{{{share:.3}}}")).collect();
    let header: Vec<String> =
        table.header[..shares.len()].iter().map(|words| format!("\\textbf{{{}}}", escape(&words.plain()))).collect();
    let row = |cells: &Vec<Text>| {
        let own = cells.iter().take(shares.len()).map(cell).collect::<Vec<_>>().join(" & ");
        match table.remark(cells).filter(|_| shares.len() > 1) {
            Some(remark) => format!(
                "{own} \\\\*\n & \\multicolumn{{{}}}{{L{{{:.3}}}}}{{\\small\\textcolor{{faint}}{{{}}}}} \\\\\n",
                shares.len() - 1,
                1.0 - shares[0],
                text(remark)
            ),
            None => format!("{own} \\\\\n"),
        }
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "\\room{{4\\baselineskip}}\n\\begin{{longtable}}{{{columns}}}\n{} \\\\ \\hline\n\\endhead\n{rows}\\hline\n\\end{{longtable}}",
        header.join(" & ")
    )
}

fn source(place: &Place) -> String {
    let at = if place.text.is_empty() { " " } else { &place.text };
    let line = Text::styled(format!("{} | ", place.line), Style::Faint)
        .and(&place.before, Style::Plain)
        .and(at, Style::Bad)
        .and(&place.after, Style::Plain);
    format!("{{\\ttfamily\\small {}\\par}}", changes(&line))
}
