//! The engine's rows as a table, with why each child was added, replaced or dropped.

use super::Table;
use super::words::{self, fault};
use crate::search::{Listed, PickKind, Policy, Row, Run};
use crate::space::Space;

pub struct RowWriter<'a> {
    pub space: &'a dyn Space,
    pub run: &'a Run,
    /// How many entries of a list to show.
    pub most_entries: usize,
}

impl RowWriter<'_> {
    /// An empty table with the columns that this run has.
    pub fn table(&self) -> Table {
        let open = match Policy::of(self.run) {
            _ if self.run.algorithm.is_local() => {
                return Table { ends_in_remarks: true, ..Table::new(["Step", "Pick", "Candidates (h)", "Why"]) };
            }
            policy if policy.has_keys() => format!("OPEN ({})", policy.key_name()),
            _ => "OPEN".to_string(),
        };
        Table { ends_in_remarks: true, ..Table::new(["Step", "Pick", &open, "CLOSED", "Parents", "Why"]) }
    }

    /// The cells of row `number`.
    pub fn cells(&self, number: usize, row: &Row) -> Vec<String> {
        let mut cells = vec![number.to_string(), self.picks(row), self.open(&row.open)];
        if !self.run.algorithm.is_local() {
            let parents: Vec<_> = row.offers.iter().filter(|offer| offer.entry.is_some()).collect();
            // A gain that is passed on can reach one node twice, and the last way stands.
            let last_way: rustc_hash::FxHashMap<_, _> = parents.iter().map(|offer| (offer.node, offer.entry)).collect();
            let parents: Vec<_> = parents.into_iter().filter(|offer| last_way[&offer.node] == offer.entry).collect();
            let parents = parents
                .iter()
                .map(|offer| format!("{}←{}", self.space.label(offer.node), self.space.label(offer.parent)));
            cells.extend([
                words::nodes(self.space, &row.closed, self.most_entries),
                words::list(parents, self.most_entries),
            ]);
        }
        cells.push(self.why(row));
        cells
    }

    pub fn picks(&self, row: &Row) -> String {
        words::list(row.picks.iter().map(|pick| self.space.label(pick.node)), self.most_entries)
    }

    pub fn open(&self, open: &[Listed]) -> String {
        let entry = |entry: &Listed| {
            format!("{}{}", self.space.label(entry.node), entry.key.map_or(String::new(), |key| format!("({key})")))
        };
        words::list(open.iter().map(entry), self.most_entries)
    }

    pub fn why(&self, row: &Row) -> String {
        match row.kind {
            PickKind::Goal => "The goal is picked, so the search stops.".to_string(),
            PickKind::Discarded if self.run.rules.prune.picked => "Discarded: it is already on CLOSED.".to_string(),
            PickKind::Discarded => "Discarded: a cheaper entry has taken its place.".to_string(),
            PickKind::AtDepthLimit => "It is at the depth limit, so it gets no children.".to_string(),
            PickKind::Expanded if self.run.algorithm.is_local() => {
                match row.open.first().and_then(|best| best.key).zip(row.picks.iter().filter_map(|pick| pick.key).min())
                {
                    Some((best, present)) if best < present => format!("The best h falls from {present} to {best}."),
                    Some((best, present)) => {
                        format!("The best candidate has h = {best}, which is not below {present}.")
                    }
                    None => "There are no candidates.".to_string(),
                }
            }
            PickKind::Expanded if row.offers.is_empty() => "It has no children.".to_string(),
            PickKind::Expanded => {
                let offers: Vec<String> = row
                    .offers
                    .iter()
                    .take(self.most_entries)
                    .map(|offer| fault::offer(self.space, self.run, offer))
                    .collect();
                format!("{}{}", offers.join(". "), if row.offers.len() > offers.len() { ". …" } else { "." })
            }
        }
    }

    /// Whether any list of the row is cut short.
    pub fn cuts(&self, row: &Row) -> bool {
        row.open.len().max(row.closed.len()).max(row.offers.len()) > self.most_entries
    }
}
