//! A run as a student would hand it in, for telling whether two ways of working earn the same marks.

use crate::check::misconception::Variant;
use crate::exercise::RunAsk;
use crate::number::{Cost, Number};
use crate::search::{Outcome, PickKind, Policy, Run};
use crate::space::{State, World};

/// A node, its key and its parent.
type Entry = (State, Option<Number>, Option<State>);
/// A pick, and OPEN after it.
type Row = (State, Vec<Entry>);

pub struct Worked {
    /// Without the rows that may be left out: the goal's, and those of discarded picks.
    rows: Vec<Row>,
    tally: Outcome,
    path: Option<Vec<State>>,
    pub cost: Option<Cost>,
}

impl Worked {
    /// The first `most` picks of someone who is asked for `run` and works it as `variant`.
    pub fn of(world: &World, run: &Run, variant: &Variant, most: usize) -> Worked {
        let mut worked = Worked { rows: Vec::new(), tally: Outcome::unstarted(), path: None, cost: None };
        let order_counts = !Policy::of(run).has_keys();
        variant.replay(world, most, |search, pick| {
            worked.tally.note(pick, search.open_count());
            if let Some(goal) = search.goal() {
                (worked.path, worked.cost) = (Some(search.tree().path(goal)), Some(search.tree()[goal].g));
            }
            if !matches!(pick.kind, PickKind::Goal | PickKind::Discarded) {
                let mut open: Vec<_> =
                    search.listed_open().iter().map(|entry| (entry.node, entry.key, entry.parent)).collect();
                if !order_counts {
                    open.sort_unstable();
                }
                worked.rows.push((pick.node, open));
            }
        });
        worked
    }

    /// `run` as it should be, if it ends within `most` picks.
    pub fn rightly(world: &World, run: &Run, most: usize) -> Option<Worked> {
        let worked = (!run.algorithm.is_local()).then(|| Worked::of(world, run, &Variant::plain(run), most + 1));
        worked.filter(|worked| worked.tally.rows <= most)
    }

    /// Enough picks to tell any other way of working from this one.
    pub fn horizon(&self) -> usize {
        4 * self.tally.rows + 20
    }

    /// Whether the order of picks, with or without the goal, is something other than the path.
    pub fn strays(&self) -> bool {
        self.path.as_ref().is_some_and(|path| !self.picks(None).eq(path[..path.len() - 1].iter().copied()))
    }

    pub fn has_a_path(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.len() > 1)
    }

    fn picks(&self, first: Option<usize>) -> impl Iterator<Item = State> {
        self.rows.iter().map(|row| row.0).take(first.unwrap_or(usize::MAX))
    }

    fn entries(&self, with_parents: bool) -> impl Iterator<Item = (usize, Entry)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(move |(row, (_, open))| {
            open.iter().map(move |&(node, key, parent)| (row, (node, key, parent.filter(|_| with_parents))))
        })
    }

    /// Whether the two give different answers to this question.
    pub fn differs(&self, other: &Worked, ask: RunAsk) -> bool {
        match ask {
            RunAsk::Trace(working) => {
                !self.picks(None).eq(other.picks(None))
                    || !self.entries(working.parents).eq(other.entries(working.parents))
            }
            RunAsk::Path | RunAsk::Moves => self.path != other.path,
            RunAsk::Order { first } => !self.picks(first).eq(other.picks(first)),
            RunAsk::Cost => self.cost != other.cost,
            RunAsk::Expanded => self.tally.expanded != other.tally.expanded,
            RunAsk::PeakOpen => self.tally.peak_open != other.tally.peak_open,
        }
    }
}
