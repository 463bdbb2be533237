//! Water jugs.

use super::{Edge, Space, State, TooLarge, label};
use crate::number::Cost;

/// A state is the amounts in the jugs, a byte each, with the first jug highest.
#[derive(Clone, Debug)]
pub struct Jugs {
    pub sizes: Vec<u32>,
    pub start: Vec<u32>,
    /// `None` leaves a jug open.
    pub goals: Vec<Vec<Option<u32>>>,
    /// Whether jugs may be filled and drained.
    pub tap: bool,
}

#[derive(Clone, Copy)]
enum Move {
    Pour { from: usize, to: usize },
    Fill(usize),
    Drain(usize),
}

impl Jugs {
    pub const MOST_JUGS: usize = 7;
    pub const LARGEST: u32 = 255;

    fn shift(&self, jug: usize) -> usize {
        8 * (self.sizes.len() - 1 - jug)
    }

    fn amount(&self, state: State, jug: usize) -> u32 {
        (state.0 >> self.shift(jug)) as u32 & 0xff
    }

    fn with(&self, state: State, jug: usize, amount: u32) -> State {
        State(state.0 & !(0xff << self.shift(jug)) | u64::from(amount) << self.shift(jug))
    }

    fn state(&self, amounts: &[u32]) -> State {
        State(amounts.iter().fold(0, |code, &amount| code << 8 | u64::from(amount)))
    }

    /// The moves that change something, with where they lead.
    fn moves(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        let jugs = self.sizes.len();
        let pours = (0..jugs)
            .flat_map(move |from| (0..jugs).filter(move |&to| to != from).map(move |to| Move::Pour { from, to }));
        let taps = (0..if self.tap { jugs } else { 0 }).flat_map(|jug| [Move::Fill(jug), Move::Drain(jug)]);
        pours.chain(taps).map(move |step| (step, self.after(state, step))).filter(move |&(_, next)| next != state)
    }

    fn after(&self, state: State, step: Move) -> State {
        match step {
            Move::Fill(jug) => self.with(state, jug, self.sizes[jug]),
            Move::Drain(jug) => self.with(state, jug, 0),
            Move::Pour { from, to } => {
                let (source, target) = (self.amount(state, from), self.amount(state, to));
                let poured = source.min(self.sizes[to] - target);
                self.with(self.with(state, from, source - poured), to, target + poured)
            }
        }
    }

    /// A goal as it is written, with `?` for a jug left open.
    pub fn goal_label(&self, goal: &[Option<u32>]) -> String {
        let parts: Vec<String> = goal.iter().map(|amount| amount.map_or("?".into(), |n| n.to_string())).collect();
        parts.join(if self.largest() > 9 { "/" } else { "" })
    }

    fn largest(&self) -> u32 {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    pub fn letter(jug: usize) -> char {
        char::from(b'a' + jug as u8)
    }
}

impl Space for Jugs {
    fn start(&self) -> State {
        self.state(&self.start)
    }

    fn is_goal(&self, state: State) -> bool {
        let holds = |(jug, wanted): (usize, &Option<u32>)| wanted.is_none_or(|n| n == self.amount(state, jug));
        self.goals.iter().any(|goal| goal.iter().enumerate().all(holds))
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        children.extend(self.moves(state).map(|(_, to)| Edge { to, cost: Cost::ONE }));
        Ok(())
    }

    fn label(&self, state: State) -> String {
        label::from_digits((0..self.sizes.len()).map(|jug| self.amount(state, jug)), self.largest())
    }

    fn find(&self, label: &str) -> Option<State> {
        let amounts = label::digits(label, self.sizes.len())?;
        amounts.iter().zip(&self.sizes).all(|(amount, size)| amount <= size).then(|| self.state(&amounts))
    }

    fn move_name(&self, before: State, after: State) -> Option<String> {
        Some(match self.moves(before).find(|&(_, next)| next == after)?.0 {
            Move::Fill(jug) => format!("fill-{}", Jugs::letter(jug)),
            Move::Drain(jug) => format!("drain-{}", Jugs::letter(jug)),
            Move::Pour { from, to } => {
                let emptied = if self.amount(after, from) == 0 { "E" } else { "" };
                let topped = if self.amount(after, to) == self.sizes[to] { "T" } else { "" };
                format!("{}{emptied}{topped}{}", Jugs::letter(from), Jugs::letter(to))
            }
        })
    }
}
