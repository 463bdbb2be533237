//! The question paper and its blank sheet.
