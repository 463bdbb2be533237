//! The values of short answers, as `grammar/sheet.pest` finds them.

use super::Sum;
use crate::number::Number;
use crate::syntax::{Diagnostic, Pair, Rule, RunName, Topic, child, parse, plain, topic};

/// A way to say that a search returns no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    NoPath,
    NeverEnds,
}

pub(crate) fn no_result(text: &str) -> Option<Ending> {
    let word = parse(Rule::no_result, text)?.next()?;
    Some(if word.as_rule() == Rule::no_path { Ending::NoPath } else { Ending::NeverEnds })
}

fn figure(pair: Pair) -> Option<Number> {
    matches!(pair.as_rule(), Rule::sum | Rule::number).then(|| Sum::read(pair).total())
}

/// The list of a path or an order, and the cost that it ends in.
pub(crate) fn nodes_and_cost(text: &str) -> Option<(&str, Option<Number>)> {
    let mut parts = parse(Rule::nodes_value, text)?;
    Some((parts.next()?.as_str(), parts.find_map(figure)))
}

pub(crate) fn number(text: &str) -> Option<Number> {
    parse(Rule::number_value, text)?.find_map(figure)
}

pub(crate) fn moves(text: &str) -> Option<Vec<String>> {
    Some(
        parse(Rule::moves_value, text)?
            .filter(|part| part.as_rule() == Rule::move_word)
            .map(|word| word.as_str().to_string())
            .collect(),
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Said {
    Yes,
    No,
    Unsure,
}

/// `h(X)=6 > 4`, or any beginning of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Witness {
    pub node: String,
    pub h: Option<Number>,
    pub true_cost: Option<Number>,
    /// Whether it is written with `<`.
    pub is_called_low: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub said: Said,
    pub witnesses: Vec<Witness>,
    /// The other words of the reason.
    pub words: Vec<String>,
}

/// An answer to `admissible` or `consistent`. `None` if it is about the other, or contradicts itself.
pub(crate) fn verdict(text: &str, about: Topic) -> Option<Verdict> {
    let (mut said, mut witnesses, mut words) = (None, Vec::new(), Vec::new());
    for part in parse(Rule::verdict_value, text)? {
        let claimed = |rule| child(&part, rule).and_then(|claim| claim.into_inner().find_map(figure));
        match part.as_rule() {
            Rule::said_yes => said = Some(Said::Yes),
            Rule::said_no => said = Some(Said::No),
            Rule::said_unsure => said = Some(Said::Unsure),
            Rule::h_claim if part.clone().into_inner().any(|word| topic(word.as_rule()) == Some(about)) => {
                let claim = if child(&part, Rule::denial).is_some() { Said::No } else { Said::Yes };
                if *said.get_or_insert(claim) != claim {
                    return None;
                }
            }
            Rule::witness => witnesses.push(Witness {
                node: part.clone().into_inner().next()?.as_str().to_string(),
                h: claimed(Rule::claimed_h),
                true_cost: claimed(Rule::claimed_cost),
                is_called_low: child(&part, Rule::comparison).is_some_and(|sign| sign.as_str().starts_with(['<', '≤'])),
            }),
            Rule::reason_word => words.push(part.as_str().to_string()),
            _ => {}
        }
    }
    Some(Verdict { said: said?, witnesses, words })
}

/// The algorithms ticked in an answer.
pub(crate) enum Ticks {
    All,
    Named(Vec<RunName>),
}

pub(crate) fn runs(text: &str) -> Option<Result<Ticks, Diagnostic>> {
    let parts = parse(Rule::runs_value, text)?;
    if parts.clone().any(|part| part.as_rule() == Rule::said_all) {
        return Some(Ok(Ticks::All));
    }
    Some(
        parts.filter(|part| part.as_rule() == Rule::run).map(RunName::read).collect::<Result<_, _>>().map(Ticks::Named),
    )
}

/// Which of `options` the text ticks, by their words or their letters.
pub(crate) fn options(text: &str, options: &[String]) -> Option<Vec<bool>> {
    let squeezed = |text: &str| text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let options: Vec<String> = options.iter().map(|option| squeezed(&plain(option))).collect();
    let (text, mut ticked) = (squeezed(text), vec![false; options.len()]);
    let mut rest = text.as_str();
    loop {
        let is_at = |start: &str, option: &str| {
            !option.is_empty()
                && start.strip_prefix(option).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        let longest_at =
            |start| (0..options.len()).filter(|&at| is_at(start, &options[at])).max_by_key(|&at| options[at].len());
        if longest_at(rest).is_none() {
            rest = &rest[parse(Rule::option_gap, rest)?.as_str().len()..];
        }
        if rest.is_empty() {
            return ticked.contains(&true).then_some(ticked);
        }
        let (option, length) = match longest_at(rest) {
            Some(option) => (option, options[option].len()),
            None => {
                let letter = parse(Rule::option_letter, rest)?.next()?;
                let end = letter.as_span().end();
                (usize::from(letter.as_str().as_bytes()[0] - b'a'), end + usize::from(rest[end..].starts_with(')')))
            }
        };
        *ticked.get_mut(option)? = true;
        rest = &rest[length..];
    }
}

/// The topics that a line of prose mentions.
pub(crate) fn mentioned_topics(line: &str) -> Vec<Topic> {
    parse(Rule::mentions, line)
        .map_or(Vec::new(), |parts| parts.flatten().filter_map(|part| topic(part.as_rule())).collect())
}
