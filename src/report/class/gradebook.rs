//! A row for each submission and a column for each question.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};
use rustc_hash::FxHashMap;

use super::{Submission, review};
use crate::report::render::printable;
use crate::report::words;
use crate::syntax::Diagnostic;

enum Cell {
    Text(String),
    Marks(Option<f64>),
}

/// Every label, in the order first met.
pub(super) struct Labels<'a> {
    pub all: Vec<&'a str>,
    columns: FxHashMap<&'a str, usize>,
}

impl<'a> Labels<'a> {
    pub fn of(submissions: &'a [Submission]) -> Labels<'a> {
        let (mut all, mut columns) = (Vec::new(), FxHashMap::default());
        for (question, _) in submissions.iter().flat_map(Submission::questions) {
            columns.entry(question.label.as_str()).or_insert_with(|| {
                all.push(question.label.as_str());
                all.len() - 1
            });
        }
        Labels { all, columns }
    }

    /// A submission's marks under each label.
    pub fn marks(&self, submission: &Submission) -> Vec<Option<f64>> {
        let mut marks = vec![None; self.all.len()];
        submission.questions().for_each(|(question, score)| marks[self.columns[&*question.label]] = score.marks());
        marks
    }
}

fn rows(submissions: &[Submission]) -> impl Iterator<Item = Vec<Cell>> {
    let (labels, text) = (Labels::of(submissions), |text: &str| Cell::Text(printable(text).into_owned()));
    let header = ["student", "id", "status", "grade", "out_of"]
        .iter()
        .chain(&labels.all)
        .chain(&["late", "exercise", "file", "note"]);
    let header = header.map(|heading| text(heading)).collect();
    let row = move |submission: &Submission| {
        let mut row = vec![text(&submission.name), text(&submission.id), text(submission.status().id())];
        row.extend(
            [submission.grade(), submission.out_of()].into_iter().chain(labels.marks(submission)).map(Cell::Marks),
        );
        let late = submission.is_late.map_or("", |is_late| if is_late { "yes" } else { "no" });
        let exercise = submission.paper.as_ref().map_or("", |paper| &paper.id);
        row.extend([late, exercise, &submission.file, &review::note(submission)].map(text));
        row
    };
    [header].into_iter().chain(submissions.iter().map(row))
}

/// The header and the rows as text, for a CSV file.
pub fn text(submissions: &[Submission]) -> impl Iterator<Item = impl Iterator<Item = String>> {
    rows(submissions).map(|row| {
        row.into_iter().map(|cell| match cell {
            Cell::Text(text) => text,
            Cell::Marks(marks) => marks.map(words::marks).unwrap_or_default(),
        })
    })
}

pub fn xlsx(submissions: &[Submission]) -> Result<Vec<u8>, Diagnostic> {
    workbook(submissions).map_err(|error| Diagnostic::new(format!("The gradebook cannot be made a workbook: {error}")))
}

fn workbook(submissions: &[Submission]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed date keeps the file the same on every run.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let sheet = workbook.add_worksheet().set_name("Marks")?;
    let (bold, plain, mut last) = (Format::new().set_bold(), Format::new(), (0, 0));
    for (row, cells) in (0..).zip(rows(submissions)) {
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            last = (row, column);
            match cell {
                Cell::Text(text) if !text.is_empty() => sheet.write_string_with_format(
                    row,
                    column,
                    words::brief_message(&text),
                    if row == 0 { &bold } else { &plain },
                )?,
                Cell::Marks(Some(marks)) => sheet.write_number(row, column, words::round_marks(marks))?,
                _ => continue,
            };
        }
    }
    sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, last.0, last.1)?.set_autofit_max_width(420).autofit();
    workbook.save_to_buffer()
}
