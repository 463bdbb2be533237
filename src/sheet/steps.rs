//! Lines in place of a table: `2. open = [A, B]; closed = [S]`, or a block with a field to a line.

use super::columns::Delimiter;
use super::header::{Header, is_visited};
use super::{Cell, Column};
use crate::number::Number;
use crate::syntax::{Piece, Rule, parse};

/// What one line says of a step.
#[derive(Default)]
pub(super) struct StepLine<'a> {
    /// Whether it begins a step, as `Step 2` and `2.` do.
    pub is_marked: bool,
    /// Whether the mark is a word, and not a number that could be a question's.
    pub has_step_word: bool,
    pub number: Option<u64>,
    pub fields: Vec<(Column, Cell<'a>)>,
    /// Whether words come before the first field, or the only field is a phrase such as `Expand S`.
    pub may_be_prose: bool,
    /// The lists that it calls those from before the pick.
    pub said_before: Vec<Column>,
    /// A pick that follows its lists, which may only announce the next step's.
    pub late_pick: Option<Cell<'a>>,
    /// Whether its pick is part of a sentence, as in "We expand A because …".
    pub is_a_sentence: bool,
    /// Whether its one field is named by a word that also begins an answer, as `Visited:` is.
    pub may_be_an_answer: bool,
    /// The words before its first field, which may name the pick.
    pub lead: Option<&'a str>,
    /// Whether its CLOSED is called `Visited`.
    pub says_visited: bool,
    /// Answers that follow on the same line.
    pub rest: &'a str,
}

impl<'a> StepLine<'a> {
    pub fn field(&self, column: Column) -> Option<&Cell<'a>> {
        self.fields.iter().find(|field| field.0 == column).map(|field| &field.1)
    }

    pub fn read(at: Piece<'a>) -> Option<StepLine<'a>> {
        let mut step = StepLine::default();
        let (mut named_fields, mut figures) = (0, Vec::new());
        for part in parse(Rule::step_line, at.text)? {
            match part.as_rule() {
                Rule::step_word => (step.is_marked, step.has_step_word) = (true, true),
                Rule::step_number => (step.is_marked, step.number) = (true, part.as_str().parse().ok()),
                Rule::in_a_sentence => step.is_a_sentence = true,
                Rule::pick_text | Rule::layer_text => step.fields.push((Column::Pick, at.part(part.as_str()).into())),
                Rule::late_pick => step.late_pick = part.into_inner().next().map(|pick| at.part(pick.as_str()).into()),
                Rule::pick_figure => figures.push(part.as_str()),
                Rule::step_remark if step.fields.is_empty() => {
                    (step.may_be_prose, step.lead) = (true, Some(part.as_str()))
                }
                Rule::step_field => {
                    let is_a_topic = parse(Rule::topic, part.as_str()).is_some();
                    step.says_visited |= is_visited(part.as_str());
                    let mut inside = part.into_inner();
                    let column = inside.next().and_then(|name| Column::of(name.as_rule()))?;
                    // `A* order of nodes visited: …` is no step.
                    if step.may_be_prose && named_fields == 0 && column != Column::Open {
                        continue;
                    }
                    step.said_before
                        .extend(inside.clone().any(|part| part.as_rule() == Rule::field_before).then_some(column));
                    step.fields.push((column, at.part(inside.last()?.as_str()).into()));
                    step.may_be_an_answer = is_a_topic && step.fields.len() == 1;
                    named_fields += 1;
                }
                Rule::rest => step.rest = part.as_str(),
                _ => {}
            }
        }
        step.fields.iter_mut().take(1).for_each(|pick| pick.1.annotate(&figures));
        step.may_be_prose |= named_fields == 0;
        (step.has_step_word || !step.fields.is_empty()).then_some(step)
    }
}

/// The bound on a line such as `Depth 2`, and what follows a colon. With `among_values`, `D=2` is no bound.
pub(super) fn pass_bound(line: &str, among_values: bool) -> Option<(Number, Option<&str>)> {
    let parts = parse(Rule::pass_line, line)?;
    let part = |rule| parts.clone().find(|part| part.as_rule() == rule);
    let bound = part(Rule::number).filter(|_| !among_values || part(Rule::pass_letter).is_none())?;
    Some((Number::parse(bound.as_str())?, part(Rule::rest).map(|rest| rest.as_str())))
}

/// The pick, OPEN and CLOSED of a row typed on its own, with no header above it.
/// `None` for a line that only leads up to a row: a header, a rule, `Step 2` or `Depth 1`.
pub(crate) fn lone_row(at: Piece<'_>) -> Option<[Option<String>; 3]> {
    if Header::read(at.text).is_some()
        || parse(Rule::idle_line, at.text).is_some() && at.text.len() > 2
        || pass_bound(at.text, false).is_some()
    {
        return None;
    }
    if let Some(step) = StepLine::read(at) {
        let field = |column| step.field(column).map(|cell| cell.text.to_string());
        return (!step.fields.is_empty()).then(|| [Column::Pick, Column::Open, Column::Closed].map(field));
    }
    let delimiter = [Delimiter::Pipe, Delimiter::Tab, Delimiter::Ampersand, Delimiter::Gap]
        .into_iter()
        .find(|delimiter| delimiter.is_in(at.text));
    let mut cells = match delimiter {
        Some(delimiter) => delimiter.split(at.text),
        None if at.text.contains(['[', '{']) && !at.text.starts_with(['[', '{']) => Delimiter::Space.split(at.text),
        None => at.text.splitn(2, ": ").collect(),
    };
    let is_a_number = |cell: &str| cell.trim().trim_end_matches('.').parse::<u32>().is_ok();
    if cells.len() > 3
        || cells.len() == 3 && is_a_number(cells[0]) && !is_a_number(cells[1].split([',', '(']).next().unwrap_or(""))
    {
        cells.remove(0);
    }
    Some([0, 1, 2].map(|column| cells.get(column).map(|cell| cell.trim().trim_end_matches(':').to_string())))
}
