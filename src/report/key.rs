//! The answer key. In Markdown it is also a sheet that earns full marks.

use super::rows::RowWriter;
use super::words::{self, MOST_ENTRIES, count, problem, question, rules, slip};
use super::{Block, Document, Style, Table, Text, theory};
use crate::check::Solution;
use crate::exercise::{Ask, Exercise, Part, Question, RunAsk};
use crate::search::{Outcome, PassEnd, Run, rows};
use crate::space::Space;
use crate::syntax::{Diagnostic, RunName, Topic};

const MOST_ROWS: usize = 500;

/// What a key is to show.
#[derive(Clone, Debug, Default)]
pub struct KeyOptions {
    /// The runs to show in place of those asked.
    pub algorithms: Vec<RunName>,
    pub no_trace: bool,
    /// Whether to print every row and every entry.
    pub full: bool,
}

impl KeyOptions {
    pub fn most_rows(&self) -> usize {
        if self.full { usize::MAX } else { MOST_ROWS }
    }

    pub fn most_entries(&self) -> usize {
        if self.full { usize::MAX } else { MOST_ENTRIES }
    }

    /// The runs of one part: those chosen, or else those asked, or with no `ask` the usual ones.
    pub fn runs(&self, exercise: &Exercise, index: usize) -> Result<Vec<Run>, Diagnostic> {
        let part = &exercise.parts[index];
        match (&self.algorithms[..], exercise.questions.is_empty()) {
            ([], true) => part.usual_runs(),
            ([], false) => Ok(Question::runs(&exercise.questions, index).into_iter().cloned().collect()),
            _ if part.world.is_none() && exercise.parts.len() > 1 => Ok(Vec::new()),
            (names, _) => names.iter().map(|name| part.run(name)).collect(),
        }
    }

    /// The questions that the key answers. None where other runs were chosen.
    pub fn questions<'e>(&self, exercise: &'e Exercise) -> &'e [Question] {
        if self.algorithms.is_empty() { &exercise.questions } else { &[] }
    }
}

pub fn key(exercise: &Exercise, options: &KeyOptions) -> Result<Document, Diagnostic> {
    let title = format!("{}: answer key", exercise.name());
    let mut blocks =
        vec![Block::heading(1, "Answer key"), Block::aside([Text::styled(exercise.name(), Style::Strong)])];
    for (index, part) in exercise.parts.iter().enumerate() {
        let mut writer = KeyWriter {
            part,
            index,
            options,
            questions: options.questions(exercise),
            blocks: Vec::new(),
            was_cut: false,
        };
        if exercise.parts.len() > 1 {
            blocks.push(Block::heading(
                1,
                format!("Part: {}", part.title.clone().unwrap_or_else(|| (index + 1).to_string())),
            ));
        }
        blocks.push(Block::aside([words::capitalised(&problem::as_read(part))]));
        writer.write(&options.runs(exercise, index)?);
        blocks.extend(writer.blocks);
    }
    Ok(Document::new(title, blocks))
}

struct KeyWriter<'a> {
    part: &'a Part,
    index: usize,
    options: &'a KeyOptions,
    /// All those of the paper.
    questions: &'a [Question],
    blocks: Vec<Block>,
    was_cut: bool,
}

impl<'a> KeyWriter<'a> {
    fn write(&mut self, runs: &[Run]) {
        if let Some(space) = self.part.space() {
            runs.iter().for_each(|run| self.run(space, run));
            if runs.len() > 1 {
                self.comparison(space, runs);
            }
            if self.part.has_h() {
                self.heuristic(space);
            }
        }
        let is_about_h = |question: &Question| matches!(question.ask, Ask::Admissible { .. } | Ask::Consistent);
        let others: Vec<&Question> =
            self.asked().filter(|question| question.ask.run().is_none() && !is_about_h(question)).collect();
        if !others.is_empty() {
            self.blocks.push(Block::heading(2, if runs.is_empty() { "Answers" } else { "Other questions" }));
        }
        others.into_iter().for_each(|question| self.other(question));
        if self.was_cut {
            self.blocks.push(Block::aside([format!(
                "Lists are cut at {MOST_ENTRIES} entries and traces at {MOST_ROWS} rows. `--full` prints them whole."
            )]));
        }
    }

    fn asked(&self) -> impl Iterator<Item = &'a Question> + use<'a> {
        let index = self.index;
        self.questions.iter().filter(move |question| question.part == index)
    }

    /// The questions that ask this, or else one stand-in with no label.
    fn asked_or_not(&self, ask: Ask) -> Vec<Question> {
        let asked: Vec<Question> = self
            .asked()
            .filter(|question| question.ask.run() == ask.run() && question.ask.topic() == ask.topic())
            .cloned()
            .collect();
        if asked.is_empty() {
            vec![Question { label: String::new(), marks: 0.0, part: self.index, ask, line: 0 }]
        } else {
            asked
        }
    }

    /// `Q2 Path: S, A, G`
    fn answer(&mut self, question: &Question) -> Text {
        let lead = format!("{} {}", question::label(question), question::lead(self.part, question));
        let answer = question::answer(self.part, question, self.questions, self.options.most_entries());
        self.was_cut |= answer.ends_with(" more)");
        Text::styled(format!("{}:", lead.trim()), if question.line > 0 { Style::Strong } else { Style::Plain })
            .and(format!(" {answer}"), Style::Plain)
    }

    fn run(&mut self, space: &dyn Space, run: &Run) {
        let outcome = self.part.outcome(run);
        for trace in self.asked_or_not(Ask::OfRun(run.clone(), RunAsk::Trace(Default::default()))) {
            self.blocks.push(Block::heading(2, format!("{} {run}", question::label(&trace)).trim()));
            self.blocks.push(Block::aside([rules::of_run(run)]));
            if !self.options.no_trace {
                self.rows(space, run, &outcome);
            }
        }
        let has_moves = self.part.world.as_ref().is_some_and(|world| world.has_named_moves());
        let mut lines = Vec::new();
        for topic in [Topic::Order, Topic::Path, Topic::Moves, Topic::Cost, Topic::Expanded, Topic::PeakOpen] {
            let questions = RunAsk::of(topic).map_or(Vec::new(), |ask| self.asked_or_not(Ask::OfRun(run.clone(), ask)));
            let is_usual = topic == Topic::Order
                || topic == Topic::Path
                || outcome.path.is_some() && (topic == Topic::Cost || topic == Topic::Moves && has_moves);
            lines.extend(
                questions.iter().filter(|question| is_usual || question.line > 0).map(|question| self.answer(question)),
            );
        }
        self.blocks.push(Block::Lines(lines));
        let size = format!(
            "{} expanded, and at most {} on OPEN.",
            words::capitalised(&count(outcome.expanded, "node")),
            outcome.peak_open
        );
        self.blocks.push(Block::aside([format!("{} {size}", question::ending(self.part, outcome.status)).trim()]));
    }

    /// A table for each pass.
    fn rows(&mut self, space: &dyn Space, run: &Run, outcome: &Outcome) {
        let writer = RowWriter { space, run, most_entries: self.options.most_entries() };
        let mut rows = (1..).zip(rows(space, run).take(self.options.most_rows())).peekable();
        let mut passes = outcome.passes.iter().filter(|_| run.algorithm.deepens());
        while let Some(bound) = rows.peek().map(|(_, row)| row.bound) {
            let (mut table, pass) = (writer.table(), passes.next());
            while let Some((number, row)) = rows.next_if(|(_, row)| row.bound == bound) {
                self.was_cut |= writer.cuts(&row);
                table.row(writer.cells(number, &row));
            }
            let name = if run.algorithm == crate::search::Algorithm::Dfid { "Depth" } else { "Bound" };
            self.blocks.extend(pass.map(|pass| Block::heading(3, format!("{name} {}", pass.bound))));
            self.blocks.push(Block::Table(table));
            let is_whole = rows.peek().is_some() || outcome.rows <= self.options.most_rows();
            self.blocks.extend(pass.filter(|_| is_whole).map(|pass| match pass.end {
                PassEnd::Solved => Block::aside(["This pass finds a goal."]),
                PassEnd::Cutoff => Block::aside(["This pass is cut off: a goal may lie beyond its bound."]),
                PassEnd::Exhausted => Block::aside(["This pass is exhausted: its bound kept nothing out."]),
            }));
        }
        if outcome.rows == 0 {
            self.blocks.push(Block::aside(["The start is a goal, so the search ends before any pick."]));
        } else if outcome.rows > self.options.most_rows() {
            self.was_cut = true;
            self.blocks.push(Block::aside([format!(
                "{} left out.",
                count(outcome.rows - self.options.most_rows(), "more row")
            )]));
        }
    }

    fn comparison(&mut self, space: &dyn Space, runs: &[Run]) {
        let mut table = Table::new(["Algorithm", "Path", "Cost", "Cheapest?", "Expanded", "Peak OPEN"]);
        let cheapest = Solution::cheapest_cost(self.part);
        for (run, outcome) in runs.iter().map(|run| (run, self.part.outcome(run))) {
            let path = outcome.path.as_ref().map_or(question::no_path(outcome.status).to_string(), |path| {
                words::nodes(space, path, self.options.most_entries())
            });
            let is_cheapest = match (outcome.cost, cheapest) {
                (None, _) => "-",
                (_, None) => "unknown",
                (cost, Some(least)) if cost == least => "yes",
                _ => "no",
            };
            let cost = outcome.cost.map_or("-".to_string(), |cost| cost.to_string());
            table.row([
                run.to_string(),
                path,
                cost,
                is_cheapest.to_string(),
                outcome.expanded.to_string(),
                outcome.peak_open.to_string(),
            ]);
        }
        self.blocks.extend([Block::heading(2, "Side by side"), Block::Table(table)]);
    }

    fn heuristic(&mut self, space: &dyn Space) {
        let Some(truth) = self.part.truth() else { return };
        let most = self.options.most_entries();
        self.blocks.push(Block::heading(2, "The heuristic"));
        let states = if truth.complete && !self.options.no_trace { truth.states() } else { Vec::new() };
        // A space too large to list is summed up by its witnesses.
        if !states.is_empty() && (states.len() <= MOST_ENTRIES || self.options.full) {
            let mut table = Table::new(["Node", "h", "True cost", "Cheapest way to a goal"]);
            for node in states {
                let (h, cost) = (space.h(node), truth.cost(node).unwrap_or_default());
                let route: Vec<_> = truth.route(node).into_iter().flatten().take(MOST_ENTRIES + 1).collect();
                let h = Text::styled(
                    h.map_or("-".to_string(), |h| h.to_string()),
                    if h > Some(cost) { Style::Bad } else { Style::Plain },
                );
                table.row([
                    space.label(node).into(),
                    h,
                    cost.to_string().into(),
                    words::nodes(space, &route, MOST_ENTRIES).into(),
                ]);
            }
            self.blocks.push(Block::Table(table));
        }
        for ask in [Ask::Admissible { needs_witness: false }, Ask::Consistent] {
            let lines = self.asked_or_not(ask.clone()).iter().map(|question| self.answer(question)).collect();
            let (verdict, found) = if ask == Ask::Consistent {
                (truth.consistent(), truth.breaches.len())
            } else {
                (truth.admissible(), truth.witnesses.len())
            };
            let reasons: Vec<String> = match verdict {
                None if truth.complete => vec!["Some nodes have no h, so this cannot be settled.".to_string()],
                None => vec![
                    "The space has over 1,000,000 states, and nothing among those surveyed tells against h."
                        .to_string(),
                ],
                Some(false) if ask == Ask::Consistent && found > 0 => {
                    truth.breaches.iter().take(most).map(|breach| question::breach(space, breach)).collect()
                }
                Some(false) if found > 0 => {
                    truth.witnesses.iter().take(most).map(|witness| question::proof(self.part, witness)).collect()
                }
                Some(_) => vec![slip::why(self.part, space, &ask)],
            };
            self.was_cut |= found > most;
            self.blocks.extend([
                Block::Lines(lines),
                Block::aside(
                    reasons.into_iter().chain((found > most).then(|| format!("… and {} more.", found - most))),
                ),
            ]);
        }
    }

    fn other(&mut self, question: &Question) {
        match &question.ask {
            Ask::Theory(claim, _) => self.blocks.push(Block::aside([theory::prompt(claim)])),
            Ask::Choice(choice) => self.blocks.push(Block::aside([choice.prompt.as_str()])),
            _ => {}
        }
        let answer = self.answer(question);
        self.blocks.push(Block::Lines(vec![answer]));
        match &question.ask {
            Ask::Theory(claim, subjects) => {
                self.blocks.extend(subjects.iter().flat_map(|subject| theory::explain(claim, subject)))
            }
            Ask::ShortestPath => self.blocks.extend(
                Solution::cheapest_cost(self.part)
                    .flatten()
                    .map(|cost| Block::aside([format!("Any path that costs {cost} is right.")])),
            ),
            _ => {}
        }
    }
}
