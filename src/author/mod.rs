//! Generating and linting exercises.
