//! `tracemark mark`

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::input::Source;
use super::{Exit, Format, Shared, output};
use crate::class::overrides::Overrides;
use crate::class::roster::Roster;
use crate::class::upload::{Filled, Upload};
use crate::class::{self, Catalogue, FileNames, Marker, Status, Time, files, results, safe_csv};
use crate::exercise::Exercise;
use crate::report::class::{self as report, Submission, Wanted, gradebook, review};
use crate::report::{Block, Document, render, words};
use crate::syntax::{Diagnostic, Errors};

/// Mark a class: a gradebook, feedback, and a list of what needs a person
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tracemark mark --exercise quiz.txt submissions.zip\n  tracemark mark --exercise quiz.txt responses.xlsx --format csv\n  tracemark mark --roster roster.csv submissions/ --out results\n  tracemark mark --exercise quiz.txt submissions.zip --out results --upload Grades.csv"
)]
pub struct Mark {
    /// Sheets, folders, zips, or a form's spreadsheet
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The exercise that was set: a file or a bundled id (repeatable)
    #[arg(long)]
    exercise: Vec<PathBuf>,
    /// The class list, with columns id, name and perhaps exercise
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Write the gradebook, the class report and each student's feedback here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A person's marks, with columns student, question, marks and reason [default: DIR/overrides.csv]
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// A Moodle worksheet or Canvas gradebook, to be filled in as DIR/upload.csv
    #[arg(long, value_name = "FILE", requires = "out")]
    upload: Option<PathBuf>,
    /// The column of that file which takes the grades
    #[arg(long, value_name = "HEADING", requires = "upload")]
    column: Option<String>,
    /// A form's rows sent after this are late, as in '2026-03-01 17:00'
    #[arg(long, value_name = "TIME")]
    due: Option<String>,
}

const GRADEBOOK: &str = "gradebook.csv";
const WORKBOOK: &str = "gradebook.xlsx";
const REPORT: &str = "report.html";
const REVIEW: &str = "review.csv";
const UPLOAD: &str = "upload.csv";
const FEEDBACK: &str = "feedback";
const OVERRIDES: &str = "overrides.csv";

impl Mark {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow("mark", &[Format::Text, Format::Markdown, Format::Html, Format::Csv, Format::Json])?;
        // All of the marker's own files are read first, so that a fault in one costs no wait.
        let exercises = self.exercise.iter().map(|path| exercise(path, shared)).collect::<Result<_, _>>()?;
        let roster = self.roster.as_deref().map(Roster::read).transpose()?;
        let catalogue = Catalogue::new(exercises, roster.as_ref(), shared.conventions()?)?;
        let kept = self.out.as_ref().map(|out| out.join(OVERRIDES)).filter(|kept| kept.exists());
        let overrides_file = self.overrides.as_ref().or(kept.as_ref());
        let overrides = overrides_file.map(|path| Overrides::read(path)).transpose()?;
        let upload = self.upload.as_ref().map(|path| Upload::read(path, self.column.as_deref())).transpose()?;
        let marker = Marker { catalogue: &catalogue, roster: roster.as_ref(), due: self.due()? };
        let real = |path: &PathBuf| path.canonicalize().ok();
        if self
            .out
            .as_ref()
            .and_then(real)
            .is_some_and(|out| self.paths.iter().any(|path| path.is_dir() && real(path).as_ref() == Some(&out)))
        {
            return Err(Diagnostic::new("The results would be mixed with the submissions.")
                .hint("Give `--out` a new folder.")
                .into());
        }

        let mut submissions = self.mark(&marker, shared.format)?;
        let mut notes = Vec::new();
        if let Some((overrides, path)) = overrides.zip(overrides_file) {
            let applied = overrides.apply(&mut submissions)?;
            notes.extend(
                (applied > 0)
                    .then(|| format!("Applied {} from {}.", words::count(applied, "override"), path.display())),
            );
        }
        let mut needs_a_person = submissions.iter().any(|submission| submission.status() == Status::NeedsReview);
        upload.iter().for_each(|upload| upload.note_lateness(&mut submissions));
        let undated =
            submissions.iter().filter(|it| marker.due.is_some() && it.is_late.is_none() && !it.file.is_empty()).count();
        if undated > 0 {
            let why = "there is no time, or its day and month could be swapped. Put the year first, as in 2026-03-01";
            notes.push(format!("`late` is blank for {}: {why}.", words::count(undated, "submission")));
        }
        if let Some(out) = &self.out {
            let filled = upload.map(|upload| upload.fill(&submissions)).transpose()?;
            self.write_results(out, &submissions, filled.as_ref())?;
            notes.push(format!("Wrote the gradebook, {REPORT} and the feedback to {}.", out.display()));
            if needs_a_person {
                notes.push(write_overrides(out, overrides_file, &submissions)?);
            }
            if let Some(filled) = &filled {
                notes.extend(upload_notes(&out.join(UPLOAD), filled, &submissions));
                needs_a_person |= !filled.left_out.is_empty();
            }
        }
        self.print(shared, &submissions, notes)?;
        Ok(if needs_a_person { Exit::Unusable } else { Exit::Fine })
    }

    fn due(&self) -> Result<Option<Time>, Diagnostic> {
        let read = |text: &String| {
            Time::parse(text).and_then(Time::certain).ok_or_else(|| {
                Diagnostic::new(format!("`{text}` is not one certain time.")).hint("Write it like `2026-03-01 17:00`.")
            })
        };
        self.due.as_ref().map(read).transpose()
    }

    /// The files that the marker named, which are neither submissions nor to be replaced.
    fn own_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.exercise.iter().chain(&self.roster).chain(&self.overrides).chain(&self.upload)
    }

    fn mark(&self, marker: &Marker, format: Format) -> Result<Vec<Submission>, Diagnostic> {
        let variants = marker.roster.iter().flat_map(|roster| &roster.students).flat_map(|student| &student.exercise);
        let own: Vec<&Path> = self.own_files().chain(variants).map(PathBuf::as_path).collect();
        let gathered = class::gather(&self.paths, &own)?;
        if gathered.count() == 0 {
            let error = Diagnostic::new("There are no submissions here.");
            return Err(error.hint("Give sheets, a folder or a zip of them, or a form's spreadsheet."));
        }
        let wanted = Wanted {
            json: format == Format::Json,
            mistakes: self.out.is_some() || format == Format::Html,
            feedback: self.out.is_some(),
        };
        let bar = progress("Marking", gathered.count());
        Ok(marker.mark(&gathered, |checked| wanted.detail(checked), || bar.inc(1)))
    }

    fn write_results(&self, out: &Path, submissions: &[Submission], filled: Option<&Filled>) -> Result<(), Diagnostic> {
        let mut stems = FileNames::default();
        let returned = submissions.iter().filter(|it| matches!(it.status(), Status::Marked | Status::NeedsReview));
        let mut page = |it: &Submission| {
            let id = if it.id == it.name { "" } else { &it.id };
            format!("{FEEDBACK}/{}.html", stems.unique(&format!("{} {id}", it.name)))
        };
        let pages: Vec<_> = returned.map(|submission| (page(submission), submission)).collect();
        let mut tables = vec![
            (GRADEBOOK, safe_csv::file(gradebook::text(submissions))),
            (WORKBOOK, gradebook::xlsx(submissions)?),
            (REVIEW, safe_csv::file(review::rows(submissions))),
        ];
        tables.extend(filled.map(|filled| (UPLOAD, filled.csv.clone())));
        let names: Vec<&str> = [REPORT].into_iter().chain(pages.iter().map(|page| page.0.as_str())).collect();
        let inputs: Vec<&Path> = self.own_files().chain(&self.paths).map(PathBuf::as_path).collect();
        results::begin(out, &tables, &names, &inputs)?;
        files::write(&out.join(REPORT), render::html(&report::overview(submissions)))?;
        let bar = progress("Writing", pages.len());
        pages.par_iter().try_for_each(|(page, submission)| {
            bar.inc(1);
            files::write(&out.join(page), render::html(&report::feedback(submission)))
        })
    }

    fn print(&self, shared: &Shared, submissions: &[Submission], notes: Vec<String>) -> Result<(), Errors> {
        let notes = (!notes.is_empty()).then(|| Block::Paragraphs(notes.into_iter().map(Into::into).collect()));
        match shared.format {
            Format::Csv => output::print(safe_csv::text(gradebook::text(submissions)))?,
            Format::Json => output::print(report::json(submissions))?,
            Format::Html => shared.show(&report::overview(submissions))?,
            _ => {
                let mut document =
                    if self.out.is_some() { report::summary(submissions) } else { report::table(submissions) };
                document.blocks.extend(notes);
                return shared.show(&document);
            }
        }
        notes.into_iter().for_each(|notes| shared.tell(&Document::new("Notes", vec![notes])));
        Ok(())
    }
}

fn exercise(path: &Path, shared: &Shared) -> Result<Exercise, Errors> {
    let source = Source::find(path)?;
    let exercise = source.exercise(shared)?;
    class::markable(&exercise).map_err(|error| Errors::from(error).in_file(&source.name))?;
    if exercise.questions.is_empty() {
        let warning = Diagnostic::new("This exercise has no `ask`, so each sheet is marked out of what it answers.");
        shared.warn(&[warning.hint("Add an `ask:` to mark everyone on the same questions.")], &source.name);
    }
    Ok(exercise)
}

/// A bar on standard error, drawn only if that is a terminal and gone when it is dropped.
fn progress(doing: &'static str, count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:40} {pos}/{len}").expect("the template is well formed");
    ProgressBar::new(count as u64).with_style(style).with_message(doing)
}

/// Begins the overrides from the review list, unless there are some. Says what to do next.
fn write_overrides(out: &Path, given: Option<&PathBuf>, submissions: &[Submission]) -> Result<String, Diagnostic> {
    let (begun, review) = (out.join(OVERRIDES), out.join(REVIEW));
    Ok(match given {
        None if files::write_new(&begun, safe_csv::file(review::rows(submissions)))? => {
            format!("Put the marks that are missing in {}, and run this again.", begun.display())
        }
        _ => format!("{} lists what is left to decide in {}.", review.display(), given.unwrap_or(&begun).display()),
    })
}

fn upload_notes(path: &Path, filled: &Filled, submissions: &[Submission]) -> Vec<String> {
    let scaled = filled.scaled_to.map_or(String::new(), |most| format!(", scaled to be out of {}", words::marks(most)));
    let mut notes = vec![format!("Put {} in {}{scaled}.", words::count(filled.grades, "grade"), path.display())];
    let left_out: Vec<&str> = filled.left_out.iter().map(|&at| submissions[at].name.as_str()).collect();
    if !left_out.is_empty() {
        notes.push(format!(
            "No row of it is surely for these, so enter their grades yourself: {}.",
            left_out.join("; ")
        ));
    }
    notes
}
