//! Misconceptions. Each is the same engine with one thing changed: the policy, the space, the passes or the answer.

use super::seen::Misreading;
use super::variant::Picker;
pub use super::variant::Variant;
use crate::exercise::Part;
use crate::number::Cost;
use crate::search::{
    Algorithm, Bounding, Cheaper, Children, Discipline, GoalTest, NextChild, Policy, Prune, Rules, Run, Ties, Weights,
};
use crate::space::{Distance, Metric, World};

/// A mistaken idea of a search. Where several explain an answer equally well, the earlier here is named first.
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
