//! Walks a sheet's lines, keeping track of the heading and the table that each falls under.

use super::columns::Delimiter;
use super::statements::{self, Statement, mentioned_run};
use super::steps::{StepLine, pass_bound};
use super::summary::Summary;
use super::table::Header;
use super::{Address, Answer, Body, Column, Firmness, Row, Sheet, Table, item, ticked};
use crate::number::Number;
use crate::search::{Algorithm, Setting};
use crate::syntax::{Diagnostic, Line, Piece, Rule, RunName, Topic, parse};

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
    /// Whether the last row is a step that further fields may join.
    in_step: bool,
    step_number: Option<u64>,
    /// A label or a topic whose value may be on the lines below.
    awaited: Option<(Option<Topic>, Option<&'a str>)>,
    /// The last line of prose, which may say whose table comes next.
    last_prose: Option<&'a str>,
    /// Whether the line above ended a value, or a field of this column, with a comma or an arrow.
    runs_on: Option<Option<Column>>,
    /// Whether prose still follows the last answer.
    is_followed: bool,
    /// The last answer's follower that is only an algorithm's name. It is a heading if anything comes under it.
    may_head: Option<usize>,
    /// What has been answered under this heading.
    topics: Vec<Topic>,
    /// Whether the field that runs on is a list with an entry to a line.
    runs_down: bool,
    /// How many numbered lines have stood under the awaited topic.
    items: usize,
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
        let has_open = table.rows.iter().any(|row| row.cell(Column::Open).is_some());
        if !has_open && table.fault.is_none() {
            sheet.passed_over.extend(table.rows.drain(..).map(|row| row.at));
        }
        !table.rows.is_empty()
    });
    sheet
}

/// Whether a list runs on to the next line. A spreadsheet's padding does not.
fn is_unfinished(line: &str) -> bool {
    line.trim_end().ends_with([',', '→', '>']) && !line.contains(",,")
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
        if self.usual_row(at) || parse(Rule::idle_line, at.text).is_some() || self.summary_row(at) || self.header(at) {
            return;
        }
        if let Some((bound, has_more)) = pass_bound(at.text, self.lists_values()) {
            (self.pass, self.in_step) = (Some((bound, at)), false);
            if has_more {
                self.prose(trimmed);
            }
        } else if self.header.is_none()
            && (self.awaited.is_some() || self.is_followed)
            && ticked(trimmed.text).is_some()
        {
            self.prose(trimmed);
        } else if !(self.key(trimmed)
            || self.step(at, below.first())
            || self.numbered_item(trimmed)
            || self.claim_as_heading(trimmed, below)
            || self.statements(at, trimmed)
            || self.row(at)
            || self.run_on(at, runs_on))
        {
            self.prose(trimmed);
        }
    }

    /// Whether nodes are being given their values, so that `D=4` is one more.
    fn lists_values(&self) -> bool {
        let last = self.sheet.answers.last().filter(|_| self.is_followed);
        let last_line = last.map(|last| last.followers.last().unwrap_or(&last.at).text);
        matches!(self.awaited, Some((Some(Topic::HValues | Topic::TrueCosts), _)))
            || last.is_some_and(|last| matches!(last.topic, None | Some(Topic::HValues | Topic::TrueCosts)))
                && last_line.is_some_and(|line| line.contains('='))
    }

    /// Under `Path:`, the lines `1. S` and `2. A` are its nodes, and not the first two questions.
    fn numbered_item(&mut self, at: Piece<'a>) -> bool {
        let is_next = matches!(self.awaited, Some((Some(Topic::Path | Topic::Order | Topic::Moves), _)))
            && at.text.strip_prefix(&(self.items + 1).to_string()).is_some_and(|after| after.starts_with(['.', ')']))
            && matches!(item(at.text), (text, true) if !text.contains([':', '*']) && mentioned_run(text).is_none());
        self.items += usize::from(is_next);
        is_next && self.awaited_value(at, Firmness::Firm)
    }

    /// `Admissible` above `No` is the question, and not a yes.
    fn claim_as_heading(&mut self, at: Piece<'a>, below: &[Line]) -> bool {
        let Some(topic) = parse(Rule::only_a_claim, at.text)
            .and_then(|mut parts| parts.find_map(|part| crate::syntax::topic(part.as_rule())))
        else {
            return false;
        };
        let next = below.iter().find(|line| !line.is_blank());
        let is_answered = next.is_some_and(|next| super::Verdict::read(item(next.text.trim()).0, topic).is_some());
        if is_answered {
            self.awaited = Some((Some(topic), None));
        }
        is_answered
    }

    fn add_answer(&mut self, answer: Answer<'a>) {
        let is_under_it = answer.topic.is_some_and(Topic::is_of_a_run);
        if let Some((heading, last)) = self.may_head.take().filter(|_| is_under_it).zip(self.sheet.answers.last_mut()) {
            last.followers.truncate(heading);
        }
        self.is_followed = matches!(answer.body, Body::Value(_));
        self.sheet.answers.push(answer);
    }

    /// Notes a line as following the last answer, and returns its place among those that do.
    fn follow(&mut self, at: Piece<'a>) -> Option<usize> {
        let followers = &mut self.sheet.answers.last_mut().filter(|_| self.is_followed)?.followers;
        followers.push(at);
        Some(followers.len() - 1)
    }

    /// The usual row needs no other reading tried: it is numbered, or has no word that could begin anything else.
    fn usual_row(&mut self, at: Piece<'a>) -> bool {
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

    fn header(&mut self, at: Piece<'a>) -> bool {
        if let Some(summary) = Summary::read(at.text) {
            (self.summary, self.header) = (Some(summary), None);
            return true;
        }
        let Some(header) = Header::read(&at.line.text) else { return false };
        let table = self.table(at);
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

    fn rows(&mut self) -> &mut [Row<'a>] {
        match self.table.map(|index| &mut self.sheet.answers[index].body) {
            Some(Body::Table(table)) => &mut table.rows,
            _ => &mut [],
        }
    }

    fn add_row(&mut self, row: Row<'a>) {
        let at = row.at;
        self.table(at);
        let row = Row { pass: self.pass.take(), follows_a_break: std::mem::take(&mut self.after_a_break), ..row };
        self.table(at).rows.push(row);
    }

    fn row(&mut self, at: Piece<'a>) -> bool {
        let Some(row) = self.header.as_ref().and_then(|header| header.row(at)) else { return false };
        self.last_prose = None;
        let is_after_a_break = self.after_a_break || self.pass.is_some();
        match self.rows().last_mut().filter(|last| !is_after_a_break && last.runs_on_into(&row)) {
            Some(last) => last.take_in(&row),
            None if row.is_blank() => {}
            None => self.add_row(row),
        }
        true
    }

    fn step(&mut self, at: Piece<'a>, next: Option<&'a Line<'a>>) -> bool {
        let Some(step) = StepLine::read(at) else { return false };
        let is_a_row = self.header.as_ref().is_some_and(|header| header.delimiter.is_in(at.text));
        if is_a_row && (step.may_be_prose || step.fields.iter().all(|field| field.0 != Column::Open)) {
            return false;
        }
        let lacks = |row: &Row| step.fields.iter().all(|field| row.cell(field.0).is_none());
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
        if let Some(row) = self.rows().last_mut() {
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

    /// Whether `Visited: …` or `Expanded: …` is a field of a step here, and not the order.
    fn is_inside_a_step(&mut self, step: &StepLine, joins: bool, next: Option<&'a Line<'a>>) -> bool {
        let column = step.fields[0].0;
        let is_usual =
            matches!(self.rows(), [_]) || matches!(self.rows(), [.., before, _] if before.cell(column).is_some());
        let next = next.and_then(|line| StepLine::read(Piece { line, text: line.text.trim() }));
        let open_follows = next
            .is_some_and(|next| !next.is_marked && next.fields.first().is_some_and(|field| field.0 == Column::Open));
        joins && is_usual || open_follows || step.has_step_word
    }

    fn statements(&mut self, whole: Piece<'a>, at: Piece<'a>) -> bool {
        let Some((statements, rest)) = statements::read(at) else { return false };
        if statements.first().is_some_and(|first| self.is_a_row(whole, first)) {
            return false;
        }
        for statement in statements {
            self.statement(statement, at.text.starts_with('#'));
        }
        if !rest.is_empty() {
            self.sheet.passed_over.push(at.part(rest));
            self.follow(at.part(rest));
        }
        if is_unfinished(whole.text) && self.header.is_none() {
            self.runs_on = Some(None);
        }
        true
    }

    /// Tells the rows `2.  A  B, C` and `| - | (S) |` from the answers `2. S, A, G` and `(a) S, A, G`.
    fn is_a_row(&mut self, line: Piece, first: &Statement) -> bool {
        let waiting = self.rows().last().map(|row| row.text(Column::Open).to_string());
        let Some(header) = self.header.as_ref().filter(|header| header.delimiter.is_in(line.text)) else {
            return false;
        };
        let (cells, label) = (header.delimiter.split(line.text), first.at.text);
        let is_only_a_label = first.run.is_none() && first.topic.is_none() && parse(Rule::label_word, label).is_none();
        let label_fills_a_cell = !cells[0].trim().contains(' ') && cells.len() >= header.width().min(3);
        // A node may be called `q1` or `Path`, and a row of LaTeX may begin `B & B`.
        let is_waiting = |open: String| open.split(|c: char| !c.is_alphanumeric()).any(|node| node == cells[0].trim());
        let begins_with_a_node = cells.len() == header.width()
            && !header.delimiter.is_common()
            && (waiting.map_or(self.after_a_break, is_waiting) && header.delimiter == Delimiter::Pipe
                || header.delimiter == Delimiter::Ampersand && line.line.raw.contains("\\\\"));
        begins_with_a_node || is_only_a_label && (label_fills_a_cell || !header.delimiter.is_common())
    }

    fn statement(&mut self, mut statement: Statement<'a>, is_a_heading: bool) {
        if let (true, None, Some(words)) = (is_a_heading, &statement.run, statement.value) {
            statement.run = mentioned_run(words.text).map(Ok);
            self.heading(words.text);
        }
        // `DFID depth=2` heads a pass, not another run.
        if let Some(Ok(RunName { algorithm: Some(Algorithm::Dfid), settings })) = &mut statement.run
            && let Some(Setting::Depth(depth)) = settings.pop_if(|setting| matches!(setting, Setting::Depth(_)))
        {
            self.pass = Some((Number::whole(depth.into()), statement.at));
            if self.address.run == statement.run {
                return;
            }
        }
        // Under `Shortest:`, a line with just `A*` may be the answer, or more of it.
        let is_only_a_name = statement.label.is_none() && statement.topic.is_none() && statement.value.is_none();
        let line = statement.at.part(statement.at.line.text.trim());
        let may_answer = is_only_a_name && !is_a_heading;
        if may_answer && !self.awaited_value(line, Firmness::IfAsked) && !line.text.ends_with(':') {
            self.may_head = self.follow(line);
        }
        self.is_followed &= may_answer;
        let in_passing = statement.run.take_if(|_| statement.is_in_passing);
        // "Now the same with DFS" above a second path does for a heading.
        let is_repeated = statement.topic.is_some_and(|topic| topic.is_of_a_run() && self.topics.contains(&topic));
        if is_repeated && statement.label.is_none() && statement.run.is_none() && !statement.is_in_passing {
            statement.run =
                self.last_prose.filter(|line| parse(Rule::moving_on, line).is_some()).and_then(mentioned_run).map(Ok);
        }
        if statement.label.is_some() || statement.run.is_some() {
            self.open_section(statement.label.take(), statement.run.take());
        }
        self.topics.extend(statement.topic.filter(|topic| !self.topics.contains(topic)));
        self.items = 0;
        (self.in_step, self.last_prose) = (false, None);
        let last_topic = self.sheet.answers.last().and_then(|answer| answer.topic);
        self.address.follows_a_shortest_path =
            last_topic == Some(Topic::ShortestPath) && statement.at.text.starts_with(['m', 'M']);
        let is_labelled = statement.after_label.is_some();
        let (value, firmness) = match (statement.value, statement.after_label.filter(|words| !words.text.is_empty())) {
            (Some(value), _) if statement.topic != Some(Topic::Trace) && !is_a_heading => {
                (Some(value), statement.firmness)
            }
            // In `Q4: A*`, the name heads a section or is itself the answer.
            (value, words) => (words.or(value), Firmness::IfAsked),
        };
        let topic = statement.topic.filter(|_| firmness != Firmness::IfAsked);
        let is_open_ended = statement.value.is_none() || firmness != Firmness::Firm;
        self.awaited = (is_open_ended && (is_labelled || statement.value.is_none() && statement.topic.is_some()))
            .then_some((statement.topic.filter(|_| statement.value.is_none()), statement.argument));
        if let Some(value) = value.filter(|_| firmness != Firmness::IfAsked || is_labelled) {
            let mut address = self.address.clone();
            if in_passing.is_some() {
                (address.run, address.label_is_newer) = (in_passing, false);
            }
            let answer = Answer::new(address, topic, firmness, statement.at, Body::Value(value.into()));
            self.add_answer(Answer { argument: statement.argument, after_label: statement.after_label, ..answer });
        }
    }

    fn open_section(&mut self, label: Option<String>, run: Option<Result<RunName, Diagnostic>>) {
        self.topics.clear();
        self.address.label_is_newer = run.is_none();
        self.address.label = label.or(self.address.label.take());
        self.address.run = run.or(self.address.run.take());
        (self.table, self.header, self.summary, self.step_number, self.in_step) = (None, None, None, None, false);
    }

    /// Joins a line to the list that the line above left unfinished.
    fn run_on(&mut self, at: Piece<'a>, from: Option<Option<Column>>) -> bool {
        let (entry, has_a_bullet) = from.map_or(("", false), |_| item(at.text));
        let is_an_entry = has_a_bullet || parse(Rule::wordless, entry).is_some() || !entry.contains(' ');
        match (from, self.sheet.answers.last_mut().map(|answer| &mut answer.body)) {
            (Some(None), Some(Body::Value(value))) => value.append(at.text),
            (Some(Some(_)), _) if self.runs_down && !is_an_entry => return false,
            (Some(Some(column)), _) => {
                let more = if self.runs_down { format!(", {entry}") } else { at.text.to_string() };
                self.rows().last_mut().into_iter().for_each(|row| row.append(column, &more))
            }
            _ => return false,
        }
        self.runs_on = from.filter(|from| is_unfinished(at.text) || from.is_some() && self.runs_down);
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

    /// Takes the line as the value of the label or topic above it, if one is waiting.
    fn awaited_value(&mut self, at: Piece<'a>, firmness: Firmness) -> bool {
        let Some((topic, argument)) = self.awaited else { return false };
        let body = Body::Value(at.part(item(at.text).0).into());
        self.add_answer(Answer {
            argument,
            is_loose: true,
            ..Answer::new(self.address.clone(), topic, firmness, at, body)
        });
        self.runs_on = is_unfinished(&at.line.text).then_some(None);
        true
    }

    fn summary_row(&mut self, at: Piece<'a>) -> bool {
        let answers = self.summary.as_ref().and_then(|summary| summary.row(at, &self.address.headings));
        answers.map(|answers| self.sheet.answers.extend(answers)).is_some()
    }
}
