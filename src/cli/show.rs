//! `tracemark show`

use std::path::{Path, PathBuf};

use clap::Args;

use super::input::Source;
use super::{Exit, Format, Shared, output};
use crate::exercise::Exercise;
use crate::report::paper::{Catalogue, bare_sheet, blank_sheet, paper, student_copy};
use crate::report::{Block, json, render};
use crate::syntax::{Diagnostic, Errors};

/// List the bundled exercises, or print a question paper with a blank sheet
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tracemark show                                      list the bundled exercises\n  tracemark show shortcut                             read the questions\n  tracemark show shortcut --sheet > sheet.txt         a sheet to fill in\n  tracemark show quiz.txt --format html > paper.html  a paper to print"
)]
pub struct Show {
    /// A file, or a bundled exercise's id
    exercise: Option<PathBuf>,
    /// Print only the blank sheet
    #[arg(long, requires = "exercise")]
    sheet: bool,
    /// Print the exercise file without its `choice` keys, comments and answers
    #[arg(long, requires = "exercise", conflicts_with = "sheet")]
    student_copy: bool,
}

impl Show {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        match &self.exercise {
            Some(path) => self.exercise(path, shared)?,
            None => list(shared)?,
        }
        Ok(Exit::Fine)
    }

    fn exercise(&self, path: &Path, shared: &Shared) -> Result<(), Errors> {
        match (self.sheet, self.student_copy) {
            (true, _) => shared.allow("show --sheet", &[Format::Text, Format::Markdown])?,
            (_, true) => shared.allow("show --student-copy", &[Format::Text])?,
            _ => shared.allow("show EXERCISE", &[Format::Text, Format::Markdown, Format::Html, Format::Latex])?,
        }
        if self.student_copy && (shared.course.is_some() || !shared.rule.is_empty()) {
            let refusal = Diagnostic::new("A student copy keeps the rules of its file.");
            return Err(refusal
                .hint("Put `course:` or `rules:` in the file, in place of `--course` or `--rule`.")
                .into());
        }
        let source = Source::find(path)?;
        let exercise = source.exercise(shared)?;
        if self.sheet || self.student_copy {
            return output::print(if self.sheet { blank_sheet(&exercise) } else { copy_of(&source, &exercise)? });
        }
        let mut paper = paper(&exercise);
        // The other formats have room for each answer under its question.
        if shared.format == Format::Text {
            let how = "Copy this into a file and fill it in, or get it with --sheet. Add rows as you need them.";
            paper.blocks.extend([
                Block::heading(2, "Your sheet"),
                Block::paragraph(how),
                Block::Verbatim(bare_sheet(&exercise)),
            ]);
        }
        shared.show(&paper)
    }
}

/// The copy keeps the exercise's id under whatever name it is saved, so that its sheets name the right one.
fn copy_of(source: &Source, exercise: &Exercise) -> Result<String, Diagnostic> {
    let copy = student_copy(&source.text);
    match Exercise::parse(&copy) {
        Ok(read) if read.id == exercise.id => Ok(copy),
        Ok(_) => Ok(format!("{copy}id: {}\n", render::printable(&exercise.id))),
        Err(_) => Err(Diagnostic::new("Without its keys and comments, this exercise can no longer be read.")
            .hint("Write each `choice` on a line of its own, with its options in quotes.")),
    }
}

fn list(shared: &Shared) -> Result<(), Errors> {
    shared.allow("show", &[Format::Text, Format::Markdown, Format::Html, Format::Latex, Format::Json])?;
    let catalogue = Catalogue::bundled()?;
    match shared.format {
        Format::Json => output::print(json::to_string(&catalogue)),
        _ => shared.show(&catalogue.document()),
    }
}
