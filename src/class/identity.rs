//! Whose a submission is: the platform's id first, then the sheet's `name:`, then the file's name.

use super::item::{Item, Source};
use super::platform::{Platform, Tag};
use super::roster::{Index, Roster, id_key, words};
use crate::syntax::Diagnostic;

/// What tells one student from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    OnRoster(usize),
    Account(Platform, String),
    Id(String),
    Name(Vec<String>),
}

pub struct Identity {
    pub id: String,
    pub name: String,
    /// `None` where there is only the file's name to go by.
    pub key: Option<Key>,
    pub doubt: Option<Diagnostic>,
}

/// Whether the sheet's own `name:` can make a difference to whose it is.
pub fn needs_the_sheet(item: &Item) -> bool {
    item.tag.as_ref().is_none_or(|tag| tag.platform == Platform::Gradescope)
}

/// `named` is what the sheet says after `name:`.
pub fn identify(item: &Item, named: Option<&str>, roster: Option<&Roster>) -> Identity {
    let (ids, named) = match (&item.source, &item.tag) {
        (Source::Row(form, row), _) => form.who(*row),
        (_, tag) => (tag.iter().map(|tag| tag.id.clone()).collect(), named.unwrap_or("").chars().take(200).collect()),
    };
    let is_a_row = matches!(item.source, Source::Row(..));
    let path = &item.file[item.below..];
    let stem = path.rsplit_once('.').filter(|parts| !is_a_row && !parts.1.contains('/')).map_or(path, |parts| parts.0);
    let mut sorted = words(&named);
    sorted.sort_unstable();
    let key = match (&item.tag, ids.first()) {
        (Some(tag), _) => Some(Key::Account(tag.platform, tag.id.clone())),
        (None, Some(id)) => Some(Key::Id(id_key(id))),
        (None, None) => (!sorted.is_empty()).then_some(Key::Name(sorted)),
    };
    let id = ids.first().cloned().unwrap_or_default();
    let name = match &item.tag {
        // Canvas runs the words of a name together, so the sheet's spelling is used where it is the same name.
        Some(tag) if tag.platform == Platform::Canvas && is_same_name(&named, &tag.name) => &named,
        Some(tag) if !tag.name.is_empty() => &tag.name,
        _ if !named.is_empty() => &named,
        _ if is_a_row && !id.is_empty() => &id,
        _ => stem,
    };
    let doubt = (is_a_row && key.is_none()).then(|| Diagnostic::new("This row names no student."));
    let own = Identity { name: name.to_string(), id, key, doubt };
    let Some(roster) = roster.filter(|_| own.doubt.is_none()) else { return own };
    let index = &roster.index;
    let found = match &item.tag {
        Some(tag) if !needs_the_sheet(item) => by_account(roster, tag),
        _ if is_a_row => [ids.iter().find_map(|id| index.by_id(id)), in_words(index, &named)],
        _ => [in_words(index, &named), stem.rsplit('/').find_map(|part| in_words(index, part))],
    };
    let problem = match found {
        [Some(one), Some(other)] if one != other => {
            let [one, other] = [one, other].map(|at| &roster.students[at]).map(|it| format!("{} {}", it.id, it.name));
            format!("This names two students on the roster: {} and {}.", one.trim(), other.trim())
        }
        [Some(at), _] | [_, Some(at)] => {
            let student = &roster.students[at];
            let name = if student.name.is_empty() { own.name } else { student.name.clone() };
            return Identity { id: student.id.clone(), name, key: Some(Key::OnRoster(at)), doubt: None };
        }
        _ if index.is_shared(&own.name) => format!("More than one student on the roster is called `{}`.", own.name),
        _ => format!("`{}` is not on the roster.", own.name),
    };
    Identity { doubt: Some(Diagnostic::new(problem).hint("Mend the roster, or the name.")), ..own }
}

pub fn is_same_name(spelt: &str, run_together: &str) -> bool {
    let mut index = Index::default();
    index.add(0, &[], spelt);
    index.by_name(run_together).is_some()
}

/// The students that a platform's id and its name point to. What the sheet claims plays no part.
fn by_account(roster: &Roster, tag: &Tag) -> [Option<usize>; 2] {
    let (by_id, by_name) = (roster.index.by_id(&tag.id), roster.index.by_name(&tag.name));
    // Moodle numbers the participants of each assignment afresh, so its id may be someone else's by chance.
    let could_be = |&at: &usize| {
        let (listed, given) = (words(&roster.students[at].name), words(&tag.name));
        by_name.is_none()
            && (listed.is_empty() || given.len() < 2 || given.iter().filter(|word| listed.contains(word)).count() >= 2)
    };
    [by_id.filter(|at| tag.platform != Platform::Moodle || could_be(at)), by_name]
}

/// The one student whose name or id this is, or holds, as `s001_sheet` and `Student One (s001)` do.
fn in_words(index: &Index, text: &str) -> Option<usize> {
    index.by_id(text).or_else(|| index.by_name(text)).or_else(|| {
        let words = words(text);
        let words = &words[..words.len().min(12)];
        // A short number in a file's name is more likely the homework's than a student's.
        let ids = words.iter().filter(|word| word.len() >= 3).filter_map(|word| index.by_id(word));
        let names = (2..=4).flat_map(|length| words.windows(length)).filter_map(|name| index.by_name(&name.join(" ")));
        let mut found = ids.chain(names);
        found.next().filter(|&first| found.all(|other| other == first))
    })
}
