//! What is kept of a checked sheet besides its marks. Nothing is worded that was not asked for.

use crate::check::{Answer, Misconception, Verdict};
use crate::class::Checked;
use crate::report::feedback::Feedback;
use crate::report::{Block, json, words};

/// A feedback page shows this many lines of the sheet.
const MOST_LINES: usize = 500;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub json: bool,
    pub mistakes: bool,
    pub feedback: bool,
}

pub struct Detail {
    pub(super) json: Option<json::Check>,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) feedback: Vec<Block>,
}

/// One answer that is not right, for the class report.
pub(super) struct Mistake {
    /// Its place among the questions.
    pub question: usize,
    /// The first mistaken row of a trace.
    pub row: Option<(usize, &'static str)>,
    /// A short answer, or that row, as it was typed.
    pub written: String,
    pub diagnosis: Option<Misconception>,
}

impl Wanted {
    pub fn detail(self, checked: &Checked) -> Box<Detail> {
        let (feedback, marked) = (Feedback::new(checked.exercise), checked.marked);
        let answers = marked.answers.iter().enumerate().filter(|_| self.mistakes);
        Box::new(Detail {
            json: self.json.then(|| json::Check::new(&feedback, marked)),
            mistakes: answers.filter_map(|(at, answer)| Mistake::of(at, answer)).collect(),
            feedback: if self.feedback { findings(checked) } else { Vec::new() },
        })
    }
}

impl Mistake {
    fn of(question: usize, answer: &Answer) -> Option<Mistake> {
        let first = answer.trace().and_then(|trace| trace.first_mistake.as_ref());
        let cell = |cell: &crate::check::Compared| words::list(cell.yours.iter().map(|entry| entry.text.clone()), 20);
        let row = first.filter(|first| !first.cells.is_empty()).map(|first| {
            format!("row {}: {}", first.row, first.cells.iter().map(cell).collect::<Vec<_>>().join(" | "))
        });
        matches!(answer.verdict, Verdict::Wrong | Verdict::Incomplete).then(|| Mistake {
            question,
            row: first.map(|first| (first.row, words::column(first.column))),
            written: words::brief(row.as_ref().or(answer.written.as_ref()).map_or("", |text| text)),
            diagnosis: answer.diagnosis.first().copied(),
        })
    }
}

/// The checker's report, and the numbered lines that it speaks of.
fn findings(checked: &Checked) -> Vec<Block> {
    // The total is left out, since a regrade may change it.
    let mut blocks = Feedback::new(checked.exercise).findings(checked.marked);
    let lines = checked.text.trim_end().lines().flat_map(|line| line.split('\r'));
    let numbered = (1..).zip(lines).map(|(number, line)| match number {
        ..=MOST_LINES => format!("{number:3}  {}", words::brief(&line.trim_end().replace('\t', " | "))),
        _ => "…".to_string(),
    });
    blocks.push(Block::heading(2, "Your sheet, as it was read"));
    blocks.push(Block::Verbatim(numbered.take(MOST_LINES + 1).collect::<Vec<_>>().join("\n")));
    blocks
}
