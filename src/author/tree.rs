//! Trees, lettered level by level, with several leaves as goals.

use super::dice::Dice;
use super::plan::Plan;
use super::sketch::{Node, Sketch};
use super::{Candidate, Want};
use crate::space::World;

const LEAF_GAP: i32 = 4;
const LEVEL_GAP: i32 = 4;

#[derive(Clone)]
pub struct Tree(Sketch);

impl Tree {
    fn children(&self, node: usize) -> Vec<usize> {
        self.0.links.iter().filter(|link| link.from == node).map(|link| link.to).collect()
    }

    /// Sets the leaves side by side from `*next` on, and each parent midway over its children.
    fn place(&mut self, node: usize, y: i32, next: &mut i32) -> i32 {
        let below: Vec<i32> =
            self.children(node).into_iter().map(|child| self.place(child, y - LEVEL_GAP, next)).collect();
        let x = match below[..] {
            [] => std::mem::replace(next, *next + LEAF_GAP),
            [only] => only,
            [first, .., last] => (first + last) / 2,
        };
        self.0.nodes[node].at = (x, y);
        x
    }
}

impl Candidate for Tree {
    fn draw(plan: &Plan, dice: &mut Dice) -> Option<Tree> {
        // G looks like a goal, so it is used last, and is then made one.
        let names = b"S".iter().chain(b"ABCDEFHIJKLMNOPQRTUVWXYZG").take(plan.nodes);
        let nodes = names.map(|&name| Node { name, at: (0, 0), is_goal: false, h: 0 });
        let mut tree = Tree(Sketch::new(plan, nodes.collect()));
        let mut parent = 0;
        while tree.0.links.len() + 1 < plan.nodes {
            if parent > tree.0.links.len() {
                return None;
            }
            let children = if parent == 0 { dice.pick(&[2, 2, 3]) } else { dice.pick(&[0, 1, 2, 2, 2, 3]) };
            for child in (tree.0.links.len() + 1..plan.nodes).take(children) {
                let link = tree.0.link(parent, child, dice);
                tree.0.links.push(link);
            }
            parent += 1;
        }
        tree.place(0, 0, &mut 0);
        let mut leaves: Vec<usize> = (1..plan.nodes).filter(|&node| tree.children(node).is_empty()).collect();
        dice.shuffle(&mut leaves);
        let last = plan.nodes - 1;
        leaves.sort_by_key(|&leaf| !(leaf == last && tree.0.nodes[last].name == b'G'));
        for &goal in leaves.get(..if plan.needs(Want::Disagree) { 3 } else { 2 })? {
            tree.0.nodes[goal].is_goal = true;
        }
        tree.0.estimate(plan, dice);
        Some(tree)
    }

    fn changed(&self, plan: &Plan, dice: &mut Dice) -> Option<Tree> {
        let mut next = self.clone();
        let [a, b] = [(); 2].map(|()| 1 + dice.below(plan.nodes - 1));
        let (first, second) = (self.0.nodes[a], self.0.nodes[b]);
        match dice.below(8) {
            // Lettered in order, a tree with an admissible h leads A* and B&B to the same one of its cheapest goals.
            0 if plan.needs(Want::Disagree) && plan.needs(Want::Admissible) => {
                (next.0.nodes[a].name, next.0.nodes[b].name) = (second.name, first.name);
            }
            1..=3 if first.is_goal && self.children(b).is_empty() => {
                next.0.nodes[a] = Node { name: first.name, at: first.at, ..second };
                next.0.nodes[b] = Node { name: second.name, at: second.at, ..first };
            }
            _ => return next.0.nudge(dice).then_some(next),
        }
        next.0.nodes.iter().all(|node| node.name != b'G' || node.is_goal).then_some(next)
    }

    fn world(&self) -> World {
        World::Graph(self.0.graph())
    }
}
