//! Answers that turn on a tie which no stated rule settles.

use super::{Paper, is_stated};
use crate::author::worked::{MOST_PICKS, agree};
use crate::check::Solution;
use crate::check::ties::{some_climb, some_order};
use crate::exercise::{Ask, RunAsk};
use crate::number::Number;
use crate::search::{Outcome, Policy, Rules, Run, Setting, Ties, rows};
use crate::space::Space;

#[derive(Debug)]
pub struct Tie {
    pub run: Run,
    /// The first row whose pick is tied, from 1, with the tied nodes and their key.
    pub row: usize,
    pub nodes: Vec<String>,
    pub key: Number,
    /// The questions that have another answer if the run's ties go another way.
    pub questions: Vec<String>,
    /// Whether each of those answers is accepted, as under `ties=any`.
    pub is_allowed_for: bool,
}

fn first_tie(space: &dyn Space, run: &Run) -> Option<(usize, Vec<String>, Number)> {
    let picked = if run.algorithm.is_local() { run.rules.width.unwrap_or(1) as usize } else { 1 };
    let opens = rows(space, run).take(MOST_PICKS).map(|row| row.open).collect::<Vec<_>>();
    // Nothing is picked after the last row.
    (2..).zip(opens.split_last()?.1).find_map(|(row, open)| {
        let key = open.get(picked)?.key.filter(|&key| open[picked - 1].key == Some(key))?;
        let tied = open.iter().filter(|entry| entry.key == Some(key)).map(|entry| space.label(entry.node));
        Some((row, tied.collect(), key))
    })
}

/// Whether some order of ties ends in an outcome that `differs`. There may be too many orders to try them all,
/// so those that have a name go first.
fn may_differ(space: &dyn Space, run: &Run, differs: impl Fn(&Outcome) -> bool) -> bool {
    if run.algorithm.is_local() {
        return some_climb(space, run, differs) == Some(true);
    }
    let named = |&ties: &Ties| {
        let rules = Rules { ties, max_picks: run.rules.max_picks.min(10 * MOST_PICKS as u32), ..run.rules };
        Outcome::of(space, &Run { rules, ..run.clone() })
    };
    Ties::ALL.iter().map(named).any(|outcome| !outcome.status.is_unfinished() && differs(&outcome))
        || some_order(space, run, None, &[], differs) == Some(true)
}

pub(super) fn unsettled(paper: &Paper) -> Vec<Tie> {
    let (part, rule) = (paper.part, Setting::Ties(Ties::Label));
    let Some(space) = part.space() else { return Vec::new() };
    let is_open = |run: &&&Run| {
        let is_said =
            is_stated(rule, part.conventions.course, &part.conventions.settings) || is_stated(rule, None, &run.own);
        let is_asked = paper.questions.iter().any(|question| question.ask.run() == Some(run));
        Policy::of(run).has_keys() && is_asked && (run.rules.ties == Ties::Any || !is_said)
    };
    let mut found = Vec::new();
    for &run in paper.runs.iter().filter(is_open) {
        let Some((row, nodes, key)) = first_tie(space, run) else { continue };
        let changes = |ask: &Ask| match ask {
            Ask::OfRun(asked, _) if asked != run => false,
            Ask::OfRun(_, RunAsk::Trace(_)) => true,
            Ask::OfRun(_, RunAsk::Order { first }) => first.is_none_or(|first| row <= first),
            Ask::OfRun(_, ask) => may_differ(space, run, |other| !agree(&part.outcome(run), other, *ask)),
            _ => false,
        };
        let flips_shortest = |ask: &Ask| {
            *ask == Ask::Shortest
                && Solution::cheapest_cost(part).is_some_and(|cheapest| {
                    let is_cheapest = part.outcome(run).cost == cheapest;
                    may_differ(space, run, |other| (other.cost == cheapest) != is_cheapest)
                })
        };
        // `shortest` has one key, whichever way a student broke the ties.
        let groups = match run.rules.ties {
            Ties::Any => vec![(paper.labels(flips_shortest), false), (paper.labels(changes), true)],
            _ => vec![(paper.labels(|ask| changes(ask) || flips_shortest(ask)), false)],
        };
        for (questions, is_allowed_for) in groups.into_iter().filter(|group| !group.0.is_empty()) {
            found.push(Tie { run: run.clone(), row, nodes: nodes.clone(), key, questions, is_allowed_for });
        }
    }
    found
}
