//! Sorts a file's lines under their keys, and finds where the exercise ends and the sheet begins.

use std::ops::Range;

use super::key::Key;
use crate::syntax::{Diagnostic, Line, Piece, Rule, items, nearest, parse, parse_once};

/// A key and its value.
pub(super) struct Section<'a> {
    pub key: Key,
    /// The key's own line.
    pub head: Piece<'a>,
    pub pieces: Vec<Piece<'a>>,
}

pub(super) struct Outline<'a> {
    pub heading: Option<String>,
    pub sections: Vec<Section<'a>>,
    pub errors: Vec<Diagnostic>,
    /// The keys that were reported as misspelt.
    pub misspelt: Vec<&'static str>,
    /// Which of the lines are the exercise's.
    pub extent: Range<usize>,
}

/// What a line is to the exercise.
enum Role<'a> {
    Keys(Vec<(Key, &'a str)>),
    More,
    UnknownKey(&'a str),
    Sheet,
}

impl<'a> Outline<'a> {
    /// `None` if the lines hold no exercise.
    pub fn of(lines: &'a [Line<'a>]) -> Option<Outline<'a>> {
        lines.iter().find(|line| opens_an_exercise(line))?;
        let first =
            lines.iter().position(|line| !Key::on(&line.text).is_empty() || misspelt_key(&line.text).is_some())?;
        let mut outline = Outline {
            heading: None,
            sections: Vec::new(),
            errors: Vec::new(),
            misspelt: Vec::new(),
            extent: first..lines.len(),
        };
        outline.read_preamble(&lines[..first]);
        let (mut after_blank, mut in_unknown_key) = (false, false);
        for (index, line) in lines.iter().enumerate().skip(first) {
            if line.is_blank() {
                after_blank = true;
                continue;
            }
            let whole = Piece { line, text: line.text.trim() };
            match outline.role(line, std::mem::take(&mut after_blank)) {
                Role::Keys(keys) => {
                    in_unknown_key = false;
                    for (key, value) in keys {
                        let pieces = Some(whole.part(value)).filter(|_| !value.is_empty()).into_iter().collect();
                        outline.sections.push(Section { key, head: whole, pieces });
                    }
                }
                Role::More => outline
                    .sections
                    .last_mut()
                    .filter(|_| !in_unknown_key)
                    .into_iter()
                    .for_each(|section| section.pieces.push(whole)),
                Role::UnknownKey(word) => {
                    in_unknown_key = true;
                    outline.errors.push(unknown_key(whole.part(word)));
                    outline.misspelt.extend(crate::syntax::nearest(word, Key::words()));
                }
                Role::Sheet => {
                    outline.extent.end = index;
                    outline.guard(&lines[index..]);
                    break;
                }
            }
        }
        Some(outline)
    }

    fn read_preamble(&mut self, lines: &'a [Line<'a>]) {
        for (index, line) in lines.iter().enumerate() {
            if parse(Rule::title_line, &line.text).is_some() && self.heading.is_none() {
                self.heading = Some(line.raw.trim().trim_matches('#').trim().to_string());
                if lines[index + 1..].iter().all(Line::is_blank) {
                    self.extent.start = index;
                }
            } else if let Some(key) = stray_value(&line.text) {
                let error = Piece { line, text: line.text.trim() }
                    .error("This line comes before any key, so it would count for nothing.");
                self.errors.push(error.hint(format!("Put `{}:` above it.", key.word())));
            }
        }
    }

    fn role(&self, line: &'a Line<'a>, after_blank: bool) -> Role<'a> {
        let (text, current) = (&*line.text, self.sections.last());
        let key = current.map(|section| section.key);
        let is_indented = current.is_some_and(|section| indent(text) > indent(&section.head.line.text));
        // Most lines of a large graph are indented figures, which can only be more of their key.
        let is_figures = || text.ends_with(|c: char| c.is_ascii_digit() || c == ')') && !text.contains([':', '#']);
        let has_an_end =
            || parse_once(Rule::end_key, text.trim_start_matches(|c: char| !c.is_alphanumeric())).is_some();
        if matches!(key, Some(Key::Edges | Key::H | Key::At))
            && is_indented
            && !after_blank
            && is_figures()
            && !has_an_end()
        {
            return Role::More;
        }
        if key == Some(Key::Grid) && Key::Grid.reads(text) || key == Some(Key::Text) && is_indented {
            return Role::More;
        }
        if parse(Rule::title_line, text).is_some() {
            return Role::Sheet;
        }
        let keys = Key::on(text);
        if let Some(section) = current.filter(|section| section.key == Key::Neighbours)
            && is_a_neighbour_row(section, text, &keys, is_indented, after_blank)
        {
            return Role::More;
        }
        let is_colonless = !text.contains([':', '=']);
        let is_more_instead = is_colonless
            && key.is_some_and(|key| {
                key == Key::Text && !after_blank && text.split_whitespace().count() > 4
                    || is_indented && key.reads(text)
            });
        if after_blank && keys.first().is_some_and(|&(key, value)| self.only_looks_like_a_key(key, value, text)) {
            return Role::Sheet;
        }
        if !keys.is_empty() && !is_more_instead {
            return Role::Keys(keys);
        }
        let is_more = || key.is_some_and(|key| key.reads(text));
        if let Some(word) = misspelt_key(text).filter(|_| !is_more()) {
            return Role::UnknownKey(word);
        }
        if after_blank {
            let is_repeated =
                key == Some(Key::Ask) && current.is_some_and(|ask| super::ask::heads_an_answer(ask, text));
            // A mistyped question, lined up with the others, is to be reported and not dropped.
            let is_lined_up =
                |ask: &Section| ask.pieces.last().is_some_and(|last| indent(&last.line.text) == indent(text));
            let is_more = is_more() || key == Some(Key::Ask) && is_indented && current.is_some_and(is_lined_up);
            return if is_more && !is_repeated && !begins_an_answer(key, text) { Role::More } else { Role::Sheet };
        }
        match word_before_colon(text).filter(|_| !is_indented && !is_more()) {
            Some(word) if key != Some(Key::Ask) || !super::ask::is_meant_as_a_question(text) => Role::UnknownKey(word),
            _ => Role::More,
        }
    }

    /// `Heuristic: admissible`, `h-values: …` and "Start with S" may each be the first line of the answers.
    fn only_looks_like_a_key(&self, key: Key, value: &str, text: &str) -> bool {
        let mut this_part = self.sections.iter().rev().take_while(|section| section.key != Key::Part);
        let is_set = this_part.any(|section| section.key == key);
        match key {
            Key::H => begins_an_answer(None, text) && (is_set || !value.is_empty() && !key.reads(value)),
            Key::Start | Key::Goal => is_set && !text.contains([':', '=']),
            _ => false,
        }
    }

    /// Reports an edge or a setting that has slipped into the sheet, where it would count for nothing.
    fn guard(&mut self, sheet: &'a [Line<'a>]) {
        let mut before_answers = true;
        for line in sheet.iter().filter(|line| !line.is_blank()) {
            let text = &*line.text;
            before_answers &= !text.contains('|') && !begins_an_answer(None, text);
            let is_new = |key: Key| self.sections.iter().all(|section| section.key != key);
            let stray = match Key::on(text).first().filter(|_| text.contains(':')) {
                Some(&(key, value))
                    if !key.is_prose() && key != Key::Steps && (is_new(key) || before_answers && key.is_a_space()) =>
                {
                    (value.is_empty() || key.reads(value) || matches!(key, Key::Start | Key::Goal) && is_new(Key::Grid))
                        .then_some(key)
                }
                Some(_) => None,
                None => stray_value(text).filter(|_| before_answers),
            };
            if let Some(key) = stray {
                let hint = format!(
                    "The answers begin at line {}. Move this above them, under `{}:`, or make line {0} a `//` comment.",
                    sheet[0].number,
                    key.word()
                );
                let error = Piece { line, text: text.trim() }
                    .error("This belongs to the exercise, but it stands among the answers.");
                self.errors.push(error.hint(hint));
                return;
            }
        }
    }
}

fn indent(text: &str) -> usize {
    text.len() - text.trim_start().len()
}

/// Whether the line gives a space or questions, without which there is no exercise.
fn opens_an_exercise(line: &Line) -> bool {
    let opens = |&(key, value): &(Key, &str)| {
        (key.is_a_space() || key == Key::Ask)
            && (value.is_empty() || key.reads(value) || !matches!(key, Key::Neighbours | Key::Numbers))
    };
    let has_a_colon = line.text.contains(':');
    let could_be_one = (has_a_colon || (4..12).contains(&line.text.len()))
        && !line.text.contains('|')
        && parse(Rule::leading_key, &line.text).is_some();
    could_be_one && Key::on(&line.text).first().is_some_and(|key| opens(key) && (has_a_colon || key.0.is_a_space()))
}

fn word_before_colon(text: &str) -> Option<&str> {
    parse(Rule::unknown_key, text)?.next().map(|word| word.as_str())
}

/// The word before the colon, if it is one slip away from a key and is not a word of a sheet.
fn misspelt_key(text: &str) -> Option<&str> {
    word_before_colon(text).filter(|word| {
        word.len() > 2
            && (nearest(word, Key::words()).is_some() || word.ends_with(')'))
            && !begins_an_answer(None, text)
    })
}

fn unknown_key(word: Piece) -> Diagnostic {
    let hint = if begins_an_answer(None, &word.line.text) {
        "If the answers begin here, leave a blank line above them.".to_string()
    } else if word.text.ends_with(')') {
        "Leave out the bracket. An edge that goes one way is written `S -> A 3`.".to_string()
    } else {
        format!("The keys are {}.", Key::words().take(21).collect::<Vec<_>>().join(", "))
    };
    word.error(format!("`{}` is not a key of an exercise.", word.text)).suggest(word.text, Key::words(), hint)
}

/// Whether the line starts with a word that only a sheet uses. Under `ask`, questions use them too.
fn begins_an_answer(under: Option<Key>, text: &str) -> bool {
    under != Some(Key::Ask) && parse(Rule::sheet_word, text).is_some()
}

/// The key that a line with no key above it seems to belong to.
fn stray_value(text: &str) -> Option<Key> {
    let has_a_cost = |edge: crate::syntax::Pair| edge.into_inner().any(|part| matches!(part.as_rule(), Rule::number));
    let is_an_edge = Key::Edges.reads(text)
        && (items(Rule::edge_item, text).any(has_a_cost)
            || text.split_whitespace().count() > 1
            || text.trim().len() <= 5);
    let is_a_rule = items(Rule::rule_item, text)
        .next()
        .is_some_and(|rule| rule.as_rule() == Rule::setting && crate::run_name::setting(rule).is_ok());
    (is_an_edge.then_some(Key::Edges)).or(is_a_rule.then_some(Key::Rules)).filter(|_| !begins_an_answer(None, text))
}

/// Under `neighbours`, `H: G` is a node's row and `h: S=7` is a key.
fn is_a_neighbour_row(table: &Section, text: &str, keys: &[(Key, &str)], is_indented: bool, after_blank: bool) -> bool {
    let Some(head) = parse(Rule::neighbour_row, text).and_then(|mut row| row.next()) else { return false };
    let is_listed = || {
        let mentions =
            |piece: &Piece| piece.text.split(|c: char| !c.is_alphanumeric()).skip(1).any(|name| name == head.as_str());
        table.pieces.iter().any(mentions)
    };
    let has_a_row =
        || table.pieces.iter().any(|piece| piece.text.split(':').next().map(str::trim) == Some(head.as_str()));
    match keys.first() {
        _ if is_indented => true,
        Some(&(Key::H, value)) => {
            is_listed() && !has_a_row() && !value.contains('=') && !super::estimates::is_a_measure(value)
        }
        Some(_) => is_listed() && !has_a_row(),
        None if misspelt_key(text).is_some() || begins_an_answer(None, text) => is_listed(),
        None => !after_blank || Key::Neighbours.reads(text),
    }
}

/// A sheet's lines without any copy of an exercise that they hold. No answer is lost with it.
pub fn without_copy(mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    if !lines.iter().any(opens_an_exercise) {
        return lines;
    }
    let mut under = None;
    lines.retain(|line| {
        let text = &*line.text;
        if let Some(&(key, value)) =
            Key::on(text).last().filter(|_| under != Some(Key::Neighbours) || indent(text) == 0)
        {
            under = Some(key).filter(|&key| {
                key != Key::H || (value.is_empty() || key.reads(value)) && !begins_an_answer(None, text)
            });
            return under.is_none() || key == Key::Part;
        }
        let is_more = under.is_some_and(|key| {
            (key.reads(text) && !begins_an_answer(under, text)) || key == Key::Text && indent(text) > 0
        });
        if !is_more && !line.is_blank() {
            under = None;
        }
        !is_more
    });
    lines
}

/// Each key of the exercise in `text`, with the numbers of the lines that it and its value stand on.
pub fn keyed_lines(text: &str) -> Vec<(&'static str, Vec<usize>)> {
    let lines: Vec<Line> = crate::syntax::lines(text).collect();
    let numbers =
        |section: &Section| [&section.head].into_iter().chain(&section.pieces).map(|piece| piece.line.number).collect();
    Outline::of(&lines)
        .iter()
        .flat_map(|outline| &outline.sections)
        .map(|section| (section.key.word(), numbers(section)))
        .collect()
}
