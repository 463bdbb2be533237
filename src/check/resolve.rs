//! Matches the words of a list's entries with the exercise's nodes.
//!
//! This is the syntax that the grammar cannot own: `A7`, `SA` and `A 7` need the names.

use super::names::{Names, is_a_remark};
use super::seen::{edge_cost, unknown};
use super::written::Written;
use crate::number::Number;
use crate::sheet::{Entry, Field, Head};
use crate::space::{State, World, label};
use crate::syntax::{Rule, parse};

/// The entries of a cell, and whether it also had words such as "goal found".
pub(super) struct Resolved {
    pub entries: Vec<Written>,
    pub has_words: bool,
}

/// Where in an entry a bracket stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Among {
    /// `(A,S,7)`
    Tuple,
    /// `⟨S,A⟩`
    Path,
    /// `A(S,7)`
    Notes,
}

fn number(word: &str) -> Option<Number> {
    let is_one = word.bytes().all(|byte| byte.is_ascii_digit())
        || !word.starts_with(|c: char| c.is_ascii_alphabetic() && !"iI".contains(c))
            && parse(Rule::number, word).is_some_and(|number| number.as_str() == word);
    is_one.then(|| Number::parse(word)).flatten()
}

/// The `km` of `140 km`. In capitals it may be a name.
fn is_a_unit(word: &str) -> bool {
    !word.contains(char::is_uppercase) && parse(Rule::distance, word).is_some()
}

/// The words at the start of a remark.
fn phrase(fields: &[Field]) -> String {
    let words = fields.iter().map_while(|field| if let Field::Word(word) = field { Some(word.as_str()) } else { None });
    words.collect::<Vec<_>>().join(" ")
}

/// `7`, or `3/4/7`.
fn numbers(word: &str) -> Option<Vec<Number>> {
    word.split('/').map(number).collect()
}

impl Names<'_> {
    fn node(&self, word: &str, written: &mut Written) -> State {
        self.space.find(word).unwrap_or_else(|| {
            written.stranger.get_or_insert_with(|| word.to_string());
            unknown(word)
        })
    }

    /// Reads the only word of an entry, or the last of its path: `A`, `A7`, `A_7`, `SA` or `SA7`.
    fn word(&self, word: &str, written: &mut Written) -> Result<Vec<State>, String> {
        let nodes = |name: &str| self.space.find(name).map(|node| vec![node]).or_else(|| self.split(name));
        // A prime marks a node's second entry.
        if let Some(node) = self.space.find(word).or_else(|| self.space.find(word.strip_suffix('\'')?)) {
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

    /// Sorts the things in an entry's brackets, and returns the nodes among them. False if one takes it off the list.
    fn fields(&self, fields: &[Field], among: Among, written: &mut Written, nodes: &mut Vec<State>) -> bool {
        let in_head = among != Among::Notes;
        for field in fields {
            match field {
                Field::Named(quantity, value) => written.named.push((*quantity, *value)),
                Field::Sum(sum) => written.sum = Some(Box::new(sum.clone())),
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
                        if figures.is_none() || self.is_a_node_here(node, among, fields.len(), nodes, written) =>
                    {
                        nodes.push(node)
                    }
                    (_, Some(figures)) if !(in_head && nodes.is_empty() && self.digits.is_some()) => {
                        written.numbers.extend(figures)
                    }
                    _ if word.starts_with('(') => {
                        written.numbers.extend(label::parts(word, 2).into_iter().flatten().filter_map(number))
                    }
                    _ if written.has_figures() && is_a_unit(word) => {}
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

    /// Takes in the brackets after an entry. False if one takes it off the list.
    fn notes(&self, notes: &[Vec<Field>], written: &mut Written) -> bool {
        let is = |rule, field: &Field| matches!(field, Field::Word(word) if parse(rule, word).is_some());
        let is_prose = |field: &Field| {
            matches!(field, Field::Word(word) if is_a_remark(word) && self.space.find(word).is_none()
                && self.nearest(word).is_none() && !is(Rule::no_parent, field))
        };
        let mut parents = Vec::new();
        for bracket in notes {
            let Some(words) = bracket.iter().position(is_prose) else {
                self.fields(bracket, Among::Notes, written, &mut parents);
                continue;
            };
            if bracket.iter().any(|field| is(Rule::gone, field)) && !written.has_figures()
                || is(Rule::gone, &bracket[0]) && bracket.len() == 1
            {
                return false;
            }
            let is_about_it =
                bracket[..words].iter().all(|field| !matches!(field, Field::Word(word) if number(word).is_none()));
            written.is_cut_off |= is_about_it && parse(Rule::cut_off, &phrase(&bracket[words..])).is_some();
            // `G(9) (was 13)` is a remark, and so is the end of `G(9, was 13)`. In `G(now 9)` the number counts.
            let counts = |&(at, field): &(usize, &Field)| match field {
                Field::Word(word) if numbers(word).is_none() => {
                    at < words && self.space.find(word).map_or(word.len() != 2, |node| node != written.node)
                }
                _ => {
                    !bracket[..at].iter().any(|before| is(Rule::former, before))
                        && (at < words || !matches!(field, Field::Path(_)))
                }
            };
            let is_a_remark = written.has_figures();
            let kept: Vec<Field> = bracket
                .iter()
                .enumerate()
                .filter(counts)
                .map(|(_, field)| field.clone())
                .filter(|_| !is_a_remark)
                .collect();
            self.fields(&kept, Among::Notes, written, &mut parents);
        }
        match parents[..] {
            [] => {}
            [parent] => written.parent = Some(Some(parent)),
            _ => written.path = parents,
        }
        true
    }

    /// Where nodes are numbers, tells the parent of `(4, 2)` from the depth of `(4, 2)`.
    fn is_a_node_here(&self, node: State, among: Among, fields: usize, before: &[State], written: &Written) -> bool {
        let is_the_parent = |&child: &State| edge_cost(self.space, node, child).is_some();
        match (among, before) {
            _ if !self.are_numbers() => true,
            (Among::Notes, _) => false,
            (_, []) => true,
            (Among::Path, [first, ..]) if *first == self.space.start() => true,
            (_, [child]) => written.parent.is_none() && (fields > 2 || is_the_parent(child)),
            _ => false,
        }
    }

    /// Matches the words of a list. With `round_is_a_path`, `(S,A)` is a path and not S with parent A.
    pub fn resolve(&self, entries: &[Entry], round_is_a_path: bool) -> Result<Resolved, String> {
        let mut resolved = Resolved { entries: Vec::with_capacity(entries.len()), has_words: false };
        let mut strangers_in_a_row = 0;
        fn bare_number(entry: &Entry) -> Option<&str> {
            match &entry.head {
                Head::Route { words, .. } if words.len() == 1 && entry.notes.is_empty() => {
                    number(&words[0]).map(|_| words[0].as_str())
                }
                _ => None,
            }
        }
        let could_be_a_key = |entry: &Entry| {
            entry.follows_a_space && bare_number(entry).is_some_and(|word| self.space.find(word).is_some())
        };
        if self.are_numbers()
            && entries.iter().all(|entry| bare_number(entry).is_some())
            && entries.iter().any(could_be_a_key)
            && entries.iter().skip(1).any(|entry| !entry.follows_a_space)
        {
            return Err(
                "Nodes are numbers here, so `3 7` could be two nodes. Write a node and its key as `3(7)`.".to_string()
            );
        }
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
                    self.notes(&entry.notes, last);
                    continue;
                }
                if entry.follows_a_space && parse(Rule::gone, word).is_some() {
                    resolved.entries.pop();
                    continue;
                }
                let follows_a_number =
                    entry.follows_a_space && resolved.entries.last().is_some_and(Written::has_figures);
                if entry.notes.is_empty()
                    && (parse(Rule::link_word, word).is_some() || follows_a_number && is_a_unit(word))
                {
                    continue;
                }
                strangers_in_a_row =
                    if entry.follows_a_space { strangers_in_a_row } else { 0 } + usize::from(self.is_prose(word));
                if strangers_in_a_row > 1 {
                    return Err("This reads as a sentence, not as a list of nodes.".to_string());
                }
                if parse(Rule::filler, word).is_some() {
                    resolved.has_words = true;
                    strangers_in_a_row = 0;
                    continue;
                }
            }
            resolved.entries.extend(self.entry(entry, round_is_a_path)?);
        }
        if resolved.entries.iter().any(|entry| entry.numbers.len() > 3) {
            return Err("An entry here has more than three numbers.".to_string());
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
                let parts = label::parts(&words[0], 2).into_iter().flatten();
                let fields: Vec<Field> = parts.map(|part| Field::Word(part.to_string())).collect();
                is_a_path = round_is_a_path;
                self.fields(&fields, Among::Tuple, &mut written, &mut nodes);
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
                stays = self.fields(fields, Among::Tuple, &mut written, &mut nodes);
                is_a_path = round_is_a_path || nodes.len() > 2;
            }
            Head::Path(fields) => {
                stays = self.fields(fields, Among::Path, &mut written, &mut nodes);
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
        stays &= self.notes(&entry.notes, &mut written);
        // `(A, [S])` gives the way to A's parent.
        if written.path.last().is_some_and(|&end| end != written.node) {
            written.path.push(written.node);
        }
        Ok(stays.then_some(written))
    }
}
