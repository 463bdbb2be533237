//! The courses and their rules, and which of them fit a set of official answers.

use serde::Serialize;

use super::words::{and, capitalised, rules};
use super::{Block, Document};
use crate::check::courses::Survey;
use crate::search::{Algorithm, Course, Rules, Setting};

fn defaults() -> [Setting; 7] {
    let rules = Rules::default();
    [
        Setting::Children(rules.children),
        Setting::NextChild(rules.next_child),
        Setting::Ties(rules.ties),
        Setting::GoalTest(rules.goal_test),
        Setting::Prune(rules.prune),
        Setting::Cheaper(rules.cheaper),
        Setting::DeepenUntil(rules.deepen_until),
    ]
}

fn in_words(algorithms: &[Algorithm], setting: Setting) -> String {
    let names: Vec<&str> = algorithms.iter().map(|algorithm| algorithm.name()).collect();
    let scope = if names.is_empty() { String::new() } else { format!("in {}, ", and(&names)) };
    capitalised(&format!("{scope}{} ({setting}).", rules::setting(setting)))
}

fn rules_of(course: &Course) -> Vec<String> {
    let own_defaults: [(&[Algorithm], _); 2] =
        [(&[Algorithm::Dls, Algorithm::Dfid], Algorithm::Dfid), (&[Algorithm::IdaStar], Algorithm::IdaStar)];
    let own_defaults = own_defaults
        .map(|(algorithms, one)| (algorithms, Setting::Prune(crate::search::Run::standard(one).rules.prune)));
    let (general, exceptions) = if course == Course::STANDARD {
        (&defaults()[..], &own_defaults[..])
    } else {
        (course.settings, course.exceptions)
    };
    general
        .iter()
        .map(|&setting| in_words(&[], setting))
        .chain(exceptions.iter().map(|&(algorithms, setting)| in_words(algorithms, setting)))
        .collect()
}

pub fn list() -> Document {
    let mut blocks = vec![Block::paragraph(
        "Select a course with `--course NAME`, or `course: NAME` in the exercise. Each is listed by how it differs from the standard rules.",
    )];
    for course in Course::ALL {
        blocks.extend([Block::heading(2, format!("{}: {}", course.id, course.about)), Block::list(rules_of(course))]);
    }
    Document::new("Courses", blocks)
}

pub fn list_json() -> impl Serialize {
    let courses: Vec<_> = Course::ALL
        .iter()
        .map(|course| serde_json::json!({ "id": course.id, "about": course.about, "rules": rules_of(course) }))
        .collect();
    serde_json::json!({ "courses": courses })
}

pub fn survey(survey: &Survey) -> Document {
    let answers = match survey.answers {
        1 => "the answer".to_string(),
        2 => "both answers".to_string(),
        many => format!("all {many} answers"),
    };
    let mut blocks = Vec::new();
    if survey.fits_as_it_is {
        blocks.push(Block::paragraph(format!("The exercise's own rules reproduce {answers}.")));
    }
    if !survey.courses.is_empty() {
        blocks.push(Block::paragraph(format!("These courses reproduce {answers}:")));
        blocks
            .push(Block::list(survey.courses.iter().map(|course| format!("course: {} ({})", course.id, course.about))));
    }
    if !survey.rules.is_empty() {
        blocks.push(Block::paragraph(format!("Each of these single changes reproduces {answers}:")));
        blocks.push(Block::list(
            survey.rules.iter().map(|&setting| format!("rules: {setting} ({})", rules::setting(setting))),
        ));
    }
    if survey.courses.len() + survey.rules.len() > 1 {
        blocks.push(Block::paragraph(
            "These answers cannot tell them apart. A full trace, or another past paper, will narrow it down.",
        ));
    }
    if blocks.is_empty() {
        let closest = survey
            .closest
            .filter(|closest| closest.1 > 0)
            .map(|(course, right)| format!("The closest course is {}, with {right} of {}.", course.id, survey.answers));
        let never =
            (!survey.never_right.is_empty()).then(|| format!("Nothing reproduces {}.", and(&survey.never_right)));
        let sentences = [Some(format!("No course and no single change of rule reproduces {answers}.")), closest, never];
        blocks.push(Block::paragraph(sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")));
        blocks.push(Block::paragraph(
            "That suggests a mistyped graph. Check each edge, its direction, its cost and each h against the paper.",
        ));
    }
    Document::new("Which rules fit", blocks)
}

pub fn survey_json(survey: &Survey) -> impl Serialize {
    serde_json::json!({
        "answers": survey.answers,
        "fits_as_it_is": survey.fits_as_it_is,
        "courses": survey.courses.iter().map(|course| course.id).collect::<Vec<_>>(),
        "rules": survey.rules.iter().map(Setting::to_string).collect::<Vec<_>>(),
        "never_right": survey.never_right,
    })
}
