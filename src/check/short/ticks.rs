//! Questions answered by ticking options. A choice of several is right only as a whole.

use super::{Paper, Slip, Value, judged, undecided};
use crate::check::assign::matching;
use crate::check::context::Context;
use crate::check::{Answer, Solution, solution};
use crate::exercise::{Ask, Part, Question};
use crate::run_name::RunName;
use crate::search::Run;
use crate::search::theory::Subject;
use crate::sheet::Ticks;

pub(super) fn judge(
    part: &Part,
    context: Option<&Context>,
    question: &Question,
    value: &Value,
    paper: &Paper,
) -> Answer {
    let (named, is_all_but) = match value {
        Value::Runs(Ticks::Named(names)) => (&names[..], false),
        Value::Runs(Ticks::AllBut(names)) => (&names[..], true),
        _ => (&[][..], false),
    };
    let mut compared: Vec<Run> = Question::runs(paper.questions, question.part).into_iter().cloned().collect();
    if question.line == 0 {
        // With no `ask`, an algorithm that is named is thereby compared.
        let unknown: Vec<&RunName> = named
            .iter()
            .filter(|name| matching(name, &compared.iter().collect::<Vec<_>>()).is_empty())
            .take(12)
            .collect();
        compared.extend(unknown.into_iter().filter_map(|name| part.run(name).ok()));
    }
    let options: Vec<Option<&Run>> = match &question.ask {
        Ask::Theory(_, subjects) => {
            subjects.iter().map(|subject| if let Subject::Run(run) = subject { Some(run) } else { None }).collect()
        }
        _ => compared.iter().map(Some).collect(),
    };
    let solution = match question.ask {
        Ask::Shortest => solution::shortest(part, &compared.iter().collect::<Vec<_>>()),
        _ => Some(Solution::of(part, question, paper.questions)),
    };
    let Some(Solution::Ticks(right)) = solution else {
        return undecided(question, "the space is too large to find a cheapest path in");
    };
    let (mut ticked, mut not_options) = (vec![is_all_but; right.len()], Vec::new());
    if let Value::Options(options) = value {
        ticked.clone_from(options);
    }
    for name in named {
        match places(name, &options)[..] {
            [] => not_options.push(name.to_string()),
            [at] => ticked[at] = !is_all_but,
            _ => return undecided(question, &format!("`{name}` could be more than one of the options")),
        }
    }
    let differing = |is_ticked: bool| {
        (0..right.len()).filter(|&at| ticked[at] == is_ticked && right[at].1 != is_ticked).collect::<Vec<_>>()
    };
    let (wrongly, missed) = (differing(true), differing(false));
    if wrongly.is_empty() && missed.is_empty() && not_options.is_empty() {
        return judged(question, None);
    }
    let follows = question.ask == Ask::Shortest
        && not_options.is_empty()
        && context.is_some_and(|context| {
            context.follow_through && by_own_paths(context, question, &compared, paper) == Some(ticked)
        });
    let mut answer = judged(question, Some(Slip::Ticks { wrongly, missed, not_options }));
    if follows {
        answer.earn_half();
    }
    answer
}

/// The options that a name can mean. An option that is `None` is SMGS.
fn places(name: &RunName, options: &[Option<&Run>]) -> Vec<usize> {
    if name.algorithm.is_none() {
        return (0..options.len()).filter(|&at| options[at].is_none()).collect();
    }
    let (places, runs): (Vec<usize>, Vec<&Run>) =
        options.iter().enumerate().filter_map(|(at, run)| Some((at, (*run)?))).unzip();
    matching(name, &runs).into_iter().map(|at| places[at]).collect()
}

/// Which of the student's own paths are cheapest, if each run has one and each is real.
fn by_own_paths(context: &Context, question: &Question, runs: &[Run], paper: &Paper) -> Option<Vec<bool>> {
    let cost = |run: &Run| match &paper.paths.iter().find(|path| (path.0, &path.1) == (question.part, run))?.2 {
        Some(path)
            if path.first() == Some(&context.space.start()) && path.last().is_some_and(|&end| context.is_goal(end)) =>
        {
            context.space.path_cost(path).ok().map(Some)
        }
        Some(_) => None,
        None => Some(None),
    };
    let costs: Vec<_> = runs.iter().map(cost).collect::<Option<_>>()?;
    let cheapest = costs.iter().flatten().min().copied()?;
    Some(costs.into_iter().map(|cost| cost == Some(cheapest)).collect())
}
