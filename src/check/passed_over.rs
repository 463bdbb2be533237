//! Nobody gets a zero because a line was passed over.

use super::assign::matching;
use super::checker::Context;
use super::short::{Value, changes};
use super::{Answer, Finding, Verdict};
use crate::sheet::{mentioned_runs, mentioned_topics};
use crate::syntax::{Diagnostic, Piece, Rule, RunName, Topic, parse};

/// So many lines of prose are tried as the value of each missing answer.
const MOST_TRIED: usize = 500;

/// Whether two nodes stand next to each other in the line, as they do in a list.
pub(super) fn lists_nodes(context: &Context, line: &str) -> bool {
    let names = &context.cells.names;
    let quoted = names.quoting(line);
    if quoted.matches('"').count() >= line.matches('"').count() + 2 {
        return true;
    }
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '+' || c == '/' || c == '_';
    let (mut rest, mut after_a_node) = (line, false);
    while let Some(start) = rest.find(is_in_a_name) {
        let end = rest[start..].find(|c| !is_in_a_name(c)).map_or(rest.len(), |length| start + length);
        let (gap, word) = (&rest[..start], &rest[start..end]);
        let square = rest[..start].ends_with('(').then(|| rest[start - 1..].split_inclusive(')').next()).flatten();
        let node = context.space.find(word).or_else(|| context.space.find(square?));
        // "a" and "I" are words of English, unless a comma or an arrow says otherwise.
        let is_a_node = node.is_some_and(|node| {
            !gap.trim().is_empty() || !rest[end..].starts_with(' ') || context.space.label(node) == word
        });
        let is_a_run = word.len() > 2
            && !word.contains(char::is_lowercase)
            && names.split(word).is_some_and(|path| path.len() > 2 && path[0] == context.space.start());
        if is_a_node && after_a_node || is_a_run {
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

/// Makes an answer unreadable where a line that was passed over may hold it, or part of it.
/// The answers begin at `first_line`.
pub(super) fn doubt(context: Option<&Context>, answer: &mut Answer, lines: &[Piece], first_line: usize) {
    let topic = answer.question.ask.topic();
    let lists_nodes = |line: &&Piece| context.is_some_and(|context| lists_nodes(context, line.text));
    let error = match (answer.verdict, answer.trace(), answer.line) {
        (Verdict::Missing, ..) => {
            let speaks_of_it = |line: &&Piece| {
                let is_about_it = !line.text.starts_with('#')
                    && !line.text.ends_with('?')
                    && mentioned_topics(line.text).contains(&topic);
                is_about_it
                    && (!topic.is_of_a_run()
                        || line.text.contains(|c: char| c.is_ascii_digit())
                            && !matches!(topic, Topic::Trace | Topic::Path | Topic::Order))
            };
            let names_an_option = |line: &&Piece| {
                matches!(topic, Topic::Optimal | Topic::Finishes | Topic::LinearMemory | Topic::Like)
                    && crate::sheet::runs(line.text).is_some()
            };
            // `Total = 9`, `Cots: 9`, or a bare `Yes`.
            let ends_in_a_value = |line: &&Piece| {
                let end = line.text.rsplit([':', '=', '?', '|']).find(|end| !end.trim().is_empty()).unwrap_or("");
                let is_an_answer = |value: Value| !matches!(value, Value::Nodes { .. }) || topic == Topic::MoveGen;
                line.line.number >= first_line
                    && topic != Topic::Trace
                    && !line.text.starts_with(['#', '>'])
                    && Value::read(context, &answer.question, end.trim(), false).is_ok_and(is_an_answer)
            };
            let line = lines
                .iter()
                .find(speaks_of_it)
                .or_else(|| lines.iter().find(lists_nodes))
                .or_else(|| lines.iter().take(MOST_TRIED).find(ends_in_a_value))
                .or_else(|| lines.iter().find(names_an_option));
            line.map(|line| {
                line.error("No answer was found, and this line was not understood. It may be the answer.")
                    .hint(example(answer))
            })
        }
        (Verdict::Wrong | Verdict::Incomplete, Some(trace), Some(first)) => {
            let begins_like_a_row = |line: &&Piece| {
                let first_word =
                    line.text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or("");
                let is_a_node = context.and_then(|context| context.space.find(first_word)).is_some();
                (first_word.starts_with(|c: char| c.is_ascii_digit()) || is_a_node)
                    && line
                        .text
                        .split(' ')
                        .filter(|word| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()))
                        .count()
                        < 2
            };
            // A table that stops early may go on further down.
            let last = if answer.verdict == Verdict::Incomplete { trace.last_line + 8 } else { trace.last_line + 1 };
            let inside = lines.iter().filter(|line| (first..=last).contains(&line.line.number));
            let line = inside.filter(begins_like_a_row).find(lists_nodes);
            line.map(|line| {
                line.error("This looks like a row of the table, but it is not laid out like the others.")
                    .hint("Split its cells as in the row above.")
            })
        }
        (Verdict::Right | Verdict::Wrong, None, Some(first)) => {
            let is_its_run =
                |name: RunName| answer.question.ask.run().is_none_or(|run| !matching(&name, &[run]).is_empty());
            let corrects_it = |line: &&Piece| {
                line.line.number > first
                    && !line.text.starts_with('>')
                    && parse(Rule::correction, line.text).is_some()
                    && mentioned_topics(line.text).contains(&topic)
                    && mentioned_runs(line.text).next().is_none_or(is_its_run)
            };
            lines.iter().find(corrects_it).map(|&line| changes(line, first))
        }
        _ => None,
    };
    if let Some(error) = error {
        *answer = unreadable(answer, error);
    }
}

pub(super) fn unreadable(answer: &Answer, error: Diagnostic) -> Answer {
    Answer::new(&answer.question, Finding::Unreadable(error))
}

/// How the answer to a question is written.
pub(super) fn example(answer: &Answer) -> String {
    let (question, topic) = (&answer.question, answer.question.ask.topic());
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
