//! The right answer to each question.

use crate::exercise::{Ask, Part, Question, RunAsk};
use crate::number::Cost;
use crate::search::{Algorithm, Run, Status, theory};
use crate::space::State;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The rows of the question's run.
    Trace,
    Nodes(Vec<State>),
    Moves(Vec<String>),
    /// There is no path, cost or move to give, for this reason.
    NoPath(Status),
    Number(Cost),
    YesOrNo(bool),
    Values(Vec<(State, Cost)>),
    /// Each option, and whether it is to be ticked.
    Ticks(Vec<(String, bool)>),
    /// The space is too large to tell, or a `choice` has no key.
    Unknown,
}

impl Solution {
    /// `questions` are all those of the paper, for the sake of `shortest`.
    pub fn of(part: &Part, question: &Question, questions: &[Question]) -> Solution {
        let count = |count: usize| Solution::Number(Cost::whole(count as i64));
        let from_run = |run: &Run, ask| {
            let outcome = part.outcome(run);
            let solution = match ask {
                RunAsk::Trace(_) => Some(Solution::Trace),
                RunAsk::Path => outcome.path.clone().map(Solution::Nodes),
                RunAsk::Order { first } => {
                    Some(Solution::Nodes(outcome.order.iter().copied().take(first.unwrap_or(usize::MAX)).collect()))
                }
                RunAsk::Cost => outcome.cost.map(Solution::Number),
                RunAsk::Moves => part
                    .space()
                    .zip(outcome.path.as_ref())
                    .and_then(|(space, path)| space.moves(path))
                    .map(Solution::Moves),
                RunAsk::Expanded => Some(count(outcome.expanded)),
                RunAsk::PeakOpen => Some(count(outcome.peak_open)),
            };
            solution.unwrap_or(Solution::NoPath(outcome.status))
        };
        let from_cheapest = |ask| cheapest(part).map(|_| from_run(&cheapest_run(), ask));
        let values = |value: &dyn Fn(State) -> Option<Cost>| {
            let states = part.truth().filter(|truth| truth.complete)?.states();
            Some(Solution::Values(states.into_iter().filter_map(|state| Some((state, value(state)?))).collect()))
        };
        let solution = match &question.ask {
            Ask::OfRun(run, ask) => Some(from_run(run, *ask)),
            Ask::Shortest => shortest(part, &Question::runs(questions, question.part)),
            Ask::ShortestPath => from_cheapest(RunAsk::Path),
            Ask::ShortestMoves => from_cheapest(RunAsk::Moves),
            Ask::Admissible { .. } => part.truth().and_then(|truth| truth.admissible()).map(Solution::YesOrNo),
            Ask::Consistent => part.truth().and_then(|truth| truth.consistent()).map(Solution::YesOrNo),
            Ask::HValues => values(&|state| part.space()?.h(state)),
            Ask::TrueCosts => values(&|state| part.truth()?.cost(state)),
            Ask::MoveGen(state) => part.space().map(|space| {
                let mut children = space.children(*state);
                Run::described(Algorithm::Bfs, &[], &part.conventions).rules.children.arrange(&mut children);
                Solution::Nodes(children.iter().map(|edge| edge.to).collect())
            }),
            Ask::Theory(claim, subjects) => Some(Solution::Ticks(
                subjects.iter().map(|subject| (subject.to_string(), theory::holds(claim, subject))).collect(),
            )),
            Ask::Choice(choice) => question
                .ask
                .has_key()
                .then(|| Solution::Ticks(choice.options.iter().cloned().zip(choice.keyed.iter().copied()).collect())),
        };
        solution.unwrap_or(Solution::Unknown)
    }

    /// The cost of a cheapest path: `Some(None)` if there is no path, and `None` if that cannot be told.
    pub fn cheapest_cost(part: &Part) -> Option<Option<Cost>> {
        cheapest(part)
    }
}

fn cheapest_run() -> Run {
    Run::standard(Algorithm::Ucs)
}

fn cheapest(part: &Part) -> Option<Option<Cost>> {
    let outcome = part.outcome(&cheapest_run());
    (!outcome.status.is_unfinished()).then_some(outcome.cost)
}

pub(super) fn shortest(part: &Part, runs: &[&Run]) -> Option<Solution> {
    let cheapest = cheapest(part)?;
    Some(Solution::Ticks(
        runs.iter().map(|run| (run.to_string(), cheapest.is_some() && part.outcome(run).cost == cheapest)).collect(),
    ))
}
