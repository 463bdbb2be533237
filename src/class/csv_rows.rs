//! Reading the rows of a CSV file.

use super::row::Row;
use crate::syntax::Diagnostic;

pub fn csv_rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).map(|record| {
        // The reader places a record before the blank lines that it skipped.
        let start = record.position().map_or((0, 1), |position| (position.byte() as usize, position.line() as usize));
        let skipped = text[start.0..].bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|&byte| byte == b'\n');
        Row::new(start.1 + skipped.count(), record.iter().map(str::to_string).collect())
    });
    rows.filter(|row| !row.is_blank())
}

/// The first quote that swallows later rows, which the reader lets pass. It runs to the end of the file, or to the
/// quote that opens some later cell.
pub fn unclosed_quote(text: &str, separator: u8) -> Option<Diagnostic> {
    let ends = [separator as char, '\n', '\r'];
    let mut rest = text;
    loop {
        if let Some(inside) = rest.strip_prefix('"') {
            let after = after_closing_quote(inside);
            let cell = &inside[..inside.len() - after.map_or(0, str::len)];
            let ends_its_cell =
                |after: &str| after.trim_start_matches(' ').chars().next().is_none_or(|c| ends.contains(&c));
            if cell.trim_end().contains(['\n', '\r']) && !after.is_some_and(ends_its_cell) {
                let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
                let row = Row::new(line, text.lines().skip(line - 1).take(1).map(String::from).collect());
                let error =
                    row.error(None, "A double quote is never closed, so the rows after it cannot be told apart.");
                return Some(error.hint("Close it, or delete it."));
            }
            rest = after?;
        }
        rest = rest.split_once(ends)?.1;
    }
}

fn after_closing_quote(mut inside: &str) -> Option<&str> {
    loop {
        let after = inside.split_once('"')?.1;
        let Some(doubled) = after.strip_prefix('"') else { return Some(after) };
        inside = doubled;
    }
}
