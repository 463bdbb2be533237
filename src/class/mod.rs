//! Gathering and marking the submissions of a class.

mod archive;
pub mod files;
pub mod roster;
mod table;
mod workbook;
