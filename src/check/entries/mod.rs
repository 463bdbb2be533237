//! Cells as lists of entries. What a bracket means is settled for a whole column, from its shape.

mod assemble;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::resolve::Resolved;
use super::seen::is_unknown;
use super::written::Written;
use crate::number::Number;
use crate::sheet::{Bracket, Entry, Field, Head, List};
use crate::space::{State, World};
use crate::syntax::{Rule, parse};

/// So much text of cells is remembered. A class writes the same cells over and over.
const MOST_REMEMBERED: usize = 1 << 18;

/// One cell, read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entries {
    /// The text that the entries' spans point into.
    pub text: String,
    pub list: Vec<Written>,
    pub in_braces: bool,
    /// Whether it has words, such as "goal found", beside or in place of entries.
    pub is_worded: bool,
    /// Why it cannot be read.
    pub fault: Option<String>,
    /// Whether it has tuples, or square brackets, which the rest of its column may give another meaning.
    has_tuples: bool,
    in_square: bool,
}

impl Entries {
    pub fn text_of(&self, entry: &Written) -> &str {
        self.text[entry.span.clone()].trim()
    }

    /// Once its entries are changed, its text is never read again in another way.
    pub fn list_mut(&mut self) -> &mut Vec<Written> {
        (self.has_tuples, self.in_square) = (false, false);
        &mut self.list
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
        if let Some(entries) = self.known.borrow().get(text) {
            return Rc::clone(entries);
        }
        let assembled = self.assemble(text);
        debug_assert!(
            assembled.as_ref().is_none_or(|entries| self.is_as_the_grammar_has_it(entries)),
            "{text:?} reads differently in parts"
        );
        let entries = Rc::new(assembled.unwrap_or_else(|| self.parse(text, None)));
        let mut known = self.known.borrow_mut();
        self.known_size.update(|size| size + text.len() + 16);
        if self.known_size.get() > MOST_REMEMBERED {
            known.clear();
            self.known_size.set(0);
        }
        known.insert(text.into(), Rc::clone(&entries));
        entries
    }

    /// Reads a whole cell with the grammar. With `as_paths`, after that change to it, and taking tuples for paths.
    fn parse(&self, text: &str, as_paths: Option<fn(&mut List)>) -> Entries {
        let text = self.names.quoting(text).into_owned();
        let is_a_tuple =
            |entry: &Entry| !matches!(&entry.head, Head::Route { words, .. } if !words[0].starts_with('('));
        let read = List::parse(&text).map_err(String::from).and_then(|mut list| {
            as_paths.into_iter().for_each(|change| change(&mut list));
            Ok((self.names.resolve(&list.entries, as_paths.is_some())?, list))
        });
        match read {
            Ok((Resolved { mut entries, has_words }, list)) => {
                let mut strangers = entries.iter().flat_map(|entry| &entry.stranger);
                let foreign = strangers.find(|name| self.names.is_foreign(name, &text));
                let fault =
                    foreign.map(|word| format!("`{word}` is not a node, so this cannot be read as a list of nodes."));
                let is_a_word = |entry: &Written| entry.stranger.is_some() && !entry.has_figures();
                let is_worded = has_words || fault.is_some() && entries.iter().all(is_a_word);
                // Where a cell may be in words, as in the goal's row, they are no entries.
                if is_worded && fault.is_some() {
                    entries.retain(|entry| entry.stranger.is_none());
                }
                Entries {
                    text,
                    fault,
                    list: entries,
                    in_braces: list.bracket == Bracket::Braces,
                    is_worded,
                    has_tuples: list.entries.iter().any(is_a_tuple),
                    in_square: list.bracket == Bracket::Square,
                }
            }
            Err(fault) => unreadable(text, fault),
        }
    }

    fn reread(&self, cell: &mut Rc<Entries>, change: fn(&mut List)) {
        if cell.has_tuples || cell.in_square {
            *cell = Rc::new(self.parse(&cell.text, Some(change)));
        }
    }

    /// Reads a path, an order or any other list in which every name counts.
    pub fn sequence(&self, text: &str) -> Rc<Entries> {
        let mut cell = self.read(text);
        // `(S), (S, A)` has a bracket for each pass, as only the start's own entry can begin with the start.
        let begin_at_the_start = || cell.list.iter().all(|entry| entry.nodes()[0] == self.names.space.start());
        if cell.has_tuples && (cell.list.len() == 1 || begin_at_the_start()) {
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
        if self.names.are_numbers() && !is_a_set {
            self.settle_pairs_of_numbers(cells);
        }
        let has_bare_square_paths = |cell: &Entries| cell.has_tuples && !cell.in_square && cell.text.starts_with('[');
        if cells.iter().any(|cell| has_bare_square_paths(cell)) {
            cells.iter_mut().for_each(|cell| self.reread(cell, square_list_as_a_path));
        }
        let entries = || cells.iter().flat_map(|cell| &cell.list);
        let pairs = || entries().filter(|entry| entry.parent.flatten().is_some());
        // Only the start's own entry can begin with the start, unless they are all paths.
        if cells.iter().any(|cell| cell.has_tuples)
            && pairs().next().is_some()
            && 2 * pairs().filter(|entry| entry.node == start).count() > pairs().count()
        {
            cells.iter_mut().for_each(|cell| self.reread(cell, |_| {}));
        }
        let filled = || cells.iter().filter(|cell| !cell.list.is_empty() && !cell.is_worded);
        let chains = || filled().filter_map(|cell| cell.chain());
        let is_round = |cell: &Entries| cell.has_tuples && cell.text.starts_with('(');
        let is_no_path =
            |entry: &Written| entry.path.len() > 1 && (is_a_set || entry.path[0] != start && entry.node != start);
        let has_a_lone_round = filled().any(|cell| {
            is_round(cell)
                && cell.chain().is_some_and(|entry| {
                    entry.parent.is_none() && entry.node != start && entry.path.len() < 2 && !cell.text.contains(',')
                })
        });
        // Beside a CLOSED of `S, A`, the `SAB` of the next row is three nodes.
        let is_a_node = |entry: &Written| entry.path.len() < 2 && entry.node != start;
        let is_of_nodes = is_a_set && filled().any(|cell| cell.list.iter().any(is_a_node)) && chains().any(is_no_path);
        if is_of_nodes
            || chains().count() == filled().count() && (chains().any(is_no_path) || has_a_lone_round && pairs_in(cells))
        {
            for cell in
                cells.iter_mut().filter(|cell| !cell.list.is_empty() && (!is_of_nodes || cell.chain().is_some()))
            {
                self.reread(cell, |_| {});
                **cell = Rc::new(unchained(cell));
            }
        }
        self.turn_paths_round(cells, start);
    }

    /// `(4,2)` is a node and its key, unless nearly every such 2 in the column could be its parent.
    fn settle_pairs_of_numbers(&self, cells: &mut [&mut Rc<Entries>]) {
        let as_a_parent =
            |entry: &Written| entry.parent.flatten().filter(|&parent| !entry.has_figures() && !is_unknown(parent));
        let entries = || cells.iter().filter(|cell| cell.has_tuples).flat_map(|cell| &cell.list);
        let parents: FxHashSet<_> = entries().filter_map(|entry| Some((entry.node, as_a_parent(entry)?))).collect();
        let keyed = entries().filter(|entry| entry.parent.is_none() && entry.node != self.names.space.start());
        let keys: FxHashSet<_> = keyed.filter_map(|entry| Some((entry.node, *entry.numbers.first()?))).collect();
        if keys.is_empty() || keys.len() == 1 && parents.len() >= 5 {
            return;
        }
        for cell in cells.iter_mut().filter(|cell| cell.has_tuples) {
            for entry in Rc::make_mut(cell).list_mut() {
                if let Some(key) = as_a_parent(entry).and_then(|parent| Number::parse(&self.names.space.label(parent)))
                {
                    (entry.parent, entry.numbers) = (None, vec![key]);
                }
            }
        }
    }

    /// Some courses write a path from its newest node back to the start.
    fn turn_paths_round(&self, cells: &mut [&mut Rc<Entries>], start: State) {
        let paths = || cells.iter().flat_map(|cell| &cell.list).filter(|entry| entry.path.len() > 1);
        if paths().filter(|entry| entry.node == start && entry.path[0] != start).count() * 2 <= paths().count() {
            return;
        }
        for entry in cells.iter_mut().flat_map(|cell| Rc::make_mut(cell).list_mut()) {
            entry.path.reverse();
            entry.node = entry.path.last().copied().unwrap_or(entry.node);
        }
    }
}

/// Whether most of these name no node, and not just by one slip that is carried on.
pub(super) fn are_mostly_strangers<'e>(entries: impl Iterator<Item = &'e Written>) -> bool {
    let (strange, known): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.stranger.is_some());
    let strange: FxHashSet<_> = strange.iter().map(|entry| &entry.stranger).collect();
    strange.len() > known.iter().map(|entry| entry.node).collect::<FxHashSet<_>>().len().max(1)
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
    let mut unchained = cell.clone();
    *unchained.list_mut() = cell.list.iter().flat_map(alone).collect();
    unchained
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
