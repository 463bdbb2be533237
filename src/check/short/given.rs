//! The one answer that a sheet gives to a question, from all the lines that speak to it.

use super::Value;
use crate::check::assign::is_ticked;
use crate::check::context::Context;
use crate::check::passed_over::names_a_node;
use crate::exercise::Question;
use crate::sheet::{self, Body, Cell, Ending, Firmness};
use crate::space::State;
use crate::syntax::{Diagnostic, Piece, Rule, Topic, parse};

pub(super) struct Given<'l> {
    pub value: Value,
    /// Where it begins, with the text of all its lines.
    pub cell: Cell<'l>,
    /// Whether it begins on a line of its own, so that a list may run down the page from there.
    is_loose: bool,
    has_ticks: bool,
    last_line: Piece<'l>,
}

pub(super) struct Gatherer<'c, 'l> {
    context: Option<&'c Context<'c>>,
    question: &'c Question,
    pub given: Option<Given<'l>>,
    /// Why what stands under the question's label is no answer.
    pub under_its_label: Option<Diagnostic>,
    /// The lines under its label that come before the answer, and may hold a witness.
    working: Vec<Piece<'l>>,
}

impl<'c, 'l> Gatherer<'c, 'l> {
    pub fn new(context: Option<&'c Context<'c>>, question: &'c Question) -> Gatherer<'c, 'l> {
        Gatherer { context, question, given: None, under_its_label: None, working: Vec::new() }
    }

    /// An error makes the answer unreadable. Lines that turn out to be prose are added to `passed_over`.
    pub fn take(&mut self, answer: &sheet::Answer<'l>, passed_over: &mut Vec<Piece<'l>>) -> Result<(), Diagnostic> {
        let Body::Value(cell) = &answer.body else { return Ok(()) };
        if answer.is_loose && self.given.is_some() {
            if !self.follow(answer.at, true)? {
                passed_over.push(answer.at);
            }
            return self.take_followers(answer);
        }
        let is_ticked = is_ticked(self.question, answer);
        let cell = answer
            .after_label
            .filter(|words| is_ticked && !cell.text.contains(words.text))
            .map_or_else(|| cell.clone(), Cell::from);
        let text = Some(sheet::item(&cell.text)).filter(|item| !item.1).map_or(&*cell.text, |item| item.0);
        let cannot_be_read = |reason: String| Diagnostic::new(reason).at(cell.at.place());
        let ticked = self.ticked(text);
        let read = Value::read(
            self.context,
            self.question,
            ticked.as_deref().unwrap_or(text),
            answer.firmness == Firmness::Firm,
        );
        match (read, &mut self.given) {
            _ if ticked.as_deref() == Some("") => {}
            (Ok(mut value), None) => {
                if let Value::Verdict(verdict) = &mut value {
                    self.working.drain(..).for_each(|line| _ = verdict.go_on(line.text, self.question.ask.topic()));
                }
                if matches!(value, Value::Values { .. })
                    && let Some(&line) = self.working.iter().find(|line| gives_a_value(self.context, line.text))
                {
                    return Err(unclear(line, cell.line()));
                }
                let (is_loose, has_ticks) = (answer.is_loose, ticked.is_some());
                self.given = Some(Given { value, cell, is_loose, has_ticks, last_line: answer.at });
            }
            (Ok(value), Some(first)) => match first.value.absorb(value) {
                true => first.last_line = answer.at,
                false => return Err(two_answers(cell.at, first.cell.line())),
            },
            (Err(reason), _) if answer.firmness == Firmness::Firm => return Err(cannot_be_read(reason)),
            (Err(_), _) if answer.firmness == Firmness::IfAsked => return Ok(()),
            (Err(reason), _) => {
                self.working.extend(answer.is_loose.then_some(answer.at));
                if (answer.topic.is_none() || answer.is_loose)
                    && answer.address.label.is_some()
                    && !cell.text.ends_with('?')
                {
                    self.under_its_label.get_or_insert_with(|| cannot_be_read(reason));
                }
                passed_over.extend(
                    Some(answer.at)
                        .filter(|_| answer.topic.is_some() || !answer.is_loose && answer.after_label.is_none()),
                );
                return Ok(());
            }
        }
        self.take_followers(answer)
    }

    fn take_followers(&mut self, answer: &sheet::Answer<'l>) -> Result<(), Diagnostic> {
        answer.followers.iter().try_for_each(|&line| self.follow(line, false).map(drop))
    }

    fn ticked(&self, text: &str) -> Option<String> {
        self.question.ask.topic().is_ticked().then(|| sheet::ticked(text)).flatten()
    }

    /// Takes a line below the answer as more of it, as the same again if it `may_repeat`, or else as a remark.
    /// False if it is a remark.
    fn follow(&mut self, line: Piece<'l>, may_repeat: bool) -> Result<bool, Diagnostic> {
        let ((item, is_marked), topic) = (sheet::item(line.text), self.question.ask.topic());
        let ticked = self.ticked(item);
        let Some(given) = &mut self.given else { return Ok(false) };
        let above = given.last_line.line.text.trim();
        let is_next = line.line.number <= given.last_line.line.number + 1;
        let is_in_the_list = is_next || is_marked && sheet::item(above).1;
        if is_in_the_list && given.is_loose && ticked.is_some() && !given.has_ticks {
            return Err(unclear(line, given.cell.line()));
        }
        if ticked.as_deref() == Some("") {
            given.last_line = line;
            return Ok(true);
        }
        let read = || Value::with_remark(self.context, self.question, ticked.as_deref().unwrap_or(item), false).ok();
        if let Some((more, remark)) = (is_in_the_list || may_repeat).then(read).flatten() {
            let is_a_column = given.is_loose && matches!(more, Value::Runs(_) | Value::Moves(_));
            let is_listed = is_marked || ticked.is_some() || is_a_column || above.ends_with(',');
            // `Best-First (not optimal)` is not a choice of it.
            let is_chosen =
                !topic.is_ticked() || remark.is_empty() && !item.ends_with(')') && given.has_ticks == ticked.is_some();
            if is_in_the_list
                && (is_chosen || ticked.is_some())
                && given.value.go_on(self.context, topic, &more, is_listed)
            {
                given.cell.text.to_mut().extend([", ", item]);
                given.last_line = line;
                return Ok(true);
            }
            let is_an_item = is_marked && (!is_chosen || given.is_loose && matches!(more, Value::Nodes { .. }));
            if may_repeat && !is_an_item {
                given.last_line = line;
                return if given.value.absorb(more) { Ok(true) } else { Err(two_answers(line, given.cell.line())) };
            }
        }
        self.remark(line, is_in_the_list).map(|()| false)
    }

    /// A line after the answer may give its reason. It is an error if it may be more of the answer, or another.
    fn remark(&mut self, line: Piece<'l>, is_close: bool) -> Result<(), Diagnostic> {
        let (Some(given), topic) = (&mut self.given, self.question.ask.topic()) else { return Ok(()) };
        let ((item, is_marked), context) = (sheet::item(line.text), self.context);
        let is_a_goal = |end: Option<&State>| end.zip(context).is_some_and(|(&end, context)| context.is_goal(end));
        let names_a_node = || context.is_some_and(|context| names_a_node(context, item));
        let may_be_more = match &mut given.value {
            Value::Verdict(verdict) => {
                given.last_line = line;
                let agrees = verdict.go_on(line.text, topic) && parse(Rule::correction, line.text).is_none();
                return if agrees { Ok(()) } else { Err(changes(line, given.cell.line())) };
            }
            _ if !is_close => false,
            Value::Nodes { nodes, .. } if topic != Topic::MoveGen && is_a_goal(nodes.last()) => false,
            Value::Nodes { .. } if topic == Topic::Path && sheet::gives_up(line.text) => {
                given.value = Value::Ending(Ending::NoPath);
                return Ok(());
            }
            Value::Nodes { .. } => given.is_loose && (is_marked || topic == Topic::Path) && names_a_node(),
            Value::Values { .. } => gives_a_value(context, item),
            Value::Runs(_) => given.is_loose && parse(Rule::run, item).is_some() && (is_marked || !item.contains(' ')),
            Value::Moves(_) | Value::Options(_) => given.is_loose && is_marked,
            Value::Number(_) | Value::Ending(_) => false,
        };
        if may_be_more {
            return Err(unclear(line, given.cell.line()));
        }
        // Bullets under a whole answer go through it step by step.
        let is_taken_back = given.value.is_taken_back(context, line.text, is_close && !is_marked);
        if is_taken_back { Err(changes(line, given.cell.line())) } else { Ok(()) }
    }
}

/// Whether a line seems to give some node its number.
fn gives_a_value(context: Option<&Context>, line: &str) -> bool {
    context.is_some_and(|context| names_a_node(context, line))
        && line.contains(['=', ':'])
        && line.contains(|c: char| c.is_ascii_digit())
        && !line.contains("h(")
}

pub(in crate::check) fn unclear(line: Piece, first_line: usize) -> Diagnostic {
    line.error(format!("It is not clear whether this is part of the answer that begins on line {first_line}."))
        .hint("Write the whole answer on one line, and any reasons below it.")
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
