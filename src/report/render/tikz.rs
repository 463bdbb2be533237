//! A drawing as TikZ.

use super::tex::escape;
use crate::report::picture::{Drawing, Ink, Pen, Point, Shape};

pub(super) const POINTS_IN_A_PIXEL: f64 = 0.75;

pub(super) fn tikz(drawing: &Drawing, scale: f64) -> String {
    let (unit, corner, size) = (scale * POINTS_IN_A_PIXEL, drawing.frame.low(), drawing.frame.size);
    format!(
        "\\begin{{tikzpicture}}[x={unit:.4}pt, y=-{unit:.4}pt, line join=round, inner sep=0pt, anchor=base]\n\
         \\useasboundingbox (0,0) rectangle ({:.1},{:.1});\n{}\\end{{tikzpicture}}",
        size.x,
        size.y,
        drawing.shapes.iter().map(|each| shape(each, corner, unit)).collect::<String>()
    )
}

fn colour(ink: Option<Ink>) -> &'static str {
    match ink {
        None => "none",
        Some(Ink::Text) => "black",
        Some(Ink::Paper) => "white",
        Some(Ink::Faint) => "faint",
        Some(Ink::Shade) => "shade",
        Some(Ink::Accent) => "accent",
    }
}

fn shape(shape: &Shape, corner: Point, unit: f64) -> String {
    let at = |at: Point| format!("({:.1},{:.1})", at.x - corner.x, at.y - corner.y);
    let joined = |points: &[Point]| points.iter().copied().map(at).collect::<Vec<_>>().join(" -- ");
    let paint = |pen: &Pen| {
        let dashes = if pen.is_dashed {
            format!(", dash pattern=on {:.1}pt off {:.1}pt", 5.0 * unit, 3.0 * unit)
        } else {
            String::new()
        };
        format!("draw={}, fill={}, line width={:.2}pt{dashes}", colour(pen.stroke), colour(pen.fill), pen.width * unit)
    };
    match shape {
        Shape::Box(area, radius, pen) => {
            format!(
                "\\path[{}, rounded corners={:.2}pt] {} rectangle {};\n",
                paint(pen),
                radius * unit,
                at(area.low()),
                at(area.high())
            )
        }
        Shape::Line(points, pen) => format!("\\path[{}, line cap=round] {};\n", paint(pen), joined(points)),
        Shape::Polygon(points, pen) => format!("\\path[{}] {} -- cycle;\n", paint(pen), joined(points)),
        Shape::Label(area, text, font) => format!(
            "\\node[text={}] at {} {{\\labelled{{{:.1}}}{{{:.1}pt}}{{{}{}{}}}}};\n",
            colour(Some(font.ink)),
            at(Point { y: font.baseline(area.centre), ..area.centre }),
            font.size * unit,
            (area.size.x + 2.0) * unit,
            if font.is_bold { "\\bfseries " } else { "" },
            if font.is_italic { "\\slshape " } else { "" },
            escape(text)
        ),
    }
}
