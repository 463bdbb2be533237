//! A sheet to fill in at a keyboard.

use super::{part_heading, questions};
use crate::exercise::Exercise;
use crate::report::document::{Asked, Blank};
use crate::report::render::{printable, wrapped};

/// A typed table grows as it is filled in, so it starts with just enough rows to show its shape.
const ROWS: usize = 3;
const TABLE_WIDTH: usize = 64;

/// A sheet with a place for each answer, and each question as a comment.
pub fn blank_sheet(exercise: &Exercise) -> String {
    written(exercise, true)
}

/// The same without the questions, to stand under the paper that asks them.
pub fn bare_sheet(exercise: &Exercise) -> String {
    written(exercise, false)
}

fn written(exercise: &Exercise, has_prompts: bool) -> String {
    let all = questions::of(exercise);
    let mut sheet = format!("exercise: {}\nname:\n", printable(&exercise.id));
    for (index, part) in exercise.parts.iter().enumerate() {
        sheet.extend(part_heading(exercise, index).map(|heading| format!("\n# {}\n", printable(&heading))));
        let mut follows_a_line = false;
        for question in all.iter().filter(|question| question.part == index) {
            let asked = questions::asked(part, question, &all);
            let is_a_line = matches!(asked.blank, Blank::Lines { .. });
            sheet += if follows_a_line && is_a_line && !has_prompts { "" } else { "\n" };
            if has_prompts {
                let words =
                    format!("({}) {}", asked.marks, questions::with_options(asked.prompt.clone(), &asked.options));
                sheet.extend(wrapped(&words, 77).iter().map(|line| format!("// {line}\n")));
            }
            sheet += &blank(&asked);
            follows_a_line = is_a_line;
        }
    }
    sheet
}

fn blank(asked: &Asked) -> String {
    let Blank::Table { columns, .. } = &asked.blank else { return format!("{}\n", printable(&asked.opening())) };
    let row = |cell: &dyn Fn(&str, usize) -> String| {
        let cells = columns.iter().map(|(heading, share)| {
            let width = heading.len().max(TABLE_WIDTH * usize::from(*share) / 100);
            format!("| {:<width$} ", cell(heading, width))
        });
        cells.collect::<String>() + "|\n"
    };
    let [header, rule, empty] =
        [row(&|heading, _| heading.into()), row(&|_, width| "-".repeat(width)), row(&|_, _| String::new())];
    format!("## {}\n{header}{rule}{}", printable(&asked.opening()), empty.repeat(ROWS))
}
