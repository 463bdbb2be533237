//! Counterexamples, found by running the engine under the subject's own rules.

use super::sketch::sketches;
use super::{Claim, Estimate, No, Reason, Subject, reason};
use crate::number::Cost;
use crate::search::{Algorithm, Limit, Outcome, Rules, Run, Status};
use crate::space::truth::Truth;
use crate::space::{Edge, Graph, Move, Numbers, Space, State, TooLarge};

/// Far more picks than any of these spaces needs, and few enough that doubling stays within a number.
const MOST_PICKS: u32 = 50;
const DEPTHS: [u32; 2] = [3, 6];

/// Each has the run that was made: the subject's, with an example of any number that the question left unsaid.
#[derive(Clone, Debug)]
pub enum Example {
    /// The run misses this cheapest path.
    Misses { graph: Graph, run: Run, outcome: Outcome, cheapest: Vec<State> },
    /// The run goes round a cycle until it is cut off.
    Circles { graph: Graph, run: Run, outcome: Outcome },
    /// From 1, with the children 2n and 2n + 1, the run never finds this goal. h is 1 at even n and 2 at odd n.
    Endless { goal: u64, run: Run, outcome: Outcome },
    /// OPEN's peak size on a binary tree of each depth, where h is a node's depth.
    Peaks { run: Run, peaks: [(u32, usize); 2] },
    /// The two runs, with the order that each picks in.
    Orders { graph: Graph, orders: Box<[(Run, Vec<State>); 2]> },
}

/// A run that shows why `claim` is not guaranteed of `subject`, where a small space does.
pub fn counterexample(claim: &Claim, subject: &Subject) -> Option<Example> {
    let Reason::No(fault) = reason(claim, subject) else { return None };
    let run = runnable(subject)?;
    let sketches = sketches(fault);
    let mut graphs = sketches.iter().flat_map(|sketch| sketch.graphs());
    match claim {
        Claim::Optimal { unit_costs, h } => graphs.find_map(|graph| misses(graph, &run, *unit_costs, *h)),
        Claim::Finishes { endless: false } => graphs.find_map(|graph| {
            let outcome = Outcome::of(&graph, &run);
            outcome.status.is_unfinished().then(|| Example::Circles { graph, run: run.clone(), outcome })
        }),
        Claim::Finishes { endless: true } => [15, 8, 255].into_iter().find_map(|goal| {
            let outcome = Outcome::of(&Doubling::endless(goal), &run);
            let shows_it = match fault {
                No::Wanders => outcome.status.is_unfinished(),
                _ => matches!(outcome.status, Status::Stuck | Status::Cutoff(Limit::Depth(_))),
            };
            shows_it.then(|| Example::Endless { goal, run: run.clone(), outcome })
        }),
        Claim::LinearMemory => {
            let run = Run { rules: Rules { max_picks: Rules::default().max_picks, ..run.rules }, ..run };
            let peaks = DEPTHS.map(|depth| (depth, Outcome::of(&Doubling::tree(depth), &run).peak_open));
            Some(Example::Peaks { run, peaks })
        }
        Claim::Like(other) => {
            let runs = [run, runnable(other)?];
            graphs.find_map(|graph| {
                let orders = Box::new(runs.clone().map(|run| (run.clone(), Outcome::of(&graph, &run).order)));
                (orders[0].1 != orders[1].1).then_some(Example::Orders { graph, orders })
            })
        }
    }
}

fn runnable(subject: &Subject) -> Option<Run> {
    let Subject::Run(run) = subject else { return None };
    let run = run.clone().with_example_number();
    Some(Run { rules: Rules { max_picks: MOST_PICKS, ..run.rules }, ..run })
}

/// The example, if the graph is as the question assumes and the run returns no cheapest path on it.
fn misses(graph: Graph, run: &Run, unit_costs: bool, h: Estimate) -> Option<Example> {
    let truth = Truth::of(&graph);
    let h_fits = match h {
        Estimate::Unknown => true,
        Estimate::Admissible => truth.admissible()?,
        Estimate::Consistent => truth.consistent()?,
    };
    let (outcome, best) = (Outcome::of(&graph, run), Outcome::of(&graph, &Run::standard(Algorithm::Ucs)));
    let shows_it = outcome.cost != best.cost && !outcome.status.is_unfinished();
    let is_fair = h_fits && !(unit_costs && graph.weighted);
    (shows_it && is_fair).then_some(Example::Misses { graph, run: run.clone(), outcome, cheapest: best.path? })
}

/// The numbers from 1 under 2n and 2n + 1, with an h.
struct Doubling {
    numbers: Numbers,
    depth: u32,
    h: fn(u64) -> i64,
}

impl Doubling {
    fn new(goals: Vec<State>, depth: u32, h: fn(u64) -> i64) -> Doubling {
        let moves = vec![Move { times: 2, plus: 0 }, Move { times: 2, plus: 1 }];
        Doubling { numbers: Numbers { moves, start: State(1), goals }, depth, h }
    }

    fn endless(goal: u64) -> Doubling {
        Doubling::new(vec![State(goal)], u32::MAX, |n| 1 + n as i64 % 2)
    }

    fn tree(depth: u32) -> Doubling {
        Doubling::new(Vec::new(), depth, |n| n.ilog2().into())
    }
}

impl Space for Doubling {
    fn start(&self) -> State {
        self.numbers.start()
    }

    fn is_goal(&self, state: State) -> bool {
        self.numbers.is_goal(state)
    }

    fn move_gen(&self, state: State, children: &mut Vec<Edge>) -> Result<(), TooLarge> {
        if state.0.ilog2() < self.depth { self.numbers.move_gen(state, children) } else { Ok(()) }
    }

    fn h(&self, state: State) -> Option<Cost> {
        Some(if self.is_goal(state) { Cost::ZERO } else { Cost::whole((self.h)(state.0)) })
    }

    fn label(&self, state: State) -> String {
        self.numbers.label(state)
    }

    fn find(&self, label: &str) -> Option<State> {
        self.numbers.find(label)
    }
}
