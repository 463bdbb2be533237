//! `tracemark completions` and `tracemark man`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Exit, output};
use crate::syntax::Errors;

/// Print a script that completes commands in your shell
#[derive(Args)]
#[command(after_help = "Example:\n  tracemark completions bash > ~/.local/share/bash-completion/completions/tracemark")]
pub struct Completions {
    shell: Shell,
}

/// Print the man page
#[derive(Args)]
#[command(after_help = "Example:\n  tracemark man > ~/.local/share/man/man1/tracemark.1")]
pub struct Man {}

impl Completions {
    pub(super) fn run(&self) -> Result<Exit, Errors> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tracemark", &mut script);
        output::print(script).map(|()| Exit::Fine)
    }
}

impl Man {
    /// One page: the program, and then each command's own help.
    pub(super) fn run(&self) -> Result<Exit, Errors> {
        let (mut program, mut page) = (Cli::command(), Vec::new());
        // This hands the shared options down to each command.
        program.build();
        let man = clap_mangen::Man::new(program.clone());
        let sections = [
            clap_mangen::Man::render_title,
            clap_mangen::Man::render_name_section,
            clap_mangen::Man::render_synopsis_section,
            clap_mangen::Man::render_description_section,
            clap_mangen::Man::render_options_section,
        ];
        // Writing to memory cannot fail.
        sections.iter().for_each(|render| drop(render(&man, &mut page)));
        for command in program.get_subcommands().filter(|command| command.get_name() != "help") {
            let help = command.clone().bin_name(format!("tracemark {}", command.get_name())).render_help().to_string();
            let mut roff = clap_mangen::roff::Roff::new();
            roff.control("SH", [command.get_name().to_uppercase().as_str()]).control("nf", []);
            for line in help.lines() {
                roff.text([clap_mangen::roff::roman(line)]);
            }
            page.extend(roff.control("fi", []).to_roff().into_bytes());
        }
        output::print(page).map(|()| Exit::Fine)
    }
}
