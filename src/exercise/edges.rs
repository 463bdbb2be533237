//! Reads `edges` and `neighbours` into edges between names.

use rustc_hash::FxHashSet;

use super::draft::{Draft, Faults};
use super::key::Key;
use crate::number::Cost;
use crate::syntax::Piece;
use crate::syntax::{Pair, Rule, items, parse};

const EXAMPLE: &str = "`S - A 3` goes both ways and `S -> A 3` one way, with commas between edges. A name with a space or a dash is written in \"quotes\".";

pub(super) struct WrittenEdge<'a> {
    pub at: Piece<'a>,
    pub from: &'a str,
    /// Empty while `from` holds both names, as in `SB 7`.
    pub to: &'a str,
    pub cost: Option<Cost>,
    pub two_way: bool,
    pub needs: Vec<&'a str>,
}

/// The edges in the order listed, and the names of all the nodes. `other_names` help to split `SB`.
pub(super) fn read<'a>(
    draft: &Draft<'a>,
    other_names: impl Fn() -> Vec<&'a str>,
    faults: &mut Faults,
) -> (Vec<WrittenEdge<'a>>, FxHashSet<&'a str>) {
    let (mut edges, mut names) = (Vec::new(), FxHashSet::default());
    for section in &draft.sections {
        for &piece in &section.pieces {
            match section.key {
                Key::Edges => read_list(piece, Rule::edge_item, "", &mut edges, faults),
                Key::Neighbours => match parse(Rule::neighbour_row, piece.text)
                    .and_then(|mut row| row.next().zip(row.find(|part| part.as_rule() == Rule::neighbour_list)))
                {
                    Some((node, list)) => {
                        names.insert(node.as_str());
                        read_list(piece.part(list.as_str()), Rule::neighbour_item, node.as_str(), &mut edges, faults);
                    }
                    None => faults.junk(piece, "a node and its neighbours", "Write them as `S: A(3), B(4)`."),
                },
                _ => {}
            }
        }
    }
    names.extend(edges.iter().filter(|edge| !edge.to.is_empty()).flat_map(|edge| [edge.from, edge.to]));
    if edges.iter().any(|edge| edge.to.is_empty()) {
        let known: FxHashSet<&str> = names.iter().copied().chain(other_names()).collect();
        edges.retain_mut(|edge| !edge.to.is_empty() || split(edge, &known, faults));
        names.extend(edges.iter().flat_map(|edge| [edge.from, edge.to]));
    }
    if let Some(priced) = edges.iter().find(|edge| edge.cost.is_some()) {
        for edge in edges.iter().filter(|edge| edge.cost.is_none()) {
            let hint = || {
                format!(
                    "Give it one, as on line {}. Only where no edge has a cost does each count as 1.",
                    priced.at.line.number
                )
            };
            faults
                .add(|| edge.at.error(format!("The edge from {} to {} has no cost.", edge.from, edge.to)).hint(hint()));
        }
    }
    (edges, names)
}

/// Reads a list of edges, or of the neighbours of `from`.
fn read_list<'a>(list: Piece<'a>, rule: Rule, from: &'a str, edges: &mut Vec<WrittenEdge<'a>>, faults: &mut Faults) {
    for item in items(rule, list.text) {
        let at = list.part(item.as_str().trim_end_matches([',', ';', ' ']));
        match item.as_rule() {
            Rule::junk if from.is_empty() => faults.junk(at, "an edge", EXAMPLE),
            Rule::junk => faults.junk(at, "a neighbour", "Write them as `S: A(3), B(4)`."),
            Rule::no_neighbours => {}
            _ => edges.push(edge(at, item, from, faults)),
        }
    }
}

fn edge<'a>(at: Piece<'a>, item: Pair<'a>, from: &'a str, faults: &mut Faults) -> WrittenEdge<'a> {
    let mut edge = WrittenEdge { at, from, to: "", cost: None, two_way: from.is_empty(), needs: Vec::new() };
    let mut backward = false;
    for part in item.into_inner() {
        match part.as_rule() {
            Rule::bare_name | Rule::quoted_text if edge.from.is_empty() => edge.from = part.as_str(),
            Rule::bare_name | Rule::quoted_text => edge.to = part.as_str(),
            Rule::number => edge.cost = Some(faults.amount(at.part(part.as_str()), "An edge's cost", true)),
            Rule::needs => edge.needs = part.into_inner().map(|thing| thing.as_str()).collect(),
            rule @ (Rule::one_way | Rule::backward) if edge.to.is_empty() => {
                (edge.two_way, backward) = (false, rule == Rule::backward)
            }
            _ => {}
        }
    }
    if backward {
        std::mem::swap(&mut edge.from, &mut edge.to);
    }
    edge
}

/// Splits `SB` where that names just one pair of nodes.
fn split(edge: &mut WrittenEdge, known: &FxHashSet<&str>, faults: &mut Faults) -> bool {
    let word = edge.from;
    let is_two_letters = word.chars().count() == 2 && word.chars().all(char::is_alphabetic) && !known.contains(word);
    let splits = word.char_indices().skip(1).take(64).map(|(at, _)| word.split_at(at));
    match splits.filter(|(from, to)| is_two_letters || known.contains(from) && known.contains(to)).collect::<Vec<_>>()[..]
    {
        [pair] => {
            (edge.from, edge.to) = pair;
            return true;
        }
        [] => faults.junk(edge.at, "an edge", EXAMPLE),
        [(a, b), (c, d), ..] => faults.add(|| {
            edge.at
                .error(format!("`{word}` could be {a} - {b} or {c} - {d}."))
                .hint("Put a dash between the two names.")
        }),
    }
    false
}
