//! Walks a sheet's lines, keeping track of the heading and the table that each falls under.

mod answers;
mod blocks;
mod rows;

use crate::number::Number;
use crate::run_name::RunName;
use crate::sheet::header::Header;
use crate::sheet::statements::mentioned_run;
use crate::sheet::steps::pass_bound;
use crate::sheet::summary::Summary;
use crate::sheet::{Address, Body, Cell, Column, Firmness, Row, Sheet, item, ticked};
use crate::syntax::{Diagnostic, Line, Piece, Rule, Topic, parse};

#[derive(Default)]
struct Reader<'a> {
    sheet: Sheet<'a>,
    /// What the headings so far say.
    address: Address<'a>,
    /// The answer that holds this section's table.
    table: Option<usize>,
    header: Option<Header<'a>>,
    summary: Option<Summary>,
    /// For the next row.
    pass: Option<(Number, Piece<'a>)>,
    after_a_break: bool,
    /// The lists that a line above the header gave, for the first row.
    initial: Vec<(Column, Cell<'a>)>,
    block: blocks::Block,
    /// A label or a topic whose value may be on the lines below.
    awaited: Option<(Option<Topic>, Option<&'a str>)>,
    /// The last line of prose, which may say whose table comes next.
    last_prose: Option<&'a str>,
    runs_on: Option<RunsOn>,
    /// Whether prose still follows the last answer.
    is_followed: bool,
    /// The last answer's follower that is only an algorithm's name. It is a heading if anything comes under it.
    may_head: Option<usize>,
    /// What has been answered under this heading.
    topics: Vec<Topic>,
    /// How many numbered lines have stood under the awaited topic.
    items: usize,
}

/// What the line above left unfinished.
#[derive(Clone, Copy)]
enum RunsOn {
    /// A short answer that ends in a comma or an arrow.
    Value,
    /// A step's field that does.
    Field(Column),
    /// A bare `OPEN:`, or another such field, which has an entry to a line below it.
    Down(Column),
}

pub(super) fn read<'a>(lines: &'a [Line<'a>]) -> Sheet<'a> {
    let mut reader = Reader::default();
    for (index, line) in lines.iter().enumerate() {
        reader.line(Piece { line, text: line.text.trim() }, &lines[index + 1..]);
    }
    let mut sheet = reader.sheet;
    sheet.answers.retain_mut(|answer| {
        let Body::Table(table) = &mut answer.body else { return true };
        table.rows.retain(|row| !row.is_blank());
        sheet.has_an_empty_table |= table.rows.is_empty() && table.has_a_header;
        let has_open = table.rows.iter().any(|row| row.cell(Column::Open).is_some());
        // The steps of a climb may have only `Current:` and `Neighbours:`.
        let has_neighbours = |row: &&Row| row.cell(Column::Pick).is_some() && row.cell(Column::Children).is_some();
        if let Some(first) = table.rows.first().filter(has_neighbours).filter(|_| !has_open && table.fault.is_none()) {
            table.fault =
                Some(first.at.error("These steps have no OPEN.").hint("Give each a line such as `OPEN: A, B`."));
        }
        if !has_open && table.fault.is_none() {
            sheet.passed_over.extend(table.rows.drain(..).map(|row| row.at));
        }
        !table.rows.is_empty()
    });
    sheet
}

/// Whether a list runs on to the next line. A spreadsheet's padding does not.
fn is_unfinished(line: &str) -> bool {
    line.trim_end().ends_with([',', '→', '>']) && !line.contains(",,") && !line.trim_end().ends_with("\",")
}

const PADDING: [char; 7] = [' ', '\t', ',', ';', '|', '"', '*'];

/// A line such as `name: …`, as its key and its value.
pub(super) fn keyed(at: Piece<'_>) -> Option<(Rule, Piece<'_>)> {
    let mut parts = parse(Rule::sheet_key, at.text)?;
    Some((parts.next()?.as_rule(), at.part(parts.next()?.as_str().trim_matches(PADDING))))
}

impl<'a> Reader<'a> {
    fn line(&mut self, at: Piece<'a>, below: &'a [Line<'a>]) {
        let runs_on = self.runs_on.take();
        // A spreadsheet pads every line to the width of its widest.
        let trimmed = at.part(at.text.trim_end_matches([',', ';', '\t', ' ']));
        if trimmed.text.is_empty() {
            self.summary = None;
            return;
        }
        // A Markdown quote is the question or an explanation, never the student's own answer.
        if at.text.starts_with('>') {
            return self.sheet.passed_over.push(at);
        }
        if self.about_the_pick(at, below) || self.caption(at, below) {
            return;
        }
        let is_usual = self.usual_row(at) || parse(Rule::usual_line, at.text).is_some() && self.statements(at, trimmed);
        if is_usual || parse(Rule::idle_line, at.text).is_some() || self.summary_row(at) || self.header(at) {
            return;
        }
        if let Some((bound, more)) = pass_bound(at.text, self.lists_values()) {
            self.pass = Some((bound, at));
            self.block.takes_fields = false;
            if more.is_some_and(|more| !self.step(at.part(more), below)) {
                self.prose(trimmed);
            }
        } else if self.is_a_tick_list(trimmed)
            || !(self.key(trimmed)
                || self.step(at, below)
                || self.numbered_item(trimmed, below.first())
                || self.claim_as_heading(trimmed, below)
                || self.statements(at, trimmed)
                || self.row(at)
                || self.run_on(at, runs_on))
        {
            self.prose(trimmed);
        }
    }

    /// Under a label, `A*: yes` ticks an option and is not the path of A*.
    fn is_a_tick_list(&self, at: Piece) -> bool {
        self.header.is_none() && (self.awaited.is_some() || self.is_followed) && ticked(at.text).is_some()
    }

    fn key(&mut self, at: Piece<'a>) -> bool {
        let Some((rule, value)) = keyed(at) else { return false };
        match rule {
            _ if parse(Rule::no_answer, value.text).is_some() => {}
            Rule::sheet_name => {
                let typed = Some(at.line.raw_value().trim_matches(PADDING))
                    .filter(|name| !name.is_empty() && !name.contains('\\'));
                self.sheet.name.get_or_insert(typed.unwrap_or(value.text));
            }
            Rule::sheet_exercise => {}
            _ => self.heading(value.text),
        }
        true
    }

    fn heading(&mut self, words: &'a str) {
        let headings = &mut self.address.headings;
        headings.drain(..headings.len().saturating_sub(7));
        headings.push(words);
    }

    fn open_section(&mut self, label: Option<String>, run: Option<Result<RunName, Diagnostic>>) {
        self.topics.clear();
        self.address.label_is_newer = run.is_none();
        self.address.label = label.or(self.address.label.take());
        self.address.run = run.or(self.address.run.take());
        (self.table, self.header, self.summary, self.block) = Default::default();
        self.initial.clear();
    }

    /// Joins a line to the list that the line above left unfinished.
    fn run_on(&mut self, at: Piece<'a>, from: Option<RunsOn>) -> bool {
        match (from, self.sheet.answers.last_mut().map(|answer| &mut answer.body)) {
            (Some(RunsOn::Value), Some(Body::Value(value))) => value.append(at.text),
            (Some(RunsOn::Value) | None, _) => return false,
            (Some(RunsOn::Down(column)), _) => return self.run_down(at, column),
            (Some(RunsOn::Field(column)), _) => {
                self.last_row_mut().into_iter().for_each(|row| row.append(column, at.text))
            }
        }
        self.runs_on = from.filter(|_| is_unfinished(at.text));
        true
    }

    /// Takes a line under a bare `OPEN:`, or another such field, as one of its entries.
    fn run_down(&mut self, at: Piece<'a>, column: Column) -> bool {
        let (entry, has_a_bullet) = item(at.text);
        if !(has_a_bullet || parse(Rule::wordless, entry).is_some() || !entry.contains(' ')) {
            return false;
        }
        // With no picks and no steps, the lines under `OPEN:` are its states one after another.
        let is_a_list = !has_a_bullet || entry.starts_with(['[', '{']) || entry.contains(", ");
        let is_begun = |row: &Row| row.cell(Column::Pick).is_none() && !row.text(column).is_empty();
        if column == Column::Open
            && is_a_list
            && self.block.number.is_none()
            && self.rows().last().is_some_and(is_begun)
        {
            let mut row = Row::new(at);
            row.set(column, at.part(entry).into());
            self.add_row(row);
        } else if let Some(row) = self.last_row_mut() {
            row.append(column, &format!(", {entry}"));
        }
        self.runs_on = Some(RunsOn::Down(column));
        true
    }

    fn prose(&mut self, at: Piece<'a>) {
        let is_a_heading = at.text.starts_with('#');
        let introduces = is_a_heading || at.text.ends_with(':') && at.text.len() < 80;
        if is_a_heading || at.text.len() < 40 {
            self.heading(at.text.trim_matches(['#', ' ', ':']));
        }
        if let Some(run) = introduces.then(|| mentioned_run(at.text)).flatten() {
            (self.awaited, self.is_followed) = (None, false);
            return self.open_section(None, Some(Ok(run)));
        }
        if is_a_heading || !self.awaited_value(at, Firmness::IfItReads) {
            self.sheet.passed_over.push(at);
            self.is_followed &= !is_a_heading;
            self.follow(at);
        }
        self.last_prose = Some(at.text);
    }
}
