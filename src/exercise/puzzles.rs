//! Reads the spaces that are generated on demand: jugs, grids, numbers and tiles.

use super::draft::{Draft, Faults};
use super::estimates;
use super::key::Key;
use crate::space::{Grid, Jugs, Move, Numbers, Space, Square, State, Tiles, label};
use crate::syntax::{Piece, Rule, parse};

/// Reads the states of `start` or `goal` with `find`.
fn states<T>(
    draft: &Draft,
    key: Key,
    head: Piece,
    example: &str,
    find: impl Fn(&str) -> Option<T>,
    faults: &mut Faults,
) -> Vec<T> {
    // `start: 3, 2, 0` is one state of three jugs.
    let mut pieces = draft.pieces(key);
    if let Some(state) = pieces.next().filter(|_| pieces.next().is_none()).and_then(|whole| find(whole.text)) {
        return vec![state];
    }
    let mut states = Vec::new();
    for (state, needs) in draft.ends(key, head, faults) {
        match find(state.text).filter(|_| needs.is_empty()) {
            Some(state) => states.push(state),
            None => faults.add(|| state.error(format!("`{}` is not a state of this space.", state.text)).hint(example)),
        }
    }
    states
}

/// The start and the goals of a space that can find its own states.
fn ends(
    draft: &Draft,
    head: Piece,
    example: &str,
    space: &dyn Space,
    faults: &mut Faults,
) -> Option<(State, Vec<State>)> {
    let [starts, goals] =
        [Key::Start, Key::Goal].map(|key| states(draft, key, head, example, |text| space.find(text), faults));
    Some((*starts.first()?, goals))
}

pub(super) fn jugs(draft: &Draft, head: Piece, faults: &mut Faults) -> Option<Jugs> {
    draft.allow_only(&[Key::Jugs, Key::Tap, Key::Start, Key::Goal], "jugs", faults);
    let value = draft.single(Key::Jugs, "5, 3, 2", faults)?;
    let size = |text: &str| text.parse().ok().filter(|size| (1..=Jugs::LARGEST).contains(size));
    let sizes = parse(Rule::number_row, value.text)
        .and_then(|row| row.filter(|part| part.as_rule() == Rule::number).map(|part| size(part.as_str())).collect());
    let Some(sizes): Option<Vec<u32>> = sizes.filter(|sizes: &Vec<u32>| sizes.len() <= Jugs::MOST_JUGS) else {
        faults.junk(
            value,
            "the sizes of the jugs",
            &format!("List 2 to {} whole numbers up to {}, as in `jugs: 5, 3, 2`.", Jugs::MOST_JUGS, Jugs::LARGEST),
        );
        return None;
    };
    let mut jugs =
        Jugs { start: Vec::new(), goals: Vec::new(), tap: draft.switch(Key::Tap, faults).unwrap_or(false), sizes };
    let full: Vec<_> = jugs.sizes.iter().copied().map(Some).collect();
    let example = format!(
        "A state gives the amount in each jug, up to `{}`. In a goal, `?` leaves a jug open.",
        jugs.goal_label(&full)
    );
    let pattern = |text: &str| {
        let amount = |(part, &size): (&str, &u32)| match part {
            "?" => Some(None),
            _ => part.parse().ok().filter(|&amount| amount <= size).map(Some),
        };
        label::parts(text, jugs.sizes.len())?.into_iter().zip(&jugs.sizes).map(amount).collect::<Option<Vec<_>>>()
    };
    let goals = states(draft, Key::Goal, head, &example, pattern, faults);
    jugs.start =
        states(draft, Key::Start, head, &example, |text| pattern(text)?.into_iter().collect(), faults).pop()?;
    Some(Jugs { goals, ..jugs })
}

pub(super) fn grid(draft: &Draft, head: Piece, faults: &mut Faults) -> Option<Grid> {
    draft.allow_only(&[Key::Grid, Key::Steps, Key::H, Key::Start, Key::Goal], "a grid", faults);
    let faults_before = faults.errors.len();
    let mut grid = Grid {
        columns: 0,
        squares: Vec::new(),
        start: State(0),
        goals: Vec::new(),
        diagonals: false,
        metric: estimates::metric(draft, faults),
    };
    let mut starts = Vec::new();
    for row in draft.pieces(Key::Grid) {
        let first = grid.squares.len();
        for square in
            parse(Rule::grid_row, row.text).into_iter().flatten().filter(|part| part.as_rule() == Rule::square)
        {
            let here = State(grid.squares.len() as u64);
            let mark = square.as_str().as_bytes()[0].to_ascii_uppercase();
            match mark {
                b'S' => starts.push(here),
                b'G' => grid.goals.push(here),
                _ => {}
            }
            grid.squares.push(if mark == b'#' {
                Square::Wall
            } else {
                Square::Floor(if mark.is_ascii_digit() { mark - b'0' } else { 1 })
            });
        }
        match grid.squares.len() - first {
            0 => faults.junk(row, "a row of the grid", "A row is made of `.`, `#`, `S`, `G` and digits."),
            width if grid.columns == 0 => grid.columns = width,
            width if width != grid.columns => {
                faults.add(|| row.error(format!("This row has {width} squares, and the first has {}.", grid.columns)))
            }
            _ => {}
        }
    }
    match draft.single(Key::Steps, "8", faults) {
        Some(steps) if !["4", "8"].contains(&steps.text) => faults.add(|| steps.error("`steps` is 4 or 8.")),
        steps => grid.diagonals = steps.is_some_and(|steps| steps.text == "8"),
    }
    if faults.errors.len() > faults_before {
        return None;
    }
    grid.start = starts.first().copied().unwrap_or(State(0));
    let example = "A square is `(row,column)`, counted from 0, and cannot be a wall.";
    let mut named = |key| {
        if draft.has(key) && grid.columns > 0 {
            states(draft, key, head, example, |text| grid.find(text), faults)
        } else {
            Vec::new()
        }
    };
    let (more_starts, more_goals) = (named(Key::Start), named(Key::Goal));
    for (list, more) in [(&mut starts, more_starts), (&mut grid.goals, more_goals)] {
        list.extend(more);
        list.sort_unstable();
        list.dedup();
    }
    if starts.len() != 1 || grid.goals.is_empty() {
        faults.add(|| {
            head.error("A grid needs one start and at least one goal.").hint("Mark them `S` and `G` in its rows.")
        });
        return None;
    }
    Some(Grid { start: starts[0], ..grid })
}

pub(super) fn numbers(draft: &Draft, head: Piece, faults: &mut Faults) -> Option<Numbers> {
    draft.allow_only(&[Key::Numbers, Key::Start, Key::Goal], "numbers", faults);
    let mut numbers = Numbers { moves: Vec::new(), start: State(0), goals: Vec::new() };
    for (piece, item) in draft.items(Key::Numbers, Rule::move_item) {
        let part = |rule| crate::syntax::child(&item, rule).map(|part| part.as_str().replace([' ', '\t'], ""));
        let times = part(Rule::move_times).and_then(|times| {
            if times.len() <= 1 && times.parse::<i64>().is_err() { format!("{times}1") } else { times }.parse().ok()
        });
        match times.zip(part(Rule::move_plus).map_or(Some(0), |plus| plus.parse().ok())) {
            Some((times, plus)) => numbers.moves.push(Move { times, plus }),
            None => {
                faults.junk(piece, "a move", "A move is a·n + b with whole numbers, such as `2n`, `n+1` or `3n-2`.")
            }
        }
    }
    if !(1..=Numbers::MOST_MOVES).contains(&numbers.moves.len()) {
        faults.add(|| {
            head.error(format!("A space of numbers has from 1 to {} moves.", Numbers::MOST_MOVES))
                .hint("For example: `numbers: 2n, 2n+1`.")
        });
    }
    let (start, goals) = ends(draft, head, "A state is a whole number of at most 18 digits.", &numbers, faults)?;
    Some(Numbers { start, goals, ..numbers })
}

pub(super) fn tiles(draft: &Draft, head: Piece, faults: &mut Faults) -> Option<Tiles> {
    draft.allow_only(&[Key::Tiles, Key::H, Key::Start, Key::Goal], "sliding tiles", faults);
    let value = draft.single(Key::Tiles, "3x3", faults)?;
    let sides: Vec<usize> = parse(Rule::board_size, value.text)
        .into_iter()
        .flatten()
        .filter_map(|side| side.as_str().parse().ok())
        .collect();
    let (rows, columns) = match sides[..] {
        [rows, columns] if (2..=Tiles::MOST_SQUARES).contains(&rows.saturating_mul(columns)) => (rows, columns),
        _ => {
            faults.junk(value, "the size of the board", "Give rows and columns, up to 16 squares, as in `tiles: 3x3`.");
            return None;
        }
    };
    let tiles =
        Tiles { rows, columns, start: State(0), goals: Vec::new(), estimate: estimates::tile_count(draft, faults) };
    let example = format!(
        "A state lists 0 to {} once each, row by row, with 0 for the blank and `/` between tiles if any is over 9.",
        rows * columns - 1
    );
    let (start, goals) = ends(draft, head, &example, &tiles, faults)?;
    Some(Tiles { start, goals, ..tiles })
}
