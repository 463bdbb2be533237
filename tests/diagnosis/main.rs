//! Follow-through and diagnosis on simulated sheets. `--nocapture` prints the figures.

#[path = "../common/mod.rs"]
mod common;
mod student;

use common::Dice;
use student::Method::{self, *};
use student::{Slip, Student};
use tracemark::check::Misconception::{self, *};
use tracemark::check::{Answer, Verdict};
use tracemark::{Checker, Exercise};

const KEYED: &[Method] = &[BestFirst, AStar, BranchAndBound];
const COSTED: &[Method] = &[AStar, BranchAndBound];
const PLAIN: &[Method] = &[Bfs, Dfs, BestFirst, AStar, BranchAndBound];

const PLANTED: [(Misconception, &[Method]); 19] = [
    (EarlyGoalTest, PLAIN),
    (RanksByH, COSTED),
    (RanksByG, &[BestFirst, AStar]),
    (RanksByF, &[BestFirst, BranchAndBound]),
    (EdgeAsG, COSTED),
    (AddsHAlongPath, &[AStar]),
    (NoUpdate, COSTED),
    (StaleParent, COSTED),
    (NoReopen, &[AStar]),
    (KeepsDuplicates, PLAIN),
    (RevisitsClosed, PLAIN),
    (TieBreak, KEYED),
    (ChildOrder, &[Bfs, Dfs]),
    (QueueStackSwap, &[Bfs, Dfs]),
    (LocalPick, KEYED),
    (IgnoresDirection, PLAIN),
    (DfidPrunesClosed, &[Dfid]),
    (DfidKeepsClosed, &[Dfid]),
    (DfidSkipsPasses, &[Dfid]),
];

/// Set `SEEDS` to try more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(900, |count| count.parse().unwrap())
}

fn exercise(dice: &mut Dice, method: Method) -> (String, Exercise) {
    let text = format!("{}ask: {}: trace\n", dice.graph(), method.name());
    let exercise = Exercise::parse(&text).unwrap();
    (text, exercise)
}

fn check(exercise: &Exercise, table: &str) -> Answer {
    Checker::new(exercise).check(table).unwrap().answers.remove(0)
}

fn right_student(exercise: &Exercise, method: Method, writes_parents: bool) -> Student<'_> {
    Student { exercise, method, misconception: None, slip: None, writes_parents }
}

#[test]
fn a_right_table_is_right_and_never_diagnosed() {
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let method = dice.pick(&[PLAIN, &[Dfid]].concat());
        let (text, exercise) = exercise(&mut dice, method);
        let Some(table) = right_student(&exercise, method, dice.one_in(2)).table() else { continue };
        let answer = check(&exercise, &table);
        assert_eq!(
            (answer.verdict, answer.diagnosis, answer.right_under),
            (Verdict::Right, vec![], vec![]),
            "{text}\n{table}"
        );
    }
}

#[test]
fn a_planted_misconception_is_named() {
    let (mut planted, mut missed) = (0, Vec::new());
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let (misconception, methods) = PLANTED[seed as usize % PLANTED.len()];
        let method = dice.pick(methods);
        let (text, exercise) = exercise(&mut dice, method);
        let right = right_student(&exercise, method, misconception == StaleParent || dice.one_in(4));
        let Some(table) = Student { misconception: Some(misconception), ..right }
            .table()
            .filter(|table| Some(table) != right.table().as_ref())
        else {
            continue;
        };
        let answer = check(&exercise, &table);
        // Another order among equal keys, with the same picks, is still a right table.
        if answer.verdict != Verdict::Right {
            planted += 1;
            missed.extend(
                (!answer.diagnosis.contains(&misconception)).then(|| {
                    format!("{misconception:?} as {:?} {:?}\n{text}\n{table}", answer.verdict, answer.diagnosis)
                }),
            );
        }
    }
    println!("{} of {planted} planted misconceptions were named", planted - missed.len());
    assert!(planted > 400 && missed.len() * 50 <= planted, "{}", missed[..missed.len().min(8)].join("\n\n"));
}

#[test]
fn a_slip_carried_on_costs_one_row_and_is_seldom_named() {
    let (mut slips, mut named) = (0, 0);
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let method = dice.pick(PLAIN);
        let (text, exercise) = exercise(&mut dice, method);
        let right = right_student(&exercise, method, dice.one_in(4));
        let slip = [Slip::Pick(dice.between(1, 3)), Slip::Omit(dice.below(4)), Slip::Sum(dice.pick(&[1, 2, 3, 10]))]
            [dice.below(if KEYED.contains(&method) { 3 } else { 2 })];
        let row = dice.below(right.table().unwrap().lines().count() - 2);
        let Some(table) =
            Student { slip: Some((row, slip)), ..right }.table().filter(|table| Some(table) != right.table().as_ref())
        else {
            continue;
        };
        let answer = check(&exercise, &table);
        let trace = answer.trace().unwrap_or_else(|| panic!("{text}\n{table}\n{answer:?}"));
        // If a table's only telling pick comes from the end of OPEN, it reads as written the other way up.
        let row = row - usize::from(trace.layout.next_is_last);
        assert_eq!(
            (&trace.wrong_rows, trace.earned),
            (&vec![(row + 1, row + 2)], table.lines().count() - 2),
            "{slip:?}\n{text}\n{table}"
        );
        slips += 1;
        named += usize::from(!answer.diagnosis.is_empty());
    }
    println!("{named} of {slips} slips were given a name");
    assert!(slips > 400 && named * 20 <= slips);
}
