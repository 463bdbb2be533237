//! Where exercises come from, and the one text file that holds an exercise and its answers.

use serde::Serialize;

use super::{Source, rewrite};
use crate::author::{self, Request};
use crate::check::named_exercise;
use crate::exercise::{Contents, Exercise, bundled, find_course, keyed_lines, without_copy};
use crate::report::paper;
use crate::report::render::STYLE;
use crate::run_name::parse_run;
use crate::search::{Conventions, Course};
use crate::syntax::{Diagnostic, Errors, Line, decode, lines};

/// What a fresh exercise can ask to be traced.
const TRACES: [&str; 8] = ["BFS", "DFS", "UCS", "Best-First", "A*", "wA* w=2", "B&B", "DFID"];
/// The first screen: a bundled exercise, and a made-up sheet with one slip.
const EXAMPLE: (&str, &str) = ("shortcut", include_str!("example.md"));

#[derive(Serialize)]
pub(super) struct Catalogue {
    exercises: Vec<Listed>,
    /// Their titles and algorithms, in the same order.
    index: paper::Catalogue,
    courses: Vec<Named>,
    algorithms: &'static [&'static str],
    example: Opened,
    /// The rules for the HTML in replies.
    style: &'static str,
}

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    text: &'static str,
    about: String,
}

#[derive(Serialize)]
struct Named {
    id: &'static str,
    about: &'static str,
}

/// An exercise, and any answers that came with it.
#[derive(Serialize)]
pub(super) struct Opened {
    name: String,
    text: String,
    sheet: String,
}

pub(super) fn catalogue() -> Result<Catalogue, Errors> {
    let listed = |&(name, text): &bundled::Bundled| {
        let exercise = Exercise::parse(text)?;
        let about = exercise.text.iter().chain(&exercise.parts[0].text).next().cloned().unwrap_or_default();
        Ok(Listed { name, text, about })
    };
    Ok(Catalogue {
        exercises: bundled::ALL.iter().map(listed).collect::<Result<_, Errors>>()?,
        index: paper::Catalogue::bundled()?,
        courses: Course::ALL.iter().map(|course| Named { id: course.id, about: course.about }).collect(),
        algorithms: &TRACES,
        example: on_bundled(EXAMPLE.0, EXAMPLE.1)?,
        style: STYLE,
    })
}

pub(super) fn generate(algorithm: &str, nodes: usize, seed: u64, course: Option<&str>) -> Result<Opened, Errors> {
    let request = Request {
        seed,
        nodes: Some(nodes),
        algorithm: Some(parse_run(algorithm)?),
        conventions: Conventions { course: course.map(find_course).transpose()?, settings: Vec::new() },
        ..Request::default()
    };
    let text = author::generate(&request)?;
    // Its comment is a command line, which is no use here.
    let text = text.split_inclusive('\n').skip_while(|line| line.starts_with("//")).collect();
    Ok(Opened { name: format!("fresh-{seed}"), text, sheet: String::new() })
}

/// Splits a file called `name`. A sheet alone goes with the exercise that it names, or else with the `present` one.
pub(super) fn open(bytes: &[u8], name: &str, present: &Source) -> Result<Opened, Errors> {
    let text = decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err(Diagnostic::new("This file is empty.").into());
    }
    let Some(last_key) = keyed_lines(&text).into_iter().flat_map(|section| section.1).max() else {
        let is_present = |id: &str| present.read().is_ok_and(|exercise| exercise.id.eq_ignore_ascii_case(id));
        return match named_exercise(&lines(&text).collect::<Vec<_>>()) {
            Some((id, _)) if !is_present(&id) => on_bundled(&id, &text),
            _ => Ok(Opened { name: present.name.clone(), text: save(present, ""), sheet: text }),
        };
    };
    // A faulty exercise opens too, with all its faults, to be mended.
    let faults = Contents::parse(&text, name, &Conventions::default()).err().map_or(Vec::new(), |errors| errors.list);
    let end = faults.iter().filter_map(Diagnostic::line).fold(last_key, usize::max);
    let (exercise, sheet) = text.split_at(text.split_inclusive('\n').take(end).map(str::len).sum());
    Ok(Opened { name: name.to_string(), text: exercise.to_string(), sheet: sheet.trim_start_matches('\n').to_string() })
}

fn on_bundled(id: &str, sheet: &str) -> Result<Opened, Errors> {
    let (name, text) = bundled::find(id).ok_or_else(|| {
        Diagnostic::new(format!("This sheet is for the exercise `{id}`, which is not open."))
            .hint("Open that exercise first, and then the sheet.")
    })?;
    Ok(Opened { name: name.to_string(), text: text.to_string(), sheet: sheet.to_string() })
}

/// The exercise under the chosen course, and then the sheet, as `tracemark check` reads them.
pub(super) fn save(source: &Source, sheet: &str) -> String {
    let exercise = match &source.course {
        Some(course) => rewrite::replace(&source.text, &["course"], &format!("course: {course}\n")),
        None => source.text.clone(),
    };
    if sheet.trim().is_empty() {
        return exercise;
    }
    // A second exercise in the file would be an error, though on a sheet of its own it counts for nothing.
    let all: Vec<Line> = lines(sheet).collect();
    let kept = without_copy(all.clone());
    let sheet = if kept.len() == all.len() {
        sheet
    } else {
        &kept.iter().flat_map(|line| [line.raw, "\n"]).collect::<String>()
    };
    // Only a heading is sure to end the exercise.
    let heading = if sheet.trim_start().starts_with('#') { "" } else { "# Answers\n" };
    format!("{}\n\n{heading}{}\n", exercise.trim_end(), sheet.trim_matches('\n'))
}
