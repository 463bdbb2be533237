//! Every entry that a search has made, each pointing to the parent that it was made with.

use std::cmp::Ordering;

use crate::number::Cost;
use crate::space::State;

/// Entries are numbered by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    /// On OPEN, but a cheaper entry has been added: it is discarded when picked.
    Outdone,
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub node: State,
    pub g: Cost,
    pub depth: u32,
    /// A root is its own parent.
    parent: EntryId,
    /// A far ancestor, spaced so that any ancestor is a logarithmic number of hops away.
    jump: EntryId,
    pub(super) standing: Standing,
}

/// What the children of one entry have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lineage {
    pub parent: EntryId,
    pub depth: u32,
    jump: EntryId,
}

#[derive(Clone, Debug)]
pub struct Tree {
    entries: Vec<Entry>,
    /// Far ancestors cost time to find, and only rules that look at paths need them.
    long_jumps: bool,
}

impl std::ops::Index<EntryId> for Tree {
    type Output = Entry;

    #[inline]
    fn index(&self, id: EntryId) -> &Entry {
        &self.entries[id.0 as usize]
    }
}

impl std::ops::IndexMut<EntryId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: EntryId) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }
}

impl Tree {
    pub(super) fn new(room: usize, long_jumps: bool) -> Tree {
        Tree { entries: Vec::with_capacity(room), long_jumps }
    }

    /// The id that the next entry will have.
    pub fn next_id(&self) -> EntryId {
        EntryId(self.entries.len() as u32)
    }

    pub(super) fn clear(&mut self) -> impl Iterator<Item = State> {
        self.entries.drain(..).map(|entry| entry.node)
    }

    /// The lineage of the children of `parent`, or of the root that is made next.
    #[inline]
    pub(super) fn lineage(&self, parent: Option<EntryId>) -> Lineage {
        let Some(parent) = parent else { return Lineage { parent: self.next_id(), depth: 0, jump: self.next_id() } };
        let entry = &self[parent];
        let mut jump = parent;
        if self.long_jumps {
            let far = &self[entry.jump];
            if entry.depth - far.depth == far.depth - self[far.jump].depth {
                jump = far.jump;
            }
        }
        Lineage { parent, depth: entry.depth + 1, jump }
    }

    #[inline]
    pub(super) fn add(&mut self, node: State, g: Cost, lineage: Lineage, standing: Standing) -> EntryId {
        let id = self.next_id();
        self.entries.push(Entry {
            node,
            g,
            depth: lineage.depth,
            parent: lineage.parent,
            jump: lineage.jump,
            standing,
        });
        id
    }

    /// Only for an entry with no children.
    pub(super) fn set_parent(&mut self, id: EntryId, parent: EntryId) {
        let Lineage { parent, depth, jump } = self.lineage(Some(parent));
        self[id] = Entry { parent, depth, jump, ..self[id] };
    }

    pub fn parent(&self, id: EntryId) -> Option<EntryId> {
        Some(self[id].parent).filter(|&parent| parent != id)
    }

    pub fn parent_node(&self, id: EntryId) -> Option<State> {
        self.parent(id).map(|parent| self[parent].node)
    }

    /// The entry, its parent, and so on to the root.
    pub fn ancestry(&self, id: EntryId) -> impl Iterator<Item = &Entry> {
        std::iter::successors(Some(id), |&id| self.parent(id)).map(|id| &self[id])
    }

    /// The nodes from the root to this entry.
    pub fn path(&self, id: EntryId) -> Vec<State> {
        let mut path: Vec<State> = self.ancestry(id).map(|entry| entry.node).collect();
        path.reverse();
        path
    }

    /// The ancestor at `depth`, or the entry itself if it is no deeper.
    pub(super) fn ancestor(&self, mut id: EntryId, depth: u32) -> EntryId {
        while self[id].depth > depth {
            let entry = &self[id];
            id = if self[entry.jump].depth >= depth { entry.jump } else { entry.parent };
        }
        id
    }

    /// Orders two entries by their whole paths, label by label.
    pub(super) fn compare_paths(&self, a: EntryId, b: EntryId) -> Ordering {
        let depth = self[a].depth.min(self[b].depth);
        let (mut left, mut right) = (self.ancestor(a, depth), self.ancestor(b, depth));
        while self[left].parent != self[right].parent && self[left].depth > 0 {
            let (l, r) = (&self[left], &self[right]);
            (left, right) = if l.jump != r.jump { (l.jump, r.jump) } else { (l.parent, r.parent) };
        }
        if left != right && self[left].node == self[right].node {
            // Twin branches arise only where a search was restated from someone's own rows.
            return self.path(a).cmp(&self.path(b));
        }
        self[left].node.cmp(&self[right].node).then(self[a].depth.cmp(&self[b].depth))
    }
}
