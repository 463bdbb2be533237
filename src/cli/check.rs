//! `tracemark check`

use std::path::{Path, PathBuf};

use clap::Args;

use super::input::{self, Source};
use super::{Exit, Format, Shared, output};
use crate::check::{Checker, Marked};
use crate::class::{self, Claim, Typed};
use crate::exercise::{Contents, Exercise};
use crate::report::class::gradescope;
use crate::report::feedback::Feedback;
use crate::report::json;
use crate::run_name::{RunName, parse_run};
use crate::search::Conventions;
use crate::syntax::{Diagnostic, Errors};

/// Check answers, and show the first mistaken row
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tracemark check shortcut sheet.txt     a bundled exercise and your sheet\n  tracemark check homework.txt           one file that holds both\n  tracemark check --hint quiz.txt -      answers from standard input, with hints only"
)]
pub struct Check {
    /// An exercise (a file or a bundled id), or one file with the exercise and the answers
    #[arg(value_name = "EXERCISE")]
    first: PathBuf,
    /// The answers: text, .md, .docx, .xlsx, .csv or .tex, or a folder that holds one; `-` is standard input
    sheet: Option<PathBuf>,
    /// Say where the first mistake is and what kind, and give away no answer
    #[arg(long)]
    hint: bool,
    /// The algorithm of answers that have no heading
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
}

const GIVE_ONE: &str =
    "Give the exercise first, as in `tracemark check EXERCISE SHEET`, or begin the sheet with `exercise: ID`.";

impl Check {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow(
            "check",
            &[Format::Text, Format::Markdown, Format::Html, Format::Latex, Format::Json, Format::Gradescope],
        )?;
        let (name, exercise, marked) = match self.check(shared) {
            Err(errors) if shared.format == Format::Gradescope => {
                return output::print(gradescope::unusable(&errors)).and(Err(errors));
            }
            checked => checked?,
        };
        let feedback = Feedback { exercise: &exercise, file: Some(&name), hints_only: self.hint };
        match shared.format {
            Format::Json => output::print(json::to_string(&json::Check::new(&feedback, &marked)))?,
            Format::Gradescope => output::print(gradescope::results(&feedback, &marked))?,
            _ => shared.show(&feedback.document(&marked))?,
        }
        Ok(match (marked.needs_review(), marked.is_correct()) {
            (true, _) => Exit::Unusable,
            (_, true) => Exit::Fine,
            (_, false) => Exit::NotRight,
        })
    }

    /// The sheet's name, its exercise, and how it did.
    fn check(&self, shared: &Shared) -> Result<(String, Exercise, Marked), Errors> {
        let algorithm = self.algorithm.as_deref().map(parse_run).transpose()?;
        let Some(sheet) = &self.sheet else {
            if shared.format == Format::Gradescope {
                let error =
                    Diagnostic::new("An autograder must be given its exercise, or a sheet could bring its own.");
                return Err(error.hint("Run `tracemark check EXERCISE SHEET --format gradescope`.").into());
            }
            let name = input::name(&self.first);
            return self.one_file(shared, algorithm.as_ref(), &name).map(|(exercise, marked)| (name, exercise, marked));
        };
        let (source, exercise) = self.exercise(sheet, shared)?;
        if shared.format == Format::Gradescope {
            class::markable(&exercise).map_err(|error| Errors::from(error).in_file(&source.name))?;
        }
        let (name, typed) = input::sheet(sheet)?;
        let marked = check_typed(&typed, &exercise, algorithm.as_ref()).map_err(|errors| errors.in_file(&name))?;
        Ok((name, exercise, marked))
    }

    /// A file that holds its exercise, or names a bundled one.
    fn one_file(&self, shared: &Shared, algorithm: Option<&RunName>, name: &str) -> Result<(Exercise, Marked), Errors> {
        if !self.first.exists() && Source::bundled(name).is_some() {
            let hint = format!(
                "Give your answers too: `tracemark check {name} sheet.txt`. `tracemark show {name}` prints the questions."
            );
            return Err(Diagnostic::new(format!("`{name}` is a bundled exercise, and there is no sheet to check."))
                .hint(hint)
                .into());
        }
        let (typed, conventions) = (input::sheet(&self.first)?.1, shared.conventions()?);
        let in_file = |errors: Errors| errors.in_file(name);
        if typed.text.trim().is_empty() {
            return Err(in_file(Diagnostic::new("This file is empty.").hint(GIVE_ONE).into()));
        }
        let id = input::id(&self.first);
        let (marked, exercise) = match Claim::read(&typed.text, &id, &conventions, GIVE_ONE).map_err(in_file)? {
            Claim::Holds(exercise, sheet) => {
                shared.warn(&exercise.warnings, name);
                (typed.check_lines(&sheet, &Checker::assuming(&exercise, algorithm)), *exercise)
            }
            Claim::Names(bundled) => {
                let exercise = Source::from(bundled).exercise(shared)?;
                (check_typed(&typed, &exercise, algorithm), exercise)
            }
        };
        Ok((exercise, marked.map_err(in_file)?))
    }

    /// The exercise that is given first, or the fault of giving it second.
    fn exercise(&self, sheet: &Path, shared: &Shared) -> Result<(Source, Exercise), Errors> {
        let read =
            Source::find(&self.first).and_then(|source| source.exercise(shared).map(|exercise| (source, exercise)));
        // Standard input is not read for the sake of a hint.
        let is_an_exercise = |path: &Path| {
            path != Path::new("-") && Source::find(path).is_ok_and(|source| Exercise::parse(&source.text).is_ok())
        };
        let holds_none =
            |text: &str| Contents::parse(text, "", &Conventions::default()).is_ok_and(|it| it.exercise.is_none());
        let is_a_sheet =
            |path: &Path| path == Path::new("-") || input::sheet(path).is_ok_and(|sheet| holds_none(&sheet.1.text));
        if read.is_err() && is_an_exercise(sheet) && is_a_sheet(&self.first) {
            let (first, second) = (self.first.display(), sheet.display());
            let error = Diagnostic::new(format!("`{second}` is the exercise, so these two seem to be swapped."));
            return Err(error.hint(format!("Run `tracemark check {second} {first}`.")).into());
        }
        read
    }
}

fn check_typed(typed: &Typed, exercise: &Exercise, algorithm: Option<&RunName>) -> Result<Marked, Errors> {
    Ok(typed.check(exercise, &Checker::assuming(exercise, algorithm))?.0)
}
