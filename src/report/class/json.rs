//! A class as JSON: the fields of `check` for each submission, with the marks that count.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Submission, review};
use crate::class::{Regrade, Status};
use crate::report::json::{Problem, to_string};
use crate::report::words::round_marks;

/// Builds each submission's object only as it is written.
struct Listed<'a>(&'a [Submission], &'a [Status]);

impl Serialize for Listed<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().filter(|submission| self.1.contains(&submission.status())).map(object))
    }
}

#[derive(Serialize)]
struct Class<'a> {
    submissions: Listed<'a>,
    superseded: Listed<'a>,
    absent: Listed<'a>,
}

pub fn json(submissions: &[Submission]) -> String {
    to_string(&Class {
        submissions: Listed(submissions, &[Status::Marked, Status::NeedsReview]),
        superseded: Listed(submissions, &[Status::Superseded]),
        absent: Listed(submissions, &[Status::Absent]),
    })
}

fn object(submission: &Submission) -> Value {
    let checked = submission.detail.as_ref().and_then(|detail| serde_json::to_value(detail.json.as_ref()?).ok());
    let mut object = checked.unwrap_or_else(|| json!({ "correct": false, "answers": [], "notes": [] }));
    let regrade = |regrade: &Regrade| json!({ "marks": regrade.marks, "reason": regrade.reason });
    for (answer, score) in object["answers"].as_array_mut().into_iter().flatten().zip(&submission.scores) {
        answer["marks"] = json!(score.marks().map(round_marks));
        answer["override"] = json!(score.regrade.as_deref().map(regrade));
    }
    let filled = |text: &str| if text.is_empty() { Value::Null } else { json!(text) };
    let problems = submission.problems().into_iter().map(|(_, why)| Problem::new(why, Some(&submission.file)));
    for (name, value) in [
        ("file", filled(&submission.file)),
        ("status", json!(submission.status().id())),
        ("student", json!(submission.name)),
        ("id", filled(&submission.id)),
        ("late", json!(submission.is_late)),
        ("exercise", json!(submission.paper.as_ref().map(|paper| &paper.id))),
        ("marks", json!(submission.grade().map(round_marks))),
        ("out_of", json!(submission.out_of().map(round_marks))),
        ("override", json!(submission.regrade.as_ref().map(regrade))),
        ("reason", filled(&review::note(submission))),
        ("problems", json!(problems.collect::<Vec<_>>())),
    ] {
        object[name] = value;
    }
    object
}
