//! Sorts a sheet's answers under their questions.

use super::Checker;
use super::assign::Target;
use crate::exercise::Question;
use crate::sheet::{self, Firmness, Sheet};
use crate::syntax::{Diagnostic, Piece, Topic};

/// So many answers to questions that are not asked are named in a note.
const MOST_NOTED: usize = 12;

/// The answers on a sheet, sorted under their questions.
pub(super) struct Sorted<'s, 'l> {
    pub questions: Vec<Question>,
    pub answers: Vec<Vec<&'s sheet::Answer<'l>>>,
    /// What makes a question unreadable if it has no answer.
    pub doubts: Vec<Option<Diagnostic>>,
    pub notes: Vec<Diagnostic>,
    pub passed_over: Vec<Piece<'l>>,
}

impl Sorted<'_, '_> {
    /// A second answer to one question may be another's, under a heading that was not understood.
    fn doubt_beside_second_answers(&mut self) {
        for (question, answers) in self.questions.iter().zip(&self.answers) {
            let mut firm = answers.iter().filter(|answer| answer.firmness == Firmness::Firm && !answer.is_loose);
            let topic = question.ask.topic();
            let Some(second) = firm.nth(1).filter(|_| topic.is_of_a_run()) else { continue };
            let message = format!("No answer was found. This is taken for a second answer to {}.", question.label);
            let doubt = second
                .at
                .error(message)
                .hint("If it is meant for this question, put the algorithm's name on a line above it.");
            let alike = self.questions.iter().zip(&mut self.doubts).filter(|(other, _)| other.ask.topic() == topic);
            alike.for_each(|(_, slot)| _ = slot.get_or_insert_with(|| doubt.clone()));
        }
    }
}

impl Checker<'_> {
    pub(super) fn sort<'s, 'l>(&self, sheet: &'s Sheet<'l>) -> Sorted<'s, 'l> {
        let questions = self.exercise.questions.clone();
        let mut sorted = Sorted {
            answers: vec![Vec::new(); questions.len()],
            doubts: vec![None; questions.len()],
            questions,
            notes: Vec::new(),
            passed_over: sheet.passed_over.clone(),
        };
        let mut unasked: Vec<(String, Piece)> = Vec::new();
        for answer in &sheet.answers {
            let is_an_answer = || match answer.firmness {
                Firmness::IfItReads => {
                    matches!(answer.topic, Some(Topic::Admissible | Topic::Consistent))
                        || answer.address.run.is_some() && self.listing_nodes(&[answer.at]).is_some()
                }
                firmness => firmness == Firmness::Firm,
            };
            let (candidates, doubt) = match self.assigner.target(answer) {
                Target::Question(at) => {
                    sorted.answers[at].push(answer);
                    continue;
                }
                Target::Ambiguous(candidates, doubt) if is_an_answer() => (candidates, doubt),
                Target::Unasked
                    if is_an_answer()
                        && (answer.firmness == Firmness::Firm
                            || answer.after_label.is_none() && !answer.address.label_is_newer) =>
                {
                    let topic = answer.topic.unwrap_or(Topic::Path);
                    let whose = answer.address.run.iter().flatten().filter(|_| topic.is_of_a_run());
                    let name: String = whose.map(|name| format!("{name} ")).chain([topic.id().to_string()]).collect();
                    let doubt = answer.at.error(format!("No answer was found. This is `{name}`, which is not asked."));
                    if unasked.len() < MOST_NOTED && unasked.iter().all(|known| known.0 != name) {
                        unasked.push((name, answer.at));
                    }
                    // It may be a missing answer under the wrong name: BFS is also short for Best-First Search.
                    let is_alike = |&at: &usize| answer.topic.is_none() || sorted.questions[at].ask.topic() == topic;
                    (
                        (0..sorted.questions.len()).filter(is_alike).collect(),
                        doubt.hint("If it is meant for this question, mend the heading above it."),
                    )
                }
                _ => {
                    sorted.passed_over.extend(Some(answer.at).filter(|_| answer.firmness != Firmness::IfAsked));
                    continue;
                }
            };
            for at in candidates {
                sorted.doubts[at].get_or_insert_with(|| doubt.clone());
            }
        }
        sorted.doubt_beside_second_answers();
        let names: Vec<&str> = unasked.iter().map(|answer| answer.0.as_str()).collect();
        sorted.notes.extend(
            unasked.first().map(|first| first.1.error(format!("Not asked, and so not marked: {}.", names.join(", ")))),
        );
        sorted
    }

    /// With no `ask`, whatever the sheet answers is the question.
    pub(super) fn imply<'s, 'l>(&self, sheet: &'s Sheet<'l>) -> Result<Sorted<'s, 'l>, Diagnostic> {
        let mut sorted = Sorted {
            questions: Vec::new(),
            answers: Vec::new(),
            doubts: Vec::new(),
            notes: Vec::new(),
            passed_over: sheet.passed_over.clone(),
        };
        for answer in &sheet.answers {
            let question = match self.assigner.implied(answer, &sorted.questions) {
                Ok(Some(question)) => question,
                Err(error) if answer.firmness == Firmness::Firm => return Err(error.at(answer.at.place())),
                _ => {
                    sorted.passed_over.extend(Some(answer.at).filter(|_| answer.firmness != Firmness::IfAsked));
                    continue;
                }
            };
            let at = sorted
                .questions
                .iter()
                .position(|known| known.ask == question.ask && known.part == question.part)
                .unwrap_or_else(|| {
                    sorted.questions.push(question);
                    sorted.answers.push(Vec::new());
                    sorted.doubts.push(None);
                    sorted.questions.len() - 1
                });
            sorted.answers[at].push(answer);
        }
        Ok(sorted)
    }
}
