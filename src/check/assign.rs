//! Decides which question each answer on a sheet is for.

use crate::exercise::{Ask, Exercise, Question, RunAsk};
use crate::run_name::RunName;
use crate::search::{Algorithm, Rules, Run};
use crate::sheet::{self, Answer, Body, Firmness};
use crate::syntax::{Diagnostic, Topic, label_key};

/// A sheet with no `ask` may answer for this many runs, as each costs a search.
const MOST_RUNS: usize = 32;

pub(super) enum Target {
    Question(usize),
    /// It could be for any of these, and nothing says which.
    Ambiguous(Vec<usize>, Diagnostic),
    /// It answers something that is not asked.
    Unasked,
}

/// The places in `runs` that `name` can mean: the nearest kind of match that there is.
pub(super) fn matching(name: &RunName, runs: &[&Run]) -> Vec<usize> {
    let agrees = |run: &Run| name.settings.iter().copied().fold(run.rules, Rules::with) == run.rules;
    let is_kin = |run: &Run| {
        [Some(run.algorithm), name.algorithm]
            .iter()
            .all(|algorithm| matches!(algorithm, Some(Algorithm::Ucs | Algorithm::BranchAndBound)))
    };
    let is_named = |run: &Run| Some(run.algorithm) == name.algorithm && agrees(run);
    let is_spelt = |run: &Run| is_named(run) && run.own.iter().all(|own| name.settings.contains(own));
    let is_exact = |run: &Run| is_spelt(run) && run.own.len() == name.settings.len();
    let tests: [&dyn Fn(&Run) -> bool; 4] = [&is_exact, &is_spelt, &is_named, &|run| is_kin(run) && agrees(run)];
    let found = tests.iter().map(|test| (0..runs.len()).filter(|&at| test(runs[at])).collect::<Vec<_>>());
    found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// Whether all that follows the label is the choice, even if it begins with an algorithm's name.
pub(super) fn is_ticked(question: &Question, answer: &Answer) -> bool {
    matches!(question.ask, Ask::Choice(_)) || answer.topic.is_none() && question.ask.topic().is_ticked()
}

pub(super) struct Assigner<'a> {
    exercise: &'a Exercise,
    /// What `--algorithm` says.
    algorithm: Option<&'a RunName>,
    labels: Vec<String>,
}

impl<'a> Assigner<'a> {
    pub fn new(exercise: &'a Exercise, algorithm: Option<&'a RunName>) -> Assigner<'a> {
        Assigner {
            exercise,
            algorithm,
            labels: exercise.questions.iter().map(|question| label_key(&question.label)).collect(),
        }
    }

    /// The question that an answer's label names.
    pub fn labelled(&self, answer: &Answer) -> Option<usize> {
        let label = answer.address.label.as_ref()?;
        let only = |mut found: std::vec::IntoIter<usize>| found.next().filter(|_| found.next().is_none());
        // `b)` will do for 1b, if no other label ends so.
        let by_its_letter = || {
            only(
                (0..self.labels.len())
                    .filter(|&at| self.labels[at].trim_start_matches(|c: char| c.is_ascii_digit()) == label)
                    .collect::<Vec<_>>()
                    .into_iter(),
            )
        };
        self.labels.iter().position(|known| known == label).or_else(by_its_letter)
    }

    /// The topics that an answer could be about, likeliest first.
    fn topics(answer: &Answer) -> Vec<Topic> {
        let is_a_count = matches!(&answer.body, Body::Value(value) if answer.topic == Some(Topic::Expanded) && sheet::number(&value.text).is_some());
        let names_runs = || matches!(&answer.body, Body::Value(value) if matches!(sheet::runs(&value.text), Some((Ok(sheet::Ticks::Named(names)), _)) if !names.is_empty()));
        match answer.topic {
            None => vec![Topic::Path, Topic::Order, Topic::Moves, Topic::Cost, Topic::Expanded, Topic::PeakOpen],
            Some(Topic::Expanded) if is_a_count => vec![Topic::Expanded],
            Some(Topic::Expanded) => vec![Topic::Order, Topic::Expanded],
            Some(Topic::ShortestPath) if names_runs() => vec![Topic::Shortest],
            Some(Topic::ShortestPath) => vec![Topic::ShortestPath, Topic::Path],
            Some(Topic::Shortest) => vec![Topic::Shortest, Topic::ShortestPath],
            Some(Topic::Path) => vec![Topic::Path, Topic::ShortestPath],
            Some(Topic::Optimal) => vec![Topic::Optimal, Topic::Shortest],
            Some(topic) => vec![topic],
        }
    }

    pub fn target(&self, answer: &Answer) -> Target {
        let questions = &self.exercise.questions;
        let (labelled, topics) = (self.labelled(answer), Assigner::topics(answer));
        let is_after_its_question =
            labelled.is_some_and(|at| questions[at].ask == Ask::ShortestPath) && answer.address.label_is_newer;
        if topics == [Topic::Moves] && (answer.address.follows_a_shortest_path || is_after_its_question) {
            let is_here = |question: &Question| self.part(answer, labelled).is_none_or(|part| part == question.part);
            if let Some(at) =
                questions.iter().position(|question| question.ask == Ask::ShortestMoves && is_here(question))
            {
                return Target::Question(at);
            }
        }
        let named = match &answer.address.run {
            Some(Err(error)) if !(answer.address.label_is_newer && labelled.is_some()) => {
                return Target::Ambiguous(
                    (0..questions.len()).filter(|&at| topics.contains(&questions[at].ask.topic())).collect(),
                    error.clone(),
                );
            }
            Some(Ok(name)) => Some(name),
            _ => None,
        };
        if let Some(at) = labelled {
            let (question, is_own) = (&questions[at], answer.after_label.is_some());
            let is_ticked = is_ticked(question, answer);
            let is_in_force = answer.address.label_is_newer || is_own && (is_ticked || named.is_none());
            let has_its_run = match (question.ask.run(), named) {
                (Some(run), Some(name)) => {
                    !matching(name, &[run]).is_empty()
                        && (is_own || answer.topic.is_some() || answer.firmness != Firmness::Firm)
                }
                (None, _) => answer.topic.is_some(),
                (Some(_), None) => true,
            };
            let has_its_topic = answer.topic.is_none()
                || topics.contains(&question.ask.topic()) && self.has_its_state(question, answer);
            if is_own && is_ticked || has_its_topic && (is_in_force || has_its_run) {
                return Target::Question(at);
            }
        }
        if answer.topic.is_none()
            && (named.is_none() || answer.address.label_is_newer || answer.firmness == Firmness::IfAsked)
        {
            return Target::Unasked;
        }
        let part = self.part(answer, labelled);
        let beside = labelled
            .filter(|_| answer.address.label_is_newer || named.is_none())
            .and_then(|at| questions[at].ask.run());
        let found = topics
            .iter()
            .map(|&topic| self.candidates(answer, topic, beside, named.or(self.algorithm), part))
            .find(|found| !found.is_empty());
        match found.unwrap_or_default()[..] {
            [] => Target::Unasked,
            [at] => Target::Question(at),
            ref several => {
                let labels: Vec<&str> = several.iter().map(|&at| questions[at].label.as_str()).collect();
                let example = questions[several[0]]
                    .ask
                    .run()
                    .map_or(String::new(), |run| format!(", or under a heading such as `## {run}`"));
                let error =
                    answer.at.error(format!("It is not clear which question this answers: {}.", labels.join(", ")));
                Target::Ambiguous(
                    several.to_vec(),
                    error.hint(format!("Put it after a label such as `{}:`{example}.", labels[0])),
                )
            }
        }
    }

    fn has_its_state(&self, question: &Question, answer: &Answer) -> bool {
        match (&question.ask, answer.argument, self.exercise.parts[question.part].space()) {
            (Ask::MoveGen(asked), Some(label), Some(space)) => space.find_argument(label) == Some(*asked),
            _ => true,
        }
    }

    /// The part that the nearest heading names, or else that of the last label.
    fn part(&self, answer: &Answer, labelled: Option<usize>) -> Option<usize> {
        let parts = &self.exercise.parts;
        let titled = |heading: &&str| {
            let heading = heading.to_lowercase();
            parts.iter().position(|part| {
                part.title.as_ref().is_some_and(|title| {
                    heading
                        .strip_suffix(&title.to_lowercase())
                        .is_some_and(|before| before.is_empty() || before.starts_with("part"))
                })
            })
        };
        let by_heading = answer.address.headings.iter().rev().filter(|_| parts.len() > 1).find_map(titled);
        by_heading.or(labelled.map(|at| self.exercise.questions[at].part))
    }

    /// The questions on `topic` that an answer under these headings can be for.
    fn candidates(
        &self,
        answer: &Answer,
        topic: Topic,
        beside: Option<&Run>,
        named: Option<&RunName>,
        part: Option<usize>,
    ) -> Vec<usize> {
        let questions = &self.exercise.questions;
        let narrowed = |mut found: Vec<usize>, keep: &dyn Fn(&Question) -> bool| {
            if found.iter().any(|&at| keep(&questions[at])) {
                found.retain(|&at| keep(&questions[at]));
            }
            found
        };
        let mut found: Vec<usize> = (0..questions.len())
            .filter(|&at| questions[at].ask.topic() == topic && self.has_its_state(&questions[at], answer))
            .collect();
        if beside.is_some() && topic.is_of_a_run() {
            found.retain(|&at| questions[at].ask.run() == beside);
        } else if let Some(name) = named.filter(|_| topic.is_of_a_run()) {
            // The heading is matched against every run asked, so that `A*` never stands in for `A* ties=oldest`.
            let runs: Vec<&Run> = questions.iter().filter_map(|question| question.ask.run()).collect();
            let meant: Vec<&Run> = matching(name, &runs).into_iter().map(|at| runs[at]).collect();
            found = narrowed(found, &|question| question.ask.run().is_some_and(|run| meant.contains(&run)));
            found.retain(|&at| questions[at].ask.run().is_none_or(|run| meant.contains(&run)));
        } else if topic == Topic::ShortestPath
            && answer.topic == Some(Topic::Path)
            && named.is_some_and(|name| !matching(name, &Question::runs(questions, part.unwrap_or(0))).is_empty())
        {
            found.clear();
        }
        narrowed(found, &|question| Some(question.part) == part)
    }

    /// With no `ask`: the question that an answer answers. `None` if it is no answer after all.
    pub fn implied(&self, answer: &Answer, so_far: &[Question]) -> Result<Option<Question>, Diagnostic> {
        let part_index = self.part(answer, None).unwrap_or(0);
        let part = &self.exercise.parts[part_index];
        let named = answer.address.run.clone().transpose()?.or(self.algorithm.cloned());
        let topic = match Assigner::topics(answer)[0] {
            _ if answer.firmness == Firmness::IfAsked || answer.topic.is_none() && named.is_none() => return Ok(None),
            Topic::ShortestPath if named.is_some() => Topic::Path,
            topic => topic,
        };
        let follows_a_shortest_path =
            topic == Topic::Moves && so_far.last().is_some_and(|last| last.ask == Ask::ShortestPath);
        let ask =
            match (RunAsk::of(topic), named) {
                _ if follows_a_shortest_path => Ask::ShortestMoves,
                (Some(ask), Some(name)) => {
                    let run = name.settle(&part.conventions)?;
                    let runs = Question::runs(so_far, part_index);
                    if runs.len() >= MOST_RUNS && !runs.contains(&&run) {
                        return Err(answer.at.error(format!("A sheet can answer for at most {MOST_RUNS} algorithms.")));
                    }
                    Ask::OfRun(run, ask)
                }
                (Some(_), None) => {
                    let error = answer.at.error(format!("Nothing says which algorithm this {} is for.", topic.id()));
                    return Err(error.hint("Put a heading such as `## A*` above it."));
                }
                (None, _) if topic == Topic::MoveGen => {
                    let state = part.space().zip(answer.argument).and_then(|(space, label)| space.find_argument(label));
                    Ask::MoveGen(state.ok_or_else(|| {
                        answer.at.error("This names no state.").hint("Write it as `MoveGen(S) = A, B`.")
                    })?)
                }
                (None, _) => match Ask::of(topic) {
                    Some(ask) => ask,
                    None => return Ok(None),
                },
            };
        if so_far.iter().all(|known| known.ask != ask) {
            part.can_answer(&ask)?;
        }
        Ok(Some(Question { label: format!("Q{}", so_far.len() + 1), marks: 1.0, part: part_index, ask, line: 0 }))
    }
}
