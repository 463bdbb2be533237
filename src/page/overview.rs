//! All that the page shows of an exercise before anything is answered.

use serde::Serialize;

use super::drawing::Drawing;
use super::html;
use crate::exercise::{Exercise, Question};
use crate::report::document::{Asked, Blank};
use crate::report::{Block, errors, paper};
use crate::run_name::RunName;
use crate::search::{Algorithm, Run};
use crate::space::World;
use crate::syntax::Diagnostic;

const LONGEST_SHORT_NAME: usize = 5;

#[derive(Serialize)]
pub(super) struct Overview {
    title: String,
    /// Words for the whole paper, where it has several parts.
    text: Vec<String>,
    /// The course in force, if one is named.
    course: Option<&'static str>,
    /// HTML, as are a problem's picture, statement and rules.
    warnings: String,
    parts: Vec<Problem>,
    runs: Vec<Offered>,
    blank_sheet: String,
    short_answers: Vec<ShortAnswer>,
    /// Whether a node's name may be too long for a table on a phone.
    has_long_names: bool,
    drawing: Option<Drawing>,
}

#[derive(Serialize)]
struct Problem {
    title: Option<String>,
    picture: String,
    statement: String,
    rules: String,
}

#[derive(Serialize)]
struct Offered {
    name: String,
    part: usize,
    asked: bool,
}

/// A question that is answered on one line, by typing or, where it has options, by ticking.
#[derive(Serialize)]
struct ShortAnswer {
    /// How its line of the blank sheet begins.
    opening: String,
    options: Vec<Tick>,
}

#[derive(Serialize)]
struct Tick {
    shown: String,
    /// What ticking it puts on the sheet.
    written: String,
}

pub(super) fn of(exercise: &Exercise) -> Overview {
    let paper = paper::paper(exercise).blocks;
    let offered = |(part, run): (usize, Run)| Offered {
        name: run.to_string(),
        part,
        asked: Question::runs(&exercise.questions, part).contains(&&run),
    };
    Overview {
        title: exercise.name().to_string(),
        text: exercise.text.clone(),
        course: exercise.parts.iter().find_map(|part| part.conventions.course).map(|course| course.id),
        warnings: html(errors::warnings(&exercise.warnings, None)),
        short_answers: paper.iter().filter_map(short_answer).collect(),
        has_long_names: exercise.parts.iter().filter_map(|part| part.world.as_ref()).any(has_long_names),
        parts: problems(exercise, paper),
        runs: runs(exercise).map(offered).collect(),
        blank_sheet: paper::blank_sheet(exercise),
        drawing: Drawing::of(exercise),
    }
}

/// A puzzle's states are all about as long as its start.
fn has_long_names(world: &World) -> bool {
    let space = world.space();
    let states = world.graph().map_or(vec![space.start()], |graph| graph.nodes().collect());
    space.labels(&states).iter().any(|name| name.chars().count() > LONGEST_SHORT_NAME)
}

fn short_answer(block: &Block) -> Option<ShortAnswer> {
    let Block::Question(asked @ Asked { blank: Blank::Lines { .. }, .. }) = block else { return None };
    // An option's own words may hold commas or name another option, so its letter stands for it.
    let tick = |option: &String| {
        let letter = option.split(' ').next().filter(|word| word.starts_with('('));
        Tick { shown: option.clone(), written: letter.unwrap_or(option).to_string() }
    };
    Some(ShortAnswer { opening: asked.opening(), options: asked.options.iter().map(tick).collect() })
}

/// Each part as the question paper gives it. The questions themselves are on the blank sheet.
fn problems(exercise: &Exercise, paper: Vec<Block>) -> Vec<Problem> {
    let (mut problems, mut heading) = (Vec::<Problem>::new(), 0);
    let mut is_the_cover = true;
    for block in paper {
        match (block, problems.last_mut()) {
            (Block::Heading(level, _), _) => heading = level,
            (Block::Given(_), _) if is_the_cover => is_the_cover = false,
            (Block::Given(rules), Some(problem)) if heading == 2 => problem.rules = html(rules),
            (Block::Given(stated), _) => {
                let (picture, statement) = stated.into_iter().partition(|block| matches!(block, Block::Figure(_)));
                let title = exercise.parts.get(problems.len()).and_then(|part| part.title.clone());
                problems.push(Problem {
                    title,
                    picture: html(picture),
                    statement: html(statement),
                    rules: String::new(),
                });
            }
            _ => {}
        }
    }
    problems
}

/// The run at this place in the overview's list, and its part.
pub(super) fn run(exercise: &Exercise, at: usize) -> Result<(usize, Run), Diagnostic> {
    runs(exercise).nth(at).ok_or_else(|| Diagnostic::new("There is nothing to trace here."))
}

/// The runs asked about, and then each other algorithm that can run as it stands.
fn runs(exercise: &Exercise) -> impl Iterator<Item = (usize, Run)> {
    let asked = |part| Question::runs(&exercise.questions, part);
    let others = exercise.parts.iter().enumerate().flat_map(move |(index, part)| {
        let runs = Algorithm::ALL.map(|algorithm| RunName { algorithm: Some(algorithm), settings: Vec::new() });
        let runs = runs.into_iter().filter_map(|name| part.run(&name).ok());
        runs.filter(move |run| !asked(index).contains(&run)).map(move |run| (index, run))
    });
    (0..exercise.parts.len())
        .flat_map(move |part| asked(part).into_iter().map(move |run| (part, run.clone())))
        .chain(others)
}
