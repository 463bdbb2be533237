//! Inputs at and past the limits. The tests check what each prints, and the benchmark what it costs.

use std::fmt::Write;

/// A file, and the command to give it to as standard input.
pub struct Extreme {
    pub name: &'static str,
    pub command: &'static str,
    pub input: String,
}

/// A chain of nodes, and a table of `rows` rows for it with a slip every tenth row.
pub fn long_table(rows: usize) -> (String, String) {
    let edges: String = (0..rows).map(|node| format!("  n{node} -> n{} 1\n", node + 1)).collect();
    let row = |node| format!("| n{node} | n{}({}) | +n{node} |\n", node + 1, node + 1 + node / 10);
    let table: String = (0..rows).map(row).collect();
    (
        format!("start: n0\ngoal: n{rows}\nedges:\n{edges}ask: UCS: trace\n"),
        format!("| Pick | OPEN | CLOSED |\n{table}"),
    )
}

/// A ladder whose every rung can be bettered, closed before the cheap way into it is seen. Each gain doubles the offers.
fn ladder(rungs: u32) -> String {
    let mut edges = format!("S -> a00 {}, S -> z 1, z -> a00 1, a{rungs} -> G {}", 2u64 << rungs, 8u64 << rungs);
    let mut h = format!("z={}, a{rungs}=0", 6u64 << rungs);
    for rung in 0..rungs {
        let (next, gain) = (rung + 1, 1u64 << (rungs - rung - 1));
        write!(edges, ", a{rung:02} -> a{next:02} {gain}, a{rung:02} -> b{rung:02} 0, b{rung:02} -> a{next:02} 0")
            .unwrap();
        write!(h, ", a{rung:02}=0, b{rung:02}=0").unwrap();
    }
    format!("start: S\ngoal: G\nedges: {edges}\nh: {h}\nrules: cheaper=propagate\nask: A*: path\n")
}

pub fn all() -> Vec<Extreme> {
    let (sheet, key) = ("check shortcut -", "key -");
    let row = |open: String| format!("## A*\n| Pick | OPEN |\n| S | {open} |\n");
    let (chain, table) = long_table(15_000);
    let clique: Vec<String> = (0..14).flat_map(|a| (0..a).map(move |b| format!("n{a} - n{b}"))).collect();
    [
        ("a sheet of 2 MiB", sheet, "Some words.\n".repeat(180_000)),
        ("a sheet of 1 MiB of prose", sheet, "The path from S is not short, is it\n".repeat(29_000)),
        ("a line of 100 KiB", sheet, row("A, ".repeat(34_000))),
        ("a list of 20,000 entries", sheet, row("A, ".repeat(20_000))),
        ("brackets 30,000 deep", sheet, row("(".repeat(30_000) + "A" + &")".repeat(30_000))),
        ("prose of 450,000 open brackets", sheet, ("h(".repeat(30_000) + "\n").repeat(15)),
        ("a table of 15,000 rows", "check -", format!("{chain}\n{table}")),
        ("an endless space", key, "numbers: 2n, n+2\nstart: 2\ngoal: 7\nask: BFS: trace, path\n".into()),
        (
            "DFID with no path",
            key,
            format!("start: n0\ngoal: G\nedges: G - H, {}\nask: DFID prune=path: path\n", clique.join(", ")),
        ),
        ("a gain that propagates for ever", "check -", ladder(26) + "\nPath: S, G"),
    ]
    .map(|(name, command, input)| Extreme { name, command, input })
    .into()
}
