//! A simulated student, who works a search from the textbook and shares no code with the engine.

use tracemark::Exercise;
use tracemark::check::Misconception::{self, *};
use tracemark::space::Space;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Bfs,
    Dfs,
    BestFirst,
    AStar,
    BranchAndBound,
    Dfid,
}

impl Method {
    pub fn name(self) -> &'static str {
        ["BFS", "DFS", "Best-First", "A*", "B&B", "DFID"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// Picks the entry at this place.
    Pick(usize),
    /// Loses the entry at this place.
    Omit(usize),
    /// Adds this much too much for the first new child.
    Sum(i64),
}

#[derive(Clone, Debug)]
struct Entry {
    node: String,
    parent: String,
    g: i64,
    depth: usize,
    /// What a slip in adding has put on the key.
    error: i64,
    age: usize,
}

pub struct Student<'a> {
    pub exercise: &'a Exercise,
    pub method: Method,
    pub misconception: Option<Misconception>,
    /// With the row, from 0, in which it is made.
    pub slip: Option<(usize, Slip)>,
    pub writes_parents: bool,
}

const MOST_ROWS: usize = 60;

impl Student<'_> {
    fn has(&self, misconception: Misconception) -> bool {
        self.misconception == Some(misconception)
    }

    fn h(&self, node: &str) -> i64 {
        let space = self.exercise.parts[0].space().unwrap();
        space.h(space.find(node).unwrap()).unwrap().to_f64() as i64
    }

    fn neighbours(&self, node: &str) -> Vec<(String, i64)> {
        let graph = self.exercise.parts[0].world.as_ref().unwrap().graph().unwrap();
        let mut neighbours = Vec::new();
        for road in graph.roads() {
            let (from, to, cost) = (graph.label(road.from), graph.label(road.to), road.cost.to_f64() as i64);
            if from == node {
                neighbours.push((to, cost));
            } else if to == node && (road.two_way || self.has(IgnoresDirection)) {
                neighbours.push((from, cost));
            }
        }
        neighbours.sort();
        if self.has(ChildOrder) {
            neighbours.reverse();
        }
        neighbours
    }

    fn key(&self, entry: &Entry) -> Option<i64> {
        let (g, h) = (entry.g, self.h(&entry.node));
        let key = match self.method {
            Method::Bfs | Method::Dfs | Method::Dfid => return None,
            _ if self.has(RanksByH) => h,
            _ if self.has(RanksByG) => g,
            _ if self.has(RanksByF) => g + h,
            Method::BestFirst => h,
            Method::AStar => g + h,
            Method::BranchAndBound => g,
        };
        Some(key + entry.error)
    }

    /// The table, or `None` if it would not end.
    pub fn table(&self) -> Option<String> {
        let (mut lines, mut rows, mut closed) = (Vec::new(), 0, Vec::new());
        if self.method != Method::Dfid {
            return self.pass(usize::MAX, &mut rows, &mut closed, &mut lines).map(|_| lines.join("\n"));
        }
        for limit in 0..9 {
            if !self.has(DfidKeepsClosed) {
                closed.clear();
            }
            if self.has(DfidSkipsPasses) {
                lines.clear();
            }
            lines.push(format!("Depth {limit}"));
            if self.pass(limit, &mut rows, &mut closed, &mut lines)? {
                return Some(lines.join("\n"));
            }
        }
        None
    }

    /// Whether the pass reaches the goal.
    fn pass(
        &self,
        limit: usize,
        rows: &mut usize,
        closed: &mut Vec<(String, i64)>,
        lines: &mut Vec<String>,
    ) -> Option<bool> {
        lines.push("| Pick | OPEN | CLOSED |".to_string());
        let mut open = vec![Entry { node: "S".into(), parent: "nil".into(), g: 0, depth: 0, error: 0, age: 0 }];
        let (mut age, mut first_new) = (1, 0);
        while !open.is_empty() {
            let slip = self.slip.filter(|slip| slip.0 == *rows).map(|slip| slip.1);
            *rows = Some(*rows + 1).filter(|&rows| rows <= MOST_ROWS)?;
            let place = match slip {
                Some(Slip::Pick(place)) => Some(place % open.len()),
                _ if self.has(EarlyGoalTest) => open.iter().position(|entry| entry.node == "G"),
                _ if self.has(LocalPick) => open.iter().position(|entry| entry.age >= first_new),
                _ => None,
            };
            let pick = open.remove(place.unwrap_or(0));
            first_new = age;
            if pick.node != "G" {
                match closed.iter_mut().find(|closed| closed.0 == pick.node) {
                    Some(known) => known.1 = pick.g,
                    None => closed.push((pick.node.clone(), pick.g)),
                }
                let mut new =
                    if pick.depth < limit { self.children(&pick, &mut open, closed, &mut age) } else { Vec::new() };
                match (slip, new.first_mut()) {
                    (Some(Slip::Sum(error)), Some(child)) if self.method == Method::BestFirst => child.error = error,
                    (Some(Slip::Sum(error)), Some(child)) => child.g += error,
                    _ => {}
                }
                let on_top = matches!(self.method, Method::Dfs | Method::Dfid) != self.has(QueueStackSwap);
                open = if on_top { [new, open].concat() } else { [open, new].concat() };
                if self.key(&pick).is_some() {
                    open.sort_by_key(|entry| {
                        (
                            self.key(entry),
                            if self.has(TieBreak) { entry.age } else { 0 },
                            entry.node.clone(),
                            entry.parent.clone(),
                        )
                    });
                }
                if let (Some(Slip::Omit(place)), false) = (slip, open.is_empty()) {
                    open.remove(place % open.len());
                }
            }
            let entries: Vec<String> = open.iter().map(|entry| self.write(entry)).collect();
            let names: Vec<&str> = closed.iter().map(|closed| closed.0.as_str()).collect();
            lines.push(format!("| {} | [{}] | {} |", pick.node, entries.join(", "), names.join(", ")));
            if pick.node == "G" {
                return Some(true);
            }
        }
        Some(false)
    }

    fn children(
        &self,
        pick: &Entry,
        open: &mut Vec<Entry>,
        closed: &mut Vec<(String, i64)>,
        age: &mut usize,
    ) -> Vec<Entry> {
        let improves = matches!(self.method, Method::AStar | Method::BranchAndBound) && !self.has(NoUpdate);
        let refuses_closed =
            if self.method == Method::Dfid { self.has(DfidPrunesClosed) } else { !self.has(RevisitsClosed) };
        let mut new = Vec::new();
        for (node, cost) in self.neighbours(&pick.node) {
            let g = cost
                + if self.has(EdgeAsG) { 0 } else { pick.g }
                + if self.has(AddsHAlongPath) { self.h(&pick.node) } else { 0 };
            let mut parent = pick.node.clone();
            if let Some(place) = open.iter().position(|entry| entry.node == node).filter(|_| !self.has(KeepsDuplicates))
            {
                if !improves || g >= open[place].g {
                    continue;
                }
                let old = open.remove(place);
                parent = if self.has(StaleParent) { old.parent } else { parent };
            } else if let Some(place) = closed.iter().position(|closed| closed.0 == node).filter(|_| refuses_closed) {
                if !improves || self.has(NoReopen) || g >= closed[place].1 {
                    continue;
                }
                closed.remove(place);
            }
            new.push(Entry { node, parent, g, depth: pick.depth + 1, error: 0, age: *age });
            *age += 1;
        }
        new
    }

    fn write(&self, entry: &Entry) -> String {
        match (self.key(entry), self.writes_parents) {
            (Some(key), true) => format!("({},{},{key})", entry.node, entry.parent),
            (Some(key), false) => format!("{}({key})", entry.node),
            (None, true) => format!("({},{})", entry.node, entry.parent),
            (None, false) => entry.node.clone(),
        }
    }
}
