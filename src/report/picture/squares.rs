//! A grid, with its rows and columns numbered.

use super::drawing::{self, Drawing, Font, Ink, Pen, Shape};
use super::geometry::{Rect, point};
use super::marks::{Look, Marks};
use crate::space::{Grid, Space, Square, State};

const SIDE: f64 = 34.0;

pub(super) fn fits(grid: &Grid) -> bool {
    drawing::is_legible(point(grid.columns as f64 + 1.0, grid.rows() as f64 + 1.0) * SIDE)
}

pub(super) fn draw(grid: &Grid, marks: &Marks) -> Drawing {
    let centre = |square: usize| point((square % grid.columns) as f64, (square / grid.columns) as f64) * SIDE;
    let area = |square: usize| Rect { centre: centre(square), size: point(SIDE, SIDE) };
    let (mut shapes, mut labels) = (Vec::new(), Vec::new());
    for (index, &square) in grid.squares.iter().enumerate() {
        let (state, look) = (State(index as u64), marks.look(index));
        let Square::Floor(cost) = square else {
            shapes.push(Shape::Box(area(index), 0.0, Pen::line("wall", Ink::Faint, 0.8).filled(Ink::Faint)));
            continue;
        };
        shapes.push(Shape::Box(area(index), 0.0, Pen::line("square", Ink::Faint, 0.8)));
        let disc = area(index).grown(-6.0);
        let (text, font) = match cost {
            _ if state == grid.start => ("S".to_string(), look.font()),
            _ if grid.is_goal(state) => ("G".to_string(), look.font()),
            1 => (String::new(), Font::COST),
            cost => (cost.to_string(), Font { ink: look.font().ink, ..Font::COST }),
        };
        if look != Look::Plain && (look != Look::OnPath || !text.is_empty()) {
            labels.push(Shape::pill(disc, look.pen()));
        }
        labels.extend((!text.is_empty()).then(|| Shape::label(disc.centre, text, font)));
    }
    shapes.extend(marks.steps.iter().map(|&(from, to)| Shape::Line(vec![centre(from), centre(to)], Pen::PATH)));
    for &(parent, child) in &marks.pointers {
        let way = (centre(parent) - centre(child)).unit();
        shapes.push(Shape::Line(vec![centre(child), centre(parent)], Pen::POINTER));
        labels.push(Shape::head(centre(parent) - way * 12.0, way, 8.0, Pen::POINTER_HEAD));
    }
    let number =
        |square: usize, number: usize, off| Shape::label(centre(square) + off, number.to_string(), Font::SCALE);
    labels.extend((0..grid.columns).map(|column| number(column, column, point(0.0, -0.8 * SIDE))));
    labels.extend((0..grid.rows()).map(|row| number(row * grid.columns, row, point(-0.85 * SIDE, 0.0))));
    Drawing::new([shapes, labels].concat())
}
