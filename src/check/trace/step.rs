//! A table as the steps that are judged: each a pick, with the lists after it.

use std::rc::Rc;

use super::Layout;
use crate::check::entries::Entries;
use crate::check::written::Written;
use crate::number::Number;
use crate::sheet::{Column, Quantity};
use crate::space::State;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub entries: Rc<Entries>,
    pub line: usize,
    /// The number of the row that holds it. An initial state is row 0.
    pub row: usize,
}

impl Cell {
    pub fn list_mut(&mut self) -> &mut Vec<Written> {
        Rc::make_mut(&mut self.entries).list_mut()
    }
}

impl std::ops::Deref for Cell {
    type Target = Entries;

    fn deref(&self) -> &Entries {
        &self.entries
    }
}

/// A cell is `None` where the table does not show it.
#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    /// The place, among the table's own rows, of the one that it was read from.
    pub source: usize,
    pub row: usize,
    pub line: usize,
    pub starts_pass: bool,
    /// With its line.
    pub bound: Option<(Number, usize)>,
    /// The lists before the first pick of a pass.
    pub initial_open: Option<Cell>,
    pub initial_closed: Option<Cell>,
    /// The lists before its pick, where it shows them beside those after it.
    pub earlier: Vec<(Column, Cell)>,
    pub pick: Option<Cell>,
    pub open: Option<Cell>,
    pub closed: Option<Cell>,
    pub parents: Option<Cell>,
    pub children: Option<Cell>,
    /// An initial state with no row after it.
    pub has_no_pick: bool,
}

#[derive(Debug, Default)]
pub(super) struct Steps {
    pub list: Vec<Step>,
    pub layout: Layout,
    pub quantities: Vec<Quantity>,
    /// Whether the table says where each pass begins.
    pub marks_passes: bool,
    /// The line of the first row that may only go on with the one above, and was taken for a step of its own.
    pub unjoined_line: Option<usize>,
    pub rows: usize,
    pub last_line: usize,
}

impl Steps {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl Step {
    pub fn picked(&self) -> Option<State> {
        self.pick.as_ref()?.list.first().map(|entry| entry.node)
    }

    pub fn picks_the_same_as(&self, other: &Step) -> bool {
        let agree = |(a, b): (&Written, &Written)| {
            a.node == b.node && (!a.has_figures() || !b.has_figures() || a.says_the_same_as(b))
        };
        self.picks().len() == other.picks().len() && self.picks().iter().zip(other.picks()).all(agree)
    }

    pub fn picks(&self) -> &[Written] {
        self.pick.as_ref().map_or(&[], |pick| &pick.list)
    }

    /// The line of its pick, or of the OPEN that its pick is worked out from.
    pub fn pick_line(&self) -> usize {
        self.pick
            .as_ref()
            .or(self.open.as_ref().filter(|open| open.row == self.row))
            .map_or(self.line, |cell| cell.line)
    }

    pub fn cell_mut(&mut self, column: Column) -> &mut Option<Cell> {
        match column {
            Column::Pick => &mut self.pick,
            Column::Open => &mut self.open,
            Column::Closed => &mut self.closed,
            Column::Parents => &mut self.parents,
            _ => &mut self.children,
        }
    }

    /// Its cells for one list, from before its pick and from after it.
    pub fn cells_mut(&mut self, column: Column) -> impl Iterator<Item = &mut Cell> {
        let Step { earlier, pick, open, closed, parents, children, .. } = self;
        let own = LISTS
            .into_iter()
            .zip([pick, open, closed, parents, children])
            .filter_map(|(list, cell)| Some((list, cell.as_mut()?)));
        let all = earlier.iter_mut().map(|(list, cell)| (*list, cell)).chain(own);
        all.filter(move |(list, _)| *list == column).map(|(_, cell)| cell)
    }

    pub fn add_children(&mut self, more: Option<Cell>) {
        match (&mut self.children, more) {
            (Some(children), Some(more)) => children.list_mut().extend(more.list.iter().map(Written::unplaced)),
            (children @ None, more) => *children = more,
            (Some(_), None) => {}
        }
    }

    pub fn has_an_unread_cell(&self) -> bool {
        [&self.pick, &self.open, &self.closed].into_iter().flatten().any(|cell| cell.fault.is_some() && !cell.is_worded)
    }

    pub fn has_its_pick_on_open(&self) -> bool {
        self.picked().zip(self.open.as_ref()).is_some_and(|(pick, open)| open.holds(pick))
    }

    pub fn opens_with_only(&self, node: State) -> bool {
        self.open.as_ref().is_some_and(|open| matches!(&open.list[..], [entry] if entry.node == node))
    }
}

pub(super) const LISTS: [Column; 5] = [Column::Pick, Column::Open, Column::Closed, Column::Parents, Column::Children];
