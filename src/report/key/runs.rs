//! Each run worked out, and the runs side by side.

use super::{KeyWriter, MOST_ROWS};
use crate::check::Solution;
use crate::exercise::{Ask, RunAsk};
use crate::report::document::Figure;
use crate::report::picture::{MOST_NODES, Picture};
use crate::report::rows::RowWriter;
use crate::report::words::{self, count, question, rules};
use crate::report::{Block, Table};
use crate::search::{Algorithm, Outcome, PassEnd, Run, rows};
use crate::space::{Space, State};
use crate::syntax::Topic;

impl KeyWriter<'_> {
    pub(super) fn run(&mut self, space: &dyn Space, run: &Run) {
        let outcome = self.part.outcome(run);
        for trace in self.asked_or_not(Ask::OfRun(run.clone(), RunAsk::Trace(Default::default()))) {
            self.blocks.push(Block::heading(2, format!("{} {run}", question::label(&trace)).trim()));
            self.blocks.push(Block::aside([rules::of_run(run)]));
            if !self.options.no_trace {
                let first = self.blocks.len();
                self.rows(space, run, &outcome);
                if trace.line == 0 {
                    self.set_apart(first);
                }
            }
        }
        let has_moves = self.part.world.as_ref().is_some_and(|world| world.has_named_moves());
        let mut shown = Vec::new();
        for topic in [Topic::Order, Topic::Path, Topic::Moves, Topic::Cost, Topic::Expanded, Topic::PeakOpen] {
            let questions = RunAsk::of(topic).map_or(Vec::new(), |ask| self.asked_or_not(Ask::OfRun(run.clone(), ask)));
            let is_usual = topic == Topic::Order
                || topic == Topic::Path
                || outcome.path.is_some() && (topic == Topic::Cost || topic == Topic::Moves && has_moves);
            shown.extend(questions.into_iter().filter(|question| is_usual || question.line > 0));
        }
        self.answers(&shown);
        let size = format!(
            "{} expanded, and at most {} on OPEN.",
            words::capitalised(&count(outcome.expanded, "node")),
            outcome.peak_open
        );
        self.blocks.push(Block::aside([format!("{} {size}", question::ending(self.part, outcome.status)).trim()]));
        self.path_figure(outcome.path.as_deref(), format!("The path that {run} returns."));
        self.tree_figure(space, run, &outcome);
    }

    pub(super) fn path_figure(&mut self, path: Option<&[State]>, caption: String) {
        if let (Some(problem), Some(world), Some(path)) = (&self.picture, &self.part.world, path) {
            self.small_figure(problem.with_path(world, path), caption);
        }
    }

    fn tree_figure(&mut self, space: &dyn Space, run: &Run, outcome: &Outcome) {
        if self.options.no_trace || !(1..=MOST_ROWS).contains(&outcome.rows) || outcome.peak_open > MOST_NODES {
            return;
        }
        let pass = if run.algorithm.deepens() { " in the last pass" } else { "" };
        let picture = Picture::tree(space, run, &rows(space, run).collect::<Vec<_>>());
        let caption = format!("The search tree{pass} of {run}, numbered by step.{}", picture.legend());
        self.small_figure(picture, caption);
    }

    /// The table says all that these show, so one that is too large is not missed.
    fn small_figure(&mut self, picture: Picture, caption: String) {
        if !picture.is_too_large() {
            self.blocks.push(Block::Figure(Figure { picture, caption, is_small: true, instead: Vec::new() }));
        }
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
            let name = if run.algorithm == Algorithm::Dfid { "Depth" } else { "Bound" };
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

    pub(super) fn comparison(&mut self, space: &dyn Space, runs: &[Run]) {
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
        self.set_apart(self.blocks.len() - 1);
    }
}
