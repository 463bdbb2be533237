//! Each question in words, with room for its answer.

use std::borrow::Cow;

use crate::exercise::{Ask, Exercise, Part, Question, RunAsk, Working};
use crate::report::document::{Asked, Blank};
use crate::report::theory;
use crate::report::words::{self, question};
use crate::search::{self, Algorithm, Policy, Run};
use crate::space::World;

/// A blank table has a whole number of these, whatever the length of its trace.
const ROWS_IN_A_BLOCK: usize = 12;
const MOST_ROWS: usize = 60;

/// The questions of a paper. An exercise with no `ask` gets a trace and a path for each of the usual runs.
pub(super) fn of(exercise: &Exercise) -> Cow<'_, [Question]> {
    if !exercise.questions.is_empty() {
        return exercise.questions[..].into();
    }
    let mut questions = Vec::new();
    for (index, part) in exercise.parts.iter().enumerate() {
        for run in part.usual_runs().unwrap_or_default() {
            questions.extend([RunAsk::Trace(Working::default()), RunAsk::Path].map(|ask| Question {
                label: String::new(),
                marks: 1.0,
                part: index,
                ask: Ask::OfRun(run.clone(), ask),
                line: 0,
            }));
        }
    }
    questions.into()
}

/// The question in words, with any options.
pub fn prompt(part: &Part, question: &Question) -> String {
    with_options(task(part, question), &options(question, &[]))
}

pub(super) fn with_options(task: String, options: &[String]) -> String {
    if options.is_empty() { task } else { format!("{task} Options: {}.", options.join(", ")) }
}

/// `questions` are all those of the paper.
pub(super) fn asked(part: &Part, question: &Question, questions: &[Question]) -> Asked {
    let blank = match &question.ask {
        Ask::OfRun(run, RunAsk::Trace(working)) => Blank::Table {
            run: run.to_string(),
            columns: columns(run, *working),
            rows: rows(part, question.part, questions),
        },
        // The word alone would read as a yes.
        Ask::Admissible { .. } | Ask::Consistent => Blank::Lines { lead: String::new(), count: 1 },
        ask => {
            let is_long = matches!(ask, Ask::HValues | Ask::TrueCosts | Ask::OfRun(_, RunAsk::Order { first: None }));
            Blank::Lines { lead: question::lead(part, question), count: if is_long { 2 } else { 1 } }
        }
    };
    Asked {
        label: question::label(question),
        prompt: task(part, question),
        options: options(question, questions),
        marks: super::marks(question.marks),
        blank,
    }
}

/// The question in words.
pub(in crate::report) fn task(part: &Part, question: &Question) -> String {
    let node = if matches!(part.world, Some(World::Graph(_))) { "node" } else { "state" };
    match &question.ask {
        Ask::OfRun(run, RunAsk::Trace(working)) => trace(run, *working),
        Ask::OfRun(run, RunAsk::Path) => format!("Which path does {run} return, if any?"),
        Ask::OfRun(run, RunAsk::Order { first: None }) => {
            format!("List the {node}s in the order that {run} picks them.")
        }
        Ask::OfRun(run, RunAsk::Order { first: Some(1) }) => format!("Which {node} does {run} pick first?"),
        Ask::OfRun(run, RunAsk::Order { first: Some(first) }) => {
            format!("List the first {first} {node}s that {run} picks, in order.")
        }
        Ask::OfRun(run, RunAsk::Cost) => format!("What does the path that {run} returns cost?"),
        Ask::OfRun(run, RunAsk::Moves) => format!("List the moves along the path that {run} returns."),
        Ask::OfRun(run, RunAsk::Expanded) => {
            format!(
                "How many {node}s does {run} expand? Count each pick that is expanded, and not a goal that ends the search."
            )
        }
        Ask::OfRun(run, RunAsk::PeakOpen) => format!("What is the most entries that OPEN holds at once in {run}?"),
        Ask::Shortest => "Which of the algorithms above return a cheapest path?".to_string(),
        Ask::ShortestPath => "Give a cheapest path from the start to a goal, if there is one.".to_string(),
        Ask::ShortestMoves => "List the moves along your cheapest path.".to_string(),
        Ask::Admissible { needs_witness: false } => "Is h admissible?".to_string(),
        Ask::Admissible { needs_witness: true } => {
            format!("Is h admissible? If not, name a {node} that shows it, with its h and its true cost.")
        }
        Ask::Consistent => "Is h consistent?".to_string(),
        Ask::HValues => format!("Give h for every {node}, each as {node}=value."),
        Ask::TrueCosts => {
            format!("Give the cost of a cheapest path to a goal from every {node}, each as {node}=value.")
        }
        Ask::MoveGen(state) => {
            format!(
                "List the {node}s that are one move from {}.",
                part.space().map_or(String::new(), |space| space.label(*state))
            )
        }
        Ask::Theory(claim, _) => theory::prompt(claim),
        Ask::Choice(choice) => choice.prompt.clone(),
    }
}

fn trace(run: &Run, working: Working) -> String {
    if run.algorithm.is_local() {
        return format!(
            "Trace {run}. Give a row for each step, with what is picked and the candidates that follow, each with its h."
        );
    }
    let policy = Policy::of(run);
    let key = format!("each entry's {}", if policy.has_keys() { policy.key_name() } else { "depth" });
    let needed = [(working.key, key.as_str()), (working.closed, "CLOSED"), (working.parents, "the parents")];
    let needed: Vec<&str> = needed.into_iter().filter(|part| part.0).map(|part| part.1).collect();
    let order = if policy.has_keys() && !working.is_required() { "" } else { " Put the next pick first on OPEN." };
    let passes = match run.algorithm {
        Algorithm::Dfid => " Show every pass, with its depth limit.",
        Algorithm::IdaStar => " Show every pass, with its bound.",
        _ => "",
    };
    let needed = if needed.is_empty() { String::new() } else { format!(" You must show {}.", words::and(&needed)) };
    format!("Trace {run}. Give a row for each pick, with the lists as they stand after it.{order}{passes}{needed}")
}

fn options(question: &Question, questions: &[Question]) -> Vec<String> {
    // With no box ticked, nobody could tell "none of them" from no answer.
    let or_none =
        |names: Vec<String>| if names.is_empty() { names } else { [names, vec!["none".to_string()]].concat() };
    match &question.ask {
        Ask::Shortest => or_none(Question::runs(questions, question.part).iter().map(ToString::to_string).collect()),
        Ask::Theory(_, subjects) => or_none(subjects.iter().map(ToString::to_string).collect()),
        Ask::Choice(choice) => question::lettered(&choice.options).collect(),
        _ => Vec::new(),
    }
}

/// Each column's heading and its share of the width, in hundredths.
fn columns(run: &Run, working: Working) -> Vec<(String, u8)> {
    let policy = Policy::of(run);
    let open = if policy.has_keys() { format!("OPEN ({})", policy.key_name()) } else { "OPEN".to_string() };
    let limit = if run.algorithm == Algorithm::Dfid { "Limit" } else { "Bound" };
    let is_local = run.algorithm.is_local();
    let mut columns: Vec<(String, u8)> = [
        (run.algorithm.deepens(), limit, 9),
        (true, "Step", 8),
        (true, "Pick", if is_local { 25 } else { 13 }),
        (true, if is_local { "Candidates (h)" } else { &open }, 0),
        (!is_local, "CLOSED", if working.parents { 24 } else { 32 }),
        (!is_local && working.parents, "Parents", 18),
    ]
    .into_iter()
    .filter(|column| column.0)
    .map(|(_, heading, share)| (heading.to_string(), share))
    .collect();
    let left = 100 - columns.iter().map(|column| column.1).sum::<u8>();
    columns.iter_mut().filter(|column| column.1 == 0).for_each(|column| column.1 = left);
    columns
}

/// The same for every trace of a part, and always with rows to spare, so that it tells nothing of any one of them.
fn rows(part: &Part, index: usize, questions: &[Question]) -> usize {
    let traced =
        questions.iter().filter(|question| question.part == index).filter_map(|question| match &question.ask {
            Ask::OfRun(run, RunAsk::Trace(_)) => Some(search::rows(part.space()?, run).take(MOST_ROWS).count()),
            _ => None,
        });
    (traced.max().unwrap_or(0) + 2).next_multiple_of(ROWS_IN_A_BLOCK).min(MOST_ROWS)
}
