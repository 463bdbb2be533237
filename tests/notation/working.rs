//! A column of working beside a right table: it stays right if the column is, and is never right if one cell is changed.

use tracemark::Checker;
use tracemark::check::Verdict;

use crate::common::Dice;
use crate::forms::{Entry, Layout, Row};
use crate::{Case, report, seeds};

/// The headings of columns in which any change shows, and then of some in which one may fit another pattern.
const KNOWN: [&str; 4] = ["Next", "Path", "Cost", "Done"];
const OTHERS: [&str; 6] = ["From", "Child", "New", "Dropped", "Size", "Level"];

fn node(entry: &Entry) -> String {
    entry.path[entry.path.len() - 1].clone()
}

/// The entry that the row at `at` picks, unless that is the start of a pass.
fn picked(case: &Case, at: usize) -> Option<&Entry> {
    let is_in_the_pass = |above: &&Row| above.bound == case.rows[at].bound;
    let row = if case.form.before { Some(&case.rows[at]) } else { case.rows[..at].last().filter(is_in_the_pass) };
    row?.open.first().filter(|entry| Some(node(entry)) == case.rows[at].pick)
}

fn cell(case: &Case, heading: &str, at: usize) -> Option<String> {
    let (rows, row) = (&case.rows, &case.rows[at]);
    let pick = row.pick.as_ref()?;
    let after = if case.form.before { rows.get(at + 1).filter(|next| next.bound == row.bound) } else { Some(row) };
    let joined = || Some(after?.open.iter().filter(|entry| entry.path.iter().rev().nth(1) == Some(pick)).map(node));
    Some(match heading {
        "Next" => rows.get(at + 1)?.pick.clone()?,
        "Path" => picked(case, at)?.path.join("-"),
        "Cost" => picked(case, at)?.g.to_string(),
        "Done" => {
            let pass = rows[..=at].iter().filter(|above| above.bound == row.bound);
            pass.filter_map(|above| above.pick.clone()).collect::<Vec<_>>().join(", ")
        }
        "From" => picked(case, at)?.path.iter().rev().nth(1)?.clone(),
        "New" => joined()?.collect::<Vec<_>>().join(", "),
        "Child" => joined()?.next()?,
        "Dropped" => {
            let space = case.exercise.parts[0].space()?;
            let children = space.children(space.find(pick)?).into_iter().map(|edge| space.label(edge.to).to_string());
            let joined: Vec<String> = joined()?.collect();
            children.filter(|child| !joined.contains(child)).collect::<Vec<_>>().join(", ")
        }
        "Size" => row.open.len().to_string(),
        _ => (picked(case, at)?.path.len() - 1).to_string(),
    })
}

/// A right table with pipes, and the cells of one more column.
fn with_a_column(dice: &mut Dice, heading: &str) -> Option<(Case, Vec<String>)> {
    let mut case = Case::new(dice, 3)?;
    case.form.layout = Layout::OpenPipes;
    let cells = (0..case.rows.len()).map(|at| cell(&case, heading, at).unwrap_or_default()).collect();
    Some((case, cells))
}

fn check(case: &Case, heading: &str, cells: &[String]) -> (Verdict, String) {
    let (mut lines, places) = case.form.write(&case.rows);
    for (at, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.contains('|')) {
        let cell = places.iter().position(|place| place[0] == at).map_or(heading, |row| &cells[row]);
        *line = format!("| {line} | {cell} |");
    }
    let sheet = lines.join("\n");
    (Checker::new(&case.exercise).check(&sheet).unwrap().answers[0].verdict, format!("{}\n{sheet}", case.text))
}

#[test]
fn right_working_leaves_a_table_right() {
    let failure = |seed| {
        let mut dice = Dice::new(seed);
        let heading = dice.pick(&[&KNOWN[..], &OTHERS].concat());
        let (case, cells) = with_a_column(&mut dice, heading)?;
        let (verdict, shown) = check(&case, heading, &cells);
        (verdict != Verdict::Right).then(|| format!("seed {seed} {heading}: {verdict:?}\n{shown}"))
    };
    report(&seeds().filter_map(failure).collect::<Vec<_>>());
}

#[test]
fn one_changed_cell_of_working_goes_to_a_person() {
    let failure = |seed| {
        let mut dice = Dice::new(seed);
        let heading = dice.pick(&KNOWN);
        // Passes of a row or two are so alike that a changed cell may fit another pattern.
        let (case, mut cells) = with_a_column(&mut dice, heading).filter(|(case, _)| case.rows[0].bound.is_none())?;
        let filled: Vec<usize> = (0..cells.len()).filter(|&at| !cells[at].is_empty()).collect();
        let at = (filled.len() > 4).then(|| dice.pick(&filled[..filled.len() - 2]))?;
        let stranger = ["A", "B", "C", "D"].into_iter().find(|name| !cells[at].contains(name))?;
        cells[at].pop();
        cells[at] += if heading == "Cost" { "99" } else { stranger };
        let (verdict, shown) = check(&case, heading, &cells);
        (verdict != Verdict::Unreadable).then(|| format!("seed {seed} {heading}: {verdict:?} for row {at}\n{shown}"))
    };
    report(&seeds().filter_map(failure).collect::<Vec<_>>());
}
