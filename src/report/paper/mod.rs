//! The question paper, its blank sheet, and the copy of an exercise that students may see.

mod catalogue;
mod problem;
mod questions;
mod rules;
mod sheet;
mod student_copy;

pub use catalogue::Catalogue;
pub use problem::problem;
pub use questions::prompt;
pub(super) use questions::task;
pub use sheet::{bare_sheet, blank_sheet};
pub use student_copy::student_copy;

use super::words;
use super::{Block, Document, Style, Text};
use crate::exercise::{Ask, Exercise, Question};
use crate::search::Children;

/// The paper: each part's problem, rules and questions, with room for the answers and no keys.
pub fn paper(exercise: &Exercise) -> Document {
    let questions = questions::of(exercise);
    let mut blocks = vec![
        Block::heading(1, exercise.name()),
        Block::Fields(vec![("exercise".to_string(), Some(exercise.id.clone())), ("name".to_string(), None)]),
    ];
    let total = Block::Paragraph(Text::styled(total(exercise), Style::Faint));
    blocks.push(Block::Given([total].into_iter().chain(exercise.text.iter().map(Block::paragraph)).collect()));
    for (index, part) in exercise.parts.iter().enumerate() {
        let asked: Vec<&Question> = questions.iter().filter(|question| question.part == index).collect();
        blocks.extend(part_heading(exercise, index).map(|heading| Block::heading(1, heading)));
        let runs = Question::runs(&questions, index);
        let is_listed = problem::is_listed(part) || runs.iter().any(|run| run.rules.children == Children::Listed);
        let asks_for_h = asked.iter().any(|question| question.ask == Ask::HValues);
        blocks.push(Block::Given(problem::stated(part, !asks_for_h, is_listed)));
        let rules = rules::stated(part, &runs);
        if !rules.is_empty() {
            blocks.extend([Block::heading(2, "Rules"), Block::Given(rules)]);
        }
        blocks.extend((part.world.is_some() && !asked.is_empty()).then(|| Block::heading(2, "Questions")));
        blocks.extend(asked.iter().map(|question| Block::Question(questions::asked(part, question, &questions))));
    }
    Document::new(title(exercise), blocks)
}

/// Fresh exercises of one kind share a name, so it takes the id to match a key to its paper.
pub(super) fn title(exercise: &Exercise) -> String {
    let (name, id) = (exercise.name(), &exercise.id);
    if name == id || name.ends_with(&format!("({id})")) { name.to_string() } else { format!("{name} ({id})") }
}

/// `Part 2: Jugs`, where there are several.
pub(super) fn part_heading(exercise: &Exercise, index: usize) -> Option<String> {
    let title = exercise.parts[index].title.as_ref().map_or(String::new(), |title| format!(": {title}"));
    (exercise.parts.len() > 1).then(|| format!("Part {}{title}", index + 1))
}

/// `2 marks`, `1 mark`, `0.5 marks`.
pub(super) fn marks(marks: f64) -> String {
    format!("{} mark{}", words::marks(marks), if marks == 1.0 { "" } else { "s" })
}

fn total(exercise: &Exercise) -> String {
    let has_options = |question: &Question| matches!(question.ask, Ask::Shortest | Ask::Theory(..) | Ask::Choice(_));
    let options = if exercise.questions.iter().any(has_options) {
        " Where there are options, choose all that are right."
    } else {
        ""
    };
    match exercise.questions.len() {
        0 => "This exercise sets no questions, so here are the usual ones. Whatever you answer is checked.".to_string(),
        count => format!("{}, {} in all.{options}", words::count(count, "question"), marks(exercise.total_marks())),
    }
}
