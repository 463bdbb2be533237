//! Gathering and marking the submissions of a class.
