//! The details on which courses disagree, as data.

use std::fmt;

use crate::number::{Cost, Number};

/// An enum whose values are written as words. The first is the default.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $first:ident = $first_word:literal $(, $value:ident = $word:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name { #[default] $first $(, $value)* }

        impl $name {
            pub const ALL: &[$name] = &[$name::$first $(, $name::$value)*];
            pub const WORDS: &[&str] = &[$first_word $(, $word)*];

            fn parse(word: &str) -> Result<$name, SettingError> {
                let place = Self::WORDS.iter().position(|known| *known == word);
                place.map(|place| Self::ALL[place]).ok_or(SettingError::NotOneOf(Self::WORDS))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(Self::WORDS[*self as usize])
            }
        }
    };
}

words!(
    /// MoveGen's order.
    Children { Alphabetical = "alphabetical", Listed = "listed", Reverse = "reverse" }
);
words!(
    /// Which of a node's children ends on top of a stack.
    NextChild { First = "first", Last = "last" }
);
words!(
    /// Which of several equal keys is picked.
    Ties { Label = "label", Path = "path", Oldest = "oldest", Newest = "newest", LowH = "low-h", Any = "any", ReverseLabel = "reverse-label" }
);
words!(
    /// When a node is tested for being a goal.
    GoalTest { Pick = "pick", Generate = "generate" }
);
words!(
    /// What becomes of a child that is cheaper than the entry its node already has.
    Cheaper { Reopen = "reopen", Propagate = "propagate", Update = "update", Never = "never", Add = "add" }
);
words!(
    /// When DFID gives up.
    DeepenUntil { NoCutoff = "no-cutoff", SameCount = "same-count" }
);

/// Which duplicates are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prune {
    /// Drop a child whose node is on OPEN.
    pub open: bool,
    /// Drop a child whose node is on CLOSED.
    pub closed: bool,
    /// Drop a child that is on its own path.
    pub path: bool,
    /// Discard a picked entry whose node is on CLOSED.
    pub picked: bool,
}

impl Prune {
    pub const NONE: Prune = Prune { open: false, closed: false, path: false, picked: false };
    pub const OPEN: Prune = Prune { open: true, ..Prune::NONE };
    pub const CLOSED: Prune = Prune { closed: true, ..Prune::NONE };
    pub const OPEN_AND_CLOSED: Prune = Prune { closed: true, ..Prune::OPEN };
    pub const PATH: Prune = Prune { path: true, ..Prune::NONE };
    pub const PICKED: Prune = Prune { picked: true, ..Prune::NONE };
    pub const WORDS: &[&str] = &["open", "closed", "path", "picked", "none"];

    /// Whether it keeps a search from going round a cycle for ever.
    pub fn stops_circling(self) -> bool {
        self.closed || self.path || self.picked
    }

    fn parse(words: &str) -> Result<Prune, SettingError> {
        words.split('+').map(str::trim).try_fold(Prune::NONE, |prune, word| match word {
            "open" => Ok(Prune { open: true, ..prune }),
            "closed" => Ok(Prune { closed: true, ..prune }),
            "path" => Ok(Prune { path: true, ..prune }),
            "picked" => Ok(Prune { picked: true, ..prune }),
            "none" if words == word => Ok(prune),
            _ => Err(SettingError::NotOneOf(Prune::WORDS)),
        })
    }
}

impl fmt::Display for Prune {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let set = [self.open, self.closed, self.path, self.picked, *self == Prune::NONE];
        let words: Vec<&str> = Prune::WORDS.iter().zip(set).filter(|(_, set)| *set).map(|(word, _)| *word).collect();
        f.write_str(&words.join("+"))
    }
}

/// Every rule, and the numbers that three of the algorithms need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub children: Children,
    pub next_child: NextChild,
    pub ties: Ties,
    pub goal_test: GoalTest,
    pub prune: Prune,
    pub cheaper: Cheaper,
    pub deepen_until: DeepenUntil,
    pub max_picks: u32,
    pub weight: Option<Cost>,
    pub depth: Option<u32>,
    pub width: Option<u32>,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            children: Children::default(),
            next_child: NextChild::default(),
            ties: Ties::default(),
            goal_test: GoalTest::default(),
            prune: Prune::OPEN_AND_CLOSED,
            cheaper: Cheaper::default(),
            deepen_until: DeepenUntil::default(),
            max_picks: 1_000_000,
            weight: None,
            depth: None,
            width: None,
        }
    }
}

impl Rules {
    pub fn with(mut self, setting: Setting) -> Rules {
        match setting {
            Setting::Children(value) => self.children = value,
            Setting::NextChild(value) => self.next_child = value,
            Setting::Ties(value) => self.ties = value,
            Setting::GoalTest(value) => self.goal_test = value,
            Setting::Prune(value) => self.prune = value,
            Setting::Cheaper(value) => self.cheaper = value,
            Setting::DeepenUntil(value) => self.deepen_until = value,
            Setting::MaxPicks(value) => self.max_picks = value,
            Setting::Weight(value) => self.weight = Some(value),
            Setting::Depth(value) => self.depth = Some(value),
            Setting::Width(value) => self.width = Some(value),
        }
        self
    }
}

/// One `key=value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Children(Children),
    NextChild(NextChild),
    Ties(Ties),
    GoalTest(GoalTest),
    Prune(Prune),
    Cheaper(Cheaper),
    DeepenUntil(DeepenUntil),
    MaxPicks(u32),
    Weight(Cost),
    Depth(u32),
    Width(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingError {
    UnknownKey,
    NotOneOf(&'static [&'static str]),
    NotWithin(u32, u32),
    NotAWeight,
}

impl Setting {
    pub const KEYS: &[&str] = &[
        "children",
        "next-child",
        "ties",
        "goal-test",
        "prune",
        "cheaper",
        "deepen-until",
        "max-picks",
        "w",
        "depth",
        "width",
    ];

    pub fn parse(key: &str, value: &str) -> Result<Setting, SettingError> {
        let value = value.to_lowercase();
        let count = |least, most| {
            let number = value.replace('_', "").parse().ok().filter(|n| (least..=most).contains(n));
            number.ok_or(SettingError::NotWithin(least, most))
        };
        let weight = || {
            let is_number = value.starts_with(|c: char| c.is_ascii_digit() || c == '.')
                || ["inf", "infinity", "∞"].contains(&&*value);
            let weight = Number::parse(&value).filter(|_| is_number).and_then(Number::to_cost);
            weight.filter(|&w| w <= Cost::whole(1_000_000) || w.is_infinite()).ok_or(SettingError::NotAWeight)
        };
        Ok(match key.to_lowercase().replace('_', "-").as_str() {
            "children" => Setting::Children(Children::parse(&value)?),
            "next-child" => Setting::NextChild(NextChild::parse(&value)?),
            "ties" => Setting::Ties(Ties::parse(&value)?),
            "goal-test" => Setting::GoalTest(GoalTest::parse(&value)?),
            "prune" => Setting::Prune(Prune::parse(&value)?),
            "cheaper" => Setting::Cheaper(Cheaper::parse(&value)?),
            "deepen-until" => Setting::DeepenUntil(DeepenUntil::parse(&value)?),
            "max-picks" => Setting::MaxPicks(count(1, 10_000_000)?),
            "w" | "weight" => Setting::Weight(weight()?),
            "depth" | "limit" => Setting::Depth(count(0, 1_000_000)?),
            "width" => Setting::Width(count(1, 1_000)?),
            _ => return Err(SettingError::UnknownKey),
        })
    }

    /// Every value of every rule that is a choice of words, with the usual combinations for `prune`.
    pub fn choices() -> Vec<Setting> {
        let prunes = [Prune::OPEN_AND_CLOSED, Prune::OPEN, Prune::CLOSED, Prune::PATH, Prune::PICKED, Prune::NONE];
        let prunes =
            prunes.into_iter().chain([Prune { path: true, ..Prune::PICKED }, Prune { picked: true, ..Prune::CLOSED }]);
        (Children::ALL.iter().copied().map(Setting::Children))
            .chain(NextChild::ALL.iter().copied().map(Setting::NextChild))
            .chain(Ties::ALL.iter().copied().filter(|&ties| ties != Ties::Any).map(Setting::Ties))
            .chain(GoalTest::ALL.iter().copied().map(Setting::GoalTest))
            .chain(prunes.map(Setting::Prune))
            .chain(Cheaper::ALL.iter().copied().map(Setting::Cheaper))
            .chain(DeepenUntil::ALL.iter().copied().map(Setting::DeepenUntil))
            .collect()
    }

    /// Whether both set the same rule.
    pub fn same_key(self, other: Setting) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Setting::Children(value) => write!(f, "children={value}"),
            Setting::NextChild(value) => write!(f, "next-child={value}"),
            Setting::Ties(value) => write!(f, "ties={value}"),
            Setting::GoalTest(value) => write!(f, "goal-test={value}"),
            Setting::Prune(value) => write!(f, "prune={value}"),
            Setting::Cheaper(value) => write!(f, "cheaper={value}"),
            Setting::DeepenUntil(value) => write!(f, "deepen-until={value}"),
            Setting::MaxPicks(value) => write!(f, "max-picks={value}"),
            Setting::Weight(value) => write!(f, "w={value}"),
            Setting::Depth(value) => write!(f, "depth={value}"),
            Setting::Width(value) => write!(f, "width={value}"),
        }
    }
}
