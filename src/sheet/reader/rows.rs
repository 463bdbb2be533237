//! The lines of a table: its header, its rows and its caption.

use super::Reader;
use crate::sheet::columns::Delimiter;
use crate::sheet::header::Header;
use crate::sheet::statements::{Statement, mentioned_run};
use crate::sheet::summary::Summary;
use crate::sheet::{Answer, Body, Column, Firmness, Row, Table};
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
        let follows_a_step = self.block.takes_fields;
        let rows = &mut self.table(at).rows;
        // "Initially OPEN = [S]" above the header is no table of its own, and nor is "We expand S first".
        let is_a_preface = |row: &Row| row.cell(Column::Pick).is_none() || row.cell(Column::Open).is_none();
        let is_alone = follows_a_step && rows.len() == 1;
        if let Some(mut preface) = rows.pop_if(|row| is_alone && is_a_preface(row)) {
            let lists = [Column::Open, Column::Closed].into_iter();
            self.initial = lists.filter_map(|list| Some((list, preface.take(list)?))).collect();
        }
        // A table with no OPEN above one that has it is only working.
        let table = self.table(at);
        let working = if header.has(Column::Open) && table.fault.take().is_some() {
            std::mem::take(&mut table.rows)
        } else {
            Vec::new()
        };
        self.sheet.passed_over.extend(working.iter().map(|row| row.at));
        let table = self.table(at);
        table.has_a_header = true;
        table.pick_quantities.clone_from(&header.pick_quantities);
        table.quantities.clone_from(&header.quantities);
        table.unchecked = header.unchecked().collect();
        if !header.has(Column::Open) {
            let hint =
                "Head one column `OPEN` (or `Frontier`, `Queue`, `Stack`). It is the one column that a trace needs.";
            table.fault = Some(at.error("This table has no OPEN column.").hint(hint));
        }
        (self.header, self.after_a_break) = (Some(header), true);
        self.block.takes_fields = false;
        true
    }

    /// This section's table, begun here if there is none.
    pub(super) fn table(&mut self, at: Piece<'a>) -> &mut Table<'a> {
        let prose = self.last_prose.take().filter(|_| !self.block.takes_fields && self.pass.is_none());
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

    pub(super) fn add_row(&mut self, mut row: Row<'a>) {
        let at = row.at;
        self.table(at);
        row.earlier.append(&mut self.initial);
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

    /// A LaTeX caption may name the table above it, where a heading names the one below.
    pub(super) fn caption(&mut self, at: Piece<'a>, below: &[Line]) -> bool {
        let next =
            || below.iter().map(|line| line.raw.trim()).find(|raw| !raw.is_empty() && !raw.starts_with("\\label"));
        let is_below = at.line.raw.trim_start().starts_with("\\caption")
            && next().is_some_and(|raw| raw.starts_with("\\end{table"));
        let Some((table, run)) =
            self.table.filter(|_| is_below).and_then(|table| Some((table, mentioned_run(at.text)?)))
        else {
            return false;
        };
        self.open_section(None, Some(Ok(run)));
        self.sheet.answers[table].address = self.address.clone();
        true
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
