//! The folder of results. It lists what was written to it, so that a rerun replaces just that and leaves none of it stale.

use std::fs;
use std::path::{Component, Path};

use rustc_hash::FxHashSet;

use super::files;
use crate::syntax::Diagnostic;

/// The list. A folder that has one holds no submissions.
pub(super) const LIST: &str = ".tracemark-results";

/// Makes way for files of these names in `folder`, and removes the last run's others.
///
/// It is an error, and nothing is touched, if a name is taken by one of `inputs` or by a file that no run wrote.
pub fn prepare(folder: &Path, names: &[&str], inputs: &[&Path]) -> Result<(), Diagnostic> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    let is_inside = |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let earlier: FxHashSet<&str> = list.lines().filter(is_inside).collect();
    let now: FxHashSet<&str> = names.iter().copied().collect();
    let input_names: FxHashSet<_> = inputs.iter().filter_map(|input| input.file_name()).collect();
    let is_an_input = |path: &Path| {
        let is_it = |real| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real));
        path.file_name().is_some_and(|name| input_names.contains(name)) && path.canonicalize().is_ok_and(is_it)
    };
    for (name, path) in names.iter().map(|name| (name, folder.join(name))).filter(|(_, path)| path.exists()) {
        let (what, hint) = match earlier.contains(name) {
            _ if is_an_input(&path) => ("is an input", "Copy it under another name, and give that."),
            false => ("is not from an earlier run", "Give `--out` a new folder."),
            true => continue,
        };
        let error = Diagnostic::new(format!("`{}` {what}, and the results would replace it.", path.display()));
        return Err(error.hint(hint));
    }
    for path in
        earlier.difference(&now).map(|name| folder.join(name)).filter(|path| path.is_file() && !is_an_input(path))
    {
        fs::remove_file(&path).map_err(|error| files::unwritable(&path, &error))?;
    }
    files::write(&folder.join(LIST), names.join("\n") + "\n")
}
