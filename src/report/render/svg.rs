//! A drawing as SVG. Its colours are CSS variables with fallbacks, so a page can give it a dark mode.

use super::html::escape;
use crate::report::picture::{Drawing, Ink, Pen, Point, Shape};

/// At its natural size. `title` is read out in place of it.
pub fn svg(drawing: &Drawing, title: &str) -> String {
    scaled(drawing, title, 1.0)
}

pub(super) fn scaled(drawing: &Drawing, title: &str, scale: f64) -> String {
    let (corner, size) = (drawing.frame.low(), drawing.frame.size);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {:.1} {:.1}\" width=\"{:.0}\" height=\"{:.0}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" stroke-linejoin=\"round\">\n{}</svg>\n",
        escape(title),
        size.x,
        size.y,
        size.x * scale,
        size.y * scale,
        drawing.shapes.iter().map(|each| shape(each, corner)).collect::<String>()
    )
}

fn colour(ink: Option<Ink>) -> &'static str {
    match ink {
        None => "none",
        Some(Ink::Text) => "currentColor",
        Some(Ink::Paper) => "var(--paper, #fff)",
        Some(Ink::Faint) => "var(--faint, #50565e)",
        Some(Ink::Shade) => "var(--shade, #dfe2e6)",
        Some(Ink::Accent) => "var(--accent, #1556b0)",
    }
}

fn paint(pen: &Pen) -> String {
    let stroke = format!(" stroke=\"{}\" stroke-width=\"{}\"", colour(pen.stroke), pen.width);
    let dashes = if pen.is_dashed { " stroke-dasharray=\"5 3\"" } else { "" };
    format!("class=\"{}\" fill=\"{}\"{}{dashes}", pen.class, colour(pen.fill), pen.stroke.map_or("", |_| &stroke))
}

fn shape(shape: &Shape, corner: Point) -> String {
    let listed = |points: &[Point]| {
        points.iter().map(|at| format!("{:.1},{:.1}", at.x - corner.x, at.y - corner.y)).collect::<Vec<_>>().join(" ")
    };
    match shape {
        Shape::Box(area, radius, pen) => {
            let (Point { x, y }, Point { x: width, y: height }) = (area.low() - corner, area.size);
            format!(
                "<rect {} x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius:.1}\"/>\n",
                paint(pen)
            )
        }
        Shape::Line(points, pen) => {
            format!("<polyline {} stroke-linecap=\"round\" points=\"{}\"/>\n", paint(pen), listed(points))
        }
        Shape::Polygon(points, pen) => format!("<polygon {} points=\"{}\"/>\n", paint(pen), listed(points)),
        Shape::Label(area, text, font) => format!(
            "<text class=\"{}\" x=\"{:.1}\" y=\"{:.1}\" fill=\"{}\" font-size=\"{}\"{}{}>{}</text>\n",
            font.class,
            area.centre.x - corner.x,
            font.baseline(area.centre) - corner.y,
            colour(Some(font.ink)),
            font.size,
            if font.is_bold { " font-weight=\"bold\"" } else { "" },
            if font.is_italic { " font-style=\"italic\"" } else { "" },
            escape(text)
        ),
    }
}
