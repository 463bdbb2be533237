//! The loop as a textbook gives it, on plain lists of whole paths. It shares no logic with the engine.

use tracemark::number::Cost;
use tracemark::search::{Algorithm, Cheaper, Children, DeepenUntil, GoalTest, NextChild, Rules, Run, Ties};
use tracemark::space::{Edge, Graph, Space, State};

/// A pick's path, OPEN's paths in picking order, and CLOSED.
pub type Row = (Vec<State>, Vec<Vec<State>>, Vec<State>);

#[derive(Debug, PartialEq, Eq)]
pub struct Trace {
    pub rows: Vec<Row>,
    pub status: &'static str,
    pub path: Option<Vec<State>>,
}

#[derive(Clone)]
struct Entry {
    path: Vec<State>,
    g: i64,
    /// Which pick made it, and which entry it is.
    made: (i64, i64),
    outdone: bool,
}

impl Entry {
    fn node(&self) -> State {
        self.path[self.path.len() - 1]
    }
}

struct Model<'a> {
    graph: &'a Graph,
    algorithm: Algorithm,
    rules: Rules,
    open: Vec<Entry>,
    /// Each node with its g.
    closed: Vec<(State, i64)>,
    bound: i64,
    /// The depths or values of g + h that the bound kept out.
    kept_out: Vec<i64>,
    expansions: i64,
    added: i64,
    picks: u32,
    ending: Option<(&'static str, Option<Vec<State>>)>,
}

fn whole(cost: Cost) -> i64 {
    cost.millionths() / 1_000_000
}

pub fn trace(graph: &Graph, run: &Run) -> Trace {
    let (algorithm, rules) = (run.algorithm, run.rules);
    let (open, closed, kept_out) = (Vec::new(), Vec::new(), Vec::new());
    let mut model = Model {
        graph,
        algorithm,
        rules,
        open,
        closed,
        bound: 0,
        kept_out,
        expansions: 0,
        added: 0,
        picks: 0,
        ending: None,
    };
    model.bound = if algorithm == Algorithm::IdaStar { model.h(graph.start) } else { rules.depth.unwrap_or(0).into() };
    let (mut rows, mut last_added) = (Vec::<Row>::new(), None);
    while model.ending.is_none() {
        let earlier = rows.len();
        model.pass(&mut rows);
        let is_new = |row: &Row| rows[..earlier].iter().all(|old| old.0.last() != row.0.last());
        let can_circle = !(rules.prune.closed || rules.prune.path || rules.prune.picked);
        let next = match (algorithm, rules.deepen_until) {
            (Algorithm::IdaStar, _) => model.kept_out.iter().copied().min(),
            (Algorithm::Dfid, _) if can_circle && !rows[earlier..].iter().any(is_new) => None,
            (Algorithm::Dfid, DeepenUntil::NoCutoff) => model.kept_out.first().copied(),
            (Algorithm::Dfid, DeepenUntil::SameCount) => (last_added != Some(model.added)).then_some(model.bound + 1),
            _ => None,
        };
        let is_cut_off = algorithm == Algorithm::Dls && !model.kept_out.is_empty();
        match next {
            Some(bound) => (model.bound, last_added) = (bound, Some(model.added)),
            None => _ = model.ending.get_or_insert((if is_cut_off { "cutoff" } else { "exhausted" }, None)),
        }
    }
    let (status, path) = model.ending.unwrap();
    Trace { rows, status, path }
}

impl Model<'_> {
    fn h(&self, node: State) -> i64 {
        whole(self.graph.h(node).unwrap())
    }

    fn pass(&mut self, rows: &mut Vec<Row>) {
        (self.open, self.closed, self.kept_out, self.added) = (Vec::new(), Vec::new(), Vec::new(), 0);
        self.add(vec![self.graph.start], 0);
        while self.ending.is_none() && !self.open.is_empty() && self.may_pick() {
            let pick = self.open.remove(0);
            let is_discarded = pick.outdone || self.rules.prune.picked && self.closed_g(pick.node()).is_some();
            if !is_discarded && self.graph.is_goal(pick.node()) {
                self.ending = Some(("solved", Some(pick.path.clone())));
            } else if !is_discarded {
                self.expansions += 1;
                self.close(pick.node(), pick.g);
                self.offer_children(&pick.path, pick.g, false);
            }
            self.sort_open();
            let open = self.open.iter().map(|entry| entry.path.clone()).collect();
            rows.push((pick.path, open, self.closed.iter().map(|closed| closed.0).collect()));
        }
    }

    fn may_pick(&mut self) -> bool {
        self.picks += 1;
        if self.picks > self.rules.max_picks {
            self.ending = Some(("cutoff", None));
        }
        self.ending.is_none()
    }

    fn closed_g(&self, node: State) -> Option<i64> {
        self.closed.iter().find(|closed| closed.0 == node).map(|closed| closed.1)
    }

    fn close(&mut self, node: State, g: i64) {
        match self.closed.iter_mut().find(|closed| closed.0 == node) {
            Some(closed) => closed.1 = g,
            None => self.closed.push((node, g)),
        }
    }

    fn add(&mut self, path: Vec<State>, g: i64) {
        self.added += 1;
        if self.rules.goal_test == GoalTest::Generate && self.graph.is_goal(path[path.len() - 1]) {
            self.ending = Some(("solved", Some(path.clone())));
        }
        self.open.push(Entry { path, g, made: (self.expansions, self.added), outdone: false });
    }

    fn offer_children(&mut self, path: &[State], g: i64, is_propagated: bool) {
        let mut edges: Vec<Edge> = self.graph.edges_from(path[path.len() - 1]).to_vec();
        match self.rules.children {
            Children::Listed => {}
            Children::Alphabetical => edges.sort_by_key(|edge| edge.to),
            Children::Reverse => edges.sort_by_key(|edge| std::cmp::Reverse(edge.to)),
        }
        for edge in edges {
            if self.ending.is_none() && (!is_propagated || self.may_pick()) {
                self.offer(path, edge.to, g + whole(edge.cost));
            }
        }
    }

    fn offer(&mut self, parents: &[State], node: State, g: i64) {
        use Algorithm::{AStar, BranchAndBound, Dfid, Dls, IdaStar, Ucs, WeightedAStar};
        let (prune, path) = (self.rules.prune, [parents, &[node]].concat());
        let uses_g = matches!(self.algorithm, AStar | WeightedAStar | BranchAndBound | Ucs);
        let cheaper = if uses_g { self.rules.cheaper } else { Cheaper::Never };
        if prune.path && parents.contains(&node) {
            return;
        }
        let rival = self.open.iter().position(|entry| entry.node() == node && !entry.outdone);
        if let Some(at) = rival.filter(|_| prune.open) {
            match cheaper {
                _ if g >= self.open[at].g => return,
                Cheaper::Never => return,
                Cheaper::Add => self.open[at].outdone = true,
                _ => _ = self.open.remove(at),
            }
        } else if let Some(old) = self.closed_g(node).filter(|_| prune.closed) {
            match cheaper {
                Cheaper::Reopen | Cheaper::Add if g < old => self.closed.retain(|closed| closed.0 != node),
                Cheaper::Propagate if g < old => {
                    self.close(node, g);
                    return self.offer_children(&path, g, true);
                }
                _ => return,
            }
        }
        match self.algorithm {
            Dls | Dfid if parents.len() as i64 > self.bound => self.kept_out.push(parents.len() as i64),
            IdaStar if g + self.h(node) > self.bound => self.kept_out.push(g + self.h(node)),
            _ => self.add(path, g),
        }
    }

    fn sort_open(&mut self) {
        let mut open = std::mem::take(&mut self.open);
        open.sort_by_cached_key(|entry| {
            let (g, h, label) = (entry.g, self.h(entry.node()), entry.node().0 as i64);
            let sibling = if self.rules.next_child == NextChild::First { entry.made.1 } else { -entry.made.1 };
            let (oldest, newest) = ([entry.made.1, 0], [-entry.made.0, sibling]);
            let key = match (self.algorithm, self.rules.weight) {
                (Algorithm::Bfs, _) => return (0, oldest, Vec::new(), 0),
                (Algorithm::BestFirst, _) | (Algorithm::WeightedAStar, Some(Cost::INFINITE)) => h,
                (Algorithm::AStar, _) => g + h,
                (Algorithm::WeightedAStar, Some(w)) => g * 1_000_000 + w.millionths() * h,
                (Algorithm::Ucs | Algorithm::BranchAndBound, _) => g,
                _ => return (0, newest, Vec::new(), 0),
            };
            let tie = match self.rules.ties {
                Ties::Label | Ties::Any => [label, 0],
                Ties::ReverseLabel => [-label, 0],
                Ties::LowH => [h, label],
                Ties::Path => [0, 0],
                Ties::Oldest => oldest,
                Ties::Newest => newest,
            };
            (key, tie, entry.path.clone(), entry.made.1)
        });
        self.open = open;
    }
}
