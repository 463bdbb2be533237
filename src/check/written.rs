//! What one entry says, once its words are matched with the exercise's nodes.
//!
//! This is the only syntax that the grammar cannot own: `A7`, `SA` and `A 7` need the names.

use std::borrow::Cow;
use std::ops::Range;

use super::seen::{is_unknown, unknown};
use crate::number::Number;
use crate::sheet::{self, Entry, Field, Head, Quantity, Sum};
use crate::space::{Space, State, World};
use crate::syntax::{Rule, nearest, parse};

/// A run-together word is split only if it is at most this long.
const LONGEST_RUN: usize = 400;

/// One entry. What it leaves out is not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub node: State,
    /// `Some(None)` is `nil`.
    pub parent: Option<Option<State>>,
    /// The path, or its end, up to the node itself. Empty where none is written.
    pub path: Vec<State>,
    /// The numbers that are not named, in the order written.
    pub numbers: Vec<Number>,
    pub named: Vec<(Quantity, Number)>,
    pub sum: Option<Sum>,
    pub joins: Option<bool>,
    /// A name in it that is no node.
    pub stranger: Option<String>,
    /// Where it is in its cell.
    pub span: Range<usize>,
}

impl Written {
    pub fn bare(node: State, span: Range<usize>) -> Written {
        Written {
            node,
            parent: None,
            path: Vec::new(),
            numbers: Vec::new(),
            named: Vec::new(),
            sum: None,
            joins: None,
            stranger: None,
            span,
        }
    }

    pub fn has_figures(&self) -> bool {
        !self.numbers.is_empty() || !self.named.is_empty() || self.sum.is_some()
    }

    /// The parent, whether written as such or as part of a path.
    pub fn any_parent(&self) -> Option<Option<State>> {
        self.parent.or_else(|| self.path.len().checked_sub(2).map(|before| Some(self.path[before])))
    }

    /// Whether both say the same, wherever they stand.
    pub fn says_the_same_as(&self, other: &Written) -> bool {
        (self.node, self.parent, &self.path, &self.numbers, &self.named, &self.sum)
            == (other.node, other.parent, &other.path, &other.numbers, &other.named, &other.sum)
    }

    /// Every node that it names, in the order of a path.
    pub fn nodes(&self) -> &[State] {
        if self.path.is_empty() { std::slice::from_ref(&self.node) } else { &self.path }
    }
}

/// The entries of a cell, and whether it also had words such as "goal found".
pub(super) struct Resolved {
    pub entries: Vec<Written>,
    pub has_words: bool,
}

/// An exercise's node names.
pub(super) struct Names<'a> {
    world: &'a World,
    pub space: &'a dyn Space,
    /// The length of the start's label, where labels are digits.
    digits: Option<usize>,
    /// The names that the grammar takes only in quotes, longest first, in lower case.
    awkward: Vec<String>,
}

fn number(word: &str) -> Option<Number> {
    let is_one = word.bytes().all(|byte| byte.is_ascii_digit())
        || !word.starts_with(|c: char| c.is_ascii_alphabetic() && !"iI".contains(c))
            && parse(Rule::number, word).is_some_and(|number| number.as_str() == word);
    is_one.then(|| Number::parse(word)).flatten()
}

/// `7`, or `3/4/7`.
fn numbers(word: &str) -> Option<Vec<Number>> {
    word.split('/').map(number).collect()
}

fn is_a_remark(word: &str) -> bool {
    word.len() > 2 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

impl<'a> Names<'a> {
    pub fn new(world: &'a World) -> Names<'a> {
        let space = world.space();
        let start = space.label(space.start());
        let names = world.graph().map_or(&[][..], |graph| graph.names());
        let mut awkward: Vec<String> =
            names.iter().filter(|name| !sheet::is_word(name)).take(256).map(|name| name.to_ascii_lowercase()).collect();
        awkward.sort_by_key(|name| std::cmp::Reverse(name.len()));
        Names { world, space, digits: start.starts_with(|c: char| c.is_ascii_digit()).then_some(start.len()), awkward }
    }

    pub fn has_awkward_names(&self) -> bool {
        !self.awkward.is_empty()
    }

    /// Puts quotes round names such as `New York`, so that nobody has to.
    pub fn quoting<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.awkward.is_empty() {
            return text.into();
        }
        let (lower, mut quoted, mut at) = (text.to_ascii_lowercase(), String::new(), 0);
        while let Some(c) = text[at..].chars().next() {
            let is_free = !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '"');
            let stands_here = |name: &&String| {
                lower[at..].strip_prefix(name.as_str()).is_some_and(|after| !after.starts_with(char::is_alphabetic))
            };
            match self.awkward.iter().find(stands_here).filter(|_| is_free) {
                Some(name) => {
                    quoted.extend(["\"", &text[at..at + name.len()], "\""]);
                    at += name.len();
                }
                None => {
                    quoted.push(c);
                    at += c.len_utf8();
                }
            }
        }
        quoted.into()
    }

    /// The node that a misspelt name was probably meant for.
    pub fn nearest(&self, name: &str) -> Option<String> {
        nearest(name, self.world.graph()?.names().iter().map(String::as_str)).map(String::from)
    }

    /// The only way to cut `word` into node names, if there is exactly one.
    pub fn split(&self, word: &str) -> Option<Vec<State>> {
        let cuts: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        if cuts.len() > LONGEST_RUN || word.is_empty() {
            return None;
        }
        // For each cut: how many ways there are to read on from it, and the first of them.
        let mut ways: Vec<(u8, Option<(State, usize)>)> = vec![(0, None); cuts.len()];
        ways[cuts.len() - 1].0 = 1;
        for from in (0..cuts.len() - 1).rev() {
            for to in from + 1..cuts.len().min(from + 24) {
                if let Some(node) = (ways[to].0 > 0).then(|| self.space.find(&word[cuts[from]..cuts[to]])).flatten() {
                    ways[from] = (ways[from].0.saturating_add(ways[to].0), Some((node, to)));
                }
            }
        }
        (ways[0].0 == 1).then(|| std::iter::successors(ways[0].1, |&(_, next)| ways[next].1).map(|way| way.0).collect())
    }

    fn node(&self, word: &str, written: &mut Written) -> State {
        self.space.find(word).unwrap_or_else(|| {
            written.stranger.get_or_insert_with(|| word.to_string());
            unknown(word)
        })
    }

    /// Reads the only word of an entry, or the last of its path: `A`, `A7`, `A_7`, `SA` or `SA7`.
    fn word(&self, word: &str, written: &mut Written) -> Result<Vec<State>, String> {
        let nodes = |name: &str| self.space.find(name).map(|node| vec![node]).or_else(|| self.split(name));
        if let Some(node) = self.space.find(word) {
            return Ok(vec![node]);
        }
        let tail = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '/').len();
        let cuts = (tail.max(1)..word.len())
            .take(24)
            .filter(|&at| word.is_char_boundary(at) && (self.digits.is_none() || word[..at].ends_with('_')));
        let cut = |at: usize| {
            Some((at, nodes(word[..at].trim_end_matches('_'))?, numbers(word[at..].trim_start_matches('/'))?))
        };
        let mut readings: Vec<_> = cuts.filter_map(cut).collect();
        readings.dedup_by(|a, b| (&a.1, &a.2) == (&b.1, &b.2));
        let as_a_path = self.split(word);
        // `n1n2` is a path, not n1 and n with a 2, unless there is no such path.
        if let Some(path) = as_a_path.filter(|_| readings.iter().all(|reading| reading.1.len() > 1)) {
            return Ok(path);
        }
        if readings.len() > 1 {
            return Err(format!(
                "`{word}` could be {} or {} with a number.",
                &word[..readings[0].0],
                &word[..readings[1].0]
            ));
        }
        Ok(match readings.pop() {
            Some((_, nodes, figures)) => {
                written.numbers.extend(figures);
                nodes
            }
            None if self.digits.is_none() && numbers(word).is_some() => {
                return Err(format!("The number {word} stands on its own, with no node."));
            }
            None if self.digits.is_none()
                && tail > 0
                && tail < word.len()
                && self.world.graph().is_some()
                && self.is_all_letters() =>
            {
                written.numbers.extend(numbers(&word[tail..]).unwrap_or_default());
                vec![self.node(word[..tail].trim_end_matches('_'), written)]
            }
            None => vec![self.node(word, written)],
        })
    }

    fn is_all_letters(&self) -> bool {
        self.world.graph().is_some_and(|graph| {
            graph.names().iter().take(64).all(|name| !name.ends_with(|c: char| c.is_ascii_digit()))
        })
    }

    /// Sorts the things in an entry's brackets, and returns the nodes among them. False if one takes it off the list.
    fn fields(&self, fields: &[Field], in_head: bool, written: &mut Written, nodes: &mut Vec<State>) -> bool {
        for field in fields {
            match field {
                Field::Named(quantity, value) => written.named.push((*quantity, *value)),
                Field::Sum(sum) => written.sum = Some(sum.clone()),
                Field::Parent(word) => {
                    written.parent = Some(parse(Rule::no_parent, word).is_none().then(|| self.node(word, written)))
                }
                // `G(13→9)` is a number that was lowered.
                Field::Path(words) if self.digits.is_none() && words.iter().all(|word| number(word).is_some()) => {
                    written.numbers.extend(words.last().and_then(|word| number(word)))
                }
                Field::Path(words) => written.path = words.iter().map(|word| self.node(word, written)).collect(),
                Field::Word(word) => match (self.space.find(word), numbers(word)) {
                    (Some(node), figures)
                        if figures.is_none() || self.is_a_node_here(node, in_head, fields.len(), nodes) =>
                    {
                        nodes.push(node)
                    }
                    (_, Some(figures)) if !(in_head && nodes.is_empty() && self.digits.is_some()) => {
                        written.numbers.extend(figures)
                    }
                    _ if word.starts_with('(') => written
                        .numbers
                        .extend(word.trim_matches(['(', ')']).split(',').filter_map(|part| number(part.trim()))),
                    _ if parse(Rule::no_parent, word).is_some() => written.parent = Some(None),
                    _ if parse(Rule::gone, word).is_some() => return false,
                    _ if is_a_remark(word) && !(in_head && nodes.is_empty()) && self.nearest(word).is_none() => {}
                    _ => match self.split(word).filter(|_| in_head && self.digits.is_none()) {
                        Some(path) => written.path = path,
                        None => nodes.push(self.node(word, written)),
                    },
                },
            }
        }
        true
    }

    /// Where nodes are numbers, tells the parent of `(4, 2)` from the depth of `(4, 2)`.
    fn is_a_node_here(&self, node: State, in_head: bool, fields: usize, before: &[State]) -> bool {
        let is_the_parent = |&child: &State| !is_unknown(child) && self.space.edge_cost(node, child).is_some();
        matches!(self.world, World::Jugs(_) | World::Tiles(_))
            || in_head && (before.is_empty() || before.len() == 1 && (fields > 2 || is_the_parent(&before[0])))
    }

    /// Matches the words of a list. With `round_is_a_path`, `(S,A)` is a path and not S with parent A.
    pub fn resolve(&self, entries: &[Entry], round_is_a_path: bool) -> Result<Resolved, String> {
        let mut resolved = Resolved { entries: Vec::with_capacity(entries.len()), has_words: false };
        let mut strangers_in_a_row = 0;
        for entry in entries {
            if let Head::Route { words, .. } = &entry.head
                && let [word] = &words[..]
                && self.space.find(word).is_none()
            {
                if let Some((last, figures)) =
                    resolved.entries.last_mut().filter(|_| entry.follows_a_space).zip(numbers(word))
                    && self.digits.is_none_or(|digits| word.len() < digits || self.world.graph().is_some())
                {
                    last.numbers.extend(figures);
                    last.span.end = entry.span.end;
                    self.fields(&entry.notes, false, last, &mut Vec::new());
                    continue;
                }
                strangers_in_a_row = if entry.follows_a_space { strangers_in_a_row } else { 0 }
                    + usize::from(
                        is_a_remark(word) && self.split(word).is_none_or(|path| path[0] != self.space.start()),
                    );
                if strangers_in_a_row > 1 {
                    return Err("This reads as a sentence, not as a list of nodes.".to_string());
                }
                if parse(Rule::filler, word).is_some() {
                    resolved.has_words |= !matches!(word.as_str(), "and" | "then");
                    strangers_in_a_row = 0;
                    continue;
                }
            }
            resolved.entries.extend(self.entry(entry, round_is_a_path)?);
        }
        Ok(resolved)
    }

    fn entry(&self, entry: &Entry, round_is_a_path: bool) -> Result<Option<Written>, String> {
        let mut written = Written { joins: entry.joins, ..Written::bare(State(0), entry.span.clone()) };
        let (mut nodes, mut stays) = (Vec::new(), true);
        let is_a_path;
        match &entry.head {
            Head::Route { words, .. }
                if words.len() == 1 && words[0].starts_with('(') && !matches!(self.world, World::Grid(_)) =>
            {
                let fields: Vec<Field> = words[0]
                    .trim_matches(['(', ')'])
                    .split(',')
                    .map(|part| Field::Word(part.trim().to_string()))
                    .collect();
                is_a_path = round_is_a_path;
                self.fields(&fields, true, &mut written, &mut nodes);
            }
            Head::Route { words, backward } => {
                let (last, before) = words.split_last().ok_or("An entry has no node.")?;
                nodes = before.iter().map(|word| self.node(word, &mut written)).collect();
                match numbers(last)
                    .filter(|_| !nodes.is_empty() && self.space.find(last).is_none() && self.digits.is_none())
                {
                    Some(figures) => written.numbers.extend(figures),
                    None if *backward && self.space.find(last).is_none() && parse(Rule::no_parent, last).is_some() => {
                        written.parent = Some(None)
                    }
                    None if !nodes.is_empty()
                        && self.space.find(last).is_none()
                        && parse(Rule::filler, last).is_some() => {}
                    None => nodes.extend(self.word(last, &mut written)?),
                }
                if *backward {
                    nodes.reverse();
                }
                if let ([parent, node], true) = (&nodes[..], *backward) {
                    (written.parent, nodes) = (Some(Some(*parent)), vec![*node]);
                }
                is_a_path = nodes.len() > 1;
            }
            Head::Round(fields) => {
                stays = self.fields(fields, true, &mut written, &mut nodes);
                is_a_path = round_is_a_path || nodes.len() > 2;
            }
            Head::Path(fields) => {
                stays = self.fields(fields, true, &mut written, &mut nodes);
                is_a_path = written.parent.is_none();
            }
        }
        match (&nodes[..], written.path.last()) {
            ([], None) => return Err("An entry here names no node.".to_string()),
            ([], Some(&end)) => written.node = end,
            ([.., end], _) if is_a_path && written.path.is_empty() => (written.node, written.path) = (*end, nodes),
            ([node, parents @ ..], _) => {
                written.node = *node;
                written.parent = parents.first().map(|&parent| Some(parent)).or(written.parent);
            }
        }
        let mut parents = Vec::new();
        stays &= self.fields(&entry.notes, false, &mut written, &mut parents);
        match parents[..] {
            [] => {}
            [parent] => written.parent = Some(Some(parent)),
            _ => written.path = parents,
        }
        // `(A, [S])` gives the way to A's parent.
        if written.path.last().is_some_and(|&end| end != written.node) {
            written.path.push(written.node);
        }
        if written.numbers.len() > 3 {
            return Err("An entry here has more than three numbers.".to_string());
        }
        Ok(stays.then_some(written))
    }
}
