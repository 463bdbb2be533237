//! Tables: a header says what each column holds, and rows are cut to fit it.

use std::ops::Range;

use super::columns::{Delimiter, align, extents};
use super::{Cell, Quantity};
use crate::number::Number;
use crate::syntax::{Diagnostic, Piece, Rule, nearest, parse};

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
    /// The cells of columns such as `f`.
    pub figures: Vec<(FigureColumn<'a>, Cell<'a>)>,
    /// Whether its CLOSED is called `Visited`, which to a programmer includes OPEN.
    pub says_visited: bool,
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
            figures: Vec::new(),
            says_visited: false,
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

    /// Whether `cell` stands to the left of this column's, on the same line.
    pub fn is_left_of(&self, cell: &Cell, column: Column) -> bool {
        self.cell(column)
            .is_some_and(|other| cell.line() == other.line() && cell.at.text.as_ptr() < other.at.text.as_ptr())
    }

    pub fn text(&self, column: Column) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }

    pub(super) fn set(&mut self, column: Column, cell: Cell<'a>) {
        self.cells[column as usize] = Some(cell);
    }

    pub(super) fn append(&mut self, column: Column, more: &str) {
        self.cells[column as usize].iter_mut().for_each(|cell| cell.append(more));
    }

    /// Whether it has nothing but its number, as in a table still to be filled in.
    pub(super) fn is_blank(&self) -> bool {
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
    /// The headings of the columns that are not checked.
    pub unchecked: Vec<&'a str>,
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

#[derive(Debug)]
pub(super) struct Header<'a> {
    pub delimiter: Delimiter,
    /// `None` is a column of remarks.
    columns: Vec<Option<Column>>,
    headings: Vec<&'a str>,
    extents: Vec<Range<usize>>,
    has_borders: bool,
    figures: Vec<(usize, FigureColumn<'a>)>,
    says_visited: bool,
    pub quantities: Vec<Quantity>,
}

fn figure_columns<'a>(headings: &[&'a str], columns: &[Option<Column>]) -> Vec<(usize, FigureColumn<'a>)> {
    let (mut figures, mut last) = (Vec::new(), None);
    for (at, (&heading, &column)) in headings.iter().zip(columns).enumerate() {
        let name = column.is_none().then(|| parse(Rule::figure_column, heading)?.next()).flatten();
        match (name, last) {
            (Some(name), Some(of @ (Column::Pick | Column::Open))) => {
                figures.push((at, FigureColumn { heading, quantity: Quantity::named(name.as_str()), of }))
            }
            _ => last = column,
        }
    }
    figures
}

pub(super) fn is_visited(heading: &str) -> bool {
    heading.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("visited"))
}

/// The column that a heading is one slip away from.
fn misspelt(heading: &str) -> Option<Column> {
    let meant =
        nearest(heading, ["pick", "current", "selected", "expanded", "closed", "explored", "visited", "parents"])?;
    Column::of(parse(Rule::column, meant)?.next()?.as_rule())
}

impl<'a> Header<'a> {
    pub fn read(line: &'a str) -> Option<Header<'a>> {
        // `Path: S, A, G` need not be tried cell by cell.
        let is_an_answer = line
            .split_once(": ")
            .is_some_and(|(lead, _)| lead.bytes().all(|byte| byte.is_ascii_alphabetic()) && !line.contains('|'));
        let mut delimiters = Delimiter::ALL.into_iter().filter(|delimiter| !is_an_answer && delimiter.is_in(line));
        delimiters.find_map(|delimiter| Header::split_by(line, delimiter))
    }

    fn split_by(line: &'a str, delimiter: Delimiter) -> Option<Header<'a>> {
        let headings: Vec<&str> =
            delimiter.split(line).into_iter().map(|heading| heading.trim().trim_matches(['"', '*'])).collect();
        let (mut columns, mut quantities) = (Vec::with_capacity(headings.len()), Vec::new());
        let mut open_is_after = false;
        for (at, heading) in headings.iter().enumerate() {
            let mut parts = parse(Rule::column, heading).into_iter().flatten().peekable();
            let is_new = parts.next_if(|part| part.as_rule() == Rule::said_new).is_some();
            let mut column = parts.next().and_then(|name| Column::of(name.as_rule()));
            if column.is_none() && (delimiter == Delimiter::Space || at >= 16) {
                return None;
            }
            if column == Some(Column::Open) && !open_is_after {
                // Of `OPEN before` and `OPEN after`, the later state is the one that says more.
                columns.iter_mut().filter(|earlier| **earlier == column).for_each(|earlier| *earlier = None);
                let parts: Vec<_> = parts.collect();
                open_is_after = is_new || parts.iter().any(|part| part.as_rule() == Rule::said_after);
                quantities = parts
                    .iter()
                    .filter(|part| part.as_rule() == Rule::quantity)
                    .map(|name| Quantity::named(name.as_str()))
                    .collect();
            } else if column.is_some() && columns.contains(&column) {
                // In `Node | Expanded`, the second is the list of all that have been.
                let is_the_list = column == Some(Column::Pick)
                    && heading.to_ascii_lowercase().contains("expanded")
                    && !columns.contains(&Some(Column::Closed));
                column = is_the_list.then_some(Column::Closed);
            }
            columns.push(column);
        }
        let has = |column| columns.contains(&Some(column));
        let known = columns.iter().flatten().count();
        let is_a_header = if has(Column::Open) {
            known >= 2 || !delimiter.is_common()
        } else {
            has(Column::Pick) && has(Column::Closed) && known == columns.len()
        };
        for at in (0..columns.len()).filter(|_| is_a_header) {
            columns[at] =
                columns[at].or_else(|| misspelt(headings[at]).filter(|&meant| !columns.contains(&Some(meant))));
        }
        is_a_header.then(|| Header {
            extents: extents(line, &headings),
            figures: figure_columns(&headings, &columns),
            says_visited: headings.iter().any(|heading| is_visited(heading)),
            has_borders: line.trim_start().starts_with('|') || line.trim_end().ends_with('|'),
            delimiter,
            columns,
            headings,
            quantities,
        })
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    pub fn unchecked(&self) -> impl Iterator<Item = &'a str> {
        self.headings
            .iter()
            .zip(&self.columns)
            .filter(|(heading, column)| column.is_none() && !heading.is_empty())
            .map(|(heading, _)| *heading)
    }

    /// In a table with no borders, a pipe at either end of a row stands beside a blank cell.
    fn between_pipes(&self, line: &'a str) -> Vec<&'a str> {
        let is_bordered = self.has_borders || line.bytes().filter(|&byte| byte == b'|').count() > self.columns.len();
        if is_bordered { Delimiter::Pipe.split(line) } else { line.split('|').collect() }
    }

    /// Cuts a line into a row. `None` if it does not have this table's delimiter.
    pub fn row(&self, at: Piece<'a>) -> Option<Row<'a>> {
        let line = &*at.line.text;
        // Tabs and runs of spaces stand in for one another when a table is lined up by eye.
        let by_eye = [Delimiter::Tab, Delimiter::Gap];
        let delimiter = match self.delimiter {
            own if own.is_in(line) => own,
            own if by_eye.contains(&own) => by_eye.into_iter().find(|other| other.is_in(line))?,
            _ => return None,
        };
        let width = self.columns.len();
        let mut cells = if delimiter == Delimiter::Pipe { self.between_pipes(line) } else { delimiter.split(line) };
        let mut row = Row { may_be_prose: delimiter.is_common(), says_visited: self.says_visited, ..Row::new(at) };
        if cells.len() != width {
            let filled = Delimiter::Gap.split(line);
            if by_eye.contains(&delimiter)
                && filled.len() == self.headings.iter().filter(|heading| !heading.is_empty()).count()
            {
                let mut filled = filled.into_iter();
                cells = self
                    .headings
                    .iter()
                    .map(|heading| if heading.is_empty() { "" } else { filled.next().unwrap_or("") })
                    .collect();
            } else if delimiter == Delimiter::Gap {
                cells = align(line, &cells, &self.extents);
            }
        }
        let ends_in_remarks =
            self.columns.last() == Some(&None) && !self.headings[width - 1].is_empty() && !delimiter.is_common();
        if !ends_in_remarks && cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            row.fault = Some(match delimiter {
                Delimiter::Comma | Delimiter::Semicolon | Delimiter::Space => {
                    "This row has more cells than the header. Put each list in [brackets]."
                }
                _ => "This row has more cells than the header.",
            });
        }
        let is_a_list = |column: &Column| matches!(column, Column::Pick | Column::Open | Column::Closed);
        row.lacks_cells = delimiter != Delimiter::Tab && self.columns.iter().skip(cells.len()).flatten().any(is_a_list);
        for (&column, &cell) in self.columns.iter().zip(&cells) {
            column.into_iter().for_each(|column| row.set(column, at.part(cell).into()));
        }
        let figure = |&(column, figure): &(usize, FigureColumn<'a>)| Some((figure, at.part(cells.get(column)?).into()));
        row.figures = self.figures.iter().filter_map(figure).collect();
        // A spreadsheet and an editor both drop the blank cells at the end of a line.
        for &column in self.columns.iter().skip(cells.len()).flatten().filter(|_| delimiter == Delimiter::Tab) {
            row.set(column, at.part(&line[line.len()..]).into());
        }
        Some(row)
    }
}
