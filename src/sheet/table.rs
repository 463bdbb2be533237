//! Tables, as rows of cells.

use super::{Cell, Quantity};
use crate::number::Number;
use crate::syntax::{Diagnostic, Piece, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Pick,
    Open,
    Closed,
    Parents,
    Children,
    Bound,
    /// The bound, or the pick's own depth.
    Depth,
    Step,
}

impl Column {
    pub(super) fn of(rule: Rule) -> Option<Column> {
        Some(match rule {
            Rule::column_pick => Column::Pick,
            Rule::column_open => Column::Open,
            Rule::column_closed => Column::Closed,
            Rule::column_parents => Column::Parents,
            Rule::column_children => Column::Children,
            Rule::column_bound => Column::Bound,
            Rule::column_depth => Column::Depth,
            Rule::column_step => Column::Step,
            _ => return None,
        })
    }
}

/// A column such as `f`, which speaks of the pick or of OPEN, whichever it follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FigureColumn<'a> {
    pub heading: &'a str,
    pub quantity: Quantity,
    pub of: Column,
}

#[derive(Debug)]
pub(crate) struct Row<'a> {
    /// Its first line.
    pub at: Piece<'a>,
    pub(super) cells: [Option<Cell<'a>>; 8],
    /// OPEN and CLOSED from before the pick, if they are given apart from its own: beside them, or above the header.
    pub earlier: Vec<(Column, Cell<'a>)>,
    /// The cells of columns such as `f`.
    pub figures: Vec<(FigureColumn<'a>, Cell<'a>)>,
    /// The cells of the columns that are passed over, each with its heading.
    pub others: Vec<(&'a str, Cell<'a>)>,
    /// Whether its CLOSED is called `Visited`, which to a programmer includes OPEN.
    pub says_visited: bool,
    /// Whether its pick is part of a sentence, or follows its lists on their line.
    pub has_a_worded_pick: bool,
    /// The words before the first field of a step.
    pub lead: Option<&'a str>,
    /// The bound on a line of its own above this row.
    pub pass: Option<(Number, Piece<'a>)>,
    /// Whether a header stands directly above it, or its number starts again.
    pub follows_a_break: bool,
    /// Whether it may be prose that happens to have the table's delimiter.
    pub may_be_prose: bool,
    /// Whether it ends before its pick, its OPEN or its CLOSED.
    pub lacks_cells: bool,
    /// Why its cells could not be lined up.
    pub fault: Option<&'static str>,
}

impl<'a> Row<'a> {
    pub(super) fn new(at: Piece<'a>) -> Row<'a> {
        Row {
            at,
            cells: Default::default(),
            earlier: Vec::new(),
            figures: Vec::new(),
            others: Vec::new(),
            says_visited: false,
            has_a_worded_pick: false,
            lead: None,
            pass: None,
            follows_a_break: false,
            may_be_prose: false,
            lacks_cells: false,
            fault: None,
        }
    }

    pub fn cell(&self, column: Column) -> Option<&Cell<'a>> {
        self.cells[column as usize].as_ref()
    }

    /// Whether it has both cells, and `column` comes before its pick.
    pub fn has_before_its_pick(&self, column: Column) -> bool {
        self.cell(column).zip(self.cell(Column::Pick)).is_some_and(|(cell, pick)| cell.precedes(pick))
    }

    /// Whether a bound, a header or a new start of the numbers stands above it.
    pub fn may_begin_a_pass(&self) -> bool {
        self.pass.is_some() || self.follows_a_break
    }

    pub fn text(&self, column: Column) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }

    pub(super) fn set(&mut self, column: Column, cell: Cell<'a>) {
        self.cells[column as usize] = Some(cell);
    }

    pub(super) fn take(&mut self, column: Column) -> Option<Cell<'a>> {
        self.cells[column as usize].take()
    }

    /// Keeps a list as the one from before the pick.
    pub(super) fn set_aside(&mut self, list: Column) {
        let cell = self.take(list);
        self.earlier.extend(cell.map(|cell| (list, cell)));
    }

    pub(super) fn append(&mut self, column: Column, more: &str) {
        self.cells[column as usize].iter_mut().for_each(|cell| cell.append(more));
    }

    /// Whether it has nothing but its number, as in a table still to be filled in.
    pub(super) fn is_blank(&self) -> bool {
        self.has_only_children() && !self.text(Column::Children).contains(char::is_alphanumeric)
    }

    pub fn has_only_children(&self) -> bool {
        self.fault.is_none()
            && [Column::Pick, Column::Open, Column::Closed].iter().all(|&column| self.text(column).is_empty())
    }

    /// Whether `next` is only the wrapped ends of this row's cells.
    pub(super) fn runs_on_into(&self, next: &Row) -> bool {
        let is_unfinished = |text: &str| {
            text.ends_with([',', ';', '·']) || text.matches(['[', '{']).count() > text.matches([']', '}']).count()
        };
        let has_lost_its_number = !self.text(Column::Step).is_empty() && next.cell(Column::Pick).is_some();
        next.text(Column::Step).is_empty()
            && next.text(Column::Pick).is_empty()
            && (next.cell(Column::Step).is_some() || next.cell(Column::Pick).is_some())
            && (has_lost_its_number
                || is_unfinished(self.text(Column::Open))
                || is_unfinished(self.text(Column::Closed)))
    }

    pub(super) fn take_in(&mut self, wrapped: &Row) {
        for column in [Column::Open, Column::Closed, Column::Parents, Column::Children] {
            self.append(column, wrapped.text(column));
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// What OPEN's heading says its numbers are, as in `OPEN (node, g)`.
    pub quantities: Vec<Quantity>,
    /// The same for the pick, as in `Node (g)`.
    pub pick_quantities: Vec<Quantity>,
    /// The headings of the columns that are not checked.
    pub unchecked: Vec<&'a str>,
    pub has_a_header: bool,
    /// Why it cannot be checked at all.
    pub fault: Option<Diagnostic>,
    /// Whether it is known to show the lists after each pick, with the next pick first.
    pub is_plain: bool,
}

impl<'a> Table<'a> {
    /// A plain table from the pick, OPEN and CLOSED of each row.
    pub fn plain(rows: impl Iterator<Item = [Option<Piece<'a>>; 3]>) -> Table<'a> {
        let row = |cells: [Option<Piece<'a>>; 3]| {
            let mut row = Row::new(cells[0]?);
            for (column, cell) in [Column::Pick, Column::Open, Column::Closed].into_iter().zip(cells) {
                cell.into_iter().for_each(|cell| row.set(column, cell.into()));
            }
            Some(row)
        };
        Table { rows: rows.filter_map(row).collect(), is_plain: true, ..Table::default() }
    }
}
