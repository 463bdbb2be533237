//! `tracemark practice`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use rustyline::DefaultEditor;

use super::input::Source;
use super::{Exit, Format, Shared, output};
use crate::check::practice::{self, Reply, Stage};
use crate::exercise::Exercise;
use crate::report::practice::Coach;
use crate::report::render::printable;
use crate::report::{Block, Document};
use crate::syntax::{Diagnostic, Errors, RunName, parse_run};

/// Work a trace row by row, with instant feedback
#[derive(Args)]
#[command(after_help = "Examples:\n  tracemark practice shortcut\n  tracemark practice river --algorithm Best-First")]
pub struct Practice {
    /// A file, or a bundled exercise's id
    exercise: PathBuf,
    /// The algorithm to trace, in place of the first one asked
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
}

/// A terminal with line editing, or a pipe.
struct Prompt {
    editor: DefaultEditor,
    is_a_terminal: bool,
}

impl Prompt {
    /// `None` at the end of input, or on Ctrl-C.
    fn ask(&mut self, words: &str) -> Result<Option<String>, Errors> {
        let prompt = format!("{}> ", printable(words));
        let line = self.editor.readline(if self.is_a_terminal { prompt.as_str() } else { "" }).ok();
        match &line {
            Some(line) if self.is_a_terminal => drop(self.editor.add_history_entry(line)),
            // A transcript from a pipe shows what was typed, as a terminal would.
            Some(line) => output::print(format!("{prompt}{}\n", printable(&crate::report::words::brief(line))))?,
            None => {}
        }
        Ok(line)
    }
}

impl Practice {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow("practice", &[Format::Text])?;
        let algorithm = self.algorithm.as_deref().map(parse_run).transpose()?;
        let exercise = Source::find(&self.exercise)?.exercise(shared)?;
        let editor =
            DefaultEditor::new().map_err(|error| Diagnostic::new(format!("The terminal cannot be used: {error}.")))?;
        let mut prompt = Prompt { editor, is_a_terminal: std::io::stdin().is_terminal() };
        let practice = session(&exercise, algorithm.as_ref(), &mut prompt, shared)?;
        Ok(if practice.stage() == Stage::Done { Exit::Fine } else { Exit::NotRight })
    }
}

fn session<'e>(
    exercise: &'e Exercise,
    algorithm: Option<&RunName>,
    prompt: &mut Prompt,
    shared: &Shared,
) -> Result<practice::Practice<'e>, Errors> {
    let show = |blocks: Vec<Block>, after: &str| output::print(shared.render(&Document::new("", blocks)) + after);
    let mut practice = practice::Practice::new(exercise, algorithm)?;
    let coach = Coach { exercise, practice: &practice };
    show([coach.opening(), coach.help()].concat(), "\n")?;
    while practice.stage() != Stage::Done {
        let Some(line) = prompt.ask(&Coach { exercise, practice: &practice }.prompt())? else { break };
        match practice.enter(&line) {
            Reply::Quit => break,
            reply => show(Coach { exercise, practice: &practice }.reply(&reply), "")?,
        }
    }
    output::print("\n")?;
    show(Coach { exercise, practice: &practice }.summary(), "")?;
    Ok(practice)
}
