//! Builds a graph, or a map with things to carry, from its keys.

use rustc_hash::FxHashMap;

use super::draft::{Draft, Faults};
use super::edges::{self, WrittenEdge};
use super::estimates;
use super::key::Key;
use crate::number::Cost;
use crate::space::{Carried, Graph, Point, Road, Space, State, World, label};
use crate::syntax::Piece;
use crate::syntax::Rule;

pub(super) fn read(draft: &Draft, head: Piece, faults: &mut Faults) -> Option<World> {
    draft.allow_only(
        &[Key::Edges, Key::Neighbours, Key::Start, Key::Goal, Key::H, Key::At, Key::Gives],
        "a graph",
        faults,
    );
    let (starts, goals) = (draft.ends(Key::Start, head, faults), draft.ends(Key::Goal, head, faults));
    let other_names = || {
        let keyed = draft.items(Key::H, Rule::estimate_item).chain(draft.items(Key::At, Rule::position_item));
        let keyed = keyed.filter_map(|(_, item)| item.into_inner().next()).map(|name| name.as_str());
        starts.iter().chain(&goals).map(|end| end.0.text).chain(keyed).collect()
    };
    let junk_before = faults.junk;
    let (written, names) = edges::read(draft, other_names, faults);
    let lost_an_edge = faults.junk > junk_before;
    if names.is_empty() {
        if !lost_an_edge {
            faults.add(|| head.error("There are no edges.").hint("List them as `S - A 3, A -> G 2`."));
        }
        return None;
    }
    let mut graph = Graph::new(names.into_iter().map(String::from).collect());
    warn_of_twins(&graph, head, faults);
    graph.weighted = written.iter().any(|edge| edge.cost.is_some());
    let roads = roads(&graph, &written, faults);
    graph.set_roads(roads.clone());
    if lost_an_edge {
        // A node that seems unknown may be on the edge that could not be read.
        return None;
    }
    if let Some(start) = starts.first().and_then(|start| node(&graph, start.0, faults)) {
        graph.start = start;
    }
    let goals: Vec<_> =
        goals.into_iter().filter_map(|(goal, needs)| Some((node(&graph, goal, faults)?, needs))).collect();
    goals.iter().for_each(|goal| graph.add_goal(goal.0));
    graph.at = positions(draft, &graph, faults);
    estimates::read(draft, &mut graph, faults);
    if !draft.has(Key::Gives)
        && written.iter().all(|edge| edge.needs.is_empty())
        && goals.iter().all(|goal| goal.1.is_empty())
    {
        return Some(World::Graph(graph));
    }
    let mut carried = gifts(draft, graph, faults)?;
    for (edge, road) in written.iter().zip(roads).filter(|(edge, _)| !edge.needs.is_empty()) {
        let needs = things(&carried, edge.needs.iter().map(|thing| edge.at.part(thing)), faults);
        carried.edge_needs.extend(road.ways().map(|way| (way, needs)));
    }
    carried.goals =
        goals.into_iter().map(|(goal, needs)| (goal, things(&carried, needs.into_iter(), faults))).collect();
    Some(World::Carried(carried))
}

/// The node that `name` names, reporting it if there is none.
pub(super) fn node(graph: &Graph, name: Piece, faults: &mut Faults) -> Option<State> {
    let found = graph.find(name.text);
    if found.is_none() {
        let names = || graph.names().iter().map(String::as_str);
        let all = || {
            format!(
                "The edges name {}{}.",
                names().take(20).collect::<Vec<_>>().join(", "),
                if graph.names().len() > 20 { " and more" } else { "" }
            )
        };
        faults.add(|| {
            name.error(format!("No edge has a node called `{}`.", name.text)).suggest(name.text, names(), all())
        });
    }
    found
}

fn warn_of_twins(graph: &Graph, head: Piece, faults: &mut Faults) {
    let same_but_for_case = |pair: &&[String]| {
        pair[0].chars().flat_map(char::to_lowercase).eq(pair[1].chars().flat_map(char::to_lowercase))
    };
    if let Some([a, b]) = graph.names().windows(2).find(same_but_for_case) {
        faults.warnings.push(
            head.error(format!("`{a}` and `{b}` are taken as two different nodes."))
                .hint("If they are one node, spell it one way."),
        );
    }
}

/// One road for each written edge. An edge may be repeated, but not with another cost.
fn roads(graph: &Graph, written: &[WrittenEdge], faults: &mut Faults) -> Vec<Road> {
    let mut first_written: FxHashMap<(State, State), &WrittenEdge> = FxHashMap::default();
    let road = |edge: &WrittenEdge| {
        Some(Road {
            from: graph.find(edge.from)?,
            to: graph.find(edge.to)?,
            cost: edge.cost.unwrap_or(Cost::ONE),
            two_way: edge.two_way,
        })
    };
    let roads: Vec<Road> = written.iter().filter_map(road).collect();
    for (edge, &road) in written.iter().zip(&roads) {
        let mut earlier = road.ways().map(|way| *first_written.entry(way).or_insert(edge));
        if let Some(first) =
            earlier.find(|first| first.cost.zip(edge.cost).is_some_and(|(a, b)| a != b) || first.needs != edge.needs)
        {
            let hint = format!(
                "Line {} has `{}`. Keep one, or use `->` if each way is different.",
                first.at.line.number, first.at.text
            );
            let what = if first.cost == edge.cost { "is given twice, with different needs" } else { "has two costs" };
            faults.add(|| edge.at.error(format!("The edge between {} and {} {what}.", edge.from, edge.to)).hint(hint));
        }
    }
    roads
}

fn positions(draft: &Draft, graph: &Graph, faults: &mut Faults) -> Vec<Option<Point>> {
    let mut points = vec![None; if draft.has(Key::At) { graph.names().len() } else { 0 }];
    for (piece, item) in draft.items(Key::At, Rule::position_item) {
        let parts: Vec<Piece> = item.into_inner().map(|part| piece.part(part.as_str())).collect();
        let [name, x, y, ..] = parts[..] else {
            faults.junk(piece, "a position", "Write it as `A=(3,4)`.");
            continue;
        };
        let (Some(node), Some(x), Some(y)) = (node(graph, name, faults), faults.signed(x), faults.signed(y)) else {
            continue;
        };
        if x.is_infinite() || y.is_infinite() {
            faults.add(|| piece.error("A coordinate cannot be infinite."));
        } else if points[node.index()].replace(Point { x, y }).is_some_and(|old| old != Point { x, y }) {
            faults.add(|| piece.error(format!("{} has two positions.", name.text)).hint("Keep one of them."));
        }
    }
    points
}

fn gifts(draft: &Draft, graph: Graph, faults: &mut Faults) -> Option<Carried> {
    let mut gifts: Vec<(State, Piece)> = Vec::new();
    for (piece, item) in draft.items(Key::Gives, Rule::gift_item) {
        let mut names =
            item.into_inner().filter(|part| part.as_rule() != Rule::EOI).map(|name| piece.part(name.as_str()));
        match names.next().map(|place| node(&graph, place, faults)) {
            Some(place) => gifts.extend(names.filter_map(|thing| Some((place?, thing)))),
            None => faults.junk(piece, "a place and what it gives", "Write it as `Office=keycard`."),
        }
    }
    let mut names: Vec<String> = gifts.iter().map(|gift| gift.1.text.to_string()).collect();
    names.sort_by(|a, b| label::compare(a, b));
    names.dedup_by(|a, b| a.to_lowercase() == b.to_lowercase());
    if names.len() > Carried::MOST_THINGS {
        faults.add(|| {
            gifts[gifts.len() - 1].1.error(format!("There can be at most {} things to carry.", Carried::MOST_THINGS))
        });
        return None;
    }
    let mut carried = Carried::new(graph, names);
    for (place, thing) in gifts {
        *carried.gives.entry(place).or_default() |= carried.thing(thing.text).unwrap_or(0);
    }
    Some(carried)
}

fn things<'a>(carried: &Carried, names: impl Iterator<Item = Piece<'a>>, faults: &mut Faults) -> u32 {
    names.fold(0, |set, name| {
        let thing = carried.thing(name.text);
        if thing.is_none() {
            let hint = format!("Say where it is found: `gives: Office={}`.", name.text);
            faults.add(|| {
                name.error(format!("No place gives `{}`.", name.text)).suggest(
                    name.text,
                    carried.things.iter().map(String::as_str),
                    hint,
                )
            });
        }
        set | thing.unwrap_or(0)
    })
}
