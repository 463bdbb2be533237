//! What can be wrong with a short answer.

use crate::number::{Cost, Number};
use crate::search::Run;
use crate::space::State;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    NoSuchNode {
        name: String,
        nearest: Option<String>,
    },
    /// It says that there is no path, or that the search never ends, and that is not so.
    WrongEnding,
    NotFromTheStart(State),
    NoEdge {
        from: State,
        to: State,
    },
    NotToAGoal(State),
    /// The order of picks, given as the path.
    OrderAsPath,
    PathAsOrder,
    Reversed,
    /// A real path, with its cost, but not the one wanted. It may be another algorithm's.
    OtherPath {
        cost: Cost,
        whose: Option<Run>,
    },
    /// The path is right and the cost written after it is not.
    StatedCost(Number),
    /// The first place, from 0, where the order differs, and what stands there.
    Order {
        at: usize,
        written: Option<State>,
        right: Option<State>,
        whose: Option<Run>,
    },
    Number(Number),
    /// The move at this place, from 0, cannot be made from this state. Its jugs may make this one.
    Move {
        at: usize,
        from: State,
        written: String,
        with_right_letters: Option<String>,
    },
    /// Yes for no, no for yes, or "sometimes".
    Verdict {
        is_unsure: bool,
    },
    NoWitness,
    /// This node, or this edge, shows nothing.
    FalseWitness {
        node: State,
        to: Option<State>,
    },
    /// The node is a witness, but not with these numbers.
    WitnessNumbers(State),
    /// A node's value is wrong, or with `None` left out.
    Value {
        node: State,
        written: Option<Number>,
        right: Cost,
    },
    Children {
        missing: Vec<State>,
        extra: Vec<State>,
    },
    /// The options, by their places, that are ticked and should not be, and the reverse. Some named may be no option.
    Ticks {
        wrongly: Vec<usize>,
        missed: Vec<usize>,
        not_options: Vec<String>,
    },
}
