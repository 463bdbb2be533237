//! The gradebook and the class report.
