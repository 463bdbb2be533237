//! Listing what was handed in: files, folders, zips and the rows of forms. Sheets are read later, by the workers.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::damaged;
use super::form::Form;
use super::item::{Item, Opener, Source, open};
use super::platform::Tag;
use super::results;
use super::typed::{LARGEST_FILE, Typed, extension, file_too_large, refusal};
use super::{canvas, files};
use crate::syntax::Diagnostic;

const MOST_IN_A_ZIP: usize = 100_000;
/// The most that the sheets in one zip may inflate to.
const LARGEST_ZIP: u64 = 2 << 30;

/// Everything that was handed in, in a stable order.
pub struct Gathered(pub(super) Vec<Item>);

impl Gathered {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The name and the text of the one sheet among these files.
    pub fn only_sheet(&self) -> Result<(String, Typed), Diagnostic> {
        let sheets: Vec<&Item> =
            self.0.iter().filter(|item| !matches!(item.source, Source::Refused(_) | Source::Empty)).collect();
        match (&sheets[..], self.0.first()) {
            (&[item], _) | ([], Some(item)) => {
                let mut typed = Opener::default().typed(item)?;
                typed.has_pictures |= self.0.len() > 1;
                Ok((item.file[item.below..].to_string(), typed))
            }
            ([], None) => Err(Diagnostic::new("This is a folder, and there is no sheet in it.")),
            _ => Err(Diagnostic::new(format!("This is a folder with {} files that may be the sheet.", sheets.len()))
                .hint("Put all the answers in one file. `tracemark mark` is for a whole class.")),
        }
    }
}

/// Lists the submissions under `paths`, but for the marker's `own` files.
pub fn gather(paths: &[PathBuf], own: &[&Path]) -> Result<Gathered, Diagnostic> {
    let mut walk = Walk { items: Vec::new(), seen: own.iter().flat_map(fs::canonicalize).collect() };
    // Resolved once for each folder, since a shell may name ten thousand files in it.
    let mut real_folders: FxHashMap<&Path, Option<PathBuf>> = FxHashMap::default();
    for path in paths {
        let unreadable = |error| files::unreadable(path, &error);
        // Many paths are a shell's list of what students handed in, where a link is no more to be followed than in a folder.
        let kind = if paths.len() > 1 { fs::symlink_metadata(path) } else { fs::metadata(path) }.map_err(unreadable)?;
        let is_a_folder = kind.is_dir();
        let parent = path.parent().unwrap_or(path);
        let folder = real_folders.entry(parent).or_insert_with(|| fs::canonicalize(parent.join(".")).ok());
        let real = match folder.as_ref().zip(path.file_name()).filter(|_| !is_a_folder) {
            Some((folder, name)) => folder.join(name),
            None => fs::canonicalize(path).map_err(unreadable)?,
        };
        let (file, name) = (path.display().to_string(), path.file_name().unwrap_or_default().to_string_lossy());
        // One folder or zip is the whole class, whatever its name looks like.
        let is_the_class = paths.len() == 1 && (is_a_folder || extension(&name) == "zip");
        let tag = path.iter().find_map(|part| Tag::moodle(&part.to_string_lossy()));
        let tag = tag.or_else(|| Tag::of(&name, !is_a_folder).filter(|_| !is_the_class));
        let file = file.trim_end_matches('/').to_string();
        let below = if is_the_class { file.len() + 1 } else { 0 };
        let item = Item { file, below, tag, source: Source::File(real) };
        match kind.is_symlink() {
            true => walk.refuse(item, not_a_plain_file()),
            false if paths.len() > 1 && is_litter(&name) => {}
            false => walk.add(item, is_a_folder),
        }
    }
    let mut items = walk.items;
    drop_needless_empties(&mut items);
    canvas::weigh_tags(&mut items);
    if items.iter().any(may_be_a_form) {
        items = items.into_par_iter().map_init(Opener::default, rows_or_itself).flatten_iter().collect();
    }
    Ok(Gathered(items))
}

/// What systems and editors leave behind, and what platforms add.
fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 10] = [
        "__MACOSX",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        ".git",
        ".gitignore",
        ".gitkeep",
        ".ipynb_checkpoints",
        "submission_metadata.yml",
        results::LIST,
    ];
    NAMES.contains(&name)
        || ["._", "~$", ".~lock.", files::DRAFT].iter().any(|start| name.starts_with(start))
        || name.starts_with('.') && name.ends_with(".swp")
}

struct Walk {
    items: Vec<Item>,
    seen: FxHashSet<PathBuf>,
}

impl Walk {
    fn refuse(&mut self, item: Item, why: Diagnostic) {
        self.items.push(Item {
            below: item.below.min(item.file.len() - item.base_name().len()),
            source: Source::Refused(why),
            ..item
        });
    }

    fn add(&mut self, item: Item, is_a_folder: bool) {
        let Source::File(path) = &item.source else { return };
        if !self.seen.insert(path.clone()) {
            return;
        }
        let added = match is_a_folder {
            true => self.folder(&item, path),
            false if extension(&item.file) == "zip" => self.zip(&item, path),
            false => match refusal(&item.file) {
                Some(why) => Err(why),
                None => return self.items.push(item),
            },
        };
        added.unwrap_or_else(|why| self.refuse(item, why));
    }

    fn folder(&mut self, folder: &Item, path: &Path) -> Result<(), Diagnostic> {
        let listed = fs::read_dir(path).and_then(|entries| {
            entries.map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?)))).collect()
        });
        let mut entries: Vec<_> = listed.map_err(|error| files::unreadable(Path::new(&folder.file), &error))?;
        if folder.tag.is_none()
            && folder.below < folder.file.len()
            && entries.iter().any(|entry| entry.0 == results::LIST)
        {
            return Ok(());
        }
        entries.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        let before = self.items.len();
        for (os_name, kind) in entries.iter().filter(|entry| !is_litter(&entry.0.to_string_lossy())) {
            let name = os_name.to_string_lossy();
            let tag = folder.tag.clone().or_else(|| Tag::of(&name, !kind.is_dir()));
            let source = Source::File(path.join(os_name));
            let item = Item { file: format!("{}/{name}", folder.file), below: folder.below, tag, source };
            if kind.is_dir() || kind.is_file() {
                self.add(item, kind.is_dir());
            } else {
                self.refuse(item, not_a_plain_file());
            }
        }
        if self.items.len() == before && folder.tag.is_some() {
            let Item { file, below, tag, .. } = folder;
            self.items.push(Item {
                file: file.clone(),
                below: file.len().min(*below),
                tag: tag.clone(),
                source: Source::Empty,
            });
        }
        Ok(())
    }

    fn zip(&mut self, zip: &Item, path: &Path) -> Result<(), Diagnostic> {
        let (archive, path) = (open(path)?, Arc::<Path>::from(path));
        if archive.len() > MOST_IN_A_ZIP {
            return Err(Diagnostic::new("This zip holds more than the limit of 100,000 files."));
        }
        if archive.has_duplicate_names() {
            return Err(Diagnostic::new("This zip holds two files of one name, so one would be lost."));
        }
        let (mut items, mut size) = (Vec::new(), 0);
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(damaged)?;
            let name = entry.name().map_err(damaged)?.replace('\\', "/");
            let parts: Vec<&str> = name.split('/').collect();
            if entry.is_dir() || parts.iter().any(|part| is_litter(part)) {
                items.extend(empty_folder(zip, &parts));
                continue;
            }
            let points_outside = name.starts_with('/') || parts.contains(&"..") || parts[0].ends_with(':');
            let why_not = match refusal(&name) {
                _ if points_outside => Some(Diagnostic::new("This entry points outside its zip, so it was not read.")),
                _ if entry.is_symlink() => Some(not_a_plain_file()),
                None if entry.size() > LARGEST_FILE as u64 => Some(file_too_large()),
                why_not => why_not,
            };
            size += if why_not.is_none() { entry.size() } else { 0 };
            let tags = parts.iter().enumerate().filter_map(|(at, part)| Tag::of(part, at + 1 == parts.len()));
            items.push(Item {
                file: format!("{}/{name}", zip.file),
                below: zip.below,
                tag: zip.tag.clone().into_iter().chain(tags).next(),
                source: why_not.map_or_else(|| Source::Entry(Arc::clone(&path), index), Source::Refused),
            });
        }
        if size > LARGEST_ZIP {
            return Err(Diagnostic::new("This zip inflates to more than the limit of 2 GiB."));
        }
        if items.is_empty() {
            return Err(Diagnostic::new("This zip is empty."));
        }
        items.sort_by(|one, other| one.file.cmp(&other.file));
        self.items.append(&mut items);
        Ok(())
    }
}

/// The student's folder that an entry with nothing to read is in.
fn empty_folder(zip: &Item, parts: &[&str]) -> Option<Item> {
    let mut folders = parts[..parts.len() - 1].iter().take_while(|part| !is_litter(part)).enumerate();
    let (at, tag) = folders.find_map(|(at, part)| Some((at, Tag::of(part, false)?)))?;
    let file = format!("{}/{}", zip.file, parts[..=at].join("/"));
    Some(Item { file, below: zip.below, tag: zip.tag.clone().or(Some(tag)), source: Source::Empty })
}

fn not_a_plain_file() -> Diagnostic {
    Diagnostic::new("This is a link or a device, not a plain file, so it was not read.")
}

/// An empty folder needs a row only where its student would have none.
fn drop_needless_empties(items: &mut Vec<Item>) {
    let is_empty = |item: &Item| matches!(item.source, Source::Empty);
    let account = |item: &Item| item.tag.as_ref().map(|tag| (tag.platform, tag.id.clone()));
    let mut listed: FxHashSet<_> = items.iter().filter(|item| !is_empty(item)).map(account).collect();
    items.retain(|item| !is_empty(item) || listed.insert(account(item)));
}

/// What a student uploaded is never a form, or it could speak for other students.
fn may_be_a_form(item: &Item) -> bool {
    item.tag.is_none() && matches!(&*extension(&item.file), "csv" | "tsv" | "xlsx")
}

fn rows_or_itself(opener: &mut Opener, item: Item) -> Vec<Item> {
    // A file that makes a reader fail is left for a worker to report.
    let read = || opener.bytes(&item).map_or(Vec::new(), |bytes| Form::parse(&bytes));
    let forms = may_be_a_form(&item).then(|| catch_unwind(AssertUnwindSafe(read)).ok()).flatten();
    let Some(forms) = forms.filter(|forms| !forms.is_empty()) else { return vec![item] };
    let part = |file, source| Item { file, below: item.below, tag: None, source };
    let rows = |form: Result<Form, Diagnostic>| match form.map(Arc::new) {
        Ok(form) => {
            let row = |(at, place)| part(format!("{}:{place}", item.file), Source::Row(Arc::clone(&form), at));
            form.places().enumerate().map(row).collect()
        }
        Err(why) => vec![part(item.file.clone(), Source::Refused(why))],
    };
    forms.into_iter().flat_map(rows).collect()
}
