//! The rules in force, as a paper states them.

use crate::exercise::Part;
use crate::report::words::{capitalised, rules};
use crate::report::{Block, Style, Text};
use crate::search::{Course, Run, Setting};

/// Every rule that bears on the runs. What all of them share is said once.
pub(super) fn stated(part: &Part, runs: &[&Run]) -> Vec<Block> {
    let course = part.conventions.course.filter(|&course| course != Course::STANDARD);
    if runs.is_empty() {
        let is_its_own = course.is_some() || !part.conventions.settings.is_empty();
        return is_its_own
            .then(|| Block::paragraph(format!("{}.", rules::in_force(&part.conventions))))
            .into_iter()
            .collect();
    }
    let sentences: Vec<Vec<String>> = runs.iter().map(|run| sentences(part, run)).collect();
    let is_in_all = |sentence: &String| runs.len() > 1 && sentences.iter().all(|own| own.contains(sentence));
    // An exception makes no sense ahead of the rule that it is an exception to.
    let is_shared = |at: usize| {
        is_in_all(&sentences[0][at]) && (!sentences[0][at].starts_with("But ") || is_in_all(&sentences[0][at - 1]))
    };
    let shared: Vec<&str> = (1..sentences[0].len()).filter(|&at| is_shared(at)).map(|at| &*sentences[0][at]).collect();
    let mut items: Vec<Text> = Vec::new();
    if !shared.is_empty() {
        items.push(Text::styled("Every search:", Style::Strong).and(format!(" {}", shared.join(" ")), Style::Plain));
    }
    for (run, all) in runs.iter().zip(&sentences) {
        let own: Vec<&str> = all.iter().map(String::as_str).filter(|sentence| !shared.contains(sentence)).collect();
        let (name, own) = (run.to_string(), own.join(" "));
        let subject =
            own.strip_prefix(&format!("{} ", run.algorithm.name())).filter(|rest| !rest.starts_with("search"));
        let rest = subject.map_or_else(|| format!(": {own}"), |rest| format!(" {rest}"));
        items.push(Text::styled(name, Style::Strong).and(rest, Style::Plain));
    }
    let course =
        course.map(|course| Block::paragraph(format!("These follow the course {} ({}).", course.id, course.about)));
    course.into_iter().chain([Block::List(items)]).collect()
}

fn sentences(part: &Part, run: &Run) -> Vec<String> {
    let limit = run
        .own
        .iter()
        .rev()
        .chain(part.conventions.settings.iter().rev())
        .find(|setting| matches!(setting, Setting::MaxPicks(_)));
    let limit = limit.map(|&limit| format!("{}.", capitalised(&rules::setting(limit))));
    rules::of_run(run).split_inclusive(". ").map(|sentence| sentence.trim_end().to_string()).chain(limit).collect()
}
