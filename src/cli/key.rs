//! `tracemark key`

use std::path::PathBuf;

use clap::Args;

use super::input::Source;
use super::{Exit, Format, Shared, output};
use crate::report::json;
use crate::report::key::{KeyOptions, key};
use crate::run_name::parse_run;
use crate::syntax::Errors;

/// Print the answer key, with a reason for every row
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tracemark key shortcut\n  tracemark key river --algorithm 'wA* w=2' --algorithm BFS\n  tracemark key quiz.txt --format html > key.html"
)]
pub struct Key {
    /// A file, or a bundled exercise's id
    exercise: PathBuf,
    /// Show this run in place of those asked, as in 'wA* w=2' (repeatable)
    #[arg(long, value_name = "NAME")]
    algorithm: Vec<String>,
    /// Leave out the rows
    #[arg(long)]
    no_trace: bool,
    /// Print every row and entry, past the usual 500 and 100
    #[arg(long)]
    full: bool,
}

impl Key {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow("key", &[Format::Text, Format::Markdown, Format::Html, Format::Latex, Format::Json])?;
        let algorithms = self.algorithm.iter().map(|name| parse_run(name)).collect::<Result<_, _>>()?;
        let options = KeyOptions { algorithms, no_trace: self.no_trace, full: self.full };
        let source = Source::find(&self.exercise)?;
        let exercise = source.exercise(shared)?;
        let in_file = |error| Errors::from(error).in_file(&source.name);
        match shared.format {
            Format::Json => output::print(json::to_string(&json::Key::new(&exercise, &options).map_err(in_file)?))?,
            _ => shared.show(&key(&exercise, &options).map_err(in_file)?)?,
        }
        Ok(Exit::Fine)
    }
}
