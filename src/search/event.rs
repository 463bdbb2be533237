//! What a search tells of its work. Keys and feedback explain themselves from these.

use super::EntryId;
use crate::number::{Cost, Number};
use crate::space::State;

/// What became of a child, with the g of the entry that it met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Added,
    /// It took the place of a dearer entry on OPEN.
    Replaced(Cost),
    /// It joined a dearer entry on OPEN.
    AddedBeside(Cost),
    /// It brought its node back from CLOSED.
    Reopened(Cost),
    /// Its node stayed on CLOSED with the new g, which was offered on.
    Propagated(Cost),
    OnOpen(Cost),
    OnClosed(Cost),
    OnPath,
    OverBound,
    /// Its parent is at the depth limit.
    TooDeep,
}

impl Fate {
    /// Whether the child is now on OPEN.
    pub fn is_kept(self) -> bool {
        matches!(self, Fate::Added | Fate::Replaced(_) | Fate::AddedBeside(_) | Fate::Reopened(_))
    }
}

/// One child offered to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub parent: State,
    pub parent_g: Cost,
    pub node: State,
    pub edge: Cost,
    pub g: Cost,
    pub fate: Fate,
    /// The entry made for it, if one was.
    pub entry: Option<EntryId>,
    /// The entry that it took the place of on OPEN.
    pub replaced: Option<EntryId>,
}

/// Hears of each offer. `()` hears nothing and costs nothing.
pub trait Observer {
    /// False if children that are dropped need not be offered at all.
    const LISTENS: bool = true;

    fn offered(&mut self, offer: impl FnOnce() -> Offer);
}

impl Observer for () {
    const LISTENS: bool = false;

    #[inline(always)]
    fn offered(&mut self, _: impl FnOnce() -> Offer) {}
}

impl Observer for Vec<Offer> {
    fn offered(&mut self, offer: impl FnOnce() -> Offer) {
        self.push(offer());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickKind {
    Expanded,
    /// Closed, but given no children.
    AtDepthLimit,
    Discarded,
    Goal,
}

/// One entry taken off OPEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub entry: EntryId,
    pub node: State,
    pub kind: PickKind,
}

/// What cut a search off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    MaxPicks(u32),
    Depth(Number),
    /// A state or a cost grew too large to hold.
    Number,
    /// Too many entries were made, or too many children looked at.
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Solved,
    /// These rules find no path.
    Exhausted,
    /// A limit was hit, which says nothing of whether there is a path.
    Cutoff(Limit),
    /// A local search can get no lower.
    Stuck,
}

impl Status {
    pub fn id(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Exhausted => "exhausted",
            Status::Cutoff(_) => "cutoff",
            Status::Stuck => "stuck",
        }
    }

    /// Whether the search was stopped from outside, so that it has no last row.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Status::Cutoff(limit) if !matches!(limit, Limit::Depth(_)))
    }
}
