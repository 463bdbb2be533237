//! Under `ties=any`, the outcomes that some order of equal keys leads to.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashSet, FxHasher};

use crate::search::beam::Beam;
use crate::search::{Item, Outcome, Policy, Run, Search};
use crate::space::{Space, State};

/// So many entries and states are copied before the exploration gives up.
const MOST_WORK: usize = 20_000_000;

/// Whether some order of ties ends in an outcome that `accepts`. `None` if there are too many orders to tell.
///
/// `wanted` is the order that the answer gives, if it gives one: only picks that follow it are tried.
/// `favoured` nodes are tried first, so that a right path is found long before the budget runs out.
pub fn some_order(
    space: &dyn Space,
    run: &Run,
    wanted: Option<&[State]>,
    favoured: &[State],
    accepts: impl Fn(&Outcome) -> bool,
) -> Option<bool> {
    let mut pending = vec![(Search::new(space, Policy::of(run)), Outcome::unstarted())];
    let (mut seen, mut work) = (FxHashSet::default(), 0);
    while let Some((mut search, mut outcome)) = pending.pop() {
        loop {
            let open = if search.status().is_some() || search.is_out_of_picks() { Vec::new() } else { search.open() };
            let node = |item: &Item| search.tree()[item.entry()].node;
            let Some(&next) = open.first() else {
                // Settles an empty OPEN or a spent limit as the search's status.
                search.step(&mut ());
                if accepts(&outcome.conclude(&search)) {
                    return Some(true);
                }
                break;
            };
            let mut tied: Vec<Item> = open.iter().copied().take_while(|item| item.ties_with(next)).collect();
            if let Some(&due) = wanted.and_then(|wanted| wanted.get(outcome.order.len())) {
                tied.retain(|item| node(item) == due || search.would_discard(item.entry()));
            }
            tied.sort_by_key(|item| favoured.contains(&node(item)));
            work += open.len() + (tied.len().max(1) - 1) * (outcome.rows + open.len() + space.dense_states() + 64) * 8;
            if work > MOST_WORK {
                return None;
            }
            if tied.len() > 1 && !seen.insert(fingerprint(&mut search, &open, &outcome)) {
                break;
            }
            let Some(first) = tied.pop() else { break };
            for other in tied {
                let (mut search, mut outcome) = (search.clone(), outcome.clone());
                outcome.note(search.take(other.entry(), &mut ()), search.open_count());
                pending.push((search, outcome));
            }
            outcome.note(search.take(first.entry(), &mut ()), search.open_count());
        }
    }
    Some(false)
}

/// The same for two searches that can only go on alike.
fn fingerprint(search: &mut Search, open: &[Item], outcome: &Outcome) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    (outcome.order.len(), outcome.peak_open).hash(&mut hasher);
    for item in open {
        // The paths are nearly all of the work, so they get the cheaper hash.
        let mut path = FxHasher::default();
        search.tree().ancestry(item.entry()).for_each(|entry| (entry.node, entry.g).hash(&mut path));
        path.finish().hash(&mut hasher);
    }
    let closed = search.closed().into_iter().map(|node| {
        FxBuildHasher
            .hash_one((node, search.closed_entry(node).map(|id| search.tree()[id].g)))
            .rotate_left(node.0 as u32 % 64)
    });
    closed.fold(0, u64::wrapping_add).hash(&mut hasher);
    hasher.finish()
}

/// [`some_order`] for a local search, where a tie decides which candidates make the next layer.
pub fn some_climb(space: &dyn Space, run: &Run, accepts: impl Fn(&Outcome) -> bool) -> Option<bool> {
    let mut pending = vec![(Beam::new(space, run), Outcome::unstarted())];
    let mut work = 0;
    while let Some((mut beam, mut outcome)) = pending.pop() {
        let Some((layer, candidates)) = beam.step() else {
            if accepts(&outcome.conclude_climb(&beam)) {
                return Some(true);
            }
            continue;
        };
        outcome.note_layer(&beam, &layer, candidates.len());
        // Each layer that has the same h, place by place, as the one chosen by label.
        let mut layers = vec![Vec::new()];
        for &chosen in beam.layer.iter().filter(|_| beam.status.is_none()) {
            let tied = || candidates.iter().filter(|&&other| beam.h(other) == beam.h(chosen));
            layers = layers
                .iter()
                .flat_map(|layer| {
                    tied().filter(|other| !layer.contains(*other)).map(|&other| [&layer[..], &[other]].concat())
                })
                .collect();
            work += layers.len() * (outcome.order.len() + candidates.len() + 64) * 8;
            if work > MOST_WORK {
                return None;
            }
        }
        for layer in layers {
            let mut beam = beam.clone();
            if beam.status.is_none() {
                beam.layer = layer;
            }
            pending.push((beam, outcome.clone()));
        }
    }
    Some(false)
}
