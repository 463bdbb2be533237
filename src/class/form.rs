//! A form's spreadsheet: a row for each student and a column for each question.

use std::ops::Range;

use super::document::one_line;
use super::roster::Who;
use super::row::{Row, heading};
use super::table::{self, Table, Tables};
use super::time::Time;
use super::typed::make_unreadable;
use super::workbook::dated;
use super::{numbers, safe_csv};
use crate::check::{Checker, Marked, Verdict};
use crate::exercise::{Exercise, Question};
use crate::run_name::RunName;
use crate::sheet::{mentioned_runs, mentioned_topics};
use crate::syntax::{Diagnostic, Errors, Rule, Topic, label_key, parse, plain};

pub struct Form {
    table: Table,
    who: Who,
    columns: Vec<(usize, Heading)>,
    times: Vec<Option<Time>>,
    exercise: Option<usize>,
}

/// What a column's heading says of its question. The surer kinds come first.
enum Heading {
    /// `Response 3`, where `Question 3` is the question's own text.
    Response(String),
    /// `Q3`, `1b) The path`
    Label(String),
    /// `Which path does A* return?`
    Words(Option<RunName>, Vec<Topic>),
}

impl Heading {
    fn read(text: &str) -> Option<Heading> {
        let (text, bare) = (plain(text.trim()), heading(text));
        let lower = text.to_lowercase();
        // A quiz adds columns of its own for each question.
        let is_the_forms_own = ["points -", "feedback -", "right answer"].iter().any(|start| lower.starts_with(start))
            || ["[score]", "[feedback]"].iter().any(|end| lower.ends_with(end));
        if is_the_forms_own {
            return None;
        }
        if let Some(number) = bare.strip_prefix("response").filter(|number| number.parse::<u32>().is_ok()) {
            return Some(Heading::Response(number.to_string()));
        }
        let as_a_label = format!("{text})");
        let is_short = text.len() <= 4 && text.starts_with(|c: char| c.is_ascii_digit());
        if let Some(label) = parse(Rule::label, if is_short { &as_a_label } else { &text }) {
            return Some(Heading::Label(label_key(label.as_str())));
        }
        let mut runs = mentioned_runs(&text);
        let (run, mut topics) = (runs.next(), mentioned_topics(&text));
        if topics.is_empty() && run.is_some() {
            topics = vec![Topic::Trace, Topic::Path, Topic::Order];
        }
        (!topics.is_empty() && runs.next().is_none()).then_some(Heading::Words(run, topics))
    }

    fn rank(&self) -> usize {
        match self {
            Heading::Response(_) => 0,
            Heading::Label(_) => 1,
            Heading::Words(..) => 2,
        }
    }

    /// The one question that it can mean.
    fn question(&self, exercise: &Exercise) -> Option<usize> {
        let fits = |question: &Question| match self {
            Heading::Response(label) | Heading::Label(label) => label_key(&question.label) == *label,
            Heading::Words(name, topics) => {
                let run = name.as_ref().map(|name| exercise.parts[question.part].run(name).ok());
                let has_its_run = run.is_none_or(|run| run.is_some() && run.as_ref() == question.ask.run());
                topics.contains(&question.ask.topic()) && has_its_run
            }
        };
        let mut fitting = (0..exercise.questions.len()).filter(|&at| fits(&exercise.questions[at]));
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

fn headings(header: &Row) -> Vec<(usize, Heading)> {
    header.cells.iter().enumerate().filter_map(|(column, text)| Some((column, Heading::read(text)?))).collect()
}

/// Whether the header is only the first line of one student's sheet, such as `Name, A. Student, Question 1`.
fn is_one_sheet(table: &Table) -> bool {
    let heads = |row: &Row, rule| {
        row.cells.iter().any(|cell| {
            cell.len() < 40
                && !cell.contains('\n')
                && parse(rule, cell.trim()).is_some_and(|found| found.as_str() == cell.trim())
        })
    };
    let begins_an_answer =
        |row: &Row| Heading::read(&row.get(Some(0))).is_some() && row.get(Some(0)).contains(char::is_alphabetic);
    let top = &table.rows[..table.rows.len().min(50)];
    top.iter()
        .any(|row| heads(row, Rule::column_open) && (heads(row, Rule::column_closed) || heads(row, Rule::column_pick)))
        || table.header.column(&["name", "student"]) == Some(0)
            && headings(&table.header).len() == 1
            && top.iter().all(begins_an_answer)
}

/// Which column answers each question of an exercise.
pub struct Columns(Vec<Result<usize, Diagnostic>>);

impl Form {
    /// A form for each table that heads columns for a student and for a question, and why any rows may be missing
    /// from them. Nothing, if the file is no form.
    pub fn parse(bytes: &[u8]) -> Vec<Result<Form, Diagnostic>> {
        let known = |row: &Row| match Who::of(row).count() {
            0 => 0,
            who => Some(headings(row).len()).filter(|&questions| questions > 0).map_or(0, |questions| who + questions),
        };
        let Tables { mut found, unheaded, unclosed_quote } = Tables::parse(bytes, known).unwrap_or_default();
        if let Some(fault) = unclosed_quote {
            return vec![Err(fault)];
        }
        found.retain(|table| !table.rows.is_empty());
        if found.iter().all(is_one_sheet) {
            return Vec::new();
        }
        found.into_iter().map(Form::of).map(Ok).chain(unheaded.iter().map(|name| Err(table::unheaded(name)))).collect()
    }

    fn of(table: Table) -> Form {
        let header = &table.header;
        let sent =
            header.column(&["timestamp", "completiontime", "completed", "submitted", "submittedat", "time", "date"]);
        let mut times: Vec<_> = table.rows.iter().map(|row| Time::read(&dated(row.get(sent)), true)).collect();
        Time::settle(&mut times);
        Form { who: Who::of(header), columns: headings(header), exercise: header.column(&["exercise"]), times, table }
    }

    /// Where each row is: `7`, or `Section 2:7`.
    pub fn places(&self) -> impl Iterator<Item = String> {
        let place =
            |row: &Row| row.worksheet.as_ref().map_or(row.line.to_string(), |name| format!("{name}:{}", row.line));
        self.table.rows.iter().map(place)
    }

    /// A row's ids, the surest first, and its name.
    pub fn who(&self, row: usize) -> (Vec<String>, String) {
        (self.who.ids(&self.table.rows[row]), self.who.name(&self.table.rows[row]))
    }

    pub fn time(&self, row: usize) -> Option<Time> {
        self.times[row]
    }

    pub fn exercise(&self, row: usize) -> Option<String> {
        Some(self.table.rows[row].get(self.exercise)).filter(|id| !id.is_empty())
    }

    pub fn columns(&self, exercise: &Exercise) -> Columns {
        let mut found = vec![Vec::new(); exercise.questions.len()];
        for (column, heading) in &self.columns {
            heading.question(exercise).into_iter().for_each(|at| found[at].push((heading.rank(), *column)));
        }
        let only = |(mut found, question): (Vec<(usize, usize)>, &Question)| {
            found.sort_unstable();
            let how_many = match found[..] {
                [] => "no column",
                [first, second, ..] if first.0 == second.0 => "two columns",
                [first, ..] => return Ok(first.1),
            };
            let hint = format!("Begin the heading of just one column with `{}`.", question.label);
            Err(Diagnostic::new(format!("The form has {how_many} for this question.")).hint(hint))
        };
        Columns(found.into_iter().zip(&exercise.questions).map(only).collect())
    }

    /// Checks a row, and gives the sheet that it was made into.
    pub fn check(
        &self,
        row: usize,
        columns: &Columns,
        exercise: &Exercise,
        checker: &Checker,
    ) -> Result<(Marked, String), Errors> {
        let (row, questions) = (&self.table.rows[row], &exercise.questions);
        if questions.is_empty() {
            return Err(Diagnostic::new("A form cannot be marked against an exercise with no `ask`.").into());
        }
        if let Some(spill) = self.table.spill(row) {
            return Err(spill.into());
        }
        // Tables go last, so that a path repeated under one never stands in for the path's own cell.
        let mut order: Vec<usize> = (0..questions.len()).collect();
        order.sort_by_key(|&at| questions[at].ask.topic() == Topic::Trace);
        let (mut text, mut line) = (String::new(), 1);
        let mut places: Vec<Result<Range<usize>, Diagnostic>> = vec![Ok(0..0); questions.len()];
        for at in order {
            let cell = columns.0[at].clone().map(|column| row.cells.get(column).map_or("", |cell| cell));
            places[at] = cell.and_then(|cell| answer(exercise, &questions[at], cell)).map(|answer| {
                let lines = line..line + answer.matches('\n').count();
                line = lines.end;
                text += &answer;
                lines
            });
        }
        let mut marked = checker.check(&text).map_err(|errors| match places.iter().find(|place| place.is_err()) {
            Some(Err(why)) => why.clone().into(),
            _ if text.is_empty() => Diagnostic::new("This row has no answers.").into(),
            _ => errors,
        })?;
        for (answer, place) in marked.answers.iter_mut().zip(places) {
            let why = match (place, answer.verdict, answer.line) {
                (Err(why), ..) => why,
                (Ok(lines), Verdict::Missing, _) if !lines.is_empty() => {
                    Diagnostic::new("This cell was not understood.")
                }
                (Ok(lines), _, Some(line)) if !lines.contains(&line) => {
                    Diagnostic::new("Another question's cell seems to answer this one.")
                }
                _ => continue,
            };
            make_unreadable(answer, why);
        }
        marked.student = None;
        Ok((marked, text))
    }
}

/// The lines of a sheet that say what a cell says. None for a blank cell.
fn answer(exercise: &Exercise, question: &Question, cell: &str) -> Result<String, Diagnostic> {
    let (label, topic) = (&question.label, question.ask.topic());
    let lead = if label.starts_with('Q') { format!("{label}:") } else { format!("{label})") };
    if ["", "-"].contains(&cell.trim()) {
        return Ok(String::new());
    }
    if topic == Topic::Trace {
        return Ok(format!("{lead}\n{}\n\n", cell.replace("\r\n", "\n").replace('\r', "\n").trim_end()));
    }
    let value = one_line(safe_csv::unguarded(cell));
    let space = exercise.parts[question.part].space().filter(|_| numbers::lists_states(topic));
    let recovered = space.map(|space| numbers::recover(space, &value)).transpose()?.flatten();
    // A spreadsheet may show 8 as `8.00E+00`.
    let number = value
        .parse::<f64>()
        .ok()
        .filter(|_| topic == Topic::Cost && value.contains('E'))
        .map(|number| number.to_string());
    Ok(format!("{lead} {}\n", recovered.or(number).unwrap_or(value)))
}
