//! What `lint` says, and what is said of fresh exercises.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::words::{and, capitalised, count, misconception, or, rules};
use super::{Block, Document, Style, Text};
use crate::author::lint::{Finding, Lint, Tie, TooLong, Unstated};
use crate::author::{self, Request};
use crate::check::Misconception;
use crate::exercise::Exercise;
use crate::search::{Policy, Setting, Ties};

/// The offer of another exercise after practice, with the mistake that it is made to expose.
pub fn offer(mistake: Option<Misconception>) -> Block {
    Block::paragraph(mistake.map_or("Try another?".to_string(), |mistake| {
        format!("You {}. Try a fresh exercise where that matters?", misconception::title(mistake))
    }))
}

/// How to come back to a fresh exercise.
pub fn again(request: &Request) -> Block {
    Block::Verbatim(format!("To get this one again: tracemark practice {}", author::options(request)))
}

/// Said after an exercise for which no seed was given.
pub fn seed(seed: u64) -> Document {
    let words = format!("The seed was {seed}. Add `--seed {seed}` to get this exercise again.");
    Document::new("Seed", vec![Block::paragraph(words)])
}

/// The title of one student's paper and key.
pub fn title_for(title: &str, id: &str, name: &str) -> String {
    if name.is_empty() || name == id { format!("{title}, for {id}") } else { format!("{title}, for {name} ({id})") }
}

/// What was written for a class, and what to do with it.
pub fn variants(students: usize, folder: &str, seed: u64) -> Document {
    let inside = |name: &str| Path::new(folder).join(name).display().to_string();
    let blocks = vec![
        Block::paragraph(format!("Made {} with `--seed {seed}`.", count(students, "variant"))),
        Block::lines([
            format!("Hand out: {}, and {} to type answers in", inside("papers"), inside("sheets")),
            format!("Keep: {}, {} and {}", inside("keys"), inside("exercises"), inside("roster.csv")),
            format!("Mark with: tracemark mark --roster {} ANSWERS", inside("roster.csv")),
        ]),
    ];
    Document::new("Variants", blocks)
}

/// A finding in words.
struct Worded {
    kind: &'static str,
    message: String,
    details: Vec<String>,
    hint: String,
}

/// `Q1 depends`, `Q1 and Q2 depend`.
fn they(questions: &[String], one: &str, several: &str) -> String {
    capitalised(&format!("{} {}", and(questions), if questions.len() == 1 { one } else { several }))
}

fn ids(misconceptions: &[Misconception]) -> Vec<&'static str> {
    misconceptions.iter().map(|misconception| misconception.id()).collect()
}

fn texts(settings: &[Setting]) -> Vec<String> {
    settings.iter().map(Setting::to_string).collect()
}

fn unstated(found: &Unstated) -> Worded {
    let courses: Vec<&str> = found.other_courses.iter().map(|course| course.id).collect();
    let elsewhere = match courses.is_empty() {
        true => String::new(),
        false => format!(" A student of {} would rightly answer otherwise.", or(&courses)),
    };
    let details = found.rules.iter().map(|rule| {
        let (assumed, others) = (rule.assumed, or(&texts(&rule.others)));
        let changes = they(&rule.questions, "changes", "change");
        format!("The key assumes that {} ({assumed}). {changes} under {others}.", rules::setting(assumed))
    });
    let assumed: Vec<Setting> = found.rules.iter().map(|rule| rule.assumed).collect();
    Worded {
        kind: "unstated-rule",
        message: format!("{} on rules that are not stated.{elsewhere}", they(&found.questions, "depends", "depend")),
        details: details.collect(),
        hint: match found.course {
            None => "Add `course: standard`, or name your own course (`tracemark courses` lists them).".to_string(),
            Some(course) => {
                format!("The course {} leaves this open. Add `rules: {}`.", course.id, texts(&assumed).join(", "))
            }
        },
    }
}

fn tie(found: &Tie) -> Worded {
    let Tie { run, row, nodes, key, questions, .. } = found;
    let tied = match &nodes[..] {
        [first, others @ ..] if others.iter().all(|other| other == first) => {
            format!("{} paths to {first}", nodes.len())
        }
        _ => and(nodes),
    };
    let first = format!("The first is at row {row}, where {tied} have {} = {key}.", Policy::of(run).key_name());
    let (message, hint) = match (found.is_allowed_for, run.rules.ties) {
        (true, _) => (
            format!(
                "{} more than one right answer, as ties in {run} may go either way.",
                they(questions, "has", "have")
            ),
            "Each is accepted, but the key shows only one.",
        ),
        (false, Ties::Any) => (
            format!("{} on ties in {run} that no rule settles.", they(questions, "depends", "depend")),
            "Replace `ties=any` with `ties=label`, or change a number to remove the tie.",
        ),
        (false, _) => (
            format!("{} on ties in {run} that only a default settles.", they(questions, "depends", "depend")),
            "Add `rules: ties=label`, or change a number to remove the tie.",
        ),
    };
    Worded { kind: "tie", message: format!("{message} {first}"), details: Vec::new(), hint: hint.to_string() }
}

fn too_long(found: &TooLong) -> Worded {
    let TooLong { run, questions, rows, peak_open, most, .. } = found;
    let size = match (found.is_cut_off, rows > most) {
        (true, _) => format!("has not ended after {}", count(*rows, "row")),
        (_, true) => format!("takes {}", count(*rows, "row")),
        _ => format!("has up to {peak_open} entries on OPEN"),
    };
    Worded {
        kind: "too-long",
        message: format!("{} too long to work by hand: {run} {size}.", they(questions, "is", "are")),
        details: Vec::new(),
        hint: match peak_open > most && rows <= most && !found.is_cut_off {
            true => format!("Keep OPEN within {most} entries."),
            false => format!("Keep it within {most} rows, or ask only for a beginning, as in `{run}: order first=7`."),
        },
    }
}

fn worded(finding: &Finding) -> Worded {
    let plain = |kind, message, hint: &str| Worded { kind, message, details: Vec::new(), hint: hint.to_string() };
    match finding {
        Finding::Unstated(found) => unstated(found),
        Finding::Tie(found) => tie(found),
        Finding::TooLong(found) => too_long(found),
        Finding::Unreachable(nodes) => plain(
            "unreachable",
            format!("No path from the start leads to {}.", or(nodes)),
            "Look for a missing edge, a misspelt name or an arrow that points the wrong way.",
        ),
        Finding::NoPath => plain(
            "no-path",
            "No goal can be reached from the start.".to_string(),
            "If that is not the point of the exercise, check the start and the goal.",
        ),
    }
}

/// The findings on the exercise in `file`.
pub fn lint(file: &str, exercise: &Exercise, lint: &Lint) -> Vec<Block> {
    let verdict = match lint.findings.iter().filter(|(_, finding)| finding.is_unfair()).count() {
        0 => "nothing unfair".to_string(),
        faults => format!("{} to mend", count(faults, "thing")),
    };
    let mut blocks = vec![Block::heading(2, format!("{file}: {verdict}"))];
    for (index, finding) in &lint.findings {
        let Worded { message, details, hint, .. } = worded(finding);
        let title = exercise.parts[*index].title.clone().unwrap_or_else(|| (index + 1).to_string());
        let part = if exercise.parts.len() > 1 { format!(" in part {title}") } else { String::new() };
        let (lead, style) = if finding.is_unfair() { ("Unfair", Style::Bad) } else { ("Note", Style::Strong) };
        blocks.push(Block::Paragraph(Text::styled(lead, style).and(format!("{part}: {message}"), Style::Plain)));
        let list = (!details.is_empty()).then(|| Block::list(details));
        blocks.push(Block::Indented(list.into_iter().chain([Block::paragraph(hint)]).collect()));
    }
    if !lint.uncaught.is_empty() {
        let total = lint.caught.len() + lint.uncaught.len();
        let tally =
            format!(": It catches {} of the {} that could apply.", lint.caught.len(), count(total, "misconception"));
        let words = format!("{tally} It would not catch a student who:");
        blocks.push(Block::Paragraph(Text::styled("Note", Style::Strong).and(words, Style::Plain)));
        let each = lint.uncaught.iter().map(|&one| format!("{} ({})", misconception::title(one), one.id()));
        blocks.push(Block::Indented(vec![Block::list(each)]));
    }
    blocks
}

/// What a program needs to know of a finding, beside its words.
fn facts(finding: &Finding) -> Value {
    match finding {
        Finding::Unstated(found) => {
            let rules = found.rules.iter().map(|rule| {
                json!({ "assumed": rule.assumed.to_string(), "others": texts(&rule.others), "questions": rule.questions })
            });
            let courses: Vec<&str> = found.other_courses.iter().map(|course| course.id).collect();
            json!({ "questions": found.questions, "rules": rules.collect::<Vec<_>>(), "courses": courses })
        }
        Finding::Tie(Tie { run, row, nodes, questions, .. }) => {
            json!({ "questions": questions, "algorithm": run.algorithm.id(), "row": row, "nodes": nodes })
        }
        Finding::TooLong(TooLong { run, questions, rows, peak_open, .. }) => {
            json!({ "questions": questions, "algorithm": run.algorithm.id(), "rows": rows, "peak_open": peak_open })
        }
        Finding::Unreachable(nodes) => json!({ "nodes": nodes }),
        Finding::NoPath => json!({}),
    }
}

#[derive(Serialize)]
struct FindingJson {
    kind: &'static str,
    unfair: bool,
    /// From 1.
    part: usize,
    message: String,
    hint: String,
    #[serde(flatten)]
    facts: Value,
}

#[derive(Serialize)]
pub struct LintJson {
    file: String,
    fair: bool,
    findings: Vec<FindingJson>,
    catches: Vec<&'static str>,
    cannot_catch: Vec<&'static str>,
}

impl LintJson {
    pub fn new(file: &str, lint: &Lint) -> LintJson {
        let findings = lint.findings.iter().map(|(index, finding)| {
            let Worded { kind, message, hint, .. } = worded(finding);
            FindingJson { kind, unfair: finding.is_unfair(), part: index + 1, message, hint, facts: facts(finding) }
        });
        LintJson {
            file: file.to_string(),
            fair: lint.is_fair(),
            findings: findings.collect(),
            catches: ids(&lint.caught),
            cannot_catch: ids(&lint.uncaught),
        }
    }
}
