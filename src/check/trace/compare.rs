//! Pairs the entries that a student wrote with the entries that belong there.

use rustc_hash::FxHashMap;

use super::figures::{Figures, Misfit};
use super::{Facts, Fault};
use crate::check::names::Names;
use crate::check::written::Written;
use crate::search::{EntryId, Offer, Tree};
use crate::space::State;

/// An entry is sought among this many with the same node, so that a hostile list stays linear.
const MOST_ALIKE: usize = 256;

/// An entry that belongs on a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expected {
    pub id: EntryId,
    pub facts: Facts,
}

/// For each written entry, its place among the expected ones, if it has one, and whether it is right.
pub(super) type Pairing = Vec<(Option<usize>, bool)>;

/// What entries are judged by.
#[derive(Clone)]
pub(super) struct Comparer<'a> {
    pub names: &'a Names<'a>,
    pub figures: Figures,
    /// What the student wrote, wrongly, for entries that are carried on from row to row.
    pub carried: FxHashMap<EntryId, Written>,
}

impl Comparer<'_> {
    pub fn no_such_node(&self, name: &str) -> Fault {
        Fault::NoSuchNode { name: name.to_string(), nearest: self.names.nearest(name) }
    }

    /// What is wrong with an entry that has the right node.
    pub fn fault(&self, tree: &Tree, written: &Written, expected: &Expected, offers: &[Offer]) -> Option<Fault> {
        let entry = expected.facts;
        let offer = || offer_of(offers, entry.node);
        let fault = if let Some(name) = &written.stranger {
            self.no_such_node(name)
        } else if let Some(parent) = written.parent.filter(|&parent| parent != entry.parent) {
            Fault::Parent { entry, written: parent, offer: offer() }
        } else if !self.is_its_path(tree, &written.path, expected) {
            Fault::Path { entry, right: tree.path(expected.id), offer: offer() }
        } else {
            match self.figures.misfit(written, &entry)? {
                Misfit::Figure(quantity, written) => Fault::Figure { entry, quantity, written, offer: offer() },
                Misfit::Arithmetic(sum) => Fault::Arithmetic { node: entry.node, sum },
            }
        };
        let is_carried = self.carried.get(&expected.id).is_some_and(|before| before.says_the_same_as(written));
        (!is_carried).then_some(fault)
    }

    /// A path that begins at the start must be whole. Any other is the end of one, as in `C→F`.
    fn is_its_path(&self, tree: &Tree, path: &[State], expected: &Expected) -> bool {
        path.is_empty()
            || tree.ancestry(expected.id).map(|entry| entry.node).take(path.len()).eq(path.iter().rev().copied())
                && (path[0] != self.names.space.start() || path.len() == expected.facts.depth as usize + 1)
    }

    fn fits(&self, tree: &Tree, written: &Written, expected: &Expected) -> bool {
        written.node == expected.facts.node && self.fault(tree, written, expected, &[]).is_none()
    }

    /// Whether the lists agree entry for entry, which is how nearly every list is written.
    pub fn agree_in_order<'w>(
        &mut self,
        tree: &Tree,
        written: impl ExactSizeIterator<Item = &'w Written>,
        expected: &[Expected],
    ) -> bool {
        let before = self.figures;
        let agree = written.len() == expected.len()
            && written.zip(expected).all(|(written, expected)| {
                let fits = self.fits(tree, written, expected);
                self.figures.settle(written, &expected.facts);
                fits
            });
        if !agree {
            self.figures = before;
        }
        agree
    }

    /// Pairs entries that fit first, and then what is left by node.
    pub fn pair(&mut self, tree: &Tree, written: &[&Written], expected: &[Expected]) -> Pairing {
        // The expected entries by node and then by place, with those not yet paired marked.
        let mut free: Vec<(State, usize, bool)> =
            expected.iter().enumerate().map(|(at, entry)| (entry.facts.node, at, true)).collect();
        free.sort_unstable();
        let mut pairing = vec![(None, false); written.len()];
        for must_fit in [true, false] {
            for (entry, pair) in written.iter().zip(&mut pairing).filter(|(_, pair)| pair.0.is_none()) {
                let first = free.partition_point(|free| free.0 < entry.node);
                let alike = free[first..].iter_mut().take_while(|free| free.0 == entry.node).filter(|free| free.2);
                if let Some(found) =
                    alike.take(MOST_ALIKE).find(|free| !must_fit || self.fits(tree, entry, &expected[free.1]))
                {
                    if must_fit {
                        self.figures.settle(entry, &expected[found.1].facts);
                    }
                    (found.2, *pair) = (false, (Some(found.1), must_fit));
                }
            }
        }
        pairing
    }
}

/// The expected entries that nothing was paired with.
pub(super) fn unpaired<'e>(
    pairing: &Pairing,
    expected: &'e [Expected],
) -> impl Iterator<Item = &'e Expected> + use<'e> {
    let mut is_paired = vec![false; expected.len()];
    pairing.iter().filter_map(|pair| pair.0).for_each(|at| is_paired[at] = true);
    expected.iter().zip(is_paired).filter(|(_, is_paired)| !is_paired).map(|(entry, _)| entry)
}

/// What the latest expansion last did with a node, preferring a change to a refusal.
pub(super) fn offer_of(offers: &[Offer], node: State) -> Option<Offer> {
    let mut met = offers.iter().filter(|offer| offer.node == node);
    met.clone().rfind(|offer| offer.entry.is_some()).or(met.next()).copied()
}
