//! What the browser page asks of the library: one JSON request in, one JSON reply out.
//!
//! The page's script, in `web/`, only lays out these replies. `web/protocol.ts` mirrors their types.

mod check;
mod drawing;
mod files;
mod overview;
mod practice;
mod rewrite;
mod steps;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::exercise::{Exercise, find_course};
use crate::report::render::html_fragment;
use crate::report::{Block, errors};
use crate::search::Conventions;
use crate::syntax::{Diagnostic, Errors};

/// An exercise as the student has it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct Source {
    text: String,
    /// Its id, unless it gives one.
    name: String,
    /// The course that stands in for its own.
    course: Option<String>,
}

impl Source {
    fn read(&self) -> Result<Exercise, Errors> {
        let course = self.course.as_deref().map(find_course).transpose()?;
        Exercise::parse_with(&self.text, &self.name, &Conventions { course, settings: Vec::new() })
    }
}

/// `run` is a place in the overview's list of runs.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Catalogue,
    Generate { algorithm: String, nodes: usize, seed: u64, course: Option<String> },
    Overview { source: Source },
    Check { source: Source, sheet: String },
    Practice { source: Source, run: usize, lines: Vec<String> },
    Steps { source: Source, run: usize },
    Pictures { source: Source, run: usize, rows: usize },
    Key { source: Source },
    Draw { source: Source, drawing: drawing::Drawing },
    Open { bytes: Vec<u8>, name: String, source: Source },
    Save { source: Source, sheet: String },
}

/// Answers the page's requests. It keeps the last exercise, whose searches are then run only once.
///
/// ```
/// let reply = tracemark::page::Library::new().respond(r#"{"ask": "catalogue"}"#);
/// assert!(reply.starts_with(r#"{"ok":"#));
/// ```
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
#[derive(Default)]
pub struct Library {
    last: Option<(Source, Exercise)>,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
impl Library {
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen(constructor))]
    pub fn new() -> Library {
        Library::default()
    }

    /// Replies `{"ok": …}`, or `{"refused": {"html": …, "lines": […]}}` with the lines at fault.
    pub fn respond(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request)
            .map_err(|error| Errors::from(Diagnostic::new(format!("The request cannot be read: {error}."))));
        match request.and_then(|request| self.answer(request)) {
            Ok(reply) => json!({ "ok": reply }),
            Err(refusal) => {
                let lines: Vec<usize> = refusal.list.iter().filter_map(Diagnostic::line).collect();
                json!({ "refused": { "html": html(errors::document(&refusal).blocks), "lines": lines } })
            }
        }
        .to_string()
    }
}

impl Library {
    fn answer(&mut self, request: Request) -> Result<Value, Errors> {
        Ok(match request {
            Request::Catalogue => value(files::catalogue()?),
            Request::Generate { algorithm, nodes, seed, course } => {
                value(files::generate(&algorithm, nodes, seed, course.as_deref())?)
            }
            Request::Overview { source } => value(overview::of(self.exercise(source)?)),
            Request::Check { source, sheet } => value(check::sheet(self.exercise(source)?, &sheet)?),
            Request::Practice { source, run, lines } => value(practice::replay(source.read()?, run, &lines)?),
            Request::Steps { source, run } => value(steps::table(self.exercise(source)?, run)?),
            Request::Pictures { source, run, rows } => value(steps::pictures(self.exercise(source)?, run, rows)?),
            Request::Key { source } => value(steps::whole_key(self.exercise(source)?)?),
            Request::Draw { source, drawing } => value(drawing.written_into(&source.text)),
            Request::Open { bytes, name, source } => value(files::open(&bytes, &name, &source)?),
            Request::Save { source, sheet } => value(files::save(&source, &sheet)),
        })
    }

    fn exercise(&mut self, source: Source) -> Result<&Exercise, Errors> {
        let exercise = match self.last.take().filter(|last| last.0 == source) {
            Some((_, exercise)) => exercise,
            None => source.read()?,
        };
        Ok(&self.last.insert((source, exercise)).1)
    }
}

fn value(reply: impl Serialize) -> Value {
    json!(reply)
}

fn html(blocks: Vec<Block>) -> String {
    html_fragment(&blocks)
}
