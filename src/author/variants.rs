//! Different exercises of equal weight, one for each student.

use rustc_hash::FxHashSet;

use super::dice::Dice;
use super::plan::Plan;
use super::{Request, conflict, find, text};
use crate::search::Outcome;
use crate::space::World;
use crate::syntax::Diagnostic;

/// The length of the traces is the middle one of so many samples, so that it is an easy one to meet again.
const SAMPLES: usize = 5;
/// So many seeds in a row may give an exercise that someone already has, or none.
const MOST_REPEATS: u32 = 500;
const MOST_FAILURES: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub seed: u64,
    /// As [`generate`](super::generate) gives it.
    pub text: String,
}

/// `count` exercises that all differ, and all have the request's wants and traces of the same lengths.
/// A larger count gives the same ones first, so a student who joins late changes nobody else's.
pub fn variants(request: &Request, count: usize) -> Result<Vec<Variant>, Diagnostic> {
    let mut dice = Dice::new(request.seed);
    let mut next_seed = || dice.below(1_000_000_000) as u64;
    let plan = Plan::of(request)?;
    let mut samples = Vec::new();
    for _ in 0..SAMPLES {
        let world = find(&plan, next_seed()).ok_or_else(|| conflict::not_found(&plan))?;
        samples.push(plan.traced.iter().map(|run| Outcome::of(world.space(), run).rows).collect::<Vec<_>>());
    }
    samples.sort();
    let request = Request { rows: samples.swap_remove(SAMPLES / 2), ..request.clone() };
    let plan = Plan::of(&request)?;
    let (mut variants, mut seen) = (Vec::new(), FxHashSet::default());
    let (mut repeats, mut failures) = (0, 0);
    while variants.len() < count {
        let seed = next_seed();
        match find(&plan, seed) {
            Some(world) if seen.insert(substance(&world)) => {
                let text = text::command(&Request { seed, ..request.clone() }) + &text::exercise(&plan, &world);
                variants.push(Variant { seed, text });
                (repeats, failures) = (0, 0);
            }
            Some(_) => repeats += 1,
            None => failures += 1,
        }
        if repeats > MOST_REPEATS || failures > MOST_FAILURES {
            let message = format!("{count} different exercises are needed, and only {} were found.", variants.len());
            return Err(Diagnostic::new(message).hint("Try fewer wants, more nodes or another kind."));
        }
    }
    Ok(variants)
}

/// The same for two problems that differ only in how they are drawn.
fn substance(world: &World) -> String {
    world.graph().map_or_else(|| format!("{world:?}"), |graph| format!("{:?}{:?}", graph.roads(), graph.h))
}
