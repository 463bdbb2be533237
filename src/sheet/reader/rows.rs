//! The lines that belong to a trace: headers, rows and steps.

use super::Reader;
use crate::sheet::columns::Delimiter;
use crate::sheet::statements::{Statement, mentioned_run};
use crate::sheet::steps::StepLine;
use crate::sheet::summary::Summary;
use crate::sheet::table::Header;
use crate::sheet::{Answer, Body, Cell, Column, Firmness, Row, Table, item};
use crate::syntax::{Line, Piece, Rule, Topic, parse};

impl<'a> Reader<'a> {
    /// The usual row needs no other reading tried: it is numbered, or has no word that could begin anything else.
    pub(super) fn usual_row(&mut self, at: Piece<'a>) -> bool {
        let Some(header) = self.header.as_ref().filter(|_| self.summary.is_none()) else { return false };
        let first_cell = || at.text.trim_start_matches('|').split('|').next().unwrap_or("").trim();
        let is_numbered =
            || (1..=6).contains(&first_cell().len()) && first_cell().bytes().all(|byte| byte.is_ascii_digit());
        let is_wordless = || {
            let is_special = |run: &[u8]| {
                run.iter().all(u8::is_ascii_alphabetic)
                    || matches!(
                        run,
                        [b'-', b'-', _] | [_, b'*' | b'&', _] | [b'Q' | b'q', b'0'..=b'9', _] | [0xe2, 0x94 | 0x95, _]
                    )
            };
            !at.text.as_bytes().windows(3).any(is_special) && at.text.bytes().any(|byte| byte.is_ascii_uppercase())
        };
        let is_usual = match header.delimiter {
            Delimiter::Pipe => is_numbered() || is_wordless(),
            delimiter => {
                is_wordless()
                    && delimiter != Delimiter::Space
                    && !delimiter.split(at.text)[0].trim().contains([' ', ':', '='])
                    && !at.text.ends_with('*')
            }
        };
        is_usual && self.row(at)
    }

    pub(super) fn header(&mut self, at: Piece<'a>) -> bool {
        if let Some(summary) = Summary::read(at.text) {
            (self.summary, self.header) = (Some(summary), None);
            return true;
        }
        let Some(header) = Header::read(&at.line.text) else { return false };
        let follows_a_step = self.in_step;
        let table = self.table(at);
        // "Initially OPEN = [S]" above the header is no table of its own.
        if follows_a_step && matches!(&table.rows[..], [only] if only.cell(Column::Pick).is_none()) {
            table.rows.clear();
        }
        table.quantities.clone_from(&header.quantities);
        table.unchecked = header.unchecked().collect();
        if !header.has(Column::Open) {
            let hint =
                "Head one column `OPEN` (or `Frontier`, `Queue`, `Stack`). It is the one column that a trace needs.";
            table.fault = Some(at.error("This table has no OPEN column.").hint(hint));
        }
        (self.header, self.after_a_break, self.in_step) = (Some(header), true, false);
        true
    }

    /// This section's table, begun here if there is none.
    fn table(&mut self, at: Piece<'a>) -> &mut Table<'a> {
        let prose = self.last_prose.take().filter(|_| !self.in_step && self.pass.is_none());
        // "Now the same with DFS" above a table does for a heading.
        if let Some(run) = prose.filter(|_| self.table.is_some() || self.address.run.is_none()).and_then(mentioned_run)
        {
            self.open_section(None, Some(Ok(run)));
        }
        self.awaited = None;
        let index = *self.table.get_or_insert(self.sheet.answers.len());
        if index == self.sheet.answers.len() {
            let body = Body::Table(Table::default());
            self.add_answer(Answer::new(self.address.clone(), Some(Topic::Trace), Firmness::Firm, at, body));
        }
        self.is_followed = false;
        match &mut self.sheet.answers[index].body {
            Body::Table(table) => table,
            Body::Value(_) => unreachable!("`table` is only ever set to the place of a table"),
        }
    }

    /// The rows of this section's table.
    pub(super) fn rows(&self) -> &[Row<'a>] {
        match self.table.map(|index| &self.sheet.answers[index].body) {
            Some(Body::Table(table)) => &table.rows,
            _ => &[],
        }
    }

    pub(super) fn last_row_mut(&mut self) -> Option<&mut Row<'a>> {
        match self.table.map(|index| &mut self.sheet.answers[index].body) {
            Some(Body::Table(table)) => table.rows.last_mut(),
            _ => None,
        }
    }

    pub(super) fn add_row(&mut self, row: Row<'a>) {
        let at = row.at;
        self.table(at);
        let row = Row { pass: self.pass.take(), follows_a_break: std::mem::take(&mut self.after_a_break), ..row };
        self.table(at).rows.push(row);
    }

    pub(super) fn row(&mut self, at: Piece<'a>) -> bool {
        let Some(row) = self.header.as_ref().and_then(|header| header.row(at)) else { return false };
        self.last_prose = None;
        let is_after_a_break = self.after_a_break || self.pass.is_some();
        match self.last_row_mut().filter(|last| !is_after_a_break && last.runs_on_into(&row)) {
            Some(last) => last.take_in(&row),
            None if row.is_blank() => {}
            None => self.add_row(row),
        }
        true
    }

    pub(super) fn step(&mut self, at: Piece<'a>, next: Option<&'a Line<'a>>) -> bool {
        let Some(step) = StepLine::read(at) else { return false };
        let is_a_row = self.header.as_ref().is_some_and(|header| header.delimiter.is_in(at.text));
        // Under a table, "Step 1: expand S" only explains it.
        let has_open = step.fields.iter().any(|field| field.0 == Column::Open);
        if is_a_row && step.may_be_prose || !has_open && self.header.is_some() && (is_a_row || !self.rows().is_empty())
        {
            return false;
        }
        // In a numbered step with its lists both before and after the pick, the later ones say more.
        let is_numbered = self.step_number.is_some();
        let is_before_the_pick =
            |row: &Row, cell: &Cell| row.cell(Column::Pick).is_some_and(|pick| cell.line() < pick.line());
        let lacks = |row: &Row| {
            step.fields
                .iter()
                .all(|field| row.cell(field.0).is_none_or(|cell| is_numbered && is_before_the_pick(row, cell)))
        };
        let joins = self.in_step && !step.is_marked && self.rows().last().is_some_and(lacks);
        if step.may_be_an_answer && !self.is_inside_a_step(&step, joins, next) {
            return false;
        }
        if !joins {
            self.after_a_break |= step.number.is_some() && step.number <= self.step_number;
            self.step_number = step.number.or(self.step_number);
            self.add_row(Row { may_be_prose: step.may_be_prose, ..Row::new(at) });
        }
        (self.header, self.in_step, self.last_prose) = (None, true, None);
        self.runs_down = at.text.ends_with(':');
        if let Some(row) = self.last_row_mut() {
            row.may_be_prose &= step.may_be_prose;
            row.lead = row.lead.or(step.lead);
            row.says_visited |= step.says_visited;
            let last = step.fields.last().map(|field| field.0);
            step.fields.into_iter().for_each(|(column, cell)| row.set(column, cell));
            self.runs_on = last.filter(|_| at.text.ends_with([',', ':'])).map(Some);
        }
        if !step.rest.is_empty() {
            self.statements(at.part(step.rest), at.part(step.rest));
        }
        true
    }

    /// Whether this is a `Path:` or a `Cost:` between a step's pick and its OPEN, and so about that pick.
    pub(super) fn is_inside_a_step_before_open(&self, at: Piece<'a>, next: Option<&'a Line<'a>>) -> bool {
        self.in_step
            && self.rows().last().is_some_and(|row| row.cell(Column::Open).is_none())
            && parse(Rule::usual_line, item(at.text).0).is_some()
            && !at.text.starts_with('#')
            && open_begins(next)
    }

    /// Whether `Visited: …` or `Expanded: …` is a field of a step here, and not the order.
    fn is_inside_a_step(&self, step: &StepLine, joins: bool, next: Option<&'a Line<'a>>) -> bool {
        let column = step.fields[0].0;
        let is_usual =
            matches!(self.rows(), [_]) || matches!(self.rows(), [.., before, _] if before.cell(column).is_some());
        joins && is_usual || open_begins(next) || step.has_step_word
    }

    /// Tells the rows `2.  A  B, C` and `| - | (S) |` from the answers `2. S, A, G` and `(a) S, A, G`.
    pub(super) fn is_a_row(&self, line: Piece, first: &Statement) -> bool {
        let Some(header) = self.header.as_ref().filter(|header| header.delimiter.is_in(line.text)) else {
            return false;
        };
        let (cells, label) = (header.delimiter.split(line.text), first.at.text);
        let is_only_a_label = first.run.is_none() && first.topic.is_none() && parse(Rule::label_word, label).is_none();
        let label_fills_a_cell = !cells[0].trim().contains(' ') && cells.len() >= header.width().min(3);
        // A node may be called `q1` or `Path`, and a row of LaTeX may begin `B & B`.
        let is_waiting = |row: &Row| {
            row.text(Column::Open).split(|c: char| !c.is_alphanumeric()).any(|node| node == cells[0].trim())
        };
        let begins_with_a_node = cells.len() == header.width()
            && !header.delimiter.is_common()
            && (self.rows().last().map_or(self.after_a_break, is_waiting) && header.delimiter == Delimiter::Pipe
                || header.delimiter == Delimiter::Ampersand && line.line.raw.contains("\\\\"));
        begins_with_a_node || is_only_a_label && (label_fills_a_cell || !header.delimiter.is_common())
    }
}

/// Whether the line goes on with a step by giving its OPEN.
fn open_begins<'a>(line: Option<&'a Line<'a>>) -> bool {
    let step = line.and_then(|line| StepLine::read(Piece { line, text: line.text.trim() }));
    step.is_some_and(|step| !step.is_marked && step.fields.first().is_some_and(|field| field.0 == Column::Open))
}
