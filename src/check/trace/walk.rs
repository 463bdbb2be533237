//! Walks a table with the engine, one step a row, carrying on from the student's own lists after a slip.

use super::compare::{Comparer, Expected};
use super::figures::Figures;
use super::step::Steps;
use super::{Facts, Fault, OwnResult, TraceFinding, mistake};
use crate::check::context::Context;
use crate::check::misconception::Variant;
use crate::check::seen::Seen;
use crate::exercise::Working;
use crate::search::{Item, Offer, Outcome, Pick, PickKind, Run, Search, Status, Ties};
use crate::sheet::Column;
use crate::space::{Space, State};

/// A fault and the cell that it is in.
#[derive(Clone, Debug)]
pub(super) struct Flaw {
    pub fault: Fault,
    pub column: Column,
    pub row: usize,
    pub line: usize,
}

/// What one step came to.
pub(super) struct Judged {
    /// The earliest flaw in reading order.
    pub flaw: Option<Flaw>,
    pub pick: Option<Pick>,
    /// False for a discarded pick and for a line that repeats a state.
    pub counts: bool,
}

#[derive(Clone)]
pub(super) struct Walk<'a> {
    pub search: Search<'a>,
    pub variant: &'a Variant,
    pub steps: &'a Steps,
    pub working: Working,
    pub comparer: Comparer<'a>,
    /// Whether to carry on from a wrong list, or only to notice it.
    pub follows: bool,
    /// Whether to make the right pick whatever the student picked, to show what the row should be.
    pub picks_rightly: bool,
    pub offers: Vec<Offer>,
    /// OPEN as it should stand, in picking order. Both are kept between steps only to be used again.
    pub items: Vec<Item>,
    pub expected: Vec<Expected>,
    pub last_pick: Option<Pick>,
    pub unsorted_row: Option<usize>,
}

impl<'a> Walk<'a> {
    pub fn new(
        context: &'a Context<'a>,
        space: &'a dyn Space,
        variant: &'a Variant,
        working: Working,
        steps: &'a Steps,
    ) -> Walk<'a> {
        let figures = Figures::new(&variant.policy, &steps.quantities, context.world.has_rounded_costs());
        Walk {
            search: variant.search(space),
            variant,
            steps,
            working,
            comparer: Comparer { names: &context.cells.names, figures, carried: Default::default() },
            follows: false,
            picks_rightly: false,
            offers: Vec::new(),
            items: Vec::new(),
            expected: Vec::new(),
            last_pick: None,
            unsorted_row: None,
        }
    }

    pub fn expect(&self, item: Item) -> Expected {
        Expected {
            id: item.entry(),
            facts: Facts::of(self.search.tree(), self.search.space(), item.entry(), self.search.key(item)),
        }
    }

    fn facts(&self, pick: &Pick) -> Facts {
        Facts::of(self.search.tree(), self.search.space(), pick.entry, None)
    }

    /// Brings `items` and `expected` up to date.
    pub fn list_open(&mut self) {
        self.search.list_open(&mut self.items);
        let mut expected = std::mem::take(&mut self.expected);
        expected.clear();
        expected.extend(self.items.iter().map(|&item| self.expect(item)));
        self.expected = expected;
    }

    /// Judges the step at `index`, and moves on to the state that the student has after it.
    pub fn step(&mut self, index: usize) -> Judged {
        let step = &self.steps.list[index];
        let at_pick = |fault| Flaw { fault, column: Column::Pick, row: step.row, line: step.pick_line() };
        if self.search.status().is_some() || self.search.is_out_of_picks() {
            let goal = self.search.goal().map(|goal| self.search.tree()[goal].node);
            let only_names_the_goal = self.last_pick.is_none_or(|pick| pick.kind != PickKind::Goal)
                && step.picked() == goal
                && goal.is_some();
            let says_nothing = step.has_no_pick
                || step.open.as_ref().is_none_or(|open| open.is_worded || open.list.is_empty())
                    && (only_names_the_goal || step.picked().is_none());
            return Judged {
                flaw: (!says_nothing).then(|| at_pick(Fault::AfterTheEnd { goal })),
                pick: None,
                counts: !says_nothing,
            };
        }
        let before = self.begin_pass(index).or_else(|| self.earlier(step));
        let start = self.search.space().start();
        let repeats_the_start = || {
            self.search.is_at_start_of_pass()
                && step.picked().is_none()
                && step.open.as_ref().is_some_and(|open| open.list.len() == 1 && open.holds(start))
        };
        if step.has_no_pick || index > 0 && repeats_the_start() {
            return Judged { counts: before.is_some(), flaw: before, pick: None };
        }
        self.offers.clear();
        let (pick, wrong_pick) = self.pick(index);
        let lists = pick.and_then(|pick| self.lists(index, pick));
        self.last_pick = pick.or(self.last_pick);
        let flaw = before.or(wrong_pick.map(at_pick)).or(lists);
        Judged { counts: flaw.is_some() || pick.is_none_or(|pick| pick.kind != PickKind::Discarded), flaw, pick }
    }

    /// Makes the discarded picks that come next, which a table may leave out.
    pub fn skip_discards(&mut self) {
        while let Some(item) = self.search.next_pick().filter(|item| self.search.would_discard(item.entry())) {
            self.search.take(item.entry(), &mut ());
        }
    }

    /// Starts a pass where the table does, and checks its bound and its initial state.
    fn begin_pass(&mut self, index: usize) -> Option<Flaw> {
        let step = &self.steps.list[index];
        let is_empty = |search: &mut Search| search.open_count() == 0;
        if self.search.policy().deepens
            && !self.steps.marks_passes
            && step.picked() == Some(self.search.space().start())
            && self.search.open().iter().all(|item| {
                self.search.would_discard(item.entry())
                    && self.search.tree()[item.entry()].node != self.search.space().start()
            })
        {
            self.skip_discards();
        }
        let is_next_pass = index > 0
            && self.search.policy().deepens
            && (step.starts_pass || !self.steps.marks_passes && is_empty(&mut self.search));
        if index > 0 && !is_next_pass && step.bound.is_none() {
            return None;
        }
        let (mut fault, mut bound) = (None, self.search.bound());
        if is_next_pass {
            self.skip_discards();
            let unfinished =
                self.search.next_pick().map(|item| Fault::PassNotFinished { next: self.expect(item).facts });
            let next = self.search.next_bound();
            fault = unfinished.or(next.is_none().then_some(Fault::AfterTheEnd { goal: None }));
            bound = next.or(bound.map(|bound| bound.plus(crate::number::Cost::ONE)));
        }
        let mut line = step.pick_line();
        if let Some(((written, at), right)) = step
            .bound
            .zip(bound)
            .filter(|((written, _), right)| !self.comparer.figures.equal(*written, (*right).into()))
        {
            if fault.is_none() {
                (fault, line) = (Some(Fault::Bound { written, right }), at);
            }
            bound = if self.picks_rightly { bound } else { Some(written.nearest_cost()) };
        }
        if let Some(bound) = bound.filter(|&bound| is_next_pass || index == 0 && Some(bound) != self.search.bound()) {
            self.comparer.carried.clear();
            self.last_pick = None;
            self.variant.begin_pass(&mut self.search, bound);
        }
        fault.map(|fault| Flaw { fault, column: Column::Pick, row: step.row, line }).or_else(|| self.initial(step))
    }

    /// After the last step: whether the search is over, with the goal's pick if its row was left out.
    pub fn finish(&mut self) -> (bool, Option<Pick>) {
        if self.search.status().is_some() || self.search.is_out_of_picks() {
            return (true, None);
        }
        self.skip_discards();
        let shows_open = self.steps.list.last().is_some_and(|step| {
            step.open
                .as_ref()
                .or(step.initial_open.as_ref().filter(|_| step.has_no_pick))
                .is_some_and(|open| !open.is_worded)
        });
        let Some(next) = self.variant.next_pick(&mut self.search) else {
            let gives_up = self.search.next_bound().is_none();
            if gives_up {
                self.search.end_pass();
            }
            return (gives_up, None);
        };
        let is_goal = |search: &Search, item: Item| search.space().is_goal(search.tree()[item.entry()].node);
        let tied = if self.any_tie_will_do() { self.search.open() } else { Vec::new() };
        let goal = std::iter::once(next)
            .chain(tied.into_iter().filter(|item| item.ties_with(next)))
            .find(|&item| is_goal(&self.search, item));
        match goal.filter(|_| shows_open) {
            Some(goal) => (true, Some(self.search.take(goal.entry(), &mut ()))),
            None => (false, None),
        }
    }

    pub fn any_tie_will_do(&self) -> bool {
        self.search.policy().has_keys() && self.search.policy().rules.ties == Ties::Any
    }
}

/// How many steps of a table this variant matches, and whether it matches them all and then ends.
pub(super) fn reach(context: &Context, variant: &Variant, working: Working, steps: &Steps) -> (usize, bool) {
    let space = Seen::new(context.world, variant.misreading);
    let mut walk = Walk::new(context, &space, variant, working, steps);
    match (0..steps.list.len()).find(|&index| walk.step(index).flaw.is_some()) {
        Some(index) => (index, false),
        None => (steps.list.len(), walk.finish().0),
    }
}

/// Judges every row, each from the student's own row before it.
pub(super) fn judge(context: &Context, run: &Run, variant: &Variant, working: Working, steps: &Steps) -> TraceFinding {
    let space = Seen::new(context.world, variant.misreading);
    let fresh = || Walk::new(context, &space, variant, working, steps);
    let mut walk = Walk { follows: true, ..fresh() };
    let mut tally = Tally::new(context, steps);
    let mut order: Vec<State> = Vec::new();
    let mut right_rows = context.part.outcome(run).counted_rows;
    for index in 0..steps.list.len() {
        let judged = walk.step(index);
        tally.note_picks(judged.pick.iter().map(|pick| walk.facts(pick)));
        order.extend(judged.pick.filter(|pick| pick.kind != PickKind::Discarded).map(|pick| pick.node));
        if let Some(flaw) = judged.flaw.as_ref().filter(|_| tally.finding.first_mistake.is_none()) {
            // Only now is the state before this row wanted, so it is found again and never kept.
            let mut before = fresh();
            (0..index).for_each(|index| drop(before.step(index)));
            if before.any_tie_will_do() {
                right_rows = tally.counted
                    + Outcome::of_search(before.search.clone(), |search| search.step(&mut ())).counted_rows;
            }
            tally.finding.first_mistake = Some(mistake::describe(before, index, flaw));
        }
        tally.add(judged.counts, judged.flaw.as_ref());
    }
    let (is_complete, goal_row) = walk.finish();
    if goal_row.is_some() && tally.last_is_right {
        tally.add(true, None);
    }
    tally.note_picks(goal_row.iter().map(|pick| walk.facts(pick)));
    order.extend(goal_row.map(|pick| pick.node));
    let next_pick =
        if is_complete { None } else { walk.search.next_pick().map(|item| walk.search.tree()[item.entry()].node) };
    let (tree, goal) = (walk.search.tree(), walk.search.goal());
    let status: Option<Status> = walk.search.status();
    let (path, cost) = (goal.map(|goal| tree.path(goal)), goal.map(|goal| tree[goal].g));
    let own = OwnResult { status, order, path, cost, picks: std::mem::take(&mut tally.picks) };
    TraceFinding {
        is_complete,
        next_pick,
        unsorted_row: walk.unsorted_row,
        own,
        ..tally.finish(right_rows, is_complete)
    }
}

/// Counts the rows that earn marks.
pub(super) struct Tally {
    pub finding: TraceFinding,
    follow_through: bool,
    counted: usize,
    pub last_is_right: bool,
    pub picks: Vec<Vec<Facts>>,
}

impl Tally {
    pub fn new(context: &Context, steps: &Steps) -> Tally {
        let finding = TraceFinding {
            layout: steps.layout.clone(),
            rows: steps.rows,
            first_mistake: None,
            wrong_rows: Vec::new(),
            is_complete: false,
            next_pick: None,
            earned: 0,
            out_of: 0,
            unsorted_row: None,
            last_line: steps.last_line,
            own: OwnResult::default(),
        };
        Tally { finding, follow_through: context.follow_through, counted: 0, last_is_right: true, picks: Vec::new() }
    }

    pub fn note_picks(&mut self, picks: impl Iterator<Item = Facts>) {
        if !self.finding.layout.unchecked.is_empty() {
            self.picks.push(picks.collect());
        }
    }

    pub fn add(&mut self, counts: bool, flaw: Option<&Flaw>) {
        let place = flaw.map(|flaw| (flaw.row, flaw.line));
        self.finding.wrong_rows.extend(place.filter(|place| self.finding.wrong_rows.last() != Some(place)));
        if counts {
            self.counted += 1;
            self.last_is_right = flaw.is_none();
            self.finding.earned +=
                usize::from(flaw.is_none() && (self.follow_through || self.finding.wrong_rows.is_empty()));
        }
    }

    pub fn finish(self, right_rows: usize, is_complete: bool) -> TraceFinding {
        // A table that stops early never earns every mark, even where its own ties made it longer.
        let unfinished = usize::from(!is_complete && self.finding.wrong_rows.is_empty());
        TraceFinding { out_of: right_rows.max(self.counted + unfinished), is_complete, ..self.finding }
    }
}
