//! Whether a question catches a misconception: whether someone who holds it would lose marks.

use super::worked::{Worked, picks};
use crate::check::Misconception;
use crate::exercise::{Ask, Part, RunAsk};
use crate::space::World;

/// A question, with its right answer worked once for every misconception.
pub struct Exposure<'a> {
    part: &'a Part,
    ask: &'a Ask,
    right: Option<Worked<'a>>,
}

impl<'a> Exposure<'a> {
    pub fn of(part: &'a Part, ask: &'a Ask) -> Exposure<'a> {
        let right = match (ask, &part.world) {
            (Ask::OfRun(run, ask), Some(world)) => Worked::rightly(world, run, *ask),
            _ => None,
        };
        Exposure { part, ask, right }
    }

    /// For each way of holding the misconception, commonest first, whether it changes the answer.
    /// Empty where the misconception has no bearing on the question.
    pub fn catches(&self, misconception: Misconception) -> Vec<bool> {
        use Misconception as M;
        let Exposure { part, ask, .. } = *self;
        let Some(world) = &part.world else { return Vec::new() };
        let (run, ask) = match (misconception, ask) {
            (M::UnderestimateAsWitness, Ask::Admissible { .. }) => return vec![only_underestimates(part)],
            (M::WrongMetric, Ask::HValues) if world.metric().is_some() => return vec![true],
            (M::EmptiedOrTopped, Ask::ShortestMoves | Ask::OfRun(_, RunAsk::Moves))
                if matches!(world, World::Jugs(_)) =>
            {
                return vec![true];
            }
            (_, Ask::OfRun(run, ask)) => (run, *ask),
            _ => return Vec::new(),
        };
        let Some(right) = &self.right else { return Vec::new() };
        let path =
            right.outcome.path.as_deref().and_then(<[_]>::split_last).map(|(_, before_the_goal)| before_the_goal);
        match (misconception, ask) {
            (M::OrderAsPath, RunAsk::Path) | (M::PathAsOrder, RunAsk::Order { .. }) => {
                vec![path != Some(picks(&right.outcome, None))]
            }
            (M::PathReversed, RunAsk::Path) => vec![path.is_some_and(|path| !path.is_empty())],
            (M::OtherAlgorithm, RunAsk::Path | RunAsk::Order { .. }) => {
                let others = part.usual_runs().unwrap_or_default();
                let others = others.iter().filter(|other| other.algorithm != run.algorithm);
                let others = others.filter_map(|other| Worked::rightly(world, other, ask));
                others.map(|other| right.rules_out(&other, ask)).collect()
            }
            _ => misconception
                .variants(part, run)
                .iter()
                .map(|variant| right.rules_out(&right.as_by(variant), ask))
                .collect(),
        }
    }
}

/// Whether h is admissible and somewhere too low, which is when "too low" gives the wrong verdict.
fn only_underestimates(part: &Part) -> bool {
    part.space().zip(part.truth()).is_some_and(|(space, truth)| {
        let is_low = |&state: &_| space.h(state).zip(truth.cost(state)).is_some_and(|(h, cost)| h < cost);
        truth.admissible() == Some(true) && truth.states().iter().any(is_low)
    })
}
