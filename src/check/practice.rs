//! Working a trace a row at a time. The prompt and the page both drive this.

use super::context::Context;
use super::short::{self, Paper};
use super::{Answer, Column, Finding, Misconception, Verdict, trace};
use crate::exercise::{Ask, Exercise, Part, Question, RunAsk, Working};
use crate::run_name::RunName;
use crate::search::{Algorithm, PickKind, Policy, Row, Run, Search, rows};
use crate::sheet::{self, Body, Firmness, Sheet, Table, lone_row};
use crate::syntax::{Diagnostic, Line, Piece, plain};

/// A longer trace is not worked by hand.
const MOST_ROWS: usize = 500;
/// The last hint is the answer itself.
pub const MOST_HINTS: usize = 3;

/// What is asked for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A whole row, or just its pick.
    Pick,
    /// OPEN, after a pick that was typed on its own.
    Open,
    Path,
    Cost,
    Done,
}

/// What came of one line.
#[derive(Clone, Debug)]
pub enum Reply {
    /// What was asked for at this stage is right.
    Right(Stage),
    /// With how many tries have now failed here.
    Wrong(Box<Answer>, usize),
    Unreadable(Diagnostic),
    /// A hint, from 1 to [`MOST_HINTS`], for the present stage.
    Hint(usize),
    /// The answer to this stage was shown and taken as given.
    Shown(Stage),
    /// Whether there was anything to take back.
    Undone(bool),
    Table,
    Help,
    /// A heading, an initial state or a blank line, which needs no answer.
    Noted,
    Quit,
}

/// A failed try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stumble {
    pub stage: Stage,
    /// From 1.
    pub row: usize,
    pub column: Option<Column>,
    pub diagnosis: Vec<Misconception>,
}

pub struct Practice<'a> {
    context: Context<'a>,
    pub part: &'a Part,
    pub part_index: usize,
    pub run: Run,
    /// The pick, OPEN and CLOSED of each accepted row, as typed.
    typed: Vec<[Option<String>; 3]>,
    /// The same rows, as the engine has them.
    done: Vec<Row>,
    /// The row that comes next, after any pick already typed for it.
    next: Option<Row>,
    pick: Option<String>,
    stage: Stage,
    hints: usize,
    tries: usize,
    pub stumbles: Vec<Stumble>,
    pub hints_used: usize,
    pub answers_shown: usize,
}

impl<'a> Practice<'a> {
    /// Practises `algorithm`, or else the first trace asked, the first run asked, A* or UCS.
    pub fn new(exercise: &'a Exercise, algorithm: Option<&RunName>) -> Result<Practice<'a>, Diagnostic> {
        let asked = || exercise.questions.iter().filter_map(|question| Some((question, question.ask.run()?)));
        let is_named = |(_, run): &(&Question, &Run)| {
            algorithm.is_none_or(|name| !super::assign::matching(name, &[run]).is_empty())
        };
        let traced =
            asked().filter(is_named).find(|(question, _)| matches!(question.ask, Ask::OfRun(_, RunAsk::Trace(_))));
        let (part_index, run) = match traced.or_else(|| asked().find(is_named)) {
            Some((question, run)) => (question.part, run.clone()),
            None => {
                let index = exercise.parts.iter().position(|part| part.world.is_some()).unwrap_or(0);
                let usual = if exercise.parts[index].has_h() { Algorithm::AStar } else { Algorithm::Ucs };
                (
                    index,
                    exercise.parts[index]
                        .run(algorithm.unwrap_or(&RunName { algorithm: Some(usual), settings: Vec::new() }))?,
                )
            }
        };
        let part = &exercise.parts[part_index];
        let context = Context::new(part, true).filter(|_| part.outcome(&run).rows <= MOST_ROWS);
        let too_long = || {
            Diagnostic::new(format!("The {run} trace has over {MOST_ROWS} rows, too many to work by hand."))
                .hint("Choose another algorithm with `--algorithm`.")
        };
        let mut practice = Practice {
            context: context.ok_or_else(too_long)?,
            part,
            part_index,
            run,
            typed: Vec::new(),
            done: Vec::new(),
            next: None,
            pick: None,
            stage: Stage::Pick,
            hints: 0,
            tries: 0,
            stumbles: Vec::new(),
            hints_used: 0,
            answers_shown: 0,
        };
        practice.catch_up();
        Ok(practice)
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The rows worked so far.
    pub fn rows(&self) -> &[Row] {
        &self.done
    }

    /// The row being worked.
    pub fn next_row(&self) -> Option<&Row> {
        self.next.as_ref()
    }

    /// The misconception met most often.
    pub fn commonest_misconception(&self) -> Option<Misconception> {
        let met = || self.stumbles.iter().filter_map(|stumble| stumble.diagnosis.first().copied());
        met().rev().max_by_key(|&one| met().filter(|&other| other == one).count())
    }

    /// The question on the path or the cost.
    pub fn question(&self, stage: Stage) -> Question {
        let ask = match stage {
            Stage::Path => RunAsk::Path,
            Stage::Cost => RunAsk::Cost,
            _ => RunAsk::Trace(Working::default()),
        };
        Question {
            label: String::new(),
            marks: 1.0,
            part: self.part_index,
            ask: Ask::OfRun(self.run.clone(), ask),
            line: 0,
        }
    }

    /// Takes one line: a row in any notation, an answer, or one of `hint`, `show`, `undo`, `table`, `help` and `quit`.
    pub fn enter(&mut self, typed: &str) -> Reply {
        if typed.len() > sheet::LONGEST_LINE {
            return Reply::Unreadable(Diagnostic::new("This line is over 64 KiB, the limit for a line."));
        }
        let line = Line { number: self.done.len() + 1, raw: typed, text: plain(typed.trim()) };
        let command = line.text.to_lowercase();
        match (command.as_str(), self.stage) {
            ("quit" | "exit", _) => Reply::Quit,
            ("help" | "?", _) => Reply::Help,
            ("table", _) => Reply::Table,
            ("undo", _) => Reply::Undone(self.undo()),
            ("", _) | (_, Stage::Done) => Reply::Noted,
            ("hint", _) => {
                (self.hints, self.hints_used) = ((self.hints + 1).min(MOST_HINTS), self.hints_used + 1);
                Reply::Hint(self.hints)
            }
            ("show", stage) => {
                self.answers_shown += 1;
                self.advance(self.right_cells());
                Reply::Shown(stage)
            }
            (_, Stage::Pick | Stage::Open) => self.enter_row(&line),
            (_, Stage::Path | Stage::Cost) => self.enter_answer(line),
        }
    }

    fn enter_row(&mut self, line: &Line) -> Reply {
        let whole = Piece { line, text: &line.text };
        let Some([mut pick, mut open, closed]) = lone_row(whole) else { return Reply::Noted };
        let start = self.context.space.start();
        let names = |cell: &Option<String>| {
            cell.as_ref()
                .map(|cell| self.context.cells.read(cell).list.iter().map(|entry| entry.node).collect::<Vec<_>>())
        };
        if self.stage == Stage::Open
            && (open.is_none() || names(&pick) != names(&self.pick))
            && closed.is_none()
            && pick.is_some()
        {
            (pick, open) = (None, Some(line.text.to_string()));
        }
        if let (None, None, Some(_), Some(last)) = (&pick, &open, &closed, self.typed.last()) {
            // In a block, CLOSED comes after the row has been taken.
            let mut rows = self.typed.clone();
            rows.pop();
            rows.push([last[0].clone(), last[1].clone(), closed]);
            return self.judge(&rows).unwrap_or(Reply::Right(Stage::Open));
        }
        let has_no_pick = names(&pick).is_none_or(|nodes| nodes.is_empty());
        if has_no_pick && self.stage == Stage::Pick && self.done.is_empty() && names(&open) == Some(vec![start]) {
            return Reply::Noted;
        }
        let cells =
            [pick.filter(|_| !has_no_pick).or(self.pick.clone()).or(self.right_cells()[0].clone()), open, closed];
        if has_no_pick && cells[1].is_none() {
            return Reply::Unreadable(
                whole.error("This names no pick.").hint("Type the node that is picked next, or `help`."),
            );
        }
        if let Some(reply) = self.judge(&[&self.typed[..], std::slice::from_ref(&cells)].concat()) {
            return reply;
        }
        self.pick.clone_from(&cells[0]);
        self.catch_up();
        if cells[1].is_none() && self.next.as_ref().is_some_and(|row| row.kind != PickKind::Goal) {
            (self.stage, self.hints, self.tries) = (Stage::Open, 0, 0);
            return Reply::Right(Stage::Pick);
        }
        self.advance(cells);
        Reply::Right(Stage::Open)
    }

    /// What is wrong with the last of these rows, if anything.
    fn judge(&mut self, rows: &[[Option<String>; 3]]) -> Option<Reply> {
        let line = |number, cell: &Option<String>| cell.clone().map(|text| Line { number, raw: "", text: text.into() });
        let lines: Vec<[Option<Line>; 3]> =
            (1..).zip(rows).map(|(number, cells)| cells.each_ref().map(|cell| line(number, cell))).collect();
        let table = Table::plain(
            lines
                .iter()
                .map(|cells| cells.each_ref().map(|cell| cell.as_ref().map(|line| Piece { line, text: &line.text }))),
        );
        let answer = trace::check(
            &self.context,
            &self.question(Stage::Pick),
            &self.run,
            Working::default(),
            &table,
            &mut Vec::new(),
        );
        self.verdict(answer)
    }

    fn verdict(&mut self, answer: Answer) -> Option<Reply> {
        match (answer.verdict, &answer.finding) {
            (_, Finding::Unreadable(error)) => Some(Reply::Unreadable(error.clone())),
            (Verdict::Wrong | Verdict::Missing, _) => {
                let column =
                    answer.trace().and_then(|trace| trace.first_mistake.as_ref()).map(|mistake| mistake.column);
                self.stumbles.push(Stumble {
                    stage: self.stage,
                    row: self.done.len() + 1,
                    column,
                    diagnosis: answer.diagnosis.clone(),
                });
                self.tries += 1;
                Some(Reply::Wrong(Box::new(answer), self.tries))
            }
            _ => None,
        }
    }

    fn enter_answer(&mut self, line: Line) -> Reply {
        let (lines, question) = ([line], self.question(self.stage));
        let whole = Piece { line: &lines[0], text: &lines[0].text };
        // `Path: S, A, G` and `S, A, G` are alike here.
        let labelled =
            Sheet::read(&lines).ok().and_then(|sheet| sheet.answers.into_iter().find(|answer| answer.topic.is_some()));
        let body = match labelled.map(|answer| answer.body) {
            Some(Body::Value(value)) => Body::Value(value),
            Some(Body::Table(_)) => return Reply::Noted,
            None => Body::Value(whole.into()),
        };
        let typed = sheet::Answer::new(Default::default(), None, Firmness::Firm, whole, body);
        let questions = [question];
        let answer = short::check(
            self.part,
            Some(&self.context),
            &questions[0],
            &[&typed],
            &[],
            &mut Paper::new(&questions),
            &mut Vec::new(),
        );
        self.verdict(answer).unwrap_or_else(|| {
            let stage = self.stage;
            self.advance(Default::default());
            Reply::Right(stage)
        })
    }

    /// The right pick and OPEN, as they might be typed.
    fn right_cells(&self) -> [Option<String>; 3] {
        let list = |entries: &[crate::search::Listed]| {
            let quoted = |entry: &crate::search::Listed| format!("\"{}\"", self.context.space.label(entry.node));
            Some(format!("[{}]", entries.iter().map(quoted).collect::<Vec<_>>().join(", ")))
        };
        self.next.as_ref().map_or_else(Default::default, |row| [list(&row.picks), list(&row.open), None])
    }

    /// Takes the present stage as answered, with these cells if it is a row.
    fn advance(&mut self, cells: [Option<String>; 3]) {
        if matches!(self.stage, Stage::Pick | Stage::Open) {
            self.typed.push(cells);
            self.pick = None;
            self.catch_up();
        }
        self.stage = match self.stage {
            Stage::Pick | Stage::Open if self.next.is_some() => Stage::Pick,
            Stage::Pick | Stage::Open => Stage::Path,
            Stage::Path if self.part.outcome(&self.run).path.is_some() => Stage::Cost,
            _ => Stage::Done,
        };
        (self.hints, self.tries) = (0, 0);
    }

    fn undo(&mut self) -> bool {
        let stage = match self.stage {
            Stage::Pick | Stage::Path if self.typed.pop().is_none() => return false,
            Stage::Pick | Stage::Open | Stage::Path => Stage::Pick,
            Stage::Cost | Stage::Done => Stage::Path,
        };
        (self.stage, self.pick, self.hints, self.tries) = (stage, None, 0, 0);
        self.catch_up();
        true
    }

    /// Runs the engine along the student's own picks, which under `ties=any` need not be the key's.
    fn catch_up(&mut self) {
        let space = self.context.space;
        if self.run.algorithm.is_local() {
            self.done = rows(space, &self.run).take(self.typed.len() + 1).collect();
            self.next = if self.done.len() > self.typed.len() { self.done.pop() } else { None };
            return;
        }
        let mut search = Search::new(space, Policy::of(&self.run));
        let mut row = |pick: Option<&String>| {
            let node = pick.and_then(|pick| self.context.cells.read(pick).list.first().map(|entry| entry.node));
            loop {
                let open = search.open();
                let is_picked = |item: &&crate::search::Item| Some(search.tree()[item.entry()].node) == node;
                let Some(item) = open.iter().find(is_picked).filter(|_| search.status().is_none()) else {
                    return search.next_row();
                };
                if !search.would_discard(open[0].entry()) || *item == open[0] {
                    let mut offers = Vec::new();
                    let pick = search.take(item.entry(), &mut offers);
                    return Some(search.row(pick, offers));
                }
                search.step(&mut ());
            }
        };
        self.done = self.typed.iter().filter_map(|cells| row(cells[0].as_ref())).collect();
        self.next = row(self.pick.as_ref());
    }
}
