//! The names of algorithms, rules and questions, as exercises, sheets and options write them.

use super::{Diagnostic, Pair, Rule, parse, plain};
use crate::search::{Algorithm, Conventions, Prune, Run, RunError, Setting, SettingError};

/// An algorithm and its own settings, before a course has had its say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunName {
    /// `None` is SMGS, which only theory questions name.
    pub algorithm: Option<Algorithm>,
    pub settings: Vec<Setting>,
}

impl RunName {
    /// Reads a `run` of the grammar.
    pub(crate) fn read(run: Pair) -> Result<RunName, Diagnostic> {
        let mut name = RunName { algorithm: None, settings: Vec::new() };
        for part in run.into_inner() {
            name.algorithm = Some(match part.as_rule() {
                Rule::bfs => Algorithm::Bfs,
                Rule::dfs => Algorithm::Dfs,
                Rule::best_first => Algorithm::BestFirst,
                Rule::astar => Algorithm::AStar,
                Rule::wastar => Algorithm::WeightedAStar,
                Rule::bnb => Algorithm::BranchAndBound,
                Rule::ucs => Algorithm::Ucs,
                Rule::dls => Algorithm::Dls,
                Rule::idastar => Algorithm::IdaStar,
                Rule::hill_climbing => Algorithm::HillClimbing,
                Rule::beam => Algorithm::Beam,
                Rule::dfid => Algorithm::Dfid,
                rule @ (Rule::dfid_new | Rule::dfid_closed) => {
                    name.settings.push(Setting::Prune(if rule == Rule::dfid_new {
                        Prune::OPEN_AND_CLOSED
                    } else {
                        Prune::OPEN
                    }));
                    Algorithm::Dfid
                }
                Rule::setting | Rule::size_setting => {
                    name.settings.push(setting(part)?);
                    continue;
                }
                _ => continue,
            });
        }
        Ok(name)
    }

    /// The run that this names under `conventions`.
    pub fn settle(&self, conventions: &Conventions) -> Result<Run, Diagnostic> {
        let Some(algorithm) = self.algorithm else {
            return Err(Diagnostic::new("SMGS cannot be traced.")
                .hint("It can be named in a theory question: `optimal: A*, SMGS`."));
        };
        let name = algorithm.name();
        Run::new(algorithm, &self.settings, conventions).map_err(|error| match error {
            RunError::Needs(example) => {
                Diagnostic::new(format!("{name} needs a number.")).hint(format!("Write it as `{name} {example}`."))
            }
            RunError::TakesNo(setting) => Diagnostic::new(format!("{name} takes no `{setting}`."))
                .hint("`w` goes with wA*, `depth` with DLS and `width` with beam search."),
            RunError::NeedsBothLists(cheaper, prune) => Diagnostic::new(format!(
                "`cheaper={cheaper}` needs `prune=open+closed`, but {name} has `prune={prune}` here."
            ))
            .hint("Change one of the two."),
        })
    }
}

impl std::fmt::Display for RunName {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.algorithm {
            Some(algorithm) => Run::described(algorithm, &self.settings, &Conventions::default()).fmt(f),
            None => f.write_str("SMGS"),
        }
    }
}

/// Reads an algorithm with its settings, such as `wA* w=2`.
pub fn parse_run(text: &str) -> Result<RunName, Diagnostic> {
    let text = plain(text);
    if let Some(run) = parse(Rule::lone_run, &text).and_then(|mut pairs| pairs.next()) {
        return RunName::read(run);
    }
    let names = Algorithm::ALL.map(Algorithm::name);
    let others = ["Dijkstra", "greedy", "uniform-cost", "breadth-first", "depth-first", "branch and bound", "astar"];
    let all = format!("The algorithms are {}. Settings follow as in `wA* w=2`.", names.join(", "));
    Err(Diagnostic::new(format!("`{}` is not an algorithm.", text.trim())).suggest(
        text.trim(),
        names.into_iter().chain(others),
        all,
    ))
}

/// Reads one rule, such as `ties=oldest`.
pub fn parse_setting(text: &str) -> Result<Setting, Diagnostic> {
    match parse(Rule::setting, text.trim()).and_then(|mut pairs| pairs.next()) {
        Some(pair) if pair.as_str() == text.trim() => setting(pair),
        _ => Err(Diagnostic::new(format!("`{text}` is not a rule.")).hint("A rule is written like `ties=oldest`.")),
    }
}

/// Reads a `setting` of the grammar.
pub(crate) fn setting(pair: Pair) -> Result<Setting, Diagnostic> {
    let mut parts = pair.into_inner().map(|part| part.as_str());
    let (key, value) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
    Setting::parse(key, value).map_err(|error| {
        let unfit = Diagnostic::new(format!("`{key}` cannot be `{value}`."));
        match error {
            SettingError::UnknownKey => Diagnostic::new(format!("There is no rule called `{key}`.")).suggest(
                key,
                Setting::KEYS.iter().copied(),
                format!("The rules are {}.", Setting::KEYS.join(", ")),
            ),
            SettingError::NotOneOf(words) => {
                unfit.suggest(value, words.iter().copied(), format!("It can be {}.", words.join(", ")))
            }
            SettingError::NotWithin(least, most) => unfit.hint(format!("It is a whole number from {least} to {most}.")),
            SettingError::NotAWeight => {
                unfit.hint("It is a number from 0 to 1000000 with at most six decimals, or `inf`.")
            }
        }
    })
}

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
