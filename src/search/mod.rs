//! The reference engine. It knows nothing of text or of students.
//!
//! A [`Run`] is an algorithm with its rules. It compiles to a [`Policy`], under which one
//! [`Search::step`] serves every algorithm but beam search. A search can be stopped, restated from
//! other lists and carried on, which is all that following a student's own rows needs.

mod algorithm;
pub mod beam;
mod buckets;
mod course;
mod deepening;
mod engine;
mod event;
mod frontier;
mod heap;
mod item;
mod lookahead;
mod offer;
mod policy;
mod restate;
mod rules;
mod run;
pub mod theory;
mod trace;
mod tree;

pub use algorithm::Algorithm;
pub use course::Course;
pub use deepening::{Pass, PassEnd};
pub use engine::Search;
pub use event::{Fate, Limit, Observer, Offer, Pick, PickKind, Status};
pub use item::Item;
pub use policy::{Bounding, Discipline, Policy, Weights};
pub use rules::{Cheaper, Children, DeepenUntil, GoalTest, NextChild, Prune, Rules, Setting, SettingError, Ties};
pub use run::{Conventions, Run, RunError};
pub use trace::{Listed, Outcome, Row, rows};
pub use tree::{Entry, EntryId, Tree};
