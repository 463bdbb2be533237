//! `tracemark practice`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use rustyline::DefaultEditor;

use super::input::Source;
use super::new::Order;
use super::{Exit, Format, Shared, output};
use crate::author::{self, Request, Want};
use crate::check::Misconception;
use crate::check::practice::{self, Reply, Stage};
use crate::exercise::{Ask, Exercise, RunAsk};
use crate::report::author::{again, offer};
use crate::report::practice::Coach;
use crate::report::render::printable;
use crate::report::{Block, Document, paper};
use crate::run_name::RunName;
use crate::search::Run;
use crate::syntax::{Diagnostic, Errors};

/// Work a trace row by row, with instant feedback
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tracemark practice\n  tracemark practice shortcut\n  tracemark practice river --algorithm Best-First\n  tracemark practice --want reopen"
)]
pub struct Practice {
    /// A file, or a bundled exercise's id [default: a fresh exercise]
    exercise: Option<PathBuf>,
    /// The algorithm to trace, in place of the first one asked
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
    #[command(flatten, next_help_heading = "A fresh exercise")]
    order: Order,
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

    /// Asks until the answer is a yes or a no. The end of input is a no.
    fn agrees(&mut self) -> Result<bool, Errors> {
        loop {
            match self.ask("yes or no")?.map(|line| line.trim().to_lowercase()).as_deref() {
                Some("y" | "yes") => return Ok(true),
                Some("n" | "no" | "q" | "quit" | "exit") | None => return Ok(false),
                Some(_) => {}
            }
        }
    }
}

/// An exercise, and what to trace in it.
struct Task {
    exercise: Exercise,
    algorithm: Option<RunName>,
    /// What it was made from, if it is a fresh one.
    request: Option<Request>,
}

fn name(run: &Run) -> RunName {
    RunName { algorithm: Some(run.algorithm), settings: run.own.clone() }
}

impl Task {
    /// A fresh exercise's last trace is the one that exposes a wanted mistake.
    fn draw(request: Request) -> Result<Task, Errors> {
        let exercise = Exercise::parse(&author::generate(&request)?)?;
        let algorithm = exercise.questions.iter().rev().find_map(|question| match &question.ask {
            Ask::OfRun(run, RunAsk::Trace(_)) => Some(name(run)),
            _ => None,
        });
        Ok(Task { exercise, algorithm, request: Some(request) })
    }

    /// What to offer next: one that exposes the commonest mistake, or after a fresh exercise another like it.
    fn sequel(&self, done: &practice::Practice, seed: u64) -> Option<(Option<Misconception>, Task)> {
        let remedy = done.commonest_misconception().and_then(|mistake| {
            let (wants, conventions) = (vec![Want::Exposes(mistake)], done.part.conventions.clone());
            let request = Request { seed, wants, conventions, algorithm: Some(name(&done.run)), ..Request::default() };
            Some((Some(mistake), Task::draw(request).ok()?))
        });
        remedy.or_else(|| Some((None, Task::draw(Request { seed, ..self.request.clone()? }).ok()?)))
    }
}

impl Practice {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow("practice", &[Format::Text])?;
        let request = self.order.request(self.algorithm.as_deref(), shared)?;
        let mut seed = request.seed;
        let mut task = match &self.exercise {
            Some(_) if self.order != Order::default() => {
                let message = "`--seed`, `--kind`, `--nodes` and `--want` describe a fresh exercise, but one is named.";
                return Err(Diagnostic::new(message).hint("Leave out either the exercise or those options.").into());
            }
            Some(path) => {
                let exercise = Source::find(path)?.exercise(shared)?;
                if exercise.parts.iter().all(|part| part.world.is_none()) {
                    let error =
                        Diagnostic::new(format!("`{}` asks for no trace, and has nothing to search.", exercise.id));
                    let hint = format!(
                        "`tracemark show {}` prints its questions, and `tracemark check` marks your answers.",
                        path.display()
                    );
                    return Err(error.hint(hint).into());
                }
                Task { exercise, algorithm: request.algorithm, request: None }
            }
            None => Task::draw(request)?,
        };
        let editor =
            DefaultEditor::new().map_err(|error| Diagnostic::new(format!("The terminal cannot be used: {error}.")))?;
        let mut prompt = Prompt { editor, is_a_terminal: std::io::stdin().is_terminal() };
        loop {
            let done = session(&task, &mut prompt, shared)?;
            if done.stage() != Stage::Done {
                return Ok(Exit::NotRight);
            }
            seed = seed.wrapping_add(1);
            let Some((mistake, next)) = task.sequel(&done, seed) else { return Ok(Exit::Fine) };
            output::print(format!("\n{}", shared.render(&Document::new("", vec![offer(mistake)]))))?;
            if !prompt.agrees()? {
                return Ok(Exit::Fine);
            }
            output::print("\n")?;
            task = next;
        }
    }
}

fn session<'e>(task: &'e Task, prompt: &mut Prompt, shared: &Shared) -> Result<practice::Practice<'e>, Errors> {
    let exercise = &task.exercise;
    let show = |blocks: Vec<Block>, after: &str| output::print(shared.render(&Document::new("", blocks)) + after);
    let mut practice = practice::Practice::new(exercise, task.algorithm.as_ref())?;
    let coach = Coach { exercise, practice: &practice };
    let title = [Block::heading(1, exercise.name())].into_iter().chain(task.request.as_ref().map(again)).collect();
    show([title, paper::problem(practice.part), coach.opening(), coach.help()].concat(), "\n")?;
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
