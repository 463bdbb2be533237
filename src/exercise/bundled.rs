//! The exercises that ship inside the program.

/// An exercise's id and its text.
pub type Bundled = (&'static str, &'static str);

macro_rules! bundle {
    ($($id:literal),* $(,)?) => { &[$(($id, include_str!(concat!("../../exercises/", $id, ".txt")))),*] };
}

/// From first steps to hard.
pub const ALL: &[Bundled] = bundle!["three-answers", "shortcut", "river"];

pub fn find(id: &str) -> Option<Bundled> {
    ALL.iter().copied().find(|bundled| bundled.0.eq_ignore_ascii_case(id.trim()))
}
