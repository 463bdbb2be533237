//! A graph as the drawing editor holds it, and the text that says the same.

use serde::{Deserialize, Serialize};

use super::rewrite;
use crate::exercise::Exercise;
use crate::report::picture::{self, Point};
use crate::space::{Space, State, World};

/// A larger graph is easier to type.
const MOST_NODES: usize = 40;
/// A graph with no coordinates is set on a grid of about this many columns and rows.
const GRID: (f64, f64) = (10.0, 6.0);

/// Numbers are kept as typed, so that the exercise's reader is the one judge of them.
#[derive(Serialize, Deserialize)]
pub(super) struct Drawing {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Whether h is a distance, and so follows from the coordinates.
    measured: bool,
}

#[derive(Serialize, Deserialize)]
struct Node {
    name: String,
    x: f64,
    y: f64,
    h: String,
    start: bool,
    goal: bool,
}

#[derive(Serialize, Deserialize)]
struct Edge {
    from: String,
    to: String,
    cost: String,
    two_way: bool,
}

impl Drawing {
    /// `None` unless the exercise is one small, plain graph.
    pub(super) fn of(exercise: &Exercise) -> Option<Drawing> {
        let [part] = &exercise.parts[..] else { return None };
        let Some(World::Graph(graph)) = &part.world else { return None };
        if graph.names().len() > MOST_NODES {
            return None;
        }
        let given: Option<Vec<(f64, f64)>> =
            graph.nodes().map(|node| graph.at.get(node.index())?.map(|at| (at.x.to_f64(), at.y.to_f64()))).collect();
        let places = given.or_else(|| Some(on_the_grid(&picture::positions(graph)?)))?;
        let node = |(node, (x, y)): (State, (f64, f64))| Node {
            name: graph.name(node).to_string(),
            x,
            y,
            h: graph.h(node).map_or(String::new(), |h| h.to_string()),
            start: node == graph.start,
            goal: graph.is_goal(node),
        };
        let edges = graph.roads().iter().map(|road| Edge {
            from: graph.name(road.from).to_string(),
            to: graph.name(road.to).to_string(),
            cost: if graph.weighted { road.cost.to_string() } else { String::new() },
            two_way: road.two_way,
        });
        Some(Drawing {
            nodes: graph.nodes().zip(places).map(node).collect(),
            edges: edges.collect(),
            measured: graph.metric.is_some(),
        })
    }

    /// The exercise `text` with this graph in place of its own. A node on no edge is not yet part of it.
    pub(super) fn written_into(&self, text: &str) -> String {
        let is_joined = |node: &&Node| self.edges.iter().any(|edge| edge.from == node.name || edge.to == node.name);
        let of_nodes = |key: &str, item: fn(&Node) -> Option<String>| {
            section(key, self.nodes.iter().filter(is_joined).filter_map(item).collect(), 8)
        };
        let edge = |edge: &Edge| {
            let link = if edge.two_way { "-" } else { "->" };
            format!("{} {link} {} {}", name(&edge.from), name(&edge.to), edge.cost).trim_end().to_string()
        };
        let mut keys = vec!["start", "goal", "edges", "neighbours", "at"];
        let mut lines = [
            of_nodes("start", |node| node.start.then(|| name(&node.name))),
            of_nodes("goal", |node| node.goal.then(|| name(&node.name))),
            section("edges", self.edges.iter().map(edge).collect(), 4),
            of_nodes("at", |node| Some(format!("{}=({},{})", name(&node.name), node.x, node.y))),
        ]
        .concat();
        if self.edges.is_empty() {
            // Without this key the text would be no exercise, and its other keys could not be found again.
            lines.push_str("edges:\n");
        }
        if !self.measured {
            keys.push("h");
            lines += &of_nodes("h", |node| (!node.h.is_empty()).then(|| format!("{}={}", name(&node.name), node.h)));
        }
        rewrite::replace(text, &keys, &lines)
    }
}

/// A key and its items, so many to a line.
fn section(key: &str, items: Vec<String>, per_line: usize) -> String {
    let lines: Vec<String> = items.chunks(per_line).map(|line| line.join(", ")).collect();
    match &lines[..] {
        [] => String::new(),
        [line] => format!("{key}: {line}\n"),
        _ => format!("{key}:\n  {}\n", lines.join("\n  ")),
    }
}

fn name(name: &str) -> String {
    if name.chars().all(char::is_alphanumeric) { name.to_string() } else { format!("\"{name}\"") }
}

/// Moves each point of a picture, where y runs down, to the nearest free point of the grid, where y runs up.
fn on_the_grid(points: &[Point]) -> Vec<(f64, f64)> {
    let range = |of: fn(&Point) -> f64| {
        let least = points.iter().map(of).fold(f64::INFINITY, f64::min);
        (least, (points.iter().map(of).fold(least, f64::max) - least).max(f64::EPSILON))
    };
    let ((left, width), (top, height)) = (range(|point| point.x), range(|point| point.y));
    let scale = (GRID.0 / width).min(GRID.1 / height) * (points.len() as f64 / 12.0).sqrt().max(1.0);
    let mut places: Vec<(f64, f64)> = Vec::new();
    for Point { x, y } in points {
        let mut place = (((x - left) * scale).round(), ((top + height - y) * scale).round());
        while places.contains(&place) {
            place.1 += 1.0;
        }
        places.push(place);
    }
    places
}
