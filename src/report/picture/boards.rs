//! States of jugs and tiles, side by side.

use super::drawing::{Drawing, Font, Ink, Pen, Shape};
use super::geometry::{Point, Rect, point};
use crate::space::{Jugs, State, World, label};

const MOST_BOARDS: usize = 24;
const TILE: f64 = 26.0;
const JUG: Point = point(28.0, 64.0);
const GAP: f64 = 34.0;
const LINE: f64 = 720.0;

/// One state, under a word or two.
#[derive(Clone, Debug)]
pub(super) struct Board {
    title: String,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    /// The tiles row by row, and how many make a row.
    Tiles(Vec<u32>, usize),
    /// Each jug's size, and what it holds if that matters.
    Jugs(Vec<(u32, Option<u32>)>),
}

fn jugs(jugs: &Jugs, amounts: impl IntoIterator<Item = Option<u32>>) -> Contents {
    Contents::Jugs(jugs.sizes.iter().copied().zip(amounts).collect())
}

fn contents(world: &World, state: State) -> Option<Contents> {
    match world {
        World::Tiles(tiles) => Some(Contents::Tiles(tiles.board(state).collect(), tiles.columns)),
        World::Jugs(all) => {
            Some(jugs(all, label::digits(&world.space().label(state), all.sizes.len())?.into_iter().map(Some)))
        }
        _ => None,
    }
}

/// The start and each goal.
pub(super) fn ends(world: &World) -> Vec<Board> {
    let goals: Vec<Contents> = match world {
        World::Tiles(tiles) => tiles.goals.iter().take(MOST_BOARDS).filter_map(|&goal| contents(world, goal)).collect(),
        World::Jugs(all) => all.goals.iter().take(MOST_BOARDS).map(|goal| jugs(all, goal.iter().copied())).collect(),
        _ => Vec::new(),
    };
    let start = contents(world, world.space().start()).map(|start| ("Start", start));
    let all = start.into_iter().chain(goals.into_iter().map(|goal| ("Goal", goal)));
    all.map(|(title, contents)| Board { title: title.to_string(), contents }).collect()
}

/// Each state of a path, under the move that leads to it. `None` if there are too many.
pub(super) fn along(world: &World, path: &[State]) -> Option<Vec<Board>> {
    let moves = world.space().moves(Some(path).filter(|path| path.len() <= MOST_BOARDS)?)?;
    let titles = ["Start".to_string()].into_iter().chain(moves);
    titles.zip(path).map(|(title, &state)| Some(Board { title, contents: contents(world, state)? })).collect()
}

pub(super) fn draw(boards: &[Board]) -> Option<Drawing> {
    let size = match &boards.first().filter(|_| boards.len() <= MOST_BOARDS)?.contents {
        Contents::Tiles(tiles, columns) => point(*columns as f64, (tiles.len() / columns) as f64) * TILE,
        Contents::Jugs(jugs) => point(jugs.len() as f64 * (JUG.x + 8.0) - 8.0, JUG.y + 48.0),
    };
    let in_a_line = ((LINE / (size.x + GAP)) as usize).max(1);
    let mut shapes = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        let corner =
            point((index % in_a_line) as f64 * (size.x + GAP), (index / in_a_line) as f64 * (size.y + GAP + 6.0));
        shapes.push(Shape::label(corner + point(size.x / 2.0, -14.0), &board.title, Font::NAME));
        match &board.contents {
            Contents::Tiles(tiles, columns) => draw_tiles(tiles, *columns, corner, &mut shapes),
            Contents::Jugs(jugs) => draw_jugs(jugs, corner, &mut shapes),
        }
    }
    Some(Drawing::new(shapes)).filter(Drawing::is_legible)
}

fn draw_tiles(tiles: &[u32], columns: usize, corner: Point, shapes: &mut Vec<Shape>) {
    for (square, &tile) in tiles.iter().enumerate() {
        let centre = corner + point((square % columns) as f64 + 0.5, (square / columns) as f64 + 0.5) * TILE;
        let pen = Pen::line("tile", Ink::Text, 1.0).filled(if tile == 0 { Ink::Shade } else { Ink::Paper });
        shapes.push(Shape::Box(Rect { centre, size: point(TILE, TILE) }, 0.0, pen));
        shapes.extend((tile > 0).then(|| Shape::label(centre, tile.to_string(), Font::COST)));
    }
}

fn draw_jugs(jugs: &[(u32, Option<u32>)], corner: Point, shapes: &mut Vec<Shape>) {
    let largest = f64::from(jugs.iter().map(|jug| jug.0).max().unwrap_or(1).max(1));
    for (jug, &(size, amount)) in jugs.iter().enumerate() {
        let left = corner + point(jug as f64 * (JUG.x + 8.0), JUG.y + 14.0);
        let (right, up) = (left + point(JUG.x, 0.0), |amount: u32| point(0.0, -JUG.y * f64::from(amount) / largest));
        let water = amount.filter(|&amount| amount > 0).map(|amount| Rect::around([left + up(amount), right]));
        let under = |depth: f64| left + point(JUG.x / 2.0, depth);
        shapes
            .extend(water.map(|water| Shape::Box(water, 0.0, Pen::line("water", Ink::Faint, 0.6).filled(Ink::Shade))));
        shapes.extend([
            Shape::Line(vec![left + up(size), left, right, right + up(size)], Pen::line("jug", Ink::Text, 1.5)),
            Shape::label(under(11.0), amount.map_or("?".to_string(), |amount| amount.to_string()), Font::COST),
            Shape::label(under(27.0), Jugs::letter(jug), Font::NOTE),
            Shape::label(under(-8.0) + up(size), size.to_string(), Font::SCALE),
        ]);
    }
}
