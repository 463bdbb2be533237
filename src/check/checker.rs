//! Checks sheets against one exercise.

use super::assign::Assigner;
use super::context::Context;
use super::passed_over::{self, PassedOver, unreadable};
use super::short::{self, Paper};
use super::sorting::Sorted;
use super::{Answer, Finding, Marked, Verdict, trace};
use crate::exercise::{Ask, Exercise, Question, RunAsk, Working, without_copy};
use crate::run_name::RunName;
use crate::search::Run;
use crate::sheet::{self, Body, Firmness, Sheet};
use crate::syntax::{Diagnostic, Errors, Line, Piece, Topic, lines};

/// Checks any number of sheets against one exercise, working out each key and replay once.
///
/// ```
/// use tracemark::{Checker, Exercise};
///
/// let exercise = Exercise::parse("start: S\ngoal: G\nedges: S - A 1, A - G 2, S - G 5\nask: UCS: path, cost")?;
/// let marked = Checker::new(&exercise).check("Path: S -> A -> G\nCost: 5")?;
/// assert_eq!((marked.marks(), marked.out_of()), (1.0, 2.0));
/// # Ok::<(), tracemark::Errors>(())
/// ```
pub struct Checker<'a> {
    pub(super) exercise: &'a Exercise,
    contexts: Vec<Option<Context<'a>>>,
    pub(super) assigner: Assigner<'a>,
}

impl<'a> Checker<'a> {
    /// A checker for this exercise. It is not shared between threads: make one for each.
    pub fn new(exercise: &'a Exercise) -> Checker<'a> {
        Checker::assuming(exercise, None)
    }

    /// A checker that takes answers under no heading to be for `algorithm`.
    pub fn assuming(exercise: &'a Exercise, algorithm: Option<&'a RunName>) -> Checker<'a> {
        let contexts = exercise.parts.iter().map(|part| Context::new(part, exercise.follow_through)).collect();
        Checker { exercise, contexts, assigner: Assigner::new(exercise, algorithm) }
    }

    /// Checks a sheet. Any exercise that it holds counts for nothing.
    ///
    /// It is an error if the sheet is past a limit or holds no answer at all.
    pub fn check(&self, sheet: &str) -> Result<Marked, Errors> {
        self.check_lines(&sheet_lines(sheet)?)
    }

    /// Checks the lines that follow an exercise in its own file.
    pub fn check_lines(&self, lines: &[Line]) -> Result<Marked, Errors> {
        self.check_sheet(&Sheet::read(lines)?)
    }

    pub(super) fn check_sheet(&self, sheet: &Sheet) -> Result<Marked, Errors> {
        let mut sorted = if self.exercise.questions.is_empty() { self.imply(sheet)? } else { self.sort(sheet) };
        let mut answers = self.judge(&mut sorted);
        sorted.passed_over.sort_by_key(|line| line.line.number);
        self.doubt_under_labels(sheet, &mut sorted, &mut answers);
        let prose = PassedOver::new(&sorted.passed_over, sheet);
        for (answer, doubt) in answers.iter_mut().zip(sorted.doubts) {
            let doubt = doubt.filter(|_| answer.verdict == Verdict::Missing);
            if let Some(doubt) = doubt.or_else(|| prose.doubt(self.contexts[answer.question.part].as_ref(), answer)) {
                *answer = unreadable(answer, doubt);
            }
        }
        // With no `ask`, a question exists only if it is answered.
        answers.retain(|answer| {
            answer.question.ask.has_key()
                && (answer.question.line > 0 || answer.line.is_some() && answer.verdict != Verdict::Missing)
        });
        if answers.iter().all(|answer| answer.verdict == Verdict::Missing) {
            return Err(self.no_answers(sheet, &sorted.passed_over, &sorted.notes).into());
        }
        if self.exercise.questions.is_empty() {
            answers.iter_mut().zip(1..).for_each(|(answer, number)| answer.question.label = format!("Q{number}"));
            sorted.passed_over.retain(|line| {
                !line.text.starts_with('>') && answers.iter().all(|answer| answer.line != Some(line.line.number))
            });
            sorted.notes.extend(self.listing_nodes(&sorted.passed_over).map(|line| {
                line.error("This line lists nodes, but it was not understood as an answer, so it is not checked.")
            }));
        }
        let unkeyed = self.exercise.questions.iter().filter(|question| !question.ask.has_key());
        sorted.notes.extend(unkeyed.map(|question| {
            Diagnostic::new(format!(
                "{} is not marked, because this copy of the exercise has no key for it.",
                question.label
            ))
        }));
        Ok(Marked { student: sheet.name.map(String::from), answers, notes: sorted.notes })
    }

    /// Whatever stands under a question's label and was not understood may be its answer, or more of it.
    fn doubt_under_labels(&self, sheet: &Sheet, sorted: &mut Sorted, answers: &mut [Answer]) {
        for written in sheet.answers.iter().filter(|_| !self.exercise.questions.is_empty()) {
            let (line, text) = (written.at.line.number, written.at.line.text.trim());
            let is_passed_over = sorted.passed_over.binary_search_by_key(&line, |line| line.line.number).is_ok();
            let is_prose = text.ends_with('?') || written.is_loose;
            let Some(at) =
                Some(written).filter(|_| is_passed_over && !is_prose).and_then(|it| self.assigner.labelled(it))
            else {
                continue;
            };
            let question = &sorted.questions[at];
            let is_a_list = sorted.answers[at].first().is_some_and(|first| first.is_loose) && sheet::item(text).1;
            match answers[at].line.filter(|_| is_a_list && question.ask.topic().is_ticked()) {
                Some(first) => answers[at] = unreadable(&answers[at], short::unclear(written.at, first)),
                None => {
                    let message =
                        format!("This stands under {}, but it was not understood as its answer.", question.label);
                    sorted.doubts[at]
                        .get_or_insert_with(|| written.at.error(message).hint(passed_over::example(question)));
                }
            }
        }
    }

    pub(super) fn listing_nodes<'p, 'l>(&self, lines: &'p [Piece<'l>]) -> Option<&'p Piece<'l>> {
        lines
            .iter()
            .find(|line| self.contexts.iter().flatten().any(|context| passed_over::lists_nodes(context, line.text)))
    }

    fn no_answers(&self, sheet: &Sheet, passed_over: &[Piece], notes: &[Diagnostic]) -> Diagnostic {
        let error = match (notes.first(), self.listing_nodes(passed_over)) {
            (Some(note), _) => {
                Diagnostic { message: "This sheet answers nothing that is asked.".to_string(), ..note.clone() }
            }
            (None, Some(line)) => line.error("No answer was found on this sheet. This line was not understood."),
            (None, None) => Diagnostic::new("There are no answers here to check."),
        };
        error.hint(if sheet.has_an_empty_table {
            "The table here has no rows yet. Fill it in, save the file, and check again."
        } else {
            "Write a table under a header such as `| Pick | OPEN | CLOSED |`, or an answer such as `A* path: S, A, G`."
        })
    }

    /// Tables are judged first, because short answers may earn half for following from them.
    fn judge<'l>(&self, sorted: &mut Sorted<'_, 'l>) -> Vec<Answer> {
        let mut answers: Vec<Answer> =
            sorted.questions.iter().map(|question| Answer::new(question, Finding::Missing)).collect();
        for (answer, written) in answers.iter_mut().zip(&sorted.answers) {
            if let (Ask::OfRun(run, RunAsk::Trace(working)), Some(context)) =
                (&answer.question.ask, &self.contexts[answer.question.part])
            {
                *answer = self.tables(context, &answer.question, run, *working, written, &mut sorted.passed_over);
            }
        }
        let mut paper = Paper::new(&sorted.questions);
        // `shortest` goes last, as it may follow from the student's own paths.
        let mut order: Vec<usize> =
            (0..answers.len()).filter(|&at| answers[at].question.ask.topic() != Topic::Trace).collect();
        order.sort_by_key(|&at| {
            (answers[at].question.ask == Ask::Shortest, answers[at].question.ask.topic() == Topic::Cost)
        });
        for at in order {
            let question = &sorted.questions[at];
            let part = &self.exercise.parts[question.part];
            answers[at] = short::check(
                part,
                self.contexts[question.part].as_ref(),
                question,
                &sorted.answers[at],
                &answers,
                &mut paper,
                &mut sorted.passed_over,
            );
        }
        answers
    }

    fn tables<'l>(
        &self,
        context: &Context,
        question: &Question,
        run: &Run,
        working: Working,
        written: &[&sheet::Answer<'l>],
        passed_over: &mut Vec<Piece<'l>>,
    ) -> Answer {
        let mut found: Option<Answer> = None;
        for written in written {
            let Body::Table(table) = &written.body else {
                passed_over.extend(Some(written.at).filter(|_| written.firmness != Firmness::IfAsked));
                continue;
            };
            let answer = trace::check(context, question, run, working, table, passed_over);
            let answer = Answer { line: answer.line.or(Some(written.at.line.number)), ..answer };
            match &found {
                _ if answer.verdict == Verdict::Missing => {}
                Some(first) if (first.verdict, answer.verdict) != (Verdict::Right, Verdict::Right) => {
                    let message = format!(
                        "There are two tables for {run}: this one, and one at line {}.",
                        first.line.unwrap_or(0)
                    );
                    return unreadable(first, written.at.error(message).hint("Keep one of them."));
                }
                _ => found = found.or(Some(answer)),
            }
        }
        found.unwrap_or_else(|| Answer::new(question, Finding::Missing))
    }
}

/// A sheet's lines, without any copy of an exercise.
pub(super) fn sheet_lines(sheet: &str) -> Result<Vec<Line<'_>>, Diagnostic> {
    if sheet.len() > sheet::LARGEST { Err(sheet::too_large()) } else { Ok(without_copy(lines(sheet).collect())) }
}

/// The id after a sheet's `exercise:`, with its place.
pub fn named_exercise(lines: &[Line]) -> Option<(String, crate::syntax::Place)> {
    let id = sheet::exercise_line(lines)?;
    Some((id.text.to_string(), id.place()))
}
