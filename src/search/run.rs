//! An algorithm with all of its rules settled.

use std::fmt;

use super::{Algorithm, Cheaper, Course, Prune, Rules, Setting};
use crate::number::Cost;

/// The course and the rules that an exercise, or the command line, sets for every run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    pub course: Option<&'static Course>,
    pub settings: Vec<Setting>,
}

impl Conventions {
    /// These conventions, with `other` standing in wherever it says something.
    pub fn overridden_by(&self, other: &Conventions) -> Conventions {
        let kept = self.settings.iter().filter(|own| !other.settings.iter().any(|new| new.same_key(**own)));
        Conventions { course: other.course.or(self.course), settings: kept.chain(&other.settings).copied().collect() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunError {
    /// The algorithm needs this number. The setting is an example.
    Needs(Setting),
    /// This number belongs to another algorithm.
    TakesNo(Setting),
    /// `propagate` and `add` need both lists.
    NeedsBothLists(Cheaper, Prune),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub algorithm: Algorithm,
    pub rules: Rules,
    /// The settings written on this run itself, which are part of its name.
    pub own: Vec<Setting>,
}

const NUMBERS: [(Algorithm, Setting); 3] = [
    (Algorithm::WeightedAStar, Setting::Weight(Cost::whole(2))),
    (Algorithm::Dls, Setting::Depth(3)),
    (Algorithm::Beam, Setting::Width(2)),
];

impl Run {
    /// The algorithm under the standard rules. Use [`Run::new`] for one that needs a number.
    pub fn standard(algorithm: Algorithm) -> Run {
        Run::described(algorithm, &[], &Conventions::default())
    }

    /// A run that can be searched with. Later settings win: defaults, course, conventions, its own.
    pub fn new(algorithm: Algorithm, own: &[Setting], conventions: &Conventions) -> Result<Run, RunError> {
        let stated = || own.iter().rev().chain(conventions.settings.iter().rev());
        for (owner, example) in NUMBERS {
            match own.iter().find(|setting| setting.same_key(example)) {
                Some(&setting) if owner != algorithm => return Err(RunError::TakesNo(setting)),
                None if owner == algorithm && !stated().any(|setting| setting.same_key(example)) => {
                    return Err(RunError::Needs(example));
                }
                _ => {}
            }
        }
        let run = Run::described(algorithm, own, conventions);
        match stated().find(|setting| matches!(setting, Setting::Cheaper(_))) {
            Some(&Setting::Cheaper(cheaper)) if algorithm.improves_paths() && cheaper != run.rules.cheaper => {
                Err(RunError::NeedsBothLists(cheaper, run.rules.prune))
            }
            _ => Ok(run),
        }
    }

    /// A run to be talked about, as in a theory question, where wA* need not say its w.
    pub fn described(algorithm: Algorithm, own: &[Setting], conventions: &Conventions) -> Run {
        let prune = match algorithm {
            Algorithm::Dls | Algorithm::Dfid => Prune::OPEN,
            Algorithm::IdaStar => Prune::PATH,
            _ => Prune::OPEN_AND_CLOSED,
        };
        let course = conventions.course.unwrap_or(Course::STANDARD).settings_for(algorithm);
        let settings = course.chain(conventions.settings.iter().chain(own).copied());
        let mut rules = settings.fold(Rules { prune, ..Rules::default() }, Rules::with);
        if matches!(rules.cheaper, Cheaper::Propagate | Cheaper::Add) && !(rules.prune.open && rules.prune.closed) {
            rules.cheaper = Cheaper::Reopen;
        }
        Run { algorithm, rules, own: own.to_vec() }
    }

    /// This run, with an example of the number that its algorithm needs if it has none.
    pub(super) fn with_example_number(mut self) -> Run {
        let Rules { weight, depth, width, .. } = self.rules;
        for ((owner, example), is_given) in
            NUMBERS.into_iter().zip([weight.is_some(), depth.is_some(), width.is_some()])
        {
            if owner == self.algorithm && !is_given {
                self.rules = self.rules.with(example);
                self.own.push(example);
            }
        }
        self
    }

    /// Whether the two make the same search, however they were written.
    pub fn same_as(&self, other: &Run) -> bool {
        self.algorithm == other.algorithm && self.rules == other.rules
    }
}

/// The name as a heading gives it: `A*`, `wA* w=2`, `DFID-N`.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.algorithm.name())?;
        let suffix = match self.own.first().filter(|_| self.algorithm == Algorithm::Dfid) {
            Some(Setting::Prune(Prune::OPEN_AND_CLOSED)) => "-N",
            Some(Setting::Prune(Prune::OPEN)) => "-C",
            _ => "",
        };
        f.write_str(suffix)?;
        self.own.iter().skip(usize::from(!suffix.is_empty())).try_for_each(|setting| write!(f, " {setting}"))
    }
}
