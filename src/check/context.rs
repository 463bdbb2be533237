//! What checking needs of one part of a paper.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::entries::CellReader;
use super::replays::Replays;
use super::seen::is_unknown;
use crate::exercise::Part;
use crate::number::{Cost, Number};
use crate::search::Run;
use crate::space::{Space, State, World};

/// One part's problem, with what has been learnt about it from earlier sheets.
pub(super) struct Context<'a> {
    pub part: &'a Part,
    pub world: &'a World,
    pub space: &'a dyn Space,
    pub cells: CellReader<'a>,
    pub follow_through: bool,
    replays: RefCell<Vec<(Run, Rc<Replays>)>>,
}

impl<'a> Context<'a> {
    pub fn new(part: &'a Part, follow_through: bool) -> Option<Context<'a>> {
        let world = part.world.as_ref()?;
        Some(Context {
            part,
            world,
            space: world.space(),
            cells: CellReader::new(world),
            follow_through,
            replays: RefCell::default(),
        })
    }

    pub fn is_goal(&self, node: State) -> bool {
        !is_unknown(node) && self.space.is_goal(node)
    }

    /// Whether these are the start's children, and no others.
    pub fn are_first_children(&self, nodes: impl Iterator<Item = State>) -> bool {
        let start = self.space.start();
        let children = self.space.children(start).into_iter().map(|edge| edge.to).filter(|&child| child != start);
        nodes.collect::<FxHashSet<_>>() == children.collect()
    }

    /// Whether a written number is the right one, rounded only where costs involve √2.
    pub fn agrees(&self, written: Number, right: Cost) -> bool {
        written == right.into() || self.world.has_rounded_costs() && written.approximates(right.into())
    }

    pub fn replays(&self, run: &Run) -> Rc<Replays> {
        let mut known = self.replays.borrow_mut();
        let at = known.iter().position(|known| known.0 == *run).unwrap_or_else(|| {
            known.truncate(63);
            known.push((run.clone(), Rc::new(Replays::of(self.part, run))));
            known.len() - 1
        });
        Rc::clone(&known[at].1)
    }
}
