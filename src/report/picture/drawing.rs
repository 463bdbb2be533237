//! The one geometry model: shapes, in the order that they are painted.

use unicode_width::UnicodeWidthChar;

use super::geometry::{Point, Rect, point};
use crate::report::render::printable;

/// The text area of a printed page, less room for a caption.
const PAGE: Point = point(650.0, 820.0);
/// Shrunk further than this, labels cannot be read.
const SMALLEST: f64 = 0.55;

/// A colour by its use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Paper,
    Faint,
    Shade,
    Accent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// What the shape is, for a style sheet.
    pub class: &'static str,
    pub stroke: Option<Ink>,
    pub fill: Option<Ink>,
    pub width: f64,
    pub is_dashed: bool,
}

impl Pen {
    pub(super) const fn line(class: &'static str, ink: Ink, width: f64) -> Pen {
        Pen { class, stroke: Some(ink), fill: None, width, is_dashed: false }
    }

    pub(super) const fn solid(class: &'static str, ink: Ink) -> Pen {
        Pen { class, stroke: None, fill: Some(ink), width: 0.0, is_dashed: false }
    }

    pub(super) const fn filled(self, ink: Ink) -> Pen {
        Pen { fill: Some(ink), ..self }
    }

    pub(super) const EDGE: Pen = Pen::line("edge", Ink::Text, 1.1);
    pub(super) const PATH: Pen = Pen::line("edge path", Ink::Accent, 3.6);
    pub(super) const POINTER: Pen = Pen::line("edge pointer", Ink::Accent, 2.6);
    pub(super) const POINTER_HEAD: Pen = Pen::line("head pointer", Ink::Accent, 1.6).filled(Ink::Paper);
    pub(super) const PATCH: Pen = Pen::solid("patch", Ink::Paper);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub class: &'static str,
    pub ink: Ink,
    pub size: f64,
    pub is_bold: bool,
    pub is_italic: bool,
}

impl Font {
    pub(super) const NAME: Font = Font { class: "label name", size: 15.0, is_bold: true, ..Font::COST };
    pub(super) const COST: Font =
        Font { class: "label cost", ink: Ink::Text, size: 14.0, is_bold: false, is_italic: false };
    pub(super) const NOTE: Font =
        Font { class: "label note", ink: Ink::Faint, size: 13.0, is_bold: false, is_italic: true };
    pub(super) const SCALE: Font = Font { class: "label scale", size: 12.0, is_italic: false, ..Font::NOTE };

    /// The y of the baseline that sets capitals and digits level with `centre`.
    pub fn baseline(self, centre: Point) -> f64 {
        centre.y + self.size * 0.35
    }

    /// Room enough for the text in the usual sans-serif faces.
    pub(super) fn measure(self, text: &str) -> Point {
        let ems = |c: char| match c {
            'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' | '/' | ':' => 0.3,
            'f' | 'r' | 't' | '(' | ')' | '-' => 0.38,
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.92,
            'A'..='Z' | '&' => 0.74,
            _ if c.is_ascii() => 0.58,
            _ => [0.0, 0.78, 1.05][c.width().unwrap_or(1).min(2)],
        };
        let weight = if self.is_bold { 1.06 } else { 1.0 };
        point(printable(text).chars().map(ems).sum::<f64>() * weight, 1.0) * self.size
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// With the radius of its corners.
    Box(Rect, f64, Pen),
    Line(Vec<Point>, Pen),
    Polygon(Vec<Point>, Pen),
    /// Text in the middle of the room that is kept for it.
    Label(Rect, String, Font),
}

impl Shape {
    pub(super) fn label(centre: Point, text: impl Into<String>, font: Font) -> Shape {
        let text = text.into();
        Shape::Label(Rect { centre, size: font.measure(&text) }, text, font)
    }

    pub(super) fn pill(area: Rect, pen: Pen) -> Shape {
        Shape::Box(area, area.size.y / 2.0, pen)
    }

    /// An arrowhead that points along the unit vector `way`.
    pub(super) fn head(tip: Point, way: Point, length: f64, pen: Pen) -> Shape {
        let (base, side) = (tip - way * length, way.normal() * (length * 0.4));
        Shape::Polygon(vec![tip, base + side, base - side], pen)
    }

    fn corners(&self) -> Vec<Point> {
        match self {
            Shape::Box(area, ..) | Shape::Label(area, ..) => vec![area.low(), area.high()],
            Shape::Line(points, _) | Shape::Polygon(points, _) => points.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// What holds all the shapes.
    pub frame: Rect,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub(super) fn new(shapes: Vec<Shape>) -> Drawing {
        Drawing { frame: Rect::around(shapes.iter().flat_map(Shape::corners)).grown(5.0), shapes }
    }

    /// How far to shrink it for a page. A small one shares the line with another, if it can still be read.
    pub fn scale(&self, is_small: bool) -> f64 {
        fit(self.frame.size).min(match is_small {
            true if self.shares_a_line() => self.half_a_line().min(0.8),
            true => 0.75,
            false => 1.0,
        })
    }

    pub fn shares_a_line(&self) -> bool {
        self.half_a_line() >= SMALLEST
    }

    fn half_a_line(&self) -> f64 {
        PAGE.x * 0.48 / self.frame.size.x
    }

    pub(super) fn is_legible(&self) -> bool {
        is_legible(self.frame.size)
    }
}

/// How far something of this size must shrink to go on a page.
pub(super) fn fit(size: Point) -> f64 {
    (PAGE.x / size.x).min(PAGE.y / size.y).min(1.0)
}

pub(super) fn is_legible(size: Point) -> bool {
    fit(size) >= SMALLEST
}
