//! The exercises that ship inside the program.

/// An exercise's id and its text.
pub type Bundled = (&'static str, &'static str);

macro_rules! bundle {
    ($($id:literal),* $(,)?) => { &[$(($id, include_str!(concat!("../../exercises/", $id, ".txt")))),*] };
}

/// From first steps to hard.
pub const ALL: &[Bundled] = bundle![
    "first-steps",
    "three-answers",
    "goal-test",
    "second-way",
    "ties",
    "shortcut",
    "river",
    "tree-of-paths",
    "jugs",
    "marsh",
    "foothills",
    "doubtful-h",
    "weights",
    "romania",
    "eight-puzzle",
    "depth-limit",
    "deepening-cost",
    "dfid-closed",
    "corridor",
    "free-edges",
    "keycard",
    "parcel",
    "ida-star",
    "reopening",
    "theory",
    "mock-paper"
];

pub fn find(id: &str) -> Option<Bundled> {
    ALL.iter().copied().find(|bundled| bundled.0.eq_ignore_ascii_case(id.trim()))
}

pub fn ids() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|bundled| bundled.0)
}
