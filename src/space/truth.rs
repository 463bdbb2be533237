//! True costs, and the verdict on h that follows from them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Space, State, StateTable};
use crate::number::Cost;

/// A verdict covers this many states.
pub const MOST_STATES: usize = 1_000_000;
/// A space this dense is not surveyed to the end either.
const MOST_EDGES: usize = 16 * MOST_STATES;

/// A node whose h is above its true cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Witness {
    pub node: State,
    pub h: Cost,
    pub true_cost: Cost,
}

/// A place where h is not consistent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breach {
    /// h(from) > cost + h(to).
    Edge { from: State, to: State, cost: Cost, h_from: Cost, h_to: Cost },
    /// h is not 0 at a goal.
    Goal { node: State, h: Cost },
}

/// The cheapest way to a goal from every state of a space.
#[derive(Debug)]
pub struct Truth {
    states: Vec<State>,
    /// Each state's place in `states`, plus one.
    places: StateTable<u32>,
    costs: Vec<Cost>,
    /// The next state on a cheapest route.
    next: Vec<u32>,
    /// False where the space was too large to survey. Costs are then upper bounds.
    pub complete: bool,
    /// In label order.
    pub witnesses: Vec<Witness>,
    /// In label order, edges first.
    pub breaches: Vec<Breach>,
    /// Whether a node other than the start has no h.
    lacks_h: bool,
}

impl Truth {
    pub fn of(space: &dyn Space) -> Truth {
        let mut truth = Truth {
            states: Vec::new(),
            places: StateTable::new(space),
            costs: Vec::new(),
            next: Vec::new(),
            complete: true,
            witnesses: Vec::new(),
            breaches: Vec::new(),
            lacks_h: false,
        };
        let arcs = truth.survey(space);
        truth.spread_from_goals(space, &arcs);
        truth.judge(space, &arcs);
        truth
    }

    fn place(&mut self, state: State) -> Option<u32> {
        if self.places.get(state) == 0 {
            if self.states.len() == MOST_STATES {
                self.complete = false;
                return None;
            }
            self.states.push(state);
            *self.places.at(state) = self.states.len() as u32;
        }
        Some(self.places.get(state) - 1)
    }

    /// Lists the states, and returns every edge as (to, from, cost), sorted.
    fn survey(&mut self, space: &dyn Space) -> Vec<(u32, u32, Cost)> {
        for root in std::iter::once(space.start()).chain(space.roots()) {
            self.place(root);
        }
        let (mut arcs, mut children) = (Vec::new(), Vec::new());
        let mut from = 0;
        while from < self.states.len() && arcs.len() < MOST_EDGES {
            children.clear();
            self.complete &= space.move_gen(self.states[from], &mut children).is_ok();
            arcs.extend(children.iter().filter_map(|edge| Some((self.place(edge.to)?, from as u32, edge.cost))));
            from += 1;
        }
        self.complete &= from == self.states.len();
        arcs.sort_unstable_by_key(|arc| u64::from(arc.0) << 32 | u64::from(arc.1));
        arcs
    }

    /// Dijkstra's algorithm, backwards from all the goals.
    fn spread_from_goals(&mut self, space: &dyn Space, arcs: &[(u32, u32, Cost)]) {
        self.costs =
            self.states.iter().map(|&state| if space.is_goal(state) { Cost::ZERO } else { Cost::INFINITE }).collect();
        self.next = (0..self.states.len() as u32).collect();
        let goals = self.next.iter().filter(|&&place| self.costs[place as usize] == Cost::ZERO);
        let mut heap: BinaryHeap<_> = goals.map(|&place| Reverse((Cost::ZERO, place))).collect();
        while let Some(Reverse((cost, to))) = heap.pop() {
            if cost > self.costs[to as usize] {
                continue;
            }
            let incoming = &arcs[arcs.partition_point(|arc| arc.0 < to)..];
            for &(_, from, edge) in incoming.iter().take_while(|arc| arc.0 == to) {
                let through = cost.plus(edge);
                self.complete &= !through.is_infinite();
                if through < self.costs[from as usize] {
                    self.costs[from as usize] = through;
                    self.next[from as usize] = to;
                    heap.push(Reverse((through, from)));
                }
            }
        }
    }

    fn judge(&mut self, space: &dyn Space, arcs: &[(u32, u32, Cost)]) {
        let h: Vec<Option<Cost>> = self.states.iter().map(|&state| space.h(state)).collect();
        for ((&node, &true_cost), &h) in self.states.iter().zip(&self.costs).zip(&h) {
            let Some(h) = h else {
                self.lacks_h |= node != space.start();
                continue;
            };
            if h > true_cost {
                self.witnesses.push(Witness { node, h, true_cost });
            }
            if h != Cost::ZERO && space.is_goal(node) {
                self.breaches.push(Breach::Goal { node, h });
            }
        }
        for &(to, from, cost) in arcs {
            if let (Some(h_from), Some(h_to)) = (h[from as usize], h[to as usize])
                && h_from > cost.plus(h_to)
            {
                let (from, to) = (self.states[from as usize], self.states[to as usize]);
                self.breaches.push(Breach::Edge { from, to, cost, h_from, h_to });
            }
        }
        self.witnesses.sort_unstable_by_key(|witness| witness.node);
        self.breaches.sort_unstable();
    }

    /// The surveyed states, in label order.
    pub fn states(&self) -> Vec<State> {
        let mut states = self.states.clone();
        states.sort_unstable();
        states
    }

    /// h*(state): infinite where no goal can be reached, and `None` for a state outside the survey.
    pub fn cost(&self, state: State) -> Option<Cost> {
        self.places.get(state).checked_sub(1).map(|place| self.costs[place as usize])
    }

    /// The proof that h overestimates at `node`, if it does.
    pub fn witness(&self, node: State) -> Option<&Witness> {
        self.witnesses.binary_search_by_key(&node, |witness| witness.node).ok().map(|at| &self.witnesses[at])
    }

    /// A cheapest route from `state` to a goal.
    pub fn route(&self, state: State) -> Option<impl Iterator<Item = State>> {
        self.cost(state).filter(|cost| !cost.is_infinite())?;
        let onward = |&place: &u32| Some(self.next[place as usize]).filter(|&next| next != place);
        Some(std::iter::successors(Some(self.places.get(state) - 1), onward).map(|place| self.states[place as usize]))
    }

    /// `None` where it cannot be told.
    pub fn admissible(&self) -> Option<bool> {
        self.verdict(self.witnesses.is_empty())
    }

    /// `None` where it cannot be told.
    pub fn consistent(&self) -> Option<bool> {
        // With the start's h left out, a witness can hide its breach behind the start.
        self.verdict(self.breaches.is_empty() && self.witnesses.is_empty())
    }

    fn verdict(&self, no_fault_found: bool) -> Option<bool> {
        (!no_fault_found || self.complete && !self.lacks_h).then_some(no_fault_found)
    }
}
