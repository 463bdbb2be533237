//! Answers that rest on a rule that the exercise does not state.

use super::Paper;
use crate::author::worked::Worked;
use crate::check::Solution;
use crate::exercise::{Ask, RunAsk};
use crate::search::theory::{Subject, holds};
use crate::search::{Conventions, Course, Run, Setting};

#[derive(Debug)]
pub struct Unstated {
    /// The course that the exercise names, if any.
    pub course: Option<&'static Course>,
    /// Every question that is affected.
    pub questions: Vec<String>,
    pub rules: Vec<Dependence>,
    /// The courses whose students would give another answer.
    pub other_courses: Vec<&'static Course>,
}

/// A rule that the key takes for granted.
#[derive(Debug)]
pub struct Dependence {
    pub assumed: Setting,
    /// The other values that change an answer.
    pub others: Vec<Setting>,
    pub questions: Vec<String>,
}

/// Whether a student has been told this rule. A named course settles every rule but the order of children and
/// of ties, which textbooks leave open unless they say otherwise. The standard course settles them all.
pub fn is_stated(rule: Setting, course: Option<&Course>, settings: &[Setting]) -> bool {
    let sets_it = |settings: &[Setting]| settings.iter().any(|set| set.same_key(rule));
    let is_often_open = matches!(rule, Setting::Ties(_) | Setting::Children(_));
    sets_it(settings)
        || course.is_some_and(|course| course == Course::STANDARD || !is_often_open || sets_it(course.settings))
}

fn under(conventions: &Conventions, run: &Run) -> Run {
    Run::described(run.algorithm, &run.own, conventions)
}

impl Paper<'_> {
    /// The run that gives `ask` another answer under other conventions.
    /// Rules under which a search does not end are passed over: nobody would take them to be meant.
    fn upset_run<'a>(&'a self, ask: &'a Ask, other: &Conventions) -> Option<&'a Run> {
        let world = self.part.world.as_ref()?;
        let is_upset = |run: &Run, ask, test: &dyn Fn(Worked, Worked) -> bool| {
            let changed = under(other, run);
            let both = || Worked::rightly(world, run, ask).zip(Worked::rightly(world, &changed, ask));
            !changed.same_as(run) && both().is_some_and(|(own, other)| test(own, other))
        };
        match ask {
            Ask::OfRun(run, ask) => is_upset(run, *ask, &|own, other| own.rules_out(&other, *ask)).then_some(run),
            Ask::Shortest => {
                let cheapest = Solution::cheapest_cost(self.part)?;
                let flips =
                    |own: Worked, other: Worked| (own.outcome.cost == cheapest) != (other.outcome.cost == cheapest);
                self.runs.iter().copied().find(|run| is_upset(run, RunAsk::Cost, &flips))
            }
            _ => None,
        }
    }

    fn is_upset(&self, ask: &Ask, other: &Conventions) -> bool {
        let Ask::Theory(claim, subjects) = ask else { return self.upset_run(ask, other).is_some() };
        subjects.iter().any(|subject| match subject {
            Subject::Run(run) => holds(claim, subject) != holds(claim, &Subject::Run(under(other, run))),
            Subject::Smgs => false,
        })
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

pub(super) fn unstated(paper: &Paper) -> Option<Unstated> {
    let own = &paper.part.conventions;
    let choices = Setting::choices();
    // Ties are looked into on their own, in every order and not just those that have a name.
    let is_open = |rule: &&Setting| !matches!(rule, Setting::Ties(_)) && !is_stated(**rule, own.course, &own.settings);
    let mut found =
        Unstated { course: own.course, questions: Vec::new(), rules: Vec::new(), other_courses: Vec::new() };
    for question in &paper.questions {
        let mut is_affected = false;
        for &other in choices.iter().filter(is_open) {
            let changed = own.overridden_by(&Conventions { course: None, settings: vec![other] });
            let Some(run) = paper.upset_run(&question.ask, &changed) else { continue };
            let in_force = |rule: &Setting| rule.same_key(other) && run.rules.with(*rule) == run.rules;
            let Some(assumed) = choices.iter().copied().find(in_force) else { continue };
            let place = found.rules.iter().position(|rule| rule.assumed == assumed).unwrap_or(found.rules.len());
            if place == found.rules.len() {
                found.rules.push(Dependence { assumed, others: Vec::new(), questions: Vec::new() });
            }
            add_once(&mut found.rules[place].others, other);
            add_once(&mut found.rules[place].questions, question.label.clone());
            is_affected = true;
        }
        for course in Course::ALL.iter().filter(|_| own.course.is_none()) {
            if paper.is_upset(&question.ask, &Conventions { course: Some(course), ..own.clone() }) {
                add_once(&mut found.other_courses, course);
                is_affected = true;
            }
        }
        found.questions.extend(is_affected.then(|| question.label.clone()));
    }
    found.other_courses.sort_by_key(|&course| Course::ALL.iter().position(|listed| listed == course));
    (!found.questions.is_empty()).then_some(found)
}
