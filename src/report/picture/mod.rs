//! Pictures of problems and searches.
