//! Gathering and marking the submissions of a class.
//!
//! `gather` lists what was handed in, and [`Marker`] reads and checks each item on a worker thread, keeping a
//! small [`Submission`]. Whatever cannot be told for sure becomes a reason for a person to look, and never a zero.

mod archive;
mod attempts;
mod canvas;
mod catalogue;
mod claim;
mod csv_rows;
mod document;
mod file_names;
pub mod files;
mod form;
mod gather;
mod identity;
mod item;
mod marker;
mod numbering;
mod numbers;
pub mod overrides;
mod platform;
pub mod results;
pub mod roster;
mod row;
pub mod safe_csv;
mod submission;
mod table;
mod time;
mod typed;
pub mod upload;
mod workbook;
mod xml;

pub use catalogue::{Catalogue, Paper, markable};
pub use claim::Claim;
pub use file_names::FileNames;
pub use gather::{Gathered, gather};
pub use marker::{Checked, Marker};
pub use submission::{Regrade, Score, Status, Submission};
pub use time::Time;
pub use typed::{LARGEST_FILE, Typed, file_too_large};
