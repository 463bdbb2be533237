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
mod likeness;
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
        let (contents, end) = Contents::with_end(text, name, overrides)?;
        let hint = "An exercise has `start:`, `goal:` and `edges:`. `tracemark new --blank` prints one to fill in.";
        let mut exercise = contents.exercise.ok_or_else(|| Diagnostic::new("There is no exercise here.").hint(hint))?;
        // With no answer among them, the lines below may have been meant as more questions.
        let is_an_answer = |line: &Line| line.text.contains(['|', ':']) && !ask::reads(&line.text);
        let below = &contents.sheet[end..];
        let left_out = below.iter().find(|line| !line.is_blank()).filter(|_| !below.iter().any(is_an_answer));
        exercise.warnings.extend(left_out.map(|line| {
            Diagnostic::new("The exercise ends above this line, and the rest of the file is left out.")
                .at(line.place(&line.text))
        }));
        Ok(exercise)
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
        Contents::with_end(text, name, overrides).map(|read| read.0)
    }

    /// With the place among the sheet's lines of the first that follows the exercise.
    fn with_end(text: &'a str, name: &str, overrides: &Conventions) -> Result<(Contents<'a>, usize), Errors> {
        if text.len() > LARGEST {
            return Err(too_large().into());
        }
        let mut lines: Vec<Line> = lines(text).collect();
        let Some(outline) = outline::Outline::of(&lines) else {
            return Ok((Contents { exercise: None, sheet: lines }, 0));
        };
        let own = outline.extent.clone();
        let exercise = reading::exercise(outline, name, overrides)?;
        lines.drain(own.clone());
        Ok((Contents { exercise: Some(exercise), sheet: lines }, own.start))
    }
}

/// The refusal of an exercise past [`LARGEST`].
pub fn too_large() -> Diagnostic {
    Diagnostic::new("This file is over 16 MiB, the limit for an exercise.")
}
