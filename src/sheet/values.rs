//! The values of short answers, as `grammar/values.pest` finds them.

use super::Sum;
use crate::number::Number;
use crate::run_name::RunName;
use crate::syntax::{Diagnostic, Pair, Pairs, Rule, Topic, parse, plain, topic};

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

/// Whether a remark says that the search gets stuck or finds no path.
pub(crate) fn gives_up(remark: &str) -> bool {
    parse(Rule::gives_up, remark).is_some()
}

pub(super) fn figure(pair: Pair) -> Option<Number> {
    matches!(pair.as_rule(), Rule::sum | Rule::number | Rule::before_unit).then(|| Sum::read(pair).total())
}

/// The words after a value.
fn remark(parts: Pairs<'_>) -> &str {
    parts.filter(|part| part.as_rule() == Rule::remark).last().map_or("", |remark| remark.as_str())
}

/// The list of a path or an order, the cost that it ends in, and the remark after that.
pub(crate) fn nodes_and_cost(text: &str) -> Option<(&str, Option<Number>, &str)> {
    let mut parts = parse(Rule::nodes_value, text)?;
    Some((parts.next()?.as_str(), parts.clone().find_map(figure), remark(parts)))
}

pub(crate) fn number(text: &str) -> Option<Number> {
    number_and_remark(text).map(|read| read.0)
}

pub(crate) fn number_and_remark(text: &str) -> Option<(Number, &str)> {
    let parts = parse(Rule::number_value, text)?;
    Some((parts.clone().find_map(figure)?, remark(parts)))
}

/// Every number in a line of prose.
pub(crate) fn numbers_in(text: &str) -> impl Iterator<Item = Number> {
    parse(Rule::numbers_in, text).into_iter().flatten().filter_map(figure)
}

pub(crate) fn moves(text: &str) -> Option<(Vec<String>, &str)> {
    let parts = parse(Rule::moves_value, text)?;
    let words = parts.clone().filter(|part| part.as_rule() == Rule::move_word);
    Some((words.map(|word| word.as_str().to_string()).collect(), remark(parts)))
}

/// A line without its bullet, number or arrow, and whether it had one.
pub(crate) fn item(text: &str) -> (&str, bool) {
    let mut parts = parse(Rule::list_line, text).into_iter().flatten().peekable();
    let is_marked = parts.peek().is_some_and(|part| part.as_rule() == Rule::item_mark);
    (parts.last().map_or(text, |rest| rest.as_str()), is_marked)
}

/// The algorithms ticked in an answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ticks {
    AllBut(Vec<RunName>),
    Named(Vec<RunName>),
}

pub(crate) fn runs(text: &str) -> Option<(Result<Ticks, Diagnostic>, &str)> {
    let parts = parse(Rule::runs_value, text)?;
    let is_all = parts.clone().any(|part| matches!(part.as_rule(), Rule::said_all | Rule::said_all_but));
    let named = parts.clone().filter(|part| part.as_rule() == Rule::run).map(RunName::read);
    Some((named.collect::<Result<_, _>>().map(if is_all { Ticks::AllBut } else { Ticks::Named }), remark(parts)))
}

/// Of a line with tick boxes, or with a yes or a no for each algorithm: what is ticked, as a list.
pub(crate) fn ticked(text: &str) -> Option<String> {
    let parts: Vec<Pair> = parse(Rule::ticks, text)?.collect();
    let chosen = parts.chunks_exact(2).filter_map(|pair| match (pair[0].as_rule(), pair[1].as_rule()) {
        // A cross beside a tick is a no.
        (Rule::box_on, _) if pair[0].as_str() == "☒" && text.contains('☑') => None,
        (Rule::box_on, _) => Some(pair[1].as_str()),
        (_, Rule::said_yes) => Some(pair[0].as_str()),
        _ => None,
    });
    Some(chosen.map(|item| item.trim_matches([' ', ',', ';'])).collect::<Vec<_>>().join(", "))
}

/// Which of `options` the text ticks, by their words or their letters.
pub(crate) fn options(text: &str, options: &[String]) -> Option<Vec<bool>> {
    // No choice is much longer than all of its options, and each word of this would cost a parse.
    if text.len() > 1_000 + 2 * options.iter().map(String::len).sum::<usize>() {
        return None;
    }
    let squeezed = |text: &str| text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let options: Vec<String> = options.iter().map(|option| squeezed(&plain(option))).collect();
    let (text, mut ticked) = (squeezed(text), vec![false; options.len()]);
    let mut rest = text.as_str();
    loop {
        let is_at = |start: &str, option: &str| {
            !option.is_empty()
                && start.strip_prefix(option).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        // With where it ends. "A queue" and "queue" are the same option.
        let longest_at = |start: &str| {
            let spellings =
                |at: usize| [(start, &options[at][..]), (without_article(start), without_article(&options[at]))];
            let found = (0..options.len()).flat_map(|at| spellings(at).map(|spelling| (at, spelling)));
            let found = found.filter(|(_, (text, option))| is_at(text, option));
            found
                .map(|(at, (text, option))| (at, start.len() - text.len() + option.len()))
                .max_by_key(|&(at, end)| (end, start.starts_with(&options[at])))
        };
        if longest_at(rest).is_none() {
            rest = &rest[parse(Rule::option_gap, rest)?.as_str().len()..];
        }
        let is_a_remark = || {
            ticked.contains(&true)
                && parse(Rule::option_remark, rest).is_some()
                && rest.len() > 4
                && !options.iter().any(|option| rest.contains(without_article(option)))
        };
        if rest.is_empty() || is_a_remark() {
            return ticked.contains(&true).then_some(ticked);
        }
        let (option, length) = match longest_at(rest) {
            Some(found) => found,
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

fn without_article(text: &str) -> &str {
    &text[parse(Rule::article, text).map_or(0, |article| article.as_str().len())..]
}

/// The algorithms that a line of prose mentions.
pub(crate) fn mentioned_runs(line: &str) -> impl Iterator<Item = RunName> {
    runs_in(Rule::mentions, line)
}

pub(super) fn runs_in(rule: Rule, line: &str) -> impl Iterator<Item = RunName> {
    let parts = parse(rule, line).into_iter().flatten();
    parts.filter(|part| part.as_rule() == Rule::run).filter_map(|run| RunName::read(run).ok())
}

/// The topics that a line of prose mentions.
pub(crate) fn mentioned_topics(line: &str) -> Vec<Topic> {
    parse(Rule::mentions, line)
        .map_or(Vec::new(), |parts| parts.flatten().filter_map(|part| topic(part.as_rule())).collect())
}
