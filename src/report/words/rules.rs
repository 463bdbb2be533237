//! The rules in plain words.

use super::{and, capitalised};
use crate::number::Cost;
use crate::search::{
    Algorithm, Cheaper, Children, Conventions, Course, DeepenUntil, Discipline, GoalTest, NextChild, Policy, Prune,
    Run, Setting, Ties,
};

/// The course and the exercise's own rules, in a phrase.
pub fn in_force(conventions: &Conventions) -> String {
    let course = conventions.course.filter(|&course| course != Course::STANDARD);
    let name = course
        .map_or("Standard rules".to_string(), |course| format!("Rules of the course {} ({})", course.id, course.about));
    let rules = Run::described(Algorithm::AStar, &[], conventions).rules;
    let others = conventions
        .settings
        .iter()
        .copied()
        .filter(|setting| !matches!(setting, Setting::Children(_) | Setting::Ties(_)));
    let phrases: Vec<String> =
        [Setting::Children(rules.children), Setting::Ties(rules.ties)].into_iter().chain(others).map(setting).collect();
    format!("{name}: {}", phrases.join("; "))
}

/// One rule, as a clause.
pub fn setting(setting: Setting) -> String {
    let words = match setting {
        Setting::Children(Children::Alphabetical) => "children come in alphabetical order",
        Setting::Children(Children::Listed) => "children come in the order listed",
        Setting::Children(Children::Reverse) => "children come in reverse alphabetical order",
        Setting::NextChild(NextChild::First) => "the first child ends on top of a stack",
        Setting::NextChild(NextChild::Last) => "the last child ends on top of a stack",
        Setting::Ties(Ties::Label) => "ties go by label",
        Setting::Ties(Ties::ReverseLabel) => "ties go to the last label",
        Setting::Ties(Ties::Path) => "ties go by the whole path, label by label",
        Setting::Ties(Ties::Oldest) => "ties go to the entry added first",
        Setting::Ties(Ties::Newest) => "ties go to the children of the latest expansion",
        Setting::Ties(Ties::LowH) => "ties go to the lower h, then by label",
        Setting::Ties(Ties::Any) => "ties may go either way",
        Setting::GoalTest(GoalTest::Pick) => "a node is tested for the goal when it is picked",
        Setting::GoalTest(GoalTest::Generate) => "the search stops as soon as a goal is generated",
        Setting::Prune(prune) => return pruning(prune),
        Setting::Cheaper(Cheaper::Reopen) => "a cheaper path replaces an entry on OPEN and reopens a closed node",
        Setting::Cheaper(Cheaper::Propagate) => {
            "a cheaper path replaces an entry on OPEN, and at a closed node the gain is passed on to its neighbours"
        }
        Setting::Cheaper(Cheaper::Update) => {
            "a cheaper path replaces an entry on OPEN, while a closed node stays as it is"
        }
        Setting::Cheaper(Cheaper::Never) => "the first path to a node is kept, even if a cheaper one turns up",
        Setting::Cheaper(Cheaper::Add) => {
            "a cheaper path is added beside the dearer entry, which is discarded when picked"
        }
        Setting::DeepenUntil(DeepenUntil::NoCutoff) => "deepening ends when the limit keeps no child out",
        Setting::DeepenUntil(DeepenUntil::SameCount) => {
            "deepening ends when a pass adds as many entries as the pass before"
        }
        Setting::MaxPicks(most) => return format!("a search is cut off after {most} picks"),
        Setting::Weight(w) => return format!("w = {w}"),
        Setting::Depth(depth) => return format!("the depth limit is {depth}"),
        Setting::Width(width) => return format!("the beam's width is {width}"),
    };
    words.to_string()
}

fn pruning(prune: Prune) -> String {
    let places = [(prune.open, "on OPEN"), (prune.closed, "on CLOSED"), (prune.path, "on its own path")];
    let places: Vec<&str> = places.into_iter().filter(|place| place.0).map(|place| place.1).collect();
    let children = if places.is_empty() {
        "every child is added".to_string()
    } else {
        format!("a child already {} is dropped", super::or(&places))
    };
    and(&[children]
        .into_iter()
        .chain(prune.picked.then(|| "a pick that is already on CLOSED is discarded".to_string()))
        .collect::<Vec<_>>())
}

/// `f = g + h`, `g`, `h`.
pub fn key(run: &Run) -> String {
    match (
        Policy::of(run).key_name(),
        run.rules.weight.filter(|&w| run.algorithm == Algorithm::WeightedAStar && w != Cost::ONE),
    ) {
        ("f", Some(w)) => format!("f = g + {w}·h"),
        ("f", None) => "f = g + h".to_string(),
        (name, _) => name.to_string(),
    }
}

/// Which entry an algorithm picks, as a sentence.
pub fn picking(run: &Run) -> String {
    let name = run.algorithm.name();
    match (run.algorithm, Policy::of(run).discipline) {
        (Algorithm::HillClimbing, _) => {
            "Hill climbing moves to the neighbour with the lowest h, and only if that h is lower than its own."
                .to_string()
        }
        (Algorithm::Beam, _) => format!(
            "Beam search keeps the {} lowest h among all the children of a layer, duplicates too, and goes on only while the best h falls.",
            run.rules.width.unwrap_or(1)
        ),
        (_, Discipline::Queue) => {
            format!("{name} keeps OPEN as a queue: it picks the oldest entry, and children join at the back.")
        }
        (_, Discipline::Stack) => {
            format!("{name} keeps OPEN as a stack: it picks the top entry, and children go on top.")
        }
        (_, Discipline::LowestKey) => format!("{name} picks the entry with the lowest {}.", key(run)),
    }
}

/// Every rule that bears on a run, as sentences.
pub fn of_run(run: &Run) -> String {
    let (rules, policy) = (run.rules, Policy::of(run));
    let sentence = |rule| format!("{}.", capitalised(&setting(rule)));
    let mut sentences = vec![picking(run)];
    if run.algorithm.is_local() {
        return [picking(run), sentence(Setting::Ties(if rules.ties == Ties::Any { Ties::Any } else { Ties::Label }))]
            .join(" ");
    }
    sentences.extend(match run.algorithm {
        Algorithm::Dls => Some(format!("A node at depth {} is picked, tested and closed, and gets no children.", rules.depth.unwrap_or(0))),
        Algorithm::Dfid => Some("Each pass starts with fresh lists and a limit one deeper, from depth 0. A node at the limit gets no children.".to_string()),
        Algorithm::IdaStar => Some("A child whose g + h is over the bound is not added. The first bound is the start's h, and each next one is the lowest value that was over.".to_string()),
        _ => None,
    });
    let bears = [
        (policy.has_keys(), Setting::Ties(rules.ties)),
        (
            !policy.has_keys()
                || matches!(rules.ties, Ties::Oldest | Ties::Newest)
                || rules.goal_test == GoalTest::Generate,
            Setting::Children(rules.children),
        ),
        (policy.discipline == Discipline::Stack, Setting::NextChild(rules.next_child)),
        (true, Setting::GoalTest(rules.goal_test)),
        (true, Setting::Prune(rules.prune)),
        (run.algorithm.improves_paths() && (rules.prune.open || rules.prune.closed), Setting::Cheaper(rules.cheaper)),
        (run.algorithm == Algorithm::Dfid, Setting::DeepenUntil(rules.deepen_until)),
    ];
    sentences.extend(bears.into_iter().filter(|rule| rule.0).map(|rule| match rule.1 {
        Setting::Cheaper(cheaper) if cheaper != Cheaper::Never => format!("But {}.", setting(rule.1)),
        other => sentence(other),
    }));
    sentences.join(" ")
}
