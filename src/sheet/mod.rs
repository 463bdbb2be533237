//! Answer sheets: from lines to answers and tables that keep their places.
//!
//! A sheet is read without its exercise, generously and never silently. Whether `SA` is a path, and
//! whether `Order matters here` is an answer, only the nodes can tell, so such lines are kept as
//! tentative for `check` to settle. Every line that is passed over is kept too.

mod columns;
mod header;
mod list;
mod reader;
mod statements;
mod steps;
mod summary;
mod table;
mod values;
mod verdict;

use std::borrow::Cow;

pub(crate) use columns::split_outside_brackets;
pub(crate) use list::{Bracket, Entry, Field, Head, List, is_word};
pub use list::{Quantity, Sum};
pub(crate) use steps::lone_row;
pub use table::Column;
pub(crate) use table::{Row, Table};
pub(crate) use values::{
    Ending, Ticks, gives_up, item, mentioned_runs, mentioned_topics, moves, no_result, nodes_and_cost, number,
    number_and_remark, numbers_in, options, runs, ticked,
};
pub(crate) use verdict::{Reason, Said, Verdict, Witness};

use crate::run_name::RunName;
use crate::syntax::{Diagnostic, Line, Piece, Topic};

/// The largest sheet, in bytes.
pub const LARGEST: usize = 1 << 20;
/// The longest line, in bytes.
pub const LONGEST_LINE: usize = 64 << 10;

/// Text with its place. It is owned only where it ran over several lines or was quoted.
#[derive(Clone, Debug)]
pub(crate) struct Cell<'a> {
    pub at: Piece<'a>,
    pub text: Cow<'a, str>,
}

impl<'a> From<Piece<'a>> for Cell<'a> {
    fn from(at: Piece<'a>) -> Cell<'a> {
        // Most of a lined-up table is padding, which goes much faster a byte at a time.
        let text = at.text.trim_ascii().trim();
        let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        // A spreadsheet quotes a whole cell, and doubles the quotes inside it.
        match inside.filter(|inside| !inside.replace("\"\"", "").contains('"')) {
            Some(inside) if inside.contains('"') => {
                Cell { at: at.part(inside), text: inside.replace("\"\"", "\"").into() }
            }
            Some(inside) => Cell { at: at.part(inside), text: inside.trim().into() },
            None => Cell { at: at.part(text), text: text.into() },
        }
    }
}

impl Cell<'_> {
    fn append(&mut self, more: &str) {
        let more = if self.text.is_empty() { more.trim_start_matches([',', ' ']) } else { more };
        let gap = if self.text.is_empty() || more.starts_with(',') { "" } else { " " };
        self.text.to_mut().extend([gap, more]);
    }

    /// Puts figures such as `g=3` in a bracket after a pick, as far as the first that is about another node.
    fn annotate(&mut self, figures: &[&str]) {
        let is_its_own = |figure: &&str| !figure.contains('(') || figure.contains(&format!("({})", self.at.text));
        let figures: Vec<&str> = figures.iter().copied().take_while(is_its_own).collect();
        if !figures.is_empty() {
            self.append(&format!("({})", figures.join(", ")));
        }
    }

    pub fn line(&self) -> usize {
        self.at.line.number
    }

    /// Whether it stands above `other`, or to its left.
    pub fn precedes(&self, other: &Cell) -> bool {
        (self.line(), self.at.text.as_ptr()) < (other.line(), other.at.text.as_ptr())
    }
}

#[derive(Debug)]
pub(crate) enum Body<'a> {
    Value(Cell<'a>),
    Table(Table<'a>),
}

/// How sure it is, from the line alone, that this is an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Firmness {
    /// A heading or a note, unless a question is asked that it answers: `Q4: A*`.
    IfAsked,
    /// Prose, unless it reads as an answer: `Path S A G`.
    IfItReads,
    /// An answer, even if it cannot be read: `Path: …`.
    Firm,
}

/// What an answer says, or its headings say, about the question that it answers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Address<'a> {
    /// As [`crate::syntax::label_key`] gives it.
    pub label: Option<String>,
    pub run: Option<Result<RunName, Diagnostic>>,
    /// Whether the label came after the algorithm's name, and so says more.
    pub label_is_newer: bool,
    /// Whether it is a bare `Moves:` straight after `Shortest path:`.
    pub follows_a_shortest_path: bool,
    /// The headings above it, any of which may name a part of the paper. The nearest is last.
    pub headings: Vec<&'a str>,
}

#[derive(Debug)]
pub(crate) struct Answer<'a> {
    pub address: Address<'a>,
    /// `None` for a bare value, as in `Q3: …` or `A*: …`.
    pub topic: Option<Topic>,
    /// The state of `MoveGen(212)`.
    pub argument: Option<&'a str>,
    /// All that follows a label on the answer's own line.
    pub after_label: Option<Piece<'a>>,
    pub firmness: Firmness,
    pub at: Piece<'a>,
    pub body: Body<'a>,
    /// Whether it is a line on its own, under the label or the topic that it answers.
    pub is_loose: bool,
    /// The prose after it, up to the next answer or heading. It may go on with the answer, or take it back.
    pub followers: Vec<Piece<'a>>,
}

impl<'a> Answer<'a> {
    pub fn new(
        address: Address<'a>,
        topic: Option<Topic>,
        firmness: Firmness,
        at: Piece<'a>,
        body: Body<'a>,
    ) -> Answer<'a> {
        let followers = Vec::new();
        Answer { address, topic, argument: None, after_label: None, firmness, at, body, is_loose: false, followers }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sheet<'a> {
    pub name: Option<&'a str>,
    pub answers: Vec<Answer<'a>>,
    /// The lines, or ends of lines, that were taken for prose.
    pub passed_over: Vec<Piece<'a>>,
    /// Whether a header has nothing under it, as on a sheet still to be filled in.
    pub has_an_empty_table: bool,
}

impl<'a> Sheet<'a> {
    pub fn read(lines: &'a [Line<'a>]) -> Result<Sheet<'a>, Diagnostic> {
        if lines.iter().map(|line| line.raw.len() + 1).sum::<usize>() > LARGEST + 1 {
            return Err(too_large());
        }
        if let Some(line) = lines.iter().find(|line| line.raw.len().max(line.text.len()) > LONGEST_LINE) {
            return Err(Diagnostic::new("This line is over 64 KiB, the limit for a line of a sheet.")
                .at(line.place(&line.text)));
        }
        Ok(reader::read(lines))
    }
}

/// The id on the first `exercise:` line.
pub(crate) fn exercise_line<'a>(lines: &'a [Line<'a>]) -> Option<Piece<'a>> {
    let keys = lines.iter().filter_map(|line| reader::keyed(Piece { line, text: &line.text }));
    keys.filter(|key| key.0 == crate::syntax::Rule::sheet_exercise).map(|key| key.1).next()
}

/// The refusal of a sheet past [`LARGEST`].
pub fn too_large() -> Diagnostic {
    Diagnostic::new("This sheet is over 1 MiB, the limit for a sheet.")
}
