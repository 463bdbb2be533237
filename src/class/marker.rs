//! Reads and checks every item, on as many threads as there are cores.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::attempts;
use super::catalogue::{Catalogue, Entry, GIVE_ONE, Paper, markable};
use super::claim::Claim;
use super::form::{Columns, Form};
use super::gather::Gathered;
use super::identity::{self, Key};
use super::item::{Item, Opener, Source};
use super::roster::Roster;
use super::submission::{Score, Submission};
use super::time::Time;
use crate::check::{Checker, Finding, Marked, Verdict, named_exercise};
use crate::exercise::Exercise;
use crate::sheet::{self, Sheet};
use crate::syntax::{Diagnostic, Errors, Line, lines};

/// A worker keeps the checkers of this many exercises.
const MOST_CHECKERS: usize = 32;

/// A sheet that has just been checked, before all but its marks is dropped.
pub struct Checked<'a> {
    pub exercise: &'a Exercise,
    pub marked: &'a Marked,
    /// As it was read: the lines that the checker's places count.
    pub text: &'a str,
}

pub struct Marker<'a> {
    pub catalogue: &'a Catalogue,
    pub roster: Option<&'a Roster>,
    /// A form's rows that were sent after this are late.
    pub due: Option<Time>,
}

impl Marker<'_> {
    /// A record for each item in order, and then for each absent student. `detail` says what else to keep of a
    /// sheet, and `progress` is called after each.
    pub fn mark<D: Send>(
        &self,
        gathered: &Gathered,
        detail: impl Fn(&Checked) -> D + Sync,
        progress: impl Fn() + Sync,
    ) -> Vec<Submission<D>> {
        let next = AtomicUsize::new(0);
        // One worker a thread, so that its checkers' caches last for the whole class.
        let shares = rayon::broadcast(|_| {
            let (mut worker, mut share) = (Worker::new(self), Vec::new());
            loop {
                let at = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = gathered.0.get(at) else { return share };
                share.push((at, worker.submission(item, &detail)));
                progress();
            }
        });
        let mut shares: Vec<_> = shares.into_iter().map(|share| share.into_iter().peekable()).collect();
        let take = |at| shares.iter_mut().find_map(|share| share.next_if(|done| done.0 == at)).map(|done| done.1);
        let mut submissions: Vec<_> = (0..gathered.count()).filter_map(take).collect();
        attempts::flag_altered_exercises(&mut submissions);
        attempts::settle(&mut submissions);
        self.add_absent(&mut submissions);
        submissions
    }

    fn add_absent<D>(&self, submissions: &mut Vec<Submission<D>>) {
        let Some(roster) = self.roster else { return };
        let mut is_absent = vec![true; roster.students.len()];
        submissions.iter().filter_map(|submission| on_roster(&submission.key)).for_each(|at| is_absent[at] = false);
        for (at, student) in roster.students.iter().enumerate().filter(|&(at, _)| is_absent[at]) {
            let paper = self.catalogue.set_for(Some(at)).map(|entry| Arc::clone(&entry.paper));
            submissions.push(Submission::new(String::new(), student.id.clone(), student.name.clone(), paper));
        }
    }
}

fn on_roster(key: &Option<Key>) -> Option<usize> {
    if let Some(Key::OnRoster(at)) = key { Some(*at) } else { None }
}

/// What is known of an item so far. It stays true when a later step fails.
struct Known<D> {
    named: Option<String>,
    paper: Option<Arc<Paper>>,
    scores: Vec<Score>,
    detail: Option<D>,
}

impl<D> Known<D> {
    fn record(&mut self, checked: &Checked, detail: &impl Fn(&Checked) -> D) {
        let Checked { exercise, marked, .. } = checked;
        if let Some(paper) = self.paper.as_mut().filter(|_| exercise.questions.is_empty()) {
            let questions = marked.answers.iter().map(|answer| answer.question.clone()).collect();
            *paper = Arc::new(Paper { id: paper.id.clone(), title: paper.title.clone(), questions, ..**paper });
        }
        let score = |answer: &crate::check::Answer| Score {
            verdict: Some(answer.verdict),
            checked: Some(answer.marks).filter(|_| answer.verdict != Verdict::Unreadable),
            unreadable: if let Finding::Unreadable(why) = &answer.finding { Some(Box::new(why.clone())) } else { None },
            regrade: None,
        };
        self.named = self.named.take().or_else(|| marked.student.clone());
        self.detail = Some(detail(checked));
        self.scores = marked.answers.iter().map(score).collect();
    }
}

struct Worker<'a> {
    marker: &'a Marker<'a>,
    opener: Opener,
    checkers: FxHashMap<*const Entry, Rc<Checker<'a>>>,
    columns: FxHashMap<(*const Form, *const Entry), Columns>,
}

impl<'a> Worker<'a> {
    fn new(marker: &'a Marker<'a>) -> Worker<'a> {
        Worker { marker, opener: Opener::default(), checkers: FxHashMap::default(), columns: FxHashMap::default() }
    }

    fn submission<D>(&mut self, item: &Item, detail: &impl Fn(&Checked) -> D) -> Submission<D> {
        let mut known = Known { named: None, paper: None, scores: Vec::new(), detail: None };
        // A fault in reading one file, here or in a library, must not cost a class its marks.
        let checked = catch_unwind(AssertUnwindSafe(|| self.check(item, &mut known, detail))).unwrap_or_else(|_| {
            *self = Worker::new(self.marker);
            Err(Diagnostic::new("A fault in tracemark stopped this from being read.").into())
        });
        let who = identity::identify(item, known.named.as_deref(), self.marker.roster);
        let set = self.marker.catalogue.set_for(on_roster(&who.key));
        let paper = known.paper.or_else(|| set.map(|entry| Arc::clone(&entry.paper)));
        let blank = Submission::new(item.file.clone(), who.id, who.name, paper);
        let sent = if let Source::Row(form, row) = &item.source { form.time(*row) } else { None };
        let is_late = sent.zip(self.marker.due).and_then(|(sent, due)| sent.is_after(due));
        // With no student there is no variant, and the one reason will do.
        let is_explained = who.doubt.is_some() && blank.paper.is_none() && self.marker.catalogue.has_variants();
        Submission {
            is_late: item.tag.as_ref().and_then(|tag| tag.is_late).or(is_late),
            scores: if known.scores.is_empty() { blank.scores } else { known.scores },
            unread: checked.err().filter(|_| !is_explained).and_then(|errors| errors.list.into_iter().next()),
            doubts: who.doubt.into_iter().collect(),
            detail: known.detail,
            key: who.key,
            tag: item.tag.clone(),
            named: known.named,
            sent,
            ..blank
        }
    }

    fn checker(&mut self, entry: &'a Entry) -> Rc<Checker<'a>> {
        if self.checkers.len() > MOST_CHECKERS {
            self.checkers.clear();
            self.columns.clear();
        }
        Rc::clone(self.checkers.entry(entry).or_insert_with(|| Rc::new(Checker::new(&entry.exercise))))
    }

    /// The exercise that the marker set for whoever this is from.
    fn set_for(&self, item: &Item, named: Option<&str>) -> Option<&'a Entry> {
        let Marker { catalogue, roster, .. } = self.marker;
        let who = catalogue.has_variants().then(|| identity::identify(item, named, *roster));
        catalogue.set_for(who.and_then(|who| on_roster(&who.key)))
    }

    fn check<D>(&mut self, item: &Item, known: &mut Known<D>, detail: &impl Fn(&Checked) -> D) -> Result<(), Errors> {
        let catalogue = self.marker.catalogue;
        if let Source::Row(form, row) = &item.source {
            let entry = self.set_for(item, None).map_or_else(|| catalogue.named(form.exercise(*row).as_deref()), Ok)?;
            known.paper = Some(Arc::clone(&entry.paper));
            let (exercise, checker) = (&entry.exercise, self.checker(entry));
            let columns = self.columns.entry((Arc::as_ptr(form), entry)).or_insert_with(|| form.columns(exercise));
            let (marked, text) = form.check(*row, columns, exercise, &checker)?;
            known.record(&Checked { exercise, marked: &marked, text: &text }, detail);
            return Ok(());
        }
        let typed = self.opener.typed(item)?;
        if typed.text.trim().is_empty() {
            let message = if typed.has_pictures { "This holds a picture and no text." } else { "This file is empty." };
            return Err(Diagnostic::new(message).into());
        }
        if catalogue.has_variants() && identity::needs_the_sheet(item) {
            known.named = name_on(&typed.text);
        }
        let mut check = || {
            let (spare, entry);
            let (marked, text) = match self.choose(item, &typed.text, known.named.as_deref())? {
                Choice::Apart(chosen) => {
                    entry = chosen;
                    known.paper = Some(Arc::clone(&entry.paper));
                    typed.check(&entry.exercise, &self.checker(chosen))?
                }
                Choice::Brought(brought, sheet) => {
                    spare = brought;
                    entry = spare.as_ref().map_or_else(|own| &**own, |kept| *kept);
                    known.paper = Some(Arc::clone(&entry.paper));
                    let marked = match spare {
                        Ok(kept) => typed.check_lines(&sheet, &self.checker(kept))?,
                        Err(_) => typed.check_lines(&sheet, &Checker::new(&entry.exercise))?,
                    };
                    (marked, typed.text.as_str().into())
                }
            };
            known.record(&Checked { exercise: &entry.exercise, marked: &marked, text: &text }, detail);
            Ok(())
        };
        check().inspect_err(|_| known.named = name_on(&typed.text))
    }

    fn choose<'t>(&self, item: &Item, text: &'t str, named: Option<&str>) -> Result<Choice<'a, 't>, Errors> {
        let catalogue = self.marker.catalogue;
        if let Some(entry) = self.set_for(item, named) {
            return Ok(Choice::Apart(entry));
        }
        if !catalogue.is_open() {
            if text.len() > sheet::LARGEST {
                return Err(sheet::too_large().into());
            }
            let id = named_exercise(&lines(text).collect::<Vec<_>>()).map(|named| named.0);
            return catalogue.named(id.as_deref()).map(Choice::Apart);
        }
        let (mut exercise, sheet) = match Claim::read(text, "", &catalogue.conventions, GIVE_ONE)? {
            Claim::Names(bundled) => return catalogue.bundled(bundled).map(Choice::Apart),
            Claim::Holds(exercise, sheet) => (*exercise, sheet),
        };
        markable(&exercise)?;
        // What it claims to be: its id, the id that the sheet names, its title, or else its file's name.
        let stem = item.base_name().rsplit_once('.').map_or(item.base_name(), |parts| parts.0);
        if exercise.id.is_empty() {
            let named = named_exercise(&sheet).map(|named| named.0);
            exercise.id = named.or_else(|| exercise.title.clone()).unwrap_or_else(|| stem.to_string());
        }
        let mut answers = sheet.iter().map(|line| line.number).peekable();
        let own: Vec<Line> = lines(text).filter(|line| answers.next_if_eq(&line.number).is_none()).collect();
        Ok(Choice::Brought(catalogue.keep(exercise, &own), sheet))
    }
}

enum Choice<'a, 't> {
    /// Any exercise that the sheet holds counts for nothing.
    Apart(&'a Entry),
    /// The file's own exercise, and the lines that are left.
    Brought(Result<&'a Entry, Box<Entry>>, Vec<Line<'t>>),
}

/// What a sheet says after `name:`, for when that is needed without checking it.
fn name_on(text: &str) -> Option<String> {
    let lines: Vec<Line> = lines(Some(text).filter(|text| text.len() <= sheet::LARGEST)?).collect();
    Sheet::read(&lines).ok()?.name.map(String::from)
}
