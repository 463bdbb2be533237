//! The rules in force, as a paper states them.

use crate::exercise::Part;
use crate::report::words::{capitalised, rules};
use crate::report::{Block, Style, Text};
use crate::search::{Children, Course, Policy, Run, Setting};
use crate::space::World;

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
    let shared: Vec<&str> = sentences[0][1..].iter().filter(|one| is_in_all(one)).map(String::as_str).collect();
    let mut items: Vec<Text> = Vec::new();
    if !shared.is_empty() {
        items.push(Text::styled("Every search:", Style::Strong).and(format!(" {}", shared.join(" ")), Style::Plain));
    }
    for (run, all) in runs.iter().zip(&sentences) {
        let own: Vec<&str> = all.iter().map(String::as_str).filter(|sentence| !shared.contains(sentence)).collect();
        let (name, own) = (run.to_string(), own.join(" "));
        let subject = own.split_at_checked(run.algorithm.name().len());
        let subject = subject.filter(|(first, _)| first.eq_ignore_ascii_case(run.algorithm.name()));
        let subject = subject.and_then(|(_, rest)| rest.strip_prefix(" search ").or(rest.strip_prefix(' ')));
        let rest = subject.map_or_else(|| format!(": {own}"), |rest| format!(" {rest}"));
        items.push(Text::styled(name, Style::Strong).and(rest, Style::Plain));
    }
    let order = part.world.as_ref().and_then(label_order).filter(|_| runs.iter().any(|run| compares_labels(run)));
    items.extend(
        order.map(|order| Text::styled("Order of labels:", Style::Strong).and(format!(" {order}"), Style::Plain)),
    );
    let course =
        course.map(|course| Block::paragraph(format!("These follow the course {} ({}).", course.id, course.about)));
    course.into_iter().chain([Block::List(items)]).collect()
}

fn compares_labels(run: &Run) -> bool {
    run.rules.children != Children::Listed || run.algorithm.is_local() || Policy::of(run).has_keys()
}

/// What "alphabetical" and "by label" mean where states are not named with letters.
fn label_order(world: &World) -> Option<&'static str> {
    match world {
        World::Graph(_) | World::Carried(_) => None,
        World::Grid(_) => Some("The lower row number comes first, and then the lower column number."),
        World::Jugs(_) => Some("The state with less in jug a comes first, and so on from the left."),
        World::Tiles(_) => Some("The board with the lower first tile comes first, and so on row by row."),
        World::Numbers(_) => Some("The lower number comes first."),
    }
}

/// An exception stays with its rule, as neither is true alone.
fn sentences(part: &Part, run: &Run) -> Vec<String> {
    let limit = run
        .own
        .iter()
        .rev()
        .chain(part.conventions.settings.iter().rev())
        .find(|setting| matches!(setting, Setting::MaxPicks(_)));
    let limit = limit.map(|&limit| format!("{}.", capitalised(&rules::setting(limit))));
    let all = rules::of_run(run);
    let all: Vec<&str> = all.split_inclusive(". ").map(str::trim_end).collect();
    all.chunk_by(|_, next| next.starts_with("But ")).map(|rule| rule.join(" ")).chain(limit).collect()
}
