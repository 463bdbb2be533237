//! The search tree: an entry under the entry that it came from.

use super::diagram::{Diagram, Link, Node};
use super::drawing::Drawing;
use super::marks::{Look, Marks, last_pass};
use super::{MOST_NODES, tidy};
use crate::search::{EntryId, GoalTest, Listed, PickKind, Policy, Row, Run};
use crate::space::{Space, State};

#[derive(Clone, Debug, Default)]
pub(super) struct SearchTree {
    diagram: Diagram,
    pub marks: Marks,
    /// Each node's entry, and its state.
    entries: Vec<(Option<EntryId>, State)>,
}

impl SearchTree {
    /// `None` if it is too large.
    pub fn after(space: &dyn Space, run: &Run, rows: &[Row]) -> Option<SearchTree> {
        let (pass, mut tree) = (last_pass(rows), SearchTree::default());
        let root = pass.first().and_then(|row| row.picks.first());
        tree.add(space, root.map(|root| root.id), root.map_or(space.start(), |root| root.node), None)?;
        tree.marks.looks.insert(0, Look::Open);
        let key_name = if run.algorithm.is_local() { "h" } else { Policy::of(run).key_name() };
        for (number, row) in (rows.len() - pass.len() + 1..).zip(pass) {
            for look in tree.marks.looks.values_mut() {
                *look = match *look {
                    Look::Pick => Look::Closed,
                    // Those that are still on OPEN are marked again below.
                    Look::Open if run.algorithm.is_local() => Look::Plain,
                    Look::Open => Look::Dropped,
                    other => other,
                };
            }
            for pick in &row.picks {
                let node = tree.list(space, pick, key_name)?;
                tree.diagram.nodes[node].number = Some(number);
                tree.marks.looks.insert(node, if row.kind == PickKind::Discarded { Look::Dropped } else { Look::Pick });
            }
            // Offers come in the order that the children were made, and include gains passed on through CLOSED.
            for offer in row.offers.iter().filter(|offer| offer.entry.is_some()) {
                let is_its_parent =
                    |&node: &usize| tree.entries[node].1 == offer.parent && tree.marks.look(node) != Look::Dropped;
                let parent = tree.find(row.picks.first().filter(|pick| pick.node == offer.parent).map(|pick| pick.id));
                let parent = parent.or_else(|| (0..tree.entries.len()).rfind(is_its_parent));
                let node = tree.add(space, offer.entry, offer.node, parent)?;
                tree.marks.looks.insert(node, if offer.fate.is_kept() { Look::Dropped } else { Look::Closed });
            }
            for entry in &row.open {
                let node = tree.list(space, entry, key_name)?;
                tree.marks.looks.insert(node, Look::Open);
            }
        }
        let goal = pass.last().and_then(|row| {
            let is_tested_early = run.rules.goal_test == GoalTest::Generate && !run.algorithm.is_local();
            let tested = if is_tested_early { &row.open } else { &row.picks };
            tested.iter().find(|entry| space.is_goal(entry.node))
        });
        let mut node = tree.find(goal.map(|goal| goal.id));
        while let Some(link) = tree.diagram.links.iter().find(|link| Some(link.to) == node) {
            tree.marks.steps.insert((link.from, link.to));
            node = Some(link.from);
        }
        Some(tree)
    }

    fn find(&self, entry: Option<EntryId>) -> Option<usize> {
        self.entries.iter().position(|known| entry.is_some() && known.0 == entry)
    }

    fn add(&mut self, space: &dyn Space, entry: Option<EntryId>, state: State, parent: Option<usize>) -> Option<usize> {
        let node = Some(self.entries.len()).filter(|&node| node < MOST_NODES)?;
        self.entries.push((entry, state));
        self.diagram.nodes.push(Node { name: space.label(state), is_goal: space.is_goal(state), ..Node::default() });
        self.diagram.links.extend(parent.map(|from| Link { from, to: node, label: None, is_one_way: false }));
        Some(node)
    }

    /// The node of an entry that a row lists, with its key beside it.
    fn list(&mut self, space: &dyn Space, entry: &Listed, key_name: &str) -> Option<usize> {
        let node = match self.find(Some(entry.id)) {
            Some(node) => node,
            None => self.add(space, Some(entry.id), entry.node, self.find(entry.parent_id))?,
        };
        self.diagram.nodes[node].note = entry.key.map(|key| format!("{key_name}={key}"));
        Some(node)
    }

    pub fn draw(&self) -> Option<Drawing> {
        let plan = self.diagram.plan(&tidy::layout(&self.diagram, 0)?)?;
        Some(Drawing::new(self.diagram.shapes(&plan, &self.marks)))
    }
}
