//! A graph as a diagram: at its own coordinates, as a tidy tree, or by the seeded layout.

use std::sync::OnceLock;

use super::diagram::{Diagram, Link, Node, Plan};
use super::drawing::{Drawing, Font, Ink, Pen, Shape};
use super::geometry::{Point, Rect, point};
use super::marks::Marks;
use super::{MOST_NODES, stress, tidy};
use crate::space::{Carried, Graph, Space, World};

const MOST_EDGES: usize = 120;
const FEW_NODES: usize = 10;
/// How many layouts are tried before a graph is found too crowded to draw.
const SEEDS: u64 = 3;
/// Squared paper is drawn behind a map of at most this many units each way.
const MOST_SQUARES: f64 = 30.0;

#[derive(Debug)]
pub(super) struct Map {
    diagram: Diagram,
    /// The exercise's own coordinates, if every node has them, with y downwards.
    given: Option<Vec<Point>>,
    /// Whether h is measured from them.
    is_to_scale: bool,
    /// With the squared paper behind it.
    plan: OnceLock<Option<(Plan, Vec<Shape>)>>,
}

impl Map {
    /// `None` if it is too large.
    pub fn of(world: &World, shows_h: bool) -> Option<Map> {
        let mut map = Map::of_graph(world.graph()?, shows_h)?;
        if let World::Carried(carried) = world {
            map.add_things(carried);
        }
        Some(map)
    }

    pub fn of_graph(graph: &Graph, shows_h: bool) -> Option<Map> {
        if graph.names().len() > MOST_NODES || graph.roads().len() > MOST_EDGES || graph.names().is_empty() {
            return None;
        }
        let node = |node| Node {
            name: graph.label(node),
            note: graph.h(node).filter(|_| shows_h).map(|h| format!("h={h}")),
            number: None,
            is_goal: graph.is_goal(node),
        };
        let links = graph.roads().iter().map(|road| Link {
            from: road.from.index(),
            to: road.to.index(),
            label: graph.weighted.then(|| road.cost.to_string()),
            is_one_way: !road.two_way,
        });
        let given = |node: crate::space::State| {
            graph.at.get(node.index()).copied().flatten().map(|at| point(at.x.to_f64(), -at.y.to_f64()))
        };
        Some(Map {
            diagram: Diagram {
                nodes: graph.nodes().map(node).collect(),
                links: links.collect(),
                start: Some(graph.start.index()),
            },
            given: graph.nodes().map(given).collect(),
            is_to_scale: graph.metric.is_some(),
            plan: OnceLock::new(),
        })
    }

    fn add_things(&mut self, carried: &Carried) {
        let add = |words: &mut Option<String>, verb: &str, things: u32| {
            if things != 0 {
                let before = words.take().map_or(String::new(), |before| before + ", ");
                *words = Some(format!("{before}{verb} {}", carried.names_of(things).join("+")));
            }
        };
        for (place, node) in carried.map.nodes().zip(&mut self.diagram.nodes) {
            add(&mut node.note, "gives", carried.gives.get(&place).copied().unwrap_or(0));
            for &(_, needs) in carried.goals.iter().filter(|goal| goal.0 == place) {
                node.is_goal = true;
                add(&mut node.note, "goal with", needs);
            }
        }
        for (road, link) in carried.map.roads().iter().zip(&mut self.diagram.links) {
            add(&mut link.label, "needs", carried.edge_needs.get(&(road.from, road.to)).copied().unwrap_or(0));
        }
    }

    pub fn positions(&self) -> Option<Vec<Point>> {
        let corner = self.draw(&Marks::default())?.frame.low();
        Some(self.plan()?.0.nodes.iter().map(|node| node.centre - corner).collect())
    }

    pub fn draw(&self, marks: &Marks) -> Option<Drawing> {
        let (plan, paper) = self.plan()?;
        Some(Drawing::new([paper.clone(), self.diagram.shapes(plan, marks)].concat()))
    }

    fn plan(&self) -> Option<&(Plan, Vec<Shape>)> {
        let as_a_tree = || self.diagram.plan(&tidy::layout(&self.diagram, self.diagram.start?)?);
        let laid_out = || Some((as_a_tree().or_else(|| (0..SEEDS).find_map(|seed| self.by_stress(seed)))?, Vec::new()));
        self.plan.get_or_init(|| self.as_given().or_else(laid_out)).as_ref()
    }

    fn as_given(&self) -> Option<(Plan, Vec<Shape>)> {
        let given = self.given.as_ref()?;
        let frame = Rect::around(given.iter().copied());
        let gaps = (0..given.len()).flat_map(|a| given[..a].iter().map(move |&b| (given[a] - b).length()));
        let nearest = gaps.reduce(f64::min).filter(|&gap| gap > 0.0)?;
        // A small graph leaves room on its page for the table, and a large one needs the room itself.
        let room = if given.len() <= FEW_NODES { point(440.0, 210.0) } else { point(570.0, 400.0) };
        let unit = (room.x / frame.size.x).min(room.y / frame.size.y).min(100.0 / nearest);
        let plan = self.diagram.plan(&given.iter().map(|&at| (at - frame.low()) * unit).collect::<Vec<_>>())?;
        let is_squared = self.is_to_scale
            && frame.size.x.max(frame.size.y) <= MOST_SQUARES
            && given.iter().all(|at| at.x.fract() == 0.0 && at.y.fract() == 0.0);
        let paper = if is_squared { squared_paper(frame.size, unit * plan.stretch) } else { Vec::new() };
        Some((plan, paper))
    }

    fn by_stress(&self, seed: u64) -> Option<Plan> {
        let Diagram { nodes, links, start } = &self.diagram;
        let goal = nodes.iter().position(|node| node.is_goal).or(*start)?;
        let at = stress::layout(nodes.len(), links.iter().map(|link| (link.from, link.to)), (*start)?, goal, seed);
        // Long names and labels need more room across than down.
        let names = nodes.iter().map(|node| node.size().x).sum::<f64>() / nodes.len() as f64;
        let labels = links.iter().filter_map(|link| link.label.as_ref()).map(|label| Font::COST.measure(label).x);
        let across = 80.0 + names + labels.fold(0.0, f64::max) / 2.0;
        let fitted = |at: &[Point]| {
            let size = Rect::around(at.iter().copied()).size;
            let squeeze = (580.0 / (size.x * across)).clamp(0.5, 1.0);
            self.diagram.plan(&at.iter().map(|at| point(at.x * across * squeeze, at.y * 80.0)).collect::<Vec<_>>())
        };
        // A page is taller than it is wide, so what will not fit across may fit downwards.
        fitted(&at).or_else(|| fitted(&at.iter().map(|at| point(at.y, at.x)).collect::<Vec<_>>()))
    }
}

/// A faint line at each whole coordinate, so that distances can be counted.
fn squared_paper(size: Point, unit: f64) -> Vec<Shape> {
    let line =
        |from: Point, to: Point| Shape::Line(vec![from * unit, to * unit], Pen::line("squares", Ink::Shade, 0.8));
    let down = (0..=size.x as u32).map(f64::from).map(|x| line(point(x, 0.0), point(x, size.y)));
    down.chain((0..=size.y as u32).map(f64::from).map(|y| line(point(0.0, y), point(size.x, y)))).collect()
}
