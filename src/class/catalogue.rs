//! The exercises that a class is marked against. Each is read once, and keeps its keys for every sheet.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::roster::Roster;
use super::{claim, files};
use crate::exercise::bundled::Bundled;
use crate::exercise::{self, Exercise, Question, bundled};
use crate::search::Conventions;
use crate::syntax::{Diagnostic, Errors, Line, decode, lines};

/// This many of the exercises that sheets bring with them are kept, so that a class cannot fill the memory.
const MOST_KEPT: usize = 256;

pub(super) const GIVE_ONE: &str = "Give its exercise with `--exercise`.";

/// What a submission needs to remember of its exercise.
#[derive(Debug)]
pub struct Paper {
    pub id: String,
    pub title: Option<String>,
    pub questions: Vec<Question>,
    /// Without one, its questions are whatever the sheet answers.
    pub(super) has_ask: bool,
    /// Where the sheet chose the exercise: a digest of its text, and whether it is the bundled one.
    pub(super) version: Option<(u64, bool)>,
}

pub(super) struct Entry {
    pub exercise: Exercise,
    pub paper: Arc<Paper>,
}

impl Entry {
    fn new(exercise: Exercise, version: Option<(u64, bool)>) -> Entry {
        let (id, title, questions) = (exercise.id.clone(), exercise.title.clone(), exercise.questions.clone());
        Entry { paper: Arc::new(Paper { id, title, has_ask: !questions.is_empty(), questions, version }), exercise }
    }
}

/// Refuses an exercise that cannot give every question its marks.
pub fn markable(exercise: &Exercise) -> Result<(), Diagnostic> {
    exercise.questions.iter().find(|question| !question.ask.has_key()).map_or(Ok(()), |question| {
        let message = format!("{} has no key in this copy of the exercise, so it cannot be marked.", question.label);
        Err(Diagnostic::new(message).hint("Mark against the tutor's copy, where `=` stands before each right option."))
    })
}

pub struct Catalogue {
    pub(super) conventions: Conventions,
    given: Vec<Entry>,
    /// The roster's exercises, and which of them each student has.
    variants: Vec<Entry>,
    of_student: Vec<Option<usize>>,
    bundled: Vec<OnceLock<Result<Entry, Errors>>>,
    brought: Vec<OnceLock<Entry>>,
    brought_at: Mutex<FxHashMap<String, usize>>,
}

impl Catalogue {
    /// `given` are the marker's exercises. Those that the roster names are read here.
    pub fn new(given: Vec<Exercise>, roster: Option<&Roster>, conventions: Conventions) -> Result<Catalogue, Errors> {
        let (mut paths, mut places) = (Vec::new(), FxHashMap::default());
        let of_student = roster.iter().flat_map(|roster| &roster.students).map(|student| {
            let path = student.exercise.as_deref()?;
            Some(*places.entry(path).or_insert_with(|| {
                paths.push(path);
                paths.len() - 1
            }))
        });
        let of_student = of_student.collect();
        let read =
            |path: &&Path| variant(path, &conventions).map_err(|errors| errors.in_file(path.display().to_string()));
        let variants = paths.par_iter().map(read).collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
        let mut ids = rustc_hash::FxHashSet::default();
        if let Some(second) = given.iter().find(|exercise| !ids.insert(exercise.id.to_lowercase())) {
            let error = Diagnostic::new(format!("Two of the exercises have the id `{}`.", second.id));
            return Err(error.hint("Give each an `id:` of its own.").into());
        }
        Ok(Catalogue {
            given: given.into_iter().map(|exercise| Entry::new(exercise, None)).collect(),
            variants,
            of_student,
            bundled: bundled::ALL.iter().map(|_| OnceLock::new()).collect(),
            brought: (0..MOST_KEPT).map(|_| OnceLock::new()).collect(),
            brought_at: Mutex::default(),
            conventions,
        })
    }

    pub(super) fn has_variants(&self) -> bool {
        !self.variants.is_empty()
    }

    /// Whether the marker gave no exercise, so that each sheet must hold or name its own.
    pub(super) fn is_open(&self) -> bool {
        self.given.is_empty() && self.variants.is_empty()
    }

    /// The exercise that was set for the student at this place on the roster, or for everyone.
    pub(super) fn set_for(&self, student: Option<usize>) -> Option<&Entry> {
        let own = student.and_then(|student| self.of_student[student]).map(|at| &self.variants[at]);
        own.or(self.given.first().filter(|_| self.given.len() == 1))
    }

    /// The exercise that a sheet names. An id is never a path.
    pub(super) fn named(&self, id: Option<&str>) -> Result<&Entry, Errors> {
        if self.is_open() {
            return self.bundled(claim::find_bundled(id, GIVE_ONE)?);
        }
        let fail = |message: String, hint| Err(Diagnostic::new(message).hint(hint).into());
        match id {
            _ if self.given.is_empty() => {
                fail("The roster gives no exercise for this.".into(), "Mend the roster, or the name.")
            }
            None => fail("This does not say which exercise it answers.".into(), "Begin it with `exercise: ID`."),
            Some(id) => {
                let given = self.given.iter().find(|entry| entry.exercise.id.eq_ignore_ascii_case(id));
                let unknown = || fail(format!("`{id}` is not one of the exercises set."), "Mend its `exercise:` line.");
                given.map_or_else(unknown, Ok)
            }
        }
    }

    pub(super) fn bundled(&self, (id, text): Bundled) -> Result<&Entry, Errors> {
        let at = bundled::ids().position(|known| known == id).expect("it was found there");
        let read = || {
            let version = Some((digest(lines(text)), true));
            Ok(Entry::new(Exercise::parse_with(text, id, &self.conventions)?, version))
        };
        self.bundled[at].get_or_init(read).as_ref().map_err(Errors::clone)
    }

    /// The kept copy of an exercise that a sheet brought on these lines. With no room left, it is handed back.
    pub(super) fn keep(&self, exercise: Exercise, own: &[Line]) -> Result<&Entry, Box<Entry>> {
        let text = own.iter().fold(exercise.id.clone(), |text, line| text + "\n" + line.raw);
        let entry = || Entry::new(exercise, Some((digest(own.iter().cloned()), false)));
        let mut places = self.brought_at.lock().unwrap_or_else(PoisonError::into_inner);
        let next = places.len();
        match places.get(&text).copied().or((next < MOST_KEPT).then_some(next)) {
            Some(at) => Ok(self.brought[*places.entry(text).or_insert(at)].get_or_init(entry)),
            None => Err(Box::new(entry())),
        }
    }
}

fn variant(path: &Path, conventions: &Conventions) -> Result<Entry, Errors> {
    let id = path.file_stem().unwrap_or_default().to_string_lossy();
    let exercise = match bundled::find(&id).filter(|_| path.extension().is_none() && !path.is_file()) {
        Some((id, text)) => Exercise::parse_with(text, id, conventions)?,
        None => {
            let bytes = files::read(path, exercise::LARGEST);
            let bytes =
                bytes.map_err(|error| error.hint("The roster's `exercise` is a path from the roster's own folder."))?;
            Exercise::parse_with(&decode(&bytes.ok_or_else(exercise::too_large)?)?, &id, conventions)?
        }
    };
    markable(&exercise)?;
    Ok(Entry::new(exercise, None))
}

/// The same for two copies of an exercise that differ only in case, spacing, commas and comments.
fn digest<'a>(lines: impl Iterator<Item = Line<'a>>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for line in lines {
        let text = line.text.to_lowercase();
        for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            let tokens = [word, piece[word.len()..].trim().trim_matches(',')];
            tokens.iter().filter(|token| !token.is_empty()).for_each(|token| token.hash(&mut hasher));
        }
    }
    hasher.finish()
}
