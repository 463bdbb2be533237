//! The command line: one file for each command's arguments, files and exit status.

mod check;
mod courses;
mod input;
mod key;
mod lint;
mod manual;
mod mark;
mod new;
mod output;
mod practice;
mod show;

use std::process::ExitCode;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

use crate::exercise::find_course;
use crate::run_name::parse_setting;
use crate::search::Conventions;
use crate::syntax::Errors;

/// Checks, marks and sets exam answers on AI search: BFS, DFS, Best-First, A*, Branch and Bound and their kin.
#[derive(Parser)]
#[command(name = "tracemark", version, arg_required_else_help = true)]
#[command(
    after_help = "Examples:\n  tracemark show                        list the bundled exercises\n  tracemark practice shortcut           work one row by row\n  tracemark check shortcut sheet.txt    check your answers\n  tracemark key shortcut                print the answer key"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Key(key::Key),
    Show(show::Show),
    Practice(practice::Practice),
    New(new::New),
    Lint(lint::Lint),
    Mark(mark::Mark),
    Courses(courses::Courses),
    Completions(manual::Completions),
    Man(manual::Man),
}

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
struct Shared {
    /// Use this course's rules in place of the exercise's own (see `tracemark courses`)
    #[arg(long, global = true, value_name = "NAME")]
    course: Option<String>,
    /// Change one rule, as in `ties=oldest` (repeatable)
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    rule: Vec<String>,
    /// What to print
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t = ColorChoice::Auto)]
    color: ColorChoice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Html,
    #[value(alias = "tex")]
    Latex,
    Json,
    Csv,
    Gradescope,
}

/// How a command that could use its input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Fine = 0,
    /// An answer is wrong, incomplete or missing.
    NotRight = 1,
    /// The input could not be used, or something needs a person.
    Unusable = 2,
}

impl Shared {
    /// What `--course` and `--rule` put in place of an exercise's own conventions.
    fn conventions(&self) -> Result<Conventions, Errors> {
        let course = self.course.as_deref().map(find_course).transpose()?;
        Ok(Conventions {
            course,
            settings: self
                .rule
                .iter()
                .flat_map(|rules| rules.split(','))
                .map(parse_setting)
                .collect::<Result<_, _>>()?,
        })
    }
}

/// Runs the program with the process's own arguments.
pub fn main() -> ExitCode {
    let Cli { command, shared } = Cli::parse();
    let ended = match command {
        Command::Check(command) => command.run(&shared),
        Command::Key(command) => command.run(&shared),
        Command::Show(command) => command.run(&shared),
        Command::New(command) => command.run(&shared),
        Command::Lint(command) => command.run(&shared),
        Command::Mark(command) => command.run(&shared),
        Command::Practice(command) => command.run(&shared),
        Command::Courses(command) => command.run(&shared),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    };
    ExitCode::from(ended.unwrap_or_else(|errors| shared.fail(&errors)) as u8)
}
