//! What the rules make of one child.

use super::engine::{CLOSED, OPEN};
use super::tree::{Lineage, Standing};
use super::{Bounding, Cheaper, Entry, EntryId, Fate, Limit, Observer, Offer, Search};
use crate::number::Cost;
use crate::space::{Edge, State};

impl Search<'_> {
    /// Offers a child of the pick, and carries a gain at a closed node onward if the rules say so.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        lineage: Lineage,
        parent: &Entry,
        edge: Edge,
        at_limit: bool,
        observer: &mut impl Observer,
    ) {
        if let Some(improved) = self.admit(lineage, parent, edge, at_limit, observer) {
            self.propagate(improved, observer);
        }
    }

    /// Depth first, with a stack of its own because the depth is the user's.
    #[cold]
    fn propagate(&mut self, first: EntryId, observer: &mut impl Observer) {
        let mut pending: Vec<(EntryId, Edge)> = Vec::new();
        let mut improved = Some(first);
        while self.status.is_none() {
            if let Some(id) = improved {
                let mut children = Vec::new();
                self.note_parent(id);
                self.move_gen(self.tree[id].node, &mut children);
                pending.extend(children.into_iter().rev().map(|edge| (id, edge)));
            }
            let Some((id, edge)) = pending.pop() else { return };
            self.picks += 1;
            if self.picks > self.policy.rules.max_picks {
                return self.stop(Limit::MaxPicks(self.policy.rules.max_picks));
            }
            let parent = self.tree[id];
            improved = self.admit(self.tree.lineage(Some(id)), &parent, edge, false, observer);
        }
    }

    /// Applies a child's fate. Returns its entry if that is now on CLOSED with a gain to pass on.
    #[inline(always)]
    fn admit(
        &mut self,
        lineage: Lineage,
        parent: &Entry,
        edge: Edge,
        at_limit: bool,
        observer: &mut impl Observer,
    ) -> Option<EntryId> {
        let node = edge.to;
        let g = if self.policy.sums_costs { parent.g.plus(edge.cost) } else { edge.cost };
        let (mut fate, met) = self.fate(lineage.parent, node, g);
        if self.policy.bounding != Bounding::Unbounded && fate.is_kept() {
            fate = self.within_bound(node, g, at_limit).unwrap_or(fate);
        }
        let lineage_over = |search: &Self, old| {
            if search.policy.moves_parent { lineage } else { search.tree.lineage(search.tree.parent(old)) }
        };
        let entry = match fate {
            Fate::Added => Some(self.add(node, g, lineage)),
            Fate::Replaced(_) => {
                self.remove(met);
                Some(self.add(node, g, lineage_over(self, met)))
            }
            Fate::AddedBeside(_) => {
                self.tree[met].standing = Standing::Outdone;
                Some(self.add(node, g, lineage))
            }
            Fate::Reopened(_) => {
                self.unclose(node);
                Some(self.add(node, g, lineage_over(self, met)))
            }
            Fate::Propagated(_) => {
                let id = self.make_entry(node, g, lineage_over(self, met), Standing::Gone);
                self.close(id);
                Some(id)
            }
            Fate::OnOpen(_) | Fate::OnClosed(_) | Fate::OnPath | Fate::OverBound | Fate::TooDeep => None,
        };
        observer.offered(|| Offer {
            parent: parent.node,
            parent_g: parent.g,
            node,
            edge: edge.cost,
            g,
            fate,
            entry,
            replaced: matches!(fate, Fate::Replaced(_)).then_some(met),
        });
        entry.filter(|_| matches!(fate, Fate::Propagated(_)))
    }

    /// What the rules on duplicates say, and the entry that the child met, if it met one.
    #[inline(always)]
    fn fate(&mut self, parent: EntryId, node: State, g: Cost) -> (Fate, EntryId) {
        let (prune, cheaper) = (self.policy.rules.prune, self.policy.rules.cheaper);
        if prune.path && self.is_on_path(node, parent) {
            return (Fate::OnPath, parent);
        }
        let marks = self.marks.get(node);
        if prune.open && marks[OPEN] != 0 {
            let met = EntryId(marks[OPEN] - 1);
            let old = self.tree[met].g;
            return match cheaper {
                Cheaper::Never => (Fate::OnOpen(old), met),
                _ if g >= old => (Fate::OnOpen(old), met),
                Cheaper::Add => (Fate::AddedBeside(old), met),
                _ => (Fate::Replaced(old), met),
            };
        }
        if prune.closed && marks[CLOSED] != 0 {
            let met = EntryId(marks[CLOSED] - 1);
            let old = self.tree[met].g;
            return match cheaper {
                Cheaper::Reopen | Cheaper::Add if g < old => (Fate::Reopened(old), met),
                Cheaper::Propagate if g < old => (Fate::Propagated(old), met),
                _ => (Fate::OnClosed(old), met),
            };
        }
        (Fate::Added, parent)
    }

    /// The fate of a child that the bound keeps out, noted for the next pass.
    fn within_bound(&mut self, node: State, g: Cost, at_limit: bool) -> Option<Fate> {
        if self.policy.bounding == Bounding::Depth {
            self.deepening.cut_short |= at_limit;
            return at_limit.then_some(Fate::TooDeep);
        }
        let f = g.plus(self.weighed_h(node));
        (f > self.deepening.bound).then(|| {
            self.deepening.lowest_over = self.deepening.lowest_over.min(f);
            Fate::OverBound
        })
    }

    /// Records the depth of an entry that is about to have children.
    #[inline]
    pub(super) fn note_parent(&mut self, id: EntryId) {
        if self.policy.rules.prune.path {
            let entry = &self.tree[id];
            let [least, greatest] = self.depths.at(entry.node);
            *least = if *least == 0 { entry.depth + 1 } else { (*least).min(entry.depth + 1) };
            *greatest = (*greatest).max(entry.depth + 1);
        }
    }

    /// Looks only at the depths where the node has been a parent, so a long path is not walked whole.
    fn is_on_path(&mut self, node: State, end: EntryId) -> bool {
        let [least, greatest] = self.depths.get(node);
        least != 0 && {
            let stretch = self.tree.ancestry(self.tree.ancestor(end, greatest - 1));
            stretch
                .take_while(|entry| entry.depth + 1 >= least)
                .inspect(|_| self.work += 1)
                .any(|entry| entry.node == node)
        }
    }
}
