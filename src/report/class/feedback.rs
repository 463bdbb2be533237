//! The page that goes back to one student.

use super::Submission;
use crate::class::Regrade;
use crate::report::{Block, Document, Style, Table, Text, errors, words};

pub fn feedback(submission: &Submission) -> Document {
    let title = match &submission.paper {
        Some(paper) => format!("{}: {}", paper.title.as_ref().unwrap_or(&paper.id), submission.name),
        None => submission.name.clone(),
    };
    let mut blocks = vec![Block::heading(1, words::brief(&title)), Block::Paragraph(grade(submission))];
    blocks.extend(regrades(submission));
    if let Some(why) = &submission.unread {
        blocks.push(Block::heading(2, "What was handed in could not be checked"));
        blocks.push(Block::Paragraph(Text::message(words::brief_message(&why.message))));
        blocks.extend(errors::details(why));
    }
    if let Some(detail) = &submission.detail {
        blocks.push(Block::heading(2, "What the checker found"));
        blocks.extend(detail.feedback.iter().cloned());
    }
    Document::new(words::brief(&title), blocks)
}

fn grade(submission: &Submission) -> Text {
    let out_of = submission.out_of().map_or(String::new(), |most| format!(" of {}", words::marks(most)));
    let grade = match submission.grade() {
        Some(grade) => Text::styled(format!("Grade: {}{out_of}.", words::marks(grade)), Style::Strong),
        // The doubts are not given, since they may name other students.
        None => Text::styled("No grade yet.", Style::Warning).and(" A person will look at this.", Style::Plain),
    };
    if submission.is_late == Some(true) { grade.and(" Handed in late.", Style::Plain) } else { grade }
}

fn regrades(submission: &Submission) -> Vec<Block> {
    let mut table = Table::new(["Question", "The checker gave", "Your marks", "Reason"]);
    let mut add = |name: String, checked: Option<f64>, regrade: &Regrade| {
        table.row([
            name,
            checked.map_or("-".into(), words::marks),
            words::marks(regrade.marks),
            regrade.reason.clone(),
        ]);
    };
    for (question, score) in submission.questions() {
        let name = words::question::name(question);
        score.regrade.iter().for_each(|regrade| add(name.clone(), score.checked, regrade));
    }
    let checked = submission
        .scores
        .iter()
        .map(|score| score.checked)
        .sum::<Option<f64>>()
        .filter(|_| submission.detail.is_some());
    submission.regrade.iter().for_each(|regrade| add("Total".into(), checked, regrade));
    if table.rows.is_empty() { Vec::new() } else { vec![Block::heading(2, "Marked by a person"), Block::Table(table)] }
}
