//! Reading files, standard input and bundled exercises.

use std::io::{ErrorKind, Read};
use std::path::Path;

use super::Shared;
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
    let mut bytes = Vec::with_capacity(8 << 10);
    let read = if path == Path::new("-") {
        std::io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
    };
    match read {
        Ok(length) if length > limit => Err(Errors::from(too_large()).in_file(name(path))),
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(Diagnostic::new(format!("There is no file called `{}`.", name(path))).into())
        }
        Err(error) if error.kind() == ErrorKind::IsADirectory => {
            Err(Diagnostic::new(format!("`{}` is a folder, not a file.", name(path))).into())
        }
        Err(error) => Err(Diagnostic::new(format!("`{}` could not be read: {error}.", name(path))).into()),
    }
}

impl Source {
    /// The file at `path`, or failing that the bundled exercise with that id.
    pub fn find(path: &Path) -> Result<Source, Errors> {
        let (name, is_a_file) = (name(path), path == Path::new("-") || path.exists() && !path.is_dir());
        if !is_a_file && (!path.is_dir() || bundled::find(&name).is_some()) {
            let unknown = || Diagnostic::new(format!("There is no file and no bundled exercise called `{name}`."));
            return Source::bundled(&name).ok_or_else(|| suggest_bundled(unknown(), &name).into());
        }
        let bytes = bytes(path, exercise::LARGEST, exercise::too_large)?;
        let text = decode(&bytes).map_err(|error| Errors::from(error).in_file(&name))?.into_owned();
        Ok(Source { id: id(path), name, text })
    }

    pub fn bundled(id: &str) -> Option<Source> {
        bundled::find(id).map(|(id, text)| Source { name: id.to_string(), id: id.to_string(), text: text.to_string() })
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

pub fn suggest_bundled(error: Diagnostic, id: &str) -> Diagnostic {
    error.suggest(id, bundled::ALL.iter().map(|bundled| bundled.0), "`tracemark show` lists the bundled exercises.")
}
