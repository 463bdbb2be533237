//! The folder of results. It lists what was written to it, so that a rerun replaces just that and leaves none of it stale.

use std::fs;
use std::path::{Component, Path};

use rustc_hash::{FxHashMap, FxHashSet};

use super::files;
use crate::syntax::Diagnostic;

/// The list: a name on each line, and after a table's its checksums. A folder that has one holds no submissions.
pub(super) const LIST: &str = ".tracemark-results";

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}

/// Writes `tables` in `folder`, makes way for `pages`, and removes the last run's other files.
///
/// It is an error, and nothing is touched, if that would lose one of `inputs`, a file that no run wrote, or what
/// somebody typed into a table.
pub fn begin(folder: &Path, tables: &[(&str, Vec<u8>)], pages: &[&str], inputs: &[&Path]) -> Result<(), Diagnostic> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    let is_inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let entries = list.lines().map(|line| line.split_once('\t').unwrap_or((line, "")));
    let earlier: FxHashMap<&str, &str> = entries.filter(|entry| is_inside(entry.0)).collect();
    let names: Vec<&str> = tables.iter().map(|table| table.0).chain(pages.iter().copied()).collect();
    let input_names: FxHashSet<_> = inputs.iter().filter_map(|input| input.file_name()).collect();
    let is_an_input = |path: &Path| {
        let is_it = |real| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real));
        path.file_name().is_some_and(|name| input_names.contains(name)) && path.canonicalize().is_ok_and(is_it)
    };
    let now: FxHashSet<&str> = names.iter().copied().collect();
    let is_stale = |name: &&str| !now.contains(name) && folder.join(name).is_file() && !is_an_input(&folder.join(name));
    let stale: Vec<&str> = earlier.keys().copied().filter(is_stale).collect();
    let on_disk = |name: &str| fs::read(folder.join(name)).ok().map(|bytes| checksum(&bytes));
    for (name, path) in names.iter().chain(&stale).map(|name| (name, folder.join(name))).filter(|it| it.1.exists()) {
        let (what, hint) = match earlier.get(name) {
            _ if is_an_input(&path) => ("is an input", "Copy it under another name, and give that."),
            None => ("is not from an earlier run", "Give `--out` a new folder."),
            Some(sums) if !sums.is_empty() && !on_disk(name).is_some_and(|sum| sums.contains(&sum)) => (
                "has been edited",
                "Marks count only in the overrides file. Copy any there, then move or delete this one.",
            ),
            Some(_) => continue,
        };
        let error = Diagnostic::new(format!("`{}` {what}, and the results would replace it.", path.display()));
        return Err(error.hint(hint));
    }
    for path in stale.iter().map(|name| folder.join(name)) {
        fs::remove_file(&path).map_err(|error| files::unwritable(&path, &error))?;
    }
    let folders: FxHashSet<&Path> = names.iter().filter_map(|name| Path::new(name).parent()).collect();
    folders.into_iter().for_each(|below| files::remove_drafts(&folder.join(below)));
    // A run that is interrupted may leave either the old table or the new.
    let line =
        |(name, bytes): &(&str, Vec<u8>)| format!("{name}\t{} {}", checksum(bytes), on_disk(name).unwrap_or_default());
    let lines: Vec<String> = tables.iter().map(line).chain(pages.iter().map(ToString::to_string)).collect();
    files::write(&folder.join(LIST), lines.join("\n") + "\n")?;
    tables.iter().try_for_each(|(name, bytes)| files::write(&folder.join(name), bytes))
}
