//! The answer key. In Markdown it is also a sheet that earns full marks.

mod heuristic;
mod runs;

use super::document::Figure;
use super::picture::Picture;
use super::words::{self, MOST_ENTRIES, problem, question};
use super::{Block, Document, Style, Text, paper, theory};
use crate::check::Solution;
use crate::exercise::{Ask, Exercise, Part, Question};
use crate::run_name::RunName;
use crate::search::Run;
use crate::syntax::Diagnostic;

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
    let questions = options.questions(exercise);
    let mut opening = vec![Text::styled(exercise.name(), Style::Strong)];
    if !questions.is_empty() {
        let each = questions.iter().map(|question| format!("{} [{}]", question.label, words::marks(question.marks)));
        let total = paper::marks(exercise.total_marks());
        opening.push(Text::styled(format!("{total} in all: {}.", words::list(each, usize::MAX)), Style::Faint));
    }
    let mut blocks = vec![Block::heading(1, "Answer key"), Block::Given(vec![Block::Paragraphs(opening)])];
    let quotes_extras = exercise.parts.len() > 1 && !questions.is_empty();
    for (index, part) in exercise.parts.iter().enumerate() {
        let picture = part.world.as_ref().and_then(|world| Picture::of(world, true));
        blocks.extend(paper::part_heading(exercise, index).map(|heading| Block::heading(1, heading)));
        if part.world.is_some() {
            blocks.push(Block::Given(vec![Block::paragraph(words::capitalised(&problem::as_read(part)))]));
        }
        let figure =
            |picture| Block::Figure(Figure { picture, caption: String::new(), is_small: false, instead: Vec::new() });
        blocks.extend(picture.clone().map(figure));
        let mut writer = KeyWriter { part, index, options, questions, picture, quotes_extras, blocks, was_cut: false };
        writer.write(&options.runs(exercise, index)?);
        blocks = writer.blocks;
    }
    Ok(Document::new(format!("Answer key: {}", paper::title(exercise)), blocks))
}

struct KeyWriter<'a> {
    part: &'a Part,
    index: usize,
    options: &'a KeyOptions,
    /// All those of the paper.
    questions: &'a [Question],
    /// Of the problem, to draw paths on.
    picture: Option<Picture>,
    /// Whether what is not asked must be kept from a sheet's reader, as another part may ask the like.
    quotes_extras: bool,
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

    /// Sets apart the blocks from `first` on, which answer nothing that is asked.
    fn set_apart(&mut self, first: usize) {
        if self.quotes_extras {
            let extras = self.blocks.split_off(first);
            self.blocks.push(Block::Given(extras));
        }
    }

    /// A line for each question.
    fn answers(&mut self, questions: &[Question]) {
        let is_extra = |question: &Question| question.line == 0;
        let quotes_extras = self.quotes_extras;
        for group in questions.chunk_by(|a, b| !quotes_extras || is_extra(a) == is_extra(b)) {
            let lines = group.iter().map(|question| self.answer(question)).collect();
            self.blocks.push(Block::Lines(lines));
            if is_extra(&group[0]) {
                self.set_apart(self.blocks.len() - 1);
            }
        }
    }

    /// `Q2 Path: S, A, G`
    fn answer(&mut self, question: &Question) -> Text {
        let lead = format!("{} {}", question::label(question), question::lead(self.part, question));
        let (mut solution, most) = (Solution::of(self.part, question, self.questions), self.options.most_entries());
        if let (Ask::Choice(choice), Solution::Ticks(ticks)) = (&question.ask, &mut solution) {
            ticks.iter_mut().zip(question::lettered(&choice.options)).for_each(|(tick, option)| tick.0 = option);
        }
        self.was_cut |= question::entries(&solution) > most;
        let answer = question::worded(self.part, question, solution, most);
        Text::styled(format!("{}:", lead.trim()), if question.line > 0 { Style::Strong } else { Style::Plain })
            .and(format!(" {answer}"), Style::Plain)
    }

    fn other(&mut self, question: &Question) {
        if matches!(question.ask, Ask::Theory(..) | Ask::Choice(_)) {
            let task = Text::styled(paper::task(self.part, question), Style::Strong);
            self.blocks.push(Block::Given(vec![Block::Paragraph(task)]));
        }
        self.answers(std::slice::from_ref(question));
        match &question.ask {
            Ask::Theory(claim, subjects) => self
                .blocks
                .push(Block::Indented(subjects.iter().flat_map(|subject| theory::explain(claim, subject)).collect())),
            Ask::ShortestPath => {
                let cost = Solution::cheapest_cost(self.part).flatten();
                self.blocks.extend(cost.map(|cost| Block::aside([format!("Any path that costs {cost} is right.")])));
                if let Solution::Nodes(path) = Solution::of(self.part, question, self.questions) {
                    self.path_figure(Some(&path), "A cheapest path.".to_string());
                }
            }
            _ => {}
        }
    }
}
