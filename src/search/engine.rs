//! The one step: pick, test, close, expand.

use super::deepening::Deepening;
use super::frontier::Frontier;
use super::item::Ranking;
use super::lookahead::Sieve;
use super::tree::{Lineage, Standing};
use super::{
    Bounding, Children, Entry, EntryId, GoalTest, Item, Limit, NextChild, Observer, Pick, PickKind, Policy, Status,
    Ties, Tree,
};
use crate::number::{Cost, Number};
use crate::space::{Edge, Space, State, StateTable};

/// With these two, no search outgrows about a gigabyte or a few seconds, whatever its branching.
const MOST_ENTRIES: EntryId = EntryId(6_000_000);
const MOST_WORK: u64 = 100_000_000;

/// A node's entry on OPEN and its entry on CLOSED, each plus one so that a blank table is all zeros.
pub(super) type Marks = [u32; 2];
pub(super) const OPEN: usize = 0;
pub(super) const CLOSED: usize = 1;

/// A search in progress. A clone is a snapshot that can be carried on.
#[derive(Clone)]
pub struct Search<'a> {
    pub(super) space: &'a dyn Space,
    /// Only on a large graph, and only while the lists are the search's own.
    pub(super) sieve: Option<Sieve<'a>>,
    pub(super) policy: Policy,
    pub(super) tree: Tree,
    pub(super) frontier: Frontier,
    pub(super) marks: StateTable<Marks>,
    /// The least and greatest depth at which each node has been a parent, plus one. Kept for `prune=path`.
    pub(super) depths: StateTable<[u32; 2]>,
    /// Nodes in closing order. One that was reopened and closed again counts at its last place.
    pub(super) closings: Vec<State>,
    pub(super) open_count: usize,
    pub(super) closed_count: usize,
    /// Whether a restated OPEN holds a node twice although the rules would not.
    pub(super) has_copies: bool,
    pub(super) deepening: Deepening,
    /// The first entry made by the latest expansion.
    pub(super) first_child: EntryId,
    pub(super) picks: u32,
    pub(super) work: u64,
    pub(super) status: Option<Status>,
    pub(super) goal: Option<EntryId>,
    children: Vec<Edge>,
    /// How many more items may leave OPEN before the next look ahead.
    foreseen: usize,
}

impl<'a> Search<'a> {
    /// A search with the start on OPEN.
    pub fn new(space: &'a dyn Space, policy: Policy) -> Search<'a> {
        let rules = policy.rules;
        let compares_paths = policy.has_keys() && (rules.ties == Ties::Path || !rules.prune.open);
        let sieve = Sieve::of(space, &policy);
        // Room that is never written to costs nothing, and growing into it would copy megabytes.
        let room = if sieve.is_some() { space.dense_states() } else { 8 };
        let mut search = Search {
            space,
            sieve,
            policy,
            tree: Tree::new(2 * room, rules.prune.path || compares_paths),
            frontier: Frontier::new(policy.discipline),
            marks: StateTable::new(space),
            depths: if rules.prune.path { StateTable::new(space) } else { StateTable::sparse() },
            closings: Vec::with_capacity(room.max(16)),
            open_count: 0,
            closed_count: 0,
            has_copies: false,
            deepening: Deepening::new(space, &policy),
            first_child: EntryId(0),
            picks: 0,
            work: 0,
            status: None,
            goal: None,
            children: Vec::with_capacity(8),
            foreseen: 0,
        };
        search.seed();
        search
    }

    pub(super) fn seed(&mut self) {
        self.first_child = self.tree.next_id();
        self.add(self.space.start(), Cost::ZERO, self.tree.lineage(None));
    }

    /// Makes one pick, starting the next pass first if need be. `None` once the search has ended.
    #[inline]
    pub fn step(&mut self, observer: &mut impl Observer) -> Option<Pick> {
        while self.status.is_none() {
            if self.is_out_of_picks() && self.next_pick().is_some() {
                self.stop(Limit::MaxPicks(self.policy.rules.max_picks));
                break;
            }
            match self.pop() {
                Some(item) if self.tree[item.entry()].standing == Standing::Gone => {}
                Some(item) => return Some(self.take(item.entry(), observer)),
                None => self.end_pass(),
            }
        }
        None
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Item> {
        if self.foreseen == 0 {
            self.foreseen = self.sieve.as_ref().map_or(usize::MAX, |sieve| self.look_ahead(sieve).max(4));
        }
        self.foreseen -= 1;
        self.frontier.pop(Ranking { tree: &self.tree, space: self.space, ties: self.policy.rules.ties })
    }

    /// The entry that the rules pick next in this pass.
    #[inline]
    pub fn next_pick(&mut self) -> Option<Item> {
        loop {
            let item =
                self.frontier.peek(Ranking { tree: &self.tree, space: self.space, ties: self.policy.rules.ties })?;
            if self.tree[item.entry()].standing != Standing::Gone {
                return Some(item);
            }
            self.pop();
        }
    }

    /// Whether this entry would be thrown away if it were picked now.
    #[inline]
    pub fn would_discard(&self, id: EntryId) -> bool {
        let entry = &self.tree[id];
        entry.standing == Standing::Outdone || self.policy.rules.prune.picked && self.is_closed(entry.node)
    }

    /// Picks any entry of OPEN, whether or not it is the next.
    #[inline]
    pub fn take(&mut self, id: EntryId, observer: &mut impl Observer) -> Pick {
        let node = self.tree[id].node;
        let discarded = self.would_discard(id);
        self.picks += 1;
        self.remove(id);
        let kind = if discarded {
            PickKind::Discarded
        } else if self.is_goal(node) {
            self.solve(id);
            PickKind::Goal
        } else {
            self.close(id);
            self.expand(id, observer)
        };
        Pick { entry: id, node, kind }
    }

    #[inline]
    fn expand<O: Observer>(&mut self, id: EntryId, observer: &mut O) -> PickKind {
        let entry = self.tree[id];
        let at_limit =
            self.policy.bounding == Bounding::Depth && Cost::whole(entry.depth.into()) >= self.deepening.bound;
        if self.policy.deepens {
            self.deepening.note_pick(entry.node);
        }
        self.note_parent(id);
        self.first_child = self.tree.next_id();
        let lineage = self.tree.lineage(Some(id));
        match self.sieve.as_ref().filter(|_| !O::LISTENS).and_then(|it| Some((it, it.graph.links_from(entry.node)?))) {
            Some((sieve, links)) => {
                let mut left = sieve.sift(self.marks.dense(), entry.g, links);
                self.work += links.len() as u64;
                while left != 0 && self.status.is_none() {
                    self.offer(lineage, &entry, links.edge(left.trailing_zeros() as usize), false, observer);
                    left &= left - 1;
                }
            }
            None => self.offer_all(lineage, &entry, at_limit, observer),
        }
        if self.policy.rules.next_child == NextChild::First {
            self.frontier.turn_over((self.tree.next_id().0 - self.first_child.0) as usize);
        }
        if self.work > MOST_WORK || self.tree.next_id() > MOST_ENTRIES {
            self.stop(Limit::Size);
        }
        if at_limit { PickKind::AtDepthLimit } else { PickKind::Expanded }
    }

    #[inline(never)]
    fn offer_all(&mut self, lineage: Lineage, parent: &Entry, at_limit: bool, observer: &mut impl Observer) {
        let mut children = std::mem::take(&mut self.children);
        if !self.move_gen(parent.node, &mut children) {
            self.deepening.cut_short = true;
            if !at_limit {
                self.stop(Limit::Number);
            }
        }
        self.work += children.len() as u64;
        for &edge in &children {
            if self.status.is_some() {
                break;
            }
            self.offer(lineage, parent, edge, at_limit, observer);
        }
        self.children = children;
    }

    /// Makes the list a node's children in MoveGen's order. False if one is too large to hold.
    pub(super) fn move_gen(&self, node: State, children: &mut Vec<Edge>) -> bool {
        children.clear();
        let fits = self.space.move_gen(node, children).is_ok();
        self.policy.rules.children.arrange(children);
        fits
    }

    /// Puts a new entry on OPEN.
    #[inline(always)]
    pub(super) fn add(&mut self, node: State, g: Cost, lineage: Lineage) -> EntryId {
        let id = self.make_entry(node, g, lineage, Standing::Open);
        let rank = if self.policy.has_keys() { self.policy.weights.rank(g, self.weighed_h(node)) } else { Some(0) };
        if rank.is_none() || g.is_infinite() {
            self.stop(Limit::Number);
        }
        let item = Item::new(rank.unwrap_or(u64::MAX), id, node, self.first_child, &self.policy);
        self.frontier.push(item, Ranking { tree: &self.tree, space: self.space, ties: self.policy.rules.ties });
        self.marks.at(node)[OPEN] = id.0 + 1;
        self.open_count += 1;
        if self.policy.rules.goal_test == GoalTest::Generate && self.is_goal(node) {
            self.solve(id);
        }
        id
    }

    #[inline(always)]
    pub(super) fn make_entry(&mut self, node: State, g: Cost, lineage: Lineage, standing: Standing) -> EntryId {
        self.sieve.iter_mut().for_each(|sieve| sieve.note(node, g));
        self.tree.add(node, g, lineage, standing)
    }

    /// h, where the key has any use for it.
    #[inline]
    pub(super) fn weighed_h(&self, node: State) -> Cost {
        if !self.policy.weights.uses_h() {
            return Cost::ZERO;
        }
        self.sieve.as_ref().map_or_else(|| self.space.h(node), |sieve| sieve.graph.h(node)).unwrap_or_default()
    }

    #[inline(always)]
    fn is_goal(&self, node: State) -> bool {
        self.sieve.as_ref().map_or_else(|| self.space.is_goal(node), |sieve| sieve.graph.is_goal(node))
    }

    /// Takes an entry off OPEN.
    #[inline]
    pub(super) fn remove(&mut self, id: EntryId) {
        let entry = &mut self.tree[id];
        if std::mem::replace(&mut entry.standing, Standing::Gone) == Standing::Gone {
            return;
        }
        self.open_count -= 1;
        let mark = &mut self.marks.at(entry.node)[OPEN];
        if *mark == id.0 + 1 {
            *mark = 0;
            if self.has_copies {
                self.mark_open_entries();
            }
        }
    }

    #[inline]
    pub(super) fn close(&mut self, id: EntryId) {
        let node = self.tree[id].node;
        if std::mem::replace(&mut self.marks.at(node)[CLOSED], id.0 + 1) == 0 {
            self.closings.push(node);
            self.closed_count += 1;
        }
    }

    pub(super) fn unclose(&mut self, node: State) {
        if std::mem::take(&mut self.marks.at(node)[CLOSED]) != 0 {
            self.closed_count -= 1;
        }
    }

    fn solve(&mut self, goal: EntryId) {
        self.goal = Some(goal);
        self.status = Some(Status::Solved);
    }

    pub(super) fn stop(&mut self, limit: Limit) {
        self.status.get_or_insert(Status::Cutoff(limit));
    }
}

/// What can be seen of a search between steps.
impl<'a> Search<'a> {
    pub fn space(&self) -> &'a dyn Space {
        self.space
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// `None` until the search has ended.
    pub fn status(&self) -> Option<Status> {
        self.status
    }

    /// Whether `max-picks` allows no further pick.
    #[inline]
    pub fn is_out_of_picks(&self) -> bool {
        self.picks >= self.policy.rules.max_picks
    }

    /// The goal's entry, once the search is solved.
    pub fn goal(&self) -> Option<EntryId> {
        self.goal
    }

    /// Whether the latest expansion made this entry.
    pub fn is_newest_child(&self, id: EntryId) -> bool {
        id >= self.first_child
    }

    /// The key of an item, for a search that has keys.
    pub fn key(&self, item: Item) -> Option<Number> {
        self.policy.has_keys().then(|| self.policy.weights.key_of_rank(item.rank()))
    }

    pub fn open_count(&self) -> usize {
        self.open_count
    }

    /// OPEN in picking order.
    pub fn open(&mut self) -> Vec<Item> {
        let mut list = Vec::new();
        self.list_open(&mut list);
        list
    }

    /// [`Search::open`], into a list that can be used again.
    pub fn list_open(&mut self, list: &mut Vec<Item>) {
        let live = |item: &Item| self.tree[item.entry()].standing != Standing::Gone;
        self.frontier.list(list, live, Ranking { tree: &self.tree, space: self.space, ties: self.policy.rules.ties });
    }

    pub fn closed_count(&self) -> usize {
        self.closed_count
    }

    pub fn is_closed(&self, node: State) -> bool {
        self.closed_entry(node).is_some()
    }

    /// The entry that a closed node was last expanded or improved with.
    pub fn closed_entry(&self, node: State) -> Option<EntryId> {
        self.marks.get(node)[CLOSED].checked_sub(1).map(EntryId)
    }

    /// The node that joined CLOSED last.
    pub fn last_closed(&self) -> Option<State> {
        self.closings.last().copied()
    }

    /// CLOSED in closing order.
    pub fn closed(&mut self) -> Vec<State> {
        if self.closings.len() != self.closed_count {
            let mut seen = rustc_hash::FxHashSet::default();
            let kept = self.closings.iter().rev().filter(|&&node| self.is_closed(node) && seen.insert(node));
            self.closings = kept.copied().collect();
            self.closings.reverse();
        }
        self.closings.clone()
    }
}

impl Children {
    /// Puts children, given as listed, in this order.
    #[inline]
    pub fn arrange(self, children: &mut [Edge]) {
        match self {
            Children::Listed => {}
            Children::Alphabetical => children.sort_unstable_by_key(|edge| edge.to),
            Children::Reverse => children.sort_unstable_by_key(|edge| std::cmp::Reverse(edge.to)),
        }
    }
}
