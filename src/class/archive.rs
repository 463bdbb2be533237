//! Zips, and the documents and workbooks that are zips inside. Nothing is ever unpacked to the disk.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::files::read_up_to;
use crate::syntax::{Diagnostic, decode};

/// The most that a workbook, or one part of a document, may inflate to.
const LARGEST_PARTS: u64 = 64 << 20;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn damaged(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("This file is damaged or locked, and cannot be opened ({error})."))
}

/// A document or a workbook.
pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Package<'a>, Diagnostic> {
        ZipArchive::new(Cursor::new(bytes)).map(Package).map_err(damaged)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.0.file_names().flatten()
    }

    /// The text of a part. One that is not there is empty.
    pub fn text(&mut self, name: &str) -> Result<String, Diagnostic> {
        let Some(index) = self.0.index_for_name(name) else { return Ok(String::new()) };
        let bytes = read_up_to(self.0.by_index(index).map_err(damaged)?, LARGEST_PARTS as usize).map_err(damaged)?;
        Ok(decode(&bytes.ok_or_else(too_large)?).map_err(|_| damaged(name))?.into_owned())
    }

    /// Inflates every part into nothing, since the sizes that a zip declares may be untrue.
    pub fn measure(&mut self) -> Result<(), Diagnostic> {
        let mut left = LARGEST_PARTS;
        for index in 0..self.0.len() {
            let part = self.0.by_index(index).map_err(damaged)?;
            let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
            left = left.checked_sub(size).ok_or_else(too_large)?;
        }
        Ok(())
    }
}

fn too_large() -> Diagnostic {
    Diagnostic::new(format!("This file inflates to more than the limit of {} MiB.", LARGEST_PARTS >> 20))
}
