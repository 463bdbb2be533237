//! A run as a student would hand it in, for telling whether another way of working it would lose marks.

use std::cell::OnceCell;

use crate::check::misconception::Variant;
use crate::check::ties::some_order;
use crate::exercise::RunAsk;
use crate::number::Number;
use crate::search::{Outcome, PickKind, Policy, Run, Ties};
use crate::space::{State, World};

/// A run longer than this is not worked by hand, and is not looked into.
pub const MOST_PICKS: usize = 100;

/// An entry on OPEN: its row, node, key and parent.
type Entry = (usize, State, Option<Number>, Option<State>);

pub struct Worked<'a> {
    world: &'a World,
    /// What was asked for, however it was worked.
    run: &'a Run,
    variant: Variant,
    /// Only needed where two tables have the same picks, which is seldom.
    entries: OnceCell<Vec<Entry>>,
    pub outcome: Outcome,
}

/// The picks before the goal, which an order may leave out.
pub fn picks(outcome: &Outcome, first: Option<usize>) -> &[State] {
    &outcome.order[..first.map_or(outcome.expanded, |first| first.min(outcome.expanded))]
}

/// Whether two searches give the same answer to `ask`. Of a trace, this compares only the picks.
pub fn agree(one: &Outcome, other: &Outcome, ask: RunAsk) -> bool {
    match ask {
        RunAsk::Trace(_) => picks(one, None) == picks(other, None),
        RunAsk::Order { first } => picks(one, first) == picks(other, first),
        RunAsk::Path | RunAsk::Moves => one.path == other.path,
        RunAsk::Cost => one.cost == other.cost,
        RunAsk::Expanded => one.expanded == other.expanded,
        RunAsk::PeakOpen => one.peak_open == other.peak_open,
    }
}

impl<'a> Worked<'a> {
    fn of(world: &'a World, run: &'a Run, variant: &Variant, most: usize) -> Worked<'a> {
        let mut outcome = Outcome::unstarted();
        variant.replay(world, most, |search, pick| {
            outcome.note(pick, search.open_count());
            if let Some(goal) = search.goal() {
                (outcome.path, outcome.cost) = (Some(search.tree().path(goal)), Some(search.tree()[goal].g));
            }
        });
        Worked { world, run, variant: *variant, entries: OnceCell::new(), outcome }
    }

    /// Every OPEN, without the rows that may be left out: the goal's, and those of discarded picks.
    fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(|| {
            let (mut entries, mut row) = (Vec::new(), 0);
            self.variant.replay(self.world, self.outcome.rows, |search, pick| {
                if !matches!(pick.kind, PickKind::Goal | PickKind::Discarded) {
                    let first = entries.len();
                    entries.extend(search.listed_open().iter().map(|entry| (row, entry.node, entry.key, entry.parent)));
                    // Where there are keys, the order on OPEN is not marked.
                    if Policy::of(self.run).has_keys() {
                        entries[first..].sort_unstable();
                    }
                    row += 1;
                }
            });
            entries
        })
    }

    /// `run` as it should be, if `ask` can be answered from its first [`MOST_PICKS`] picks.
    pub fn rightly(world: &'a World, run: &'a Run, ask: RunAsk) -> Option<Worked<'a>> {
        let worked =
            (!run.algorithm.is_local()).then(|| Worked::of(world, run, &Variant::plain(run), MOST_PICKS + 1))?;
        let has_enough = matches!(ask, RunAsk::Order { first: Some(first) } if first <= worked.outcome.expanded);
        (has_enough || worked.outcome.rows <= MOST_PICKS).then_some(worked)
    }

    /// The same question worked another way, for long enough to tell the two apart.
    pub fn as_by(&self, variant: &Variant) -> Worked<'a> {
        Worked::of(self.world, self.run, variant, 4 * self.outcome.rows + 20)
    }

    /// Whether `other` would be marked wrong on `ask`, where this is right.
    pub fn rules_out(&self, other: &Worked, ask: RunAsk) -> bool {
        if !agree(&self.outcome, &other.outcome, ask) {
            let accepts = |outcome: &Outcome| agree(outcome, &other.outcome, ask);
            let ties_are_free = self.run.rules.ties == Ties::Any && Policy::of(self.run).has_keys();
            let order = match ask {
                RunAsk::Trace(_) => Some(picks(&other.outcome, None)),
                RunAsk::Order { first } => Some(picks(&other.outcome, first)),
                _ => None,
            };
            let path = other.outcome.path.as_deref().unwrap_or_default();
            return !ties_are_free || some_order(self.world.space(), self.run, order, path, accepts) != Some(true);
        }
        let RunAsk::Trace(working) = ask else { return false };
        let shown = |&(row, node, key, parent): &Entry| (row, node, key, parent.filter(|_| working.parents));
        !self.entries().iter().map(shown).eq(other.entries().iter().map(shown))
    }
}
