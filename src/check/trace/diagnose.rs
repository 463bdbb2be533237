//! Names the misconception behind a table, by replaying each against it.

use super::step::Steps;
use super::walk::reach;
use super::{Fault, Mistake, TraceFinding};
use crate::check::Misconception;
use crate::check::context::Context;
use crate::exercise::Working;
use crate::search::{Course, Run};

const MOST_NAMED: usize = 3;

/// Those that match through the first wrong row and go furthest, if they go on past it or to the end.
pub(super) fn misconceptions(
    context: &Context,
    run: &Run,
    working: Working,
    steps: &Steps,
    finding: &TraceFinding,
) -> Vec<Misconception> {
    let (replays, all) = (context.replays(run), steps.list.len());
    let reaches = replays
        .misconceived
        .iter()
        .filter(|replay| replays.may_differ_by(replay, context.world, parting(steps, finding)))
        .filter_map(|replay| {
            let (matched, ends) = reach(context, &replay.variant, working, steps);
            let explains = match &finding.first_mistake {
                // That replay ends before the goal's row, and so does not look at its numbers.
                Some(Mistake { fault: Fault::Figure { .. }, .. }) if replay.name == Misconception::EarlyGoalTest => {
                    false
                }
                Some(mistake) => matched > mistake.step + 1 || matched == all,
                // A table that stops early is explained only by a replay that stops there too.
                None => ends,
            };
            explains.then_some((replay.name, (matched, ends)))
        });
    let reaches: Vec<_> = reaches.collect();
    let furthest = reaches.iter().map(|reach| reach.1.0).max();
    let mut named: Vec<_> = reaches.into_iter().filter(|reach| Some(reach.1.0) == furthest).collect();
    // Where the keys were equal, the tie is the plainest reason.
    named.sort_by_key(|reach| (reach.0 != Misconception::TieBreak, !reach.1.1));
    let mut seen = Vec::new();
    for (misconception, _) in named {
        if !seen.contains(&misconception) && seen.len() < MOST_NAMED {
            seen.push(misconception);
        }
    }
    seen
}

/// The step at which the table parts from the right trace.
fn parting(steps: &Steps, finding: &TraceFinding) -> usize {
    finding.first_mistake.as_ref().map_or(steps.list.len(), |mistake| mistake.step)
}

/// The courses under which the whole table is right.
pub(super) fn courses(
    context: &Context,
    run: &Run,
    working: Working,
    steps: &Steps,
    finding: &TraceFinding,
) -> Vec<&'static Course> {
    let replays = context.replays(run);
    let differing =
        replays.courses.iter().filter(|replay| replays.may_differ_by(replay, context.world, parting(steps, finding)));
    differing.filter(|replay| reach(context, &replay.variant, working, steps).1).map(|replay| replay.name).collect()
}
