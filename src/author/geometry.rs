//! What makes a picture clear, in whole numbers.

/// A point's x and y.
pub type Spot = (i32, i32);

fn between(from: Spot, to: Spot) -> Spot {
    (to.0 - from.0, to.1 - from.1)
}

fn dot(a: Spot, b: Spot) -> i32 {
    a.0 * b.0 + a.1 * b.1
}

fn cross(a: Spot, b: Spot) -> i32 {
    a.0 * b.1 - a.1 * b.0
}

pub fn squared_distance(a: Spot, b: Spot) -> i32 {
    dot(between(a, b), between(a, b))
}

/// The straight-line distance, to the nearest whole number.
pub fn distance(a: Spot, b: Spot) -> i32 {
    ((4 * squared_distance(a, b)).isqrt() + 1) / 2
}

/// Whether two nodes leave room for their labels and an edge's cost.
pub fn are_apart(a: Spot, b: Spot) -> bool {
    squared_distance(a, b) >= 8
}

/// Whether an edge passes within one and a half units of a node that is not one of its ends.
pub fn grazes([from, to]: [Spot; 2], node: Spot) -> bool {
    let (edge, offset) = (between(from, to), between(from, node));
    let length = dot(edge, edge);
    (1..length).contains(&dot(edge, offset)) && 4 * cross(edge, offset).pow(2) < 9 * length
}

/// Whether two edges cross, or leave one node at under 27 degrees to each other.
pub fn clash(first: [Spot; 2], second: [Spot; 2]) -> bool {
    for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if first[a] == second[b] {
            let (one, other) = (between(first[a], first[1 - a]), between(second[b], second[1 - b]));
            return 2 * cross(one, other).abs() < dot(one, other);
        }
    }
    let parts = |[from, to]: [Spot; 2], ends: [Spot; 2]| {
        let [a, b] = ends.map(|end| cross(between(from, to), between(from, end)).signum());
        a * b < 0
    };
    parts(first, second) && parts(second, first)
}
