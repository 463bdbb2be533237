//! A table with named columns, out of a CSV file or a workbook as people save them.

use std::path::Path;

use super::{archive, files, workbook};
use crate::syntax::{Diagnostic, Place, decode, fold};

const LARGEST: usize = 64 << 20;
/// How many rows of titles and notes may stand above the header.
const MOST_TITLE_ROWS: usize = 30;

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The text in a column, if there is such a column, as one tidy line.
    pub fn get(&self, column: Option<usize>) -> String {
        let cell = column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim());
        // `="0123"` is how exports keep the zero.
        let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
        files::unguarded(cell).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// A fault in one of its cells.
    pub fn error(&self, column: Option<usize>, message: impl Into<String>) -> Diagnostic {
        let text = self.get(column.or(Some(0))).chars().take(72).collect();
        Diagnostic::new(message).at(Place {
            line: self.line,
            column: 1,
            before: String::new(),
            text,
            after: String::new(),
        })
    }

    /// The column with the first of these headings that there is. They are given as [`heading`] makes them.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        let own: Vec<String> = self.cells.iter().map(|cell| heading(cell)).collect();
        headings.iter().find_map(|wanted| own.iter().position(|own| own == wanted))
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

/// The letters and digits of a heading, in lower case.
pub fn heading(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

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

    pub fn read(path: &Path, known: impl Fn(&Row) -> usize) -> Result<Option<Table>, Diagnostic> {
        let too_large = || Diagnostic::new(format!("This table is larger than the limit of {} MiB.", LARGEST >> 20));
        Table::parse(&files::read(path, LARGEST)?.ok_or_else(too_large)?, known)
    }

    /// Finds the header: the row, in any worksheet and under any separator, in which most columns are `known`.
    pub fn parse(bytes: &[u8], known: impl Fn(&Row) -> usize) -> Result<Option<Table>, Diagnostic> {
        let header_of = |rows: &[Row]| first_best(rows.iter().take(MOST_TITLE_ROWS).map(&known));
        let (mut rows, separator) = if archive::is_zip(bytes) {
            let mut sheets = workbook::worksheets(bytes)?;
            let best = first_best(sheets.iter().map(|sheet| header_of(&sheet.rows).map_or(0, |found| found.1)));
            let Some((index, _)) = best else { return Ok(None) };
            (sheets.swap_remove(index).rows, b',')
        } else {
            let text = decode(bytes)?;
            let top = |&separator: &u8| csv_rows(&text, separator).take(MOST_TITLE_ROWS).collect::<Vec<_>>();
            let best = first_best(SEPARATORS.iter().map(top).map(|rows| header_of(&rows).map_or(0, |found| found.1)));
            let Some((index, _)) = best else { return Ok(None) };
            (csv_rows(&text, SEPARATORS[index]).collect(), SEPARATORS[index])
        };
        let Some((index, _)) = header_of(&rows) else { return Ok(None) };
        let header = rows.drain(..=index).next_back().expect("it was found among them");
        // A long export may repeat its header on each page, and a pasted table may have rules and fences.
        rows.retain(|row| {
            row.cells != header.cells && row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric))
        });
        Ok(Some(Table { header, rows, separator }))
    }
}

const SEPARATORS: [u8; 4] = *b",;\t|";

/// The index and size of the first of the highest scores, unless all are 0.
fn first_best(scores: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    scores.enumerate().filter(|&(_, score)| score > 0).min_by_key(|&(_, score)| std::cmp::Reverse(score))
}

pub fn csv_rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).map(|record| {
        // The reader places a record before the blank lines that it skipped.
        let start = record.position().map_or((0, 1), |position| (position.byte() as usize, position.line() as usize));
        let skipped = text[start.0..].bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|&byte| byte == b'\n');
        Row { line: start.1 + skipped.count(), cells: record.iter().map(str::to_string).collect() }
    });
    rows.filter(|row| !row.is_blank())
}
