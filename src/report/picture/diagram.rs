//! Nodes and links with their labels: what a graph and a search tree have in common.

use std::collections::BTreeSet;

use super::drawing::{self, Drawing, Font, Ink, Pen, Shape};
use super::geometry::{Point, Rect, point};
use super::labels::Room;
use super::marks::{Look, Marks};
use super::routes;

const NODE_HEIGHT: f64 = 30.0;
/// Between a goal's two rings.
const RING: f64 = 3.5;
pub(super) const HEAD: f64 = 10.0;
const NUMBER: Font = Font { class: "label number", ink: Ink::Paper, size: 12.0, is_bold: true, is_italic: false };

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub name: String,
    /// Set beside it, as `h=5` is.
    pub note: Option<String>,
    /// Its place in the picking order.
    pub number: Option<usize>,
    pub is_goal: bool,
}

impl Node {
    pub fn size(&self) -> Point {
        let width = Font::NAME.measure(&self.name).x;
        let ring = if self.is_goal { 2.0 * RING } else { 0.0 };
        point(if width <= 23.0 { NODE_HEIGHT } else { width + 14.0 } + ring, NODE_HEIGHT + ring)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    pub label: Option<String>,
    pub is_one_way: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Diagram {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// The node that an arrow from nowhere points at.
    pub start: Option<usize>,
}

/// Where everything in a diagram goes.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub nodes: Vec<Rect>,
    /// From rim to rim.
    routes: Vec<Vec<Point>>,
    labels: Vec<Shape>,
    /// How much the positions were stretched to make room.
    pub stretch: f64,
}

impl Diagram {
    /// Spreads the nodes out from `at` until every label has a place of its own. `None` if no page is that large.
    pub fn plan(&self, at: &[Point]) -> Option<Plan> {
        let extent = Rect::around(at.iter().copied()).size;
        let stretches = std::iter::successors(Some(1.0), |stretch| Some(stretch * 1.12)).take(16);
        let mut plans = stretches
            .take_while(|&stretch| drawing::is_legible(extent * stretch))
            .filter_map(|stretch| self.plan_at(at, stretch))
            .take_while(|(plan, _)| Drawing::new(self.shapes(plan, &Marks::default())).is_legible());
        let first = plans.next()?;
        // A little more room is worth it if no line then runs through a label.
        let neater = if first.1 { None } else { plans.take(4).find(|plan| plan.1) };
        Some(neater.unwrap_or(first).0)
    }

    /// With whether every label is clear of every line but its own.
    fn plan_at(&self, at: &[Point], stretch: f64) -> Option<(Plan, bool)> {
        let nodes: Vec<Rect> =
            self.nodes.iter().zip(at).map(|(node, &at)| Rect { centre: at * stretch, size: node.size() }).collect();
        if (0..nodes.len()).any(|a| nodes[..a].iter().any(|b| nodes[a].grown(4.0).overlaps(*b))) {
            return None;
        }
        let routes = routes::of(&self.links, &nodes)?;
        let (mut room, mut labels) = (Room::new(&nodes, &routes), Vec::new());
        for (_, route) in self.links.iter().zip(&routes).filter(|(link, _)| link.is_one_way) {
            room.keep_clear(route);
        }
        if let Some(start) = self.start {
            let (tail, tip) = room.arrow_to(start)?;
            labels.extend(arrow(vec![tail, tip], Pen::line("start", Ink::Text, 1.8), true));
        }
        for (index, label) in self.links.iter().enumerate().filter_map(|(at, link)| Some((at, link.label.as_ref()?))) {
            let area = room.on_route(index, Font::COST.measure(label) + point(5.0, 1.0))?;
            labels.extend([Shape::Box(area, 4.0, Pen::PATCH), Shape::label(area.centre, label, Font::COST)]);
        }
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(number) = node.number.map(|number| number.to_string()) {
                let area = room.beside(index, NUMBER.measure(&number) + point(7.0, 2.0), point(-0.8, -0.6))?;
                labels.push(Shape::Box(area, 2.0, Pen::solid("number", Ink::Text)));
                labels.push(Shape::label(area.centre, number, NUMBER));
            }
        }
        for (index, note) in self.nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node.note.as_ref()?))) {
            // The leaves of a tree have no room above, between their lines.
            let is_a_leaf = self.links.iter().filter(|link| link.from == index || link.to == index).count() == 1;
            let way = match self.start {
                Some(start) if start == index || !is_a_leaf => point(0.0, -1.0),
                Some(_) => point(0.0, 1.0),
                None => point(0.3, 0.95),
            };
            let area = room.beside(index, Font::NOTE.measure(note) + point(2.0, 0.0), way)?;
            labels.extend([Shape::Box(area, 4.0, Pen::PATCH), Shape::label(area.centre, note, Font::NOTE)]);
        }
        let is_neat = room.is_neat;
        Some((Plan { nodes, routes, labels, stretch }, is_neat))
    }

    pub fn shapes(&self, plan: &Plan, marks: &Marks) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (link, route) in self.links.iter().zip(&plan.routes) {
            let (forth, back) = ((link.from, link.to), (link.to, link.from));
            let is_in = |pairs: &BTreeSet<_>| [pairs.contains(&forth), !link.is_one_way && pairs.contains(&back)];
            let pointers = is_in(&marks.pointers);
            let pen = match (is_in(&marks.steps).contains(&true), pointers.contains(&true)) {
                (true, _) => Pen::PATH,
                (_, true) => Pen::POINTER,
                _ => Pen::EDGE,
            };
            shapes.extend(arrow(route.clone(), pen, link.is_one_way));
            let ends = [(route[0], route[1]), (route[route.len() - 1], route[route.len() - 2])];
            for ((tip, next), _) in ends.into_iter().zip(pointers).filter(|end| end.1) {
                shapes.push(Shape::head(tip, (tip - next).unit(), HEAD + 1.0, Pen::POINTER_HEAD));
            }
        }
        for (index, (node, &area)) in self.nodes.iter().zip(&plan.nodes).enumerate() {
            let look = marks.look(index);
            shapes.push(Shape::pill(area, look.pen()));
            if node.is_goal {
                shapes.push(Shape::pill(area.grown(-RING - 0.5), Pen::line("goal", look.font().ink, 1.1)));
            }
            shapes.push(Shape::label(area.centre, &node.name, look.font()));
            if look == Look::Dropped {
                let slash = point(0.8, -0.6);
                shapes.push(Shape::Line(
                    vec![area.rim_towards(slash), area.rim_towards(slash * -1.0)],
                    Pen { fill: None, ..look.pen() },
                ));
            }
        }
        shapes.extend(plan.labels.iter().cloned());
        shapes
    }
}

/// A line that stops short of its head, if it has one, so that the tip stays sharp.
pub(super) fn arrow(mut points: Vec<Point>, pen: Pen, has_head: bool) -> Vec<Shape> {
    let (tip, length) = (points[points.len() - 1], HEAD + pen.width - 1.0);
    if !has_head {
        return vec![Shape::Line(points, pen)];
    }
    while points.len() > 1 && (tip - points[points.len() - 1]).length() < length {
        points.pop();
    }
    let way = (tip - points[points.len() - 1]).unit();
    points.push(tip - way * (length - 1.0));
    vec![
        Shape::Line(points, pen),
        Shape::head(tip, way, length, Pen { fill: pen.stroke, ..Pen::solid("head", Ink::Text) }),
    ]
}
