//! Why a row is wrong, in the exercise's own numbers.

use super::{MOST_ENTRIES, and, capitalised, nodes, rules};
use crate::check::{Column, Facts, Fault, Mistake, Quantity, Unshown, label};
use crate::number::{Cost, Number};
use crate::search::{Algorithm, Discipline, Fate, Offer, Policy, Run, Setting, Ties};
use crate::space::{Space, State};

/// The kind of mistake, which gives nothing away.
pub fn kind(mistake: &Mistake) -> String {
    let list = super::column(mistake.column);
    match &mistake.fault {
        Fault::NoSuchNode { .. } => "A name here is not a node.".to_string(),
        Fault::NotNext { .. } | Fault::Layer { .. } => "The pick is not the one that comes next.".to_string(),
        Fault::NotOnOpen { .. } => "The pick is not on OPEN.".to_string(),
        Fault::AfterTheEnd { .. } | Fault::NoLower { .. } => {
            "The search has already ended before this row.".to_string()
        }
        Fault::PassNotFinished { .. } => "A new pass begins too early.".to_string(),
        Fault::Bound { .. } => "The bound of this pass is wrong.".to_string(),
        Fault::Initial => "The lists before the first pick are wrong.".to_string(),
        Fault::NotAsLeft => format!("{list} before the pick is wrong."),
        Fault::Missing { .. } | Fault::NotClosed { .. } => format!("Something is missing from {list}."),
        Fault::Extra { .. } | Fault::WronglyClosed { .. } | Fault::NoEntry { .. } => {
            format!("Something on {list} does not belong there.")
        }
        Fault::Figure { .. } | Fault::Arithmetic { .. } => "A number is wrong.".to_string(),
        Fault::Parent { .. } => "A parent is wrong.".to_string(),
        Fault::Path { .. } => "The path of an entry is wrong.".to_string(),
        Fault::Order { .. } => "OPEN has the same nodes, in a different order.".to_string(),
        Fault::NotShown(_) => "Some of the working that the question asks for is not shown.".to_string(),
    }
}

pub fn no_such_node(name: &str, nearest: Option<&String>) -> String {
    format!(
        "There is no node called {}.{}",
        super::brief(name),
        nearest.map_or(String::new(), |nearest| format!(" Did you mean {nearest}?"))
    )
}

/// What the rules made of a child, as a key's remarks say it: `D: 9 replaces 12`.
pub fn offer(space: &dyn Space, run: &Run, offer: &Offer) -> String {
    let (node, g) = (label(space, offer.node), offer.g);
    let compared = |old: Cost| match run.algorithm.improves_paths() {
        true if g >= old => format!(", and g = {g} does not beat {old}"),
        true => format!(", and these rules ignore the lower g = {g}"),
        false => String::new(),
    };
    match offer.fate {
        Fate::Added => format!(
            "{node} is added{}",
            Words { space, run }.sum(offer).map_or(String::new(), |sum| format!(" with {sum}"))
        ),
        Fate::Replaced(old) => format!("{node} is replaced: g = {g} beats {old}"),
        Fate::AddedBeside(old) => format!("{node} is added again: g = {g} beats {old}"),
        Fate::Reopened(old) => format!("{node} is reopened: g = {g} beats {old}"),
        Fate::Propagated(old) => format!("{node} stays closed with g = {g}, down from {old}, and passes the gain on"),
        Fate::OnOpen(old) => format!("{node} is dropped: it is on OPEN{}", compared(old)),
        Fate::OnClosed(old) if g >= old => format!("{node} is dropped: it is on CLOSED"),
        Fate::OnClosed(old) => format!("{node} is dropped: it is on CLOSED{}", compared(old)),
        Fate::OnPath => format!("{node} is dropped: it is on its own path"),
        Fate::OverBound => {
            format!("{node} is dropped: f = {} is over the bound", g.plus(space.h(offer.node).unwrap_or_default()))
        }
        Fate::TooDeep => format!("{node} is beyond the depth limit"),
    }
}

/// Why the row is wrong.
pub fn reason(space: &dyn Space, run: &Run, mistake: &Mistake) -> String {
    Words { space, run }.reason(mistake)
}

struct Words<'a> {
    space: &'a dyn Space,
    run: &'a Run,
}

impl Words<'_> {
    fn name(&self, node: State) -> String {
        label(self.space, node)
    }

    fn reason(&self, mistake: &Mistake) -> String {
        let pick = mistake.pick.map_or("this row's pick".to_string(), |pick| self.name(pick));
        match &mistake.fault {
            Fault::NoSuchNode { name, nearest } => no_such_node(name, nearest.as_ref()),
            Fault::NotNext { picked, next } => self.not_next(picked, next),
            Fault::NotOnOpen { node, is_closed, next } => {
                let next = next.map_or("OPEN is empty".to_string(), |next| format!("The next pick is {}", self.name(next.node)));
                format!("{} is not on OPEN{}, so it cannot be picked. {next}.", self.name(*node), if *is_closed { ": it is already closed" } else { "" })
            }
            Fault::AfterTheEnd { goal: Some(goal) } => format!("The search ends at the goal {}, so there is no further row.", self.name(*goal)),
            Fault::AfterTheEnd { goal: None } => "The search has ended without a goal, so there is no further row.".to_string(),
            Fault::PassNotFinished { next } => format!("The pass before is not over: {} is still on OPEN.", self.name(next.node)),
            Fault::Bound { written, right } => {
                let rule = match self.run.algorithm {
                    Algorithm::IdaStar => " The first bound is the start's h, and each next one is the lowest f that was over.",
                    Algorithm::Dfid => " The passes go 0, 1, 2 and so on, with the start at depth 0.",
                    _ => "",
                };
                format!("The bound here is {right}, not {written}.{rule}")
            }
            Fault::Initial => format!("Before the first pick, OPEN holds only {} and CLOSED is empty.", self.name(self.space.start())),
            Fault::NotAsLeft => format!("Before this pick, {} is just as the step above left it. Here it differs.", super::column(mistake.column)),
            Fault::Missing { entry, offer } => self.missing(entry, offer.as_ref(), &pick),
            Fault::Extra { node, .. } if mistake.column == Column::Children => format!("{} is not a child of {pick}.", self.name(*node)),
            Fault::Extra { node, is_the_pick, is_closed, kept, offer } => self.extra(*node, (*is_the_pick, *is_closed), kept.as_ref(), offer.as_ref(), &pick),
            Fault::Figure { entry, quantity, written, offer } => self.figure(entry, *quantity, *written) + &self.met(entry, offer.as_ref()),
            Fault::Arithmetic { node, sum } => {
                let terms: Vec<String> = sum.terms.iter().take(12).map(Number::to_string).collect();
                format!("For {}, {} makes {}, not {}.", self.name(*node), terms.join(" + "), sum.of_terms(), sum.total())
            }
            Fault::Parent { entry, written, offer } => {
                let named = |parent: &Option<State>| parent.map_or("nil".to_string(), |parent| self.name(parent));
                format!("The parent of {} is {}, not {}.{}", self.name(entry.node), named(&entry.parent), named(written), self.met(entry, offer.as_ref()))
            }
            Fault::Path { entry, right, offer } => format!("The path to {} is {}.{}", self.name(entry.node), nodes(self.space, right, MOST_ENTRIES), self.met(entry, offer.as_ref())),
            Fault::Order { first, second, first_is_new, second_is_new } => self.order(first, second, (*first_is_new, *second_is_new)),
            Fault::NotShown(Unshown::Key) => format!("This question asks for the working: give each entry its {}, as in A(7).", Policy::of(self.run).key_name()),
            Fault::NotShown(Unshown::Closed) => "This question asks for the working: show CLOSED in every row.".to_string(),
            Fault::NotShown(Unshown::Parents) => "This question asks for the working: give each new entry its parent, as in (A,S) or in a Parents column.".to_string(),
            Fault::NotClosed { node, is_the_pick: true } => format!("{} has just been picked, so it goes on CLOSED.", self.name(*node)),
            Fault::NotClosed { node, .. } => format!("{} was closed earlier, and stays on CLOSED.", self.name(*node)),
            Fault::WronglyClosed { node, offer: Some(found @ Offer { fate: Fate::Reopened(_), .. }), .. } => format!("{}. So {} leaves CLOSED.", offer(self.space, self.run, found), self.name(*node)),
            Fault::WronglyClosed { node, is_on_open: true, .. } => format!("{} is still waiting on OPEN. A node joins CLOSED only when it is picked.", self.name(*node)),
            Fault::WronglyClosed { node, .. } => format!("{} does not join CLOSED here. A node joins it only when it is picked.", self.name(*node)),
            Fault::NoEntry { node } => format!("{} has not been reached yet, so it has no parent.", self.name(*node)),
            Fault::NoLower { best: None, present } => format!("{} has no neighbours, so the search is stuck there.", self.name(present.node)),
            Fault::NoLower { best: Some(best), present } => {
                format!("The best candidate, {}, has h = {}, which is not lower than the {} of {}. The search is stuck there.", self.name(best.node), h(best), h(present), self.name(present.node))
            }
            Fault::Layer { right } => {
                let layer: Vec<String> = right.iter().map(|entry| format!("{} (h = {})", self.name(entry.node), h(entry))).collect();
                format!("The lowest h among the candidates, with ties by label, gives {}.", and(&layer))
            }
        }
    }

    fn not_next(&self, picked: &Facts, next: &Facts) -> String {
        let (yours, right, policy) = (self.name(picked.node), self.name(next.node), Policy::of(self.run));
        let [yours, right] = [(yours, picked), (right, next)].map(|(name, facts)| {
            match facts.parent.filter(|_| picked.node == next.node) {
                Some(parent) => format!("{name} by way of {}", self.name(parent)),
                None => name,
            }
        });
        let letter = policy.key_name();
        match (picked.key.zip(next.key), policy.discipline) {
            (Some((a, b)), _) if a == b => {
                let ties = if self.run.rules.ties == Ties::Any { Ties::Label } else { self.run.rules.ties };
                format!(
                    "{right} and {yours} both have {letter} = {a}. {}, so {right} is picked first.",
                    capitalised(&rules::setting(Setting::Ties(ties)))
                )
            }
            (Some((a, b)), _) => format!(
                "{right} has {letter} = {b}, which is lower than the {a} of {yours}. {} picks the lowest {letter}, so {right} is next.",
                self.run.algorithm.name()
            ),
            (None, Discipline::Queue) => format!(
                "{right} has waited longest on OPEN. A queue picks its oldest entry, so {right} comes before {yours}."
            ),
            (None, _) => format!("{right} is on top of the stack, so it is picked before {yours}."),
        }
    }

    /// How a child's key comes about: `f = 7 + 2 = 9`.
    fn sum(&self, offer: &Offer) -> Option<String> {
        let policy = Policy::of(self.run);
        let h = Number::from(self.space.h(offer.node).unwrap_or_default());
        match policy.key_name() {
            "f" => Some(format!(
                "f = {} + {} = {}",
                offer.g,
                policy.weights.share_of_h(h),
                policy.weights.key(offer.g.into(), h)
            )),
            "g" if policy.has_keys() => Some(format!("g = {} + {} = {}", offer.parent_g, offer.edge, offer.g)),
            "h" => Some(format!("h = {h}")),
            _ => None,
        }
    }

    fn missing(&self, entry: &Facts, found: Option<&Offer>, pick: &str) -> String {
        let node = self.name(entry.node);
        match found {
            Some(found @ Offer { fate: Fate::Added, .. }) => {
                let sum = self.sum(found).map_or(String::new(), |sum| format!(" with {sum}"));
                format!("{node} is missing. It is a child of {}, and is added{sum}.", self.name(found.parent))
            }
            Some(found) => format!(
                "{node} is missing. By way of {}, {}.",
                self.name(found.parent),
                offer(self.space, self.run, found)
            ),
            None if self.run.algorithm.is_local() => format!(
                "{node} is missing. It is a neighbour of {}, and every neighbour is a candidate.",
                entry.parent.map_or(pick.to_string(), |parent| self.name(parent))
            ),
            None => format!("{node} is missing. It was added earlier, and stays until it is picked."),
        }
    }

    fn extra(
        &self,
        node: State,
        (is_the_pick, is_closed): (bool, bool),
        kept: Option<&Facts>,
        found: Option<&Offer>,
        pick: &str,
    ) -> String {
        let name = self.name(node);
        match (found, kept) {
            (Some(found @ Offer { fate: Fate::Replaced(_), .. }), _) => format!(
                "{}. The dearer entry goes, so {name} is on OPEN only once.",
                offer(self.space, self.run, found)
            ),
            (Some(found), _) if !found.fate.is_kept() => {
                format!("Among the children of {}, {}.", self.name(found.parent), offer(self.space, self.run, found))
            }
            (_, Some(_)) => format!("{name} is listed more often than it is on OPEN."),
            _ if is_the_pick => format!("{name} has just been picked, so it leaves OPEN."),
            _ if is_closed => format!("{name} was picked earlier and is on CLOSED, so it is not on OPEN."),
            _ if self.run.algorithm.is_local() => {
                format!("{name} is not a neighbour of this row's layer, so it is no candidate.")
            }
            _ => format!("{name} is not on OPEN here: it was not there before, and {pick} does not add it."),
        }
    }

    fn figure(&self, entry: &Facts, quantity: Quantity, written: Number) -> String {
        let (node, policy) = (self.name(entry.node), Policy::of(self.run));
        let from_the_parent = || Cost::from_millionths(entry.g.millionths().saturating_sub(entry.edge.millionths()));
        let g = match entry.parent {
            Some(parent) if parent == self.space.start() && entry.depth == 1 => format!("g({node}) = {}", entry.g),
            Some(parent) => format!(
                "g({node}) = g({}) + {} = {} + {} = {}",
                self.name(parent),
                entry.edge,
                from_the_parent(),
                entry.edge,
                entry.g
            ),
            None => format!("g({node}) = 0"),
        };
        let h_share = policy.weights.share_of_h(entry.h.unwrap_or_default().into());
        match (quantity, policy.key_name()) {
            (Quantity::Depth, _) => format!("{node} is at depth {}, not {written}.", entry.depth),
            (Quantity::H, _) | (Quantity::F | Quantity::Key, "h") => {
                format!("h({node}) is {}, not {written}.", h(entry))
            }
            (Quantity::G, _) | (Quantity::F | Quantity::Key, "g") => format!("{g}, not {written}."),
            _ => format!(
                "For {node}, {} = {} + {h_share} = {}, not {written}. Here {g}.",
                rules::key(self.run),
                entry.g,
                h_share.plus(entry.g.into())
            ),
        }
    }

    /// What this row did to an entry that was there before.
    fn met(&self, entry: &Facts, found: Option<&Offer>) -> String {
        let Some(found) = found else { return String::new() };
        let (parent, g) = (self.name(found.parent), found.g);
        match found.fate {
            Fate::Replaced(old) | Fate::Reopened(old) => format!(
                " The way through {parent} costs {g}, which beats {old}, so the entry takes the new g and the new parent."
            ),
            Fate::OnOpen(old) if self.run.algorithm.improves_paths() && g >= old => {
                format!(" The way through {parent} costs {g}, which does not beat {old}, so the entry stays as it was.")
            }
            Fate::OnOpen(_) => format!(
                " {} was already on OPEN, so meeting it again from {parent} changes nothing.",
                self.name(entry.node)
            ),
            _ => String::new(),
        }
    }

    fn order(&self, first: &Facts, second: &Facts, is_new: (bool, bool)) -> String {
        let (a, b, rules) = (self.name(first.node), self.name(second.node), self.run.rules);
        let is_a_queue = Policy::of(self.run).discipline == Discipline::Queue;
        let why = match is_new {
            (true, true) if is_a_queue => capitalised(&rules::setting(Setting::Children(rules.children))),
            (true, true) => format!(
                "{}, and {}",
                capitalised(&rules::setting(Setting::Children(rules.children))),
                rules::setting(Setting::NextChild(rules.next_child))
            ),
            (false, true) => "In a queue, new children join at the back".to_string(),
            (true, false) => "In a stack, new children go on top".to_string(),
            (false, false) => "Entries keep their places while they wait".to_string(),
        };
        format!("Same nodes, different order. {why}, so {a} is picked before {b}.")
    }
}

fn h(entry: &Facts) -> Cost {
    entry.h.unwrap_or_default()
}
