//! Which rules does my course use? Tries each course, and each single rule, on the official answers.

use super::checker::sheet_lines;
use super::{Checker, Marked, Verdict};
use crate::exercise::{Contents, Exercise};
use crate::search::{Conventions, Course, Setting};
use crate::sheet::Sheet;
use crate::syntax::Errors;

#[derive(Debug)]
pub struct Survey {
    /// How many answers were compared.
    pub answers: usize,
    /// The courses that reproduce every answer.
    pub courses: Vec<&'static Course>,
    /// The single changes to the exercise's own rules that do.
    pub rules: Vec<Setting>,
    /// Whether the exercise's own rules do.
    pub fits_as_it_is: bool,
    /// The labels of the answers that nothing reproduces.
    pub never_right: Vec<String>,
    /// The course that gets the most answers right, with how many.
    pub closest: Option<(&'static Course, usize)>,
}

/// `sheet` holds the official answers. With `None`, they follow the exercise in its own text.
pub fn survey(exercise: &str, sheet: Option<&str>) -> Result<Survey, Errors> {
    let lines = match sheet {
        Some(sheet) => sheet_lines(sheet)?,
        None => Contents::parse(exercise, "exercise", &Conventions::default())?.sheet,
    };
    let sheet = Sheet::read(&lines)?;
    let check = |conventions: &Conventions| -> Result<Marked, Errors> {
        Checker::new(&Exercise::parse_with(exercise, "exercise", conventions)?).check_sheet(&sheet)
    };
    let as_it_is = check(&Conventions::default())?;
    if let Some(super::Finding::Unreadable(error)) = as_it_is
        .answers
        .iter()
        .map(|answer| &answer.finding)
        .find(|finding| matches!(finding, super::Finding::Unreadable(_)))
    {
        return Err(error.clone().into());
    }
    let given = |marked: &Marked| {
        marked
            .answers
            .iter()
            .filter(|answer| answer.verdict != Verdict::Missing)
            .map(|answer| (answer.question.label.clone(), answer.verdict == Verdict::Right))
            .collect::<Vec<_>>()
    };
    let mut never_right = given(&as_it_is);
    let answers = never_right.len();
    let mut score = |conventions: Conventions| {
        let right: Vec<String> = check(&conventions)
            .map(|marked| given(&marked))
            .unwrap_or_default()
            .into_iter()
            .filter(|answer| answer.1)
            .map(|answer| answer.0)
            .collect();
        never_right.retain(|answer| !right.contains(&answer.0));
        right.len()
    };
    let fits_as_it_is = score(Conventions::default()) == answers;
    let scores: Vec<_> = Course::ALL
        .iter()
        .map(|course| (course, score(Conventions { course: Some(course), settings: Vec::new() })))
        .collect();
    let changes = Setting::choices().into_iter().filter(|_| !fits_as_it_is);
    let rules =
        changes.filter(|&setting| score(Conventions { course: None, settings: vec![setting] }) == answers).collect();
    Ok(Survey {
        answers,
        courses: scores.iter().filter(|score| score.1 == answers).map(|score| score.0).collect(),
        rules,
        fits_as_it_is,
        never_right: never_right.into_iter().map(|answer| answer.0).collect(),
        closest: scores.iter().rev().max_by_key(|score| score.1).copied(),
    })
}
