//! Three jugs that each hold under ten, and a goal that some pouring reaches.

use super::Candidate;
use super::dice::Dice;
use super::plan::Plan;
use crate::space::{Jugs, World};

/// Shares out `water` at random.
fn share(water: u32, sizes: &[u32], dice: &mut Dice) -> Option<Vec<u32>> {
    let [b, c] = [sizes[1], sizes[2]].map(|size| dice.between(0, size as i32) as u32);
    water.checked_sub(b + c).filter(|&a| a <= sizes[0]).map(|a| vec![a, b, c])
}

fn with_a_goal(jugs: &Jugs, dice: &mut Dice) -> Option<Jugs> {
    let goal = (0..8).find_map(|_| share(jugs.start.iter().sum(), &jugs.sizes, dice))?;
    Some(Jugs { goals: vec![goal.into_iter().map(Some).collect()], ..jugs.clone() })
}

impl Candidate for Jugs {
    fn draw(_: &Plan, dice: &mut Dice) -> Option<Jugs> {
        let a = dice.between(5, 9);
        let b = dice.between(3, a - 1);
        let sizes = [a, b, dice.between(2, b - 1)].map(|size| size as u32).to_vec();
        let water = dice.between(b + 1, a + b - 1) as u32;
        let start = (0..8).find_map(|_| share(water, &sizes, dice))?;
        with_a_goal(&Jugs { sizes, start, goals: Vec::new(), tap: false }, dice)
    }

    /// Few goals suit any one start, so the start is soon given up too.
    fn changed(&self, plan: &Plan, dice: &mut Dice) -> Option<Jugs> {
        if dice.one_in(2) { Jugs::draw(plan, dice) } else { with_a_goal(self, dice) }
    }

    fn world(&self) -> World {
        World::Jugs(self.clone())
    }
}
