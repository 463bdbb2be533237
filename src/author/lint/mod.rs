//! What is unfair or ambiguous in an exercise. Each finding comes from running the engine another way.

mod conventions;
mod ties;

pub(super) use conventions::is_stated;
pub use conventions::{Dependence, Unstated};
pub use ties::Tie;

use super::exposure::Exposure;
use super::worked::MOST_PICKS;
use crate::check::{Misconception, Solution};
use crate::exercise::{Ask, Exercise, Part, Question, RunAsk, Working};
use crate::search::{Limit, Run, Status, rows};
use crate::space::{Graph, Space};

/// The most rows that a table written by hand may have, and the most entries on its OPEN.
pub const MOST_WRITTEN: usize = 30;

#[derive(Debug)]
pub enum Finding {
    Unstated(Unstated),
    Tie(Tie),
    /// Nodes that no path from the start leads to.
    Unreachable(Vec<String>),
    /// No goal can be reached, which may be the point of the exercise.
    NoPath,
    TooLong(TooLong),
}

#[derive(Debug)]
pub struct TooLong {
    pub run: Run,
    pub questions: Vec<String>,
    pub rows: usize,
    pub peak_open: usize,
    /// Whether the search was cut off before it ended.
    pub is_cut_off: bool,
    /// What the rows and OPEN should each stay within.
    pub most: usize,
}

impl Finding {
    pub fn is_unfair(&self) -> bool {
        match self {
            Finding::Tie(tie) => !tie.is_allowed_for,
            Finding::NoPath => false,
            _ => true,
        }
    }
}

#[derive(Debug, Default)]
pub struct Lint {
    /// Each with the index of its part.
    pub findings: Vec<(usize, Finding)>,
    /// The misconceptions that would lose marks.
    pub caught: Vec<Misconception>,
    /// Those that bear on some question, and yet would lose none.
    pub uncaught: Vec<Misconception>,
}

impl Lint {
    pub fn of(exercise: &Exercise) -> Lint {
        let mut lint = Lint::default();
        let mut by_part = vec![Vec::new(); exercise.parts.len()];
        exercise.questions.iter().for_each(|question| by_part[question.part].push(question.clone()));
        let mut examined = Vec::new();
        for (index, (part, asked)) in exercise.parts.iter().zip(by_part).enumerate() {
            let questions = if exercise.questions.is_empty() { usual_questions(part, index) } else { asked };
            let too_long = too_long(part, &questions);
            let is_workable = |run: &Run, ask| effort(part, run, ask).into_iter().all(|size| size <= MOST_PICKS);
            let runs = Question::runs(&questions, index);
            let workable = questions.iter().filter(|question| match &question.ask {
                Ask::OfRun(run, ask) => is_workable(run, *ask),
                Ask::Shortest => runs.iter().all(|run| is_workable(run, RunAsk::Cost)),
                _ => true,
            });
            let paper = Paper { part, runs: runs.clone(), questions: workable.collect() };
            let findings = (conventions::unstated(&paper).map(Finding::Unstated).into_iter())
                .chain(ties::unsettled(&paper).into_iter().map(Finding::Tie))
                .chain(out_of_reach(part))
                .chain(too_long.into_iter().map(Finding::TooLong));
            lint.findings.extend(findings.map(|finding| (index, finding)));
            examined.extend(paper.questions.iter().map(|question| (part, question.ask.clone())));
        }
        let exposures: Vec<Exposure> = examined.iter().map(|(part, ask)| Exposure::of(part, ask)).collect();
        for misconception in Misconception::all() {
            let mut ways = exposures.iter().flat_map(|exposure| exposure.catches(misconception)).peekable();
            if ways.peek().is_some() {
                if ways.any(|is_caught| is_caught) { &mut lint.caught } else { &mut lint.uncaught }.push(misconception);
            }
        }
        lint
    }

    pub fn is_fair(&self) -> bool {
        !self.findings.iter().any(|(_, finding)| finding.is_unfair())
    }
}

/// One part, with the runs that it asks about and those of its questions that are short enough to look into.
struct Paper<'a> {
    part: &'a Part,
    runs: Vec<&'a Run>,
    questions: Vec<&'a Question>,
}

impl Paper<'_> {
    /// The labels of the questions that pass a test.
    fn labels(&self, test: impl Fn(&Ask) -> bool) -> Vec<String> {
        self.questions.iter().filter(|question| test(&question.ask)).map(|question| question.label.clone()).collect()
    }
}

/// With no `ask`, the traces that the key shows.
fn usual_questions(part: &Part, index: usize) -> Vec<Question> {
    let trace = |run: Run| Question {
        label: format!("the {run} trace"),
        marks: 1.0,
        part: index,
        ask: Ask::OfRun(run, RunAsk::Trace(Working::default())),
        line: 0,
    };
    part.usual_runs().unwrap_or_default().into_iter().map(trace).collect()
}

/// How many rows must be worked to answer this, and how long OPEN gets in them.
fn effort(part: &Part, run: &Run, ask: RunAsk) -> [usize; 2] {
    match (ask, part.space()) {
        (RunAsk::Order { first: Some(first) }, Some(space)) if first <= MOST_PICKS => {
            rows(space, run).take(first).fold([0, 0], |[rows, peak], row| [rows + 1, peak.max(row.open.len())])
        }
        _ => [part.outcome(run).rows, part.outcome(run).peak_open],
    }
}

fn too_long(part: &Part, questions: &[Question]) -> Vec<TooLong> {
    let mut found: Vec<TooLong> = Vec::new();
    for question in questions {
        let Ask::OfRun(run, ask) = &question.ask else { continue };
        let most = if matches!(ask, RunAsk::Trace(_)) { MOST_WRITTEN } else { MOST_PICKS };
        let [rows, peak_open] = effort(part, run, *ask);
        // A search that outgrows the numbers would go on for ever. One that `max-picks` stops is meant to stop.
        let is_cut_off = part.outcome(run).status.is_unfinished() && rows == part.outcome(run).rows;
        if rows.max(peak_open) <= most && !(is_cut_off && part.outcome(run).status == Status::Cutoff(Limit::Number)) {
            continue;
        }
        let label = question.label.clone();
        match found.iter_mut().find(|other| other.run == *run && other.rows == rows) {
            Some(other) => other.questions.push(label),
            None => {
                found.push(TooLong { run: run.clone(), questions: vec![label], rows, peak_open, is_cut_off, most });
            }
        }
    }
    found
}

fn out_of_reach(part: &Part) -> Option<Finding> {
    let nodes = part.world.as_ref()?.graph().map(unreachable).unwrap_or_default();
    if !nodes.is_empty() {
        return Some(Finding::Unreachable(nodes));
    }
    (Solution::cheapest_cost(part) == Some(None)).then_some(Finding::NoPath)
}

fn unreachable(graph: &Graph) -> Vec<String> {
    let (mut reached, mut pending) = (vec![false; graph.dense_states()], vec![graph.start]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut reached[node.index()], true) {
            pending.extend(graph.edges_from(node).iter().map(|edge| edge.to));
        }
    }
    graph.nodes().filter(|node| !reached[node.index()]).map(|node| graph.label(node)).collect()
}
