//! A table's header says what each column holds, and rows are cut to fit it.

use std::ops::Range;

use super::columns::{Delimiter, align, extents};
use super::table::FigureColumn;
use super::{Column, Quantity, Row};
use crate::syntax::{Piece, Rule, nearest, parse};

#[derive(Debug)]
pub(super) struct Header<'a> {
    pub delimiter: Delimiter,
    /// `None` is a column of remarks.
    columns: Vec<Option<Column>>,
    /// The places of the lists from before the pick, where those from after it have columns too.
    earlier: Vec<(usize, Column)>,
    headings: Vec<&'a str>,
    extents: Vec<Range<usize>>,
    has_borders: bool,
    figures: Vec<(usize, FigureColumn<'a>)>,
    /// The places of the columns that are passed over.
    others: Vec<usize>,
    says_visited: bool,
    pub pick_quantities: Vec<Quantity>,
    pub quantities: Vec<Quantity>,
}

/// What one heading says.
#[derive(Default)]
struct Heading {
    column: Option<Column>,
    says_before: bool,
    says_after: bool,
    quantities: Vec<Quantity>,
}

impl Heading {
    fn read(text: &str) -> Heading {
        let mut heading = Heading::default();
        for part in parse(Rule::column, text).into_iter().flatten() {
            match part.as_rule() {
                Rule::said_before => heading.says_before = true,
                Rule::said_after | Rule::said_new => heading.says_after = true,
                Rule::quantity => heading.quantities.push(Quantity::named(part.as_str())),
                rule => heading.column = heading.column.or(Column::of(rule)),
            }
        }
        heading
    }
}

/// Of two columns for one list, takes out the one from before the pick, and returns its place.
fn take_earlier(headings: &mut [Heading], list: Column) -> Option<(usize, Column)> {
    let places = |column| (0..headings.len()).filter(|&at| headings[at].column == Some(column)).collect::<Vec<_>>();
    let [first, .., last] = places(list)[..] else { return None };
    let has_the_pick_between = places(Column::Pick).iter().any(|pick| (first..last).contains(pick));
    let at = [first, last].into_iter().find(|&at| headings[at].says_before);
    let at = at.or((has_the_pick_between && !headings[first].says_after).then_some(first))?;
    headings[at].column = None;
    Some((at, list))
}

/// Of several columns of one kind, the first counts. Of several for OPEN, the one that shows its latest state does.
fn without_repeats(headings: &[Heading], texts: &[&str]) -> Vec<Option<Column>> {
    let is_open = |heading: &Heading| heading.column == Some(Column::Open);
    let open = headings.iter().rposition(|heading| is_open(heading) && heading.says_after);
    let open = open.or(headings.iter().rposition(is_open));
    let mut columns = Vec::with_capacity(headings.len());
    for (at, heading) in headings.iter().enumerate() {
        // In `Node | Expanded`, the second is the list of all that have been.
        let is_the_list = || {
            heading.column == Some(Column::Pick)
                && parse(Rule::said_expanded, texts[at]).is_some()
                && !columns.contains(&Some(Column::Closed))
        };
        columns.push(match heading.column {
            Some(Column::Open) => heading.column.filter(|_| open == Some(at)),
            Some(_) if columns.contains(&heading.column) => is_the_list().then_some(Column::Closed),
            column => column,
        });
    }
    columns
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
    parse(Rule::said_visited, heading).is_some()
}

/// The column that a heading is one slip away from.
fn misspelt(heading: &str) -> Option<Column> {
    let meant =
        nearest(heading, ["pick", "current", "selected", "expanded", "closed", "explored", "visited", "parents"])?;
    Heading::read(meant).column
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
        let mut named = Vec::with_capacity(headings.len());
        for (at, heading) in headings.iter().enumerate() {
            let heading = Heading::read(heading);
            if heading.column.is_none() && (delimiter == Delimiter::Space || at >= 16) {
                return None;
            }
            named.push(heading);
        }
        let earlier: Vec<_> =
            [Column::Open, Column::Closed].into_iter().filter_map(|list| take_earlier(&mut named, list)).collect();
        let mut columns = without_repeats(&named, &headings);
        let [pick_quantities, quantities] = [Column::Pick, Column::Open].map(|wanted| {
            let at = columns.iter().position(|&column| column == Some(wanted));
            at.map_or(Vec::new(), |at| std::mem::take(&mut named[at].quantities))
        });
        let has = |column| columns.contains(&Some(column));
        let known = columns.iter().flatten().count();
        let is_a_header = if has(Column::Open) {
            known >= 2 || !delimiter.is_common()
        } else {
            // `Current | Neighbours` heads a climb, and `Node | Neighbours` only the graph.
            let is_current = |heading: &&str| heading.to_ascii_lowercase().starts_with("current");
            has(Column::Pick) && has(Column::Closed) && known == columns.len()
                || has(Column::Children) && headings.iter().any(is_current)
        };
        for at in (0..columns.len()).filter(|&at| is_a_header && earlier.iter().all(|list| list.0 != at)) {
            columns[at] =
                columns[at].or_else(|| misspelt(headings[at]).filter(|&meant| !columns.contains(&Some(meant))));
        }
        let is_unread =
            |&at: &usize| columns[at].is_none() && earlier.iter().all(|list| list.0 != at) && !headings[at].is_empty();
        let others = (0..columns.len()).filter(is_unread).collect();
        is_a_header.then(|| Header {
            extents: extents(line, &headings),
            figures: figure_columns(&headings, &columns),
            others,
            says_visited: headings.iter().any(|heading| is_visited(heading)),
            has_borders: line.trim_start().starts_with('|') || line.trim_end().ends_with('|'),
            delimiter,
            columns,
            earlier,
            headings,
            pick_quantities,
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
        self.others.iter().map(|&at| self.headings[at])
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
        if self.columns.iter().flatten().count() == 1
            && cells.len() > 1
            && cells[0].trim().len() > 3
            && Heading::read(cells[0].trim()).column.is_some()
        {
            row.fault = Some("This table lies on its side. Give each step a row, and each list a column.");
        }
        let is_a_list = |column: &Column| matches!(column, Column::Pick | Column::Open | Column::Closed);
        row.lacks_cells = delimiter != Delimiter::Tab && self.columns.iter().skip(cells.len()).flatten().any(is_a_list);
        for (&column, &cell) in self.columns.iter().zip(&cells) {
            column.into_iter().for_each(|column| row.set(column, at.part(cell).into()));
        }
        let figure = |&(column, figure): &(usize, FigureColumn<'a>)| Some((figure, at.part(cells.get(column)?).into()));
        row.figures = self.figures.iter().filter_map(figure).collect();
        let other = |&place: &usize| Some((self.headings[place], at.part(cells.get(place)?).into()));
        row.others = self.others.iter().filter_map(other).collect();
        let earlier = |&(place, list): &(usize, Column)| Some((list, at.part(cells.get(place)?).into()));
        row.earlier = self.earlier.iter().filter_map(earlier).collect();
        // A spreadsheet and an editor both drop the blank cells at the end of a line.
        for &column in self.columns.iter().skip(cells.len()).flatten().filter(|_| delimiter == Delimiter::Tab) {
            row.set(column, at.part(&line[line.len()..]).into());
        }
        Some(row)
    }
}
