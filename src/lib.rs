//! Checks, marks and sets exam answers on AI search.

pub mod author;
pub mod check;
#[cfg(feature = "class")]
pub mod class;
#[cfg(feature = "cli")]
pub mod cli;
pub mod exercise;
pub mod number;
pub mod page;
pub mod report;
pub mod search;
pub mod sheet;
pub mod space;
pub mod syntax;

pub use check::Checker;
pub use exercise::Exercise;
pub use syntax::Errors;
