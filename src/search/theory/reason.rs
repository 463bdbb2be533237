//! Why a claim is, or is not, guaranteed.

use super::{Claim, Estimate, Picking, Subject};
use crate::number::Cost;
use crate::search::{Cheaper, GoalTest, Policy, Prune, Rules, Ties};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Yes(Yes),
    No(No),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yes {
    // A cheapest path.
    FewestSteps,
    LowestG,
    /// With equal steps, the first way that the lowest g finds to any node is a cheapest one.
    LowestGByLayers,
    Admissible,
    Consistent,
    RisingBound,

    // Finishing.
    CannotCircle,
    EachDepthInTurn,
    DepthIsLimited,
    HMustFall,
    CostsRise,

    // Memory.
    OnePath,
    OneLayer,

    PicksAlike,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum No {
    // A cheapest path.
    CountsSteps,
    TakesFirstFound,
    FollowsH,
    Overestimates,
    HeavyWeight,
    TestsEarly,
    KeepsDearerOnOpen,
    NeverReopens,
    /// A bounded search closes a node by a long way and then shuts out the short one.
    ClosedShutsOut,
    ShedsClosed,

    // Finishing.
    Circles,
    CirclesOnFreeEdges,
    Wanders,
    GoalTooDeep,
    GetsStuck,
    /// As [`No::ClosedShutsOut`], by a longer way in every pass.
    ShutOutInEveryPass,

    KeepsWholeFringe,

    PicksOtherwise,
}

impl Reason {
    pub fn holds(self) -> bool {
        matches!(self, Reason::Yes(_))
    }
}

/// Whether `claim` is guaranteed of `subject` under its own rules, and why.
pub fn reason(claim: &Claim, subject: &Subject) -> Reason {
    let picking = Picking::of(subject);
    // The policy's rules, because they have `cheaper=never` wherever `cheaper` does not apply.
    let rules = match subject {
        Subject::Run(run) => Policy::of(run).rules,
        Subject::Smgs => Rules { cheaper: Cheaper::Update, ..Rules::default() },
    };
    match claim {
        Claim::Optimal { unit_costs, h } => match optimal(picking, &rules, *unit_costs, *h) {
            Reason::No(No::NeverReopens) if *subject == Subject::Smgs => Reason::No(No::ShedsClosed),
            reason => reason,
        },
        Claim::Finishes { endless: false } => finishes(picking, &rules),
        Claim::Finishes { endless: true } => finds_in_endless_space(picking, &rules),
        Claim::LinearMemory => match picking {
            Picking::Oldest | Picking::LowestKey(_) => Reason::No(No::KeepsWholeFringe),
            Picking::Layers(_) => Reason::Yes(Yes::OneLayer),
            _ => Reason::Yes(Yes::OnePath),
        },
        Claim::Like(other) if Picking::of(other) == picking => Reason::Yes(Yes::PicksAlike),
        Claim::Like(_) => Reason::No(No::PicksOtherwise),
    }
}

/// Whether a node that has been expanded is never expanded again by a better way.
fn closing_is_final(rules: &Rules) -> bool {
    if rules.prune.closed { matches!(rules.cheaper, Cheaper::Update | Cheaper::Never) } else { rules.prune.picked }
}

/// Whether a cheaper way to a node on OPEN is dropped.
fn keeps_first_on_open(rules: &Rules) -> bool {
    rules.prune.open && rules.cheaper == Cheaper::Never
}

fn optimal(picking: Picking, rules: &Rules, unit_costs: bool, h: Estimate) -> Reason {
    use Picking::{DeepeningByCost, DeepeningByDepth, Layers, LowestKey, Newest, NewestWithin, Oldest};
    match picking {
        Newest | NewestWithin(_) => Reason::No(No::TakesFirstFound),
        Layers(_) | LowestKey(Some(Cost::INFINITE)) => Reason::No(No::FollowsH),
        Oldest | DeepeningByDepth if !unit_costs => Reason::No(No::CountsSteps),
        DeepeningByCost if h == Estimate::Unknown => Reason::No(No::Overestimates),
        DeepeningByDepth | DeepeningByCost if closing_is_final(rules) => Reason::No(No::ClosedShutsOut),
        Oldest | DeepeningByDepth => Reason::Yes(Yes::FewestSteps),
        // What waits on a stack is never deeper than a new child, so with equal steps it is no dearer.
        DeepeningByCost if keeps_first_on_open(rules) && !unit_costs => Reason::No(No::KeepsDearerOnOpen),
        // A goal over the bound is not kept, so testing it early does no harm.
        DeepeningByCost => Reason::Yes(Yes::RisingBound),
        LowestKey(Some(w)) if w <= Cost::ONE => optimal_by_key(w, rules, unit_costs, h),
        LowestKey(_) => Reason::No(No::HeavyWeight),
    }
}

/// For a search by the lowest g + w·h, with w from 0 to 1.
fn optimal_by_key(w: Cost, rules: &Rules, unit_costs: bool, h: Estimate) -> Reason {
    let (by_g, tests_early) = (w == Cost::ZERO, rules.goal_test == GoalTest::Generate);
    if by_g && unit_costs && (tests_early || keeps_first_on_open(rules)) {
        Reason::Yes(Yes::LowestGByLayers)
    } else if !by_g && h == Estimate::Unknown {
        Reason::No(No::Overestimates)
    } else if tests_early && !(unit_costs && w < Cost::ONE) {
        // With equal steps, the parent of a dearer goal has g ≥ C*. Below w = 1 every key on a cheapest path is
        // under C*, so that parent is never picked.
        Reason::No(No::TestsEarly)
    } else if keeps_first_on_open(rules) {
        Reason::No(No::KeepsDearerOnOpen)
    } else if by_g {
        Reason::Yes(Yes::LowestG)
    } else if !closing_is_final(rules) {
        Reason::Yes(Yes::Admissible)
    } else if h == Estimate::Consistent {
        Reason::Yes(Yes::Consistent)
    } else {
        Reason::No(No::NeverReopens)
    }
}

fn finishes(picking: Picking, rules: &Rules) -> Reason {
    match picking {
        Picking::Layers(_) => Reason::Yes(Yes::HMustFall),
        Picking::NewestWithin(_) => Reason::Yes(Yes::DepthIsLimited),
        // A stale entry closes a node at a high g, its cheaper twin reopens it, and neither waits for the other.
        Picking::LowestKey(Some(Cost::INFINITE))
            if (rules.prune, rules.cheaper, rules.ties) == (Prune::CLOSED, Cheaper::Reopen, Ties::Oldest) =>
        {
            Reason::No(No::Circles)
        }
        _ if rules.prune.stops_circling() => Reason::Yes(Yes::CannotCircle),
        Picking::Oldest | Picking::DeepeningByDepth => Reason::Yes(Yes::EachDepthInTurn),
        Picking::Newest | Picking::LowestKey(Some(Cost::INFINITE)) => Reason::No(No::Circles),
        Picking::LowestKey(_) | Picking::DeepeningByCost => Reason::No(No::CirclesOnFreeEdges),
    }
}

fn finds_in_endless_space(picking: Picking, rules: &Rules) -> Reason {
    match picking {
        Picking::Layers(_) => Reason::No(No::GetsStuck),
        Picking::NewestWithin(_) => Reason::No(No::GoalTooDeep),
        Picking::Newest | Picking::LowestKey(Some(Cost::INFINITE)) => Reason::No(No::Wanders),
        Picking::DeepeningByDepth | Picking::DeepeningByCost if closing_is_final(rules) => {
            Reason::No(No::ShutOutInEveryPass)
        }
        Picking::Oldest | Picking::DeepeningByDepth => Reason::Yes(Yes::EachDepthInTurn),
        Picking::LowestKey(_) | Picking::DeepeningByCost => Reason::Yes(Yes::CostsRise),
    }
}
