//! The list of a class: who is in it, and which exercise each was set.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::row::{Row, heading};
use super::table::Tables;
use crate::syntax::{Diagnostic, Errors};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// Never empty, and no other student's. In a roster of names alone it is the name.
    pub id: String,
    /// May be empty.
    pub name: String,
    /// The student's own exercise. The roster gives it relative to itself; this path can be opened as it is.
    pub exercise: Option<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// In the file's order. There is at least one.
    pub students: Vec<Student>,
    pub(super) index: Index,
}

/// The headings of columns of ids, the surest first.
const IDS: &[&str] = &[
    "studentid",
    "id",
    "studentnumber",
    "studentno",
    "rollnumber",
    "rollno",
    "roll",
    "sid",
    "identifier",
    "idnumber",
    "userid",
    "matriculationnumber",
    "registrationnumber",
    "sisuserid",
    "sisloginid",
    "username",
    "login",
    "email",
    "emailaddress",
];

/// The columns that say who a row is about.
pub(super) struct Who {
    ids: Vec<usize>,
    name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
}

impl Who {
    pub fn of(header: &Row) -> Who {
        let headings: Vec<String> = header.cells.iter().map(|cell| heading(cell)).collect();
        // Beside these, `ID` only counts a form's responses.
        let counts_responses = header.column(&["starttime", "completiontime"]).is_some();
        let ids = IDS.iter().filter(|&&id| id != "id" || !counts_responses);
        Who {
            ids: ids.filter_map(|id| headings.iter().position(|heading| heading == id)).collect(),
            name: header.column(&["fullname", "studentname", "yourname", "name2", "name", "student"]),
            first_name: header.column(&["firstname", "givenname", "forename"]),
            last_name: header.column(&["lastname", "surname", "familyname"]),
        }
    }

    pub fn count(&self) -> usize {
        self.ids.len() + [self.name, self.first_name, self.last_name].iter().flatten().count()
    }

    pub fn ids(&self, row: &Row) -> Vec<String> {
        let ids = self.ids.iter().map(|&column| row.get(Some(column)));
        ids.filter(|id| !["", "-", "anonymous"].contains(&id.as_str())).collect()
    }

    pub fn name(&self, row: &Row) -> String {
        let (first, last) = match (self.first_name, self.last_name) {
            (Some(_), Some(_)) => (self.first_name, self.last_name),
            (first, last) => (first.or(self.name), last.or(self.name.filter(|_| first.is_some()))),
        };
        format!("{} {}", row.get(first), row.get(last)).trim().to_string()
    }
}

/// The words of a name, without case or accents.
pub(super) fn words(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|&c| !is_combining_mark(c) || !matches!(c, '\u{300}'..='\u{36f}')).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// An id without what a spreadsheet takes from it or Moodle adds to it.
pub(super) fn id_key(id: &str) -> String {
    let id = id.trim().to_lowercase();
    let bare = id.strip_prefix("participant ").unwrap_or(&id);
    let bare = bare.strip_suffix(".0").unwrap_or(bare);
    if bare.bytes().all(|byte| byte.is_ascii_digit()) { format!("0{}", bare.trim_start_matches('0')) } else { id }
}

/// Finds people by id or by name. What two people share finds neither.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    ids: FxHashMap<String, Option<usize>>,
    names: FxHashMap<String, Option<usize>>,
}

impl Index {
    pub fn add(&mut self, at: usize, ids: &[String], name: &str) {
        let enter = |map: &mut FxHashMap<String, Option<usize>>, key| {
            map.entry(key).or_insert(Some(at)).take_if(|other| *other != at);
        };
        ids.iter().for_each(|id| enter(&mut self.ids, id_key(id)));
        // The family name may come first, and Canvas leaves out the spaces.
        let mut words = words(name);
        for _ in 0..words.len().min(8) {
            enter(&mut self.names, words.concat());
            words.rotate_right(1);
        }
    }

    pub fn by_id(&self, id: &str) -> Option<usize> {
        *self.ids.get(&id_key(id)).filter(|_| !id.trim().is_empty())?
    }

    pub fn by_name(&self, name: &str) -> Option<usize> {
        *self.names.get(&words(name).concat())?
    }

    pub fn is_shared(&self, name: &str) -> bool {
        self.names.get(&words(name).concat()) == Some(&None)
    }
}

impl Roster {
    /// Reads a CSV file or an .xlsx workbook with a column `id`, a column `name` or both, and perhaps `exercise`.
    pub fn read(path: &Path) -> Result<Roster, Errors> {
        Roster::from_file(path).map_err(|errors| errors.in_file(path.display().to_string()))
    }

    fn from_file(path: &Path) -> Result<Roster, Errors> {
        let no_header = || {
            Diagnostic::new("This roster has no column headed `id` or `name`.")
                .hint("Begin it with the line `id,name`.")
        };
        let mut tables = Tables::read(path, |row| Who::of(row).count())?.found;
        // Beside a list with ids, names alone are groups or staff.
        if tables.iter().any(|table| !Who::of(&table.header).ids.is_empty()) {
            tables.retain(|table| !Who::of(&table.header).ids.is_empty());
        }
        if tables.is_empty() {
            return Err(no_header().into());
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let (mut roster, mut faults) = (Roster::default(), Vec::new());
        let mut seen: FxHashMap<String, (&Row, usize)> = FxHashMap::default();
        for table in &tables {
            let (who, exercises) = (Who::of(&table.header), table.header.column(&["exercise"]));
            for row in &table.rows {
                let (ids, name) = (who.ids(row), who.name(row));
                let id = ids.first().unwrap_or(&name).clone();
                let exercise = Some(row.get(exercises)).filter(|file| !file.is_empty());
                let student = Student { id, name, exercise: exercise.map(|file| folder.join(file.replace('\\', "/"))) };
                let Student { id, name, exercise } = &student;
                if ids.is_empty() && ["Points Possible", ""].contains(&name.as_str()) && exercise.is_none() {
                    // A Canvas gradebook has such rows under its header.
                } else if let Some(spill) = table.spill(row) {
                    faults.push(spill);
                } else if id.is_empty() || ids.is_empty() && !who.ids.is_empty() {
                    faults.push(row.error(who.name, "This row has no id.").hint("Give it one, or delete the row."));
                } else if let Some(&(earlier, at)) = seen.get(&id_key(id)) {
                    // One worksheet may list everyone, and another a section.
                    if earlier.worksheet == row.worksheet || ids.is_empty() || roster.students[at] != student {
                        let message = format!("`{id}` is on line {} too.", earlier.place());
                        let error = row.error(who.ids.first().copied().or(who.name), message);
                        faults.push(error.hint("Each student needs one row, and an id of their own."));
                    }
                } else {
                    seen.insert(id_key(id), (row, roster.students.len()));
                    roster.index.add(roster.students.len(), &ids, name);
                    roster.students.push(student);
                }
            }
        }
        faults.truncate(20);
        match (faults.is_empty(), roster.students.is_empty()) {
            (false, _) => Err(Errors { list: faults, file: None }),
            (_, true) => Err(Diagnostic::new("This roster lists no students.").into()),
            _ => Ok(roster),
        }
    }
}
