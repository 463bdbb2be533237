//! The short answers and headings on one line.

use super::Firmness;
use crate::run_name::RunName;
use crate::syntax::{Diagnostic, Pair, Piece, Rule, Topic, child, label_key, parse, topic};

/// `Q2 A* path: S, A, G`, or any part of that.
pub(super) struct Statement<'a> {
    pub at: Piece<'a>,
    pub label: Option<String>,
    pub after_label: Option<Piece<'a>>,
    pub run: Option<Result<RunName, Diagnostic>>,
    pub topic: Option<Topic>,
    pub argument: Option<&'a str>,
    /// `None` where it is left blank.
    pub value: Option<Piece<'a>>,
    pub firmness: Firmness,
    /// Whether its algorithm is named only in passing, and heads nothing.
    pub is_in_passing: bool,
}

/// The statements on a line, and any prose after them.
pub(super) fn read(line: Piece<'_>) -> Option<(Vec<Statement<'_>>, &str)> {
    let (mut statements, mut rest) = (Vec::new(), "");
    for part in parse(Rule::answer_line, line.text)? {
        match part.as_rule() {
            Rule::rest => rest = part.as_str(),
            _ => add(line, part, &mut statements),
        }
    }
    Some((statements, rest))
}

fn add<'a>(line: Piece<'a>, pair: Pair<'a>, statements: &mut Vec<Statement<'a>>) {
    let (at, end) = (line.part(pair.as_str()), pair.as_span().end());
    let blank = || Statement {
        at,
        label: None,
        after_label: None,
        run: None,
        topic: None,
        argument: None,
        value: None,
        firmness: Firmness::IfItReads,
        is_in_passing: false,
    };
    let mut statement = blank();
    for part in pair.into_inner() {
        match part.as_rule() {
            Rule::label => {
                statement.label = Some(label_key(part.as_str()));
                let after =
                    line.text[part.as_span().end()..end].trim_start_matches([' ', '\t', '.', ':', ')', '|', ',', '=']);
                statement.after_label = Some(line.part(after.trim_end_matches([' ', '|'])));
            }
            Rule::run => {
                let place = part.as_str();
                statement.run = Some(RunName::read(part).map_err(|error| error.at(line.part(place).place())));
            }
            Rule::has_colon if statement.topic.is_some() => statement.firmness = Firmness::Firm,
            Rule::movegen_state => statement.argument = Some(part.as_str()),
            Rule::returns => (statement.topic, statement.is_in_passing) = (Some(Topic::Path), true),
            Rule::h_topic => statement.topic = Some(Topic::Admissible),
            Rule::value => {
                let value = part.as_str().trim_end_matches([' ', '\t', '|', ',']);
                statement.value = Some(line.part(value)).filter(|_| parse(Rule::no_answer, value).is_none());
            }
            Rule::h_statement => {
                for claim in part.into_inner().filter(|claim| claim.as_rule() == Rule::h_answer) {
                    let is_admissible =
                        child(&claim, Rule::h_claim).is_some_and(|claim| child(&claim, Rule::admissible).is_some());
                    let topic = Some(if is_admissible { Topic::Admissible } else { Topic::Consistent });
                    // A bare `Admissible` is a heading as often as an answer.
                    let is_only_a_heading = line.text.starts_with('#')
                        && claim.as_str().trim().eq_ignore_ascii_case(topic.map_or("", Topic::id));
                    let value = Some(line.part(claim.as_str())).filter(|_| !is_only_a_heading);
                    statements.push(Statement { topic, value, ..std::mem::replace(&mut statement, blank()) });
                }
                return;
            }
            rule => statement.topic = topic(rule).or(statement.topic),
        }
    }
    // `Heuristic: Manhattan` is a note, and `Heuristic: sometimes` an answer.
    if statement.topic == Some(Topic::Admissible) && !at.text.to_ascii_lowercase().contains("admis") {
        statement.firmness = Firmness::IfItReads;
    }
    statements.push(statement);
}

/// The one algorithm that a line of prose is about, if it is about just one.
pub(super) fn mentioned_run(line: &str) -> Option<RunName> {
    let mut runs = super::values::runs_in(Rule::subjects, line);
    runs.next().filter(|first| runs.all(|other| other.algorithm == first.algorithm))
}
