//! The wording, and the renderers. No logic of search or marking.
//!
//! Keys, papers and feedback are composed once, as a [`Document`]. The renderers only escape and lay out.

pub mod author;
#[cfg(feature = "class")]
pub mod class;
pub mod courses;
mod diff;
pub mod document;
pub mod errors;
pub mod feedback;
pub mod json;
pub mod key;
pub mod paper;
pub mod picture;
pub mod practice;
pub mod render;
pub mod rows;
pub mod theory;
pub mod words;

pub use document::{Block, Document, Style, Table, Text};
