//! Zips, and the documents and workbooks that are zips inside. Nothing is ever unpacked to the disk.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::syntax::Diagnostic;

/// The most that the text parts of one document or workbook may inflate to.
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
