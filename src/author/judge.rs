//! How far a problem is from what is wanted. Zero means that the engine has confirmed all of it.
//!
//! A want that chance seldom meets is scored by how near it came, so that the generator can steer by it.

use super::Want;
use super::exposure::Exposure;
use super::plan::Plan;
use super::sketch::whole;
use crate::check::Misconception;
use crate::exercise::Part;
use crate::search::{Fate, Offer, Outcome, Policy, Run, Search, Status};
use crate::space::truth::Truth;
use crate::space::{Space, State, World};

/// What any unmet want costs, before its distance is added.
const MISS: i32 = 3;
/// The furthest that any one thing counts as being.
const FAR: i32 = 8;
/// An h further than this over the true cost looks like a misprint.
const WILDEST: i32 = 6;
const MOST_PICKS: usize = 60;

/// A run, and what happened in it.
struct Watched {
    outcome: Outcome,
    offers: Vec<Offer>,
    /// At each pick that had a rival: how far the next key lay above, and whether it was another node's.
    margins: Vec<(i32, bool)>,
}

impl Watched {
    fn of(space: &dyn Space, run: &Run, in_detail: bool) -> Watched {
        let (mut offers, mut margins, mut picks) = (Vec::new(), Vec::new(), 0..MOST_PICKS);
        let step = |search: &mut Search| {
            picks.next()?;
            if !in_detail {
                return search.step(&mut ());
            }
            if let ([first, second, ..], None) = (&search.listed_open()[..], search.status()) {
                let margin = second.key.zip(first.key).map_or(0, |(next, low)| whole(next.minus(low).nearest_cost()));
                margins.push((margin, first.node != second.node));
            }
            search.step(&mut offers)
        };
        let outcome = match run.algorithm.is_local() {
            true => Outcome::of(space, run),
            false => Outcome::of_search(Search::new(space, Policy::of(run)), step),
        };
        Watched { outcome, offers, margins }
    }

    /// How far it is from being solved in `least` to `most` rows.
    fn misfit(&self, least: usize, most: usize) -> i32 {
        let rows = self.outcome.rows;
        let unsolved = if self.outcome.status == Status::Solved { 0 } else { FAR };
        unsolved + (least.saturating_sub(rows) + rows.saturating_sub(most)) as i32
    }
}

fn unless(holds: bool, distance: impl FnOnce() -> i32) -> i32 {
    if holds { 0 } else { MISS + distance() }
}

fn nearest(distances: impl Iterator<Item = i32>) -> i32 {
    distances.min().unwrap_or(FAR).clamp(0, FAR)
}

/// The count stops once it is past `allowed`.
pub fn shortfall(plan: &Plan, world: World, allowed: i32) -> i32 {
    let part = Part::new(Some(world), plan.conventions.clone());
    let Some(space) = part.space() else { return i32::MAX };
    let mut total = of_the_traces(plan, space);
    if let (Some(truth), [best_first, astar, bnb]) = (part.truth().filter(|_| total <= allowed), &plan.compared[..]) {
        let runs =
            [(best_first, false), (astar, true), (bnb, false)].map(|(run, detail)| Watched::of(space, run, detail));
        total += runs.iter().map(|run| run.misfit(0, plan.nodes + 6)).sum::<i32>();
        total +=
            truth.witnesses.iter().map(|over| (whole(over.h) - whole(over.true_cost) - WILDEST).max(0)).sum::<i32>();
        let evidence = Evidence { plan, space, truth, runs };
        total += Want::PLAIN.iter().filter(|plain| plan.needs(plain.0)).map(|plain| evidence.of(plain.0)).sum::<i32>();
    }
    for (misconception, ask) in &plan.exposures {
        // A run that never ends must not be replayed.
        let ends = |run| Watched::of(space, run, false).outcome.rows < MOST_PICKS;
        let is_caught = total <= allowed && ask.run().is_none_or(ends) && {
            let ways = Exposure::of(&part, ask).catches(*misconception);
            // Any tie catches some other rule for ties. It takes a better one to catch the commonest.
            ways.iter().take(if *misconception == Misconception::TieBreak { 1 } else { ways.len() }).any(|&way| way)
        };
        total += unless(is_caught, || 0);
    }
    total
}

/// Each trace is short, and the chosen one has a path of some length and strays from it.
fn of_the_traces(plan: &Plan, space: &dyn Space) -> i32 {
    let of_one = |(index, run): (usize, &Run)| {
        let watched = Watched::of(space, run, false);
        let rows = plan.rows.get(index).map_or(plan.usual_rows(run), |&rows| rows..=rows);
        let mut total = watched.misfit(*rows.start(), *rows.end());
        if index == 0 {
            let steps = watched.outcome.path.as_ref().map_or(0, |path| path.len() - 1);
            let leads_nowhere = |&node: &State| {
                let mut children = space.children(node).into_iter();
                let way_back = children.next().is_none_or(|only| space.edge_cost(only.to, node).is_some());
                !space.is_goal(node) && node != space.start() && way_back && children.next().is_none()
            };
            total += 2 * plan.least_steps().saturating_sub(steps) as i32;
            total += i32::from(!run.algorithm.is_local() && watched.outcome.expanded <= steps);
            if plan.needs(Want::DeadEnd) {
                let has_one = || space.roots().iter().any(leads_nowhere);
                total += unless(watched.outcome.order.iter().any(leads_nowhere), || if has_one() { 0 } else { MISS });
            }
        }
        total
    };
    plan.traced.iter().enumerate().map(of_one).sum()
}

struct Evidence<'a> {
    plan: &'a Plan,
    space: &'a dyn Space,
    truth: &'a Truth,
    /// Best-First, A* and B&B.
    runs: [Watched; 3],
}

impl Evidence<'_> {
    fn of(&self, want: Want) -> i32 {
        let (truth, astar) = (self.truth, &self.runs[1]);
        let fates = || astar.offers.iter().map(|offer| offer.fate);
        match want {
            Want::Admissible => 2 * MISS * truth.witnesses.len() as i32,
            Want::Consistent => MISS * truth.breaches.len() as i32,
            Want::Inadmissible => {
                unless(!truth.witnesses.is_empty(), || self.short_of_overestimating(truth.states().into_iter(), 1))
            }
            Want::Misleads => {
                unless(astar.outcome.cost > truth.cost(self.space.start()), || self.short_of_misleading())
            }
            Want::Disagree => {
                let differ = |a: usize, b: usize| self.runs[a].outcome.path != self.runs[b].outcome.path;
                unless(differ(0, 1), || 0)
                    + unless(differ(0, 2), || 0)
                    + unless(differ(1, 2), || self.short_of_misleading())
            }
            Want::Tie => {
                let margins = astar.margins.iter().filter(|margin| margin.1).map(|margin| margin.0);
                unless(astar.margins.contains(&(0, true)), || nearest(margins))
            }
            Want::NoTies => 2 * astar.margins.iter().filter(|margin| margin.0 == 0).count() as i32,
            Want::Update => {
                unless(fates().any(|fate| matches!(fate, Fate::Replaced(_) | Fate::AddedBeside(_))), || {
                    nearest(astar.offers.iter().filter_map(|offer| match offer.fate {
                        Fate::OnOpen(old) => Some(whole(offer.g) - whole(old)),
                        _ => None,
                    }))
                })
            }
            Want::Reopen => unless(fates().any(|fate| matches!(fate, Fate::Reopened(_) | Fate::Propagated(_))), || {
                self.short_of_reopening()
            }),
            Want::DeadEnd | Want::Exposes(_) => 0,
        }
    }

    fn h(&self, node: State) -> i32 {
        self.space.h(node).map_or(0, whole)
    }

    fn true_cost(&self, node: State) -> i32 {
        self.truth.cost(node).map_or(0, whole)
    }

    /// How much h must rise for one of these nodes to be `by` over its true cost.
    fn short_of_overestimating(&self, nodes: impl Iterator<Item = State>, by: i32) -> i32 {
        let inner = nodes.filter(|&node| !self.space.is_goal(node) && node != self.space.start());
        nearest(inner.map(|node| self.true_cost(node) + by - self.h(node)))
    }

    /// A* leaves the cheapest path when another is nearly as cheap, and a node on the cheapest looks dear.
    fn short_of_misleading(&self) -> i32 {
        let (astar, cheapest) = (&self.runs[1], self.true_cost(self.space.start()));
        let path = astar.outcome.path.clone().unwrap_or_default();
        let is_a_side_road = |offer: &&Offer| {
            !matches!(offer.fate, Fate::OnClosed(_) | Fate::OnPath)
                && !path.windows(2).any(|step| step == [offer.parent, offer.node])
                && self.truth.route(offer.node).is_some_and(|mut route| route.all(|node| node != offer.parent))
        };
        let detours = astar.offers.iter().filter(is_a_side_road);
        let detour = nearest(detours.map(|offer| whole(offer.g) + self.true_cost(offer.node) - cheapest));
        if !self.plan.needs(Want::Admissible) {
            return detour + self.short_of_overestimating(path.into_iter(), 2);
        }
        // With an admissible h, it takes a closed node that should have been reopened, or two cheapest paths.
        if self.plan.needs(Want::Misleads) { self.short_of_reopening() } else { detour }
    }

    /// A closed node is improved along an edge that is nearly a gain, and down which h falls too fast.
    fn short_of_reopening(&self) -> i32 {
        let distance = |offer: &Offer| {
            let old = self.runs[1].offers.iter().find(|first| first.node == offer.node && first.fate.is_kept())?;
            let dearer = whole(offer.g) + 1 - whole(old.g);
            let too_even = whole(offer.edge) + 2 + self.h(offer.node) - self.h(offer.parent);
            let is_late = matches!(offer.fate, Fate::OnClosed(_));
            (old.parent != offer.parent && !self.space.is_goal(offer.node))
                .then(|| dearer.max(0) + too_even.max(0) + i32::from(!is_late))
        };
        self.runs[1].offers.iter().filter_map(distance).min().unwrap_or(3 * FAR).min(3 * FAR)
    }
}
