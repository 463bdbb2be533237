//! The lines that give short answers, and the headings among them.

use super::{Reader, RunsOn, is_unfinished};
use crate::number::Number;
use crate::run_name::RunName;
use crate::search::{Algorithm, Setting};
use crate::sheet::statements::{self, Statement, mentioned_run};
use crate::sheet::{Answer, Body, Firmness, Verdict, item};
use crate::syntax::{Line, Piece, Rule, Topic, parse};

impl<'a> Reader<'a> {
    /// Whether nodes are being given their values, so that `D=4` is one more.
    pub(super) fn lists_values(&self) -> bool {
        let last = self.sheet.answers.last().filter(|_| self.is_followed);
        let last_line = last.map(|last| last.followers.last().unwrap_or(&last.at).text);
        matches!(self.awaited, Some((Some(Topic::HValues | Topic::TrueCosts), _)))
            || last.is_some_and(|last| matches!(last.topic, None | Some(Topic::HValues | Topic::TrueCosts)))
                && last_line.is_some_and(|line| line.contains('='))
    }

    /// Under `Path:` or `Q9:`, the lines `1. …` and `2. …` are a list, and not the first two questions.
    pub(super) fn numbered_item(&mut self, at: Piece<'a>, next: Option<&Line>) -> bool {
        let Some((topic, _)) = self.awaited else { return false };
        let is_item = |text: &str, number: usize| {
            text.trim().strip_prefix(&number.to_string()).is_some_and(|after| after.starts_with(['.', ')']))
                && matches!(item(text.trim()), (text, true) if !text.contains(':'))
        };
        let is_of_nodes = matches!(topic, Some(Topic::Path | Topic::Order | Topic::Moves));
        let names_a_run = || mentioned_run(at.text).is_some();
        let may_begin = || match is_of_nodes {
            true => !names_a_run(),
            false => {
                next.is_some_and(|next| is_item(&next.text, 2))
                    && (topic.is_some() || self.address.label.as_deref() != Some("1") || names_a_run())
            }
        };
        let is_next = is_item(at.text, self.items + 1) && (self.items > 0 || may_begin());
        self.items += usize::from(is_next);
        is_next && self.awaited_value(at, Firmness::IfItReads)
    }

    /// `Admissible` above `No` is the question, and not a yes.
    pub(super) fn claim_as_heading(&mut self, at: Piece<'a>, below: &[Line]) -> bool {
        let Some(topic) = parse(Rule::only_a_claim, at.text)
            .and_then(|mut parts| parts.find_map(|part| crate::syntax::topic(part.as_rule())))
        else {
            return false;
        };
        let next = below.iter().find(|line| !line.is_blank());
        let is_answered = next.is_some_and(|next| Verdict::read(item(next.text.trim()).0, topic).is_some());
        if is_answered {
            self.awaited = Some((Some(topic), None));
        }
        is_answered
    }

    pub(super) fn add_answer(&mut self, answer: Answer<'a>) {
        let is_under_it = answer.topic.is_some_and(Topic::is_of_a_run);
        if let Some((heading, last)) = self.may_head.take().filter(|_| is_under_it).zip(self.sheet.answers.last_mut()) {
            last.followers.truncate(heading);
        }
        self.is_followed = matches!(answer.body, Body::Value(_));
        self.sheet.answers.push(answer);
    }

    /// Notes a line as following the last answer, and returns its place among those that do.
    pub(super) fn follow(&mut self, at: Piece<'a>) -> Option<usize> {
        let followers = &mut self.sheet.answers.last_mut().filter(|_| self.is_followed)?.followers;
        followers.push(at);
        Some(followers.len() - 1)
    }

    pub(super) fn statements(&mut self, whole: Piece<'a>, at: Piece<'a>) -> bool {
        let Some((statements, rest)) = statements::read(at) else { return false };
        if statements.first().is_some_and(|first| self.is_a_row(whole, first)) {
            return false;
        }
        for statement in statements {
            self.statement(statement, at.text.starts_with('#'));
        }
        if !rest.is_empty() {
            self.sheet.passed_over.push(at.part(rest));
            self.follow(at.part(rest));
        }
        if is_unfinished(whole.text) && self.header.is_none() {
            self.runs_on = Some(RunsOn::Value);
        }
        true
    }

    fn statement(&mut self, mut statement: Statement<'a>, is_a_heading: bool) {
        if let (true, None, Some(words)) = (is_a_heading, &statement.run, statement.value) {
            statement.run = mentioned_run(words.text).map(Ok);
            self.heading(words.text);
        }
        // `DFID depth=2` heads a pass, not another run.
        if let Some(Ok(RunName { algorithm: Some(Algorithm::Dfid), settings })) = &mut statement.run
            && let Some(Setting::Depth(depth)) = settings.pop_if(|setting| matches!(setting, Setting::Depth(_)))
        {
            self.pass = Some((Number::whole(depth.into()), statement.at));
            if self.address.run == statement.run {
                return;
            }
        }
        // Under `Shortest:`, a line with just `A*` may be the answer, or more of it.
        let is_only_a_name = statement.label.is_none() && statement.topic.is_none() && statement.value.is_none();
        let line = statement.at.part(statement.at.line.text.trim());
        let may_answer = is_only_a_name && !is_a_heading;
        if may_answer && !self.awaited_value(line, Firmness::IfAsked) && !line.text.ends_with(':') {
            self.may_head = self.follow(line);
        }
        self.is_followed &= may_answer;
        let in_passing = statement.run.take_if(|_| statement.is_in_passing);
        // "Now the same with DFS" above a second path does for a heading.
        let is_repeated = statement.topic.is_some_and(|topic| topic.is_of_a_run() && self.topics.contains(&topic));
        if is_repeated && statement.label.is_none() && statement.run.is_none() && !statement.is_in_passing {
            statement.run =
                self.last_prose.filter(|line| parse(Rule::moving_on, line).is_some()).and_then(mentioned_run).map(Ok);
        }
        if statement.label.is_some() || statement.run.is_some() {
            self.open_section(statement.label.take(), statement.run.take());
        }
        self.topics.extend(statement.topic.filter(|topic| !self.topics.contains(topic)));
        self.items = 0;
        self.last_prose = None;
        self.block.takes_fields = false;
        let last_topic = self.sheet.answers.last().and_then(|answer| answer.topic);
        self.address.follows_a_shortest_path =
            last_topic == Some(Topic::ShortestPath) && statement.at.text.starts_with(['m', 'M']);
        let is_labelled = statement.after_label.is_some();
        let (value, firmness) = match (statement.value, statement.after_label.filter(|words| !words.text.is_empty())) {
            (Some(value), _) if statement.topic != Some(Topic::Trace) && !is_a_heading => {
                (Some(value), statement.firmness)
            }
            // In `Q4: A*`, the name heads a section or is itself the answer.
            (value, words) => (words.or(value), Firmness::IfAsked),
        };
        let topic = statement.topic.filter(|_| firmness != Firmness::IfAsked);
        let is_open_ended = statement.value.is_none() || firmness != Firmness::Firm;
        self.awaited = (is_open_ended && (is_labelled || statement.value.is_none() && statement.topic.is_some()))
            .then_some((statement.topic.filter(|_| statement.value.is_none()), statement.argument));
        if let Some(value) = value.filter(|_| firmness != Firmness::IfAsked || is_labelled) {
            let mut address = self.address.clone();
            if in_passing.is_some() {
                (address.run, address.label_is_newer) = (in_passing, false);
            }
            let answer = Answer::new(address, topic, firmness, statement.at, Body::Value(value.into()));
            self.add_answer(Answer { argument: statement.argument, after_label: statement.after_label, ..answer });
        }
    }

    /// Takes the line as the value of the label or topic above it, if one is waiting.
    pub(super) fn awaited_value(&mut self, at: Piece<'a>, firmness: Firmness) -> bool {
        let Some((topic, argument)) = self.awaited else { return false };
        let body = Body::Value(at.part(item(at.text).0).into());
        self.add_answer(Answer {
            argument,
            is_loose: true,
            ..Answer::new(self.address.clone(), topic, firmness, at, body)
        });
        self.runs_on = is_unfinished(&at.line.text).then_some(RunsOn::Value);
        true
    }

    pub(super) fn summary_row(&mut self, at: Piece<'a>) -> bool {
        let answers = self.summary.as_ref().and_then(|summary| summary.row(at, &self.address.headings));
        answers.map(|answers| self.sheet.answers.extend(answers)).is_some()
    }
}
