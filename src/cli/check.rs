//! `tracemark check`

use std::path::{Path, PathBuf};

use clap::Args;

use super::input::{self, Source};
use super::{Exit, Format, Shared, output};
use crate::check::{Checker, Marked, named_exercise};
use crate::exercise::{self, Contents, Exercise};
use crate::report::feedback::Feedback;
use crate::report::json;
use crate::sheet;
use crate::syntax::{Diagnostic, Errors, RunName, decode, parse_run};

/// Check answers, and show the first mistaken row
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tracemark check shortcut sheet.txt     a bundled exercise and your sheet\n  tracemark check homework.txt           one file that holds both\n  tracemark check --hint quiz.txt -      answers from standard input, with hints only"
)]
pub struct Check {
    /// An exercise (a file or a bundled id), or one file with the exercise and the answers
    #[arg(value_name = "EXERCISE")]
    first: PathBuf,
    /// The answers; `-` is standard input
    sheet: Option<PathBuf>,
    /// Say where the first mistake is and what kind, and give away no answer
    #[arg(long)]
    hint: bool,
    /// The algorithm of answers that have no heading
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
}

impl Check {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow(
            "check",
            &[Format::Text, Format::Markdown, Format::Html, Format::Latex, Format::Json, Format::Gradescope],
        )?;
        let algorithm = self.algorithm.as_deref().map(parse_run).transpose()?;
        let name = input::name(self.sheet.as_ref().unwrap_or(&self.first));
        let (exercise, marked) = match &self.sheet {
            Some(sheet) => {
                let exercise = Source::find(&self.first)?.exercise(shared)?;
                // Twice the limit leaves room for UTF-16. The text itself is measured again.
                let text = sheet_text(sheet, 2 * sheet::LARGEST + 2, sheet::too_large)?;
                let marked = Checker::assuming(&exercise, algorithm.as_ref())
                    .check(&text)
                    .map_err(|errors| errors.in_file(&name))?;
                (exercise, marked)
            }
            None => self.one_file(shared, algorithm.as_ref(), &name)?,
        };
        let feedback = Feedback { exercise: &exercise, file: Some(&name), hints_only: self.hint };
        match shared.format {
            Format::Json => output::print(json::to_string(&json::Check::new(&feedback, &marked)))?,
            _ => shared.show(&feedback.document(&marked))?,
        }
        Ok(match (marked.needs_review(), marked.is_correct()) {
            (true, _) => Exit::Unusable,
            (_, true) => Exit::Fine,
            (_, false) => Exit::NotRight,
        })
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
        let (text, conventions) =
            (sheet_text(&self.first, exercise::LARGEST, exercise::too_large)?, shared.conventions()?);
        let in_file = |errors: Errors| errors.in_file(name);
        let Contents { exercise, sheet } =
            Contents::parse(&text, &input::id(&self.first), &conventions).map_err(in_file)?;
        let exercise = match (exercise, named_exercise(&sheet)) {
            (Some(exercise), _) => {
                shared.warn(&exercise.warnings, name);
                exercise
            }
            (None, Some((id, place))) => {
                let unknown = || {
                    input::suggest_bundled(
                        Diagnostic::new(format!("There is no bundled exercise called `{id}`.")).at(place),
                        &id,
                    )
                };
                Source::bundled(&id).ok_or_else(|| in_file(unknown().into()))?.exercise(shared)?
            }
            (None, None) => {
                let message = if text.trim().is_empty() {
                    "This file is empty."
                } else {
                    "This file holds no exercise, and names none."
                };
                let hint = "Give the exercise first, as in `tracemark check EXERCISE SHEET`, or begin the sheet with `exercise: ID`.";
                return Err(in_file(Diagnostic::new(message).hint(hint).into()));
            }
        };
        let marked = Checker::assuming(&exercise, algorithm).check_lines(&sheet).map_err(in_file)?;
        Ok((exercise, marked))
    }
}

/// The text of a sheet, read from at most `limit` bytes.
pub(super) fn sheet_text(path: &Path, limit: usize, too_large: fn() -> Diagnostic) -> Result<String, Errors> {
    let bytes = input::bytes(path, limit, too_large)?;
    Ok(decode(&bytes).map_err(|error| Errors::from(error).in_file(input::name(path)))?.into_owned())
}
