//! A generated problem as an ordinary exercise file. Nothing in it but the opening comment hints at an answer.

use super::plan::Plan;
use super::{Kind, Request, Want};
use crate::check::Misconception;
use crate::search::{Conventions, Course, Rules, Run, Setting};
use crate::space::{Graph, Jugs, Space, World};

/// An exercise to fill in. It works as it stands.
pub fn blank(own: &Conventions) -> String {
    include_str!("blank.txt").replacen("course: standard", &conventions(own).join("\n"), 1)
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// A comment with the command that makes this exercise again.
pub fn command(request: &Request) -> String {
    format!("// tracemark new {}\n", options(request))
}

/// The request as it is written on the command line.
pub fn options(request: &Request) -> String {
    let options = [
        ("seed", request.seed.to_string()),
        ("kind", joined(request.kind.map(Kind::id), "")),
        ("nodes", joined(request.nodes, "")),
        ("want", joined(&request.wants, ",")),
        ("algorithm", joined(request.algorithm.iter().map(|name| format!("'{name}'")), "")),
        ("rows", joined(&request.rows, ",")),
        ("course", joined(request.conventions.course.map(|course| course.id), "")),
        ("rule", joined(&request.conventions.settings, ",")),
    ];
    let given = options.iter().filter(|option| !option.1.is_empty());
    joined(given.map(|(name, value)| format!("--{name} {value}")), " ")
}

pub fn exercise(plan: &Plan, world: &World) -> String {
    let title = ["Search on a graph", "Search on a map", "Search on a tree", "Water jugs"][plan.kind as usize];
    let problem = match world {
        World::Jugs(jugs) => of_jugs(jugs),
        _ => world.graph().map(of_graph).unwrap_or_default(),
    };
    let lines =
        [vec![format!("title: {title}")], conventions(&plan.conventions), problem, questions(plan, world.space())];
    lines.concat().join("\n") + "\n"
}

/// The course, and every rule that it leaves open, so that no answer rests on something unsaid.
fn conventions(own: &Conventions) -> Vec<String> {
    let (course, defaults) = (own.course.unwrap_or(Course::STANDARD), Rules::default());
    let unsaid = [Setting::Children(defaults.children), Setting::Ties(defaults.ties)]
        .into_iter()
        .filter(|&rule| !super::lint::is_stated(rule, Some(course), &own.settings));
    let rules = joined(unsaid.chain(own.settings.iter().copied()), ", ");
    [format!("course: {}", course.id)]
        .into_iter()
        .chain((!rules.is_empty()).then(|| format!("rules: {rules}")))
        .collect()
}

/// `key: a, b, c`, or for a longer list the key and then a few items to a line.
fn listed(key: &str, items: Vec<String>, per_line: usize) -> Vec<String> {
    if items.len() <= per_line {
        return vec![format!("{key}: {}", items.join(", "))];
    }
    let lines = items.chunks(items.len().div_ceil(items.len().div_ceil(per_line)));
    [format!("{key}:")].into_iter().chain(lines.map(|line| format!("  {}", line.join(", ")))).collect()
}

fn of_graph(graph: &Graph) -> Vec<String> {
    let mut nodes: Vec<_> = graph.nodes().collect();
    nodes.sort_by_key(|&node| (node != graph.start, graph.name(node) == "G"));
    let edges = graph.roads().iter().map(|road| {
        let arrow = if road.two_way { "-" } else { "->" };
        format!("{} {arrow} {} {}", graph.name(road.from), graph.name(road.to), road.cost)
    });
    let h = nodes.iter().filter_map(|&node| Some(format!("{}={}", graph.name(node), graph.h(node)?)));
    let at = nodes
        .iter()
        .filter_map(|&node| graph.at[node.index()].map(|at| format!("{}=({},{})", graph.name(node), at.x, at.y)));
    let h = graph.metric.map_or_else(|| h.collect(), |metric| vec![metric.distance.name().to_lowercase()]);
    [
        vec![format!("start: {}", graph.name(graph.start))],
        vec![format!("goal: {}", joined(graph.goals().map(|goal| graph.name(goal)), ", "))],
        listed("edges", edges.collect(), 6),
        listed("h", h, 14),
        listed("at", at.collect(), 8),
    ]
    .concat()
}

fn of_jugs(jugs: &Jugs) -> Vec<String> {
    vec![
        format!("jugs: {}", joined(&jugs.sizes, ", ")),
        format!("start: {}", jugs.label(jugs.start())),
        format!("goal: {}", joined(jugs.goals.iter().map(|goal| jugs.goal_label(goal)), ", ")),
    ]
}

fn questions(plan: &Plan, space: &dyn Space) -> Vec<String> {
    let of_a_trace = |(index, run): (usize, &Run)| {
        let is_chosen = index == 0;
        let order = is_chosen && plan.needs(Want::Exposes(Misconception::PathAsOrder));
        let last = if plan.kind == Kind::Jugs { "moves" } else { "cost" };
        let asks = [("trace [6]", true), ("order", order), ("path", true), (last, is_chosen)];
        format!("{run}: {}", joined(asks.iter().filter(|ask| ask.1).map(|ask| ask.0), ", "))
    };
    let mut asks: Vec<String> = plan.traced.iter().enumerate().map(of_a_trace).collect();
    asks.extend(plan.compared.iter().filter(|run| !plan.traced.contains(run)).map(|run| format!("{run}: path")));
    if plan.kind == Kind::Jugs {
        asks.insert(0, format!("movegen {}", space.label(space.start())));
    } else {
        // A paper prints a map's h unless it is asked for, and then nobody would work it out.
        if plan.needs(Want::Exposes(Misconception::WrongMetric)) {
            asks.insert(0, "h-values".to_string());
        }
        asks.extend(["shortest".to_string(), "admissible".to_string()]);
        // Asked both where the answer is yes and where it is no, so that the asking tells nothing.
        asks.extend((plan.needs(Want::Consistent) || plan.needs(Want::Reopen)).then(|| "consistent".to_string()));
    }
    ["ask:".to_string()].into_iter().chain(asks.iter().map(|ask| format!("  {ask}"))).collect()
}
