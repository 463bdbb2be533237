//! A path, an order or the children of a state, as a list of nodes.

use std::rc::Rc;

use super::value::{Value, vetted};
use crate::check::context::Context;
use crate::check::entries::Entries;
use crate::check::seen::is_unknown;
use crate::check::written::Written;
use crate::exercise::{Ask, Question};
use crate::sheet::{self, Ending};
use crate::space::{State, World};
use crate::syntax::Topic;

/// The list, and the remark that follows it.
pub(super) fn read<'t>(
    context: &Context,
    question: &Question,
    text: &'t str,
    is_firm: bool,
) -> Result<(Value, &'t str), String> {
    let (topic, start) = (question.ask.topic(), context.space.start());
    let is_a_path = matches!(topic, Topic::Path | Topic::ShortestPath);
    let whole = entries(context, text.trim_end_matches('.'));
    // Where every node has its number or its parent, the last bracket is no cost and no remark.
    let is_annotated =
        |list: &Entries| list.list.iter().rev().skip(1).any(|entry| entry.has_figures() || entry.parent.is_some());
    let is_plain =
        whole.is_all_nodes() && !whole.text.contains('(') && whole.list.iter().all(|entry| !entry.has_figures());
    let is_whole = is_plain || whole.is_all_nodes() && is_annotated(&whole);
    let ends_at_a_goal =
        |list: &Entries| list.is_all_nodes() && list.list.last().is_some_and(|last| context.is_goal(last.node));
    let cut = Some(text).filter(|_| !is_whole).and_then(sheet::nodes_and_cost);
    let (list, stated, remark) = match cut.map(|(list, cost, remark)| (entries(context, list), cost, remark)) {
        // In `s, a, g = 9` the g is the goal.
        Some((list, Some(cost), "")) if !ends_at_a_goal(&list) && ends_at_a_goal(&whole) => (whole, Some(cost), ""),
        Some(cut) => cut,
        None => (whole, None, ""),
    };
    let stranger = vetted(&list, is_firm)?;
    let after_the_last = list.list.last().filter(|_| !is_annotated(&list)).and_then(|last| last.numbers.last());
    let cost = stated.or(after_the_last.copied()).filter(|_| is_a_path);
    let mut nodes: Vec<State> = match topic {
        Topic::Order if is_of_paths(&list, start) => list.list.iter().map(|entry| entry.node).collect(),
        _ if is_a_path && is_of_edges(&list) => {
            list.list[0].path[..1].iter().copied().chain(list.list.iter().map(|edge| edge.node)).collect()
        }
        _ => list.list.iter().flat_map(Written::nodes).copied().collect(),
    };
    if matches!(nodes[..], [only] if only != start)
        && topic != Topic::MoveGen
        && context.cells.names.are_numbers()
        && list.text.starts_with(&*context.space.label(start))
    {
        return Err(
            "Nodes are numbers here, so this could be one node or several. Put commas between them.".to_string()
        );
    }
    let reaches_a_goal = nodes.last().is_some_and(|&last| context.is_goal(last));
    if !nodes.is_empty()
        && list.is_worded
        && topic != Topic::MoveGen
        && (nodes[0] != start || is_a_path && !reaches_a_goal)
    {
        return Err("This has a word where a node's name should be.".to_string());
    }
    // A way that is said to end short of a goal is only working.
    if is_a_path && !nodes.is_empty() && !reaches_a_goal && sheet::gives_up(remark) {
        return Ok((Value::Ending(Ending::NoPath), ""));
    }
    match (&question.ask, context.world) {
        // `212 -> 032, 230` begins with the state that is asked about.
        (Ask::MoveGen(state), _) => {
            let children = list.list.iter().flat_map(|entry| match entry.nodes() {
                [from, child] if from == state => std::slice::from_ref(child),
                nodes => nodes,
            });
            nodes = children.copied().collect();
        }
        // A path by its places says what is carried at each.
        (_, World::Carried(map)) if is_a_path && !text.contains('+') && !nodes.iter().any(|&node| is_unknown(node)) => {
            (1..nodes.len()).for_each(|at| nodes[at] = map.carry(nodes[at - 1], nodes[at]));
        }
        _ => {}
    }
    Ok((Value::Nodes { nodes, stranger, cost }, remark))
}

fn entries(context: &Context, text: &str) -> Rc<Entries> {
    let list = context.cells.sequence(text);
    // In `S(0) -> A(3)` the arrows only part the entries.
    let is_parted = list.fault.is_some() && text.contains(['>', '→']);
    if is_parted { context.cells.sequence(&text.replace("->", ",").replace('→', ",")) } else { list }
}

/// `S->A, A->D, D->G`
fn is_of_edges(list: &Entries) -> bool {
    list.list.len() > 1
        && list.list.iter().all(|entry| entry.path.len() == 2)
        && list.list.windows(2).all(|pair| pair[0].node == pair[1].path[0])
}

/// An order of whole paths is the order of their ends.
fn is_of_paths(list: &Entries, start: State) -> bool {
    list.list.first().is_some_and(|first| first.nodes() == [start])
        && list.list.iter().all(|entry| entry.nodes()[0] == start)
        && list.list.iter().any(|entry| entry.path.len() > 1)
        && !is_of_passes(list, start)
}

/// `S, SAB, SACB` is three passes. Among whole paths, each extends an earlier one by a single node.
fn is_of_passes(list: &Entries, start: State) -> bool {
    let mut seen = rustc_hash::FxHashSet::from_iter([std::slice::from_ref(&start).to_vec()]);
    !list.list.iter().all(|entry| {
        let path = entry.nodes();
        let extends = path.len() == 1 || seen.contains(&path[..path.len() - 1]);
        seen.insert(path.to_vec());
        extends
    })
}
