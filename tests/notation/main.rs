//! Random traces in random mixes of forms: each is marked right, and one changed cell is caught at its line.

#[path = "../common/mod.rs"]
mod common;
mod forms;
mod working;

use common::Dice;
use forms::{Entry, Form, Row};
use tracemark::check::Verdict;
use tracemark::number::Number;
use tracemark::search::{Algorithm, EntryId, PickKind, Policy, Search};
use tracemark::{Checker, Exercise};

const ALGORITHMS: [&str; 10] =
    ["BFS", "DFS", "Best-First", "A*", "A*", "B&B", "wA* w=1.5", "DLS depth=2", "DFID", "IDA*"];
const COURSES: [&str; 9] = ["standard", "standard", "standard", "khemani", "aima", "cs188", "mit", "poole", "paths"];

/// Set `SEEDS` to try more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(700, |count| count.parse().unwrap())
}

struct Case {
    text: String,
    exercise: Exercise,
    form: Form,
    rows: Vec<Row>,
    has_keys: bool,
}

impl Case {
    /// `None` where the trace is too long to be written by hand. A list is reversed only with `telling_picks` to show it.
    fn new(dice: &mut Dice, telling_picks: usize) -> Option<Case> {
        let text = format!(
            "{}course: {}\nask: {} max-picks=40: trace\n",
            dice.graph(),
            dice.pick(&COURSES),
            dice.pick(&ALGORITHMS)
        );
        let exercise = Exercise::parse(&text).unwrap();
        let (space, run) = (exercise.parts[0].space().unwrap(), exercise.questions[0].ask.run().unwrap());
        let has_keys = Policy::of(run).has_keys();
        let mut form = Form::random(dice, run.algorithm == Algorithm::AStar, has_keys);
        let entry = |search: &Search, id: EntryId| {
            let entry = search.tree()[id];
            let number = search.key_for(entry.node, entry.g).unwrap_or(Number::whole(entry.depth.into()));
            Entry {
                path: space.labels(&search.tree().path(id)),
                g: entry.g.into(),
                h: space.h(entry.node).unwrap().into(),
                number,
            }
        };
        let mut search = Search::new(space, Policy::of(run));
        let first = search.next_pick().unwrap().entry();
        let (start, mut rows, mut ends_at_the_goal) = (entry(&search, first), Vec::new(), false);
        while let Some(row) = search.next_row() {
            ends_at_the_goal = row.kind == PickKind::Goal;
            let (open, closed) =
                (row.open.iter().map(|listed| entry(&search, listed.id)).collect(), space.labels(&row.closed));
            rows.push(Row {
                pick: Some(space.label(row.picks[0].node)),
                open,
                closed,
                bound: row.bound.map(|bound| bound.to_string()),
            });
        }
        if form.leaves_out_goal && ends_at_the_goal {
            rows.pop();
        }
        // Only its own picks show which way up a queue or a stack is written.
        let is_telling = |pair: &[Row]| {
            pair[0].bound == pair[1].bound
                && pair[0].open.first().map(|first| first.path.last())
                    != pair[0].open.last().map(|last| last.path.last())
        };
        let shows_its_direction = has_keys || rows.windows(2).filter(|pair| is_telling(pair)).count() >= telling_picks;
        form.reversed &= shows_its_direction;
        // With no pick written, a lost entry and a discarded pick that has no row look the same.
        if telling_picks > 1 && !form.has_pick && (run.rules.prune.picked || !shows_its_direction) {
            return None;
        }
        let rows = form.shown(&start, &rows);
        (!search.status().unwrap().is_unfinished()).then_some(())?;
        drop(search);
        Some(Case { text, exercise, form, rows, has_keys })
    }

    /// The verdict on these rows, the line of the first mistake from 0, and the sheet for a failure to show.
    fn check(&self, rows: &[Row]) -> (Option<Verdict>, Option<usize>, String) {
        let sheet = self.form.write(rows).0.join("\n");
        let marked = Checker::new(&self.exercise).check(&sheet);
        let answer = marked.as_ref().ok().map(|marked| &marked.answers[0]);
        let line = answer.and_then(|answer| answer.trace()?.first_mistake.as_ref()).map(|mistake| mistake.line - 1);
        let said = answer.map(|answer| tracemark::report::feedback::Feedback::new(&self.exercise).reason(answer, &[]));
        (answer.map(|answer| answer.verdict), line, format!("{}\n{sheet}\n=> line {line:?}: {said:?}", self.text))
    }
}

fn report(failures: &[String]) {
    assert!(failures.is_empty(), "{} failed:\n\n{}", failures.len(), failures[..failures.len().min(12)].join("\n\n"));
}

#[test]
fn a_right_trace_is_right_in_every_form() {
    let failure = |seed| {
        let case = Case::new(&mut Dice::new(seed), 1)?;
        let (verdict, _, shown) = case.check(&case.rows);
        (verdict != Some(Verdict::Right)).then(|| format!("seed {seed}: {verdict:?}\n{shown}"))
    };
    report(&seeds().filter_map(failure).collect::<Vec<_>>());
}

/// Changes one cell, and says which: 0 is the pick, 1 is OPEN and 2 is CLOSED.
fn spoil(dice: &mut Dice, case: &Case, row: &mut Row) -> Option<usize> {
    let stranger =
        |taken: &dyn Fn(&str) -> bool| ["A", "B", "C", "D"].into_iter().find(|name| !taken(name)).map(String::from);
    let at = dice.below(row.open.len().max(1));
    match dice.below(5) {
        0 if case.form.has_pick => {
            row.pick = Some(stranger(&|name| row.pick.as_deref() == Some(name)).filter(|_| row.pick.is_some())?);
            return Some(0);
        }
        1 if case.form.has_closed && case.form.has_pick => {
            row.closed.push(stranger(&|name| {
                row.pick.as_deref() == Some(name) || row.closed.iter().any(|closed| closed == name)
            })?);
            return Some(2);
        }
        2 if case.form.shows_numbers() && case.has_keys => {
            let entry = row.open.get_mut(at)?;
            (entry.number, entry.g) = (entry.number.plus(Number::whole(20)), entry.g.plus(Number::whole(20)));
        }
        3 if row.open.len() > 1 => drop(row.open.remove(at)),
        _ => {
            let name = stranger(&|name| row.open.iter().any(|entry| entry.path.last().unwrap() == name))?;
            *row.open.get_mut(at).filter(|entry| entry.path.len() > 1)?.path.last_mut().unwrap() = name;
        }
    }
    Some(1)
}

#[test]
fn one_changed_cell_is_caught_at_its_line() {
    let failure = |seed| {
        let mut dice = Dice::new(seed);
        let case = Case::new(&mut dice, 3).filter(|case| case.rows.len() > 3)?;
        let (mut rows, at) = (case.rows.clone(), dice.below(case.rows.len() - 1));
        let cell = spoil(&mut dice, &case, &mut rows[at])?;
        let (verdict, line, shown) = case.check(&rows);
        let wanted = case.form.write(&rows).1[at][cell];
        (verdict != Some(Verdict::Wrong) || line != Some(wanted)).then(|| {
            format!("seed {seed}: {verdict:?}, wanted line {wanted}: {}\n{shown}", case.form.write(&rows).0[wanted])
        })
    };
    report(&seeds().filter_map(failure).collect::<Vec<_>>());
}
