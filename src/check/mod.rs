//! Reading a sheet against its exercise: comparison, follow-through, diagnosis and marks.
//!
//! Everything here returns data. The words are in `report`.

mod assign;
mod checker;
mod context;
pub mod courses;
mod entries;
mod marked;
pub mod misconception;
mod names;
mod passed_over;
pub mod practice;
mod replays;
mod resolve;
mod seen;
mod short;
mod solution;
mod sorting;
pub mod ties;
mod trace;
mod variant;
mod written;

pub use checker::{Checker, named_exercise};
pub use marked::{Answer, Finding, Marked, Verdict};
pub use misconception::Misconception;
pub use seen::label;
pub use short::Slip;
pub use solution::Solution;
pub use trace::{Compared, Facts, Fault, Layout, Mistake, Shown, TraceFinding, Unshown};

pub use crate::sheet::{Column, Quantity};
