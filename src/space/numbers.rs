//! Whole numbers, with moves such as 2n + 1. The space may be endless.

use std::fmt;

use super::{Edge, Space, State, TooLarge};
use crate::number::Cost;

/// The move from n to `times`·n + `plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub times: i64,
    pub plus: i64,
}

impl Move {
    fn applied_to(self, state: State) -> i128 {
        i128::from(self.times) * i128::from(state.0) + i128::from(self.plus)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.times {
            1 => write!(f, "n")?,
            -1 => write!(f, "-n")?,
            times => write!(f, "{times}n")?,
        }
        if self.plus == 0 { Ok(()) } else { write!(f, "{:+}", self.plus) }
    }
}

/// A state is the number itself. A move that would go below zero is not made.
#[derive(Clone, Debug)]
pub struct Numbers {
    pub moves: Vec<Move>,
    pub start: State,
    pub goals: Vec<State>,
}

impl Numbers {
    pub const LARGEST: u64 = 999_999_999_999_999_999;
    pub const MOST_MOVES: usize = 32;

    /// Every name of the move between two numbers: from 1, both 2n and n+1 lead to 2.
    pub fn move_names(&self, from: State, to: State) -> Vec<String> {
        self.moves.iter().filter(|step| step.applied_to(from) == to.0.into()).map(Move::to_string).collect()
    }
}

impl Space for Numbers {
    fn start(&self) -> State {
        self.start
    }

    fn is_goal(&self, state: State) -> bool {
        self.goals.contains(&state)
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        let first = children.len();
        let mut result = Ok(());
        for next in self.moves.iter().map(|step| step.applied_to(state)) {
            if next > Numbers::LARGEST.into() {
                result = Err(TooLarge);
            } else if next >= 0 && children[first..].iter().all(|edge| i128::from(edge.to.0) != next) {
                children.push(Edge { to: State(next as u64), cost: Cost::ONE });
            }
        }
        result
    }

    fn label(&self, state: State) -> String {
        state.0.to_string()
    }

    fn find(&self, label: &str) -> Option<State> {
        label.parse().ok().filter(|&n| n <= Numbers::LARGEST).map(State)
    }

    fn move_name(&self, from: State, to: State) -> Option<String> {
        self.move_names(from, to).into_iter().next()
    }
}
