//! Points, rectangles and segments.

use std::ops::{Add, Mul, Sub};

/// In pixels, with y downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    pub(super) fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn unit(self) -> Point {
        self * (1.0 / self.length().max(1e-9))
    }

    /// Turned a quarter of the way round.
    pub(super) fn normal(self) -> Point {
        point(self.y, -self.x)
    }

    /// Turned as far as the unit vector `by` is from the x axis.
    pub(super) fn turned(self, by: Point) -> Point {
        point(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)
    }

    pub(super) fn towards(self, other: Point, share: f64) -> Point {
        self + (other - self) * share
    }

    pub(super) fn distance_to_segment(self, from: Point, to: Point) -> f64 {
        let way = to - from;
        let share = ((self - from).dot(way) / way.dot(way).max(1e-9)).clamp(0.0, 1.0);
        (self - from.towards(to, share)).length()
    }
}

/// Unit vectors 15 degrees apart, the first along the x axis.
pub(super) fn directions() -> impl Iterator<Item = Point> {
    const STEP: Point = point(0.965_925_826_289_068_3, 0.258_819_045_102_520_74);
    std::iter::successors(Some(point(1.0, 0.0)), |way| Some(way.turned(STEP))).take(24)
}

pub(super) fn segments_cross(a: Point, b: Point, c: Point, d: Point) -> bool {
    let side =
        |from: Point, to: Point, at: Point| (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

/// The item with the least cost, and the first of those that tie.
pub(super) fn cheapest<T>(items: impl IntoIterator<Item = (f64, T)>) -> Option<T> {
    items.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|item| item.1)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub centre: Point,
    /// The width and the height.
    pub size: Point,
}

impl Rect {
    /// The least that holds all the points.
    pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Rect {
        let widen = |(low, high): (Point, Point), (at, _): (Point, Point)| {
            (point(low.x.min(at.x), low.y.min(at.y)), point(high.x.max(at.x), high.y.max(at.y)))
        };
        let (low, high) = points.into_iter().map(|at| (at, at)).reduce(widen).unwrap_or_default();
        Rect { centre: low.towards(high, 0.5), size: high - low }
    }

    /// The top left corner.
    pub fn low(self) -> Point {
        self.centre - self.size * 0.5
    }

    /// The bottom right corner.
    pub fn high(self) -> Point {
        self.centre + self.size * 0.5
    }

    pub(super) fn grown(self, margin: f64) -> Rect {
        Rect { size: self.size + point(margin, margin) * 2.0, ..self }
    }

    pub fn overlaps(self, other: Rect) -> bool {
        (self.centre.x - other.centre.x).abs() * 2.0 < self.size.x + other.size.x
            && (self.centre.y - other.centre.y).abs() * 2.0 < self.size.y + other.size.y
    }

    pub(super) fn meets_segment(self, from: Point, to: Point) -> bool {
        let (way, off) = (to - from, self.centre - from);
        (off.x * 2.0 - way.x).abs() < self.size.x + way.x.abs()
            && (off.y * 2.0 - way.y).abs() < self.size.y + way.y.abs()
            && (off.x * way.y - off.y * way.x).abs() * 2.0 < self.size.x * way.y.abs() + self.size.y * way.x.abs()
    }

    /// The line down the middle of the pill that fills it, whose radius is half its height.
    pub(super) fn spine(self) -> (Point, Point) {
        let half = point((self.size.x - self.size.y).max(0.0) / 2.0, 0.0);
        (self.centre - half, self.centre + half)
    }

    /// How far a point is outside the pill that fills it.
    pub(super) fn clearance(self, at: Point) -> f64 {
        let (left, right) = self.spine();
        at.distance_to_segment(left, right) - self.size.y / 2.0
    }

    /// Where the way from `inside` to `outside` leaves the pill.
    pub(super) fn rim(self, mut inside: Point, mut outside: Point) -> Point {
        for _ in 0..14 {
            let middle = inside.towards(outside, 0.5);
            *(if self.clearance(middle) < 0.0 { &mut inside } else { &mut outside }) = middle;
        }
        outside
    }

    /// The point of the pill's rim in this direction from its centre.
    pub(super) fn rim_towards(self, way: Point) -> Point {
        self.rim(self.centre, self.centre + way * self.size.x)
    }
}
