//! `tracemark lint`

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;

use super::input::Source;
use super::{Exit, Format, Shared, output};
use crate::author::lint;
use crate::report::author::{self, LintJson};
use crate::report::{Document, json};
use crate::syntax::Errors;

/// Find what is unfair or ambiguous in an exercise
#[derive(Args)]
#[command(
    after_help = "The exit status is 0 if nothing is unfair, 1 if something is, and 2 if an exercise cannot be read.\n\nExamples:\n  tracemark lint quiz.txt\n  tracemark lint exams/*.txt --format json"
)]
pub struct Lint {
    /// Files, or bundled exercises' ids
    #[arg(required = true, value_name = "EXERCISE")]
    exercises: Vec<PathBuf>,
}

impl Lint {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow("lint", &[Format::Text, Format::Markdown, Format::Json])?;
        shared.conventions()?;
        let (mut blocks, mut reports, mut is_fair, mut unusable) = (Vec::new(), Vec::new(), true, None);
        for path in &self.exercises {
            match Source::find(path).and_then(|source| Ok((source.exercise(shared)?, source.name))) {
                Ok((exercise, file)) => {
                    let lint = lint::Lint::of(&exercise);
                    is_fair &= lint.is_fair();
                    blocks.extend(author::lint(&file, &exercise, &lint));
                    reports.push(LintJson::new(&file, &lint));
                }
                // JSON is one object: the findings, or the error.
                Err(errors) if shared.format == Format::Json => return Err(errors),
                Err(errors) => unusable = Some(shared.fail(&errors)),
            }
        }
        match shared.format {
            Format::Json => output::print(json::to_string(&BTreeMap::from([("exercises", reports)])))?,
            _ if blocks.is_empty() => {}
            _ => shared.show(&Document::new("Lint", blocks))?,
        }
        Ok(unusable.unwrap_or(if is_fair { Exit::Fine } else { Exit::NotRight }))
    }
}
