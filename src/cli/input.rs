//! Reading files, standard input and bundled exercises.

use std::path::Path;

use super::Shared;
use crate::class::{self, Typed, files};
use crate::exercise::{self, Exercise, bundled};
use crate::syntax::{Diagnostic, Errors, decode};

/// An exercise's text, from wherever it came.
pub struct Source {
    /// For messages.
    pub name: String,
    /// Its id, unless it gives one.
    pub id: String,
    pub text: String,
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "input".to_string() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`. Reading stops just past `limit`.
pub fn bytes(path: &Path, limit: usize, too_large: fn() -> Diagnostic) -> Result<Vec<u8>, Errors> {
    let bytes = match path == Path::new("-") {
        true => files::read_up_to(std::io::stdin(), limit).map_err(|error| files::unreadable(path, &error))?,
        false => files::read(path, limit)?,
    };
    bytes.ok_or_else(|| Errors::from(too_large()).in_file(name(path)))
}

/// The name and the text of a sheet in any kind of file, or of the one sheet in a folder.
pub fn sheet(path: &Path) -> Result<(String, Typed), Errors> {
    let in_file = |error| Errors::from(error).in_file(name(path));
    if path.is_dir() {
        return class::gather(&[path.to_path_buf()], &[])?.only_sheet().map_err(in_file);
    }
    let bytes = bytes(path, class::LARGEST_FILE, class::file_too_large)?;
    Ok((name(path), Typed::read(&name(path), bytes).map_err(in_file)?))
}

impl From<bundled::Bundled> for Source {
    fn from((id, text): bundled::Bundled) -> Source {
        Source { name: id.to_string(), id: id.to_string(), text: text.to_string() }
    }
}

impl Source {
    /// The file at `path`, or failing that the bundled exercise with that id.
    pub fn find(path: &Path) -> Result<Source, Errors> {
        let (name, is_a_file) = (name(path), path == Path::new("-") || path.exists() && !path.is_dir());
        if !is_a_file && (!path.is_dir() || bundled::find(&name).is_some()) {
            let unknown = || Diagnostic::new(format!("There is no file and no bundled exercise called `{name}`."));
            let hint = "`tracemark show` lists the bundled exercises.";
            return Source::bundled(&name).ok_or_else(|| unknown().suggest(&name, bundled::ids(), hint).into());
        }
        let bytes = bytes(path, exercise::LARGEST, exercise::too_large)?;
        let text = decode(&bytes).map_err(|error| Errors::from(error).in_file(&name))?.into_owned();
        Ok(Source { id: id(path), name, text })
    }

    pub fn bundled(id: &str) -> Option<Source> {
        bundled::find(id).map(Source::from)
    }

    /// Reads it under `--course` and `--rule`, and prints its warnings.
    pub fn exercise(&self, shared: &Shared) -> Result<Exercise, Errors> {
        let exercise = Exercise::parse_with(&self.text, &self.id, &shared.conventions()?)
            .map_err(|errors| errors.in_file(&self.name))?;
        shared.warn(&exercise.warnings, &self.name);
        Ok(exercise)
    }
}

/// The id of an exercise in this file, unless it gives one.
pub fn id(path: &Path) -> String {
    path.file_stem().filter(|stem| *stem != "-").map_or("exercise".into(), |stem| stem.to_string_lossy().into_owned())
}
