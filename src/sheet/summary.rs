//! A table of short answers: algorithms against topics, either way round, or nodes against their values.

use super::columns::Delimiter;
use super::header::Header;
use super::{Address, Answer, Body, Cell, Firmness};
use crate::run_name::{RunName, parse_run};
use crate::syntax::{Piece, Rule, Topic, parse, topic};

pub(super) struct Summary {
    delimiter: Delimiter,
    is_of_nodes: bool,
    columns: Vec<Heading>,
}

/// What heads a column or a row.
enum Heading {
    Topic(Topic),
    Run(RunName),
    Other,
}

impl Heading {
    fn read(text: &str) -> Heading {
        let of_rule = |rule| if rule == Rule::h_column { Some(Topic::HValues) } else { topic(rule) };
        match parse(Rule::topic_column, text).and_then(|mut parts| of_rule(parts.next()?.as_rule())) {
            Some(topic) => Heading::Topic(topic),
            None => parse_run(text).map_or(Heading::Other, Heading::Run),
        }
    }
}

impl Summary {
    /// Reads its header.
    pub fn read(line: &str) -> Option<Summary> {
        let delimiter = Delimiter::ALL[..6].iter().copied().find(|delimiter| delimiter.is_in(line))?;
        let headings = delimiter.split(line);
        let corner = match headings[0].trim() {
            "" if headings.len() > 2 => Rule::of_algorithms,
            corner => parse(Rule::answers_of, corner)?.next()?.as_rule(),
        };
        let is_of_nodes = corner == Rule::of_nodes;
        let columns: Vec<Heading> = headings.iter().map(|heading| Heading::read(heading.trim())).collect();
        let holds_answers = |column: &Heading| match column {
            Heading::Topic(topic) if is_of_nodes => matches!(topic, Topic::HValues | Topic::TrueCosts),
            Heading::Topic(topic) => topic.is_of_a_run(),
            _ => false,
        };
        let runs = columns.iter().filter(|column| matches!(column, Heading::Run(_))).count();
        let is_one = columns.iter().any(holds_answers) || runs > 1 && !is_of_nodes;
        (is_one && Header::read(line).is_none()).then_some(Summary { delimiter, is_of_nodes, columns })
    }

    /// The answers in one row, under these headings. `None` if the line is no row.
    pub fn row<'a>(&self, at: Piece<'a>, headings: &[&'a str]) -> Option<Vec<Answer<'a>>> {
        let cells: Vec<Cell> = self.delimiter.split(at.text).into_iter().map(|cell| at.part(cell).into()).collect();
        if !self.delimiter.is_in(at.text) || cells.len() != self.columns.len() {
            return None;
        }
        let row = Heading::read(&cells[0].text);
        let answer = |(cell, column): (&Cell<'a>, &Heading)| {
            let (run, topic, value, firmness) = match (&row, column) {
                (_, &Heading::Topic(topic @ (Topic::HValues | Topic::TrueCosts))) if self.is_of_nodes => {
                    let text = format!("{}={}", cells[0].text, cell.text).into();
                    (None, topic, Cell { at: cell.at, text }, Firmness::IfAsked)
                }
                (Heading::Run(run), &Heading::Topic(topic)) | (&Heading::Topic(topic), Heading::Run(run))
                    if topic.is_of_a_run() =>
                {
                    (Some(Ok(run.clone())), topic, cell.clone(), Firmness::Firm)
                }
                _ => return None,
            };
            let address = Address { run, headings: headings.to_vec(), ..Address::default() };
            Some(Answer::new(address, Some(topic), firmness, at, Body::Value(value)))
        };
        let filled = cells.iter().zip(&self.columns).filter(|(cell, _)| !["", "-"].contains(&&*cell.text));
        let answers: Vec<Answer> = filled.filter_map(answer).collect();
        (self.is_of_nodes || !answers.is_empty() || matches!(row, Heading::Run(_))).then_some(answers)
    }
}
