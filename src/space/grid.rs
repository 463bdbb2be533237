//! A grid of squares with walls and costs.

use super::{DIRECTIONS, Edge, Metric, Point, Space, State, TooLarge, beside, direction_name};
use crate::number::Cost;

const ROOT_TWO_MILLIONTHS: i64 = 1_414_214;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Wall,
    /// With the cost to enter it.
    Floor(u8),
}

/// A state is a square's number, row by row.
#[derive(Clone, Debug)]
pub struct Grid {
    pub columns: usize,
    pub squares: Vec<Square>,
    pub start: State,
    /// In order.
    pub goals: Vec<State>,
    pub diagonals: bool,
    pub metric: Option<Metric>,
}

impl Grid {
    pub fn rows(&self) -> usize {
        self.squares.len() / self.columns
    }

    /// The row and the column.
    pub fn position(&self, state: State) -> (usize, usize) {
        (state.index() / self.columns, state.index() % self.columns)
    }

    fn point(&self, state: State) -> Point {
        let (row, column) = self.position(state);
        Point { x: Cost::whole(column as i64), y: Cost::whole(row as i64) }
    }

    pub(super) fn distance(&self, metric: Metric, state: State) -> Option<Cost> {
        metric.to_nearest(self.point(state), self.goals.iter().map(|&goal| self.point(goal)))
    }

    fn floor(&self, from: State, way: (isize, isize)) -> Option<(usize, i64)> {
        let square = beside(from.index(), way, self.rows(), self.columns)?;
        match self.squares[square] {
            Square::Floor(cost) => Some((square, cost.into())),
            Square::Wall => None,
        }
    }
}

impl Space for Grid {
    fn start(&self) -> State {
        self.start
    }

    fn is_goal(&self, state: State) -> bool {
        self.goals.binary_search(&state).is_ok()
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        for &(down, across, _) in &DIRECTIONS[..if self.diagonals { 8 } else { 4 }] {
            let Some((square, cost)) = self.floor(state, (down, across)) else { continue };
            let to = State(square as u64);
            if down == 0 || across == 0 {
                children.push(Edge { to, cost: Cost::whole(cost) });
            } else if self.floor(state, (down, 0)).and(self.floor(state, (0, across))).is_some() {
                children.push(Edge { to, cost: Cost::from_millionths(cost * ROOT_TWO_MILLIONTHS) });
            }
        }
        Ok(())
    }

    fn h(&self, state: State) -> Option<Cost> {
        self.distance(self.metric?, state)
    }

    fn label(&self, state: State) -> String {
        let (row, column) = self.position(state);
        format!("({row},{column})")
    }

    fn find(&self, label: &str) -> Option<State> {
        let (row, column) = match label {
            "S" | "s" => return Some(self.start),
            "G" | "g" if self.goals.len() == 1 => return Some(self.goals[0]),
            _ if label.starts_with(['r', 'R']) => label[1..].split_once(['c', 'C'])?,
            _ => label.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?,
        };
        let (row, column): (usize, usize) = (row.trim().parse().ok()?, column.trim().parse().ok()?);
        (row < self.rows() && column < self.columns)
            .then(|| State((row * self.columns + column) as u64))
            .filter(|state| self.squares[state.index()] != Square::Wall)
    }

    fn move_name(&self, from: State, to: State) -> Option<String> {
        direction_name(from.index(), to.index(), self.rows(), self.columns)
    }

    fn dense_states(&self) -> usize {
        self.squares.len()
    }

    fn roots(&self) -> Vec<State> {
        (0..).zip(&self.squares).filter(|(_, square)| **square != Square::Wall).map(|(n, _)| State(n)).collect()
    }
}
