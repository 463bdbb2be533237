//! Reading and writing files, and keeping users' text harmless in a file name or a spreadsheet.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::syntax::Diagnostic;

/// Everything in `source`, or nothing if that is more than `limit` bytes.
pub fn read_up_to(source: impl Read, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(16 << 10);
    let length = source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((length <= limit).then_some(bytes))
}

/// The bytes of a file, or nothing if it holds more than `limit`.
pub fn read(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, Diagnostic> {
    File::open(path).and_then(|file| read_up_to(file, limit)).map_err(|error| unreadable(path, &error))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let name = path.display();
    Diagnostic::new(match error.kind() {
        ErrorKind::NotFound => format!("There is no file called `{name}`."),
        ErrorKind::IsADirectory => format!("`{name}` is a folder, not a file."),
        _ => format!("`{name}` could not be read: {error}."),
    })
}

/// Writes a file whole or not at all, in place of any that is there. Makes its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    let written = draft(path, contents.as_ref()).and_then(|draft| Ok(draft.persist(path)?));
    written.map(drop).map_err(|error| unwritable(path, &error))
}

/// As [`write`], but leaves a file that is there alone. Says whether it wrote.
pub fn write_new(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool, Diagnostic> {
    match draft(path, contents.as_ref()).and_then(|draft| Ok(draft.persist_noclobber(path)?)) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.exists() => Ok(false),
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// A hidden file beside `path`, which one rename turns into it.
fn draft(path: &Path, contents: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened here, so that it gets the permissions of an ordinary file and not the private ones of a temporary.
    let mut draft = tempfile::Builder::new().prefix(".tracemark-").make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents)?;
    Ok(draft)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("`{}` could not be written: {error}.", path.display()))
}

/// Gives out file names, without extensions, that are safe on every system and differ even where case does not count.
#[derive(Default)]
pub struct FileNames {
    taken: FxHashSet<String>,
    last_suffix: FxHashMap<String, usize>,
}

impl FileNames {
    /// `Student One` gives `Student-One`, and the next time `Student-One-2`.
    pub fn unique(&mut self, text: &str) -> String {
        let stem = safe_name(text);
        let mut name = stem.clone();
        while !self.taken.insert(name.to_lowercase()) {
            let suffix = self.last_suffix.entry(stem.to_lowercase()).or_insert(1);
            *suffix += 1;
            name = format!("{stem}-{suffix}");
        }
        name
    }
}

/// The letters and digits of `text`, in any script, with a hyphen for each run of anything else.
fn safe_name(text: &str) -> String {
    const LONGEST: usize = 100;
    let text: String = text.nfc().collect();
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c) && c != '_');
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    name.truncate(name.floor_char_boundary(LONGEST));
    let lower = name.to_lowercase();
    let is_numbered_device =
        matches!(lower.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    match lower.as_str() {
        "" => "unnamed".to_string(),
        // Windows keeps these for devices, whatever the extension.
        "con" | "prn" | "aux" | "nul" => name + "_",
        _ if is_numbered_device => name + "_",
        _ => name,
    }
}

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Text for a CSV cell: a spreadsheet will not run it as a formula, nor a terminal obey it.
pub fn cell(text: &str) -> Cow<'_, str> {
    guarded(if text.contains(char::is_control) { text.replace(char::is_control, " ").into() } else { text.into() })
}

pub(super) fn guarded(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{}", text.trim_start()).into() } else { text }
}

/// Undoes [`cell`].
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}

/// Rows as CSV, with every cell made safe by [`cell`].
pub fn csv<Row: IntoIterator<Item = impl AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    records(rows.into_iter().map(|row| row.into_iter().map(|text| cell(text.as_ref()).into_owned())), b',')
}

pub(super) fn records(rows: impl Iterator<Item = impl IntoIterator<Item = String>>, separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.for_each(|row| writer.write_record(row).expect("memory takes it"));
    writer.into_inner().expect("memory takes it")
}

/// As [`csv`], for a file: the byte-order mark is how a spreadsheet knows UTF-8.
pub fn csv_file<Row: IntoIterator<Item = impl AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    ["\u{feff}".as_bytes(), &csv(rows)].concat()
}

#[cfg(test)]
mod tests {
    use super::{FileNames, csv, write, write_new};

    #[test]
    fn names_are_safe_and_distinct() {
        let mut names = FileNames::default();
        let given = ["Student One", "student one", "Student One 2", "../../etc/x", "NUL", "..", "学生 é\u{1b}[2J"];
        assert_eq!(
            given.map(|text| names.unique(text)),
            ["Student-One", "student-one-2", "Student-One-2-2", "etc-x", "NUL_", "unnamed", "学生-é-2J"]
        );
    }

    #[test]
    fn cells_are_never_formulas() {
        assert_eq!(csv([["=1+1", "\t@x", "a,b", "4.5", "a\u{1b}b"]]), b"'=1+1,'@x,\"a,b\",4.5,a b\n");
    }

    #[test]
    fn a_new_file_never_replaces_an_old_one_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out/a.txt");
        assert_eq!((write_new(&path, "one"), write_new(&path, "two")), (Ok(true), Ok(false)));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "one");
        write(&path, "three").unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "three");
        assert_eq!(std::fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    }
}
