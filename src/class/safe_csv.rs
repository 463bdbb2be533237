//! Writing CSV in which users' text stays text.

use std::borrow::Cow;

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Text for a CSV cell: a spreadsheet will not run it as a formula, nor a terminal obey it.
fn cell(text: &str) -> Cow<'_, str> {
    guarded(if text.contains(char::is_control) { text.replace(char::is_control, " ").into() } else { text.into() })
}

pub(super) fn guarded(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{}", text.trim_start()).into() } else { text }
}

/// Undoes [`cell`].
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}

/// Rows as CSV, with every cell made safe.
pub fn text<Row: IntoIterator<Item = impl AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    records(rows.into_iter().map(|row| row.into_iter().map(|text| cell(text.as_ref()).into_owned())), b',')
}

pub(super) fn records(rows: impl Iterator<Item = impl IntoIterator<Item = String>>, separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.for_each(|row| writer.write_record(row).expect("memory takes it"));
    writer.into_inner().expect("memory takes it")
}

/// As [`text`], for a file: the byte-order mark is how a spreadsheet knows UTF-8.
pub fn file<Row: IntoIterator<Item = impl AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    ["\u{feff}".as_bytes(), &text(rows)].concat()
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn cells_are_never_formulas() {
        assert_eq!(text([["=1+1", "\t@x", "a,b", "4.5", "a\u{1b}b"]]), b"'=1+1,'@x,\"a,b\",4.5,a b\n");
    }
}
