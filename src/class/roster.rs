//! The list of a class: who is in it, and which exercise each was set.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::table::{Row, Table};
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
}

const IDS: &[&str] = &[
    "id",
    "studentid",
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
struct Who {
    id: Option<usize>,
    name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
}

impl Who {
    fn of(header: &Row) -> Who {
        Who {
            id: header.column(IDS),
            name: header.column(&["name", "fullname", "studentname", "yourname", "student"]),
            first_name: header.column(&["firstname", "givenname", "forename"]),
            last_name: header.column(&["lastname", "surname", "familyname"]),
        }
    }

    fn count(&self) -> usize {
        [self.id, self.name, self.first_name, self.last_name].iter().flatten().count()
    }

    fn name(&self, row: &Row) -> String {
        match self.name {
            Some(_) => row.get(self.name),
            None => format!("{} {}", row.get(self.first_name), row.get(self.last_name)).trim().to_string(),
        }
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
        let Table { header, rows } = Table::read(path, |row| Who::of(row).count())?.ok_or_else(no_header)?;
        let (who, exercises) = (Who::of(&header), header.column(&["exercise"]));
        let folder = path.parent().unwrap_or(Path::new(""));
        let (mut students, mut faults) = (Vec::<Student>::new(), Vec::new());
        let mut seen: FxHashMap<String, usize> = FxHashMap::default();
        for row in &rows {
            let name = who.name(row);
            let id = if who.id.is_some() { row.get(who.id) } else { name.clone() };
            let exercise = Some(row.get(exercises)).filter(|file| !file.is_empty()).map(|file| folder.join(file));
            if id.is_empty() {
                faults.push(row.error(who.name, "This row has no id.").hint("Give it one, or delete the row."));
            } else if let Some(line) = seen.insert(id.to_lowercase(), row.line) {
                faults.push(
                    row.error(who.id.or(who.name), format!("`{id}` is on line {line} too."))
                        .hint("Each student needs one row, and an id of their own."),
                );
            } else {
                students.push(Student { id, name, exercise });
            }
        }
        match (faults.is_empty(), students.is_empty()) {
            (false, _) => Err(Errors { list: faults, file: None }),
            (_, true) => Err(Diagnostic::new("This roster lists no students.").into()),
            _ => Ok(Roster { students }),
        }
    }
}
