//! HTML that needs no script and no network, and prints as it stands.

use super::{JOINTS, LONG_WORD, ROWS_KEPT_TOGETHER, footer, is_kept_whole, printable, svg};
use crate::report::document::{Asked, Blank, Figure, Span};
use crate::report::words::capitalised;
use crate::report::{Block, Document, Style, Table, Text};
use crate::syntax::Place;

/// The rules for a fragment's classes. They reach only inside an element of the class `tracemark`.
pub const STYLE: &str = include_str!("fragment.css");
const PAGE_STYLE: &str = include_str!("page.css");

/// A whole page.
pub fn html(document: &Document) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n:root {{ --footer: \"{}\"; }}\n{PAGE_STYLE}{STYLE}</style>\n</head>\n<body>\n<main class=\"tracemark\">\n{}</main>\n</body>\n</html>\n",
        escape(&document.title),
        escape_css(&footer(document)),
        html_fragment(&document.blocks)
    )
}

/// Blocks for a page of the caller's own, which [`STYLE`] dresses.
pub fn html_fragment(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect()
}

fn block(block: &Block) -> String {
    let group = |open: &str, item: &str, items: &[Text], close: &str| {
        let items: String = items.iter().map(|words| format!("<{item}>{}</{item}>\n", text(words))).collect();
        if items.is_empty() { items } else { format!("<{open}>\n{items}</{close}>\n") }
    };
    match block {
        Block::Heading(level, words) => format!("<h{0}>{1}</h{0}>\n", level.clamp(&1, &6), escape(&words.plain())),
        Block::Paragraph(words) => format!("<p>{}</p>\n", text(words)),
        Block::Paragraphs(lines) => group("div class=\"paragraphs\"", "p", lines, "div"),
        Block::Lines(lines) => group("div class=\"lines\"", "p", lines, "div"),
        Block::Aside(lines) => group("div class=\"aside\"", "p", lines, "div"),
        Block::List(items) => group("ul", "li", items, "ul"),
        Block::Table(cells) if cells.ends_in_remarks => table(cells, "trace", entries),
        Block::Table(cells) => table(cells, "data", text),
        Block::Diff(cells) => table(cells, "diff", changes),
        Block::Source(place) => source(place),
        Block::Verbatim(lines) => {
            format!("<pre>\n{}</pre>\n", lines.lines().map(|line| escape(line) + "\n").collect::<String>())
        }
        Block::Indented(inner) => format!("<div class=\"indented\">\n{}</div>\n", html_fragment(inner)),
        Block::Figure(shown) => figure(shown),
        Block::Given(inner) => format!("<div class=\"given\">\n{}</div>\n", html_fragment(inner)),
        Block::Question(asked) => question(asked),
        Block::Fields(fields) => {
            let field = |(name, value): &(String, Option<String>)| match value {
                Some(value) => format!("<p class=\"faint\">{}: {}</p>", escape(&capitalised(name)), escape(value)),
                None => blank_line(&capitalised(name)),
            };
            format!("<div class=\"fields\">{}</div>\n", fields.iter().map(field).collect::<String>())
        }
    }
}

fn figure(figure: &Figure) -> String {
    let Some(drawing) = figure.picture.draw() else { return html_fragment(&figure.left_out()) };
    let scale = drawing.scale(figure.is_small);
    let class = if figure.is_small && drawing.shares_a_line() { " class=\"small\"" } else { "" };
    let picture = svg::scaled(&drawing, if figure.caption.is_empty() { "The problem" } else { &figure.caption }, scale);
    let caption = if figure.caption.is_empty() {
        String::new()
    } else {
        format!("<figcaption>{}</figcaption>\n", escape(&figure.caption))
    };
    let in_words = match html_fragment(&figure.instead) {
        words if words.is_empty() => words,
        words => format!("<details class=\"in-words\">\n<summary>The picture as text</summary>\n{words}</details>\n"),
    };
    format!("<figure{class}>\n{picture}{caption}</figure>\n{in_words}")
}

fn blank_line(lead: &str) -> String {
    format!("<p class=\"blank-line\">{}{}</p>", escape(lead), if lead.is_empty() { "" } else { ":" })
}

fn question(asked: &Asked) -> String {
    let blank = match &asked.blank {
        _ if !asked.options.is_empty() => {
            let options: String = asked.options.iter().map(|option| format!("<li>{}</li>", escape(option))).collect();
            format!("<ul class=\"options\">{options}</ul>")
        }
        Blank::Lines { lead, count } => (0..*count).map(|line| blank_line(if line == 0 { lead } else { "" })).collect(),
        Blank::Table { columns, rows, .. } => {
            let heading = |(name, share): &(String, u8)| {
                format!("<th scope=\"col\" style=\"width: {share}%\">{}</th>", escape(name))
            };
            let row = format!("<tr>{}</tr>\n", "<td></td>".repeat(columns.len()));
            let header: String = columns.iter().map(heading).collect();
            format!(
                "<table class=\"blank\">\n<thead><tr>{header}</tr></thead>\n<tbody>\n{}</tbody></table>",
                row.repeat(*rows)
            )
        }
    };
    let [label, prompt, marks] = [&asked.label, &asked.prompt, &asked.marks].map(|words| escape(words));
    let long = if matches!(asked.blank, Blank::Table { rows, .. } if rows > ROWS_KEPT_TOGETHER) { " long" } else { "" };
    format!(
        "<section class=\"question{long}\">\n<p class=\"prompt\"><strong>{label}</strong> <span>{prompt}</span> <span class=\"faint\">[{marks}]</span></p>\n{blank}\n</section>\n"
    )
}

/// Text that is safe between tags and inside double quotes.
pub(super) fn escape(words: &str) -> String {
    html_escape::encode_double_quoted_attribute(&printable(words)).into_owned()
}

/// Text that is safe inside a string of a style sheet.
fn escape_css(words: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == ' ' { c.to_string() } else { format!("\\{:x} ", u32::from(c)) };
    printable(words).chars().map(safe).collect()
}

fn span(span: &Span) -> String {
    match span.style {
        Style::Message => span.message(escape, |typed| format!("<code>{}</code>", escape(typed))),
        style => styled(escape(&span.text), style),
    }
}

/// `words` are already escaped.
fn styled(words: String, style: Style) -> String {
    match style {
        _ if words.is_empty() => words,
        Style::Plain | Style::Message => words,
        Style::Strong => format!("<strong>{words}</strong>"),
        Style::Faint => format!("<span class=\"faint\">{words}</span>"),
        Style::Good => format!("<strong class=\"good\">{words}</strong>"),
        Style::Bad => format!("<strong class=\"bad\">{words}</strong>"),
        Style::Warning => format!("<strong class=\"warning\">{words}</strong>"),
    }
}

fn text(words: &Text) -> String {
    words.0.iter().map(span).collect()
}

/// A cell of a trace. Left alone, a browser would part `(0,2)(9)`, and would let a long state overflow the page.
fn entries(words: &Text) -> String {
    let entry = |word: &str| match word.chars().count() >= LONG_WORD {
        true => {
            let pieces: Vec<String> = word.split_inclusive(JOINTS).map(escape).collect();
            format!("<span class=\"entry long\">{}</span>", pieces.join("<wbr>"))
        }
        false if word.contains(")(") => format!("<span class=\"entry\">{}</span>", escape(word)),
        false => escape(word),
    };
    words
        .0
        .iter()
        .map(|span| styled(span.text.split(' ').map(entry).collect::<Vec<_>>().join(" "), span.style))
        .collect()
}

/// What is wrong is underlined with a wave and what is right is boxed, so that neither needs colour.
fn changes(words: &Text) -> String {
    let change = |part: &Span| match part.style {
        Style::Bad => format!("<del>{}</del>", escape(&part.text)),
        Style::Good => format!("<ins>{}</ins>", escape(&part.text)),
        _ => span(part),
    };
    words.0.iter().map(change).collect()
}

/// Remarks go under their row, where they have the table's whole width.
fn table(table: &Table, class: &str, cell: fn(&Text) -> String) -> String {
    let columns = table.columns();
    let header: String =
        table.header[..columns].iter().map(|words| format!("<th scope=\"col\">{}</th>", text(words))).collect();
    let row = |cells: &Vec<Text>| {
        let own: String = cells.iter().take(columns).map(|words| format!("<td>{}</td>", cell(words))).collect();
        match table.remark(cells) {
            Some(remark) => format!(
                "<tbody><tr>{own}</tr>\n<tr class=\"remark\"><td></td><td colspan=\"{}\">{}</td></tr></tbody>\n",
                columns.saturating_sub(1),
                text(remark)
            ),
            None => format!("<tbody><tr>{own}</tr></tbody>\n"),
        }
    };
    let rows: String = table.rows.iter().map(row).collect();
    let whole = if is_kept_whole(table) { " whole" } else { "" };
    format!(
        "<div class=\"scroll{whole}\"><table class=\"{class}\">\n<thead><tr>{header}</tr></thead>\n{rows}</table></div>\n"
    )
}

fn source(place: &Place) -> String {
    let [before, at, after] = [&place.before, &place.text, &place.after].map(|part| escape(part));
    format!(
        "<pre class=\"source\"><span class=\"faint\">{} | </span>{before}<mark>{at}</mark>{after}</pre>\n",
        place.line
    )
}
