//! Pictures: what they show, and that nothing in them covers anything else.

mod common;

use common::Dice;
use tracemark::Exercise;
use tracemark::exercise::bundled;
use tracemark::report::Block;
use tracemark::report::key::{KeyOptions, key};
use tracemark::report::paper::paper;
use tracemark::report::picture::{Drawing, Picture, Point, Rect, Shape, positions};
use tracemark::report::render::{html, latex, svg};
use tracemark::search::{Row, rows};

fn drawn(text: &str) -> Option<Drawing> {
    Picture::of(Exercise::parse(text).unwrap().parts[0].world.as_ref()?, true)?.draw()
}

fn labels(drawing: &Drawing) -> Vec<(Rect, &str, &str)> {
    let labels = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Label(area, text, font) => Some((*area, text.as_str(), font.class)),
        _ => None,
    });
    labels.collect()
}

/// Each node's outline, name and class.
fn nodes(drawing: &Drawing) -> Vec<(Rect, &str, &str)> {
    let name = |area: Rect| {
        labels(drawing).into_iter().find(|label| label.0.centre == area.centre).map_or("", |label| label.1)
    };
    let nodes = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Box(area, _, pen) if pen.class.starts_with("node") => Some((*area, name(*area), pen.class)),
        _ => None,
    });
    nodes.collect()
}

/// How far a point is outside a node, whose ends are round.
fn outside(node: Rect, at: Point) -> f64 {
    let across = ((at.x - node.centre.x).abs() - (node.size.x - node.size.y) / 2.0).max(0.0);
    across.hypot(at.y - node.centre.y) - node.size.y / 2.0
}

fn nearest(drawing: &Drawing, at: Point) -> &str {
    nodes(drawing).into_iter().min_by(|a, b| outside(a.0, at).total_cmp(&outside(b.0, at))).unwrap().1
}

/// The ends of each line of this class, as `SA`.
fn lines(drawing: &Drawing, class: &str) -> Vec<String> {
    let lines = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Line(points, pen) if pen.class == class => {
            Some([points[0], points[points.len() - 1]].map(|end| nearest(drawing, end)).concat())
        }
        _ => None,
    });
    lines.collect()
}

/// The node at the tip of each arrowhead of this class.
fn heads<'d>(drawing: &'d Drawing, class: &str) -> Vec<&'d str> {
    let heads = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Polygon(points, pen) if pen.class == class => Some(nearest(drawing, points[0])),
        _ => None,
    });
    heads.collect()
}

fn assert_clear(drawing: &Drawing, of: &str) {
    let (labels, nodes) = (labels(drawing), nodes(drawing));
    for (at, (area, text, _)) in labels.iter().enumerate() {
        for (other, other_text, _) in &labels[..at] {
            assert!(!area.overlaps(*other), "{text} covers {other_text} in {of}");
        }
        for (node, name, _) in nodes.iter().filter(|node| node.0.centre != area.centre) {
            let (low, high) = (area.low(), area.high());
            let closest = Point { x: node.centre.x.clamp(low.x, high.x), y: node.centre.y.clamp(low.y, high.y) };
            assert!(outside(*node, closest) > 0.0, "{text} covers the node {name} in {of}");
        }
    }
    for shape in &drawing.shapes {
        let Shape::Line(points, pen) = shape else { continue };
        // On a grid, lines run from centre to centre beneath the discs.
        if !pen.class.starts_with("edge") || labels.iter().any(|label| label.2 == "label scale") {
            continue;
        }
        let along = |piece: &[Point]| {
            (0..=20).map(|step| piece[0] + (piece[1] - piece[0]) * (f64::from(step) / 20.0)).collect::<Vec<_>>()
        };
        for at in points.windows(2).flat_map(along) {
            assert!(nodes.iter().all(|node| outside(node.0, at) > -1.0), "an edge runs through a node in {of}");
        }
    }
}

/// 4 to 13 nodes, with long names, fractions, loops, opposite edges and crowded coordinates among them.
fn awkward_graph(dice: &mut Dice) -> String {
    let (count, stem) = (dice.between(4, 13), dice.pick(&["n", "n", "Town", "Wolverhampton"]));
    let mut pairs: Vec<(usize, usize)> = (1..count).map(|to| (to - 1 - dice.below(to.min(4)), to)).collect();
    for _ in 0..dice.below(count) {
        let pair = (dice.below(count), dice.below(count));
        pairs.extend(Some(pair).filter(|pair| !pairs.contains(pair)));
    }
    let mut edge = |&(from, to): &(usize, usize)| {
        let arrow = if pairs.contains(&(to, from)) || dice.one_in(3) { "->" } else { "-" };
        format!("{stem}{from} {arrow} {stem}{to} {}", dice.pick(&["1", "7", "12", "140", "2.75"]))
    };
    let edges: Vec<String> = pairs.iter().map(&mut edge).collect();
    let h: Vec<String> = (0..count - 1).map(|node| format!("{stem}{node}={}", dice.below(120))).collect();
    let at: Vec<String> =
        (0..count).map(|node| format!("{stem}{node}=({},{})", dice.below(9), dice.below(6))).collect();
    let at = if dice.one_in(3) { format!("at: {}", at.join(", ")) } else { String::new() };
    format!("start: {stem}0\ngoal: {stem}{}\nedges: {}\nh: {}\n{at}\n", count - 1, edges.join(", "), h.join(", "))
}

fn figures(exercise: &Exercise) -> Vec<Picture> {
    let pictures = key(exercise, &KeyOptions::default()).unwrap().blocks.into_iter().filter_map(|block| match block {
        Block::Figure(figure) => Some(figure.picture),
        _ => None,
    });
    pictures.collect()
}

#[test]
fn no_label_covers_another_in_seeded_graphs_and_their_search_trees() {
    for seed in 0..80 {
        let mut dice = Dice::new(seed);
        let text = if seed % 4 == 0 { dice.graph() } else { awkward_graph(&mut dice) };
        let exercise = Exercise::parse(&format!("{text}ask: A*: path")).unwrap();
        for picture in figures(&exercise) {
            assert_clear(&picture.draw().unwrap_or_else(|| panic!("no picture of\n{text}")), &text);
        }
    }
}

#[test]
fn no_label_covers_another_in_the_bundled_keys() {
    for (id, text) in bundled::ALL {
        for picture in figures(&Exercise::parse(text).unwrap()) {
            assert_clear(&picture.draw().unwrap_or_else(|| panic!("no picture of {id}")), id);
        }
    }
}

#[test]
fn a_graph_shows_its_costs_h_start_goal_and_arrows() {
    let drawing = drawn("start: S\ngoal: G\nedges: S -> A 1, A -> S 2, A -> A 3, A - G 4.5\nh: S=6, A=7").unwrap();
    let words: Vec<&str> = labels(&drawing).iter().map(|label| label.1).collect();
    assert_eq!(words, ["A", "G", "S", "1", "2", "3", "4.5", "h=7", "h=0", "h=6"]);
    assert_eq!(lines(&drawing, "edge"), ["SA", "AS", "AA", "AG"]);
    assert_eq!(heads(&drawing, "head"), ["A", "S", "A", "S"]);
    assert_eq!(svg(&drawing, "").matches("class=\"goal\"").count(), 1);
    assert_clear(&drawing, "a loop and opposite edges");
}

fn placed(text: &str) -> Vec<(i64, i64)> {
    let exercise = Exercise::parse(text).unwrap();
    let at = positions(exercise.parts[0].world.as_ref().unwrap().graph().unwrap()).unwrap();
    at.iter().map(|at| (at.x.round() as i64, at.y.round() as i64)).collect()
}

#[test]
fn given_coordinates_are_kept_with_y_upwards() {
    // In label order: A, G, S.
    assert_eq!(
        placed("start: S\ngoal: G\nedges: S - A, A - G, S - G\nat: S=(0,0), A=(1,0), G=(1,2)"),
        [(146, 224), (146, 24), (46, 224)]
    );
}

#[test]
fn a_tree_has_each_parent_over_the_middle_of_its_children() {
    assert_eq!(
        placed("start: A\ngoal: E\nedges: A - B, A - C, B - D, B - E"),
        [(70, 20), (46, 80), (94, 80), (20, 140), (72, 140)]
    );
}

#[test]
fn the_seeded_layout_is_the_same_everywhere() {
    assert_eq!(
        placed("start: S\ngoal: G\nedges: S - A, S - B, A - B, A - C, B - C, C - G, S - C, B - G"),
        [(68, 102), (162, 85), (141, 20), (254, 35), (46, 35)]
    );
}

/// B is reached from S, and then more cheaply from A.
const REPLACED: &str = "start: S\ngoal: G\nedges: S - A 1, S - B 5, A - B 1, B - G 1\nask: UCS: trace";

#[test]
fn a_path_and_a_row_are_marked_without_moving_anything() {
    let exercise = Exercise::parse(REPLACED).unwrap();
    let (world, run) = (exercise.parts[0].world.as_ref().unwrap(), exercise.questions[0].ask.run().unwrap());
    let (picture, rows) = (Picture::of(world, true).unwrap(), rows(world.space(), run).collect::<Vec<Row>>());
    let path = picture.with_path(world, exercise.parts[0].outcome(run).path.as_ref().unwrap()).draw().unwrap();
    assert_eq!(lines(&path, "edge path"), ["SA", "AB", "BG"]);
    for (done, classes, pointers, parents) in [
        (0, ["node", "node", "node", "node open"], vec![], vec![]),
        (1, ["node open", "node open", "node", "node pick"], vec!["SA", "SB"], vec!["S", "S"]),
        (2, ["node pick", "node open", "node", "node closed"], vec!["SA", "AB"], vec!["S", "A"]),
    ] {
        let drawing = picture.after(world, &rows[..done]).draw().unwrap();
        assert_eq!(nodes(&drawing).iter().map(|node| node.2).collect::<Vec<_>>(), classes);
        assert_eq!(lines(&drawing, "edge pointer"), pointers);
        assert_eq!(heads(&drawing, "head pointer"), parents);
        assert_eq!(drawing.frame, path.frame);
    }
}

#[test]
fn the_search_tree_is_numbered_in_picking_order() {
    let exercise = Exercise::parse(REPLACED).unwrap();
    let drawing = figures(&exercise).pop().unwrap().draw().unwrap();
    let looks: Vec<_> = nodes(&drawing).iter().map(|node| (node.1, node.2)).collect();
    let closed = "node closed";
    assert_eq!(looks, [("S", closed), ("A", closed), ("B", "node dropped"), ("B", closed), ("G", "node pick")]);
    let beside = |class| {
        let labels = labels(&drawing).into_iter().filter(|label| label.2 == class);
        labels.map(|label| format!("{} {}", nearest(&drawing, label.0.centre), label.1)).collect::<Vec<_>>()
    };
    assert_eq!(beside("label number"), ["S 1", "A 2", "B 3", "G 4"]);
    assert_eq!(beside("label note"), ["S g=0", "A g=1", "B g=5", "B g=2", "G g=3"]);
    assert_eq!([lines(&drawing, "edge path"), lines(&drawing, "edge")], [vec!["SA", "AB", "BG"], vec!["SB"]]);
}

#[test]
fn every_row_of_every_kind_of_search_has_a_tree() {
    let runs = "Beam width=2, A* cheaper=propagate, A* cheaper=add, DFID, IDA*, Hill Climbing, BFS goal-test=generate";
    for seed in 0..4 {
        let exercise = Exercise::parse(&format!("{}ask: {runs}: trace", Dice::new(seed).graph())).unwrap();
        let space = exercise.parts[0].space().unwrap();
        for run in exercise.questions.iter().filter_map(|question| question.ask.run()) {
            let rows: Vec<Row> = rows(space, run).take(12).collect();
            for done in 1..=rows.len() {
                let drawing = Picture::tree(space, run, &rows[..done]).draw().unwrap();
                let count = |class| nodes(&drawing).iter().filter(|node| node.2 == class).count();
                assert_eq!(count("node open"), rows[done - 1].open.len(), "{run}, seed {seed}, row {done}");
            }
        }
    }
}

#[test]
fn a_large_graph_gets_a_line_and_a_table_in_place_of_a_picture() {
    let edges: Vec<String> = (0..61).map(|node| format!("n{node} - n{}", node + 1)).collect();
    let paper =
        paper(&Exercise::parse(&format!("start: n0\ngoal: n61\nedges: {}\nask: BFS: path", edges.join(", "))).unwrap());
    for (page, picture) in [(html(&paper), "<svg"), (latex(&paper), "begin{tikzpicture}")] {
        assert!(page.contains("A picture is left out here, as it is too large for a page."));
        assert!(page.contains("n59, n61") && !page.contains(picture));
    }
}
