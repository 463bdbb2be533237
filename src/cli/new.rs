//! `tracemark new`

use std::hash::{BuildHasher, RandomState};

use clap::Args;

use super::{Exit, Format, Shared, output};
use crate::author::{self, Kind, Request, Want};
use crate::report::{Block, Document};
use crate::syntax::{Errors, parse_run};

/// Make an exercise to order, or a variant for each student
#[derive(Args)]
#[command(after_help = after_help())]
pub struct New {
    /// Print a commented exercise to fill in
    #[arg(long, conflicts_with_all = ["seed", "kind", "nodes", "want", "algorithm", "rows", "course", "rule"])]
    blank: bool,
    /// One seed gives one exercise, on any machine [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// graph, map, tree or jugs [default: graph]
    #[arg(long)]
    kind: Option<String>,
    /// How many nodes, from 5 to 26 [default: 8, or 11 for a tree]
    #[arg(long, value_name = "N")]
    nodes: Option<usize>,
    /// What the exercise must have, from the list below (repeatable)
    #[arg(long, value_name = "A,B,…")]
    want: Vec<String>,
    /// The algorithm to trace [default: A*, or BFS for jugs]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
    /// How many rows the trace has. With several traces, a number for each
    #[arg(long, value_name = "N", value_delimiter = ',')]
    rows: Vec<usize>,
}

fn after_help() -> String {
    let kinds = Kind::ALL.map(|kind| format!("  {:14}{}\n", kind.id(), kind.about())).concat();
    let wants = Want::PLAIN.map(|(_, id, about)| format!("  {id:14}{about}\n")).concat();
    format!(
        "Kinds:\n{kinds}\nWants:\n{wants}  exposes=ID    that misconception loses marks, as in exposes=no-update\n\n\
         Examples:\n  tracemark new --kind map --want disagree > quiz.txt\n  \
         tracemark new --seed 7 --want tie,exposes=no-update --course aima\n  \
         tracemark new --want reopen --roster class.csv --out variants"
    )
}

/// A seed short enough to type again.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

impl New {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        shared.allow("new", &[Format::Text])?;
        if self.blank {
            return output::print(author::BLANK).map(|()| Exit::Fine);
        }
        let request = self.request(shared)?;
        output::print(author::generate(&request)?)?;
        if self.seed.is_none() {
            let words = format!("The seed was {}. Add `--seed {0}` to get this exercise again.", request.seed);
            shared.tell(&Document::new("Seed", vec![Block::paragraph(words)]));
        }
        Ok(Exit::Fine)
    }

    fn request(&self, shared: &Shared) -> Result<Request, Errors> {
        Ok(Request {
            seed: self.seed.unwrap_or_else(fresh_seed),
            kind: self.kind.as_deref().map(Kind::parse).transpose()?,
            nodes: self.nodes,
            wants: Want::parse_list(&self.want.join(","))?,
            conventions: shared.conventions()?,
            algorithm: self.algorithm.as_deref().map(parse_run).transpose()?,
            rows: self.rows.clone(),
        })
    }
}
