//! Tables with named columns, out of a CSV file or a workbook as people save them.

use std::path::Path;
use std::sync::Arc;

use super::csv_rows::{csv_rows, unclosed_quote};
use super::row::Row;
use super::{archive, files, workbook};
use crate::syntax::{Diagnostic, decode};

const LARGEST: usize = 64 << 20;
/// How many rows of titles and notes may stand above the header.
const MOST_TITLE_ROWS: usize = 30;

pub struct Table {
    pub header: Row,
    /// Those under the header that hold something.
    pub rows: Vec<Row>,
    pub separator: u8,
}

impl Table {
    /// The fault of a row that has spilt past the header, as one does when a cell holds the separator unquoted.
    pub fn spill(&self, row: &Row) -> Option<Diagnostic> {
        let column = (self.header.cells.len()..row.cells.len()).find(|&at| !row.cells[at].trim().is_empty())?;
        let hint =
            format!("Head every column, and put a cell that holds `{}` in double quotes.", self.separator as char);
        Some(row.error(Some(column), "This row has more cells than the header.").hint(hint))
    }

    /// Its header is the first of the top rows in which most columns are `known`.
    fn of(mut rows: Vec<Row>, separator: u8, known: impl Fn(&Row) -> usize) -> Option<Table> {
        let (index, _) = first_best(rows.iter().take(MOST_TITLE_ROWS).map(known))?;
        let header = rows.drain(..=index).next_back()?;
        // A long export may repeat its header on each page, and a pasted table may have rules and fences.
        rows.retain(|row| {
            row.cells != header.cells && row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric))
        });
        Some(Table { header, rows, separator })
    }
}

/// What a file holds under a header of the kind wanted.
#[derive(Default)]
pub struct Tables {
    /// One for a CSV file, and one for each such worksheet.
    pub found: Vec<Table>,
    /// The names of the worksheets with no such header that are wide enough to hold more such rows.
    pub unheaded: Vec<String>,
    /// With this, the rows are not to be trusted.
    pub unclosed_quote: Option<Diagnostic>,
}

impl Tables {
    pub fn read(path: &Path, known: impl Fn(&Row) -> usize) -> Result<Tables, Diagnostic> {
        let too_large = || Diagnostic::new(format!("This table is larger than the limit of {} MiB.", LARGEST >> 20));
        let mut tables = Tables::parse(&files::read(path, LARGEST)?.ok_or_else(too_large)?, known)?;
        tables.unclosed_quote.take().map_or(Ok(tables), Err)
    }

    /// `known` counts the columns of a row that a header would have.
    pub fn parse(bytes: &[u8], known: impl Fn(&Row) -> usize) -> Result<Tables, Diagnostic> {
        if archive::is_zip(bytes) {
            return Tables::of_workbook(bytes, known);
        }
        let text = decode(bytes)?;
        let score = |&separator: &u8| csv_rows(&text, separator).take(MOST_TITLE_ROWS).map(|row| known(&row)).max();
        let Some((index, _)) = first_best(SEPARATORS.iter().map(|separator| score(separator).unwrap_or(0))) else {
            return Ok(Tables::default());
        };
        let separator = SEPARATORS[index];
        Ok(Tables {
            found: Table::of(csv_rows(&text, separator).collect(), separator, &known).into_iter().collect(),
            unheaded: Vec::new(),
            unclosed_quote: unclosed_quote(&text, separator),
        })
    }

    fn of_workbook(bytes: &[u8], known: impl Fn(&Row) -> usize) -> Result<Tables, Diagnostic> {
        let (mut headed, mut others) = (Vec::new(), Vec::new());
        for sheet in workbook::worksheets(bytes)? {
            let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            match Table::of(sheet.rows, b',', &known) {
                Some(table) => headed.push((Arc::<str>::from(sheet.name), table)),
                None => others.push((sheet.name, width)),
            }
        }
        if headed.len() > 1 {
            for (name, table) in &mut headed {
                table.rows.iter_mut().for_each(|row| row.worksheet = Some(Arc::clone(name)));
            }
        }
        let found: Vec<Table> = headed.into_iter().map(|sheet| sheet.1).collect();
        // The last cell of a row may be left blank, but two columns are more likely notes.
        others.retain(|&(_, width)| found.iter().any(|table| width >= (table.header.cells.len() - 1).max(3)));
        Ok(Tables { found, unheaded: others.into_iter().map(|sheet| sheet.0).collect(), unclosed_quote: None })
    }
}

/// The fault of one of [`Tables::unheaded`].
pub fn unheaded(name: &str) -> Diagnostic {
    Diagnostic::new(format!("The worksheet `{name}` has no header like the others, so it was not read."))
        .hint("Give it one, or hide it.")
}

const SEPARATORS: [u8; 4] = *b",;\t|";

/// The index and size of the first of the highest scores, unless all are 0.
fn first_best(scores: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    scores.enumerate().filter(|&(_, score)| score > 0).min_by_key(|&(_, score)| std::cmp::Reverse(score))
}
