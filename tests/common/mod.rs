//! What the test programs share: running the command, and seeded random graphs.
#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tracemark");

#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs the program in `folder` with `input` on standard input.
pub fn run_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may stop reading early, as it does past a limit.
    let feeder = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs the program in the project's root.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    /// From 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// The text of an exercise with no `ask`: 6 to 9 nodes, a path from S to G, and an h that may overestimate.
    pub fn graph(&mut self) -> String {
        let names: Vec<char> =
            ['S'].into_iter().chain("ABCDEFH".chars().take(self.between(4, 7))).chain(['G']).collect();
        let arrow = if self.one_in(3) { "->" } else { "-" };
        let mut pairs: Vec<(usize, usize)> = (1..names.len()).map(|to| (to - 1 - self.below(to.min(3)), to)).collect();
        for _ in 0..names.len() {
            let (from, to) = (self.below(names.len()), self.below(names.len()));
            if from != to
                && from.abs_diff(to) < names.len() - 1
                && !pairs.contains(&(from, to))
                && !pairs.contains(&(to, from))
            {
                pairs.push((from, to));
            }
        }
        let edges: Vec<String> = pairs
            .iter()
            .map(|&(from, to)| format!("{} {arrow} {} {}", names[from], names[to], self.between(1, 7)))
            .collect();
        let h: Vec<String> = names[..names.len() - 1].iter().map(|name| format!("{name}={}", self.below(11))).collect();
        format!("start: S\ngoal: G\nedges: {}\nh: {}\n", edges.join(", "), h.join(", "))
    }
}
