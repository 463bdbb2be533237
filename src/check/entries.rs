//! Cells as lists of entries. What a bracket means is settled for a whole column, from its shape.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::seen::is_unknown;
use super::written::{Names, Written};
use crate::sheet::{Bracket, Entry, Field, Head, List};
use crate::space::{State, World};
use crate::syntax::{Rule, parse};

/// So much text of cells is remembered. A class writes the same cells over and over.
const MOST_REMEMBERED: usize = 1 << 18;

/// One cell, read.
#[derive(Debug, Default)]
pub(super) struct Entries {
    /// The text that the entries' spans point into.
    pub text: String,
    pub list: Vec<Written>,
    pub in_braces: bool,
    /// Whether it has words, such as "goal found", beside or in place of entries.
    pub is_worded: bool,
    /// Why it cannot be read.
    pub fault: Option<String>,
    /// Kept only where another reading is possible.
    syntax: Option<List>,
}

impl Entries {
    pub fn text_of(&self, entry: &Written) -> &str {
        self.text[entry.span.clone()].trim()
    }

    /// Whether it says nothing at all, not even "empty".
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_all_nodes(&self) -> bool {
        self.fault.is_none() && !self.list.is_empty() && self.list.iter().all(|entry| entry.stranger.is_none())
    }

    pub fn has_a_node(&self) -> bool {
        self.list.iter().any(|entry| !is_unknown(entry.node))
    }

    pub fn holds(&self, node: State) -> bool {
        self.list.iter().any(|entry| entry.node == node)
    }

    /// Its one entry, if that is only names strung together: `(A, B, C)`, `A→B→C` or `ABC`.
    fn chain(&self) -> Option<&Written> {
        match &self.list[..] {
            [entry] if !entry.has_figures() && entry.parent != Some(None) => Some(entry),
            _ => None,
        }
    }

    fn tuples(&self) -> impl Iterator<Item = &Head> {
        self.syntax.iter().flat_map(|list| &list.entries).map(|entry| &entry.head)
    }
}

/// Reads cells against one part's nodes.
pub(super) struct CellReader<'a> {
    pub names: Names<'a>,
    known: RefCell<FxHashMap<Box<str>, Rc<Entries>>>,
    known_size: Cell<usize>,
}

impl<'a> CellReader<'a> {
    pub fn new(world: &'a World) -> CellReader<'a> {
        CellReader { names: Names::new(world), known: RefCell::default(), known_size: Cell::new(0) }
    }

    /// Reads a cell on its own, taking `(A,S)` for a node and its parent.
    pub fn read(&self, text: &str) -> Rc<Entries> {
        let mut known = self.known.borrow_mut();
        if let Some(entries) = known.get(text) {
            return Rc::clone(entries);
        }
        let quoted = self.names.quoting(text).into_owned();
        let entries = Rc::new(match List::parse(&quoted) {
            Ok(list) => self.resolve(quoted, list, false),
            Err(fault) => unreadable(quoted, fault.to_string()),
        });
        self.known_size.update(|size| size + text.len() + 16);
        if self.known_size.get() > MOST_REMEMBERED {
            known.clear();
            self.known_size.set(0);
        }
        known.insert(text.into(), Rc::clone(&entries));
        entries
    }

    fn resolve(&self, text: String, list: List, round_is_a_path: bool) -> Entries {
        let is_a_tuple =
            |entry: &Entry| !matches!(&entry.head, Head::Route { words, .. } if !words[0].starts_with('('));
        match self.names.resolve(&list.entries, round_is_a_path) {
            Ok(resolved) => Entries {
                text,
                list: resolved.entries,
                in_braces: list.bracket == Bracket::Braces,
                is_worded: resolved.has_words,
                fault: None,
                syntax: (list.bracket == Bracket::Square || list.entries.iter().any(is_a_tuple)).then_some(list),
            },
            Err(fault) => unreadable(text, fault),
        }
    }

    fn reread(&self, cell: &mut Rc<Entries>, change: impl Fn(&mut List)) {
        if let Some(mut list) = cell.syntax.clone() {
            change(&mut list);
            *cell = Rc::new(self.resolve(cell.text.clone(), list, true));
        }
    }

    /// Reads a path, an order or any other list in which every name counts.
    pub fn sequence(&self, text: &str) -> Rc<Entries> {
        let mut cell = self.read(text);
        if cell.tuples().count() == 1 && cell.list.len() == 1 {
            self.reread(&mut cell, |_| {});
        }
        cell
    }

    /// Takes `[S,A]` and `(S,A)` for a path.
    pub fn read_as_a_path(&self, cell: &mut Rc<Entries>) {
        if cell.list.first().is_some_and(|entry| entry.node == self.names.space.start()) {
            self.reread(cell, square_list_as_a_path);
        }
    }

    /// Settles what the brackets and arrows in one column mean. `is_a_set` says that its entries are seldom paths.
    pub fn settle(&self, cells: &mut [&mut Rc<Entries>], is_a_set: bool) {
        let start = self.names.space.start();
        let has_bare_square_paths = |cell: &Entries| {
            cell.syntax.as_ref().is_some_and(|list| list.bracket == Bracket::None)
                && cell.tuples().any(|head| matches!(head, Head::Path(_)))
                && cell.text.starts_with('[')
        };
        if cells.iter().any(|cell| has_bare_square_paths(cell)) {
            cells.iter_mut().for_each(|cell| self.reread(cell, square_list_as_a_path));
        }
        let entries = || cells.iter().flat_map(|cell| &cell.list);
        let pairs = || entries().filter(|entry| entry.parent.flatten().is_some());
        // Only the start's own entry can begin with the start, unless they are all paths.
        if cells.iter().any(|cell| cell.tuples().next().is_some())
            && pairs().next().is_some()
            && 2 * pairs().filter(|entry| entry.node == start).count() > pairs().count()
        {
            cells.iter_mut().for_each(|cell| self.reread(cell, |_| {}));
        }
        let filled = || cells.iter().filter(|cell| !cell.list.is_empty() && !cell.is_worded);
        let chains = || filled().filter_map(|cell| cell.chain());
        let is_round = |cell: &Entries| cell.tuples().next().is_some() && cell.text.starts_with('(');
        let is_no_path =
            |entry: &Written| entry.path.len() > 1 && (is_a_set || entry.path[0] != start && entry.node != start);
        let has_a_lone_round = filled().any(|cell| {
            is_round(cell)
                && cell.chain().is_some_and(|entry| {
                    entry.parent.is_none() && entry.node != start && entry.path.len() < 2 && !cell.text.contains(',')
                })
        });
        if chains().count() == filled().count() && (chains().any(is_no_path) || has_a_lone_round && pairs_in(cells)) {
            for cell in cells.iter_mut().filter(|cell| !cell.list.is_empty()) {
                self.reread(cell, |_| {});
                **cell = Rc::new(unchained(cell));
            }
        }
        self.turn_paths_round(cells, start);
    }

    /// Some courses write a path from its newest node back to the start.
    fn turn_paths_round(&self, cells: &mut [&mut Rc<Entries>], start: State) {
        let paths = || cells.iter().flat_map(|cell| &cell.list).filter(|entry| entry.path.len() > 1);
        if paths().filter(|entry| entry.node == start && entry.path[0] != start).count() * 2 <= paths().count() {
            return;
        }
        for cell in cells {
            let turned = cell.list.iter().cloned().map(|mut entry| {
                entry.path.reverse();
                entry.node = entry.path.last().copied().unwrap_or(entry.node);
                entry
            });
            **cell = Rc::new(with_list(cell, turned.collect()));
        }
    }
}

fn pairs_in(cells: &[&mut Rc<Entries>]) -> bool {
    cells.iter().flat_map(|cell| &cell.list).any(|entry| entry.parent.is_some())
}

fn unreadable(text: String, fault: String) -> Entries {
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    let is_worded =
        parse(Rule::worded, &text).is_some() || !has_digits && !text.contains(['(', '[', '{', ')', ']', '}']);
    Entries { text, is_worded, fault: Some(fault), ..Entries::default() }
}

fn with_list(cell: &Entries, list: Vec<Written>) -> Entries {
    Entries {
        text: cell.text.clone(),
        list,
        in_braces: cell.in_braces,
        is_worded: cell.is_worded,
        fault: cell.fault.clone(),
        syntax: None,
    }
}

/// The names of a chain, each as an entry of its own.
pub(super) fn unchained(cell: &Entries) -> Entries {
    let alone = |entry: &Written| match entry.path.len() {
        0 => vec![entry.clone()],
        _ => entry
            .path
            .iter()
            .map(|&node| Written {
                stranger: entry.stranger.clone().filter(|_| is_unknown(node)),
                ..Written::bare(node, 0..0)
            })
            .collect(),
    };
    with_list(cell, cell.list.iter().flat_map(alone).collect())
}

/// Beside `[S,A] [S,B]`, a cell with just `[S,B]` is one path.
fn square_list_as_a_path(list: &mut List) {
    let word = |entry: &Entry| match &entry.head {
        Head::Route { words, .. } if words.len() == 1 && entry.notes.is_empty() => Some(Field::Word(words[0].clone())),
        _ => None,
    };
    if let Some((fields, last)) = list
        .entries
        .iter()
        .map(word)
        .collect::<Option<Vec<Field>>>()
        .zip(list.entries.last())
        .filter(|_| list.bracket == Bracket::Square)
    {
        list.entries = vec![Entry {
            span: 0..last.span.end + 1,
            joins: None,
            follows_a_space: false,
            head: Head::Path(fields),
            notes: Vec::new(),
        }];
    }
}
