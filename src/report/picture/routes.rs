//! The line that each link follows: straight where it can be, and bent round whatever is in its way.

use super::diagram::Link;
use super::geometry::{Point, Rect, cheapest, directions, segments_cross};

/// A line keeps this far from a node that it does not end at.
const BERTH: f64 = 5.0;
/// How far the middle of a bent line may stand off the straight one.
const BENDS: [f64; 6] = [13.0, 20.0, 30.0, 42.0, 56.0, 76.0];
const PIECES: usize = 16;

/// `None` if some link cannot get past a node.
pub(super) fn of(links: &[Link], nodes: &[Rect]) -> Option<Vec<Vec<Point>>> {
    let ends = |link: &Link| (link.from.min(link.to), link.from.max(link.to));
    let mut routes: Vec<Vec<Point>> = vec![Vec::new(); links.len()];
    // Short links go first, so that long ones bend round them. Loops take what room is left.
    let length = |link: &Link| (nodes[link.from].centre - nodes[link.to].centre).length();
    let mut order: Vec<usize> = (0..links.len()).collect();
    order.sort_by_key(|&at| (links[at].from == links[at].to, length(&links[at]) as u32));
    for at in order {
        let link = &links[at];
        let twin = (0..links.len()).find(|&other| other != at && ends(&links[other]) == ends(link));
        let is_clear = |route: &Vec<Point>| {
            let mut others = nodes.iter().enumerate().filter(|(node, _)| ![link.from, link.to].contains(node));
            !others.any(|(_, &node)| touches(route, node))
                && twin.is_none_or(|twin| {
                    routes[twin].is_empty() || (middle(route) - middle(&routes[twin])).length() > 20.0
                })
        };
        let trouble = |route: &Vec<Point>| routes.iter().map(|other| interference(route, other)).sum::<f64>();
        let (from, to) = (nodes[link.from], nodes[link.to]);
        let route = if link.from == link.to {
            let loops = directions().map(|way| (way, round(from, way))).filter(|(_, route)| is_clear(route));
            cheapest(loops.map(|(way, route)| (trouble(&route) + way.y * 0.2, route)))
        } else {
            let straight = bent(from, to, 0.0).filter(|route| twin.is_none() && is_clear(route));
            straight.or_else(|| {
                let bends = BENDS.iter().flat_map(|&bend| [bend, -bend]);
                let curves =
                    bends.filter_map(|bend| Some((bend, bent(from, to, bend)?))).filter(|curve| is_clear(&curve.1));
                cheapest(curves.map(|(bend, route)| (trouble(&route) + bend.abs() / 30.0, route)))
            })
        };
        routes[at] = route?;
    }
    Some(routes)
}

/// The point this share of the way along.
pub(super) fn along(route: &[Point], share: f64) -> Point {
    let place = share * (route.len() - 1) as f64;
    let piece = (place as usize).min(route.len() - 2);
    route[piece].towards(route[piece + 1], place - piece as f64)
}

fn middle(route: &[Point]) -> Point {
    along(route, 0.5)
}

fn touches(route: &[Point], node: Rect) -> bool {
    let (left, right) = node.spine();
    route.windows(2).any(|piece| {
        let gap = |at: Point| at.distance_to_segment(piece[0], piece[1]) - node.size.y / 2.0;
        node.grown(BERTH).meets_segment(piece[0], piece[1])
            && (gap(left).min(gap(right)).min(node.clearance(piece[0])) < BERTH
                || segments_cross(left, right, piece[0], piece[1]))
    })
}

/// The cost of crossing another line, or of running close beside it.
fn interference(route: &[Point], other: &[Point]) -> f64 {
    if other.is_empty()
        || !Rect::around(route.iter().copied()).grown(12.0).overlaps(Rect::around(other.iter().copied()))
    {
        return 0.0;
    }
    let crosses = |a: &[Point]| other.windows(2).any(|b| segments_cross(a[0], a[1], b[0], b[1]));
    let is_near = |at: &&Point| other.windows(2).any(|b| at.distance_to_segment(b[0], b[1]) < 10.0);
    route.windows(2).filter(|piece| crosses(piece)).count() as f64 + route.iter().filter(is_near).count() as f64 * 0.3
}

fn bent(from: Rect, to: Rect, bend: f64) -> Option<Vec<Point>> {
    let (a, b) = (from.centre, to.centre);
    if bend == 0.0 {
        return Some(vec![from.rim(a, b), to.rim(b, a)]);
    }
    let pull = a.towards(b, 0.5) + (b - a).unit().normal() * (2.0 * bend);
    let curve: Vec<Point> =
        shares().map(|share| a.towards(pull, share).towards(pull.towards(b, share), share)).collect();
    let first = curve.iter().position(|&at| from.clearance(at) > 1.0)?;
    let last = curve.iter().rposition(|&at| to.clearance(at) > 1.0).filter(|&last| last >= first)?;
    let (leaves, arrives) = (from.rim(curve[first - 1], curve[first]), to.rim(curve[last + 1], curve[last]));
    Some([&[leaves], &curve[first..=last], &[arrives]].concat())
}

/// A loop on one side of a node.
fn round(node: Rect, way: Point) -> Vec<Point> {
    let side = way.normal();
    let (a, d) = (node.rim_towards((way + side * 0.45).unit()), node.rim_towards((way - side * 0.45).unit()));
    let (b, c) = (a + way * 46.0 + side * 24.0, d + way * 46.0 - side * 24.0);
    let at = |share: f64| {
        let (ab, bc, cd) = (a.towards(b, share), b.towards(c, share), c.towards(d, share));
        ab.towards(bc, share).towards(bc.towards(cd, share), share)
    };
    shares().map(at).collect()
}

fn shares() -> impl Iterator<Item = f64> {
    (0..=PIECES).map(|piece| piece as f64 / PIECES as f64)
}
