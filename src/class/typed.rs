//! Any kind of file that a sheet comes in, as the plain text that the sheet reader takes.

use std::borrow::Cow;

use super::archive::{self, Package};
use super::csv_rows::{csv_rows, unclosed_quote};
use super::roster::Who;
use super::row::Row;
use super::time::Time;
use super::{document, numbers, workbook};
use crate::check::{Answer, Checker, Finding, Marked, Verdict};
use crate::exercise::Exercise;
use crate::sheet;
use crate::space::{Space, World};
use crate::syntax::{Diagnostic, Errors, Line, Rule, decode, parse};

/// The largest file that is opened: a document may hold photos.
pub const LARGEST_FILE: usize = 32 << 20;

pub fn file_too_large() -> Diagnostic {
    Diagnostic::new("This file is over 32 MiB, the limit for a file. The text of a sheet may be 1 MiB.")
}

/// The extension of a file's name, in lower case.
pub(super) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// Why a file of this name is not worth opening.
pub(super) fn refusal(name: &str) -> Option<Diagnostic> {
    let kind = match extension(name).as_str() {
        "jpg" | "jpeg" | "png" | "heic" | "heif" | "gif" | "webp" | "bmp" | "tif" | "tiff" | "svg" => {
            "a picture".into()
        }
        "pdf" => "a PDF".into(),
        "html" | "htm" => "a web page".into(),
        "zip" | "rar" | "7z" | "gz" | "tar" => "an archive".into(),
        other @ ("doc" | "odt" | "rtf" | "pages" | "xls" | "ods" | "numbers" | "ppt" | "pptx" | "ipynb") => {
            format!("a .{other} file")
        }
        _ => return None,
    };
    Some(not_a_sheet(&kind))
}

fn not_a_sheet(kind: &str) -> Diagnostic {
    Diagnostic::new(format!("This is {kind}, which cannot be read."))
        .hint("A sheet is typed, and saved as .txt, .md, .docx, .xlsx, .csv or .tex.")
}

/// What was typed into a file.
pub struct Typed {
    pub text: String,
    pub(super) has_pictures: bool,
    /// Whether a spreadsheet wrote it. Then there are tabs between its cells.
    is_in_cells: bool,
}

impl Typed {
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Typed, Diagnostic> {
        refusal(name).map_or(Ok(()), Err)?;
        if archive::is_zip(&bytes) {
            return Typed::from_package(&bytes);
        }
        let extension = extension(name);
        if matches!(&*extension, "docx" | "xlsx") && !bytes.is_empty() {
            return Err(archive::damaged(format_args!("it is no .{extension} file inside")));
        }
        let text = decode(&bytes)?.into_owned();
        let has_pictures = match &*extension {
            "md" => text.contains("![") || text.contains("<img"),
            "tex" => text.contains("\\includegraphics"),
            _ => false,
        };
        if let Some(rows) = matches!(&*extension, "csv" | "tsv").then(|| saved_rows(&text)).flatten() {
            let mut text = String::new();
            return add_rows(&rows, &mut text).map(|()| Typed { text, has_pictures, is_in_cells: true });
        }
        Ok(Typed { text, has_pictures, is_in_cells: false })
    }

    fn from_package(bytes: &[u8]) -> Result<Typed, Diagnostic> {
        let mut package = Package::open(bytes)?;
        if package.has(document::BODY) {
            let (text, has_pictures) = document::read(&mut package)?;
            return Ok(Typed { text, has_pictures, is_in_cells: false });
        }
        if !package.has("xl/workbook.xml") {
            return Err(not_a_sheet("an archive"));
        }
        let has_pictures =
            package.names().any(|name| name.starts_with("xl/media/") || name.starts_with("xl/drawings/d"));
        let mut worksheets = workbook::worksheets(bytes)?;
        worksheets.retain(|worksheet| !worksheet.rows.is_empty());
        let mut text = String::new();
        for worksheet in &worksheets {
            // With one worksheet, a line's number is its row's.
            text.extend((worksheets.len() > 1).then(|| format!("## {}\n", worksheet.name)));
            add_rows(&worksheet.rows, &mut text)?;
        }
        Ok(Typed { text, has_pictures, is_in_cells: true })
    }

    /// Checks it against an exercise from elsewhere, and gives the text as it was read.
    pub fn check(&self, exercise: &Exercise, checker: &Checker) -> Result<(Marked, Cow<'_, str>), Errors> {
        let text = self.text_for(exercise)?;
        Ok((self.doubt_pictures(checker.check(&text)?), text))
    }

    /// Checks the lines that are left once its own exercise is taken out.
    pub fn check_lines(&self, sheet: &[Line], checker: &Checker) -> Result<Marked, Errors> {
        Ok(self.doubt_pictures(checker.check_lines(sheet)?))
    }

    /// The text, with any states that a spreadsheet made numbers of put back.
    fn text_for(&self, exercise: &Exercise) -> Result<Cow<'_, str>, Diagnostic> {
        let worlds = exercise.parts.iter().filter(|_| self.is_in_cells).filter_map(|part| part.world.as_ref());
        let is_in_digits = |space: &&dyn Space| space.label(space.start()).starts_with(|c: char| c.is_ascii_digit());
        let spaces: Vec<&dyn Space> = worlds.map(World::space).filter(is_in_digits).collect();
        if spaces.is_empty() {
            return Ok(Cow::Borrowed(&self.text));
        }
        let (mut text, mut has_begun) = (String::new(), false);
        for line in self.text.lines() {
            let topics = sheet::mentioned_topics(line);
            has_begun |= !topics.is_empty() || line.split('\t').any(is_open);
            // A count or an id keeps its digits, however much it looks like a state.
            let is_a_count = topics.iter().any(|topic| !numbers::lists_states(*topic))
                || Who::of(&Row::new(0, line.split('\t').take(1).map(String::from).collect())).count() > 0;
            for cell in line.split_inclusive('\t') {
                let value = cell.trim();
                // A date above the answers is a date.
                let is_a_date = Time::is_written_as_one(value);
                let is_a_number = !is_a_count && (has_begun || !is_a_date);
                let readings = spaces.iter().filter(|_| is_a_number).map(|space| numbers::recover(*space, value));
                match readings.reduce(|one, other| if matches!(one, Ok(Some(_))) { one } else { other.or(one) }) {
                    Some(Ok(Some(states))) => text += &cell.replacen(value, &states, 1),
                    // A short number that is no state may be a key or a bound.
                    Some(Err(error)) if is_a_date || value.len() > 5 => return Err(error),
                    _ => text += cell,
                }
            }
            text.push('\n');
        }
        Ok(Cow::Owned(text))
    }

    /// Where an answer is missing or stops early, it may be in a picture, and only a person can tell.
    fn doubt_pictures(&self, mut marked: Marked) -> Marked {
        let is_short = |answer: &&mut Answer| matches!(answer.verdict, Verdict::Missing | Verdict::Incomplete);
        for answer in marked.answers.iter_mut().filter(|_| self.has_pictures).filter(is_short) {
            let message = "No whole answer is typed here, and it may be in a picture, which cannot be read.";
            make_unreadable(answer, Diagnostic::new(message).hint("Type the answer out."));
        }
        marked
    }
}

pub(super) fn make_unreadable(answer: &mut Answer, why: Diagnostic) {
    (answer.verdict, answer.marks, answer.follows_own_work) = (Verdict::Unreadable, 0.0, false);
    (answer.finding, answer.diagnosis, answer.right_under) = (Finding::Unreadable(why), Vec::new(), Vec::new());
}

/// The rows of a CSV file that a spreadsheet saved: they are all as wide, and no cell is half of a list.
/// One that was typed is left to the sheet reader, which knows that `[A, B]` is one cell.
fn saved_rows(text: &str) -> Option<Vec<Row>> {
    let is_whole = |cell: &String| cell.matches(['(', '[', '{']).count() == cell.matches([')', ']', '}']).count();
    let text = Some(text).filter(|text| text.len() <= sheet::LARGEST)?;
    let separators = b"\t;,".iter().filter(|&&separator| unclosed_quote(text, separator).is_none());
    separators.map(|&separator| csv_rows(text, separator).collect::<Vec<Row>>()).find(|rows| {
        // A title or a fence may have been put round it.
        let full = || rows.iter().filter(|row| row.cells.iter().skip(1).any(|cell| !cell.is_empty()));
        let width = full().next().map_or(0, |row| row.cells.len());
        let is_even = full().all(|row| row.cells.len() == width)
            && 2 * rows.iter().filter(|row| row.cells.len() == width).count() > rows.len();
        rows.len() > 1 && is_even && rows.iter().all(|row| row.cells.iter().all(is_whole))
    })
}

fn is_open(cell: &str) -> bool {
    parse(Rule::column_open, cell.trim()).is_some()
}

/// Whether a cell is `Name` or another word that a sheet would put a colon after.
fn is_a_key(cell: &str) -> bool {
    let key = cell.trim_end_matches([':', ' ']);
    !key.contains([':', '|']) && parse(Rule::sheet_key, &format!("{key}:")).is_some()
}

/// Rows with tabs between their cells, as a spreadsheet would save them.
fn add_rows(rows: &[Row], text: &mut String) -> Result<(), Diagnostic> {
    let filled = |row: &Row| row.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
    let margin = rows.iter().map(filled).min().unwrap_or(0);
    let width =
        rows.iter().filter_map(|row| row.cells.iter().rposition(|cell| !cell.is_empty())).max().unwrap_or(0) + 1;
    let mut line = 1;
    for row in rows {
        let mut heads = row.cells.iter().filter(|cell| is_open(cell));
        if heads.next().is_some_and(|first| heads.any(|other| other == first)) {
            let message = format!("Row {} begins two tables side by side, which cannot be told apart.", row.line);
            return Err(Diagnostic::new(message).hint("Put one under the other, or each on a worksheet of its own."));
        }
        text.push_str(&"\n".repeat(row.line.saturating_sub(line)));
        line = row.line + 1;
        let cell = |column: usize| document::one_line(row.cells.get(column).map_or("", |cell| cell));
        match row.cells.iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>()[..] {
            // A whole answer may be pasted into one cell.
            [only] if only.contains('\n') => text.push_str(only),
            [key, value] if is_a_key(key) => {
                text.extend([key.trim_end_matches([':', ' ']), ": ", &document::one_line(value)])
            }
            _ => text.push_str(&(margin..width).map(cell).collect::<Vec<_>>().join("\t")),
        }
        text.push('\n');
        if text.len() > sheet::LARGEST {
            return Err(sheet::too_large());
        }
    }
    Ok(())
}
