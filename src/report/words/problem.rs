//! A problem in a line, so that a mistyped graph is not taken for a mistaken trace.

use super::{count, or, rules};
use crate::exercise::Part;
use crate::space::{Graph, Metric, Space, TileCount, World};

/// The problem as it was read, and the rules in force.
pub fn as_read(part: &Part) -> String {
    let problem = part.world.as_ref().map_or("theory questions".to_string(), summary);
    format!("{problem}. {}.", rules::in_force(&part.conventions))
}

pub fn summary(world: &World) -> String {
    let space = world.space();
    let labels = |goals: &[crate::space::State]| space.labels(goals);
    let (what, goals) = match world {
        World::Graph(graph) => (map(graph), labels(&graph.goals().collect::<Vec<_>>())),
        World::Carried(carried) => {
            let goal = |&(place, needs): &(_, u32)| {
                [carried.map.name(place)].into_iter().chain(carried.names_of(needs)).collect::<Vec<_>>().join(" with ")
            };
            (
                format!("{}, {} to carry", map(&carried.map), count(carried.things.len(), "thing")),
                carried.goals.iter().map(goal).collect(),
            )
        }
        World::Jugs(jugs) => {
            let sizes: Vec<String> = jugs.sizes.iter().map(u32::to_string).collect();
            (
                format!("jugs of {}{}", super::and(&sizes), if jugs.tap { ", with a tap" } else { "" }),
                jugs.goals.iter().map(|goal| jugs.goal_label(goal)).collect(),
            )
        }
        World::Grid(grid) => (
            format!("a {} by {} grid with {} steps", grid.rows(), grid.columns, if grid.diagonals { 8 } else { 4 }),
            labels(&grid.goals),
        ),
        World::Numbers(numbers) => (
            format!(
                "numbers with the moves {}",
                super::and(&numbers.moves.iter().map(ToString::to_string).collect::<Vec<_>>())
            ),
            labels(&numbers.goals),
        ),
        World::Tiles(tiles) => (format!("{} by {} sliding tiles", tiles.rows, tiles.columns), labels(&tiles.goals)),
    };
    let estimate = estimate(world).map_or(String::new(), |estimate| format!(", h is {estimate}"));
    format!("{what}, from {} to {}{estimate}", space.label(space.start()), or(&goals))
}

fn map(graph: &Graph) -> String {
    let one_way = graph.roads().iter().filter(|road| !road.two_way).count();
    let edges = match (graph.roads().len() - one_way, one_way) {
        (two_way, 0) => count(two_way, "two-way edge"),
        (0, one_way) => count(one_way, "one-way edge"),
        (two_way, one_way) => format!("{two_way} two-way and {}", count(one_way, "one-way edge")),
    };
    format!("{}, {edges}", count(graph.dense_states(), "node"))
}

/// How h is computed, where it is not listed.
pub fn estimate(world: &World) -> Option<String> {
    match world {
        World::Tiles(tiles) => tiles.estimate.map(|estimate| match estimate {
            TileCount::Misplaced => "the number of misplaced tiles".to_string(),
            TileCount::Manhattan => "the sum of the tiles' Manhattan distances".to_string(),
        }),
        _ => world.metric().map(distance),
    }
}

pub fn distance(metric: Metric) -> String {
    let scale =
        if metric.scale == crate::number::Cost::ONE { String::new() } else { format!("{} times ", metric.scale) };
    format!("{scale}the {} distance", metric.distance.name())
}
