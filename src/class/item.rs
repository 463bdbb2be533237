//! One thing that was handed in, and how to read it.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::ZipArchive;

use super::archive::damaged;
use super::files;
use super::form::Form;
use super::platform::Tag;
use super::typed::{LARGEST_FILE, Typed, file_too_large};
use crate::syntax::Diagnostic;

pub enum Source {
    File(PathBuf),
    Entry(Arc<Path>, usize),
    Row(Arc<Form>, usize),
    Refused(Diagnostic),
    /// A student's folder with nothing in it but litter.
    Empty,
}

pub struct Item {
    /// Its path, as it is shown.
    pub file: String,
    /// Where, in that, the part below the path that the marker gave begins.
    pub below: usize,
    pub tag: Option<Tag>,
    pub source: Source,
}

impl Item {
    pub fn base_name(&self) -> &str {
        self.file.rsplit(['/', '\\']).next().unwrap_or("")
    }
}

pub fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>, Diagnostic> {
    let file = File::open(path).map_err(|error| files::unreadable(path, &error))?;
    ZipArchive::new(BufReader::new(file)).map_err(damaged)
}

/// Reads items, keeping the last zip open.
#[derive(Default)]
pub struct Opener(Option<(Arc<Path>, ZipArchive<BufReader<File>>)>);

impl Opener {
    pub fn bytes(&mut self, item: &Item) -> Result<Vec<u8>, Diagnostic> {
        match &item.source {
            Source::File(path) => files::read(path, LARGEST_FILE)?.ok_or_else(file_too_large),
            Source::Entry(path, index) => {
                let archive = match &mut self.0 {
                    Some((open, archive)) if Arc::ptr_eq(open, path) => archive,
                    other => &mut other.insert((Arc::clone(path), open(path)?)).1,
                };
                let entry = archive.by_index(*index).map_err(damaged)?;
                // The limits were applied to the sizes that the zip declares, so it is held to them.
                let declared = entry.size() as usize;
                let too_large = || Diagnostic::new("This file inflates past the size that its zip declares.");
                files::read_up_to(entry, declared).map_err(damaged)?.ok_or_else(too_large)
            }
            Source::Row(..) => Err(Diagnostic::new("This is a form's spreadsheet, which `tracemark mark` reads.")),
            Source::Refused(why) => Err(why.clone()),
            Source::Empty => Err(Diagnostic::new("This folder is empty.")),
        }
    }

    pub fn typed(&mut self, item: &Item) -> Result<Typed, Diagnostic> {
        Typed::read(&item.file, self.bytes(item)?)
    }
}
