//! Beam search, and hill climbing as a beam of width 1.

use super::tree::Standing;
use super::{EntryId, Limit, Run, Status, Tree};
use crate::number::Cost;
use crate::space::{Space, State};

/// A search that has made more candidates than this is cut off.
const MOST_CANDIDATES: u32 = 6_000_000;

/// A local search in progress.
#[derive(Clone)]
pub struct Beam<'a> {
    space: &'a dyn Space,
    tree: Tree,
    width: usize,
    max_picks: u32,
    picks: u32,
    /// The nodes moved to, lowest h first.
    pub layer: Vec<EntryId>,
    pub status: Option<Status>,
}

impl<'a> Beam<'a> {
    pub fn new(space: &'a dyn Space, run: &Run) -> Beam<'a> {
        let mut tree = Tree::new(16, true);
        let root = tree.add(space.start(), Cost::ZERO, tree.lineage(None), Standing::Gone);
        let width = if run.algorithm == super::Algorithm::Beam { run.rules.width.unwrap_or(1) as usize } else { 1 };
        Beam { space, tree, width, max_picks: run.rules.max_picks, picks: 0, layer: vec![root], status: None }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn h(&self, id: EntryId) -> Cost {
        self.space.h(self.tree[id].node).unwrap_or_default()
    }

    /// The first goal in the layer.
    pub fn goal(&self) -> Option<EntryId> {
        self.layer.iter().copied().find(|&id| self.space.is_goal(self.tree[id].node))
    }

    /// Makes an entry that no layer gave.
    pub fn invent(&mut self, node: State, parent: Option<EntryId>) -> EntryId {
        let step = |parent: EntryId| {
            self.tree[parent].g.plus(self.space.edge_cost(self.tree[parent].node, node).unwrap_or_default())
        };
        self.tree.add(node, parent.map_or(Cost::ZERO, step), self.tree.lineage(parent), Standing::Gone)
    }

    /// Every child of the layer, duplicates too, by h and then by label. Empty if the search is cut off here.
    pub fn candidates(&mut self) -> Vec<EntryId> {
        let mut candidates = Vec::new();
        for &parent in &self.layer {
            if self.tree.next_id().0 > MOST_CANDIDATES {
                self.status = Some(Status::Cutoff(Limit::Size));
                return Vec::new();
            }
            let (lineage, entry) = (self.tree.lineage(Some(parent)), self.tree[parent]);
            for edge in self.space.children(entry.node) {
                candidates.push(self.tree.add(edge.to, entry.g.plus(edge.cost), lineage, Standing::Gone));
            }
        }
        candidates.sort_by(|&a, &b| {
            let rank = |id| (self.h(id), self.tree[id].node);
            rank(a).cmp(&rank(b)).then_with(|| self.tree.compare_paths(a, b))
        });
        candidates
    }

    /// Whether a best candidate with this h is worth moving to.
    pub fn improves(&self, h: Cost) -> bool {
        self.layer.iter().all(|&id| h < self.h(id))
    }

    /// Works one row: returns the layer and its candidates, and moves on. `None` once the search has ended.
    pub fn step(&mut self) -> Option<(Vec<EntryId>, Vec<EntryId>)> {
        if self.picks >= self.max_picks {
            self.status.get_or_insert(Status::Cutoff(Limit::MaxPicks(self.max_picks)));
        }
        if self.status.is_some() {
            return None;
        }
        let layer = self.layer.clone();
        self.picks += layer.len() as u32;
        if self.goal().is_some() {
            self.status = Some(Status::Solved);
            return Some((layer, Vec::new()));
        }
        let candidates = self.candidates();
        match candidates.first() {
            Some(&best) if self.improves(self.h(best)) => {
                self.layer = candidates.iter().copied().take(self.width).collect()
            }
            _ => _ = self.status.get_or_insert(Status::Stuck),
        }
        Some((layer, candidates))
    }
}
