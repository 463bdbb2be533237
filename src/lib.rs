//! Checks, marks and sets exam answers on AI search: BFS, DFS, Best-First, A* and their kin.
//!
//! Read an [`Exercise`], give a sheet to a [`Checker`], and put what it finds into words with [`Feedback`].
//!
//! ```
//! use tracemark::{Checker, Exercise, Feedback, Misconception, Verdict, render};
//!
//! let exercise = Exercise::parse("start: S\ngoal: G\nedges: S - A 1, A - G 2, S - G 5\nask: UCS: trace [3]")?;
//! let marked = Checker::new(&exercise).check(
//!     "| Pick | OPEN       |
//!      | S    | A(1), G(5) |
//!      | G    | A(1)       |",
//! )?;
//!
//! let answer = &marked.answers[0];
//! assert_eq!((answer.verdict, answer.marks), (Verdict::Wrong, 1.0));
//! assert_eq!(answer.diagnosis[0], Misconception::EarlyGoalTest);
//!
//! let report = Feedback::new(&exercise).document(&marked);
//! println!("{}", render::markdown(&report));
//! # Ok::<(), tracemark::Errors>(())
//! ```
//!
//! Turn off the default features to leave out the command line, and the reading of zips, documents and spreadsheets.
//! What these pages show is the library's interface. The modules behind it are hidden, and change freely.

#[doc(hidden)]
pub mod author;
#[doc(hidden)]
pub mod check;
#[cfg(feature = "class")]
#[doc(hidden)]
pub mod class;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod exercise;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod page;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod run_name;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod sheet;
#[doc(hidden)]
pub mod space;
#[doc(hidden)]
pub mod syntax;

#[doc(inline)]
pub use {
    check::{Answer, Checker, Marked, Misconception, Verdict},
    exercise::{Exercise, Question},
    report::{Document, feedback::Feedback},
    syntax::{Diagnostic, Errors},
};

/// A [`Document`] in each format. Users' text is escaped in all of them.
pub mod render {
    #[doc(inline)]
    pub use crate::report::render::{html, latex, markdown, terminal};
}
