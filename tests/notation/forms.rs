//! Writes a trace in a random mix of the forms that people use.

use tracemark::number::Number;

use crate::common::Dice;

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: Vec<String>,
    pub g: Number,
    pub h: Number,
    /// The key, or without one the depth.
    pub number: Number,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub pick: Option<String>,
    pub open: Vec<Entry>,
    pub closed: Vec<String>,
    pub bound: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Pipes,
    OpenPipes,
    Tabs,
    Aligned,
    Commas,
    Semicolons,
    Box,
    Latex,
    Numbered,
    Sentences,
    Blocks,
}

const LAYOUTS: [Layout; 11] = [
    Layout::Pipes,
    Layout::OpenPipes,
    Layout::Tabs,
    Layout::Aligned,
    Layout::Commas,
    Layout::Semicolons,
    Layout::Box,
    Layout::Latex,
    Layout::Numbered,
    Layout::Sentences,
    Layout::Blocks,
];

/// `N` is the node, `P` its parent, `K` its number, `W` its path and `V` that path with arrows.
const ENTRIES: [&str; 23] = [
    "N",
    "N(K)",
    "N (K)",
    "N[K]",
    "N:K",
    "N=K",
    "N K",
    "NK",
    "Nₖ",
    "N$_{K}$",
    "(N,K)",
    "(N,P)",
    "(N, P, K)",
    "(K, N)",
    "**N(K)**",
    "W:K",
    "V (K)",
    "R K",
    "⟨L⟩",
    "(L)",
    "W",
    "N(P)",
    "N←P",
];
/// Only for A*, where f = g + h.
const ASTAR_ENTRIES: [&str; 6] = ["N(G+H=K)", "N(G,K)", "N(G,H)", "N G/H/K", "N(g=G, h=H, f=K)", "(N,P,G,H,K)"];

#[derive(Clone, Debug)]
pub struct Form {
    pub layout: Layout,
    pub entry: &'static str,
    separator: &'static str,
    brackets: [&'static str; 2],
    empty: &'static str,
    /// Step, pick, OPEN and CLOSED.
    headings: [&'static str; 4],
    order: Vec<usize>,
    pub before: bool,
    initial: bool,
    pub has_pick: bool,
    pub has_closed: bool,
    pub reversed: bool,
    lower_case: bool,
    fenced: bool,
    pub leaves_out_goal: bool,
}

impl Form {
    pub fn random(dice: &mut Dice, is_astar: bool, has_keys: bool) -> Form {
        let layout = dice.pick(&LAYOUTS);
        let has_pick = layout == Layout::Sentences || layout != Layout::Numbered && !dice.one_in(4);
        let before = has_pick && layout != Layout::Sentences && dice.one_in(3);
        let has_closed = !dice.one_in(4);
        let mut order: Vec<usize> = [true, has_pick, true, has_closed]
            .iter()
            .enumerate()
            .filter(|column| *column.1)
            .map(|column| column.0)
            .collect();
        for at in 2..order.len() {
            order.swap(at, dice.between(1, at));
        }
        if order.len() > 2 && dice.one_in(3) {
            order.remove(0);
        }
        Form {
            layout,
            entry: if is_astar && dice.one_in(2) { dice.pick(&ASTAR_ENTRIES) } else { dice.pick(&ENTRIES) },
            separator: dice.pick(&[", ", ",", "; ", " · ", " "]),
            brackets: dice.pick(&[["", ""], ["[", "]"], if has_keys { ["{", "}"] } else { ["[ ", " ]"] }]),
            empty: dice.pick(&["-", "—", "∅", "$\\emptyset$", "[]", "{}", "empty"]),
            headings: [
                dice.pick(&["Step", "#", "Iteration"]),
                dice.pick(&["Pick", "Node", "Current", "Selected", "Expand", "Node expanded", "Pop"]),
                dice.pick(&["OPEN", "Frontier", "Fringe", "Queue", "Stack", "Agenda", "OPEN list"]),
                dice.pick(&["CLOSED", "Close", "Explored", "Visited"]),
            ],
            order,
            before,
            initial: !before && layout != Layout::Sentences && dice.one_in(2),
            has_pick,
            has_closed,
            reversed: dice.one_in(4),
            lower_case: dice.one_in(5),
            fenced: dice.one_in(5),
            leaves_out_goal: !before && dice.one_in(4),
        }
    }

    pub fn shows_numbers(&self) -> bool {
        self.entry.contains(['K', 'ₖ', 'G'])
    }

    fn name(&self, name: &str) -> String {
        if self.lower_case { name.to_lowercase() } else { name.to_string() }
    }

    fn entry(&self, entry: &Entry) -> String {
        let path: Vec<String> = entry.path.iter().map(|name| self.name(name)).collect();
        let subscript =
            |digit: char| digit.to_digit(10).and_then(|digit| char::from_u32(0x2080 + digit)).unwrap_or(digit);
        let filled = self.entry.chars().map(|mark| match mark {
            'N' => path[path.len() - 1].clone(),
            'P' => path.len().checked_sub(2).map_or("nil".to_string(), |parent| path[parent].clone()),
            'K' => entry.number.to_string(),
            'ₖ' => entry.number.to_string().chars().map(subscript).collect(),
            'G' => entry.g.to_string(),
            'H' => entry.h.to_string(),
            'W' => path.join("-"),
            'V' => path.join("→"),
            'R' => path.concat(),
            'L' => path.join(","),
            other => other.to_string(),
        });
        filled.collect()
    }

    fn list(&self, items: Vec<String>) -> String {
        if items.is_empty() {
            self.empty.to_string()
        } else {
            format!("{}{}{}", self.brackets[0], items.join(self.separator), self.brackets[1])
        }
    }

    /// The rows as this form shows them: before or after their pick, with or without the initial state.
    pub fn shown(&self, start: &Entry, rows: &[Row]) -> Vec<Row> {
        let mut shown = Vec::new();
        for pass in rows.chunk_by(|a, b| a.bound == b.bound) {
            let initial = Row { open: vec![start.clone()], bound: pass[0].bound.clone(), ..Row::default() };
            if self.before {
                shown.extend(
                    [&initial]
                        .into_iter()
                        .chain(pass)
                        .zip(pass)
                        .map(|(before, row)| Row { pick: row.pick.clone(), ..before.clone() }),
                );
            } else {
                shown.extend(Some(initial).filter(|_| self.initial).into_iter().chain(pass.iter().cloned()));
            }
        }
        shown
    }

    /// The lines of the table, and for each row the lines of its pick, its OPEN and its CLOSED, from 0.
    pub fn write(&self, rows: &[Row]) -> (Vec<String>, Vec<[usize; 3]>) {
        let cells = |(number, row): (usize, &Row)| {
            let mut open: Vec<String> = row.open.iter().map(|entry| self.entry(entry)).collect();
            if self.reversed {
                open.reverse();
            }
            let closed = row.closed.iter().map(|name| self.name(name)).collect();
            [
                (number + usize::from(!self.initial)).to_string(),
                row.pick.as_ref().map_or("-".to_string(), |pick| self.name(pick)),
                self.list(open),
                self.list(closed),
            ]
        };
        let cells: Vec<[String; 4]> = rows.iter().enumerate().map(cells).collect();
        let widths =
            [0, 1, 2, 3].map(|column| cells.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).max(14));
        let (mut lines, mut places) = (Vec::from_iter(self.fenced.then(|| "```".to_string())), Vec::new());
        for (at, row) in cells.iter().enumerate() {
            if at == 0 || rows[at].bound != rows[at - 1].bound {
                lines.extend(rows[at].bound.iter().map(|bound| format!("Limit = {bound}")));
                lines.extend(self.header(widths));
            }
            let first = lines.len();
            lines.extend(self.row(row, widths));
            let pick = usize::from(self.has_pick);
            places.push(if self.layout == Layout::Blocks {
                [first + 1, first + 1 + pick, first + 2 + pick]
            } else {
                [first; 3]
            });
        }
        lines.extend((self.layout == Layout::Latex).then(|| "\\end{tabular}".to_string()));
        lines.extend(self.fenced.then(|| "```".to_string()));
        (lines, places)
    }

    fn header(&self, widths: [usize; 4]) -> Vec<String> {
        let header = self.row(&self.headings.map(String::from), widths).remove(0);
        match self.layout {
            Layout::Numbered | Layout::Sentences | Layout::Blocks => Vec::new(),
            Layout::Pipes => vec![header, "|---|:--:|---|".to_string()],
            Layout::Box => vec!["┌───┬───┐".to_string(), header, "├───┼───┤".to_string()],
            Layout::Latex => {
                vec!["\\begin{tabular}{|l|l|}".to_string(), header.replace('#', "\\#"), "\\hline".to_string()]
            }
            _ => vec![header],
        }
    }

    fn row(&self, cells: &[String; 4], widths: [usize; 4]) -> Vec<String> {
        let joined = |dress: &dyn Fn(usize) -> String, between: &str| {
            self.order.iter().map(|&column| dress(column)).collect::<Vec<_>>().join(between)
        };
        let padded = |column: usize| format!("{:1$}", cells[column], widths[column]);
        let bare = |column: usize| cells[column].clone();
        let quoted = |sign: char| {
            move |column: usize| {
                if cells[column].contains(sign) { format!("\"{}\"", cells[column]) } else { cells[column].clone() }
            }
        };
        let closed = |lead: &str| if self.has_closed { format!("{lead}{}", cells[3]) } else { String::new() };
        vec![match self.layout {
            Layout::Pipes => format!("| {} |", joined(&padded, " | ")),
            Layout::OpenPipes => joined(&bare, " | "),
            Layout::Tabs => joined(&bare, "\t"),
            Layout::Aligned => joined(&padded, "  "),
            Layout::Commas => joined(&quoted(','), ","),
            Layout::Semicolons => joined(&quoted(';'), ";"),
            Layout::Box => format!("│ {} │", joined(&padded, " │ ")),
            Layout::Latex => format!("{} \\\\", joined(&bare, " & ")),
            Layout::Numbered => format!("{}. open = {}{}", cells[0], cells[2], closed("; closed = ")),
            Layout::Sentences => format!("Expand {}: OPEN = {}{}", cells[1], cells[2], closed(", CLOSED = ")),
            Layout::Blocks => {
                let fields = self.order.iter().copied().filter(|&column| column > 0);
                let mut fields: Vec<usize> = fields.collect();
                fields.sort_unstable();
                let fields = fields.into_iter().map(|column| format!("- {}: {}", self.headings[column], cells[column]));
                return [format!("Step {}", cells[0])].into_iter().chain(fields).collect();
            }
        }]
    }
}
