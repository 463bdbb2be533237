//! Theory questions in words.

use super::Block;
use crate::search::theory::{self, Claim, Estimate, Subject};

/// The question, as a paper puts it.
pub fn prompt(claim: &Claim) -> String {
    match claim {
        Claim::Optimal { unit_costs, h } => {
            let costs = if *unit_costs { "All steps cost the same" } else { "Steps may have any costs" };
            let h = match h {
                Estimate::Unknown => "nothing is known about h",
                Estimate::Admissible => "h is admissible",
                Estimate::Consistent => "h is consistent",
            };
            format!("{costs}, and {h}. Which of these are sure to return a cheapest path?")
        }
        Claim::Finishes { endless: false } => "Which of these are sure to finish on a finite graph?".to_string(),
        Claim::Finishes { endless: true } => {
            "A space is endless, with a goal at finite depth. Which of these are sure to find it?".to_string()
        }
        Claim::LinearMemory => "In which of these does OPEN grow only linearly with depth?".to_string(),
        Claim::Like(subject) => format!("Which of these pick nodes in the same order as {subject}?"),
    }
}

/// Why the claim does or does not hold of one algorithm.
pub fn explain(claim: &Claim, subject: &Subject) -> Vec<Block> {
    vec![Block::aside([format!("{subject}: {}.", if theory::holds(claim, subject) { "yes" } else { "no" })])]
}
