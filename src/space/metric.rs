//! Distances between points, as an h.

use crate::number::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: Cost,
    pub y: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Manhattan,
    Euclidean,
    Chebyshev,
}

impl Distance {
    pub const ALL: [Distance; 3] = [Distance::Manhattan, Distance::Euclidean, Distance::Chebyshev];

    pub fn name(self) -> &'static str {
        match self {
            Distance::Manhattan => "Manhattan",
            Distance::Euclidean => "Euclidean",
            Distance::Chebyshev => "Chebyshev",
        }
    }
}

/// A distance, scaled and then rounded with halves going up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metric {
    pub distance: Distance,
    pub scale: Cost,
    pub decimals: u32,
}

impl Metric {
    pub fn new(distance: Distance) -> Metric {
        Metric { distance, scale: Cost::ONE, decimals: 2 }
    }

    pub fn to_nearest(&self, from: Point, goals: impl Iterator<Item = Point>) -> Option<Cost> {
        goals.map(|goal| self.size(from, goal)).min().map(|size| self.scaled(size))
    }

    pub fn between(&self, a: Point, b: Point) -> Cost {
        self.scaled(self.size(a, b))
    }

    /// The distance in millionths, or its square if it is Euclidean. This is enough to tell which goal is nearest.
    #[inline]
    fn size(&self, a: Point, b: Point) -> u128 {
        let gap = |a: Cost, b: Cost| u128::from(a.millionths().abs_diff(b.millionths()));
        let (dx, dy) = (gap(a.x, b.x), gap(a.y, b.y));
        match self.distance {
            Distance::Manhattan => dx + dy,
            Distance::Chebyshev => dx.max(dy),
            Distance::Euclidean => dx * dx + dy * dy,
        }
    }

    fn scaled(&self, size: u128) -> Cost {
        let scale = u128::from(self.scale.millionths().unsigned_abs());
        // In units of 1e-12. A floored root rounds as the true one does, as halves are whole units.
        let scaled = match self.distance {
            Distance::Euclidean => size.checked_mul(scale * scale).map_or_else(|| size.isqrt() * scale, u128::isqrt),
            _ => size * scale,
        };
        let unit = 10u128.pow(12 - self.decimals);
        let millionths = (scaled + unit / 2) / unit * (unit / 1_000_000);
        i64::try_from(millionths).map_or(Cost::INFINITE, Cost::from_millionths)
    }
}
