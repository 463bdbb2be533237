//! JSON. Its fields are a promise to other programs, so it has its own types.

use std::collections::BTreeMap;

use serde::Serialize;

use super::feedback::Feedback;
use super::key::KeyOptions;
use super::render::is_control;
use super::words::{self, question};
use crate::check::{Column, Finding, Marked};
use crate::exercise::{Exercise, Part, Question};
use crate::number::{Cost, Number};
use crate::search::{self, PassEnd, PickKind};
use crate::space::truth::Breach;
use crate::space::{Space, World};
use crate::syntax::{Diagnostic, Errors};

/// A run that was cut off shows only so much of its order.
const MOST_OF_AN_ENDLESS_ORDER: usize = 10_000;

/// One line of JSON, in which no character can disturb a terminal.
pub fn to_string(value: &impl Serialize) -> String {
    // These types have only text for keys, which is all that serialising can fail on.
    let mut json = serde_json::to_string(value).unwrap_or_default();
    if json.contains(is_control) {
        json =
            json.chars().map(|c| if is_control(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() }).collect();
    }
    json + "\n"
}

#[derive(Serialize)]
pub struct Problem {
    message: String,
    hint: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Problem {
    pub fn new(diagnostic: &Diagnostic, file: Option<&str>) -> Problem {
        let (message, column) =
            (words::brief_message(&diagnostic.message), diagnostic.place.as_ref().map(|place| place.column));
        Problem {
            message,
            hint: diagnostic.hint.clone(),
            file: file.map(String::from),
            line: diagnostic.line(),
            column,
        }
    }
}

/// The first error, and all of them.
#[derive(Serialize)]
pub struct Failure {
    error: Option<Problem>,
    errors: Vec<Problem>,
}

impl Failure {
    pub fn new(errors: &Errors) -> Failure {
        let problems = || errors.list.iter().map(|error| Problem::new(error, errors.file.as_deref()));
        Failure { error: problems().next(), errors: problems().collect() }
    }
}

#[derive(Serialize)]
pub struct Check {
    student: Option<String>,
    correct: bool,
    marks: f64,
    out_of: f64,
    answers: Vec<Answer>,
    notes: Vec<Problem>,
}

#[derive(Serialize)]
struct Answer {
    algorithm: Option<&'static str>,
    question: &'static str,
    label: String,
    verdict: &'static str,
    marks: f64,
    out_of: f64,
    line: Option<usize>,
    message: Option<String>,
    first_mistake: Option<Mistake>,
    wrong_lines: Vec<usize>,
    diagnosis: Vec<&'static str>,
    right_under: Vec<&'static str>,
}

#[derive(Serialize)]
struct Mistake {
    line: usize,
    row: usize,
    column: &'static str,
    message: String,
}

impl Check {
    pub fn new(feedback: &Feedback, marked: &Marked) -> Check {
        let questions: Vec<Question> = marked.answers.iter().map(|answer| answer.question.clone()).collect();
        let answer = |answer: &crate::check::Answer| {
            let message = feedback.reason(answer, &questions);
            let column = |column| match column {
                Column::Pick => "pick",
                Column::Closed => "closed",
                _ => "open",
            };
            let mistake = answer.trace().and_then(|trace| trace.first_mistake.as_ref());
            let gives_it_away = feedback.hints_only
                && matches!(answer.finding, Finding::Slip(_))
                && answer.question.ask.run().is_none();
            Answer {
                algorithm: answer.question.ask.run().map(|run| run.algorithm.id()),
                question: answer.question.ask.topic().id(),
                label: answer.question.label.clone(),
                verdict: answer.verdict.id(),
                marks: words::round_marks(answer.marks),
                out_of: answer.question.marks,
                line: answer.line,
                first_mistake: mistake.map(|mistake| Mistake {
                    line: mistake.line,
                    row: mistake.row,
                    column: column(mistake.column),
                    message: message.clone(),
                }),
                message: Some(message).filter(|message| !message.is_empty()),
                wrong_lines: answer.trace().iter().flat_map(|trace| &trace.wrong_rows).map(|wrong| wrong.1).collect(),
                diagnosis: answer
                    .diagnosis
                    .iter()
                    .filter(|_| !gives_it_away)
                    .map(|misconception| misconception.id())
                    .collect(),
                right_under: answer.right_under.iter().map(|course| course.id).collect(),
            }
        };
        Check {
            student: marked.student.clone(),
            correct: marked.is_correct(),
            marks: words::round_marks(marked.marks()),
            out_of: words::round_marks(marked.out_of()),
            answers: marked.answers.iter().map(answer).collect(),
            notes: marked.notes.iter().map(|note| Problem::new(note, feedback.file)).collect(),
        }
    }
}

/// `graph` and `heuristic` are the first part's. In a paper of several parts, `parts` has them for each.
#[derive(Serialize)]
pub struct Key {
    #[serde(flatten)]
    first: Setting,
    runs: Vec<Run>,
    answers: Vec<KeyAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Setting>,
}

#[derive(Serialize)]
struct Setting {
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<Graph>,
    heuristic: Option<Heuristic>,
}

#[derive(Serialize)]
struct Graph {
    start: String,
    goals: Vec<String>,
    edges: Vec<(String, String, Cost)>,
    h: Option<BTreeMap<String, Cost>>,
}

#[derive(Serialize)]
struct Heuristic {
    admissible: serde_json::Value,
    consistent: serde_json::Value,
    witnesses: Vec<Witness>,
    inconsistent_edges: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Witness {
    node: String,
    h: Cost,
    true_cost: Cost,
    route: Vec<String>,
}

#[derive(Serialize)]
struct KeyAnswer {
    label: String,
    algorithm: Option<&'static str>,
    question: &'static str,
    marks: f64,
    answer: String,
}

#[derive(Serialize)]
struct Run {
    algorithm: &'static str,
    name: String,
    part: usize,
    rules: String,
    status: &'static str,
    order: Vec<String>,
    path: Option<Vec<String>>,
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
    expanded: usize,
    peak_open: usize,
    passes: Vec<Pass>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<String>,
}

#[derive(Serialize)]
struct Pass {
    bound: Cost,
    end: &'static str,
}

#[derive(Serialize)]
struct Row {
    pick: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<Vec<String>>,
    discarded: bool,
    bound: Option<Cost>,
    open: Vec<Entry>,
    closed: Vec<String>,
}

#[derive(Serialize)]
struct Entry {
    node: String,
    parent: Option<String>,
    g: Cost,
    key: Option<Number>,
}

impl Key {
    pub fn new(exercise: &Exercise, options: &KeyOptions) -> Result<Key, Diagnostic> {
        let mut runs = Vec::new();
        for (index, part) in exercise.parts.iter().enumerate() {
            let chosen = options.runs(exercise, index)?;
            runs.extend(
                part.space()
                    .into_iter()
                    .flat_map(|space| chosen.iter().map(move |run| Run::new(part, index, space, run, options))),
            );
        }
        let questions = options.questions(exercise);
        let answer = |asked: &Question| KeyAnswer {
            label: asked.label.clone(),
            algorithm: asked.ask.run().map(|run| run.algorithm.id()),
            question: asked.ask.topic().id(),
            marks: asked.marks,
            answer: question::answer(&exercise.parts[asked.part], asked, questions, options.most_entries()),
        };
        let setting = |part| Setting::new(part, options);
        let parts = exercise.parts.iter().filter(|_| exercise.parts.len() > 1).map(setting).collect();
        Ok(Key { first: setting(&exercise.parts[0]), runs, answers: questions.iter().map(answer).collect(), parts })
    }
}

impl Setting {
    fn new(part: &Part, options: &KeyOptions) -> Setting {
        let graph = match &part.world {
            Some(World::Graph(graph)) => Some(Graph {
                start: graph.label(graph.start),
                goals: graph.goals().map(|goal| graph.label(goal)).collect(),
                edges: graph
                    .roads()
                    .iter()
                    .flat_map(|road| road.ways().map(|(from, to)| (graph.label(from), graph.label(to), road.cost)))
                    .collect(),
                h: graph
                    .has_h()
                    .then(|| graph.nodes().filter_map(|node| Some((graph.label(node), graph.h(node)?))).collect()),
            }),
            _ => None,
        };
        let heuristic = part.space().filter(|_| part.has_h()).and_then(|space| {
            let truth = part.truth()?;
            let verdict = |verdict: Option<bool>| verdict.map_or("unknown".into(), Into::into);
            let route = |node| {
                truth
                    .route(node)
                    .into_iter()
                    .flatten()
                    .take(words::MOST_ENTRIES)
                    .map(|node| space.label(node))
                    .collect()
            };
            let edge = |breach: &Breach| {
                if let Breach::Edge { from, to, .. } = *breach {
                    Some((space.label(from), space.label(to)))
                } else {
                    None
                }
            };
            Some(Heuristic {
                admissible: verdict(truth.admissible()),
                consistent: verdict(truth.consistent()),
                witnesses: truth
                    .witnesses
                    .iter()
                    .take(options.most_entries())
                    .map(|found| Witness {
                        node: space.label(found.node),
                        h: found.h,
                        true_cost: found.true_cost,
                        route: route(found.node),
                    })
                    .collect(),
                inconsistent_edges: truth.breaches.iter().filter_map(edge).take(options.most_entries()).collect(),
            })
        });
        Setting { graph, heuristic }
    }
}

impl Run {
    fn new(part: &Part, index: usize, space: &dyn Space, run: &search::Run, options: &KeyOptions) -> Run {
        let (outcome, most) = (part.outcome(run), options.most_entries());
        let mut is_cut = false;
        let row = |row: search::Row| {
            is_cut |= row.open.len().max(row.closed.len()) > most;
            let entry = |entry: &search::Listed| Entry {
                node: space.label(entry.node),
                parent: entry.parent.map(|parent| space.label(parent)),
                g: entry.g,
                key: entry.key,
            };
            Row {
                pick: space.label(row.picks[0].node),
                layer: run.algorithm.is_local().then(|| row.picks.iter().map(|pick| space.label(pick.node)).collect()),
                discarded: row.kind == PickKind::Discarded,
                bound: row.bound,
                open: row.open.iter().take(most).map(entry).collect(),
                closed: space.labels(&row.closed[..row.closed.len().min(most)]),
            }
        };
        let rows: Option<Vec<Row>> =
            (!options.no_trace).then(|| search::rows(space, run).take(options.most_rows()).map(row).collect());
        let shown = if outcome.status.is_unfinished() && !options.full {
            outcome.order.len().min(MOST_OF_AN_ENDLESS_ORDER)
        } else {
            outcome.order.len()
        };
        let cuts = [
            rows.as_ref()
                .filter(|rows| rows.len() < outcome.rows)
                .map(|rows| words::count(outcome.rows - rows.len(), "row")),
            is_cut.then(|| format!("the entries of a list past {most}")),
            (shown < outcome.order.len()).then(|| format!("the order past {shown} picks")),
        ];
        let cuts: Vec<String> = cuts.into_iter().flatten().collect();
        let end = |end| match end {
            PassEnd::Solved => "solved",
            PassEnd::Cutoff => "cutoff",
            PassEnd::Exhausted => "exhausted",
        };
        Run {
            algorithm: run.algorithm.id(),
            name: run.to_string(),
            part: index + 1,
            rules: words::rules::of_run(run),
            status: outcome.status.id(),
            order: space.labels(&outcome.order[..shown]),
            path: outcome.path.as_ref().map(|path| space.labels(path)),
            cost: outcome.cost,
            moves: outcome
                .path
                .as_ref()
                .filter(|_| part.world.as_ref().is_some_and(World::has_named_moves))
                .and_then(|path| space.moves(path)),
            expanded: outcome.expanded,
            peak_open: outcome.peak_open,
            passes: outcome
                .passes
                .iter()
                .take(options.most_rows())
                .map(|pass| Pass { bound: pass.bound, end: end(pass.end) })
                .collect(),
            rows,
            left_out: (!cuts.is_empty()).then(|| format!("{}: --full prints them", words::and(&cuts))),
        }
    }
}
