//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::syntax::Diagnostic;

/// How the name of a file begins until it is whole.
pub(super) const DRAFT: &str = ".tracemark-draft-";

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
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents)?;
    Ok(draft)
}

/// Clears up after a run that was interrupted. A draft that stays does no harm, so failing to is no error.
pub(super) fn remove_drafts(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for draft in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(DRAFT)) {
        let _ = fs::remove_file(draft.path());
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("`{}` could not be written: {error}.", path.display()))
}

#[cfg(test)]
mod tests {
    use super::{write, write_new};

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
