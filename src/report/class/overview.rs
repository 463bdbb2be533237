//! A class at a glance: the table for a terminal, and the class report.

use super::gradebook::Labels;
use super::mistakes::{self, bar, grouped};
use super::{Submission, review};
use crate::class::Status;
use crate::report::words::{self, count};
use crate::report::{Block, Document, Style, Table, Text};

fn with_status(submissions: &[Submission], status: Status) -> impl Iterator<Item = &Submission> {
    submissions.iter().filter(move |submission| submission.status() == status)
}

/// How many there are of each status, and the mean.
fn tally(submissions: &[Submission]) -> Block {
    let number = |status| with_status(submissions, status).count();
    let to_review = number(Status::NeedsReview);
    let mut text = Text::styled(format!("{} marked", number(Status::Marked)), Style::Strong);
    for (number, words, style) in [
        (to_review, if to_review == 1 { "needs a person" } else { "need a person" }, Style::Warning),
        (number(Status::Superseded), "superseded", Style::Plain),
        (number(Status::Absent), "absent", Style::Plain),
    ] {
        if number > 0 {
            text = text.and(", ", Style::Plain).and(format!("{number} {words}"), style);
        }
    }
    let mut grades: Vec<(f64, f64)> = submissions.iter().filter_map(|it| it.grade().zip(it.out_of())).collect();
    grades.sort_by(|one, other| one.0.total_cmp(&other.0));
    let Some(&(_, most)) = grades.first().filter(|first| grades.iter().all(|grade| grade.1 == first.1)) else {
        return Block::Paragraph(text.and(".", Style::Plain));
    };
    let mean = grades.iter().map(|grade| grade.0).sum::<f64>() / grades.len() as f64;
    let median = (grades[(grades.len() - 1) / 2].0 + grades[grades.len() / 2].0) / 2.0;
    let [mean, median, most] = [mean, median, most].map(words::marks);
    Block::Paragraph(text.and(format!(". Mean {mean} and median {median}, out of {most}."), Style::Plain))
}

fn marks(submissions: &[Submission]) -> Block {
    let labels = Labels::of(submissions);
    let mut table = Table::new(["Student", "Grade"].iter().chain(&labels.all).chain(&["Status"]).copied());
    for submission in submissions {
        let out_of = submission.out_of().map_or(String::new(), |most| format!("/{}", words::marks(most)));
        let grade = submission.grade().map_or("-".to_string(), |grade| words::marks(grade) + &out_of);
        let marks = labels.marks(submission).into_iter().map(|marks| marks.map_or("-".into(), words::marks).into());
        let style = match submission.status() {
            Status::Marked => Style::Plain,
            Status::NeedsReview => Style::Warning,
            _ => Style::Faint,
        };
        let late = if submission.is_late == Some(true) { ", late" } else { "" };
        let status = Text::styled(submission.status().id(), style).and(late, Style::Plain);
        let lead = [Text::from(words::brief(&submission.name)), Text::styled(grade, Style::Strong)];
        table.row(lead.into_iter().chain(marks).chain([status]));
    }
    Block::Table(table)
}

/// What needs a person, and the tally.
pub fn summary(submissions: &[Submission]) -> Document {
    Document::new("Marks", review::list(submissions).into_iter().chain([tally(submissions)]).collect())
}

/// Everyone's marks, and then the summary.
pub fn table(submissions: &[Submission]) -> Document {
    let mut document = summary(submissions);
    document.blocks.insert(0, marks(submissions));
    document
}

/// The class report.
pub fn overview(submissions: &[Submission]) -> Document {
    let counted: Vec<&Submission> = submissions.iter().filter(|it| it.superseded_by.is_none()).collect();
    let papers = grouped(counted.iter().filter_map(|it| it.paper.as_ref()).map(|paper| (&paper.id, paper)));
    let title = match &papers[..] {
        [(id, papers)] => format!("Class report: {}", papers[0].title.as_ref().unwrap_or(id)),
        _ => "Class report".to_string(),
    };
    let mut blocks = vec![Block::heading(1, &title), tally(submissions)];
    if papers.len() > 1 {
        let each: Vec<String> = papers.iter().map(|(id, papers)| format!("{id} ({})", papers.len())).collect();
        blocks.push(Block::paragraph(format!("{}: {}.", count(each.len(), "exercise"), words::and(&each))));
    }
    if let Some(table) = review::table(submissions) {
        let how = "These have no grade yet. Put their marks in the overrides file, and mark again.";
        blocks.extend([Block::heading(2, "Needs a person"), Block::paragraph(how), table]);
    }
    blocks.extend(mistakes::by_question(&counted));
    blocks.extend(mistakes::rankings(&counted));
    blocks.extend(spread(submissions));
    let superseded = with_status(submissions, Status::Superseded)
        .map(|it| format!("{}, {}: {}", it.name, it.file, review::note(it)));
    let absent = with_status(submissions, Status::Absent).map(|it| {
        if it.name.is_empty() || it.name == it.id { it.id.clone() } else { format!("{} ({})", it.name, it.id) }
    });
    for (title, items) in [("Superseded", superseded.collect::<Vec<_>>()), ("Absent", absent.collect())] {
        blocks
            .extend((!items.is_empty()).then(|| [Block::heading(2, title), Block::list(items)]).into_iter().flatten());
    }
    blocks.extend([Block::heading(2, "Everyone's marks"), marks(submissions)]);
    Document::new(title, blocks)
}

/// How many grades fall in each fifth of the marks.
fn spread(submissions: &[Submission]) -> Vec<Block> {
    let shares = submissions.iter().filter_map(|it| Some(it.grade()? / it.out_of().filter(|&most| most > 0.0)?));
    let mut counts = [0; 5];
    shares.for_each(|share| counts[((share * 5.0 + 1e-9) as usize).min(4)] += 1);
    let (all, mut table) = (counts.iter().sum::<u32>(), Table::new(["Grade", "Students", "Share of those marked"]));
    for (band, number) in
        ["under 20%", "20 to 39%", "40 to 59%", "60 to 79%", "80 to 100%"].into_iter().zip(counts).rev()
    {
        table.row([band.into(), number.to_string().into(), bar(f64::from(number) / f64::from(all.max(1)))]);
    }
    if all == 0 { Vec::new() } else { vec![Block::heading(2, "Spread of grades"), Block::Table(table)] }
}
