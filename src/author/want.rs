//! The kinds of exercise, and what can be wanted of one.

use std::fmt;

use crate::check::Misconception;
use crate::syntax::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Graph,
    Map,
    Tree,
    Jugs,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Graph, Kind::Map, Kind::Tree, Kind::Jugs];

    pub fn id(self) -> &'static str {
        ["graph", "map", "tree", "jugs"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Kind::Graph => "edges with costs, and a listed h",
            Kind::Map => "roads between points, with the Manhattan distance as h",
            Kind::Tree => "a tree with several goals, costs and a listed h",
            Kind::Jugs => "three water jugs, with no costs and no h",
        }
    }

    pub fn parse(word: &str) -> Result<Kind, Diagnostic> {
        let ids = Kind::ALL.map(Kind::id);
        Kind::ALL.into_iter().find(|kind| kind.id().eq_ignore_ascii_case(word.trim())).ok_or_else(|| {
            let unknown = Diagnostic::new(format!("There is no kind of exercise called `{word}`."));
            unknown.suggest(word, ids, format!("The kinds are {}.", ids.join(", ")))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    Disagree,
    Admissible,
    Inadmissible,
    Consistent,
    Misleads,
    Tie,
    NoTies,
    Update,
    Reopen,
    DeadEnd,
    Exposes(Misconception),
}

impl Want {
    /// Every want but `exposes=ID`, with its name and its meaning.
    pub const PLAIN: [(Want, &str, &str); 10] = [
        (Want::Disagree, "disagree", "Best-First, A* and B&B return three different paths"),
        (Want::Admissible, "admissible", "h never overestimates"),
        (Want::Inadmissible, "inadmissible", "h overestimates somewhere"),
        (Want::Consistent, "consistent", "h never falls by more than an edge costs"),
        (Want::Misleads, "misleads", "A* misses the cheapest path"),
        (Want::Tie, "tie", "A* has to break a tie to make a pick"),
        (Want::NoTies, "no-ties", "A* never has to break a tie"),
        (Want::Update, "update", "A* finds a cheaper path to a node on OPEN"),
        (Want::Reopen, "reopen", "A* finds a cheaper path to a node on CLOSED"),
        (Want::DeadEnd, "dead-end", "the traced search picks a node that leads nowhere"),
    ];

    /// The plain wants, and then one for each misconception.
    pub fn all() -> impl Iterator<Item = Want> {
        Want::PLAIN.into_iter().map(|plain| plain.0).chain(Misconception::all().map(Want::Exposes))
    }

    /// Reads wants with commas or spaces between them, as in `tie, exposes=no-update`.
    pub fn parse_list(text: &str) -> Result<Vec<Want>, Diagnostic> {
        let text = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        text.split([',', ' ']).filter(|word| !word.is_empty()).map(Want::parse).collect()
    }

    pub fn parse(text: &str) -> Result<Want, Diagnostic> {
        let word = text.trim().to_lowercase().replace('_', "-");
        if let Some(want) = Want::all().find(|want| want.to_string() == word) {
            return Ok(want);
        }
        if let Some(id) = word.strip_prefix("exposes=") {
            let ids: Vec<&str> = Misconception::all().map(Misconception::id).collect();
            let all = format!("The misconceptions are {}.", ids.join(", "));
            return Err(Diagnostic::new(format!("There is no misconception called `{id}`.")).suggest(id, ids, all));
        }
        let (unknown, names) = (Diagnostic::new(format!("`{text}` is not a want.")), Want::PLAIN.map(|plain| plain.1));
        Err(match Misconception::from_id(&word) {
            Some(_) => unknown.hint(format!("Did you mean `exposes={word}`?")),
            None => unknown.suggest(&word, names, format!("The wants are {} and exposes=ID.", names.join(", "))),
        })
    }

    /// What an exercise must have before this can hold.
    pub(super) fn groundwork(self) -> Option<Want> {
        match self {
            Want::Consistent | Want::Exposes(Misconception::UnderestimateAsWitness) => Some(Want::Admissible),
            Want::Exposes(Misconception::NoUpdate | Misconception::StaleParent) => Some(Want::Update),
            Want::Exposes(Misconception::NoReopen) => Some(Want::Reopen),
            _ => None,
        }
    }
}

impl fmt::Display for Want {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Want::Exposes(misconception) => write!(f, "exposes={}", misconception.id()),
            _ => Want::PLAIN.iter().filter(|plain| plain.0 == *self).try_for_each(|plain| f.write_str(plain.1)),
        }
    }
}
