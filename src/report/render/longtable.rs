//! Tables in LaTeX.

use unicode_width::UnicodeWidthStr;

use super::latex::text;
use super::tex::escape;
use crate::report::{Table, Text};

/// How many characters of a table fill a line, and how many the gap between two columns is worth.
const LINE: usize = 92;
const GAP: usize = 3;

/// Each column's share of the line. The widest give way until all fit.
fn shares(table: &Table) -> Vec<f64> {
    let width = |column: usize| {
        let cells = table.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.plain().width());
        // A heading is bold, and a short cell is mostly capitals.
        cells.chain([table.header[column].plain().width() + 1]).max().unwrap_or(0) * 9 / 8 + GAP
    };
    let natural: Vec<usize> = (0..table.columns()).map(width).collect();
    let total = |cap: usize| natural.iter().map(|&width| width.min(cap)).sum::<usize>();
    let cap = (1..=LINE).rev().find(|&cap| total(cap) <= LINE).unwrap_or(1);
    let whole = if table.ends_in_remarks { total(cap) } else { total(cap).max(LINE) };
    natural.iter().map(|&width| width.min(cap) as f64 / whole as f64).collect()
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
        let (span, share) = (shares.len() - 1, 1.0 - shares[0]);
        let remarks = table.remark(cells).filter(|_| span > 0).map_or(Vec::new(), |remark| self::pieces(remark, share));
        for (at, remark) in remarks.iter().enumerate() {
            tex += if at == 0 { " \\\\*\n" } else { " \\\\\n" };
            tex += &format!(
                " & \\multicolumn{{{span}}}{{L{{{share:.3}}}}}{{\\small\\textcolor{{faint}}{{{}}}}}",
                text(remark)
            );
        }
        tex + if remarks.is_empty() { " \\\\\n" } else { " \\\\[3pt]\n" }
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "\\begin{{longtable}}{{{columns}}}\n{} \\\\ \\hline\n\\endhead\n{rows}\\hline\n\\end{{longtable}}",
        header.join(" & ")
    )
}
