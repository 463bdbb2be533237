//! `tracemark courses`

use std::path::PathBuf;

use clap::Args;

use super::input::{self, Source};
use super::{Exit, Format, Shared, output};
use crate::check::courses::survey;
use crate::report::{courses, json};
use crate::syntax::Errors;

/// List the courses and their rules, or find which of them fit your official answers
#[derive(Args)]
#[command(after_help = "Examples:\n  tracemark courses\n  tracemark courses paper.txt official-answers.txt")]
pub struct Courses {
    /// An exercise from your course, perhaps followed by its official answers
    exercise: Option<PathBuf>,
    /// The official answers, typed as a sheet
    sheet: Option<PathBuf>,
}

impl Courses {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow("courses", &[Format::Text, Format::Markdown, Format::Json])?;
        let is_json = shared.format == Format::Json;
        let Some(path) = &self.exercise else {
            output::print(if is_json {
                json::to_string(&courses::list_json())
            } else {
                shared.render(&courses::list())
            })?;
            return Ok(Exit::Fine);
        };
        let source = Source::find(path)?;
        // Read once on its own, so that a fault in it is not blamed on the sheet.
        source.exercise(shared)?;
        let sheet = self.sheet.as_ref().map(|path| input::sheet(path).map(|sheet| sheet.1.text)).transpose()?;
        let found = survey(&source.text, sheet.as_deref())
            .map_err(|errors| errors.in_file(input::name(self.sheet.as_ref().unwrap_or(path))))?;
        output::print(if is_json {
            json::to_string(&courses::survey_json(&found))
        } else {
            shared.render(&courses::survey(&found))
        })?;
        Ok(if found.fits_as_it_is || !found.courses.is_empty() || !found.rules.is_empty() {
            Exit::Fine
        } else {
            Exit::NotRight
        })
    }
}
