//! State spaces: what a search moves through.
//!
//! A state is one integer, chosen so that integers sort as their labels do. Ties by label then cost a
//! single comparison, and a space generated on demand needs no table, so threads can share it.

mod carried;
mod graph;
mod grid;
mod jugs;
pub mod label;
mod metric;
mod numbers;
pub(crate) mod packed;
mod table;
mod tiles;
pub mod truth;

pub use carried::Carried;
pub use graph::{Graph, Road};
pub use grid::{Grid, Square};
pub use jugs::Jugs;
pub use metric::{Distance, Metric, Point};
pub use numbers::{Move, Numbers};
pub use table::StateTable;
pub use tiles::{TileCount, Tiles};

use crate::number::Cost;

/// A state of some space. States order as their labels do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub u64);

impl State {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One move out of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub to: State,
    pub cost: Cost,
}

/// A child is a number too large to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// A problem in the textbook's terms: a start, MoveGen, GoalTest and h.
pub trait Space: Send + Sync {
    fn start(&self) -> State;

    fn is_goal(&self, state: State) -> bool;

    /// Appends the moves out of `state`, in the order listed and each child once.
    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge>;

    /// The estimate at `state`, if the exercise gives one.
    fn h(&self, _state: State) -> Option<Cost> {
        None
    }

    fn label(&self, state: State) -> String;

    /// The state that a person means by `label`.
    fn find(&self, label: &str) -> Option<State>;

    /// The name of the move between two states, where moves have names.
    fn move_name(&self, _from: State, _to: State) -> Option<String> {
        None
    }

    /// This space, if it is a large listed graph, which a search can read faster than through this trait.
    fn as_packed_graph(&self) -> Option<&Graph> {
        None
    }

    /// States below this number may be kept in an array.
    fn dense_states(&self) -> usize {
        0
    }

    /// The states from which all the states that a verdict on h covers can be reached.
    fn roots(&self) -> Vec<State> {
        vec![self.start()]
    }
}

impl dyn Space + '_ {
    /// The moves out of `state` that can be held, in the order listed.
    pub fn children(&self, state: State) -> Vec<Edge> {
        let mut children = Vec::new();
        let _ = self.move_gen(state, &mut children);
        children
    }

    pub fn edge_cost(&self, from: State, to: State) -> Option<Cost> {
        self.children(from).iter().find(|edge| edge.to == to).map(|edge| edge.cost)
    }

    /// What `path` costs, or the first pair on it that no edge joins.
    pub fn path_cost(&self, path: &[State]) -> Result<Cost, (State, State)> {
        path.windows(2).try_fold(Cost::ZERO, |sum, pair| {
            self.edge_cost(pair[0], pair[1]).map(|cost| sum.plus(cost)).ok_or((pair[0], pair[1]))
        })
    }

    /// The names of the moves along `path`, where moves have names.
    pub fn moves(&self, path: &[State]) -> Option<Vec<String>> {
        path.windows(2).map(|pair| self.move_name(pair[0], pair[1])).collect()
    }

    /// The state in `MoveGen(…)`, where the brackets may be the state's own or not.
    pub fn find_argument(&self, label: &str) -> Option<State> {
        let bare = label.trim_matches(['(', ')', ' ', '"']);
        self.find(label).or_else(|| self.find(bare)).or_else(|| self.find(&format!("({bare})")))
    }

    pub fn labels(&self, states: &[State]) -> Vec<String> {
        states.iter().map(|&state| self.label(state)).collect()
    }
}

/// Any of the spaces that an exercise can describe.
#[derive(Clone, Debug)]
pub enum World {
    Graph(Graph),
    Carried(Carried),
    Jugs(Jugs),
    Grid(Grid),
    Numbers(Numbers),
    Tiles(Tiles),
}

impl World {
    pub fn space(&self) -> &dyn Space {
        match self {
            World::Graph(space) => space,
            World::Carried(space) => space,
            World::Jugs(space) => space,
            World::Grid(space) => space,
            World::Numbers(space) => space,
            World::Tiles(space) => space,
        }
    }

    /// The map underneath, where there is one.
    pub fn graph(&self) -> Option<&Graph> {
        match self {
            World::Graph(graph) => Some(graph),
            World::Carried(carried) => Some(&carried.map),
            _ => None,
        }
    }

    pub fn has_h(&self) -> bool {
        match self {
            World::Grid(grid) => grid.metric.is_some(),
            World::Tiles(tiles) => tiles.estimate.is_some(),
            _ => self.graph().is_some_and(Graph::has_h),
        }
    }

    /// How h is computed, where it is a distance.
    pub fn metric(&self) -> Option<Metric> {
        match self {
            World::Grid(grid) => grid.metric,
            _ => self.graph()?.metric,
        }
    }

    /// What h would be under another distance.
    pub fn h_by(&self, metric: Metric, state: State) -> Option<Cost> {
        match self {
            World::Grid(grid) => grid.distance(metric, state),
            World::Graph(graph) => graph.distance(metric, state),
            World::Carried(carried) => carried.map.distance(metric, carried.place(state)),
            _ => None,
        }
    }

    pub fn has_named_moves(&self) -> bool {
        self.graph().is_none()
    }

    /// Every name that the move between two states goes by.
    pub fn move_names(&self, from: State, to: State) -> Vec<String> {
        match self {
            World::Numbers(numbers) => numbers.move_names(from, to),
            _ => self.space().move_name(from, to).into_iter().collect(),
        }
    }

    /// Whether costs involve √2, which people round.
    pub fn has_rounded_costs(&self) -> bool {
        matches!(self, World::Grid(grid) if grid.diagonals)
    }
}

/// The compass of grids and tiles: rows down, columns across, and the move's name.
const DIRECTIONS: [(isize, isize, &str); 8] = [
    (-1, 0, "up"),
    (1, 0, "down"),
    (0, -1, "left"),
    (0, 1, "right"),
    (-1, -1, "up-left"),
    (-1, 1, "up-right"),
    (1, -1, "down-left"),
    (1, 1, "down-right"),
];

/// The square `down` rows and `across` columns from `square`, on a board numbered row by row.
fn beside(square: usize, (down, across): (isize, isize), rows: usize, columns: usize) -> Option<usize> {
    let row = (square / columns).checked_add_signed(down).filter(|&row| row < rows)?;
    let column = (square % columns).checked_add_signed(across).filter(|&column| column < columns)?;
    Some(row * columns + column)
}

fn direction_name(from: usize, to: usize, rows: usize, columns: usize) -> Option<String> {
    let leads_there = |way: &&(isize, isize, &str)| beside(from, (way.0, way.1), rows, columns) == Some(to);
    DIRECTIONS.iter().find(leads_there).map(|way| way.2.to_string())
}
