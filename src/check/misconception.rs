//! Misconceptions. Each is the same engine with one thing changed: the policy, the space, the passes or the answer.

use std::cell::OnceCell;

use super::seen::{Misreading, Seen};
use crate::exercise::Part;
use crate::number::Cost;
use crate::search::{
    Algorithm, Bounding, Cheaper, Children, Conventions, Course, Discipline, GoalTest, Item, NextChild, Outcome, Pick,
    Policy, Prune, Rules, Run, Search, Ties, Weights,
};
use crate::space::{Distance, Metric, Space, World};

/// Where several explain an answer equally well, the earlier here is named first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Misconception {
    EarlyGoalTest,
    TieBreak,
    ChildOrder,
    QueueStackSwap,
    RanksByH,
    RanksByG,
    RanksByF,
    NoReopen,
    NoUpdate,
    StaleParent,
    KeepsDuplicates,
    RevisitsClosed,
    LocalPick,
    EdgeAsG,
    AddsHAlongPath,
    IgnoresDirection,
    DfidPrunesClosed,
    DfidKeepsClosed,
    DfidSkipsPasses,
    WrongMetric,
    OrderAsPath,
    PathAsOrder,
    PathReversed,
    OtherAlgorithm,
    UnderestimateAsWitness,
    EmptiedOrTopped,
}

const IDS: [(Misconception, &str); 26] = [
    (Misconception::EarlyGoalTest, "early-goal-test"),
    (Misconception::TieBreak, "tie-break"),
    (Misconception::ChildOrder, "child-order"),
    (Misconception::QueueStackSwap, "queue-stack-swap"),
    (Misconception::RanksByH, "ranks-by-h"),
    (Misconception::RanksByG, "ranks-by-g"),
    (Misconception::RanksByF, "ranks-by-f"),
    (Misconception::NoReopen, "no-reopen"),
    (Misconception::NoUpdate, "no-update"),
    (Misconception::StaleParent, "stale-parent"),
    (Misconception::KeepsDuplicates, "keeps-duplicates"),
    (Misconception::RevisitsClosed, "revisits-closed"),
    (Misconception::LocalPick, "local-pick"),
    (Misconception::EdgeAsG, "edge-as-g"),
    (Misconception::AddsHAlongPath, "adds-h-along-path"),
    (Misconception::IgnoresDirection, "ignores-direction"),
    (Misconception::DfidPrunesClosed, "dfid-prunes-closed"),
    (Misconception::DfidKeepsClosed, "dfid-keeps-closed"),
    (Misconception::DfidSkipsPasses, "dfid-skips-passes"),
    (Misconception::WrongMetric, "wrong-metric"),
    (Misconception::OrderAsPath, "order-as-path"),
    (Misconception::PathAsOrder, "path-as-order"),
    (Misconception::PathReversed, "path-reversed"),
    (Misconception::OtherAlgorithm, "other-algorithm"),
    (Misconception::UnderestimateAsWitness, "underestimate-as-witness"),
    (Misconception::EmptiedOrTopped, "emptied-or-topped"),
];

/// A run longer than this was not worked by hand, and is not replayed to its end.
const LONGEST_REPLAYED: usize = 5_000;
/// Following edges backwards looks through every edge at each pick.
const MOST_ROADS_REVERSED: usize = 5_000;

impl Misconception {
    pub fn all() -> impl Iterator<Item = Misconception> {
        IDS.iter().map(|entry| entry.0)
    }

    pub fn id(self) -> &'static str {
        IDS[self as usize].1
    }

    pub fn from_id(id: &str) -> Option<Misconception> {
        IDS.iter().find(|entry| entry.1 == id).map(|entry| entry.0)
    }

    /// Whether it changes a search, and not just how an answer is given.
    pub fn changes_the_search(self) -> bool {
        self <= Misconception::WrongMetric
    }

    /// The ways to run `run` with this misconception. None where it does not apply.
    pub fn variants(self, part: &Part, run: &Run) -> Vec<Variant> {
        let Some(world) = part.world.as_ref().filter(|_| !run.algorithm.is_local()) else { return Vec::new() };
        let right = Variant::plain(run);
        let (policy, rules) = (right.policy, right.policy.rules);
        let with = |policy| Variant { policy, ..right };
        let ruled = |rules| with(Policy { rules, ..policy });
        let misread = |misreading| Variant { misreading, ..right };
        let ranks_by = |weights: Weights| {
            // Someone who ranks by g or f may or may not go on to replace dearer entries.
            let cheaper = if policy.rules.cheaper == Cheaper::Never { run.rules.cheaper } else { Cheaper::Never };
            let applies = policy.has_keys() && weights != policy.weights && (world.has_h() || !weights.uses_h());
            let both = [policy, Policy { rules: Rules { cheaper, ..rules }, ..policy }];
            both.into_iter().filter(|_| applies).map(|policy| with(Policy { weights, ..policy })).collect()
        };
        let when = |applies: bool, variants: Vec<Variant>| if applies { variants } else { Vec::new() };
        let counts_g = policy.weights.uses_g() && (policy.has_keys() || policy.bounding == Bounding::Cost);
        let improves = rules.cheaper != Cheaper::Never;
        let mut variants = match self {
            Misconception::EarlyGoalTest => when(
                rules.goal_test == GoalTest::Pick,
                vec![
                    ruled(Rules { goal_test: GoalTest::Generate, ..rules }),
                    Variant { picker: Picker::GoalFirst, ..right },
                ],
            ),
            Misconception::RanksByH => ranks_by(Weights::H),
            Misconception::RanksByG => ranks_by(Weights::G),
            Misconception::RanksByF => ranks_by(Weights::F),
            Misconception::EdgeAsG => when(counts_g, vec![with(Policy { sums_costs: false, ..policy })]),
            Misconception::AddsHAlongPath => {
                when(counts_g && policy.weights.uses_h(), vec![misread(Misreading::AddsH)])
            }
            Misconception::NoUpdate => vec![ruled(Rules { cheaper: Cheaper::Never, ..rules })],
            Misconception::StaleParent => when(improves, vec![with(Policy { moves_parent: false, ..policy })]),
            Misconception::NoReopen => when(improves, vec![ruled(Rules { cheaper: Cheaper::Update, ..rules })]),
            Misconception::KeepsDuplicates if rules.prune.open => {
                let prune = Prune { open: false, ..rules.prune };
                let cheaper = if improves { Cheaper::Reopen } else { Cheaper::Never };
                let added =
                    Some(ruled(Rules { cheaper: Cheaper::Add, ..rules })).filter(|_| improves && rules.prune.closed);
                [prune, Prune { picked: true, ..prune }]
                    .map(|prune| ruled(Rules { prune, cheaper, ..rules }))
                    .into_iter()
                    .chain(added)
                    .collect()
            }
            Misconception::RevisitsClosed => {
                vec![ruled(Rules { prune: Prune { closed: false, ..rules.prune }, ..rules })]
            }
            Misconception::TieBreak if policy.has_keys() && rules.ties != Ties::Any => {
                let newest_last = ruled(Rules { ties: Ties::Newest, next_child: NextChild::Last, ..rules });
                [Ties::Oldest, Ties::Newest, Ties::ReverseLabel, Ties::Label]
                    .map(|ties| ruled(Rules { ties, ..rules }))
                    .into_iter()
                    .chain([newest_last])
                    .collect()
            }
            Misconception::ChildOrder => when(
                !policy.has_keys() || matches!(rules.ties, Ties::Oldest | Ties::Newest),
                Children::ALL.iter().map(|&children| ruled(Rules { children, ..rules })).collect(),
            ),
            Misconception::QueueStackSwap => match run.algorithm {
                Algorithm::Bfs => vec![with(Policy { discipline: Discipline::Stack, ..policy })],
                Algorithm::Dfs | Algorithm::Dls | Algorithm::Dfid => {
                    vec![with(Policy { discipline: Discipline::Queue, ..policy })]
                }
                _ => Vec::new(),
            },
            Misconception::LocalPick => when(policy.has_keys(), vec![Variant { picker: Picker::Local, ..right }]),
            Misconception::IgnoresDirection => {
                let has_one_way = matches!(world, World::Graph(graph) if graph.roads().len() <= MOST_ROADS_REVERSED && graph.roads().iter().any(|road| !road.two_way));
                when(has_one_way, vec![misread(Misreading::BothWays)])
            }
            Misconception::DfidPrunesClosed => {
                when(policy.bounding == Bounding::Depth, vec![ruled(Rules { prune: Prune::OPEN_AND_CLOSED, ..rules })])
            }
            Misconception::DfidKeepsClosed => when(
                policy.deepens,
                vec![
                    Variant { keeps_closed: true, ..right },
                    Variant {
                        keeps_closed: true,
                        ..ruled(Rules { prune: Prune { closed: true, ..rules.prune }, ..rules })
                    },
                ],
            ),
            Misconception::DfidSkipsPasses if policy.deepens => {
                let passes = &part.outcome(run).passes;
                [passes.last(), passes.get(1)]
                    .into_iter()
                    .flatten()
                    .filter(|_| passes.len() > 1)
                    .map(|pass| Variant { first_bound: Some(pass.bound), ..right })
                    .collect()
            }
            Misconception::WrongMetric => other_metrics(world)
                .filter(|_| policy.weights.uses_h())
                .map(|metric| misread(Misreading::Metric(metric)))
                .collect(),
            _ => Vec::new(),
        };
        variants.retain(|variant| *variant != right);
        variants.dedup();
        variants
    }

    /// Whether someone with this misconception writes a different table for `run`.
    pub fn changes_the_table(self, part: &Part, run: &Run) -> bool {
        let Some(world) = &part.world else { return false };
        let most = 2 * part.outcome(run).rows.min(LONGEST_REPLAYED) + 2;
        let right = Variant::plain(run).table(world, most, self == Misconception::StaleParent);
        self.variants(part, run)
            .iter()
            .any(|variant| variant.table(world, most, self == Misconception::StaleParent) != right)
    }
}

/// The other distances, and each distance without the scale.
pub(super) fn other_metrics(world: &World) -> impl Iterator<Item = Metric> {
    world.metric().into_iter().flat_map(|right| {
        let scales = [right.scale, Cost::ONE].into_iter().take(1 + usize::from(right.scale != Cost::ONE));
        scales
            .flat_map(move |scale| Distance::ALL.map(|distance| Metric { distance, scale, ..right }))
            .filter(move |metric| *metric != right)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Picker {
    ByTheRules,
    /// A goal, as soon as one is on OPEN.
    GoalFirst,
    /// The best of the last node's new children, while there are any.
    Local,
}

/// One way to run a search, right or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub(super) policy: Policy,
    pub(super) misreading: Misreading,
    picker: Picker,
    keeps_closed: bool,
    first_bound: Option<Cost>,
}

/// One row of a replay: its pick, its OPEN with keys and perhaps parents, and its CLOSED.
type ReplayRow = (
    crate::space::State,
    Vec<(crate::space::State, Option<crate::number::Number>, Option<crate::space::State>)>,
    Vec<crate::space::State>,
);

impl Variant {
    /// The run as it should be.
    pub fn plain(run: &Run) -> Variant {
        Variant {
            policy: Policy::of(run),
            misreading: Misreading::None,
            picker: Picker::ByTheRules,
            keeps_closed: false,
            first_bound: None,
        }
    }

    pub(super) fn search<'a>(&self, space: &'a dyn Space) -> Search<'a> {
        let mut search = Search::new(space, self.policy);
        self.first_bound.into_iter().for_each(|bound| search.begin_pass(bound));
        search
    }

    pub(super) fn next_pick(&self, search: &mut Search) -> Option<Item> {
        let next = search.next_pick()?;
        let open = if self.picker == Picker::ByTheRules { Vec::new() } else { search.open() };
        let is_favoured = |item: &Item| match self.picker {
            Picker::GoalFirst => search.space().is_goal(search.tree()[item.entry()].node),
            _ => search.is_newest_child(item.entry()),
        };
        Some(open.into_iter().find(is_favoured).unwrap_or(next))
    }

    pub(super) fn begin_pass(&self, search: &mut Search, bound: Cost) {
        let kept = if self.keeps_closed { search.closed() } else { Vec::new() };
        search.begin_pass(bound);
        for node in kept {
            let item = search.invent(node, Cost::ZERO, None);
            search.restate_closed(item.entry());
        }
    }

    /// Makes one pick, as [`Search::step`] does.
    pub(super) fn step(&self, search: &mut Search) -> Option<Pick> {
        while search.status().is_none() {
            match (self.next_pick(search), search.next_bound()) {
                (Some(item), _) => return Some(search.take(item.entry(), &mut ())),
                (None, Some(bound)) => self.begin_pass(search, bound),
                (None, None) => search.end_pass(),
            }
        }
        None
    }

    /// Calls `each` with the search after every pick, for at most `most` picks.
    pub fn replay(&self, world: &World, most: usize, mut each: impl FnMut(&mut Search, Pick)) {
        let space = Seen::new(world, self.misreading);
        let mut search = self.search(&space);
        for _ in 0..most {
            let Some(pick) = self.step(&mut search) else { return };
            each(&mut search, pick);
        }
    }

    fn table(&self, world: &World, most: usize, with_parents: bool) -> Vec<ReplayRow> {
        let mut rows = Vec::new();
        self.replay(world, most, |search, pick| {
            let open = search
                .listed_open()
                .into_iter()
                .map(|entry| (entry.node, entry.key, entry.parent.filter(|_| with_parents)));
            rows.push((pick.node, open.collect(), search.closed()));
        });
        rows
    }

    /// Where the replay ends, unless that takes more than `most` picks.
    fn outcome(&self, world: &World, most: usize) -> Option<Outcome> {
        let space = Seen::new(world, self.misreading);
        let mut picks = 0..most;
        let outcome = Outcome::of_search(self.search(&space), |search| picks.next().and_then(|_| self.step(search)));
        (outcome.rows < most).then_some(outcome)
    }
}

/// Where the replays end, by misconception and by course.
type Endings = (Vec<(Misconception, Outcome)>, Vec<(&'static Course, Outcome)>);

/// Every other way that one run might be worked.
pub(super) struct Replays {
    pub misconceived: Vec<(Misconception, Variant)>,
    pub courses: Vec<(&'static Course, Variant)>,
    outcomes: OnceCell<Endings>,
}

impl Replays {
    pub fn of(part: &Part, run: &Run) -> Replays {
        let misconceived = Misconception::all().flat_map(|misconception| {
            misconception.variants(part, run).into_iter().map(move |variant| (misconception, variant))
        });
        let under = |course| {
            Some((
                course,
                Variant::plain(
                    &Run::new(
                        run.algorithm,
                        &run.own,
                        &Conventions { course: Some(course), ..part.conventions.clone() },
                    )
                    .ok()?,
                ),
            ))
        };
        let courses = Course::ALL
            .iter()
            .filter_map(under)
            .filter(|(_, variant)| *variant != Variant::plain(run) && !run.algorithm.is_local());
        Replays { misconceived: misconceived.collect(), courses: courses.collect(), outcomes: OnceCell::new() }
    }

    /// Where each replay ends, given how many rows the right trace has.
    pub fn outcomes(&self, world: &World, rows: usize) -> &Endings {
        fn ends<T: Copy>(variants: &[(T, Variant)], world: &World, rows: usize) -> Vec<(T, Outcome)> {
            let replayed = variants.iter().filter(|_| rows <= LONGEST_REPLAYED);
            replayed.filter_map(|(name, variant)| Some((*name, variant.outcome(world, 4 * rows + 20)?))).collect()
        }
        self.outcomes.get_or_init(|| (ends(&self.misconceived, world, rows), ends(&self.courses, world, rows)))
    }
}
