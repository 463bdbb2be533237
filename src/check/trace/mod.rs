//! Checking a table.
//!
//! `layout` turns rows into steps, from the table's shape alone. `walk` then runs one step of the engine
//! for each, compares, and carries on from the student's own lists. A diagnosis is the same walk under
//! another policy.

mod adjacent;
mod brackets;
mod columns;
mod compare;
mod diagnose;
mod earlier;
mod fault;
mod figures;
mod joins;
mod layers;
mod layout;
mod lists;
mod mistake;
mod pick;
mod refusals;
mod rows;
mod side;
mod step;
mod tags;
mod walk;

pub use fault::{Facts, Fault, Unshown};
pub use layout::Layout;
pub use mistake::{Compared, Mistake, Shown};

use super::context::Context;
use super::misconception::Variant;
use super::{Answer, Finding, Verdict};
use crate::exercise::{Question, Working};
use crate::number::Cost;
use crate::search::{Run, Status};
use crate::sheet::Table;
use crate::space::State;
use crate::syntax::{Diagnostic, Piece};
use joins::Joining;

/// What was found in a table.
#[derive(Clone, Debug)]
pub struct TraceFinding {
    /// How the table was read.
    pub layout: Layout,
    /// How many rows the student wrote, leaving out an initial state.
    pub rows: usize,
    pub first_mistake: Option<Mistake>,
    /// The rows that do not follow from the row before, with the line of the wrong cell.
    pub wrong_rows: Vec<(usize, usize)>,
    /// Whether it goes on to the end of the search.
    pub is_complete: bool,
    /// What a table that stops early should have picked next.
    pub next_pick: Option<State>,
    /// The rows that earn marks, and the rows that the marks are shared among.
    pub earned: usize,
    pub out_of: usize,
    /// The first row whose OPEN is not in order of key, which costs nothing.
    pub unsorted_row: Option<usize>,
    pub last_line: usize,
    /// Where the student's own rows lead.
    pub(super) own: OwnResult,
}

#[derive(Clone, Debug, Default)]
pub(super) struct OwnResult {
    pub status: Option<Status>,
    pub order: Vec<State>,
    pub path: Option<Vec<State>>,
    pub cost: Option<Cost>,
    /// What each step picks. It is kept only for a table with a column that is passed over.
    pub picks: Vec<Vec<Facts>>,
}

impl TraceFinding {
    pub fn verdict(&self) -> Verdict {
        match (&self.first_mistake, self.is_complete) {
            (Some(_), _) => Verdict::Wrong,
            (None, true) => Verdict::Right,
            (None, false) => Verdict::Incomplete,
        }
    }

    /// The share of the marks that it earns.
    pub fn share(&self) -> f64 {
        if self.verdict() == Verdict::Right { 1.0 } else { self.earned as f64 / self.out_of.max(1) as f64 }
    }
}

/// Checks a table. Rows that turn out to be prose are added to `passed_over`.
pub(super) fn check<'a>(
    context: &Context,
    question: &Question,
    run: &Run,
    working: Working,
    table: &Table<'a>,
    passed_over: &mut Vec<Piece<'a>>,
) -> Answer {
    let steps = match layout::read(context, run, table, Joining::Sure, passed_over) {
        Ok(steps) if steps.is_empty() => return Answer::new(question, Finding::Missing),
        Ok(steps) => steps,
        Err(error) => return Answer::new(question, Finding::Unreadable(error)),
    };
    let finding = if run.algorithm.is_local() {
        layers::judge(context, run, working, &steps)
    } else {
        walk::judge(context, run, &Variant::plain(run), working, &steps)
    };
    let doubt = match finding.verdict() {
        Verdict::Right => side::doubt(context, run, table, &steps, &finding.own.picks),
        _ => steps.unjoined_line.and_then(|line| doubt_unjoined(context, run, working, table, line)),
    };
    if let Some(doubt) = doubt {
        return Answer::new(question, Finding::Unreadable(doubt));
    }
    let (mut diagnosis, mut right_under) = (Vec::new(), Vec::new());
    if finding.verdict() != Verdict::Right && !run.algorithm.is_local() {
        diagnosis = diagnose::misconceptions(context, run, working, &steps, &finding);
        right_under = diagnose::courses(context, run, working, &steps, &finding);
    }
    Answer { diagnosis, right_under, ..Answer::new(question, Finding::Trace(Box::new(finding))) }
}

/// A wrong table goes to a person if it is right once the row at `line`, and any like it, join the steps above them.
fn doubt_unjoined(context: &Context, run: &Run, working: Working, table: &Table, line: usize) -> Option<Diagnostic> {
    let steps = layout::read(context, run, table, Joining::Eager, &mut Vec::new()).ok()?;
    let row = table.rows.iter().find(|row| row.at.line.number == line)?;
    (walk::judge(context, run, &Variant::plain(run), working, &steps).verdict() == Verdict::Right).then(|| {
        let message = "This row takes nothing off OPEN. If it only goes on with the step above, the table is right.";
        row.at.error(message).hint("Give each pick one row, with OPEN as it stands once all the children have joined.")
    })
}
