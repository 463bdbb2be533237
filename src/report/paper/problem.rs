//! A problem stated in full, so that it can be worked with nothing else to hand.

use crate::exercise::Part;
use crate::report::document::Figure;
use crate::report::picture::Picture;
use crate::report::words::{self, and};
use crate::report::{Block, Table};
use crate::search::{Algorithm, Children, Run};
use crate::space::{Carried, Distance, Graph, Grid, Jugs, Numbers, Space, Square, State, Tiles, World};

/// One kind of space in words.
#[derive(Default)]
struct Statement {
    sentences: Vec<String>,
    /// The order of a state's children, for rules that take them as listed.
    order: &'static str,
    caption: String,
    /// What the picture shows.
    facts: Vec<Block>,
}

/// The problem with its picture, edges and h, and how states and moves are written.
pub fn problem(part: &Part) -> Vec<Block> {
    stated(part, true, is_listed(part))
}

/// Whether the part's own rules take children in the order listed.
pub(super) fn is_listed(part: &Part) -> bool {
    Run::described(Algorithm::Bfs, &[], &part.conventions).rules.children == Children::Listed
}

/// Without `lists_computed_h`, an h that follows from a formula is left for the student to work out.
/// With `is_listed`, the order of the children matters and is given.
pub(super) fn stated(part: &Part, lists_computed_h: bool, is_listed: bool) -> Vec<Block> {
    let mut blocks: Vec<Block> = part.text.iter().map(Block::paragraph).collect();
    let Some(world) = &part.world else { return blocks };
    let shows_h = lists_computed_h || world.metric().is_none();
    let Statement { mut sentences, order, caption, facts } = match world {
        World::Graph(graph) => map(graph, None, shows_h),
        World::Carried(carried) => map(&carried.map, Some(carried), shows_h),
        World::Grid(all) => grid(all),
        World::Jugs(all) => jugs(all),
        World::Tiles(all) => tiles(all),
        World::Numbers(all) => numbers(all),
    };
    sentences.extend(is_listed.then(|| order.to_string()));
    blocks.push(Block::paragraph(sentences.join(" ").trim_end()));
    // At the start of a paragraph, no line ends inside the formula.
    blocks.extend(estimate(world).map(Block::paragraph));
    // No picture shows the order of a node's children, or the coordinates that h is to be worked out from.
    let needs_facts = world.graph().is_some_and(|graph| is_listed || graph.has_h() && !shows_h);
    let (instead, after) = if needs_facts { (Vec::new(), facts) } else { (facts, Vec::new()) };
    let figure = |picture| Block::Figure(Figure { picture, caption, is_small: false, instead });
    blocks.extend(Picture::of(world, shows_h).map(figure).into_iter().chain(after));
    blocks
}

fn ends(space: &dyn Space, goals: Vec<String>) -> String {
    let start = space.label(space.start());
    match &goals[..] {
        [goal] => format!("The start is {start} and the goal is {goal}."),
        _ => format!("The start is {start}, and any of these is a goal: {}.", goals.join(", ")),
    }
}

fn estimate(world: &World) -> Option<String> {
    let what = words::problem::estimate(world)?;
    let Some(metric) = world.metric() else {
        return Some(format!("The heuristic h is {what}, not counting the blank."));
    };
    let formula = match metric.distance {
        Distance::Manhattan => "|Δx| + |Δy|",
        Distance::Euclidean => "√(Δx² + Δy²)",
        Distance::Chebyshev => "max(|Δx|, |Δy|)",
    };
    let is_whole = |cost: crate::number::Cost| cost.to_f64().fract() == 0.0;
    let mut points = world.graph().into_iter().flat_map(|graph| graph.at.iter().flatten());
    let is_exact = metric.distance != Distance::Euclidean
        && is_whole(metric.scale)
        && points.all(|at| is_whole(at.x) && is_whole(at.y));
    let rounding = match metric.decimals {
        _ if is_exact => String::new(),
        0 => ", rounded to a whole number (halves go up)".to_string(),
        places => format!(", rounded to {} (halves go up)", words::count(places as usize, "decimal place")),
    };
    Some(format!("The heuristic h is {what}, {formula}, to the nearest goal{rounding}."))
}

/// Whether a column of the table of nodes is shown, its heading, and each node's cell.
type Column<'a> = (bool, &'a str, &'a dyn Fn(State) -> String);

fn map(graph: &Graph, carried: Option<&Carried>, shows_h: bool) -> Statement {
    let things =
        |set: Option<&u32>| carried.zip(set).map_or(String::new(), |(carried, &set)| carried.names_of(set).join("+"));
    let with = |words: String, joiner: &str, more: String| {
        if more.is_empty() { words } else { format!("{words}{joiner}{more}") }
    };
    let one_way = graph.roads().iter().filter(|road| !road.two_way).count();
    let mut sentences = vec![match carried {
        Some(all) => ends(
            all,
            all.goals.iter().map(|(place, needs)| with(graph.label(*place), " with ", things(Some(needs)))).collect(),
        ),
        None => ends(graph, graph.goals().map(|goal| graph.label(goal)).collect()),
    }];
    sentences.push(match one_way {
        0 => "Every edge goes both ways.".to_string(),
        _ if one_way == graph.roads().len() => "Every edge goes one way only.".to_string(),
        _ => "Some edges go one way only.".to_string(),
    });
    sentences.extend((!graph.weighted).then(|| "Each costs 1.".to_string()));
    sentences.extend(carried.and_then(|carried| carried.things.first()).map(|thing| {
        format!("A thing is taken on arrival and kept. A state is a place and the things held, in alphabetical order, as in Place+{thing}.")
    }));

    let children = |node: State| {
        let child = |edge: &crate::space::Edge| {
            let cost = if graph.weighted { edge.cost.to_string() } else { String::new() };
            let needs = things(carried.and_then(|carried| carried.edge_needs.get(&(node, edge.to))));
            with(
                if cost.is_empty() { graph.label(edge.to) } else { format!("{} ({cost})", graph.name(edge.to)) },
                " needs ",
                needs,
            )
        };
        words::list(graph.edges_from(node).iter().map(child), usize::MAX)
    };
    let or_dash = |words: Option<String>| words.filter(|words| !words.is_empty()).unwrap_or("-".to_string());
    let columns: [Column; 5] = [
        (true, "Node", &|node| graph.label(node)),
        (graph.metric.is_some(), "(x, y)", &|node| {
            or_dash(graph.at[node.index()].map(|at| format!("({}, {})", at.x, at.y)))
        }),
        (graph.has_h() && shows_h, "h", &|node| or_dash(graph.h(node).map(|h| h.to_string()))),
        (carried.is_some(), "Gives", &|node| or_dash(carried.map(|carried| things(carried.gives.get(&node))))),
        (true, if graph.weighted { "Leads to (cost)" } else { "Leads to" }, &children),
    ];
    let columns: Vec<_> = columns.into_iter().filter(|column| column.0).collect();
    let mut table = Table::new(columns.iter().map(|column| column.1));
    for node in [graph.start].into_iter().chain(graph.nodes().filter(|&node| node != graph.start)) {
        table.row(columns.iter().map(|column| column.2(node)));
    }
    let costs = if graph.weighted { " The number on an edge is its cost." } else { "" };
    Statement {
        sentences,
        order: "The table lists each node's children in order.",
        caption: format!("The arrow from outside marks the start, and a double ring marks a goal.{costs}"),
        facts: vec![Block::Table(table)],
    }
}

fn grid(grid: &Grid) -> Statement {
    let has_costs = grid.squares.iter().any(|square| matches!(square, Square::Floor(cost) if *cost != 1));
    let sentences = [
        "A square is written (row,column), counting from 0.",
        &ends(grid, grid.goals.iter().map(|&goal| grid.label(goal)).collect()),
        if grid.diagonals {
            "A move is up, down, left, right or diagonal, as in up-left."
        } else {
            "A move is up, down, left or right."
        },
        if has_costs {
            "It costs the number on the square that it enters, or 1 where there is none."
        } else {
            "It costs 1."
        },
        if grid.diagonals { "A diagonal costs √2 times as much, and may not cut the corner of a wall." } else { "" },
    ];
    let sign = |square: usize| match grid.squares[square] {
        _ if square == grid.start.index() => 'S',
        _ if grid.is_goal(State(square as u64)) => 'G',
        Square::Wall => '#',
        Square::Floor(1) => '.',
        Square::Floor(cost) => char::from(b'0' + cost),
    };
    let (margin, width) = ((grid.rows() - 1).to_string().len(), (grid.columns - 1).to_string().len() + 1);
    let mut text =
        " ".repeat(margin + 1) + &(0..grid.columns).map(|column| format!("{column:>width$}")).collect::<String>();
    for row in 0..grid.rows() {
        text += &format!("\n{row:>margin$} ");
        text.extend((0..grid.columns).map(|column| format!("{:>width$}", sign(row * grid.columns + column))));
    }
    let walls = grid.squares.contains(&Square::Wall);
    Statement {
        sentences: sentences.into_iter().filter(|sentence| !sentence.is_empty()).map(String::from).collect(),
        order: match grid.diagonals {
            true => "Moves are listed in the order up, down, left, right, up-left, up-right, down-left, down-right.",
            false => COMPASS_ORDER,
        },
        caption: format!("S is the start and G is a goal.{}", if walls { " Filled squares are walls." } else { "" }),
        facts: [Block::Verbatim(text)]
            .into_iter()
            .chain(walls.then(|| Block::paragraph("A wall is drawn as #.")))
            .collect(),
    }
}

const COMPASS_ORDER: &str = "Moves are listed in the order up, down, left, right.";

fn jugs(jugs: &Jugs) -> Statement {
    let letters: Vec<String> = (0..jugs.sizes.len()).map(|jug| Jugs::letter(jug).to_string()).collect();
    let sizes: Vec<String> = jugs.sizes.iter().map(u32::to_string).collect();
    let mut sentences = vec![
        format!("The jugs {} hold at most {}.", and(&letters), and(&sizes)),
        "A state is the amount in each jug, in that order.".to_string(),
        ends(jugs, jugs.goals.iter().map(|goal| jugs.goal_label(goal)).collect()),
    ];
    let more = [
        (jugs.goals.iter().flatten().any(Option::is_none), "In a goal, ? stands for any amount."),
        (true, "A move pours one jug into another until the first is empty or the second is full, and costs 1."),
        (
            true,
            "Write it as the source, E if that ends empty, T if the target ends full, and the target: aEb, aTb or aETb.",
        ),
        (jugs.tap, "A jug may also be filled from the tap (fill-a) or drained (drain-a), at the same cost."),
    ];
    sentences.extend(more.into_iter().filter(|sentence| sentence.0).map(|sentence| sentence.1.to_string()));
    let order = match jugs.tap {
        true => "Pours are listed by source and then by target, and after them fill and drain for each jug in turn.",
        false => "Moves are listed by source and then by target.",
    };
    Statement {
        sentences,
        order,
        caption: "Over each jug is its size, and under it is the amount in it.".to_string(),
        facts: Vec::new(),
    }
}

fn tiles(tiles: &Tiles) -> Statement {
    let sentences = vec![
        format!("A state is a board of {} by {} read row by row, with 0 for the blank.", tiles.rows, tiles.columns),
        ends(tiles, tiles.goals.iter().map(|&goal| tiles.label(goal)).collect()),
        "A move costs 1, and is named for the way that the blank goes: up, down, left or right.".to_string(),
    ];
    let width = if tiles.rows * tiles.columns > 10 { 2 } else { 1 };
    let boards: Vec<State> = [tiles.start].into_iter().chain(tiles.goals.iter().copied().take(3)).collect();
    let line = |cell: &dyn Fn(usize) -> String| {
        (0..boards.len())
            .map(|board| format!("{:<1$}", cell(board), ((width + 1) * tiles.columns).max(6) + 3))
            .collect::<String>()
    };
    let row = |board: usize, row: usize| {
        let tile = |tile: u32| format!("{:>width$} ", if tile == 0 { "_".to_string() } else { tile.to_string() });
        tiles.board(boards[board]).skip(row * tiles.columns).take(tiles.columns).map(tile).collect()
    };
    let mut lines = vec![line(&|board| (if board == 0 { "Start" } else { "Goal" }).to_string())];
    lines.extend((0..tiles.rows).map(|number| line(&|board| row(board, number))));
    let text = lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n");
    Statement {
        sentences,
        order: COMPASS_ORDER,
        caption: "The shaded square is the blank.".to_string(),
        facts: vec![Block::Verbatim(text)],
    }
}

fn numbers(numbers: &Numbers) -> Statement {
    let moves: Vec<String> = numbers.moves.iter().map(ToString::to_string).collect();
    let sentences = vec![
        format!("A state is a whole number n, and the moves from it are listed as {}.", moves.join(", ")),
        "Each costs 1, and none may go below 0.".to_string(),
        ends(numbers, numbers.goals.iter().map(|&goal| numbers.label(goal)).collect()),
    ];
    Statement { sentences, ..Statement::default() }
}
