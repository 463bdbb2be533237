//! The cells of an .xlsx workbook, as the text that a person sees in them.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType, Reader, SheetType, SheetVisible, Style, Xlsx};
use rustc_hash::FxHashMap;

use super::archive::{Package, damaged};
use super::numbers::in_threes;
use super::row::Row;
use super::xml::Element;
use crate::syntax::Diagnostic;

/// The most cells of a workbook, counting the blank ones to the left of a filled one, and the most text in them.
const MOST_CELLS: usize = 2_000_000;
const MOST_TEXT: usize = 64 << 20;

pub struct Worksheet {
    pub name: String,
    /// Those that hold something.
    pub rows: Vec<Row>,
}

/// The worksheets that are not hidden. What is struck out is gone.
pub fn worksheets(bytes: &[u8]) -> Result<Vec<Worksheet>, Diagnostic> {
    let mut package = Package::open(bytes)?;
    package.measure()?;
    let unstruck = unstruck(&package.text("xl/sharedStrings.xml")?)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_shown =
        |sheet: &&calamine::Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect();
    let (mut sheets, mut cells, mut length) = (Vec::new(), 0, 0);
    for name in names {
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut rows: Vec<Row> = Vec::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let style = reader.styles().get(style);
            let is_struck = style.and_then(|style| style.font.as_ref()).is_some_and(|font| font.strikethrough);
            let text = shown(cell.get_value(), style);
            let text = match unstruck.get(&text) {
                Some(Some(left)) => left.clone(),
                Some(None) => {
                    let message = format!("`{text}` stands in this workbook twice, struck out in different places.");
                    return Err(Diagnostic::new(message).hint("Delete what is struck out."));
                }
                None if is_struck => continue,
                None => text,
            };
            if text.trim().is_empty() {
                continue;
            }
            let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            if rows.last().is_none_or(|row| row.line != line) {
                rows.push(Row::new(line, Vec::new()));
            }
            let row = &mut rows.last_mut().expect("one was pushed").cells;
            cells += (column + 1).saturating_sub(row.len());
            length += text.len();
            if cells > MOST_CELLS || length > MOST_TEXT {
                return Err(Diagnostic::new("This workbook is past the limit of 2,000,000 cells or 64 MiB of text."));
            }
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        sheets.push(Worksheet { name, rows });
    }
    Ok(sheets)
}

/// What is left of each text that is partly struck out, which the workbook's reader does not tell.
/// Nothing, where two cells with the same text differ in that.
fn unstruck(shared_strings: &str) -> Result<FxHashMap<String, Option<String>>, Diagnostic> {
    let mut left = FxHashMap::default();
    if !shared_strings.contains("strike") {
        return Ok(left);
    }
    for string in Element::parse(shared_strings)?.all("si") {
        let text = |run: &Element| run.all("t").map(|text| text.text.as_str()).collect::<String>();
        let is_kept = |run: &&Element| run.child("rPr").and_then(|format| format.flag("strike")) != Some(true);
        let whole = text(string) + &string.all("r").map(text).collect::<String>();
        let kept = Some(text(string) + &string.all("r").filter(is_kept).map(text).collect::<String>());
        let known = left.entry(whole).or_insert_with(|| kept.clone());
        known.take_if(|known| Some(&*known) != kept.as_ref());
    }
    left.retain(|whole, kept| kept.as_ref() != Some(whole));
    Ok(left)
}

fn shown(value: &DataRef, style: Option<&Style>) -> String {
    let format = style.and_then(|style| style.number_format.as_ref()).map_or("", |format| &format.format_code);
    // A format of zeros alone is how an id such as 00123 keeps its length.
    let width = if format.bytes().all(|byte| byte == b'0') { format.len().min(32) } else { 0 };
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => text.to_string(),
        DataRef::Int(number) => format!("{number:0width$}"),
        // Typing `122,131` makes a number with this format.
        DataRef::Float(number) if format == "#,##0" && number.fract() == 0.0 && *number > 0.0 => {
            in_threes(&number.to_string()).join(",")
        }
        // A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3 there.
        DataRef::Float(number) => format!("{:0width$}", format!("{number:.14e}").parse().unwrap_or(*number)),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) => date(time),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn date(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
}

/// A date as text, where its cell has lost its format and shows only the count of days.
pub fn dated(cell: String) -> String {
    let days = cell.parse().ok().filter(|days| (30_000.0..80_000.0).contains(days));
    days.map_or(cell, |days| date(&ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false)))
}
