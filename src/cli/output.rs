//! Printing, in the format and colour asked for.

use std::io::{ErrorKind, Write};

use anstream::AutoStream;
use anstream::stream::RawStream;
use clap::{ColorChoice, ValueEnum};

use super::{Exit, Format, Shared};
use crate::report::{Document, errors, json, render};
use crate::syntax::{Diagnostic, Errors};

/// Writes to standard output. A reader that has gone away, as `head` does, is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Errors> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("The output could not be written: {error}.")).into())
        }
        _ => Ok(()),
    }
}

impl Shared {
    fn uses_color(&self, stream: &impl RawStream) -> bool {
        match self.color {
            ColorChoice::Auto => AutoStream::choice(stream) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        }
    }

    /// Refuses a format that a command does not have.
    pub(super) fn allow(&self, command: &str, formats: &[Format]) -> Result<(), Errors> {
        let name =
            |format: &Format| format.to_possible_value().map_or(String::new(), |value| value.get_name().to_string());
        let names: Vec<String> = formats.iter().map(name).collect();
        match formats.contains(&self.format) {
            true => Ok(()),
            false => Err(Diagnostic::new(format!("`{command}` has no format `{}`.", name(&self.format)))
                .hint(format!("It has {}.", names.join(", ")))
                .into()),
        }
    }

    /// A document in the format asked for, as it would go to standard output.
    pub(super) fn render(&self, document: &Document) -> String {
        match self.format {
            Format::Markdown => render::markdown(document),
            Format::Html => render::html(document),
            Format::Latex => render::latex(document),
            _ => render::terminal(document, self.uses_color(&std::io::stdout())),
        }
    }

    pub(super) fn show(&self, document: &Document) -> Result<(), Errors> {
        let text = self.render(document);
        if self.format == Format::Latex && text.contains("\\codepoint{") {
            let warning = Diagnostic::new(
                "The fonts of pdflatex lack some of these characters, so each is printed as its code point.",
            );
            let warning = warning.hint("`--format html` prints them as they are.");
            self.tell(&Document::new("Warning", errors::warnings(&[warning], None)));
        }
        print(text)
    }

    /// Prints to standard error, where it stays out of a saved key or page.
    pub(super) fn tell(&self, document: &Document) {
        // With standard error gone there is nobody left to tell.
        let _ = std::io::stderr().write_all(render::terminal(document, self.uses_color(&std::io::stderr())).as_bytes());
    }

    pub(super) fn warn(&self, warnings: &[Diagnostic], file: &str) {
        if !warnings.is_empty() {
            self.tell(&Document::new("Warning", errors::warnings(warnings, Some(file))));
        }
    }

    pub(super) fn fail(&self, errors: &Errors) -> Exit {
        if self.format != Format::Json || print(json::to_string(&json::Failure::new(errors))).is_err() {
            self.tell(&errors::document(errors));
        }
        Exit::Unusable
    }
}
