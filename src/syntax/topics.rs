//! The names and labels of questions, as exercises and sheets write them.

use super::Rule;

/// What a question asks for, and so what an answer is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Trace,
    Path,
    Order,
    Cost,
    Moves,
    Expanded,
    PeakOpen,
    Shortest,
    ShortestPath,
    Admissible,
    Consistent,
    HValues,
    TrueCosts,
    MoveGen,
    Optimal,
    Finishes,
    LinearMemory,
    Like,
    DfidInspects,
    Choice,
}

/// Each topic with its rule, its word in `ask` and JSON, and its word on a sheet.
const TOPICS: [(Topic, Rule, &str, &str); 20] = [
    (Topic::Trace, Rule::trace, "trace", "Trace"),
    (Topic::Path, Rule::path, "path", "Path"),
    (Topic::Order, Rule::order, "order", "Order"),
    (Topic::Cost, Rule::cost, "cost", "Cost"),
    (Topic::Moves, Rule::moves, "moves", "Moves"),
    (Topic::Expanded, Rule::expanded, "expanded", "Nodes expanded"),
    (Topic::PeakOpen, Rule::peak_open, "peak-open", "Peak OPEN"),
    (Topic::Shortest, Rule::shortest, "shortest", "Shortest"),
    (Topic::ShortestPath, Rule::shortest_path, "shortest-path", "Shortest path"),
    (Topic::Admissible, Rule::admissible, "admissible", "Admissible"),
    (Topic::Consistent, Rule::consistent, "consistent", "Consistent"),
    (Topic::HValues, Rule::h_values, "h-values", "h-values"),
    (Topic::TrueCosts, Rule::true_costs, "true-costs", "True costs"),
    (Topic::MoveGen, Rule::movegen, "movegen", "MoveGen"),
    (Topic::Optimal, Rule::optimal, "optimal", "Optimal"),
    (Topic::Finishes, Rule::finishes, "finishes", "Finishes"),
    (Topic::LinearMemory, Rule::linear_memory, "linear-memory", "Linear memory"),
    (Topic::Like, Rule::like, "like", "Like"),
    (Topic::DfidInspects, Rule::dfid_inspects, "dfid-inspects", "DFID inspects"),
    (Topic::Choice, Rule::choice, "choice", "Choice"),
];

impl Topic {
    pub fn all() -> impl Iterator<Item = Topic> {
        TOPICS.iter().map(|topic| topic.0)
    }

    /// The word in `ask` and in JSON.
    pub fn id(self) -> &'static str {
        TOPICS[self as usize].2
    }

    /// The word that begins an answer on a sheet.
    pub fn heading(self) -> &'static str {
        TOPICS[self as usize].3
    }

    /// Whether it is asked of one algorithm.
    pub fn is_of_a_run(self) -> bool {
        self as usize <= Topic::PeakOpen as usize
    }

    /// Whether it is answered by choosing among options.
    pub fn is_ticked(self) -> bool {
        use Topic::{Choice, DfidInspects, Finishes, Like, LinearMemory, Optimal, Shortest};
        matches!(self, Shortest | Optimal | Finishes | LinearMemory | Like | DfidInspects | Choice)
    }
}

pub(crate) fn topic(rule: Rule) -> Option<Topic> {
    let rule = if rule == Rule::visited { Rule::order } else { rule };
    TOPICS.iter().find(|topic| topic.1 == rule).map(|topic| topic.0)
}

/// A label without its dress, so that `Q1(b)`, `1b)` and `1B` are the same.
pub fn label_key(label: &str) -> String {
    let label = label.to_lowercase();
    let bare = &label[label.find(|c: char| c.is_ascii_digit()).unwrap_or(0)..];
    // The dot of `1.2` matters, and that of `1.b` does not.
    let keeps_dots = !bare.contains(|c: char| c.is_alphabetic());
    bare.trim_end_matches('.').chars().filter(|&c| c.is_alphanumeric() || c == '.' && keeps_dots).collect()
}
