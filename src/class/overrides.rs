//! A person's decisions: marks for a question or for a whole submission, each with its reason.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::roster::Index;
use super::row::{Row, heading};
use super::submission::{Regrade, Submission};
use super::table::{self, Table, Tables};
use crate::syntax::{Diagnostic, Errors, fold, label_key};

/// In the column `question`, the whole submission.
pub const TOTAL: &str = "total";

pub struct Overrides {
    file: String,
    tables: Vec<Table>,
}

#[derive(Clone, Copy)]
struct Columns {
    student: Option<usize>,
    question: Option<usize>,
    marks: Option<usize>,
    reason: Option<usize>,
    file: Option<usize>,
}

impl Columns {
    fn of(header: &Row) -> Columns {
        Columns {
            student: header.column(&["student", "studentid", "id", "name", "file"]),
            question: header.column(&["question"]),
            marks: header.column(&["marks", "mark", "score", "points", "grade"]),
            reason: header.column(&["reason", "comment", "note"]),
            file: header.column(&["file"]),
        }
    }
}

/// Finds the submission that the column `student` means.
pub struct Finder<'a> {
    files: FxHashMap<&'a str, usize>,
    people: Index,
}

impl<'a> Finder<'a> {
    pub fn new<D>(submissions: &'a [Submission<D>]) -> Finder<'a> {
        let mut finder = Finder { files: FxHashMap::default(), people: Index::default() };
        for (at, submission) in submissions.iter().enumerate() {
            finder.files.insert(&submission.file, at);
            if submission.superseded_by.is_none() {
                finder.people.add(at, std::slice::from_ref(&submission.id), &submission.name);
            }
        }
        finder
    }

    fn find(&self, text: &str) -> Option<usize> {
        let by_file = self.files.get(text).copied().filter(|_| !text.is_empty());
        by_file.or_else(|| self.people.by_id(text)).or_else(|| self.people.by_name(text))
    }

    /// The plainest words that mean the submission at this place and no other.
    pub fn words<'s, D>(&self, at: usize, submission: &'s Submission<D>) -> &'s str {
        [&submission.name, &submission.id]
            .into_iter()
            .find(|text| self.find(text) == Some(at))
            .unwrap_or(&submission.file)
    }
}

/// A submission, one of its questions or else its total, and the marks or else `accept`.
type Decision = (usize, Option<usize>, Option<f64>);

impl Overrides {
    pub fn read(path: &Path) -> Result<Overrides, Errors> {
        let file = path.display().to_string();
        let known = |row: &Row| match Columns::of(row) {
            Columns { student: Some(_), question: Some(_), marks: Some(_), reason, .. } => {
                3 + usize::from(reason.is_some())
            }
            _ => 0,
        };
        let fail = |error| Errors::from(error).in_file(&file);
        let Tables { found, unheaded, .. } = Tables::read(path, known).map_err(fail)?;
        if found.is_empty() {
            let error = Diagnostic::new("These overrides lack a column `student`, `question` or `marks`.");
            return Err(fail(error.hint("Begin them with the line `student,question,marks,reason`.")));
        }
        if let Some(name) = unheaded.first() {
            return Err(fail(table::unheaded(name)));
        }
        Ok(Overrides { file, tables: found })
    }

    /// Applies every row that has marks, or else none of them. Says how many.
    pub fn apply<D>(&self, submissions: &mut [Submission<D>]) -> Result<usize, Errors> {
        let finder = Finder::new(submissions);
        let (mut decisions, mut faults, mut lines) = (Vec::new(), Vec::new(), FxHashMap::default());
        let rows = self.tables.iter().flat_map(|table| {
            let columns = Columns::of(&table.header);
            table
                .rows
                .iter()
                .filter(move |row| !row.get(columns.marks).is_empty())
                .map(move |row| (table, columns, row))
        });
        for (table, columns, row) in rows {
            match Overrides::decision(table, columns, row, &finder, submissions) {
                Ok(decision) => match lines.insert((decision.0, decision.1), row.place()) {
                    Some(line) => {
                        let error = row.error(columns.question, format!("Line {line} gives marks for this too."));
                        faults.push(error.hint("Keep one of them."));
                    }
                    None => decisions.push((decision, columns, row)),
                },
                Err(fault) => faults.push(fault),
            }
        }
        // Questions first, since `accept` takes their sum.
        decisions.sort_by_key(|(decision, ..)| decision.1.is_none());
        let mut chosen = FxHashMap::default();
        for &((at, question, given), Columns { student, marks, reason, .. }, row) in &decisions {
            let submission = &mut submissions[at];
            let Some(marks) = given.or(submission.sum()) else {
                let error = row.error(marks, "There is no total to accept, since a question has no marks.");
                faults.push(error.hint("Give those marks, or the total as a number."));
                continue;
            };
            let regrade = Regrade { marks, reason: row.get(reason) };
            match question {
                Some(question) => submission.scores[question].regrade = Some(Box::new(regrade)),
                None => {
                    submission.regrade = Some(regrade);
                    // A total for one of a student's several files is the choice of that file.
                    let earlier = submission.rivals.and_then(|rivals| chosen.insert(rivals, (at, row.place())));
                    faults.extend(earlier.map(|(_, line)| {
                        let error = row.error(student, format!("Line {line} chooses another of this student's files."));
                        error.hint("Keep one. If they are two students, give them different names or ids.")
                    }));
                }
            }
        }
        if !faults.is_empty() {
            faults.sort_by_key(Diagnostic::line);
            faults.truncate(20);
            return Err(Errors { list: faults, file: Some(self.file.clone()) });
        }
        for at in 0..submissions.len() {
            if let Some(&(counted, _)) = submissions[at].rivals.and_then(|rivals| chosen.get(&rivals)) {
                submissions[at].superseded_by = (counted != at).then(|| submissions[counted].file.clone());
            }
        }
        Ok(decisions.len())
    }

    fn decision<D>(
        table: &Table,
        columns: Columns,
        row: &Row,
        finder: &Finder,
        submissions: &[Submission<D>],
    ) -> Result<Decision, Diagnostic> {
        let Columns { student, question, marks, reason, file } = columns;
        table.spill(row).map_or(Ok(()), Err)?;
        let (who, label, value) = (row.get(student), row.get(question), row.get(marks));
        let is_whole = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if table.separator == b',' && is_whole(&value) && is_whole(&row.get(reason)) {
            let message = format!("`{}` may be the decimals of the marks, cut off at the comma.", row.get(reason));
            return Err(row.error(reason, message).hint("Write a half as 0.5, and a reason in words."));
        }
        let as_typed = student.and_then(|column| row.cells.get(column)).and_then(|cell| finder.find(cell));
        let at = as_typed.or_else(|| finder.find(&who)).ok_or_else(|| {
            let how_many = if finder.people.is_shared(&who) { "More than one" } else { "No" };
            row.error(student, format!("{how_many} submission is from `{who}`."))
                .hint("Write the name, the id or the file as the gradebook has it.")
        })?;
        let submission = &submissions[at];
        // A row from the review list is about the file that it names, and not about a later attempt.
        let about = finder.files.get(&*row.get(file)).map_or(submission, |&at| &submissions[at]);
        if let Some(file) = about.superseded_by.as_ref().or(submission.superseded_by.as_ref()) {
            let error = row.error(student, format!("This file does not count, since {file} does."));
            return Err(error.hint("Delete this row, or give the marks to that file."));
        }
        let is_it = |known: &str| label_key(known) == label_key(&label);
        let asked = submission.questions().enumerate().find(|(_, (question, _))| is_it(&question.label));
        if asked.is_none() && ![TOTAL, "all"].contains(&heading(&label).as_str()) {
            let labels: Vec<&str> =
                submission.questions().map(|(question, _)| &*question.label).chain([TOTAL]).collect();
            let error = row.error(question, format!("`{label}` is not a question of this submission."));
            return Err(error.hint(format!("Write one of: {}.", labels.join(", "))));
        }
        if asked.is_none() && heading(&value) == "accept" {
            return Ok((at, None, None));
        }
        let most = asked.map(|(_, (question, _))| question.marks).or(submission.out_of());
        let number = fold(&value).replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
        match number.filter(|&number| number >= 0.0 && most.is_none_or(|most| number <= most + 1e-9)) {
            Some(number) => Ok((at, asked.map(|asked| asked.0), Some(number))),
            None => {
                let range = most.map_or(String::new(), |most| format!(" to {most}"));
                Err(row.error(marks, format!("`{value}` is not a number of marks from 0{range}.")))
            }
        }
    }
}
