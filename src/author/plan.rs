//! A request with everything settled: the kind, the size, the runs and where each mistake must show.

use std::ops::RangeInclusive;

use super::{Kind, Request, Want, conflict};
use crate::check::Misconception;
use crate::exercise::{Ask, Part, RunAsk, Working};
use crate::number::Cost;
use crate::run_name::RunName;
use crate::search::Algorithm::{self, AStar, BestFirst, Bfs, BranchAndBound, Dfid, Dfs};
use crate::search::{Conventions, Policy, Run};
use crate::space::{Graph, World};
use crate::syntax::Diagnostic;

pub const NODES: RangeInclusive<usize> = 5..=26;

pub struct Plan {
    pub kind: Kind,
    pub nodes: usize,
    /// Those asked for, sorted.
    pub wants: Vec<Want>,
    pub conventions: Conventions,
    /// The runs whose traces are asked for, the chosen one first.
    pub traced: Vec<Run>,
    /// Best-First, A* and B&B, whose paths are asked for. None for jugs.
    pub compared: Vec<Run>,
    /// Each misconception to expose, and the question whose answer it must change.
    pub exposures: Vec<(Misconception, Ask)>,
    pub rows: Vec<usize>,
}

impl Plan {
    pub fn of(request: &Request) -> Result<Plan, Diagnostic> {
        let mut wants = request.wants.clone();
        wants.sort_unstable();
        wants.dedup();
        let needed = wants.iter().find_map(|want| match want {
            Want::Exposes(Misconception::WrongMetric) => Some(Kind::Map),
            Want::Exposes(Misconception::EmptiedOrTopped) => Some(Kind::Jugs),
            _ => None,
        });
        let kind = request.kind.or(needed).unwrap_or(Kind::Graph);
        let mut plan = Plan {
            kind,
            nodes: request.nodes.unwrap_or(if kind == Kind::Tree { 11 } else { 8 }),
            wants,
            conventions: request.conventions.clone(),
            traced: Vec::new(),
            compared: Vec::new(),
            exposures: Vec::new(),
            rows: request.rows.clone(),
        };
        plan.traced.push(match &request.algorithm {
            Some(name) => name.settle(&plan.conventions)?,
            None => plan.run(if kind == Kind::Jugs { Bfs } else { AStar })?,
        });
        if kind != Kind::Jugs {
            plan.compared = vec![plan.run(BestFirst)?, plan.run(AStar)?, plan.run(BranchAndBound)?];
        }
        conflict::with_the_kind(&plan, request)?;
        for want in plan.wants.clone() {
            if let Want::Exposes(misconception) = want {
                let ask = plan.question_to_expose(misconception)?;
                plan.exposures.push((misconception, ask));
            }
        }
        conflict::among_the_wants(&plan)?;
        conflict::in_the_rows(&plan)?;
        Ok(plan)
    }

    fn run(&self, algorithm: Algorithm) -> Result<Run, Diagnostic> {
        RunName { algorithm: Some(algorithm), settings: Vec::new() }.settle(&self.conventions)
    }

    pub fn astar(&self) -> Option<&Run> {
        self.compared.get(1)
    }

    /// The want that was asked for and calls for `needed`.
    pub fn asked_for(&self, needed: Want) -> Option<Want> {
        let ties_in_astar =
            |(named, ask): &(Misconception, Ask)| *named == Misconception::TieBreak && ask.run() == self.astar();
        let for_a_tie = (needed == Want::Tie && self.exposures.iter().any(ties_in_astar))
            .then_some(Want::Exposes(Misconception::TieBreak));
        self.wants.iter().copied().find(|&want| want == needed || want.groundwork() == Some(needed)).or(for_a_tie)
    }

    pub fn needs(&self, want: Want) -> bool {
        self.asked_for(want).is_some()
    }

    /// Whether edges go one way only. Without pruning, two-way edges would make every search circle.
    pub fn is_one_way(&self) -> bool {
        let circles = |run: &Run| !(run.rules.prune.closed || run.rules.prune.path || run.rules.prune.picked);
        self.needs(Want::Exposes(Misconception::IgnoresDirection))
            || self.needs(Want::DeadEnd) && self.kind == Kind::Graph
            || self.compared.iter().any(circles)
    }

    /// How many rows a trace of this run may have, if no number is asked for.
    pub fn usual_rows(&self, run: &Run) -> RangeInclusive<usize> {
        let repeats = if run.rules.prune.open && run.rules.prune.closed { 1 } else { 4 };
        // A goal near enough for deepening leaves the other searches little to do.
        let ample = if self.traced.iter().any(|run| run.algorithm.deepens()) { 5 } else { 8 };
        match self.kind {
            _ if run.algorithm.is_local() => 3..=12,
            _ if run.algorithm.deepens() => 5..=20,
            Kind::Jugs => 5..=12,
            Kind::Tree => (self.nodes / 2).clamp(3, ample)..=self.nodes.min(15),
            Kind::Graph | Kind::Map => (self.nodes * 2 / 3).clamp(4, ample)..=(self.nodes + repeats).min(15),
        }
    }

    /// The fewest edges that the chosen run's path may have.
    pub fn least_steps(&self) -> usize {
        let branches_fast = |run: &Run| run.algorithm.deepens() || !(run.rules.prune.open && run.rules.prune.closed);
        let is_roomy = match self.kind {
            Kind::Jugs => !self.traced.iter().any(branches_fast),
            Kind::Tree => self.nodes >= 11,
            Kind::Graph | Kind::Map => self.nodes >= 7,
        };
        if is_roomy && self.traced[0].rules.depth.is_none_or(|depth| depth > 2) { 3 } else { 2 }
    }

    /// Where this misconception is to show. Another trace is asked for if none so far could show it.
    fn question_to_expose(&mut self, misconception: Misconception) -> Result<Ask, Diagnostic> {
        use Misconception as M;
        let order = RunAsk::Order { first: None };
        let ask = match misconception {
            M::UnderestimateAsWitness => return Ok(Ask::Admissible { needs_witness: false }),
            M::EmptiedOrTopped => RunAsk::Moves,
            M::StaleParent | M::OrderAsPath | M::PathReversed | M::OtherAlgorithm => RunAsk::Path,
            // These must change a pick, so that even a table without numbers gives them away.
            M::EarlyGoalTest | M::RanksByH | M::RanksByG | M::RanksByF | M::TieBreak | M::LocalPick => order,
            M::ChildOrder | M::QueueStackSwap | M::PathAsOrder => order,
            _ => RunAsk::Trace(Working::default()),
        };
        let others = [AStar, BestFirst, Bfs, Dfs, Dfid].into_iter();
        let others = others.filter(|algorithm| self.kind != Kind::Jugs || !algorithm.uses_h());
        let runs = self.traced.iter().cloned().chain(others.filter_map(|algorithm| self.run(algorithm).ok()));
        let run = runs.into_iter().find(|run| self.can_show(misconception, run));
        let run = run.ok_or_else(|| conflict::no_such_mistake(self, misconception))?;
        if !self.traced.contains(&run) {
            self.traced.push(run.clone());
        }
        Ok(Ask::OfRun(run, ask))
    }

    fn can_show(&self, misconception: Misconception, run: &Run) -> bool {
        let policy = Policy::of(run);
        let has_variants = || {
            let mut any_graph = Graph::new(vec!["S".to_string()]);
            any_graph.h = vec![Some(Cost::ZERO)];
            !misconception.variants(&Part::new(Some(World::Graph(any_graph)), Conventions::default()), run).is_empty()
        };
        !run.algorithm.is_local()
            && match misconception {
                // A goal has the lowest h there is, so Best-First rightly takes it at once.
                Misconception::EarlyGoalTest => policy.weights.uses_g() && has_variants(),
                Misconception::NoReopen => run.algorithm == AStar && has_variants(),
                Misconception::ChildOrder => !policy.has_keys(),
                Misconception::DfidSkipsPasses => policy.deepens,
                Misconception::WrongMetric => policy.weights.uses_h(),
                Misconception::IgnoresDirection => true,
                _ => !misconception.changes_the_search() || has_variants(),
            }
    }
}
