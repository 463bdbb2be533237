//! Making exercises to order, and finding what is unfair in one.
//!
//! The generator draws a problem and then changes one thing at a time, keeping each change that brings it no
//! further from what is wanted. The engine is the judge throughout. Every choice comes from one seeded stream of
//! 32-bit integers, so a seed gives the same exercise on every platform.

mod conflict;
mod dice;
mod exposure;
mod geometry;
mod judge;
mod jugs;
pub mod lint;
mod network;
mod plan;
mod sketch;
mod text;
mod tree;
mod variants;
mod want;
mod worked;

pub use text::{blank, options};
pub use variants::{Variant, variants};
pub use want::{Kind, Want};

use dice::Dice;
use plan::Plan;

use crate::run_name::RunName;
use crate::search::Conventions;
use crate::space::World;
use crate::syntax::Diagnostic;

/// So many changes are tried on one drawing before a fresh one is made.
const CHANGES: u32 = 300;
/// So many drawings are made before the wants are given up on.
const DRAWINGS: usize = 300;
/// Fewer are made where nodes × traces × drawings would pass this, so that giving up is always quick.
const MOST_WORK: usize = 6000;

/// What to make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub seed: u64,
    /// With `None`, a graph, unless the wants need another kind.
    pub kind: Option<Kind>,
    /// With `None`, the usual number for the kind.
    pub nodes: Option<usize>,
    pub wants: Vec<Want>,
    pub conventions: Conventions,
    /// What to trace. With `None`, A*, or BFS for jugs.
    pub algorithm: Option<RunName>,
    /// How many rows each trace has, in the order asked. Any that are left out are just kept short.
    pub rows: Vec<usize>,
}

/// The text of an exercise that meets the request, under a comment with the command that makes it again.
///
/// ```
/// use tracemark::author::{Kind, Request, Want, generate};
///
/// let request = Request { seed: 7, kind: Some(Kind::Map), wants: vec![Want::Disagree], ..Request::default() };
/// assert!(generate(&request)?.starts_with("// tracemark new --seed 7 --kind map --want disagree\n"));
/// # Ok::<(), tracemark::syntax::Diagnostic>(())
/// ```
pub fn generate(request: &Request) -> Result<String, Diagnostic> {
    let plan = Plan::of(request)?;
    let written = |plan: &Plan| Some(text::exercise(plan, &find(plan, request.seed)?));
    let mut found = written(&plan);
    // Where a course checks for no cycles, DFS goes round and round on anything but a tree.
    if found.is_none() && request.kind.is_none() && request.algorithm.is_some() {
        found = Plan::of(&Request { kind: Some(Kind::Tree), ..request.clone() }).ok().as_ref().and_then(written);
    }
    Ok(text::command(request) + &found.ok_or_else(|| conflict::not_found(&plan))?)
}

/// A problem in the making.
trait Candidate: Sized {
    /// `None` where the dice gave nothing usable.
    fn draw(plan: &Plan, dice: &mut Dice) -> Option<Self>;

    /// The same with one small change. `None` where the change would spoil its shape.
    fn changed(&self, plan: &Plan, dice: &mut Dice) -> Option<Self>;

    fn world(&self) -> World;
}

fn find(plan: &Plan, seed: u64) -> Option<World> {
    let mut dice = Dice::new(seed);
    let drawings = DRAWINGS.min(MOST_WORK / (plan.nodes * plan.traced.len()));
    (0..drawings).find_map(|_| match plan.kind {
        Kind::Graph | Kind::Map => climb::<network::Network>(plan, &mut dice),
        Kind::Tree => climb::<tree::Tree>(plan, &mut dice),
        Kind::Jugs => climb::<crate::space::Jugs>(plan, &mut dice),
    })
}

fn climb<C: Candidate>(plan: &Plan, dice: &mut Dice) -> Option<World> {
    let mut best = C::draw(plan, dice)?;
    let mut shortfall = judge::shortfall(plan, best.world(), i32::MAX);
    for _ in 0..CHANGES {
        if shortfall == 0 {
            break;
        }
        let Some(next) = best.changed(plan, dice) else { continue };
        // Now and then a step back is allowed, to get out of a corner.
        let allowed = shortfall + i32::from(dice.one_in(8));
        let next_shortfall = judge::shortfall(plan, next.world(), allowed);
        if next_shortfall <= allowed {
            (best, shortfall) = (next, next_shortfall);
        }
    }
    (shortfall == 0).then(|| best.world())
}
