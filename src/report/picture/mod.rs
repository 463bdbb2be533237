//! Pictures of problems and searches.
//!
//! A [`Picture`] only says what is to be shown, so a document can hold any number of them for nothing.
//! Layout waits for [`Picture::draw`], which gives a [`Drawing`]: plain shapes that SVG and TikZ both
//! set down as they are. It uses no arithmetic but `+ - * /` and square roots, which every platform
//! rounds alike.

mod boards;
mod diagram;
mod drawing;
mod geometry;
mod labels;
mod map;
mod marks;
mod routes;
mod squares;
mod stress;
mod tidy;
mod tree;

use std::sync::Arc;

pub use drawing::{Drawing, Font, Ink, Pen, Shape};
pub use geometry::{Point, Rect};

use crate::search::{Row, Run};
use crate::space::{Graph, Grid, Space, State, World};
use boards::Board;
use map::Map;
use marks::Marks;
use tree::SearchTree;

/// The most nodes of a graph or a search tree that are drawn.
pub const MOST_NODES: usize = 60;

/// What is to be shown.
///
/// ```
/// use tracemark::report::{picture::Picture, render::svg};
///
/// let exercise = tracemark::Exercise::parse("start: S\ngoal: G\nedges: S - A 1, A - G 2")?;
/// let world = exercise.parts[0].world.as_ref().unwrap();
/// let drawing = Picture::of(world, true).and_then(|picture| picture.draw()).unwrap();
/// assert!(svg(&drawing, "Three nodes in a row").starts_with("<svg"));
/// # Ok::<(), tracemark::Errors>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture(Subject);

#[derive(Clone, Debug)]
enum Subject {
    Map(Arc<Map>, Marks),
    Grid(Arc<Grid>, Marks),
    Boards(Vec<Board>),
    Tree(SearchTree),
    TooLarge,
}

impl Picture {
    /// The problem: a graph, a grid, or the start and the goals of jugs or tiles. Numbers have no picture.
    pub fn of(world: &World, shows_h: bool) -> Option<Picture> {
        Some(Picture(match world {
            World::Graph(_) | World::Carried(_) => {
                Map::of(world, shows_h).map_or(Subject::TooLarge, |map| Subject::Map(Arc::new(map), Marks::default()))
            }
            World::Grid(grid) if squares::fits(grid) => Subject::Grid(Arc::new(grid.clone()), Marks::default()),
            World::Grid(_) => Subject::TooLarge,
            World::Jugs(_) | World::Tiles(_) => Subject::Boards(boards::ends(world)),
            World::Numbers(_) => return None,
        }))
    }

    /// This problem with a path on it. A graph's layout is shared, not worked out again.
    pub fn with_path(&self, world: &World, path: &[State]) -> Picture {
        match self.0 {
            Subject::Boards(_) => Picture(boards::along(world, path).map_or(Subject::TooLarge, Subject::Boards)),
            _ => self.marked(|| Marks::of_path(world, path)),
        }
    }

    /// This problem as it stands after the last of `rows`, which are all the rows so far. OPEN is dashed,
    /// CLOSED is shaded, the pick is solid, and a hollow arrow points to each parent. Nothing moves from
    /// one row to the next. Jugs and tiles stay as they are: their [`Picture::tree`] shows the search.
    pub fn after(&self, world: &World, rows: &[Row]) -> Picture {
        self.marked(|| Marks::after(world, rows))
    }

    fn marked(&self, marks: impl FnOnce() -> Marks) -> Picture {
        Picture(match &self.0 {
            Subject::Map(map, _) => Subject::Map(Arc::clone(map), marks()),
            Subject::Grid(grid, _) => Subject::Grid(Arc::clone(grid), marks()),
            other => other.clone(),
        })
    }

    /// The tree of parent pointers after the last of `rows`, numbered in picking order. Where the search
    /// deepens, it is that of the last row's pass.
    pub fn tree(space: &dyn Space, run: &Run, rows: &[Row]) -> Picture {
        Picture(SearchTree::after(space, run, rows).map_or(Subject::TooLarge, Subject::Tree))
    }

    /// Sentences on how to read the nodes that are marked, each with a space before it.
    pub fn legend(&self) -> String {
        match &self.0 {
            Subject::Map(_, marks) | Subject::Grid(_, marks) | Subject::Tree(SearchTree { marks, .. }) => {
                marks.legend()
            }
            Subject::Boards(_) | Subject::TooLarge => String::new(),
        }
    }

    /// Whether it is known, without any layout, to be too large to draw.
    pub fn is_too_large(&self) -> bool {
        matches!(self.0, Subject::TooLarge)
    }

    /// Lays it out. `None` if it could not be read on a page.
    pub fn draw(&self) -> Option<Drawing> {
        match &self.0 {
            Subject::Map(map, marks) => map.draw(marks),
            Subject::Grid(grid, marks) => Some(squares::draw(grid, marks)),
            Subject::Boards(boards) => boards::draw(boards),
            Subject::Tree(tree) => tree.draw(),
            Subject::TooLarge => None,
        }
    }
}

/// The centre of each node in the graph's picture, in label order, in pixels with y downwards.
pub fn positions(graph: &Graph) -> Option<Vec<Point>> {
    Map::of_graph(graph, true)?.positions()
}
