//! Sliding tiles.

use super::{DIRECTIONS, Edge, Space, State, TooLarge, beside, direction_name, label};
use crate::number::Cost;

/// What h counts. Neither counts the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileCount {
    Misplaced,
    Manhattan,
}

/// A state is the tiles row by row, four bits each, with the first highest. 0 is the blank.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub rows: usize,
    pub columns: usize,
    pub start: State,
    pub goals: Vec<State>,
    pub estimate: Option<TileCount>,
}

impl Tiles {
    pub const MOST_SQUARES: usize = 16;

    fn squares(&self) -> usize {
        self.rows * self.columns
    }

    fn shift(&self, square: usize) -> usize {
        4 * (self.squares() - 1 - square)
    }

    /// The tiles row by row.
    pub fn board(&self, state: State) -> impl Iterator<Item = u32> {
        (0..self.squares()).map(move |square| (state.0 >> self.shift(square)) as u32 & 0xf)
    }

    fn blank(&self, state: State) -> usize {
        self.board(state).position(|tile| tile == 0).unwrap_or(0)
    }

    fn estimate_to(&self, count: TileCount, state: State, goal: State) -> usize {
        let mut home = [0; Tiles::MOST_SQUARES];
        for (square, tile) in self.board(goal).enumerate() {
            home[tile as usize] = square;
        }
        let away = self.board(state).enumerate().filter(|&(_, tile)| tile != 0).map(|(square, tile)| {
            let home = home[tile as usize];
            (square / self.columns).abs_diff(home / self.columns)
                + (square % self.columns).abs_diff(home % self.columns)
        });
        match count {
            TileCount::Manhattan => away.sum(),
            TileCount::Misplaced => away.filter(|&steps| steps > 0).count(),
        }
    }
}

impl Space for Tiles {
    fn start(&self) -> State {
        self.start
    }

    fn is_goal(&self, state: State) -> bool {
        self.goals.contains(&state)
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        let blank = self.blank(state);
        for square in DIRECTIONS[..4].iter().filter_map(|way| beside(blank, (way.0, way.1), self.rows, self.columns)) {
            let tile = state.0 >> self.shift(square) & 0xf;
            let to = State(state.0 ^ tile << self.shift(square) | tile << self.shift(blank));
            children.push(Edge { to, cost: Cost::ONE });
        }
        Ok(())
    }

    fn h(&self, state: State) -> Option<Cost> {
        let count = self.estimate?;
        self.goals.iter().map(|&goal| Cost::whole(self.estimate_to(count, state, goal) as i64)).min()
    }

    fn label(&self, state: State) -> String {
        label::from_digits(self.board(state), self.squares() as u32 - 1)
    }

    fn find(&self, label: &str) -> Option<State> {
        let label = label.replace('_', "0");
        let tiles =
            label::digits(&label, self.squares()).or_else(|| label::digits(&label.replace('/', ""), self.squares()))?;
        (0..self.squares() as u32)
            .all(|tile| tiles.contains(&tile))
            .then(|| State(tiles.iter().fold(0, |code, &tile| code << 4 | u64::from(tile))))
    }

    /// A move is named for the way that the blank goes.
    fn move_name(&self, from: State, to: State) -> Option<String> {
        direction_name(self.blank(from), self.blank(to), self.rows, self.columns)
    }
}
