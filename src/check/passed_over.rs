//! Nobody gets a zero because a line was passed over.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use super::assign::matching;
use super::context::Context;
use super::short::{Slip, Value, changes};
use super::trace::TraceFinding;
use super::{Answer, Finding, Verdict};
use crate::exercise::Question;
use crate::run_name::RunName;
use crate::sheet::{self, Body, Cell, Firmness, Sheet, mentioned_runs, mentioned_topics};
use crate::syntax::{Diagnostic, Piece, Rule, Topic, label_key, parse};

/// So many lines of prose, each only so long, are tried as the value of each missing answer.
const MOST_TRIED: usize = 200;
const LONGEST_TRIED: usize = 160;
/// A line so far below a table's last step may still be part of it, past that step's own lines and a blank one.
const NEAR_BELOW: usize = 4;

/// Whether two nodes stand next to each other in the line, as they do in a list.
pub(super) fn lists_nodes(context: &Context, line: &str) -> bool {
    let names = &context.cells.names;
    let quoted = names.quoting(line);
    if quoted.matches('"').count() >= line.matches('"').count() + 2 {
        return true;
    }
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '+' || c == '/' || c == '_';
    let (mut rest, mut after_a_node) = (&*quoted, false);
    while let Some(start) = rest.find(is_in_a_name) {
        let end = rest[start..].find(|c| !is_in_a_name(c)).map_or(rest.len(), |length| start + length);
        let (gap, word) = (&rest[..start], &rest[start..end]);
        let square = rest[..start]
            .ends_with('(')
            .then(|| rest.get(start - 1..=start + rest[start..].bytes().take(24).position(|byte| byte == b')')?))
            .flatten();
        let node = context.space.find(word).or_else(|| context.space.find(square?));
        // "a" and "I" are words of English, unless a comma or an arrow says otherwise.
        let is_a_quantity = ["f", "g", "h"].contains(&word) && rest[end..].trim_start().starts_with(['=', '(']);
        let is_a_node = !is_a_quantity
            && node.is_some_and(|node| {
                !gap.trim().is_empty() || !rest[end..].starts_with(' ') || context.space.label(node) == word
            });
        let is_a_run = word.len() > 2
            && !word.contains(char::is_lowercase)
            && names.split(word).is_some_and(|path| path.len() > 2 && path[0] == context.space.start());
        if is_a_node && after_a_node && gap != "&" || is_a_run {
            return true;
        }
        // A number may stand between two entries, and so may the arrow of "S to A".
        let is_between =
            node.is_none() && (word.starts_with(|c: char| c.is_ascii_digit()) || ["then", "via"].contains(&word));
        after_a_node = is_a_node || after_a_node && is_between;
        rest = &rest[end..];
    }
    false
}

/// The nodes that a line names just as the exercise spells them, since "a" is not the node A.
pub(super) fn nodes_named<'t>(context: &'t Context, line: &'t str) -> impl Iterator<Item = &'t str> {
    let is_a_node = |word: &&str| context.space.find(word).is_some_and(|node| context.space.label(node) == *word);
    line.split(|c: char| !c.is_alphanumeric() && c != '+').filter(is_a_node)
}

pub(super) fn names_a_node(context: &Context, line: &str) -> bool {
    nodes_named(context, line).next().is_some()
}

/// The lines that were taken for prose, in order. Each is read at most once, however many questions there are.
pub(super) struct PassedOver<'p, 'l> {
    lines: &'p [Piece<'l>],
    sheet: &'p Sheet<'l>,
    topics: OnceCell<Vec<Vec<Topic>>>,
    corrections: OnceCell<Vec<usize>>,
}

impl<'p, 'l> PassedOver<'p, 'l> {
    pub fn new(lines: &'p [Piece<'l>], sheet: &'p Sheet<'l>) -> PassedOver<'p, 'l> {
        PassedOver { lines, sheet, topics: OnceCell::new(), corrections: OnceCell::new() }
    }

    /// Why an answer is unreadable after all: one of these lines may hold it, or part of it.
    pub fn doubt(&self, context: Option<&Context>, answer: &Answer) -> Option<Diagnostic> {
        match (answer.verdict, answer.trace(), answer.line) {
            (_, None, Some(line)) if matches!(answer.finding, Finding::Slip(Slip::NoWitness)) => {
                self.witness(context?, &answer.question, line)
            }
            (Verdict::Missing, ..) => self.missing_answer(context, &answer.question),
            (Verdict::Wrong, None, Some(line)) if let Some(doubt) = self.queue(context, line) => Some(doubt),
            _ if self.lines.is_empty() => None,
            (Verdict::Wrong | Verdict::Incomplete, Some(trace), Some(first)) => {
                // A table that stops early may go on further down.
                let last = trace.last_line + if answer.verdict == Verdict::Incomplete { 8 } else { 1 };
                self.stray_row(context?, first..=last)
            }
            (Verdict::Right, Some(trace), _) => self.false_goal(context?, trace),
            (Verdict::Right | Verdict::Wrong, None, Some(line)) => self.correction(&answer.question, line),
            _ => None,
        }
    }

    fn mentions(&self, at: usize, topic: Topic) -> bool {
        let of_each = || self.lines.iter().map(|line| mentioned_topics(line.text)).collect();
        self.topics.get_or_init(of_each)[at].contains(&topic)
    }

    fn missing_answer(&self, context: Option<&Context>, question: &Question) -> Option<Diagnostic> {
        let topic = question.ask.topic();
        let speaks_of_it = |&(at, line): &(usize, &Piece)| {
            let is_a_count = !matches!(topic, Topic::Trace | Topic::Path | Topic::Order);
            // "Only A* is optimal."
            let names_the_best = || {
                [Topic::Optimal, Topic::ShortestPath].iter().any(|&best| self.mentions(at, best))
                    && !line.text.starts_with('>')
                    && line.text.len() <= 4 * LONGEST_TRIED
                    && mentioned_runs(line.text).next().is_some()
            };
            (self.mentions(at, topic) || topic == Topic::Shortest && names_the_best())
                && !line.text.starts_with('#')
                && !line.text.ends_with('?')
                && (!topic.is_of_a_run() || is_a_count && line.text.contains(|c: char| c.is_ascii_digit()))
        };
        // `Total = 9`, `Cots: 9`, or a bare `Yes`.
        let ends_in_a_value = |line: &&Piece| {
            let end = line.text.rsplit([':', '=', '?', '|']).find(|end| !end.trim().is_empty()).unwrap_or("");
            let is_an_answer = |value: Value| !matches!(value, Value::Nodes { .. }) || topic == Topic::MoveGen;
            (self.sheet.answers.first().is_none_or(|first| line.line.number >= first.at.line.number)
                || topic.is_ticked())
                && topic != Topic::Trace
                && !line.text.starts_with(['#', '>'])
                && end.len() <= LONGEST_TRIED
                && Value::read(context, question, end.trim(), false).is_ok_and(is_an_answer)
        };
        let line = (self.lines.iter().enumerate().find(speaks_of_it).map(|found| found.1))
            .or_else(|| self.lines.iter().find(|line| context.is_some_and(|context| lists_nodes(context, line.text))))
            .or_else(|| self.lines.iter().take(MOST_TRIED).find(ends_in_a_value))
            .or_else(|| self.lines.iter().find(|line| begins_with_its_label(question, line.text)))
            .or_else(|| self.inside_another_answer(question))?;
        let message = "No answer was found, and this line was not understood. It may be the answer.";
        Some(line.error(message).hint(example(question)))
    }

    /// An answer that was taken for another question's, or for a heading, and may hold this one's.
    fn inside_another_answer(&self, question: &Question) -> Option<&'p Piece<'l>> {
        let topic = question.ask.topic();
        let holds_it = |answer: &&sheet::Answer| {
            let Body::Value(Cell { text, .. }) = &answer.body else { return false };
            // `Cost: 9 (5 nodes expanded)`
            let counts_it = || {
                matches!(topic, Topic::Cost | Topic::Expanded | Topic::PeakOpen)
                    && answer.topic != Some(topic)
                    && answer.address.run.iter().flatten().all(|name| is_its_run(question, name))
                    && text.contains(|c: char| c.is_ascii_digit())
                    && mentioned_topics(text).contains(&topic)
            };
            // `Q1, Q2: S, A, G`
            let second_label = text.trim_start_matches(['/', '&', ' ']).trim_start_matches("and ");
            let shares_a_label =
                || second_label.starts_with(['Q', 'q']) && begins_with_its_label(question, second_label);
            // In `Q1: UCS (f = g)` the bracket is no rule.
            let is_a_bad_name = || {
                answer.address.run.as_ref().is_some_and(Result::is_err)
                    && answer.address.label == Some(label_key(&question.label))
            };
            text.len() <= LONGEST_TRIED
                && (counts_it() || answer.after_label.is_some() && (shares_a_label() || is_a_bad_name()))
        };
        self.sheet.answers.iter().take(MOST_TRIED).find(holds_it).map(|answer| &answer.at)
    }

    fn stray_row(&self, context: &Context, table: RangeInclusive<usize>) -> Option<Diagnostic> {
        let is_like_a_row = |line: &&Piece| {
            let first_word =
                line.text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or("");
            let is_english = |word: &&str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
            (first_word.starts_with(|c: char| c.is_ascii_digit()) || context.space.find(first_word).is_some())
                && line.text.split(' ').filter(is_english).count() < 2
                && (lists_nodes(context, line.text)
                    || !line.text.contains('=') && context.cells.read(line.text).is_all_nodes())
        };
        let line = self.lines.iter().filter(|line| table.contains(&line.line.number)).find(is_like_a_row)?;
        let error = line.error("This looks like a row of the table, but it is not laid out like the others.");
        Some(error.hint("Split its cells as in the row above."))
    }

    /// A table may leave out the goal's row, but the line below it must not end the search at another node.
    fn false_goal(&self, context: &Context, trace: &TraceFinding) -> Option<Diagnostic> {
        let below = self.lines.partition_point(|line| line.line.number <= trace.last_line);
        let line = self.lines.get(below).filter(|line| line.line.number <= trace.last_line + NEAR_BELOW)?;
        let word = parse(Rule::last_pick, line.text)?.find(|part| part.as_rule() == Rule::word)?.as_str();
        let node = context.space.find(nodes_named(context, word).next()?)?;
        (trace.own.path.is_some() && !context.is_goal(node)).then(|| {
            let message = format!("The table is right, but this line seems to end it at {word}, which is not a goal.");
            line.error(message).hint("Check the last pick, and give it a row of its own.")
        })
    }

    /// Below `Q0 = [S]`, the line `Q1 = [A, B]` is a queue and no answer to question 1.
    fn queue(&self, context: Option<&Context>, line: usize) -> Option<Diagnostic> {
        let (context, answers) = (context?, &self.sheet.answers);
        let above = &answers[..answers.partition_point(|answer| answer.at.line.number <= line)];
        let queue = |answer: &sheet::Answer| {
            let list = parse(Rule::numbered_queue, &answer.at.line.text)?.find(|part| part.as_rule() == Rule::rest)?;
            Some(context.cells.read(list.as_str()))
        };
        let mut queues = above.iter().rev().take(MOST_TRIED).map_while(queue);
        queues.next()?;
        queues.find(|queue| matches!(&queue.list[..], [entry] if entry.node == context.space.start()))?;
        let error =
            above.last()?.at.error("This seems to be the queue of a step, but it reads like a question's label.");
        Some(error.hint("Write each queue as `OPEN = [A, B]`."))
    }

    fn witness(&self, context: &Context, question: &Question, verdict_line: usize) -> Option<Diagnostic> {
        // A table of h and true costs may be meant as the witness too.
        let is_a_row =
            |answer: &&sheet::Answer| answer.topic == Some(Topic::TrueCosts) && answer.firmness == Firmness::IfAsked;
        let lines = self.lines.iter().chain(self.sheet.answers.iter().filter(is_a_row).map(|row| &row.at));
        let mut below = lines.filter(|line| line.line.number > verdict_line && !line.text.starts_with('>'));
        let line = below.find(|line| names_a_node(context, line.text))?;
        let message = "The verdict is right. This line may give the witness, but it was not understood.";
        Some(line.error(message).hint(example(question)))
    }

    fn correction(&self, question: &Question, answer_line: usize) -> Option<Diagnostic> {
        let corrects = |&at: &usize| {
            !self.lines[at].text.starts_with('>') && parse(Rule::correction, self.lines[at].text).is_some()
        };
        let corrections = self.corrections.get_or_init(|| (0..self.lines.len()).filter(corrects).collect());
        let on_its_topic = corrections.iter().filter(|&&at| self.mentions(at, question.ask.topic()));
        let mut below = on_its_topic.map(|&at| self.lines[at]).filter(|line| line.line.number > answer_line);
        let line = below.find(|line| {
            line.text.len() > LONGEST_TRIED
                || mentioned_runs(line.text).next().is_none_or(|name| is_its_run(question, &name))
        })?;
        Some(changes(line, answer_line))
    }
}

fn is_its_run(question: &Question, name: &RunName) -> bool {
    question.ask.run().is_none_or(|run| !matching(name, &[run]).is_empty())
}

/// `1 UCS` has no stop after its label, and so was not taken for an answer.
fn begins_with_its_label(question: &Question, line: &str) -> bool {
    let first = line.split_once([' ', ':']).map(|(first, _)| first);
    let is_a_label = |word: &&str| word.trim_start_matches(['Q', 'q']).starts_with(|c: char| c.is_ascii_digit());
    !line.ends_with('?') && first.filter(is_a_label).is_some_and(|first| label_key(first) == label_key(&question.label))
}

pub(super) fn unreadable(answer: &Answer, error: Diagnostic) -> Answer {
    Answer::new(&answer.question, Finding::Unreadable(error))
}

/// How the answer to a question is written.
pub(super) fn example(question: &Question) -> String {
    let topic = question.ask.topic();
    let value = match topic {
        Topic::Trace => {
            return "A table has a header such as `| Pick | OPEN | CLOSED |`, and under it a row for each pick."
                .to_string();
        }
        Topic::Path | Topic::Order | Topic::ShortestPath | Topic::MoveGen => "X, Y, Z",
        Topic::Cost | Topic::Expanded | Topic::PeakOpen => "12",
        Topic::Moves => "aTb, bEc` or `up, left",
        Topic::Admissible | Topic::Consistent => "yes` or `no, h(X)=6 > 4",
        Topic::HValues | Topic::TrueCosts => "X=5, Y=3",
        Topic::Shortest | Topic::Optimal | Topic::Finishes | Topic::LinearMemory | Topic::Like => "BFS, A*` or `none",
        Topic::DfidInspects | Topic::Choice => {
            return format!(
                "Write `{}:` and then the options that you choose, as the question has them.",
                question.label
            );
        }
    };
    let lead = if question.line > 0 {
        question.label.clone()
    } else {
        question.ask.run().map_or(topic.heading().to_string(), |run| format!("{run} {}", topic.id()))
    };
    format!("Write it like `{lead}: {value}`.")
}
