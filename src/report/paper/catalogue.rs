//! The list of bundled exercises.

use serde::Serialize;

use crate::exercise::{Exercise, bundled};
use crate::report::{Block, Document, Style, Table, Text, words};
use crate::search::Conventions;
use crate::syntax::Errors;

#[derive(Serialize)]
pub struct Catalogue {
    exercises: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    id: &'static str,
    title: String,
    /// The algorithms that its questions run.
    algorithms: Vec<&'static str>,
    questions: usize,
    marks: f64,
}

impl Catalogue {
    pub fn bundled() -> Result<Catalogue, Errors> {
        let entry = |&(id, text): &bundled::Bundled| {
            let exercise = Exercise::parse_with(text, id, &Conventions::default())?;
            let mut algorithms = Vec::new();
            for run in exercise.questions.iter().filter_map(|question| question.ask.run()) {
                algorithms.extend(Some(run.algorithm.name()).filter(|name| !algorithms.contains(name)));
            }
            let (questions, marks) = (exercise.questions.len(), exercise.total_marks());
            Ok(Entry { id, title: exercise.name().to_string(), algorithms, questions, marks })
        };
        Ok(Catalogue { exercises: bundled::ALL.iter().map(entry).collect::<Result<_, Errors>>()? })
    }

    pub fn document(&self) -> Document {
        let mut table = Table::new(["Id", "Title", "Algorithms"]);
        for entry in &self.exercises {
            let algorithms = words::list(entry.algorithms.iter().map(ToString::to_string), usize::MAX);
            table.row([Text::styled(entry.id, Style::Strong), entry.title.as_str().into(), algorithms.into()]);
        }
        let next = Block::lines([
            "They run from first steps to hard. To read one: tracemark show ID",
            "To work one a row at a time: tracemark practice ID",
        ]);
        Document::new("Bundled exercises", vec![Block::heading(1, "Bundled exercises"), Block::Table(table), next])
    }
}
