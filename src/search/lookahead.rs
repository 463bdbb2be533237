//! Two ways to spare the processor on a large graph. Neither changes a result: the one step still decides.
//!
//! A pick is a chain of reads, each waiting on memory for the one before: the entry, its node's edges, the
//! children's marks. Making each read for many coming picks at once lets the waits overlap. And most children are
//! dropped, in no pattern, so weeding them out without a branch saves many wrong guesses.

use std::hint::{black_box, select_unpredictable};

use super::engine::{CLOSED, OPEN};
use super::{Bounding, Cheaper, Children, EntryId, Policy, Search};
use crate::number::Cost;
use crate::space::packed::Links;
use crate::space::{Graph, Space, State};

const PICKS: usize = 32;

/// The space as a packed graph, if it is one and the rules are those that [`Search::sift`] assumes.
pub(super) fn suitable<'a>(space: &'a dyn Space, policy: &Policy) -> Option<&'a Graph> {
    let rules = policy.rules;
    let is_plain = rules.children == Children::Alphabetical && policy.bounding == Bounding::Unbounded;
    space.as_packed_graph().filter(|_| is_plain && rules.prune.open && rules.prune.closed && policy.sums_costs)
}

impl Search<'_> {
    /// A bit for each child, clear if it is sure to be dropped.
    #[inline(always)]
    pub(super) fn sift(&self, parent_g: Cost, links: Links) -> u64 {
        let marks = self.marks.dense();
        if self.policy.rules.cheaper == Cheaper::Never {
            return links.edges().rev().fold(0, |bits, edge| bits << 1 | u64::from(marks[edge.to.index()] == [0; 2]));
        }
        links.edges().rev().fold(0, |bits, edge| {
            let marks = marks[edge.to.index()];
            let met = select_unpredictable(marks[OPEN] != 0, marks[OPEN], marks[CLOSED]);
            let gain = self.tree[EntryId(met.saturating_sub(1))].g.millionths().saturating_sub(parent_g.millionths());
            bits << 1 | u64::from((met == 0) | (edge.cost.millionths() < gain))
        })
    }

    /// Reads what the coming picks will need, and returns how many they are.
    #[inline(never)]
    pub(super) fn look_ahead(&self, graph: &Graph) -> usize {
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
        let (marks, h) = (self.marks.dense(), if self.policy.weights.uses_h() { &graph.h[..] } else { &[] });
        for links in links {
            for child in links.edges().map(|edge| edge.to.index()) {
                read ^= u64::from(marks[child][OPEN]) ^ u64::from(h.get(child).is_some_and(Option::is_some));
            }
        }
        black_box(read);
        count
    }
}
