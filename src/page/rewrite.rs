//! Changes some keys of an exercise, and leaves the rest as it was typed.

use std::collections::BTreeSet;

use crate::exercise::keyed_lines;

/// `text` with `lines` in place of these keys. If it has none of them, they go before its first key that is not prose.
pub(super) fn replace(text: &str, keys: &[&str], lines: &str) -> String {
    let sections = keyed_lines(text);
    let replaced = sections.iter().filter(|section| keys.contains(&section.0));
    let dropped: BTreeSet<usize> = replaced.flat_map(|section| section.1.iter().copied()).collect();
    // What follows a `part` belongs to that part alone.
    let first_part = sections.iter().find(|section| section.0 == "part").map(|section| section.1[0]);
    let after_prose = sections.iter().find(|section| !["title", "text", "id"].contains(&section.0));
    let at = dropped.first().copied().or(after_prose.map(|section| section.1[0])).into_iter().chain(first_part).min();
    let mut written = String::new();
    for (number, line) in (1..).zip(text.lines()) {
        if Some(number) == at {
            written.push_str(lines);
        }
        if !dropped.contains(&number) {
            written.extend([line, "\n"]);
        }
    }
    if at.is_none() { written + lines } else { written }
}
