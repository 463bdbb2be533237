//! The verdict on h, with what proves it.

use super::KeyWriter;
use crate::exercise::Ask;
use crate::report::words::{self, MOST_ENTRIES, question, slip};
use crate::report::{Block, Style, Table, Text};
use crate::space::Space;

impl KeyWriter<'_> {
    pub(super) fn heuristic(&mut self, space: &dyn Space) {
        let Some(truth) = self.part.truth() else { return };
        let most = self.options.most_entries();
        self.blocks.push(Block::heading(2, "The heuristic"));
        let states = if truth.complete && !self.options.no_trace { truth.states() } else { Vec::new() };
        // A space too large to list is summed up by its witnesses.
        if !states.is_empty() && (states.len() <= MOST_ENTRIES || self.options.full) {
            let mut table = Table::new(["Node", "h", "True cost", "Cheapest way to a goal"]);
            for node in states {
                let (h, cost) = (space.h(node), truth.cost(node).unwrap_or_default());
                let route: Vec<_> = truth.route(node).into_iter().flatten().take(MOST_ENTRIES + 1).collect();
                let h = Text::styled(
                    h.map_or("-".to_string(), |h| h.to_string()),
                    if h > Some(cost) { Style::Bad } else { Style::Plain },
                );
                table.row([
                    space.label(node).into(),
                    h,
                    cost.to_string().into(),
                    words::nodes(space, &route, MOST_ENTRIES).into(),
                ]);
            }
            self.blocks.push(Block::Table(table));
            self.set_apart(self.blocks.len() - 1);
        }
        for ask in [Ask::Admissible { needs_witness: false }, Ask::Consistent] {
            self.answers(&self.asked_or_not(ask.clone()));
            let (verdict, found) = if ask == Ask::Consistent {
                (truth.consistent(), truth.breaches.len())
            } else {
                (truth.admissible(), truth.witnesses.len())
            };
            let reasons: Vec<String> = match verdict {
                None if truth.complete => vec!["Some nodes have no h, so this cannot be settled.".to_string()],
                None => vec![
                    "The space has over 1,000,000 states, and nothing among those surveyed tells against h."
                        .to_string(),
                ],
                Some(false) if ask == Ask::Consistent && found > 0 => {
                    // The answer itself gives the first.
                    let others = truth.breaches.iter().take(most).skip(1);
                    others.map(|breach| format!("Also {}.", question::breach(space, breach))).collect()
                }
                Some(false) if found > 0 => {
                    truth.witnesses.iter().take(most).map(|witness| question::proof(self.part, witness)).collect()
                }
                Some(_) => vec![slip::why(self.part, space, &ask)],
            };
            self.was_cut |= found > most;
            let more = (found > most).then(|| format!("… and {} more.", found - most));
            let reasons: Vec<String> = reasons.into_iter().chain(more).collect();
            self.blocks.extend((!reasons.is_empty()).then(|| Block::aside(reasons)));
        }
    }
}
