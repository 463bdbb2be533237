//! What practice says: prompts, replies, hints and the summary.

use super::feedback::Feedback;
use super::rows::RowWriter;
use super::words::{self, MOST_ENTRIES, count, misconception, question, rules};
use super::{Block, Style, Table, Text, diff, errors};
use crate::check::practice::{Practice, Reply, Stage};
use crate::check::{Answer, Misconception};
use crate::exercise::Exercise;
use crate::search::{PickKind, Policy, Row, Setting};

/// Words one session of practice.
pub struct Coach<'a> {
    pub exercise: &'a Exercise,
    pub practice: &'a Practice<'a>,
}

impl Coach<'_> {
    fn writer(&self) -> Option<RowWriter<'_>> {
        Some(RowWriter { space: self.practice.part.space()?, run: &self.practice.run, most_entries: MOST_ENTRIES })
    }

    /// The task and its rules.
    pub fn opening(&self) -> Vec<Block> {
        let run = &self.practice.run;
        vec![Block::heading(2, format!("Trace {run}")), Block::paragraph(rules::of_run(run))]
    }

    /// How to type a row, and the commands.
    pub fn help(&self) -> Vec<Block> {
        let example = if Policy::of(&self.practice.run).has_keys() { "X | Y(4), Z(7)" } else { "X | Y, Z" };
        let how = format!(
            "Type the pick and then OPEN after it, next pick first, as in `{example}`. Or type just the pick, and you are asked for OPEN. CLOSED may follow a second bar."
        );
        vec![
            Block::paragraph(how),
            Block::paragraph("Commands: hint (ask again for more), show (the answer), undo, table, help, quit."),
        ]
    }

    /// What is asked for next, in a few words.
    pub fn prompt(&self) -> String {
        let (practice, row) = (self.practice, self.practice.rows().len() + 1);
        let pass = practice
            .next_row()
            .and_then(|row| row.bound)
            .filter(|_| practice.run.algorithm == crate::search::Algorithm::Dfid);
        let pass = pass.map_or(String::new(), |bound| format!("depth {bound}, "));
        match (practice.stage(), self.writer().zip(practice.next_row())) {
            (Stage::Open, Some((writer, next))) => format!("{pass}row {row}, OPEN after {}", writer.picks(next)),
            (Stage::Path, _) => "path".to_string(),
            (Stage::Cost, _) => "cost".to_string(),
            _ => format!("{pass}row {row}"),
        }
    }

    /// The rows worked so far.
    pub fn table(&self) -> Block {
        let Some(writer) = self.writer().filter(|_| !self.practice.rows().is_empty()) else {
            return Block::paragraph("There are no rows yet. OPEN holds just the start.");
        };
        let mut table = Table { ends_in_remarks: false, ..writer.table() };
        table.header.pop();
        (1..)
            .zip(self.practice.rows())
            .for_each(|(number, row)| table.row(writer.cells(number, row).into_iter().take(table.header.len())));
        Block::Table(table)
    }

    /// The answer to a line, once the practice has taken it.
    pub fn reply(&self, reply: &Reply) -> Vec<Block> {
        let said = |sign: &str, style, words: String| {
            vec![Block::Paragraph(Text::styled(sign, style).and(words, Style::Plain))]
        };
        let onward = if self.practice.stage() == Stage::Path { " That ends the search." } else { "" };
        match reply {
            Reply::Right(Stage::Pick) => said("✓", Style::Good, " That is the pick.".to_string()),
            Reply::Right(Stage::Open) => said("✓", Style::Good, format!(" Right.{onward}")),
            Reply::Right(_) => said("✓", Style::Good, " Right.".to_string()),
            Reply::Wrong(answer, tries) => self.wrong(answer, *tries),
            Reply::Unreadable(error) => [
                said("?", Style::Warning, format!(" {}", error.message)),
                vec![Block::Indented(errors::details(error))],
            ]
            .concat(),
            Reply::Hint(level) => said("Hint:", Style::Strong, format!(" {}", self.hint(*level))),
            Reply::Shown(stage @ (Stage::Path | Stage::Cost)) => {
                said("Answer:", Style::Strong, format!(" {}", self.answer(*stage)))
            }
            Reply::Shown(_) => match self.writer().zip(self.practice.rows().last()) {
                Some((writer, row)) => said(
                    "Answer:",
                    Style::Strong,
                    format!(" {} | {}. {}", writer.picks(row), writer.open(&row.open), writer.why(row)),
                ),
                None => Vec::new(),
            },
            Reply::Undone(true) => vec![Block::paragraph("Taken back.")],
            Reply::Undone(false) => vec![Block::paragraph("There is nothing to take back.")],
            Reply::Table => vec![self.table()],
            Reply::Help => self.help(),
            Reply::Noted | Reply::Quit => Vec::new(),
        }
    }

    /// A first miss gets the kind of mistake, and a second the reason.
    fn wrong(&self, answer: &Answer, tries: usize) -> Vec<Block> {
        let feedback = Feedback { hints_only: tries == 1, ..Feedback::new(self.exercise) };
        let reason = Some(feedback.reason(answer, &[]))
            .filter(|reason| !reason.is_empty())
            .unwrap_or_else(|| "That is not it.".to_string());
        let mut details: Vec<Block> = answer
            .trace()
            .and_then(|trace| trace.first_mistake.as_ref())
            .filter(|_| tries > 1)
            .and_then(diff::row)
            .into_iter()
            .collect();
        details.extend(feedback.diagnosis(self.practice.part, answer).into_iter().take(1).map(Block::paragraph));
        let head = Block::Paragraph(Text::styled("✗", Style::Bad).and(format!(" {reason}"), Style::Plain));
        [head].into_iter().chain((!details.is_empty()).then_some(Block::Indented(details))).collect()
    }

    fn answer(&self, stage: Stage) -> String {
        question::answer(self.practice.part, &self.practice.question(stage), &[], MOST_ENTRIES)
    }

    fn hint(&self, level: usize) -> String {
        let (practice, run) = (self.practice, &self.practice.run);
        match (practice.stage(), level, self.writer().zip(practice.next_row())) {
            (Stage::Pick, 1, _) => rules::picking(run),
            (Stage::Pick, 2, Some((writer, _))) => match practice.rows().last().filter(|last| !last.open.is_empty()) {
                Some(last) => {
                    let mut open = last.open.clone();
                    open.sort_by_key(|entry| entry.id);
                    let ties = Policy::of(run)
                        .has_keys()
                        .then(|| format!(" And {}.", rules::setting(Setting::Ties(run.rules.ties))));
                    format!(
                        "In the order that they were added, OPEN holds {}.{}",
                        writer.open(&open),
                        ties.unwrap_or_default()
                    )
                }
                None => "OPEN holds just the start.".to_string(),
            },
            (Stage::Pick, _, Some((writer, row))) => format!("Pick {}.", writer.picks(row)),
            (Stage::Open, 1, Some((writer, row))) => self.children(&writer, row),
            (Stage::Open, 2, Some((writer, row))) => writer.why(row),
            (Stage::Open, _, Some((writer, row))) => format!("OPEN is {}.", writer.open(&row.open)),
            (Stage::Path, 1, _) => {
                "Follow the parents back from the goal, and write the nodes from the start. With no goal, type `none`."
                    .to_string()
            }
            (Stage::Path, 2, _) => {
                "The Parents column of `table` has them all. Where a node has two, take the later.".to_string()
            }
            (Stage::Cost, 1, _) => "Add up the edges along the path.".to_string(),
            (Stage::Cost, 2, _) => format!("The path is {}.", self.answer(Stage::Path)),
            (stage, ..) => format!("It is {}.", self.answer(stage)),
        }
    }

    fn children(&self, writer: &RowWriter, row: &Row) -> String {
        let children: Vec<String> = row
            .picks
            .iter()
            .flat_map(|pick| writer.space.children(pick.node))
            .map(|edge| writer.space.label(edge.to))
            .collect();
        match row.kind {
            PickKind::Expanded if !children.is_empty() && !self.practice.run.algorithm.is_local() => {
                format!(
                    "Take {} off OPEN. Its neighbours are {}, and {}.",
                    writer.picks(row),
                    words::and(&children),
                    rules::setting(Setting::Prune(self.practice.run.rules.prune))
                )
            }
            PickKind::Expanded if !children.is_empty() => "List every neighbour, with its h.".to_string(),
            _ => format!("Take {} off OPEN. Does it have any children to add?", writer.picks(row)),
        }
    }

    /// How the session went.
    pub fn summary(&self) -> Vec<Block> {
        let practice = self.practice;
        let helped = [(practice.hints_used, "hint"), (practice.answers_shown, "shown answer")]
            .into_iter()
            .filter(|help| help.0 > 0)
            .map(|(number, what)| count(number, what));
        let helped: Vec<String> = helped.collect();
        let lead = format!(
            "{} {}",
            if practice.stage() == Stage::Done { "Finished:" } else { "Stopped after" },
            count(practice.rows().len(), "row")
        );
        let misses = if practice.stumbles.is_empty() {
            "no mistakes".to_string()
        } else {
            count(practice.stumbles.len(), "mistake")
        };
        let tally = format!("{lead}, with {}.", words::and(&[vec![misses], helped].concat()));
        let is_clean = practice.stumbles.is_empty() && practice.stage() == Stage::Done;
        let mut blocks =
            vec![Block::Paragraph(Text::styled(tally, if is_clean { Style::Good } else { Style::Strong }))];
        let mut lines: Vec<String> = practice
            .stumbles
            .iter()
            .map(|stumble| {
                let place = match (stumble.stage, stumble.column) {
                    (Stage::Path, _) => "The path".to_string(),
                    (Stage::Cost, _) => "The cost".to_string(),
                    (_, column) => format!(
                        "Row {}, {}",
                        stumble.row,
                        column.map_or("OPEN", words::column).replace("Pick", "the pick")
                    ),
                };
                let named = |first: &Misconception| {
                    format!(
                        "you {}. {}",
                        misconception::title(*first),
                        misconception::rule(*first, practice.part, Some(&practice.run))
                    )
                };
                format!("{place}: {}", stumble.diagnosis.first().map_or("a slip.".to_string(), named))
            })
            .collect();
        lines.dedup();
        blocks.extend((!lines.is_empty()).then(|| Block::list(lines)));
        blocks
    }
}
