//! What only the whole class shows: several files from one student, and copies of an exercise that differ.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::identity::{Key, is_same_name};
use super::roster::words;
use super::submission::{Score, Submission};
use crate::check::Verdict;
use crate::syntax::Diagnostic;

/// The places that share a key, for each key.
fn groups<K: Hash + Eq>(places: impl Iterator<Item = usize>, key: impl Fn(usize) -> Option<K>) -> Vec<Vec<usize>> {
    let mut groups: FxHashMap<K, Vec<usize>> = FxHashMap::default();
    places.filter_map(|at| Some((key(at)?, at))).for_each(|(key, at)| groups.entry(key).or_default().push(at));
    groups.into_values().collect()
}

/// Doubts each file whose exercise is not the one that it claims to be: the bundled one, or else that of most files.
pub fn flag_altered_exercises<D>(submissions: &mut [Submission<D>]) {
    let claim = |at: usize| {
        submissions[at].paper.as_ref().filter(|paper| paper.version.is_some()).map(|paper| words(&paper.id))
    };
    for claimants in groups(0..submissions.len(), claim) {
        let version = |at: usize| submissions[at].paper.as_ref()?.version;
        let versions = groups(claimants.iter().copied(), |at| Some(version(at)?.0));
        let bundled = versions.iter().position(|files| files.iter().any(|&at| version(at).is_some_and(|it| it.1)));
        let usual = bundled.or_else(|| versions.iter().position(|files| files.len() * 2 > claimants.len()));
        let others = match usual {
            _ if bundled.is_some() => "the bundled exercise".to_string(),
            Some(usual) => format!("the copy in {} other files", versions[usual].len()),
            None => "the copy in another file".to_string(),
        };
        for &at in versions.iter().enumerate().filter(|version| Some(version.0) != usual).flat_map(|version| version.1)
        {
            let id = submissions[at].paper.as_ref().map_or("", |paper| &paper.id);
            let doubt = Diagnostic::new(format!("Its copy of the exercise `{id}` differs from {others}."));
            submissions[at].doubts.push(doubt.hint("Give the right exercise with `--exercise`."));
        }
    }
}

/// Of a student's several files, lets one count where that is safe, and otherwise leaves the choice to a person.
pub fn settle<D>(submissions: &mut [Submission<D>]) {
    let mut students = groups(0..submissions.len(), |at| submissions[at].key.as_ref());
    students.retain(|files| files.len() > 1);
    // Sheets for two exercises are no attempts at one.
    let by_exercise = |files: Vec<usize>| match files.iter().all(|&at| submissions[at].paper.is_some()) {
        true => groups(files.into_iter(), |at| submissions[at].paper.as_ref().map(|paper| &paper.id)),
        false => vec![files],
    };
    let attempts: Vec<Vec<usize>> =
        students.into_iter().flat_map(by_exercise).filter(|files| files.len() > 1).collect();
    for places in attempts {
        let files: Vec<&Submission<D>> = places.iter().map(|&at| &submissions[at]).collect();
        if let Some(counted) = latest_sent(&files).or_else(|| of_one_account(&files)) {
            let file = files[counted].file.clone();
            for &at in places.iter().filter(|&&at| at != places[counted]) {
                submissions[at].superseded_by = Some(file.clone());
            }
            continue;
        }
        for &at in &places {
            let other = &submissions[places[usize::from(at == places[0])]].file;
            let more = if places.len() > 2 { format!(" and {} more", places.len() - 2) } else { String::new() };
            let doubt =
                Diagnostic::new(format!("This student also handed in {other}{more}, and nothing says which counts."));
            submissions[at]
                .doubts
                .push(doubt.hint("In the overrides, put `accept` for the marks of the one that does."));
            submissions[at].rivals = Some(places[0]);
        }
    }
}

/// The row of a form that was surely sent last, unless it leaves out an answer.
fn latest_sent<D>(files: &[&Submission<D>]) -> Option<usize> {
    let times = files.iter().map(|file| file.sent).collect::<Option<Vec<_>>>()?;
    let is_after = |one: usize, other: usize| times[one].is_after(times[other]) == Some(true);
    let last = (0..times.len()).reduce(|last, at| if is_after(at, last) { at } else { last })?;
    (0..times.len()).all(|at| at == last || is_after(last, at)).then_some(last).filter(|&last| covers_all(files, last))
}

/// Two files may be two halves of one attempt, so the last must answer all that the others may.
fn covers_all<D>(files: &[&Submission<D>], last: usize) -> bool {
    let is_missing = |score: &Score| score.verdict == Some(Verdict::Missing);
    let is_covered = |file: &&Submission<D>| {
        let mut pairs = files[last].scores.iter().enumerate();
        pairs.all(|(at, score)| !is_missing(score) || file.scores.get(at).is_some_and(is_missing))
            && has_questions_of(files[last], file)
    };
    files[last].unread.is_none() && files.iter().all(is_covered)
}

/// With no `ask`, a sheet has only the questions that it answers.
fn has_questions_of<D>(file: &Submission<D>, other: &Submission<D>) -> bool {
    other
        .questions()
        .all(|(asked, _)| file.questions().any(|(own, _)| (own.part, &own.ask) == (asked.part, &asked.ask)))
}

/// Whether more than the look of its name says that a file is from that account.
fn is_borne_out<D>(file: &Submission<D>) -> bool {
    let listed = Some(&file.name).filter(|_| matches!(file.key, Some(Key::OnRoster(_))));
    let mut names = file.named.iter().chain(listed);
    file.tag.as_ref().is_some_and(|tag| tag.is_sure || names.any(|name| is_same_name(name, &tag.name)))
}

/// Among files that a platform says are one student's: the last upload, or one that the others cannot better.
fn of_one_account<D>(files: &[&Submission<D>]) -> Option<usize> {
    let tags = files.iter().map(|file| file.tag.as_ref()).collect::<Option<Vec<_>>>()?;
    let mut names = files.iter().filter_map(|file| file.named.as_deref()).map(words);
    let has_one_name = names.next().is_none_or(|first| names.all(|name| name == first));
    if !has_one_name
        || !files.iter().any(|file| is_borne_out(file))
        || tags.iter().any(|tag| (tag.platform, &tag.id) != (tags[0].platform, &tags[0].id))
    {
        return None;
    }
    let last = (0..files.len()).max_by_key(|&at| tags[at].upload)?;
    let is_last =
        (0..files.len()).all(|at| at == last || tags[at].upload.is_some() && tags[at].upload < tags[last].upload);
    if is_last && covers_all(files, last) {
        return Some(last);
    }
    let first = files.iter().position(|file| file.grade().is_some())?;
    let is_right = files[first].scores.iter().all(|score| score.verdict == Some(Verdict::Right));
    let agrees = |file: &&Submission<D>| match file.unread {
        Some(_) => is_right,
        None => {
            has_questions_of(files[first], file)
                && file.scores.iter().map(Score::marks).eq(files[first].scores.iter().map(Score::marks))
        }
    };
    files.iter().all(agrees).then_some(first)
}
