//! Every other way that one run might be worked: under each misconception, and under each course.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{Hash, Hasher};

use super::Misconception;
use super::seen::Misreading;
use super::variant::Variant;
use crate::exercise::Part;
use crate::search::{Cheaper, Conventions, Course, Outcome, Pick, Run, Search, Ties};
use crate::space::World;

/// A run longer than this was not worked by hand, and is not replayed to its end.
const LONGEST_REPLAYED: usize = 5_000;

pub(super) struct Replay<T> {
    pub name: T,
    pub variant: Variant,
    /// How many rows it is known to share with the right trace, and whether the next is known to differ.
    shared: Cell<(usize, bool)>,
    outcome: OnceCell<Option<Outcome>>,
}

/// What is learnt from one sheet serves for the rest of the class.
pub(super) struct Replays {
    pub misconceived: Vec<Replay<Misconception>>,
    pub courses: Vec<Replay<&'static Course>>,
    right: Variant,
    /// A digest of each row of the right trace, as far as any table has needed.
    right_rows: RefCell<Vec<u64>>,
}

impl<T> Replay<T> {
    fn new(name: T, variant: Variant) -> Replay<T> {
        Replay { name, variant, shared: Cell::default(), outcome: OnceCell::new() }
    }

    /// Where it ends, unless that takes several times the `rows` of the right trace.
    pub fn outcome(&self, world: &World, rows: usize) -> Option<&Outcome> {
        self.outcome
            .get_or_init(|| (rows <= LONGEST_REPLAYED).then(|| self.variant.outcome(world, 4 * rows + 20)).flatten())
            .as_ref()
    }
}

impl Replays {
    pub fn of(part: &Part, run: &Run) -> Replays {
        let right = Variant::plain(run);
        let misconceived = Misconception::all().flat_map(|misconception| {
            misconception.variants(part, run).into_iter().map(move |variant| Replay::new(misconception, variant))
        });
        let under = |course| {
            let run =
                Run::new(run.algorithm, &run.own, &Conventions { course: Some(course), ..part.conventions.clone() })
                    .ok()?;
            Some(Replay::new(course, Variant::plain(&run)))
                .filter(|replay| replay.variant != right && !run.algorithm.is_local())
        };
        Replays {
            misconceived: misconceived.collect(),
            courses: Course::ALL.iter().filter_map(under).collect(),
            right,
            right_rows: RefCell::default(),
        }
    }

    /// False if the replay is the right trace through row `last`, from 0, and so cannot explain a mistake there.
    pub fn may_differ_by<T>(&self, replay: &Replay<T>, world: &World, last: usize) -> bool {
        let (policy, right) = (replay.variant.policy, self.right.policy);
        // With discards or free ties a table's rows are not the trace's rows, and other weights read numbers otherwise.
        let is_row_for_row = [policy, right].iter().all(|policy| {
            !policy.rules.prune.picked && policy.rules.cheaper != Cheaper::Add && policy.rules.ties != Ties::Any
        });
        if !is_row_for_row
            || policy.weights != right.weights
            || matches!(replay.variant.misreading, Misreading::Metric(_))
            || right.deepens
        {
            return true;
        }
        let (shared, differs) = replay.shared.get();
        if shared <= last && !differs {
            let mut right_rows = self.right_rows.borrow_mut();
            if right_rows.len() <= last {
                right_rows.clear();
                self.right.replay_while(world, |search, pick| {
                    right_rows.push(digest(search, pick));
                    right_rows.len() <= last
                });
            }
            let mut shared = 0;
            replay.variant.replay_while(world, |search, pick| {
                let is_same = right_rows.get(shared) == Some(&digest(search, pick));
                shared += usize::from(is_same);
                is_same && shared <= last
            });
            replay.shared.set((shared, shared <= last));
        }
        replay.shared.get().0 <= last
    }
}

/// Of all that a row can show.
fn digest(search: &mut Search, pick: Pick) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    (pick.node, search.closed_count(), search.status().is_some(), search.tree().next_id()).hash(&mut hasher);
    for id in search.open().into_iter().map(|item| item.entry()).chain([pick.entry]) {
        let entry = &search.tree()[id];
        (entry.node, entry.g, entry.depth, search.tree().parent_node(id)).hash(&mut hasher);
    }
    hasher.finish()
}
