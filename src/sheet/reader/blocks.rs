//! Steps that are written as lines or blocks of lines, and so have to be gathered into rows.

use super::{Reader, RunsOn};
use crate::sheet::statements::mentioned_run;
use crate::sheet::steps::StepLine;
use crate::sheet::{Cell, Column, Row, item};
use crate::syntax::{Line, Piece, Rule, parse};

/// So many lines of working may stand between a pick and its OPEN.
const MOST_BETWEEN: usize = 12;

/// The step that is being gathered.
#[derive(Default)]
pub(super) struct Block {
    /// Whether the last row is a step that further fields may join.
    pub takes_fields: bool,
    /// The last number that a step of this section had.
    pub number: Option<u64>,
    /// The lists that it has called those from before the pick.
    said_before: Vec<Column>,
}

impl<'a> Reader<'a> {
    pub(super) fn step(&mut self, at: Piece<'a>, below: &'a [Line<'a>]) -> bool {
        let Some(mut step) = StepLine::read(at).filter(|step| !self.only_explains(step, at, below)) else {
            return false;
        };
        let has_a_pick = step.field(Column::Pick).is_some()
            || !step.is_marked && self.awaits_open().is_some_and(|row| row.cell(Column::Pick).is_some());
        let late_pick = step.late_pick.take().filter(|_| !has_a_pick);
        let is_worded = step.is_a_sentence || late_pick.is_some();
        step.fields.extend(late_pick.map(|pick| (Column::Pick, pick)));
        let joins = self.joins_the_last_row(&step);
        if step.may_be_an_answer && !self.is_inside_a_step(&step, joins, below) {
            return false;
        }
        if !joins {
            self.after_a_break |= step.number.is_some() && step.number <= self.block.number;
            self.add_row(Row { may_be_prose: step.may_be_prose, ..Row::new(at) });
            self.block = Block { takes_fields: true, number: step.number.or(self.block.number), ..Block::default() };
        }
        (self.header, self.last_prose) = (None, None);
        self.runs_on = step.fields.last().and_then(|last| match at.text.chars().next_back() {
            Some(',') => Some(RunsOn::Field(last.0)),
            Some(':') => Some(RunsOn::Down(last.0)),
            _ => None,
        });
        let is_replaced =
            |&(column, _): &(Column, Cell)| self.rows().last().is_some_and(|row| self.is_earlier(row, column));
        let earlier: Vec<Column> = step.fields.iter().filter(|field| is_replaced(field)).map(|field| field.0).collect();
        self.block.said_before.retain(|list| !earlier.contains(list));
        self.block.said_before.append(&mut step.said_before);
        if let Some(row) = self.last_row_mut() {
            earlier.into_iter().for_each(|list| row.set_aside(list));
            row.has_a_worded_pick |= is_worded;
            row.may_be_prose &= step.may_be_prose;
            row.lead = row.lead.or(step.lead);
            row.says_visited |= step.says_visited;
            step.fields.into_iter().for_each(|(column, cell)| row.set(column, cell));
        }
        if !step.rest.is_empty() {
            self.statements(at.part(step.rest), at.part(step.rest));
        }
        true
    }

    /// Under a table, "Step 1: expand S" only explains it.
    fn only_explains(&self, step: &StepLine, at: Piece, below: &'a [Line<'a>]) -> bool {
        let is_a_row = self.header.as_ref().is_some_and(|header| header.delimiter.is_in(at.text));
        let is_adrift = || step.is_a_sentence && !step.has_step_word && !self.has_room_for_a_pick(step, below);
        // "Unlike BFS, DFS uses a stack:" is a heading.
        let heads = || at.text.ends_with(':') && step.lead.and_then(mentioned_run).is_some();
        is_a_row && step.may_be_prose
            || heads()
            || step.field(Column::Open).is_none()
                && (self.header.is_some() && (is_a_row || !self.rows().is_empty()) || is_adrift())
    }

    /// A sentence gives a pick only above the lists of a step that has none.
    fn has_room_for_a_pick(&self, step: &StepLine, below: &'a [Line<'a>]) -> bool {
        let next = below.iter().take(MOST_BETWEEN).find_map(step_line);
        next.is_some_and(|next| !next.is_marked && next.field(Column::Pick).is_none())
            && (step.is_marked || self.awaits_open().is_none_or(|row| row.cell(Column::Pick).is_none()))
    }

    fn joins_the_last_row(&self, step: &StepLine) -> bool {
        let Some(row) = self.rows().last().filter(|_| self.block.takes_fields && !step.is_marked) else { return false };
        let has_room_for = |(column, cell): &(Column, Cell)| match (column, row.cell(*column)) {
            // "Select A" and then "Expand A" are one pick.
            (Column::Pick, Some(pick)) => {
                pick.at.text == cell.at.text
                    && (row.cell(Column::Open).is_none() || row.has_before_its_pick(Column::Open))
            }
            (Column::Pick, None) => {
                row.cell(Column::Open).is_none() || !(step.is_a_sentence || self.picks_come_first())
            }
            (_, Some(_)) => self.is_earlier(row, *column),
            (_, None) => true,
        };
        step.fields.iter().all(has_room_for)
    }

    /// Whether the step has this list from before its pick, and so may give it again.
    fn is_earlier(&self, row: &Row, list: Column) -> bool {
        matches!(list, Column::Open | Column::Closed)
            && (self.block.said_before.contains(&list) && row.cell(Column::Pick).is_some()
                || self.block.number.is_some() && row.has_before_its_pick(list))
    }

    /// Whether a pick stands above its OPEN here, and so never goes with the OPEN above it.
    fn picks_come_first(&self) -> bool {
        let has_both = |row: &&Row| row.cell(Column::Pick).is_some() && row.cell(Column::Open).is_some();
        self.rows()
            .iter()
            .take(3)
            .find(has_both)
            .is_some_and(|row| row.earlier.is_empty() && !row.has_before_its_pick(Column::Open))
    }

    /// The last row, if it is a step whose OPEN is still to come.
    fn awaits_open(&self) -> Option<&Row<'a>> {
        self.rows().last().filter(|row| self.block.takes_fields && row.cell(Column::Open).is_none())
    }

    /// Passes over a `Path:` or a `Cost:` between a pick and its OPEN, if the first step has one too.
    pub(super) fn about_the_pick(&mut self, at: Piece<'a>, below: &'a [Line<'a>]) -> bool {
        if self.awaits_open().is_none() || self.rows().len() > 1 && self.table(at).unchecked.is_empty() {
            return false;
        }
        let is_an_answer = |text: &str| !text.starts_with('#') && parse(Rule::usual_line, item(text).0).is_some();
        let after = || below.iter().take(MOST_BETWEEN).find(|line| !is_an_answer(line.text.trim()));
        let is_about_it = is_an_answer(at.text) && after().is_some_and(gives_open);
        if is_about_it {
            let (name, unchecked) = (item(at.text).0.split(':').next().unwrap_or(""), &mut self.table(at).unchecked);
            unchecked.extend(Some(name).filter(|name| !unchecked.contains(name)));
            // In the goal's step it may be the answer.
            self.sheet.passed_over.push(at);
        }
        is_about_it
    }

    /// Whether `Visited: …` or `Expanded: …` is a field of a step here, and not the order.
    fn is_inside_a_step(&self, step: &StepLine, joins: bool, below: &'a [Line<'a>]) -> bool {
        let column = step.fields[0].0;
        let is_usual =
            matches!(self.rows(), [_]) || matches!(self.rows(), [.., before, _] if before.cell(column).is_some());
        joins && is_usual || below.first().is_some_and(gives_open) || step.has_step_word
    }
}

fn step_line<'a>(line: &'a Line<'a>) -> Option<StepLine<'a>> {
    StepLine::read(Piece { line, text: line.text.trim() })
}

/// Whether the line goes on with a step by giving its OPEN.
fn gives_open<'a>(line: &'a Line<'a>) -> bool {
    step_line(line)
        .is_some_and(|step| !step.is_marked && step.fields.first().is_some_and(|field| field.0 == Column::Open))
}
