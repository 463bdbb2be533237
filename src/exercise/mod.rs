//! Exercises: a problem, its rules and its questions, read from text.
//!
//! The spelling is easy-going and the meaning is strict, because a slip here makes a wrong key. Every
//! fault is reported, all at once, and nothing that looks like an edge or a setting is passed over.

mod ask;
pub mod bundled;
mod draft;
mod edges;
mod estimates;
mod graph;
mod key;
mod outline;
mod part;
mod puzzles;
mod question;
mod reading;

pub use outline::{keyed_lines, without_copy};
pub use part::Part;
pub use question::{Ask, Choice, Question, RunAsk, Working};
pub use reading::find_course;

use crate::search::Conventions;
use crate::syntax::{Diagnostic, Errors, Line, lines};

/// The largest exercise, in bytes.
pub const LARGEST: usize = 16 << 20;

/// A problem or several, with their rules and the questions on them.
#[derive(Debug)]
pub struct Exercise {
    /// How a sheet names it.
    pub id: String,
    pub title: Option<String>,
    /// Words for the whole paper, where it has several parts.
    pub text: Vec<String>,
    /// At least one.
    pub parts: Vec<Part>,
    /// In the order asked. Empty where there is no `ask`.
    pub questions: Vec<Question>,
    pub follow_through: bool,
    /// What is allowed but looks like a slip.
    pub warnings: Vec<Diagnostic>,
}

/// What a file holds: an exercise, a sheet, or the one and then the other.
pub struct Contents<'a> {
    pub exercise: Option<Exercise>,
    /// The lines that are not the exercise's.
    pub sheet: Vec<Line<'a>>,
}

impl Exercise {
    /// Reads an exercise under its own course and rules.
    ///
    /// ```
    /// let exercise = tracemark::Exercise::parse("start: S\ngoal: G\nedges: S - A 1, A - G 2\nask: UCS: path, cost")?;
    /// assert_eq!(exercise.questions.len(), 2);
    /// # Ok::<(), tracemark::Errors>(())
    /// ```
    pub fn parse(text: &str) -> Result<Exercise, Errors> {
        Exercise::parse_with(text, "exercise", &Conventions::default())
    }

    /// Reads an exercise whose id is `name` unless it gives one. `overrides` stand in for its own conventions.
    pub fn parse_with(text: &str, name: &str, overrides: &Conventions) -> Result<Exercise, Errors> {
        Contents::parse(text, name, overrides)?.exercise.ok_or_else(|| {
            let hint = "An exercise has `start:`, `goal:` and `edges:`. `tracemark new --blank` prints one to fill in.";
            Diagnostic::new("There is no exercise here.").hint(hint).into()
        })
    }

    pub fn total_marks(&self) -> f64 {
        self.questions.iter().map(|question| question.marks).sum()
    }

    /// The title, or failing that the id.
    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }
}

impl<'a> Contents<'a> {
    pub fn parse(text: &'a str, name: &str, overrides: &Conventions) -> Result<Contents<'a>, Errors> {
        if text.len() > LARGEST {
            return Err(too_large().into());
        }
        let mut lines: Vec<Line> = lines(text).collect();
        let Some(outline) = outline::Outline::of(&lines) else { return Ok(Contents { exercise: None, sheet: lines }) };
        let own = outline.extent.clone();
        let exercise = reading::exercise(outline, name, overrides)?;
        lines.drain(own);
        Ok(Contents { exercise: Some(exercise), sheet: lines })
    }
}

/// The refusal of an exercise past [`LARGEST`].
pub fn too_large() -> Diagnostic {
    Diagnostic::new("This file is over 16 MiB, the limit for an exercise.")
}
