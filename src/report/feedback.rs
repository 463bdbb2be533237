//! The report on a checked sheet.

use super::words::{self, MOST_ENTRIES, and, count, fault, misconception, problem, question, slip};
use super::{Block, Document, Style, Text, diff, errors, theory};
use crate::check::{Answer, Fault, Finding, Layout, Marked, Slip, TraceFinding, Verdict};
use crate::exercise::{Ask, Exercise, Part, Question};

/// How to word the report.
#[derive(Clone, Copy)]
pub struct Feedback<'a> {
    pub exercise: &'a Exercise,
    /// The sheet's name, for places such as `sheet.md:8`.
    pub file: Option<&'a str>,
    /// Whether to say only where each first mistake is and what kind, and give away no answer.
    pub hints_only: bool,
}

impl<'a> Feedback<'a> {
    /// Full feedback, with places as line numbers.
    pub fn new(exercise: &'a Exercise) -> Feedback<'a> {
        Feedback { exercise, file: None, hints_only: false }
    }

    /// The whole report on a sheet.
    pub fn document(&self, marked: &Marked) -> Document {
        let mut blocks = self.findings(marked);
        blocks.push(Block::Paragraph(total(marked)));
        Document::new(format!("{}: feedback", self.exercise.name()), blocks)
    }

    /// All of the report but its total.
    pub fn findings(&self, marked: &Marked) -> Vec<Block> {
        let mut blocks = self.opening();
        blocks.extend(self.answers(marked));
        blocks.extend(marked.notes.iter().map(|note| {
            let place = note.line().map_or(String::new(), |line| format!(" ({})", words::place(self.file, line)));
            Block::Paragraph(Text::styled(
                format!("Note{place}: {}", words::brief_message(&note.message)),
                Style::Faint,
            ))
        }));
        blocks
    }

    /// The problem as it was read, and the rules in force.
    pub fn opening(&self) -> Vec<Block> {
        let line = |part: &Part| {
            let name = part.title.as_deref().unwrap_or(self.exercise.name());
            Block::Paragraph(Text::styled(format!("{name}: {}", problem::as_read(part)), Style::Faint))
        };
        self.exercise.parts.iter().map(line).collect()
    }

    /// Each answer's verdict and its explanation. Answers that need none stand together.
    pub fn answers(&self, marked: &Marked) -> Vec<Block> {
        let questions: Vec<Question> = marked.answers.iter().map(|answer| answer.question.clone()).collect();
        let mut blocks = Vec::new();
        let mut explained = Vec::new();
        for answer in &marked.answers {
            let (headline, mut details) = (self.headline(answer), self.details(answer, &questions));
            // One line that cannot be read may leave several questions in doubt.
            if let Finding::Unreadable(error) = &answer.finding {
                details.retain(|_| !explained.contains(&(&error.message, &error.place)));
                explained.push((&error.message, &error.place));
            }
            match (blocks.last_mut(), details.is_empty()) {
                (Some(Block::Lines(lines)), true) => lines.push(headline),
                (_, true) => blocks.push(Block::Lines(vec![headline])),
                (_, false) => blocks.extend([Block::Paragraph(headline), Block::Indented(details)]),
            }
        }
        blocks
    }

    /// One line: the question, the verdict, the place and the marks.
    pub fn headline(&self, answer: &Answer) -> Text {
        let (sign, style) = match answer.verdict {
            Verdict::Right => ("✓", Style::Good),
            Verdict::Wrong => ("✗", Style::Bad),
            Verdict::Incomplete => ("…", Style::Warning),
            Verdict::Missing => ("○", Style::Warning),
            Verdict::Unreadable => ("?", Style::Warning),
        };
        let at =
            |line: Option<usize>| line.map_or(String::new(), |line| format!(" ({})", words::place(self.file, line)));
        let verdict = match (answer.verdict, answer.trace()) {
            (Verdict::Right, _) => "right".to_string(),
            (Verdict::Missing, _) => "not answered".to_string(),
            (Verdict::Unreadable, _) => format!("could not be read{}", at(answer.line)),
            (_, Some(TraceFinding { first_mistake: Some(mistake), .. })) => match mistake.row {
                0 => format!("the first mistake is in the initial state{}", at(Some(mistake.line))),
                1 => format!("row 1 is the first mistake{}", at(Some(mistake.line))),
                row => {
                    format!("{} right, row {row} is the first mistake{}", rows_are(1, row - 1), at(Some(mistake.line)))
                }
            },
            (_, Some(trace)) if trace.rows == 0 => {
                format!("the table stops before its first pick{}", at(Some(trace.last_line)))
            }
            (_, Some(trace)) => {
                format!("{} right, but the table stops early{}", rows_are(1, trace.rows), at(Some(trace.last_line)))
            }
            (_, None) => format!("wrong{}", at(answer.line)),
        };
        let marks = match answer.verdict {
            Verdict::Unreadable => String::new(),
            _ => format!(" [{}/{}]", words::marks(answer.marks), words::marks(answer.question.marks)),
        };
        let name = format!(" {}", question::name(&answer.question));
        Text::styled(sign, style)
            .and(name, Style::Strong)
            .and(marks, Style::Faint)
            .and(format!(": {verdict}"), Style::Plain)
    }

    /// Why the answer has its verdict, in a sentence or two. Empty for a right answer.
    pub fn reason(&self, answer: &Answer, questions: &[Question]) -> String {
        let part = &self.exercise.parts[answer.question.part];
        match (&answer.finding, part.space().zip(answer.question.ask.run())) {
            (Finding::Unreadable(error), _) => words::brief_message(&error.message),
            (Finding::Slip(found), _) if self.hints_only => slip::kind(found).to_string(),
            (Finding::Slip(found), _) => slip::reason(part, &answer.question, questions, found),
            (Finding::Trace(trace), Some((space, run))) => match (&trace.first_mistake, trace.next_pick) {
                (Some(mistake), _) if self.hints_only => fault::kind(mistake),
                (Some(mistake), _) => fault::reason(space, run, mistake),
                (None, _) if trace.is_complete => String::new(),
                (None, _) if self.hints_only => "The search is not over yet.".to_string(),
                (None, Some(next)) => format!("The search is not over: the next pick is {}.", space.label(next)),
                (None, None) => "The search is not over: another pass follows.".to_string(),
            },
            _ => String::new(),
        }
    }

    /// All that stands under an answer's headline. `questions` are all those marked.
    pub fn details(&self, answer: &Answer, questions: &[Question]) -> Vec<Block> {
        let part = &self.exercise.parts[answer.question.part];
        let courses = self.other_courses(part, answer);
        // Where the exercise names no course, the likeliest fault is that one was not chosen.
        let (first, last) = if part.conventions.course.is_none() { (courses, None) } else { (None, courses) };
        let mut blocks: Vec<Block> = first.map(Text::message).map(Block::Paragraph).into_iter().collect();
        let mut sentences = vec![self.reason(answer, questions)];
        match &answer.finding {
            Finding::Unreadable(error) => {
                return sentences
                    .into_iter()
                    .map(Text::message)
                    .map(Block::Paragraph)
                    .chain(errors::details(error))
                    .collect();
            }
            Finding::Trace(trace) => {
                blocks.extend(trace.first_mistake.as_ref().filter(|_| !self.hints_only).and_then(diff::row));
                sentences.extend(self.diagnosis(part, answer));
                sentences.extend(later_rows(trace).filter(|_| self.exercise.follow_through));
                sentences.extend(trace.unsorted_row.filter(|_| trace.first_mistake.is_none()).map(|row| format!("OPEN is not sorted in row {row}. That costs nothing, but sorting it makes the next pick easy to see.")));
                sentences.extend(how_it_was_read(&trace.layout));
            }
            Finding::Slip(_) => {
                if !self.hints_only {
                    let right = question::answer(part, &answer.question, questions, MOST_ENTRIES);
                    let yours = words::brief(answer.written.as_deref().unwrap_or(""));
                    blocks.push(Block::Lines(vec![
                        Text::from("yours  ").and(yours, Style::Bad),
                        Text::from("right  ").and(right, Style::Good),
                    ]));
                }
                sentences.extend(self.diagnosis(part, answer));
                sentences.extend(
                    answer
                        .follows_own_work
                        .then(|| "It follows from your own work above, so it earns half.".to_string()),
                );
            }
            Finding::Right | Finding::Missing => {}
        }
        sentences.extend(last);
        sentences.retain(|sentence| !sentence.is_empty());
        blocks.extend(
            (!sentences.is_empty()).then(|| Block::Paragraphs(sentences.into_iter().map(Text::message).collect())),
        );
        if let (Finding::Slip(Slip::Ticks { wrongly, missed, .. }), Ask::Theory(claim, subjects), false) =
            (&answer.finding, &answer.question.ask, self.hints_only)
        {
            blocks.extend(wrongly.iter().chain(missed).flat_map(|&at| theory::explain(claim, &subjects[at])));
        }
        blocks
    }

    /// The first misconception in full, and any that explain the answer as well by name.
    pub fn diagnosis(&self, part: &Part, answer: &Answer) -> Vec<String> {
        let Some((&first, others)) = answer.diagnosis.split_first() else { return Vec::new() };
        let rule = |misconception| misconception::rule(misconception, part, answer.question.ask.run());
        if self.hints_only {
            // For a yes or a no, the rule would be the answer.
            return answer
                .question
                .ask
                .run()
                .map(|_| format!("Check this rule: {}", rule(first)))
                .into_iter()
                .collect();
        }
        let alternative = |&other| {
            format!(
                "The same would happen if you {}. {}",
                misconception::title(other),
                Some(rule(other)).filter(|other| *other != rule(first)).unwrap_or_default()
            )
            .trim()
            .to_string()
        };
        let mut sentences = vec![misconception::explanation(first, part, answer)];
        // Another algorithm's answer is, of course, what its key would give.
        sentences
            .extend(others.iter().filter(|_| first != crate::check::Misconception::OtherAlgorithm).map(alternative));
        sentences
    }

    fn other_courses(&self, part: &Part, answer: &Answer) -> Option<String> {
        let ids: Vec<&str> = answer.right_under.iter().map(|course| course.id).collect();
        let (first, what) = (ids.first()?, if answer.trace().is_some() { "table" } else { "answer" });
        let lead = if part.conventions.course.is_none() { "This exercise names no course, and your" } else { "Your" };
        let whose = if ids.len() == 1 { "that is your course" } else { "one of those is your course" };
        Some(format!(
            "{lead} {what} is right under the rules of {}. If {whose}, select it, as with `--course {first}` or `course: {first}` in the exercise.",
            and(&ids)
        ))
    }
}

/// `row 1 is`, `rows 1-2 are`.
fn rows_are(from: usize, to: usize) -> String {
    if from == to { format!("row {from} is") } else { format!("rows {from}-{to} are") }
}

fn later_rows(trace: &TraceFinding) -> Option<String> {
    let first = trace.first_mistake.as_ref().filter(|mistake| !matches!(mistake.fault, Fault::NotShown(_)))?.row;
    let later: Vec<String> =
        trace.wrong_rows.iter().filter(|wrong| wrong.0 > first).map(|wrong| wrong.0.to_string()).collect();
    let unfinished = if trace.is_complete { "" } else { " The table also stops before the search does." };
    Some(match (later.len(), trace.rows.saturating_sub(first)) {
        (0, 0) => return Some(unfinished.trim().to_string()),
        (0, 1) => format!("Row {} follows correctly from your row {first}.{unfinished}", trace.rows),
        (0, _) => format!("Rows {}-{} follow correctly from your row {first}.{unfinished}", first + 1, trace.rows),
        (1, _) => format!("Row {} does not follow from the row before it either.{unfinished}", later[0]),
        _ => format!("Rows {} do not follow from the row before them either.{unfinished}", and(&later)),
    })
}

fn how_it_was_read(layout: &Layout) -> Option<String> {
    let timing = match (layout.open_before, layout.closed_before) {
        (true, true) => Some("each row shows OPEN and CLOSED before its pick"),
        (true, false) => Some("each row shows OPEN before its pick"),
        (false, true) => Some("each row shows CLOSED before its pick"),
        (false, false) => None,
    };
    let unchecked: Vec<String> = layout.unchecked.iter().map(|heading| words::brief(heading)).collect();
    let unchecked = format!(
        "{} ({}) passed over",
        count(unchecked.len(), "column").replace("1 column", "a column"),
        and(&unchecked)
    );
    let ways = [
        timing,
        layout.no_picks.then_some("the picks are worked out from the lists"),
        layout.next_is_last.then_some("the next pick stands last on OPEN"),
        layout.closed_is_pick.then_some("the column with one node a row is the pick"),
        layout.visited_holds_open.then_some("a node is visited once it joins OPEN, so CLOSED is the rest of them"),
        layout.has_split_steps.then_some("the lines of one step are one row, and its last OPEN counts"),
        layout.closed_is_change.then_some("CLOSED shows only the change"),
        Some(unchecked.as_str()).filter(|_| !layout.unchecked.is_empty()),
    ];
    let ways: Vec<&str> = ways.into_iter().flatten().collect();
    (!ways.is_empty()).then(|| format!("How the table was read: {}.", ways.join("; ")))
}

fn total(marked: &Marked) -> Text {
    let total = format!("{} of {}", words::marks(marked.marks()), words::marks(marked.out_of()));
    let name = marked.student.as_ref().map_or(String::new(), |name| format!("{}: ", words::brief(name)));
    let noun = if marked.out_of() == 1.0 { "mark" } else { "marks" };
    match (marked.is_correct(), marked.needs_review()) {
        (true, _) => Text::styled(format!("{name}{total} {noun}. Everything is right."), Style::Good),
        (_, true) => Text::styled(format!("{name}{total} {noun} so far."), Style::Strong)
            .and(" What could not be read is not marked yet.", Style::Plain),
        _ => Text::styled(format!("{name}{total} {noun}."), Style::Strong),
    }
}
