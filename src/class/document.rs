//! A .docx document as the text of a sheet: what a reader sees once every tracked change is accepted.

use rustc_hash::FxHashMap;

use super::archive::Package;
use super::numbering::Numbering;
use super::xml::Element;
use crate::syntax::Diagnostic;

pub const BODY: &str = "word/document.xml";

/// The text, and whether there is a picture or anything else that could not be turned into text.
pub fn read(package: &mut Package) -> Result<(String, bool), Diagnostic> {
    let mut part = |name| Element::parse(&package.text(name)?);
    let (body, styles, numbering) = (part(BODY)?, part("word/styles.xml")?, part("word/numbering.xml")?);
    let mut walk = Walk {
        styles: styles.all("style").filter_map(|style| Some((style.attribute("styleId")?, style))).collect(),
        numbering: Numbering::new(&numbering),
        has_pictures: false,
    };
    let mut text = String::new();
    walk.blocks(&body, false, &mut text);
    let has_pictures = walk.has_pictures;
    // People put their name at the top of the page. Nothing else there is an answer.
    for name in ["word/header1.xml", "word/header2.xml", "word/header3.xml"] {
        let mut header = String::new();
        walk.blocks(&part(name)?, false, &mut header);
        let is_a_name = |line: &&str| line.to_lowercase().starts_with("name:");
        text.extend(header.split(['\n', '\t']).find(is_a_name).map(|line| format!("\n{line}\n")));
    }
    Ok((text, has_pictures))
}

struct Walk<'a> {
    styles: FxHashMap<&'a str, &'a Element>,
    numbering: Numbering<'a>,
    has_pictures: bool,
}

/// Tracked deletions, earlier formats, and the second copy of a text box that is kept for old programs.
fn is_gone(element: &Element) -> bool {
    matches!(&*element.name, "del" | "moveFrom" | "Fallback") || element.name.ends_with("Pr")
}

/// The elements called `name` inside `parent`, through any wrappers such as content controls.
fn within<'e>(parent: &'e Element, name: &str) -> Vec<&'e Element> {
    let inside = |child: &'e Element| if child.name == name { vec![child] } else { within(child, name) };
    parent.children.iter().filter(|child| !is_gone(child)).flat_map(inside).collect()
}

impl<'a> Walk<'a> {
    /// A style, and those that it is based on.
    fn style(&self, id: Option<&str>) -> impl Iterator<Item = &'a Element> {
        let named = |id: Option<&str>| self.styles.get(id?).copied();
        std::iter::successors(named(id), move |style| named(style.value("basedOn"))).take(8)
    }

    fn blocks(&mut self, parent: &Element, in_cell: bool, text: &mut String) {
        for child in parent.children.iter().filter(|child| !is_gone(child)) {
            match &*child.name {
                "p" => self.paragraph(child, in_cell, text),
                "tbl" => self.table(child, text),
                "altChunk" => self.has_pictures = true,
                _ => self.blocks(child, in_cell, text),
            }
        }
    }

    fn paragraph(&mut self, paragraph: &Element, in_cell: bool, text: &mut String) {
        let format = paragraph.child("pPr");
        let style = format.and_then(|format| format.value("pStyle"));
        let mut words = String::new();
        self.inline(paragraph, style, &mut words);
        if format.and_then(|format| format.child("rPr")).is_some_and(|end| end.holds("del") || end.holds("moveFrom")) {
            // Its end is deleted, so it runs on into the next.
            return text.push_str(&words);
        }
        let formats = format.into_iter().chain(self.style(style).filter_map(|style| style.child("pPr")));
        let lists: Vec<&Element> = formats.filter_map(|format| format.child("numPr")).collect();
        let level = lists.iter().find_map(|list| list.number("ilvl")).unwrap_or(0);
        let label = lists.iter().find_map(|list| list.value("numId")).and_then(|id| self.numbering.next(id, level));
        let mut names = self.style(style).filter_map(|style| style.value("name")).map(str::to_lowercase);
        let is_a_heading = names.any(|name| name.starts_with("heading") || name == "title");
        // `Path: S, A, G` is an answer in whatever style it is set.
        if is_a_heading && !in_cell && !words.trim().is_empty() && !words.trim_end_matches([':', ' ']).contains(':') {
            text.push_str("## ");
        }
        // In a cell, only a number that stands alone says something: it counts the steps.
        let label = label.filter(|label| if words.trim().is_empty() { label != "-" } else { !in_cell });
        text.extend(label.map(|label| label + " "));
        text.extend([&words, "\n"]);
    }

    fn table(&mut self, table: &Element, text: &mut String) {
        for row in within(table, "tr") {
            let (format, cells) = (row.child("trPr"), within(row, "tc"));
            if format.is_some_and(|format| format.holds("del")) {
                continue;
            }
            // A row of one cell is a heading or a box, and a row that holds tables only arranges them.
            if cells.len() == 1 || row.holds("tbl") {
                cells.into_iter().for_each(|cell| self.blocks(cell, false, text));
                continue;
            }
            let skipped = format.and_then(|format| format.number("gridBefore")).unwrap_or(0);
            text.push_str(&"| ".repeat(1 + skipped.min(16)));
            for cell in cells {
                let mut lines = String::new();
                self.blocks(cell, true, &mut lines);
                text.extend([&one_line(&lines).replace('|', "\\|"), " | "]);
            }
            text.pop();
            text.push('\n');
        }
        text.push('\n');
    }

    fn inline(&mut self, parent: &Element, style: Option<&str>, text: &mut String) {
        for child in parent.children.iter().filter(|child| !is_gone(child)) {
            match &*child.name {
                "r" => self.run(child, style, text),
                "t" => text.push_str(&child.text),
                "tab" | "ptab" => text.push('\t'),
                "br" | "cr" => text.push('\n'),
                "noBreakHyphen" => text.push('-'),
                "sym" => text.push(symbol(child)),
                "blip" | "imagedata" | "contentPart" | "OLEObject" => self.has_pictures = true,
                "txbxContent" => {
                    text.push('\n');
                    self.blocks(child, false, text);
                }
                // The rest are parts of an equation.
                "sub" => {
                    text.push('_');
                    self.inline(child, style, text);
                }
                "d" => {
                    let bracket =
                        |name, usual| child.child("dPr").and_then(|format| format.value(name)).unwrap_or(usual);
                    text.push_str(bracket("begChr", "("));
                    for (index, item) in child.all("e").enumerate() {
                        text.push_str(if index > 0 { "," } else { "" });
                        self.inline(item, style, text);
                    }
                    text.push_str(bracket("endChr", ")"));
                }
                // The parts of a fraction must not run together into one number.
                "den" => {
                    text.push('/');
                    self.inline(child, style, text);
                }
                _ => self.inline(child, style, text),
            }
        }
    }

    fn run(&mut self, run: &Element, paragraph_style: Option<&str>, text: &mut String) {
        let own_style = run.all("rPr").find_map(|format| format.value("rStyle"));
        let styles = self.style(own_style).chain(self.style(paragraph_style));
        let formats: Vec<&Element> = run.all("rPr").chain(styles.filter_map(|style| style.child("rPr"))).collect();
        let is = |name| formats.iter().find_map(|format| format.flag(name)) == Some(true);
        if is("strike") || is("dstrike") || is("vanish") {
            return;
        }
        let is_off = |name, line| formats.iter().find_map(|format| format.value(name)).is_some_and(|at| at != line);
        let is_off_the_line = is_off("vertAlign", "baseline") || is_off("position", "0");
        let mut words = String::new();
        self.inline(run, paragraph_style, &mut words);
        // Lowered or raised digits are an entry's number. As subscript characters they stay whole over several runs.
        let small = |c: char| c.to_digit(10).and_then(|digit| char::from_u32('₀' as u32 + digit)).unwrap_or(c);
        match is_off_the_line && words.chars().all(|c| c.is_ascii_digit() || ". ,".contains(c)) {
            true => text.extend(words.chars().map(small)),
            false => text.push_str(&words),
        }
    }
}

/// A character of a symbol font. Those of Wingdings are made plain with the rest of the line.
fn symbol(element: &Element) -> char {
    let code = element.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok()).unwrap_or(0);
    match (element.attribute("font"), code & 0xff) {
        (Some("Symbol"), 0xae | 0xde) => '→',
        (Some("Symbol"), 0xac) => '←',
        (Some("Symbol"), 0xc6 | 0x66) => '∅',
        (Some("Symbol"), 0xa5) => '∞',
        (Some("Symbol"), 0x2a) => '*',
        _ => char::from_u32(code).filter(|c| !c.is_control()).unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}

/// The lines of a cell as one. An entry to a line makes a list.
pub fn one_line(cell: &str) -> String {
    let mut joined = String::new();
    for line in cell.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let runs_on = joined.ends_with([',', ';', ':', '·', '(', '[', '{', '→', '>', '-', '='])
            || line.starts_with(['(', ')', ']', '}', ',', '→', '-', '='])
            || line.starts_with(char::is_lowercase) && line.len() > 3;
        joined.extend([
            if joined.is_empty() {
                ""
            } else if runs_on {
                " "
            } else {
                ", "
            },
            &line.replace('\t', " "),
        ]);
    }
    joined
}
