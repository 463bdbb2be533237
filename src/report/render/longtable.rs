//! Tables in LaTeX.

use unicode_width::UnicodeWidthChar;

use super::latex_text::text;
use super::tex::escape;
use crate::report::{Table, Text};

/// How many small letters fill a line, and how many the gap between two columns is worth.
const LINE: usize = 96;
const GAP: usize = 3;

/// In small letters.
fn width(words: &str) -> usize {
    let tenths = |c: char| match c {
        'A'..='Z' | '+' | '&' | 'm' | 'w' => 16,
        '←' | '→' => 20,
        ' ' | ',' | '(' | ')' => 8,
        _ if c.width() == Some(2) => 70,
        _ => 10,
    };
    words.chars().map(tenths).sum::<usize>().div_ceil(10)
}

/// Each column's share of the line. The widest give way until all fit, but no further than their longest word.
fn shares(table: &Table) -> Vec<f64> {
    let range = |column: usize| {
        let cells: Vec<String> = table.rows.iter().filter_map(|row| row.get(column)).map(Text::plain).collect();
        let words = cells.iter().flat_map(|cell| cell.split_inclusive([' ', '←']));
        // A heading is bold, and stays on one line.
        let heading = width(&table.header[column].plain()) * 8 / 7;
        let word = words.map(width).max().unwrap_or(0).min(LINE / 5).max(heading);
        (word + GAP, cells.iter().map(|cell| width(cell)).fold(word, usize::max) + GAP)
    };
    let ranges: Vec<(usize, usize)> = (0..table.columns()).map(range).collect();
    let widths = |cap: usize| ranges.iter().map(move |&(least, most)| cap.clamp(least, most));
    let cap = (0..=LINE).rev().find(|&cap| widths(cap).sum::<usize>() <= LINE).unwrap_or(0);
    let whole = widths(cap).sum::<usize>().max(if table.ends_in_remarks { 1 } else { LINE });
    widths(cap).map(|width| width as f64 / whole as f64).collect()
}

/// A page cannot break inside a cell, so a long one is cut into pieces of a few lines each.
fn pieces(cell: &Text, share: f64) -> Vec<Text> {
    let most = (share * LINE as f64) as usize * 12 + 1;
    let (mut pieces, mut piece, mut length) = (Vec::new(), Text::default(), 0);
    for span in &cell.0 {
        let mut words = String::new();
        for c in span.text.chars() {
            words.push(c);
            length += 1;
            if length >= most && c == ' ' || length >= 2 * most {
                pieces.push(std::mem::take(&mut piece).and(std::mem::take(&mut words), span.style));
                length = 0;
            }
        }
        piece = piece.and(words, span.style);
    }
    pieces.push(piece);
    pieces
}

/// It breaks across pages between rows, and repeats its header. Remarks go under their row.
pub(super) fn table(table: &Table, cell: fn(&Text) -> String) -> String {
    let shares = shares(table);
    let columns: String = shares.iter().map(|share| format!("L{{{share:.3}}}")).collect();
    let header: Vec<String> =
        table.header[..shares.len()].iter().map(|words| format!("\\textbf{{{}}}", escape(&words.plain()))).collect();
    let row = |cells: &Vec<Text>| {
        let pieces: Vec<Vec<Text>> = cells.iter().zip(&shares).map(|(words, &share)| pieces(words, share)).collect();
        let line =
            |at| pieces.iter().map(|own| own.get(at).map_or(String::new(), cell)).collect::<Vec<_>>().join(" & ");
        let mut tex = (0..pieces.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>().join(" \\\\\n");
        let share = 1.0 - shares[0];
        let remarks =
            table.remark(cells).filter(|_| shares.len() > 1).map_or(Vec::new(), |remark| self::pieces(remark, share));
        for (at, remark) in remarks.iter().enumerate() {
            tex += if at == 0 { " \\\\*\n" } else { " \\\\\n" };
            tex += &format!(" & \\multicolumn{{1}}{{l}}{{\\remark{{{share:.3}}}{{{}}}}}", text(remark));
        }
        tex + if remarks.is_empty() { " \\\\\n" } else { " \\\\ \\noalign{\\vskip 3pt}\n" }
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "\\begin{{longtable}}{{{columns}}}\n{} \\\\ \\hline\n\\endhead\n\\hline\n\\endfoot\n{rows}\\end{{longtable}}",
        header.join(" & ")
    )
}
