//! What a class got wrong: by question, by row, by misconception and by the very words.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Submission;
use super::detail::Mistake;
use crate::check::Verdict;
use crate::class::Score;
use crate::exercise::Question;
use crate::report::words::question::name;
use crate::report::words::{self, misconception};
use crate::report::{Block, Style, Table, Text};

/// A ranking shows this many rows.
const MOST_RANKED: usize = 20;

/// The values under each key, with the keys in the order first met.
pub(super) fn grouped<K: Hash + Eq + Clone, V>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::new());
    for (key, value) in pairs {
        let at = *places.entry(key.clone()).or_insert(groups.len());
        if at == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[at].1.push(value);
    }
    groups
}

/// A share as a bar and a percentage.
pub(super) fn bar(share: f64) -> Text {
    let (percent, tenths) = ((share * 100.0).round(), (share * 10.0).round().clamp(0.0, 10.0) as usize);
    Text::from("█".repeat(tenths))
        .and("░".repeat(10 - tenths), Style::Faint)
        .and(format!("\u{a0}{percent}%"), Style::Plain)
}

pub(super) fn by_question(counted: &[&Submission]) -> Vec<Block> {
    let scores =
        counted.iter().flat_map(|submission| submission.questions()).filter(|(_, score)| score.verdict.is_some());
    let mut table = Table::new(["Question", "Right", "Partly", "Wrong", "Blank", "Unread", "Mean", "Share"]);
    for (name, scores) in grouped(scores.map(|(question, score)| (name(question), (question.marks, score)))) {
        // A regrade moves an answer to the column of the marks that it now has.
        let column = |&(most, score): &(f64, &Score)| match (score.marks(), score.verdict) {
            (None, _) => 4,
            (Some(marks), verdict) if marks >= most && (most > 0.0 || verdict == Some(Verdict::Right)) => 0,
            (Some(marks), _) if marks > 0.0 => 1,
            (_, verdict) => 2 + usize::from(verdict == Some(Verdict::Missing)),
        };
        let counts =
            (0..5).map(|wanted| scores.iter().filter(|score| column(score) == wanted).count().to_string().into());
        let known: Vec<(f64, f64)> = scores.iter().filter_map(|(most, score)| Some((score.marks()?, *most))).collect();
        let (earned, most) = known.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let [mean, out_of] = [earned, most].map(|sum| words::marks(sum / known.len() as f64));
        let means =
            if most > 0.0 { [format!("{mean}/{out_of}").into(), bar(earned / most)] } else { ["-".into(), "".into()] };
        table.row([Text::from(name)].into_iter().chain(counts).chain(means));
    }
    section("Marks per question", table)
}

fn section(title: &str, table: Table) -> Vec<Block> {
    if table.rows.is_empty() { Vec::new() } else { vec![Block::heading(2, title), Block::Table(table)] }
}

/// A section of the largest groups, largest first.
fn ranking<K, V>(
    title: &str,
    header: &[&str],
    mut groups: Vec<(K, Vec<V>)>,
    row: impl Fn(K, Vec<V>) -> Vec<String>,
) -> Vec<Block> {
    groups.sort_by_key(|group| Reverse(group.1.len()));
    let more = groups.len().saturating_sub(MOST_RANKED);
    let mut table = Table::new(header.iter().copied());
    groups.into_iter().take(MOST_RANKED).for_each(|(key, values)| table.row(row(key, values)));
    let more = (more > 0)
        .then(|| Block::Paragraph(Text::styled(format!("And {more} more, none of them commoner."), Style::Faint)));
    section(title, table).into_iter().chain(more).collect()
}

fn commonest<K: Hash + Eq + Clone>(values: impl Iterator<Item = K>) -> Option<(K, usize)> {
    let groups = grouped(values.map(|value| (value, ())));
    groups.into_iter().map(|(value, all)| (value, all.len())).min_by_key(|group| Reverse(group.1))
}

pub(super) fn rankings(counted: &[&Submission]) -> Vec<Block> {
    let mut all: Vec<(&Submission, &Question, &Mistake)> = Vec::new();
    for (submission, detail, paper) in
        counted.iter().filter_map(|it| Some((*it, it.detail.as_ref()?, it.paper.as_ref()?)))
    {
        all.extend(detail.mistakes.iter().map(|mistake| (submission, &paper.questions[mistake.question], mistake)));
    }
    let cause = |mistakes: &mut dyn Iterator<Item = &Mistake>| {
        let found = commonest(mistakes.filter_map(|mistake| mistake.diagnosis));
        found.map_or("-".to_string(), |(cause, count)| format!("{} ({count})", misconception::title(cause)))
    };

    let rows = all.iter().filter_map(|&(_, question, mistake)| Some(((name(question), mistake.row?.0), mistake)));
    let header = ["Question", "Row", "Students", "Mostly in", "Commonest cause"];
    let mut blocks = ranking("Where traces first went wrong", &header, grouped(rows), |(question, row), mistakes| {
        let column =
            commonest(mistakes.iter().filter_map(|mistake| Some(mistake.row?.1))).map_or("", |column| column.0);
        vec![question, row.to_string(), mistakes.len().to_string(), column.into(), cause(&mut mistakes.into_iter())]
    });

    // A student counts once for a misconception, however many answers it spoilt.
    let held = all
        .iter()
        .filter_map(|&(student, question, mistake)| Some(((mistake.diagnosis?, &student.file), &question.label)));
    let held = grouped(grouped(held).into_iter().map(|((misconception, _), labels)| (misconception, labels)));
    blocks.extend(ranking("Misconceptions", &["What they did", "Students", "In", "Id"], held, |held, students| {
        let count = students.len().to_string();
        let labels: Vec<_> =
            grouped(students.into_iter().flatten().map(|label| (label, ()))).into_iter().map(|it| it.0).collect();
        vec![misconception::title(held).into(), count, words::and(&labels), held.id().into()]
    }));

    let written = all.iter().filter(|it| !it.2.written.is_empty()).map(|&(student, question, mistake)| {
        let lower = mistake.written.to_lowercase();
        let words: Vec<&str> =
            lower.split(|c: char| !c.is_alphanumeric() && !"*|".contains(c)).filter(|word| !word.is_empty()).collect();
        ((student.paper.as_ref().map(|paper| &paper.id), name(question), words.join(" ")), (student, mistake))
    });
    let mut shared = grouped(written);
    shared.retain(|group| group.1.len() > 1);
    blocks.extend(ranking(
        "The same wrong answer",
        &["Question", "Answer", "Students", "Who"],
        shared,
        |key, group| {
            let names: Vec<&String> = group.iter().map(|(student, _)| &student.name).collect();
            vec![key.1, group[0].1.written.clone(), group.len().to_string(), words::and(&names)]
        },
    ));
    blocks
}
