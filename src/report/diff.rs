//! A mistaken row beside the right one, with the entries that differ marked.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::words::column;
use super::{Block, Style, Table, Text};
use crate::check::{Compared, Mistake, Shown};

/// Entries further than this from the first difference are left out.
const NEARBY: usize = 50;

pub(super) fn row(mistake: &Mistake) -> Option<Block> {
    let mut table = Table::new([""]);
    let (mut yours, mut right) = (vec![Text::from("yours")], vec![Text::from("right")]);
    for cell in &mistake.cells {
        // After a wrong pick the lists differ as a matter of course, so only the cell at fault is marked.
        let (wrong, missed) = if cell.column == mistake.column { changes(cell) } else { Default::default() };
        table.header.push(column(cell.column).into());
        yours.push(list(&cell.yours, &wrong, Style::Bad));
        right.push(list(&cell.right, &missed, Style::Good));
    }
    table.rows = vec![yours, right];
    (!mistake.cells.is_empty()).then_some(Block::Diff(table))
}

/// The identities of the entries that are only in the student's list, and only in the right one.
fn changes(cell: &Compared) -> (Vec<usize>, Vec<usize>) {
    let identities = |list: &[Shown]| {
        let mut identities: Vec<usize> = list.iter().map(|entry| entry.identity).collect();
        if !cell.order_counts {
            identities.sort_unstable();
            identities.dedup();
        }
        identities
    };
    let (yours, right) = (identities(&cell.yours), identities(&cell.right));
    let (mut wrong, mut missed) = (Vec::new(), Vec::new());
    // Patience stays quick on long lists, where every entry is distinct.
    for (_, old, new) in capture_diff_slices(Algorithm::Patience, &yours, &right)
        .iter()
        .map(|op| op.as_tag_tuple())
        .filter(|op| op.0 != DiffTag::Equal)
    {
        wrong.extend(&yours[old]);
        missed.extend(&right[new]);
    }
    wrong.sort_unstable();
    missed.sort_unstable();
    (wrong, missed)
}

fn list(entries: &[Shown], marked: &[usize], style: Style) -> Text {
    let is_marked = |entry: &Shown| marked.binary_search(&entry.identity).is_ok();
    let from = entries.iter().position(is_marked).unwrap_or(0).saturating_sub(NEARBY);
    let mut text = Text::from(if entries.is_empty() {
        "-"
    } else if from > 0 {
        "…, "
    } else {
        ""
    });
    for (at, entry) in entries.iter().skip(from).take(2 * NEARBY).enumerate() {
        text = text
            .and(if at > 0 { ", " } else { "" }, Style::Plain)
            .and(super::words::brief(&entry.text), if is_marked(entry) { style } else { Style::Plain });
    }
    text.and(if entries.len() > from + 2 * NEARBY { ", …" } else { "" }, Style::Plain)
}
