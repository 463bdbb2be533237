//! One problem of a paper, and what has been worked out about it.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::Ask;
use crate::run_name::RunName;
use crate::search::{Algorithm, Conventions, Outcome, Policy, Run, Search};
use crate::space::truth::Truth;
use crate::space::{Space, State, World};
use crate::syntax::{Diagnostic, Place, Topic};

/// Outcomes are kept for this many runs, so that a class cannot fill the memory by naming more.
const MOST_KEPT: usize = 64;

/// Outcomes and true costs are worked out once, however many sheets ask for them.
#[derive(Debug)]
pub struct Part {
    pub title: Option<String>,
    /// Paragraphs.
    pub text: Vec<String>,
    /// `None` where there are only theory questions.
    pub world: Option<World>,
    pub conventions: Conventions,
    pub(super) h_place: Option<Place>,
    truth: OnceLock<Truth>,
    outcomes: RwLock<Vec<(Run, Arc<Outcome>)>>,
}

impl Part {
    pub fn new(world: Option<World>, conventions: Conventions) -> Part {
        Part {
            title: None,
            text: Vec::new(),
            world,
            conventions,
            h_place: None,
            truth: OnceLock::new(),
            outcomes: RwLock::default(),
        }
    }

    pub fn space(&self) -> Option<&dyn Space> {
        self.world.as_ref().map(World::space)
    }

    pub fn has_h(&self) -> bool {
        self.world.as_ref().is_some_and(World::has_h)
    }

    /// The true costs and the verdict on h.
    pub fn truth(&self) -> Option<&Truth> {
        self.space().map(|space| self.truth.get_or_init(|| Truth::of(space)))
    }

    pub fn outcome(&self, run: &Run) -> Arc<Outcome> {
        let find =
            |kept: &[(Run, Arc<Outcome>)]| kept.iter().find(|kept| kept.0.same_as(run)).map(|kept| Arc::clone(&kept.1));
        if let Some(outcome) = find(&self.outcomes.read().unwrap_or_else(PoisonError::into_inner)) {
            return outcome;
        }
        let outcome = Arc::new(self.space().map_or_else(Outcome::unstarted, |space| Outcome::of(space, run)));
        let mut kept = self.outcomes.write().unwrap_or_else(PoisonError::into_inner);
        if kept.len() < MOST_KEPT && find(&kept).is_none() {
            kept.push((run.clone(), Arc::clone(&outcome)));
        }
        outcome
    }

    /// The run that `name` means here, if this problem gives all that it needs.
    pub fn run(&self, name: &RunName) -> Result<Run, Diagnostic> {
        let run = name.settle(&self.conventions)?;
        self.can_run(&run).map(|()| run)
    }

    /// The runs that a key shows when none is asked for.
    pub fn usual_runs(&self) -> Result<Vec<Run>, Diagnostic> {
        let usual = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::BestFirst, Algorithm::AStar, Algorithm::BranchAndBound];
        let possible =
            usual.into_iter().filter(|algorithm| self.world.is_some() && (self.has_h() || !algorithm.uses_h()));
        possible.map(|algorithm| self.run(&RunName { algorithm: Some(algorithm), settings: Vec::new() })).collect()
    }

    /// Whether this problem gives all that the question needs.
    pub fn can_answer(&self, ask: &Ask) -> Result<(), Diagnostic> {
        let topic = ask.topic();
        let world = match ask {
            Ask::Theory(..) | Ask::Choice(_) => return Ok(()),
            _ => self.world.as_ref().ok_or_else(|| nothing_to_search(topic.id()))?,
        };
        if topic == Topic::Moves && !world.has_named_moves() {
            return Err(Diagnostic::new("The edges of a graph have no names, so there are no moves to list.")
                .hint("Ask for the `path`."));
        }
        let asks_about_h = matches!(topic, Topic::Admissible | Topic::Consistent | Topic::HValues);
        if asks_about_h && !world.has_h() {
            return Err(no_h(&format!("`{}`", topic.id())));
        }
        if let Some(graph) = world.graph().filter(|_| asks_about_h)
            && let Some(node) = graph.nodes().find(|&node| graph.h(node).is_none() && node != graph.start)
        {
            return Err(self.missing_h(graph.name(node), &format!("`{}`", topic.id())));
        }
        ask.run().map_or(Ok(()), |run| self.can_run(run))
    }

    fn can_run(&self, run: &Run) -> Result<(), Diagnostic> {
        let world = self.world.as_ref().ok_or_else(|| nothing_to_search(&run.to_string()))?;
        if !Policy::of(run).weights.uses_h() {
            return Ok(());
        }
        if !world.has_h() {
            return Err(no_h(&run.to_string()));
        }
        let has_gaps = world.graph().is_some_and(|graph| graph.h.contains(&None));
        match has_gaps.then(|| first_without_h(world.space(), run)).flatten() {
            Some(state) => Err(self.missing_h(&world.space().label(state), &run.to_string())),
            None => Ok(()),
        }
    }

    fn missing_h(&self, node: &str, user: &str) -> Diagnostic {
        self.h_diagnostic(format!("{user} needs an h for {node}, and there is none."))
            .hint(format!("Add it here, as `{node}=…`."))
    }

    pub(super) fn h_diagnostic(&self, message: String) -> Diagnostic {
        Diagnostic { place: self.h_place.clone().map(Box::new), ..Diagnostic::new(message) }
    }
}

fn nothing_to_search(what: &str) -> Diagnostic {
    Diagnostic::new(format!("`{what}` needs something to search, and there is nothing."))
        .hint("Add `start:`, `goal:` and `edges:`.")
}

fn no_h(user: &str) -> Diagnostic {
    Diagnostic::new(format!("{user} needs an h, and this problem has none.")).hint("Add one, as in `h: A=5, B=3`.")
}

/// The first node whose h the run would look at and not find.
fn first_without_h(space: &dyn Space, run: &Run) -> Option<State> {
    let lacks_h = |node: &State| space.h(*node).is_none();
    if run.algorithm.is_local() {
        let rows = crate::search::rows(space, run);
        return rows.flat_map(|row| row.picks.into_iter().chain(row.open)).map(|entry| entry.node).find(lacks_h);
    }
    if run.algorithm == Algorithm::IdaStar && lacks_h(&space.start()) {
        return Some(space.start());
    }
    let (mut search, mut offers) = (Search::new(space, Policy::of(run)), Vec::new());
    while search.step(&mut offers).is_some() {
        let ranked =
            offers.drain(..).filter(|offer| offer.fate.is_kept() || offer.fate == crate::search::Fate::OverBound);
        // A start that comes back only to be discarded changes nothing, wherever it ranks.
        if let Some(node) = ranked
            .map(|offer| offer.node)
            .filter(|&node| node != space.start() || !run.rules.prune.picked)
            .find(lacks_h)
        {
            return Some(node);
        }
    }
    None
}
