//! Filling in the Moodle worksheet or the Canvas gradebook that the tutor downloaded.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::platform::Platform;
use super::roster::{Index, Who};
use super::row::{Row, heading};
use super::safe_csv;
use super::submission::Submission;
use super::table::{Table, Tables};
use crate::syntax::{Diagnostic, Errors};

pub struct Upload {
    platform: Platform,
    table: Table,
    /// The column of grades, and what they are out of as the platform writes it.
    grades: usize,
    most: String,
    accounts: FxHashMap<String, usize>,
    people: Index,
}

pub struct Filled {
    pub csv: Vec<u8>,
    pub grades: usize,
    /// What the grades were scaled to, if the platform's maximum is not the exercise's.
    pub scaled_to: Option<f64>,
    /// The graded submissions that have no row of their own in it, or no known maximum.
    pub left_out: Vec<usize>,
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The digits that end Moodle's `Participant 12`, in whatever language.
fn participant(row: &Row) -> Option<String> {
    let cell = row.get(Some(0));
    let words = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (!words.is_empty() && words.len() < cell.len()).then(|| cell[words.len()..].to_string())
}

/// Canvas heads an assignment `Homework 1 (4321)`.
fn assignment(heading: &str) -> Option<&str> {
    let (name, id) = heading.trim().strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().ok().map(|_| name.trim())
}

impl Upload {
    /// `column` is the heading of the column to fill in, where that cannot be told.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Upload, Errors> {
        Upload::from_file(path, column).map_err(|error| Errors::from(error).in_file(path.display().to_string()))
    }

    fn from_file(path: &Path, wanted: Option<&str>) -> Result<Upload, Diagnostic> {
        let neither = || {
            Diagnostic::new("This is neither a Moodle grading worksheet nor a Canvas gradebook.")
                .hint("Give the CSV file just as it was downloaded.")
        };
        // The header is the first row. Counting its cells finds the separator.
        let tables = Tables::read(path, |row| if row.line == 1 { row.cells.len() } else { 0 })?;
        let table = tables.found.into_iter().next().ok_or_else(neither)?;
        let (header, rows) = (&table.header, &table.rows);
        let canvas_id = header.column(&["id"]).filter(|_| header.column(&["section"]).is_some());
        let platform = match canvas_id {
            Some(_) => Platform::Canvas,
            None if !rows.is_empty() && rows.iter().all(|row| participant(row).is_some()) => Platform::Moodle,
            None => return Err(neither()),
        };
        let is_a_choice = |&at: &usize| match platform {
            Platform::Canvas => assignment(&header.cells[at]).is_some(),
            // The maximum stands just after the grade.
            _ => rows.iter().all(|row| {
                number(&row.get(Some(at + 1))).is_some_and(|most| Some(most) == number(&rows[0].get(Some(at + 1))))
            }),
        };
        let choices: Vec<usize> = (1..header.cells.len()).filter(is_a_choice).collect();
        let is_called = |at: usize, name: &str| {
            [Some(&*header.cells[at]), assignment(&header.cells[at])]
                .into_iter()
                .flatten()
                .any(|it| heading(it) == heading(name))
        };
        let wanted = wanted.or(header.column(&["grade"]).filter(|_| platform == Platform::Moodle).map(|_| "grade"));
        let fitting: Vec<usize> =
            choices.iter().copied().filter(|&at| wanted.is_none_or(|name| is_called(at, name))).collect();
        let [grades] = fitting[..] else {
            let names: Vec<String> = choices.iter().map(|&at| format!("`{}`", header.get(Some(at)))).collect();
            return Err(match names.is_empty() {
                true => Diagnostic::new("No column here takes a grade in points.")
                    .hint("Set the assignment up with points, and download this again."),
                false => Diagnostic::new("It is not clear which column takes the grades.")
                    .hint(format!("Give `--column` one of: {}.", names.join(", "))),
            });
        };
        let most = match platform {
            Platform::Canvas => {
                rows.iter().find(|row| row.get(Some(0)) == "Points Possible").map(|row| row.get(Some(grades)))
            }
            _ => Some(rows[0].get(Some(grades + 1))),
        };
        let (who, mut accounts, mut people) = (Who::of(header), FxHashMap::default(), Index::default());
        for (at, row) in rows.iter().enumerate() {
            let account = if platform == Platform::Canvas { Some(row.get(canvas_id)) } else { participant(row) };
            if let Some(account) = account.filter(|account| !account.is_empty()) {
                // A student's id is never taken for the platform's own number, which it could equal by chance.
                let ids: Vec<String> =
                    who.ids(row).into_iter().filter(|id| *id != account && *id != row.get(Some(0))).collect();
                people.add(at, &ids, &who.name(row));
                accounts.insert(account, at);
            }
        }
        Ok(Upload { platform, grades, most: most.unwrap_or_default(), accounts, people, table })
    }

    fn row_of<D>(&self, submission: &Submission<D>) -> Option<usize> {
        match &submission.tag {
            Some(tag) if tag.platform == self.platform => self.accounts.get(&tag.id).copied(),
            _ => match (self.people.by_id(&submission.id), self.people.by_name(&submission.name)) {
                (Some(one), Some(other)) if one != other => None,
                (by_id, by_name) => by_id.or(by_name),
            },
        }
    }

    /// Moodle says who was late only in its worksheet, and this reads its English.
    pub fn note_lateness<D>(&self, submissions: &mut [Submission<D>]) {
        let Some(status) = self.table.header.column(&["status"]).filter(|_| self.platform == Platform::Moodle) else {
            return;
        };
        for submission in submissions {
            let status = self.row_of(submission).map(|at| self.table.rows[at].get(Some(status)));
            let status = status.filter(|status| status.starts_with("Submitted"));
            submission.is_late =
                submission.is_late.or(status.map(|status| status.split(' ').any(|word| word == "late")));
        }
    }

    /// The file with each sure grade put in. Every other row stays as the platform has it.
    pub fn fill<D>(&self, submissions: &[Submission<D>]) -> Result<Filled, Diagnostic> {
        if let Some(paper) = submissions.iter().flat_map(|it| &it.paper).find(|paper| !paper.has_ask) {
            let message = format!("`{}` has no `ask`, so its grades have no common maximum to upload.", paper.id);
            return Err(Diagnostic::new(message).hint("Add an `ask:` to mark everyone on the same questions."));
        }
        // A total that a person gave to an unread file is out of what all the others are.
        let mut maxima = submissions.iter().filter_map(Submission::out_of);
        let usual = maxima.next().filter(|&first| maxima.all(|most| most == first));
        let mut rows: Vec<Vec<String>> = self.table.rows.iter().map(|row| row.cells.clone()).collect();
        let mut filled = Filled { csv: Vec::new(), grades: 0, scaled_to: None, left_out: Vec::new() };
        let counted = || {
            submissions
                .iter()
                .enumerate()
                .filter(|(_, it)| it.superseded_by.is_none() && (it.grade().is_some() || !it.file.is_empty()))
        };
        let mut claims = vec![0; rows.len()];
        counted().filter_map(|(_, submission)| self.row_of(submission)).for_each(|row| claims[row] += 1);
        for (at, submission) in counted() {
            let Some(grade) = submission.grade() else { continue };
            let row = self.row_of(submission).filter(|&row| claims[row] == 1).map(|row| &mut rows[row]);
            let (Some(row), Some(own)) = (row, submission.out_of().or(usual)) else {
                filled.left_out.push(at);
                continue;
            };
            let scale = number(&self.most).filter(|&most| most > 0.0 && own > 0.0 && most != own);
            let grade = format!("{:.2}", scale.map_or(grade, |most| grade * most / own));
            row.resize(row.len().max(self.grades + 1), String::new());
            // Canvas marks an excused student so, and a grade would undo that.
            if row[self.grades] != "EX" {
                row[self.grades] = if self.most.contains(',') { grade.replace('.', ",") } else { grade };
                (filled.grades, filled.scaled_to) = (filled.grades + 1, scale.or(filled.scaled_to));
            }
        }
        // Canvas would set every assignment in the file back to what it was at the download, so only one is kept.
        let section = self.table.header.column(&["section"]).filter(|_| self.platform == Platform::Canvas);
        let is_kept = |&at: &usize| section.is_none_or(|section| at <= section || at == self.grades);
        let separator = if self.platform == Platform::Canvas { self.table.separator } else { b',' };
        let kept = |row: &[String]| {
            let cells =
                (0..self.table.header.cells.len()).filter(is_kept).map(|at| row.get(at).map_or("", |cell| cell));
            cells
                .map(|cell| {
                    if cell == "-" || number(cell).is_some() { cell.into() } else { safe_csv::guarded(cell.into()) }
                        .into_owned()
                })
                .collect::<Vec<_>>()
        };
        let rows = [&self.table.header.cells].into_iter().chain(&rows).map(|row| kept(row));
        filled.csv = safe_csv::records(rows.filter(|row| row.iter().any(|cell| !cell.is_empty())), separator);
        Ok(filled)
    }
}
