//! The one answer that a sheet gives to a question, from all the lines that speak to it.

use super::Value;
use crate::check::assign::is_ticked;
use crate::check::checker::Context;
use crate::exercise::Question;
use crate::sheet::{self, Body, Cell, Ending, Firmness};
use crate::space::State;
use crate::syntax::{Diagnostic, Piece, Rule, Topic, parse};

pub(super) struct Given<'l> {
    pub value: Value,
    /// Where it begins, with the text of all its lines.
    pub cell: Cell<'l>,
    last_line: Piece<'l>,
}

pub(super) struct Gatherer<'c, 'l> {
    pub context: Option<&'c Context<'c>>,
    pub question: &'c Question,
    pub given: Option<Given<'l>>,
    /// Why what stands under the question's label is no answer.
    pub under_its_label: Option<Diagnostic>,
    /// The lines under its label that come before the answer, and may hold a witness.
    pub working: Vec<&'l str>,
}

impl<'l> Gatherer<'_, 'l> {
    /// An error makes the answer unreadable. Lines that turn out to be prose are added to `passed_over`.
    pub fn take(&mut self, answer: &sheet::Answer<'l>, passed_over: &mut Vec<Piece<'l>>) -> Result<(), Diagnostic> {
        let Body::Value(cell) = &answer.body else { return Ok(()) };
        let is_ticked = is_ticked(self.question, answer);
        let cell = answer
            .after_label
            .filter(|words| is_ticked && !cell.text.contains(words.text))
            .map_or_else(|| cell.clone(), Cell::from);
        let text = Some(sheet::item(&cell.text)).filter(|item| !item.1).map_or(&*cell.text, |item| item.0);
        let cannot_be_read = |reason: String| Diagnostic::new(reason).at(cell.at.place());
        let ticked = sheet::ticked(text).filter(|_| self.question.ask.topic().is_ticked());
        match self.read(ticked.as_deref().unwrap_or(text), answer.firmness == Firmness::Firm) {
            _ if ticked.as_deref() == Some("") => self.skip(answer.at),
            Ok(value) if answer.is_loose && self.go_on(answer.at, &value) => {}
            Ok(value) => match &mut self.given {
                None => {
                    self.given = Some(Given { value, cell, last_line: answer.at });
                    if let Some(Given { value: Value::Verdict(verdict), .. }) = &mut self.given {
                        self.working.drain(..).for_each(|line| _ = verdict.go_on(line, self.question.ask.topic()));
                    }
                }
                Some(first) => match first.value.absorb(value) {
                    true => first.last_line = answer.at,
                    false => return Err(two_answers(cell.at, first.cell.line())),
                },
            },
            Err(reason) if answer.firmness == Firmness::Firm => return Err(cannot_be_read(reason)),
            Err(_) if answer.is_loose && self.given.is_some() => {
                self.remark(answer.at)?;
                passed_over.push(answer.at);
            }
            Err(reason) => {
                self.working.extend(answer.is_loose.then_some(answer.at.text));
                let is_under_its_label =
                    answer.topic.is_none() && answer.address.label.is_some() && !cell.text.ends_with('?');
                match answer.firmness {
                    Firmness::IfAsked => {}
                    _ if is_under_its_label => _ = self.under_its_label.get_or_insert_with(|| cannot_be_read(reason)),
                    _ => passed_over.push(answer.at),
                }
                return Ok(());
            }
        }
        for &line in &answer.followers {
            let ticked = sheet::ticked(line.text).filter(|_| self.question.ask.topic().is_ticked());
            let text = ticked.as_deref().unwrap_or(sheet::item(line.text).0);
            let more = self.is_next(line).then(|| self.read(text, false).ok()).flatten();
            if ticked.as_deref() == Some("") {
                self.skip(line);
            } else if !more.is_some_and(|more| self.go_on(line, &more)) {
                self.remark(line)?;
            }
        }
        Ok(())
    }

    /// Passes an option that is not ticked.
    fn skip(&mut self, line: Piece<'l>) {
        self.given.iter_mut().for_each(|given| given.last_line = line);
    }

    fn read(&self, text: &str, is_firm: bool) -> Result<Value, String> {
        Value::read(self.context, self.question, text, is_firm)
    }

    fn is_next(&self, line: Piece) -> bool {
        self.given.as_ref().is_some_and(|given| line.line.number <= given.last_line.line.number + 1)
    }

    /// Takes a line as more of a list that runs down the page.
    fn go_on(&mut self, line: Piece<'l>, more: &Value) -> bool {
        let is_next = self.is_next(line);
        let Some(given) = &mut self.given else { return false };
        let ((text, is_marked), above) = (sheet::item(line.text), given.last_line.line.text.trim());
        let is_a_column =
            matches!(more, Value::Runs(_) | Value::Moves(_)) && given.cell.at.line.text.trim() == given.cell.at.text;
        let is_listed =
            is_marked && (is_next || sheet::item(above).1) || is_next && (above.ends_with(',') || is_a_column);
        let is_listed = is_listed || sheet::ticked(line.text).is_some();
        let goes_on = (is_next || is_listed) && given.value.go_on(self.context, more, is_listed);
        if goes_on {
            given.cell.text.to_mut().extend([", ", text]);
            given.last_line = line;
        }
        goes_on
    }

    /// A line after the answer may give its reason. It is an error if it gives another answer.
    fn remark(&mut self, line: Piece<'l>) -> Result<(), Diagnostic> {
        let is_next = self.is_next(line);
        let Some(given) = &mut self.given else { return Ok(()) };
        let stops_short = |path: &[State]| {
            let is_a_goal = path.last().zip(self.context).is_some_and(|(&end, context)| context.is_goal(end));
            self.question.ask.topic() == Topic::Path && !is_a_goal
        };
        let contradicts = match &mut given.value {
            Value::Verdict(verdict) => {
                given.last_line = line;
                !verdict.go_on(line.text, self.question.ask.topic()) || parse(Rule::correction, line.text).is_some()
            }
            Value::Nodes { nodes, .. } if is_next && stops_short(nodes) && sheet::gives_up(line.text) => {
                given.value = Value::Ending(Ending::NoPath);
                false
            }
            value => value.is_taken_back(self.context, line.text, is_next),
        };
        if contradicts { Err(changes(line, given.cell.line())) } else { Ok(()) }
    }
}

pub(in crate::check) fn changes(line: Piece, first_line: usize) -> Diagnostic {
    line.error(format!("This seems to change the answer on line {first_line}."))
        .hint("Write the answer that you mean, once and in one place.")
}

pub(super) fn two_answers(second: Piece, first_line: usize) -> Diagnostic {
    let line = second.line.number;
    second
        .error(format!("There are two different answers: this one on line {line}, and one on line {first_line}."))
        .hint("Keep one of them.")
}
