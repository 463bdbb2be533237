//! Finds each label a place where it covers no node and no other label.

use super::diagram::HEAD;
use super::geometry::{Point, Rect, cheapest, directions, point};
use super::routes::along;

const START_ARROW: f64 = 26.0;
/// The cost of a line through a label, beside which every preference is small.
const CROSSED: f64 = 100.0;

/// What has been placed so far.
pub(super) struct Room<'a> {
    nodes: &'a [Rect],
    routes: &'a [Vec<Point>],
    /// Around each route.
    extents: Vec<Rect>,
    taken: Vec<Rect>,
    /// Whether no line runs through a label that is not its own.
    pub is_neat: bool,
}

impl<'a> Room<'a> {
    pub fn new(nodes: &'a [Rect], routes: &'a [Vec<Point>]) -> Room<'a> {
        let extents = routes.iter().map(|route| Rect::around(route.iter().copied())).collect();
        Room { nodes, routes, extents, taken: Vec::new(), is_neat: true }
    }

    /// Keeps labels off the arrowhead at the end of a route.
    pub fn keep_clear(&mut self, route: &[Point]) {
        let tip = route[route.len() - 1];
        let centre = tip + (route[route.len() - 2] - tip).unit() * (HEAD * 0.6);
        self.taken.push(Rect { centre, size: point(HEAD, HEAD) });
    }

    /// The tail and the tip of an arrow from nowhere, from the left if that side is free.
    pub fn arrow_to(&mut self, node: usize) -> Option<(Point, Point)> {
        let pieces = |(tail, tip): (Point, Point)| {
            [0.1, 0.35, 0.65].map(|share| Rect { centre: tail.towards(tip, share), size: point(8.0, 8.0) })
        };
        let arrow = cheapest(directions().filter_map(|way| {
            let tip = self.nodes[node].rim_towards(way);
            let arrow = (tip + way * START_ARROW, tip);
            let costs = pieces(arrow).into_iter().map(|piece| self.crossings(piece, None));
            Some((costs.sum::<Option<f64>>()? + way.x, arrow))
        }))?;
        self.taken.extend(pieces(arrow));
        Some(arrow)
    }

    /// A place on a route, as near its middle as is free. A short route has its label at one side.
    pub fn on_route(&mut self, index: usize, size: Point) -> Option<Rect> {
        let route = &self.routes[index];
        let (chord, middle) = (route[route.len() - 1] - route[0], along(route, 0.5));
        let is_a_loop = (middle - route[0]).length() > chord.length();
        let side = if is_a_loop {
            (middle - route[0].towards(route[route.len() - 1], 0.5)).unit()
        } else {
            chord.unit().normal()
        };
        let aside = side * ((side.x.abs() * size.x + side.y.abs() * size.y) / 2.0 + 1.0);
        // A label must leave enough of its line showing.
        let hides_it =
            is_a_loop || chord.length() < (side.y.abs() * size.x + side.x.abs() * size.y).min(size.length()) + 16.0;
        let offsets = [(if hides_it { 9.0 } else { 0.0 }, Point::default()), (2.0, aside), (2.5, aside * -1.0)];
        let shares = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82];
        let places = shares.into_iter().flat_map(|share: f64| {
            offsets.map(|(cost, offset)| {
                (cost + (share - 0.5).abs() * 5.0, Rect { centre: along(route, share) + offset, size })
            })
        });
        self.take(places.collect(), Some(index))
    }

    /// A place that touches a node and is plainly nearer to it than to any other.
    pub fn beside(&mut self, index: usize, size: Point, preferred: Point) -> Option<Rect> {
        let node = self.nodes[index];
        let place = |way: Point| {
            let mut centres = (0..).map(|step| node.rim_towards(way) + way * (size.y / 2.0 + f64::from(step) * 2.0));
            let area = Rect { centre: centres.find(|&centre| gap(node, Rect { centre, size }) > 2.0)?, size };
            let is_confusable = self.nodes.iter().any(|&other| other != node && gap(other, area) < 11.0);
            let is_cramped = self.taken.iter().any(|other| other.overlaps(area.grown(5.0)));
            (!is_confusable).then_some((f64::from(u8::from(is_cramped)) * 2.0 + 1.0 - way.dot(preferred), area))
        };
        self.take(directions().filter_map(place).collect(), None)
    }

    fn take(&mut self, places: Vec<(f64, Rect)>, own_route: Option<usize>) -> Option<Rect> {
        let costed = places.into_iter().filter_map(|(cost, area)| {
            let crossings = self.crossings(area, own_route)?;
            Some((cost + crossings, (area, crossings)))
        });
        let (area, crossings) = cheapest(costed)?;
        // A cost that lies on two lines could belong to either.
        if crossings >= CROSSED && own_route.is_some() {
            return None;
        }
        self.is_neat &= crossings < CROSSED;
        self.taken.push(area);
        Some(area)
    }

    /// The cost of the lines through an area or near it. `None` if it is not free.
    fn crossings(&self, area: Rect, own_route: Option<usize>) -> Option<f64> {
        let is_taken = self.taken.iter().any(|other| other.overlaps(area.grown(1.0)))
            || self.nodes.iter().any(|&node| node.overlaps(area.grown(2.0)) && gap(node, area) < 1.0);
        let (close, near) = (area.grown(1.0), area.grown(6.0));
        let cost = |index: usize| {
            let meets = |area: Rect| self.routes[index].windows(2).any(|piece| area.meets_segment(piece[0], piece[1]));
            match Some(index) != own_route && near.overlaps(self.extents[index]) && meets(near) {
                true if meets(close) => CROSSED,
                true => 1.5,
                false => 0.0,
            }
        };
        (!is_taken).then(|| (0..self.routes.len()).map(cost).sum())
    }
}

/// The distance from a node's pill to a rectangle.
fn gap(node: Rect, area: Rect) -> f64 {
    let apart = |offset: f64, reach: f64| (offset.abs() - reach / 2.0).max(0.0);
    let offset = node.centre - area.centre;
    point(apart(offset.x, area.size.x + node.size.x - node.size.y), apart(offset.y, area.size.y)).length()
        - node.size.y / 2.0
}
