//! Two ways to spare the processor on a large graph. Neither changes a result: the one step still decides.
//!
//! A pick is a chain of reads, each waiting on memory for the one before: the entry, its node's edges, the
//! children's marks. Making each read for many coming picks at once lets the waits overlap. And most children are
//! dropped, in no pattern, so weeding them out without a branch saves many wrong guesses.

use std::hint::black_box;

use super::engine::{Marks, OPEN};
use super::{Bounding, Cheaper, Children, Policy, Search};
use crate::number::Cost;
use crate::space::packed::Links;
use crate::space::{Graph, Space, State};

const PICKS: usize = 32;

/// What a search keeps to read a large graph quickly.
#[derive(Clone)]
pub(super) struct Sieve<'a> {
    pub graph: &'a Graph,
    /// The g, in millionths, that a child has to be under to be kept. Empty if no entry ever replaces another.
    to_beat: Vec<u64>,
}

impl<'a> Sieve<'a> {
    /// `None` unless the space is a packed graph and the rules are those that [`Sieve::sift`] assumes.
    pub fn of(space: &'a dyn Space, policy: &Policy) -> Option<Sieve<'a>> {
        let rules = policy.rules;
        let is_plain = rules.children == Children::Alphabetical && policy.bounding == Bounding::Unbounded;
        let is_suited = is_plain && rules.prune.open && rules.prune.closed && policy.sums_costs;
        let graph = space.as_packed_graph().filter(|_| is_suited)?;
        let nodes = if rules.cheaper == Cheaper::Never { 0 } else { graph.dense_states() };
        Some(Sieve { graph, to_beat: vec![u64::MAX; nodes] })
    }

    /// Notes the g of a node's newest entry.
    #[inline(always)]
    pub fn note(&mut self, node: State, g: Cost) {
        if let Some(to_beat) = self.to_beat.get_mut(node.index()) {
            *to_beat = g.millionths() as u64;
        }
    }

    /// A bit for each child, clear if it is sure to be dropped.
    #[inline(always)]
    pub fn sift(&self, marks: &[Marks], parent_g: Cost, links: Links) -> u64 {
        if self.to_beat.is_empty() {
            return links.edges().rev().fold(0, |bits, edge| bits << 1 | u64::from(marks[edge.to.index()] == [0; 2]));
        }
        links.edges().rev().fold(0, |bits, edge| {
            let g = parent_g.millionths() as u64 + edge.cost.millionths() as u64;
            bits << 1 | u64::from(g < self.to_beat[edge.to.index()])
        })
    }
}

impl Search<'_> {
    /// Reads what the coming picks will need, and returns how many they are.
    #[inline(never)]
    pub(super) fn look_ahead(&self, Sieve { graph, to_beat }: &Sieve) -> usize {
        let (mut nodes, mut count) = ([State(0); PICKS], 0);
        self.frontier.coming(PICKS, |item| {
            nodes[count] = self.tree[item.entry()].node;
            count += 1;
        });
        let (mut links, mut read) = ([Links::default(); PICKS], 0);
        for (links, &node) in links.iter_mut().zip(&nodes[..count]) {
            *links = graph.links_from(node).unwrap_or_default();
            read ^= u64::from(graph.is_goal(node));
        }
        let links = &links[..count];
        for links in links.iter().filter(|links| links.len() > 0) {
            read ^= links.edge(0).to.0 ^ links.edge(links.len() - 1).to.0;
        }
        let marks = self.marks.dense();
        let mark = |child: usize| u64::from(marks[child][OPEN]);
        // A loop for each case, since a test inside one would cost as much as the reads.
        read ^= match (to_beat.is_empty(), self.policy.weights.uses_h() && graph.has_h()) {
            (true, false) => read_each(links, mark),
            (false, false) => read_each(links, |child| mark(child) ^ to_beat[child]),
            (_, true) => read_each(links, |child| {
                mark(child) ^ to_beat.get(child).unwrap_or(&0) ^ u64::from(graph.h[child].is_some())
            }),
        };
        black_box(read);
        count
    }
}

#[inline(always)]
fn read_each(links: &[Links], read: impl Fn(usize) -> u64) -> u64 {
    links.iter().flat_map(|links| links.edges()).fold(0, |all, edge| all ^ read(edge.to.index()))
}
