//! The key: a trace to step through, its pictures, and the whole of it.

use serde::Serialize;

use super::{html, overview};
use crate::exercise::{Exercise, Part};
use crate::report::Block;
use crate::report::document::Figure;
use crate::report::key::{KeyOptions, key};
use crate::report::picture::Picture;
use crate::report::rows::RowWriter;
use crate::report::words::{self, MOST_ENTRIES, question, rules};
use crate::search::{Algorithm, PickKind, Row, Run, rows};
use crate::space::World;
use crate::syntax::Diagnostic;

#[derive(Serialize)]
pub(super) struct Steps {
    rules: String,
    header: Vec<String>,
    rows: Vec<Step>,
    ending: String,
}

#[derive(Serialize)]
struct Step {
    cells: Vec<String>,
    why: String,
}

/// Each is `None` where there is no such picture, or it would be too large to read.
#[derive(Serialize)]
pub(super) struct Pictures {
    graph: Option<String>,
    tree: Option<String>,
}

impl Pictures {
    pub(super) fn after(part: &Part, run: &Run, rows: &[Row]) -> Pictures {
        let Some(world) = &part.world else { return Pictures { graph: None, tree: None } };
        let figure = |picture: Picture, caption: &str| {
            let caption = format!("{caption}{}", picture.legend());
            (!picture.is_too_large())
                .then(|| html(vec![Block::Figure(Figure { picture, caption, is_small: false, instead: Vec::new() })]))
        };
        let has_pointers = matches!(world, World::Graph(_) | World::Grid(_)) && !rows.is_empty();
        let pointers = if has_pointers { "Hollow arrows point to parents." } else { "" };
        Pictures {
            graph: Picture::of(world, true).and_then(|picture| figure(picture.after(world, rows), pointers)),
            tree: figure(Picture::tree(world.space(), run, rows), "The search tree.").filter(|_| !rows.is_empty()),
        }
    }
}

pub(super) fn table(exercise: &Exercise, run: usize) -> Result<Steps, Diagnostic> {
    let (part, run) = overview::run(exercise, run)?;
    let part = &exercise.parts[part];
    let space = part.space().ok_or_else(|| Diagnostic::new("There is nothing to search."))?;
    let writer = RowWriter { space, run: &run, most_entries: MOST_ENTRIES };
    let mut header: Vec<String> = writer.table().header.iter().map(|name| name.plain()).collect();
    header.pop();
    if run.algorithm.deepens() {
        header.insert(1, if run.algorithm == Algorithm::Dfid { "Limit" } else { "Bound" }.to_string());
    }
    let step = |(number, row): (usize, Row)| {
        let mut cells = writer.cells(number, &row);
        let mut why = cells.pop().unwrap_or_default();
        if row.kind != PickKind::Goal {
            why = format!("Pick {}. {why}", writer.picks(&row));
        }
        if run.algorithm.deepens() {
            cells.insert(1, row.bound.map_or(String::new(), |bound| bound.to_string()));
        }
        Step { cells, why }
    };
    let rows: Vec<Step> = (1..).zip(rows(space, &run)).take(KeyOptions::default().most_rows()).map(step).collect();
    let outcome = part.outcome(&run);
    let result = match outcome.path.as_ref().zip(outcome.cost) {
        Some((path, cost)) => format!("The path is {}, and it costs {cost}.", words::nodes(space, path, MOST_ENTRIES)),
        None => question::ending(part, outcome.status),
    };
    let ending = match outcome.rows.saturating_sub(rows.len()) {
        0 => result,
        more => format!("{} left out. {result}", words::count(more, "more row")),
    };
    Ok(Steps { rules: rules::of_run(&run), header, rows, ending })
}

/// The pictures after so many rows.
pub(super) fn pictures(exercise: &Exercise, run: usize, count: usize) -> Result<Pictures, Diagnostic> {
    let (part, run) = overview::run(exercise, run)?;
    let part = &exercise.parts[part];
    let done: Vec<Row> = part.space().map_or(Vec::new(), |space| rows(space, &run).take(count).collect());
    Ok(Pictures::after(part, &run, &done))
}

pub(super) fn whole_key(exercise: &Exercise) -> Result<String, Diagnostic> {
    Ok(html(key(exercise, &KeyOptions::default())?.blocks))
}
