//! Courses: named sets of rules.

use super::Algorithm::{AStar, Bfs, BranchAndBound, Dfid, Dls, IdaStar, Ucs, WeightedAStar};
use super::{Algorithm, Cheaper, Children, DeepenUntil, GoalTest, NextChild, Prune, Setting, Ties};

#[derive(Debug, PartialEq, Eq)]
pub struct Course {
    pub id: &'static str,
    /// Whose rules these are.
    pub about: &'static str,
    /// Differences from the defaults, for every algorithm.
    pub settings: &'static [Setting],
    /// Further differences, for some algorithms.
    pub exceptions: &'static [(&'static [Algorithm], Setting)],
}

const PRUNE_PATH: Setting = Setting::Prune(Prune::PATH);

impl Course {
    pub const STANDARD: &Course = &Course::ALL[0];

    pub const ALL: &[Course] = &[
        Course { id: "standard", about: "the defaults", settings: &[], exceptions: &[] },
        Course {
            id: "khemani",
            about: "IIT Madras, NPTEL",
            settings: &[Setting::Cheaper(Cheaper::Propagate), Setting::DeepenUntil(DeepenUntil::SameCount)],
            exceptions: &[(&[BranchAndBound], PRUNE_PATH)],
        },
        Course {
            id: "aima",
            about: "Russell and Norvig, 3rd edition",
            settings: &[Setting::Cheaper(Cheaper::Update)],
            exceptions: &[(&[Bfs], Setting::GoalTest(GoalTest::Generate)), (&[Dls, Dfid], PRUNE_PATH)],
        },
        Course {
            id: "cs188",
            about: "Berkeley",
            settings: &[Setting::Prune(Prune::PICKED), Setting::Ties(Ties::Path)],
            exceptions: &[(&[Dls, Dfid, IdaStar], PRUNE_PATH)],
        },
        Course {
            id: "mit",
            about: "MIT 6.034",
            settings: &[PRUNE_PATH, Setting::Ties(Ties::Path)],
            exceptions: &[(&[AStar, WeightedAStar], Setting::Prune(Prune { picked: true, ..Prune::PATH }))],
        },
        Course {
            id: "poole",
            about: "Poole and Mackworth",
            settings: &[Setting::Prune(Prune::NONE), Setting::Children(Children::Listed), Setting::Ties(Ties::Newest)],
            exceptions: &[],
        },
        Course {
            id: "paths",
            about: "a frontier of paths, last child on top",
            settings: &[
                PRUNE_PATH,
                Setting::Children(Children::Listed),
                Setting::NextChild(NextChild::Last),
                Setting::Ties(Ties::Oldest),
            ],
            exceptions: &[(&[Ucs], Setting::Prune(Prune::OPEN_AND_CLOSED))],
        },
    ];

    pub fn find(id: &str) -> Option<&'static Course> {
        Course::ALL.iter().find(|course| course.id.eq_ignore_ascii_case(id))
    }

    /// What this course sets for one algorithm, the later settings winning.
    pub fn settings_for(&self, algorithm: Algorithm) -> impl Iterator<Item = Setting> {
        let exceptions = self.exceptions.iter().filter(move |(algorithms, _)| algorithms.contains(&algorithm));
        self.settings.iter().copied().chain(exceptions.map(|exception| exception.1))
    }
}
