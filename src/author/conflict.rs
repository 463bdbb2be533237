//! Requests that cannot be met, and why.

use super::plan::{NODES, Plan};
use super::{Kind, Request, Want};
use crate::check::Misconception;
use crate::search::theory::{Claim, Estimate, Subject, holds};
use crate::search::{Cheaper, GoalTest, Run};
use crate::syntax::Diagnostic;

fn refuse(message: String, hint: impl Into<String>) -> Result<(), Diagnostic> {
    Err(Diagnostic::new(message).hint(hint))
}

/// Why no exercise of this kind has this want.
fn against(kind: Kind, want: Want) -> Option<&'static str> {
    use Misconception as M;
    match (kind, want) {
        (Kind::Jugs, Want::Exposes(M::EmptiedOrTopped)) | (Kind::Map, Want::Exposes(M::WrongMetric)) => None,
        (_, Want::Exposes(M::EmptiedOrTopped)) => Some("only jugs are emptied or topped up"),
        (_, Want::Exposes(M::WrongMetric)) => Some("only a map's h is a distance to work out"),
        (Kind::Jugs, Want::DeadEnd) => Some("there is always something to pour"),
        (Kind::Jugs, Want::Exposes(M::IgnoresDirection)) => Some("jugs have no arrows to misread"),
        (Kind::Jugs, Want::Exposes(M::EarlyGoalTest | M::KeepsDuplicates | M::RevisitsClosed | M::ChildOrder))
        | (Kind::Jugs, Want::Exposes(M::QueueStackSwap | M::DfidPrunesClosed | M::DfidKeepsClosed))
        | (Kind::Jugs, Want::Exposes(M::DfidSkipsPasses | M::OrderAsPath | M::PathAsOrder | M::PathReversed))
        | (Kind::Jugs, Want::Exposes(M::OtherAlgorithm)) => None,
        (Kind::Jugs, _) => Some("jugs have no costs and no h"),
        (Kind::Tree, Want::Update | Want::Reopen | Want::Exposes(M::NoUpdate | M::StaleParent | M::NoReopen))
        | (Kind::Tree, Want::Exposes(M::KeepsDuplicates | M::RevisitsClosed | M::DfidPrunesClosed))
        | (Kind::Tree, Want::Exposes(M::IgnoresDirection)) => Some("a tree has just one path to each node"),
        _ => None,
    }
}

pub fn with_the_kind(plan: &Plan, request: &Request) -> Result<(), Diagnostic> {
    let (kind, chosen) = (plan.kind, &plan.traced[0]);
    if kind == Kind::Jugs && request.nodes.is_some() {
        return refuse("A jug problem has no set number of nodes.".into(), "Leave out `--nodes`.");
    }
    if kind == Kind::Jugs && chosen.algorithm.uses_h() {
        return refuse(format!("{chosen} needs an h, and jugs have none."), "Trace BFS, DFS or DFID.");
    }
    if !NODES.contains(&plan.nodes) {
        let message =
            format!("An exercise is made with {} to {} nodes, not {}.", NODES.start(), NODES.end(), plan.nodes);
        return refuse(message, "About 8 suits an exam.");
    }
    for &want in &plan.wants {
        if let Some(reason) = against(kind, want) {
            let other =
                Kind::ALL.into_iter().find(|&other| plan.wants.iter().all(|&want| against(other, want).is_none()));
            let hint = other.map_or("Leave it out.".to_string(), |other| format!("Use `--kind {}`.", other.id()));
            return refuse(format!("`{want}` cannot hold with `--kind {}`: {reason}.", kind.id()), hint);
        }
    }
    Ok(())
}

fn is_sure_of_the_cheapest(run: &Run, h: Estimate) -> bool {
    holds(&Claim::Optimal { unit_costs: false, h }, &Subject::Run(run.clone()))
}

pub fn among_the_wants(plan: &Plan) -> Result<(), Diagnostic> {
    let Some(astar) = plan.astar() else { return Ok(()) };
    let rules = astar.rules;
    let improves = rules.cheaper != Cheaper::Never;
    let ruled_out = [
        (Want::Update, !(improves && rules.prune.open), "A* never replaces an entry on OPEN"),
        (
            Want::Reopen,
            !(improves && rules.prune.closed) || rules.cheaper == Cheaper::Update,
            "A* never goes back to a closed node",
        ),
    ];
    for (needed, _, reason) in ruled_out.into_iter().filter(|rule| rule.1) {
        if let Some(want) = plan.asked_for(needed) {
            return refuse(format!("`{want}` cannot hold under these rules: {reason}."), UNDER_OTHER_RULES);
        }
    }
    let (if_admissible, if_consistent) =
        (is_sure_of_the_cheapest(astar, Estimate::Admissible), is_sure_of_the_cheapest(astar, Estimate::Consistent));
    let is_a_plain_tree = plan.kind == Kind::Tree && rules.goal_test == GoalTest::Pick;
    let clashes: [(&[Want], bool, &str); 7] = [
        (&[Want::Consistent, Want::Inadmissible], true, "a consistent h is always admissible"),
        (&[Want::Admissible, Want::Inadmissible], true, "h is one or the other"),
        (&[Want::Tie, Want::NoTies], true, "A* either meets a tie or does not"),
        (&[Want::Consistent, Want::Reopen], improves, "with a consistent h, A* closes each node at its lowest g"),
        (&[Want::Consistent, Want::Misleads], if_consistent, "with a consistent h, A* finds a cheapest path"),
        (
            &[Want::Admissible, Want::Misleads],
            if_admissible || is_a_plain_tree,
            "with an admissible h, A* finds a cheapest path",
        ),
        (
            &[Want::Admissible, Want::Disagree, Want::NoTies],
            is_a_plain_tree,
            "on a tree, only a tie can part A* from B&B when h is admissible",
        ),
    ];
    for (needed, _, reason) in clashes.into_iter().filter(|clash| clash.1) {
        let asked: Option<Vec<String>> =
            needed.iter().map(|&want| Some(format!("`{}`", plan.asked_for(want)?))).collect();
        if let Some((last, others)) = asked.as_ref().and_then(|asked| asked.split_last()) {
            let message = format!("{} and {last} cannot hold together: {reason}.", others.join(", "));
            return refuse(message, "Leave one of them out.");
        }
    }
    Ok(())
}

pub fn in_the_rows(plan: &Plan) -> Result<(), Diagnostic> {
    if plan.rows.len() > plan.traced.len() {
        let traced: Vec<String> = plan.traced.iter().map(Run::to_string).collect();
        let hint = format!("Give at most one number for each of: {}.", traced.join(", "));
        return refuse("`--rows` has more numbers than the exercise has traces.".into(), hint);
    }
    for (run, rows) in plan.traced.iter().zip(&plan.rows) {
        let usual = plan.usual_rows(run);
        if !usual.contains(rows) {
            let message = format!("The {run} trace here has {} to {} rows, not {rows}.", usual.start(), usual.end());
            return refuse(message, "Change `--rows` or `--nodes`.");
        }
    }
    Ok(())
}

const UNDER_OTHER_RULES: &str = "Leave it out, or choose other rules.";

pub fn no_such_mistake(plan: &Plan, misconception: Misconception) -> Diagnostic {
    let (want, kind) = (Want::Exposes(misconception), plan.kind.id());
    Diagnostic::new(format!("`{want}` cannot hold with `--kind {kind}` under these rules: it changes no search."))
        .hint(UNDER_OTHER_RULES)
}

pub fn not_found(plan: &Plan) -> Diagnostic {
    let wants: Vec<String> = plan.wants.iter().map(Want::to_string).collect();
    let size = if plan.kind == Kind::Jugs { String::new() } else { format!(" of {} nodes", plan.nodes) };
    let with = if wants.is_empty() { String::new() } else { format!(" with `{}`", wants.join(",")) };
    let what = if plan.kind == Kind::Jugs { "jug problem" } else { plan.kind.id() };
    Diagnostic::new(format!("No {what}{size}{with} was found that is short enough to work by hand under these rules."))
        .hint("Try fewer wants, another size or kind, or other rules.")
}
