//! The names of algorithms and rules, as exercises, sheets and options write them.

use crate::search::{Algorithm, Conventions, Prune, Run, RunError, Setting, SettingError};
use crate::syntax::{Diagnostic, Pair, Rule, parse, plain};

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
