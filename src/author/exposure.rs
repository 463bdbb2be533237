//! Whether a question catches a misconception: whether someone who holds it would lose marks.

use super::worked::Worked;
use crate::check::Misconception;
use crate::exercise::{Ask, Part, RunAsk};
use crate::space::World;

/// A run longer than this is not looked into.
pub const MOST_PICKS: usize = 100;

/// For each way of holding the misconception, commonest first, whether it changes the answer to `ask`.
/// Empty where the misconception has no bearing on the question.
pub fn catches(part: &Part, ask: &Ask, misconception: Misconception) -> Vec<bool> {
    use Misconception as M;
    let Some(world) = &part.world else { return Vec::new() };
    let (run, ask) = match (misconception, ask) {
        (M::UnderestimateAsWitness, Ask::Admissible { .. }) => return vec![only_underestimates(part)],
        (M::WrongMetric, Ask::HValues) if world.metric().is_some() => return vec![true],
        (M::EmptiedOrTopped, Ask::ShortestMoves | Ask::OfRun(_, RunAsk::Moves)) if matches!(world, World::Jugs(_)) => {
            return vec![true];
        }
        (_, Ask::OfRun(run, ask)) => (run, *ask),
        _ => return Vec::new(),
    };
    let Some(right) = Worked::rightly(world, run, MOST_PICKS) else { return Vec::new() };
    let differs = |run, variant| right.differs(&Worked::of(world, run, &variant, right.horizon()), ask);
    match (misconception, ask) {
        (M::OrderAsPath, RunAsk::Path) | (M::PathAsOrder, RunAsk::Order { .. }) => vec![right.strays()],
        (M::PathReversed, RunAsk::Path) => vec![right.has_a_path()],
        (M::OtherAlgorithm, RunAsk::Path | RunAsk::Order { .. }) => {
            let others =
                part.usual_runs().unwrap_or_default().into_iter().filter(|other| other.algorithm != run.algorithm);
            let others = others.filter_map(|other| Worked::rightly(world, &other, right.horizon()));
            others.map(|other| right.differs(&other, ask)).collect()
        }
        _ => misconception.variants(part, run).into_iter().map(|variant| differs(run, variant)).collect(),
    }
}

/// Whether h is admissible and somewhere too low, which is when "too low" gives the wrong verdict.
fn only_underestimates(part: &Part) -> bool {
    part.space().zip(part.truth()).is_some_and(|(space, truth)| {
        let is_low = |&state: &_| space.h(state).zip(truth.cost(state)).is_some_and(|(h, cost)| h < cost);
        truth.admissible() == Some(true) && truth.states().iter().any(is_low)
    })
}
