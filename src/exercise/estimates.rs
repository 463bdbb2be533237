//! Reads `h`: a value for each node, or a way to compute one.

use super::Part;
use super::draft::{Draft, Faults};
use super::graph::node;
use super::key::Key;
use crate::number::Cost;
use crate::space::{Distance, Graph, Metric, TileCount};
use crate::syntax::Piece;
use crate::syntax::{Diagnostic, Pair, Rule, items, parse};

const MEASURES: [&str; 4] = ["manhattan", "euclidean", "chebyshev", "misplaced"];

pub(super) fn is_a_measure(text: &str) -> bool {
    let name = parse(Rule::measure, text).and_then(|mut parts| parts.next());
    name.is_some_and(|name| MEASURES.iter().any(|known| known.eq_ignore_ascii_case(name.as_str())))
}

/// Gives a graph its h, if the exercise has one.
pub(super) fn read(draft: &Draft, graph: &mut Graph, faults: &mut Faults) {
    let Some(head) = draft.section(Key::H).map(|section| section.head) else { return };
    let first = draft.pieces(Key::H).next();
    if first.is_none_or(|first| parse(Rule::measure, first.text).is_some()) {
        let Some(metric) = metric(draft, faults) else { return };
        let unplaced: Vec<&str> = graph
            .nodes()
            .filter(|node| graph.at.get(node.index()).is_none_or(Option::is_none))
            .map(|node| graph.name(node))
            .take(8)
            .collect();
        if unplaced.is_empty() {
            return graph.measure(metric);
        }
        let message = format!("The {} distance needs a position for {}.", metric.distance.name(), unplaced.join(", "));
        return faults.add(|| head.error(message).hint(format!("Give positions as `at: {}=(3,4), …`.", unplaced[0])));
    }
    let mut h = vec![None; graph.names().len()];
    for (name, number) in values(draft, faults) {
        let value = faults.amount(number, "An h", false);
        if let Some(old) =
            node(graph, name, faults).and_then(|node| h[node.index()].replace(value)).filter(|&old| old != value)
        {
            faults.add(|| {
                name.error(format!("{} has two values of h, {old} and {value}.", name.text)).hint("Keep one of them.")
            });
        }
    }
    for goal in graph.goals() {
        h[goal.index()].get_or_insert(Cost::ZERO);
    }
    graph.h = h;
}

/// Each node with its number, from a list or from a table laid either way.
fn values<'a>(draft: &Draft<'a>, faults: &mut Faults) -> Vec<(Piece<'a>, Piece<'a>)> {
    let parts = |piece: Piece<'a>, parts: crate::syntax::Pairs<'a>| -> Vec<Piece<'a>> {
        parts.filter(|part| part.as_rule() != Rule::EOI).map(|part| piece.part(part.as_str())).collect()
    };
    let row = |rule, piece: Piece<'a>| parse(rule, piece.text).map(|row| parts(piece, row));
    let mut values = Vec::new();
    let mut pieces = draft
        .pieces(Key::H)
        .filter(|piece| parse(Rule::h_header, piece.text.trim_start_matches(['|', ' '])).is_none())
        .peekable();
    while let Some(piece) = pieces.next() {
        if let Some(names) = row(Rule::name_row, piece)
            && let Some(numbers) = pieces
                .peek()
                .and_then(|&next| row(Rule::number_row, next))
                .filter(|numbers| numbers.len() == names.len())
        {
            values.extend(names.into_iter().zip(numbers));
            pieces.next();
            continue;
        }
        for item in items(Rule::estimate_item, piece.text).filter(|item| item.as_rule() != Rule::h_header) {
            match (piece.part(item.as_str()), &parts(piece, item.into_inner())[..]) {
                (_, &[name, number]) => values.push((name, number)),
                (whole, _) => faults.junk(whole, "a node and its h", "Write it as `A=5`, with a point for decimals."),
            }
        }
    }
    values
}

/// The name of a computed h, with its settings.
fn measure<'a>(draft: &Draft<'a>, faults: &mut Faults) -> Option<(Piece<'a>, Vec<Pair<'a>>)> {
    let value = draft.single(Key::H, "manhattan", faults)?;
    let Some(mut parts) = parse(Rule::measure, value.text) else {
        faults.add(|| value.error("Here h is computed, not listed.").hint("Name the way, as in `h: manhattan`."));
        return None;
    };
    Some((value.part(parts.next()?.as_str()), parts.filter(|part| part.as_rule() == Rule::setting).collect()))
}

fn unknown(name: Piece, known: &[&str]) -> Diagnostic {
    name.error(format!("`{}` is not a way to compute h here.", name.text)).suggest(
        name.text,
        known.iter().copied(),
        format!("It can be {}.", known.join(", ")),
    )
}

pub(super) fn metric(draft: &Draft, faults: &mut Faults) -> Option<Metric> {
    let (name, settings) = measure(draft, faults)?;
    let Some(distance) = Distance::ALL.into_iter().find(|distance| distance.name().eq_ignore_ascii_case(name.text))
    else {
        faults.add(|| unknown(name, &MEASURES[..3]));
        return None;
    };
    let mut metric = Metric::new(distance);
    for setting in settings {
        let whole = name.part(setting.as_str());
        let [key, value] = [Rule::setting_key, Rule::setting_value]
            .map(|rule| crate::syntax::child(&setting, rule).map_or("", |part| part.as_str()));
        match (key.to_lowercase().as_str(), value.parse()) {
            ("scale", _) => metric.scale = faults.amount(name.part(value), "The scale", true),
            ("decimals", Ok(decimals @ 0..=6)) => metric.decimals = decimals,
            _ => faults.junk(whole, "a setting of a distance", "The settings are `scale=` and `decimals=` (0 to 6)."),
        }
    }
    Some(metric)
}

pub(super) fn tile_count(draft: &Draft, faults: &mut Faults) -> Option<TileCount> {
    let (name, settings) = measure(draft, faults)?;
    match name.text.to_lowercase().as_str() {
        _ if !settings.is_empty() => faults.add(|| name.error("The h of sliding tiles takes no settings.")),
        "misplaced" => return Some(TileCount::Misplaced),
        "manhattan" => return Some(TileCount::Manhattan),
        _ => faults.add(|| unknown(name, &["misplaced", "manhattan"])),
    }
    None
}

/// Warns where most of h is many times above or below the true costs, as when units are mixed.
pub(super) fn scale_warning(part: &Part) -> Option<Diagnostic> {
    // A larger graph was not typed by hand.
    let graph = part.world.as_ref()?.graph().filter(|graph| graph.has_h() && graph.names().len() <= 1_000)?;
    let (space, truth) = (part.space()?, part.truth()?);
    let ratio = |state| {
        Some(
            space.h(state)?.millionths() as f64
                / truth.cost(state).filter(|cost| !cost.is_infinite())?.millionths() as f64,
        )
    };
    let mut ratios: Vec<f64> = truth.states().into_iter().filter_map(ratio).filter(|ratio| ratio.is_normal()).collect();
    ratios.sort_by(f64::total_cmp);
    let middle = *ratios.get(ratios.len() / 2).filter(|_| ratios.len() >= 2)?;
    let (times, side) = if middle >= 5.0 { (middle, "above") } else { (1.0 / middle, "below") };
    let hint = if graph.metric.is_some() {
        "If the grid's squares are not of size 1, add `scale=`."
    } else {
        "Check that both are in the same unit."
    };
    let message =
        format!("h and the costs look to be on different scales: h is about {times:.0} times {side} the true cost.");
    (middle >= 5.0 || middle <= 0.125).then(|| part.h_diagnostic(message).hint(hint))
}
