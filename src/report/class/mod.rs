//! What marking a class puts out: the gradebook, the class report, each student's feedback and the review list.

mod detail;
mod feedback;
pub mod gradebook;
pub mod gradescope;
mod json;
mod mistakes;
mod overview;
pub mod review;

pub use detail::{Detail, Wanted};
pub use feedback::feedback;
pub use json::json;
pub use overview::{overview, summary, table};

pub type Submission = crate::class::Submission<Box<Detail>>;
