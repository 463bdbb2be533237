//! A tidy tree: each parent over the middle of its children, and subtrees as close as their outlines allow.

use super::diagram::{Diagram, Node};
use super::drawing::{Font, fit};
use super::geometry::{Point, Rect, point};

/// The positions of a tree's nodes: downwards, or rightwards if that suits a page better.
/// `None` if the links are not a tree.
pub(super) fn layout(diagram: &Diagram, root: usize) -> Option<Vec<Point>> {
    let (children, depths) = rooted(diagram, root)?;
    let note = |node: &Node| node.note.as_ref().map_or(0.0, |note| Font::NOTE.measure(note).x);
    let labels = diagram.links.iter().filter_map(|link| link.label.as_ref());
    let label = labels.map(|label| Font::COST.measure(label).x + 8.0).fold(0.0, f64::max);
    let widths: Vec<f64> = diagram.nodes.iter().map(|node| node.size().x.max(note(node))).collect();
    let has_notes = diagram.nodes.iter().any(|node| node.note.is_some() || node.number.is_some());

    let breadths: Vec<f64> =
        widths.iter().map(|width| width.max(label) + if has_notes { 36.0 } else { 18.0 }).collect();
    let level = if label > 0.0 { 76.0 } else { 60.0 };
    let down: Vec<Point> = across(&children, &breadths, root)
        .into_iter()
        .zip(&depths)
        .map(|(x, &depth)| point(x, depth as f64 * level))
        .collect();

    let level = widths.iter().copied().fold(0.0, f64::max) + 36.0 + label;
    let breadths = vec![if has_notes { 56.0 } else { 44.0 }; widths.len()];
    let right: Vec<Point> = across(&children, &breadths, root)
        .into_iter()
        .zip(&depths)
        .map(|(y, &depth)| point(depth as f64 * level, y))
        .collect();

    let size = |at: &[Point]| Rect::around(at.iter().copied()).grown(35.0).size;
    let is_lanky = size(&down).y > 400.0 && size(&down).y > 1.6 * size(&down).x && fit(size(&right)) > 0.75;
    let is_a_chain = children.iter().all(|children| children.len() < 2) && fit(size(&right)) > 0.75;
    Some(if is_lanky || is_a_chain || fit(size(&right)) > fit(size(&down)) * 1.3 { right } else { down })
}

/// Each node's children and its depth.
fn rooted(diagram: &Diagram, root: usize) -> Option<(Vec<Vec<usize>>, Vec<usize>)> {
    let count = diagram.nodes.len();
    let (mut children, mut depths) = (vec![Vec::new(); count], vec![0; count]);
    let mut reached = vec![root];
    for next in 0..count {
        let node = *reached.get(next)?;
        let ends = diagram.links.iter().flat_map(|link| [(link.from, link.to), (link.to, link.from)]);
        children[node] = ends.filter(|&(from, to)| from == node && !reached.contains(&to)).map(|ends| ends.1).collect();
        children[node].sort_unstable();
        children[node].iter().for_each(|&child| depths[child] = depths[node] + 1);
        reached.extend(&children[node]);
    }
    (diagram.links.len() + 1 == count).then_some((children, depths))
}

/// Each node's place across the tree.
fn across(children: &[Vec<usize>], breadths: &[f64], root: usize) -> Vec<f64> {
    let mut places = vec![0.0; children.len()];
    outline(children, breadths, root, &mut places);
    let mut waiting = vec![root];
    while let Some(node) = waiting.pop() {
        children[node].iter().for_each(|&child| places[child] += places[node]);
        waiting.extend(&children[node]);
    }
    places
}

/// How far a subtree reaches to each side of its root at each depth. Sets each child's offset from its parent.
fn outline(children: &[Vec<usize>], breadths: &[f64], node: usize, offsets: &mut [f64]) -> Vec<(f64, f64)> {
    let (mut below, mut last): (Vec<(f64, f64)>, f64) = (Vec::new(), 0.0);
    for &child in &children[node] {
        let own = outline(children, breadths, child, offsets);
        last = below.iter().zip(&own).map(|(before, own)| before.1 - own.0).fold(0.0, f64::max);
        offsets[child] = last;
        for (depth, (left, right)) in own.into_iter().enumerate() {
            match below.get_mut(depth) {
                Some(level) => level.1 = right + last,
                None => below.push((left + last, right + last)),
            }
        }
    }
    children[node].iter().for_each(|&child| offsets[child] -= last / 2.0);
    let centred = below.into_iter().map(|(left, right)| (left - last / 2.0, right - last / 2.0));
    [(-breadths[node] / 2.0, breadths[node] / 2.0)].into_iter().chain(centred).collect()
}
