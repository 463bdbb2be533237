//! A large graph's edges at half the size and in label order, for a search that is bound by memory.

use std::ops::Range;

use super::{Edge, State};
use crate::number::{Cost, common_divisor};

/// A graph with fewer edges stays in the processor's cache as it is.
const LARGE: usize = 20_000;

/// Empty for a small graph, and for one whose costs have no unit that makes them all fit.
#[derive(Clone, Debug, Default)]
pub struct Packed {
    /// The far end, and the cost in units.
    links: Vec<(u32, u32)>,
    /// In millionths.
    unit: i64,
}

/// The edges out of one node, at most 64.
#[derive(Clone, Copy, Default)]
pub struct Links<'a> {
    links: &'a [(u32, u32)],
    unit: i64,
}

impl Packed {
    /// The edges out of node `n` are `edges[first_edge[n]..first_edge[n + 1]]`.
    pub(super) fn of(first_edge: &[u32], edges: &[Edge]) -> Packed {
        if edges.len() < LARGE {
            return Packed::default();
        }
        let unit = edges.iter().fold(0, |unit, edge| common_divisor(edge.cost.millionths(), unit)).max(1);
        let pack = |edge: &Edge| Some((edge.to.0 as u32, u32::try_from(edge.cost.millionths() / unit).ok()?));
        let Some(mut links) = edges.iter().map(pack).collect::<Option<Vec<_>>>() else { return Packed::default() };
        for ends in first_edge.windows(2) {
            links[ends[0] as usize..ends[1] as usize].sort_unstable();
        }
        Packed { links, unit }
    }

    pub(super) fn is_made(&self) -> bool {
        !self.links.is_empty()
    }

    #[inline]
    pub(super) fn links(&self, span: Range<usize>) -> Option<Links<'_>> {
        self.links.get(span).filter(|links| links.len() <= 64).map(|links| Links { links, unit: self.unit })
    }
}

impl Links<'_> {
    #[inline]
    pub fn len(self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn edge(self, at: usize) -> Edge {
        self.unpack(self.links[at])
    }

    #[inline]
    fn unpack(self, (to, units): (u32, u32)) -> Edge {
        Edge { to: State(to.into()), cost: Cost::from_millionths(i64::from(units) * self.unit) }
    }

    #[inline]
    pub fn edges(self) -> impl DoubleEndedIterator<Item = Edge> {
        self.links.iter().map(move |&link| self.unpack(link))
    }
}
