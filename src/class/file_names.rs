//! Making file names out of users' text.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Gives out file names, without extensions, that are safe on every system and differ even where case does not count.
#[derive(Default)]
pub struct FileNames {
    taken: FxHashSet<String>,
    last_suffix: FxHashMap<String, usize>,
}

impl FileNames {
    /// `Student One` gives `Student-One`, and the next time `Student-One-2`.
    pub fn unique(&mut self, text: &str) -> String {
        let stem = safe_name(text);
        let mut name = stem.clone();
        while !self.taken.insert(name.to_lowercase()) {
            let suffix = self.last_suffix.entry(stem.to_lowercase()).or_insert(1);
            *suffix += 1;
            name = format!("{stem}-{suffix}");
        }
        name
    }
}

/// The letters and digits of `text`, in any script, with a hyphen for each run of anything else.
fn safe_name(text: &str) -> String {
    const LONGEST: usize = 100;
    let text: String = text.nfc().collect();
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c) && c != '_');
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    name.truncate(name.floor_char_boundary(LONGEST));
    let lower = name.to_lowercase();
    let is_numbered_device =
        matches!(lower.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    match lower.as_str() {
        "" => "unnamed".to_string(),
        // Windows keeps these for devices, whatever the extension.
        "con" | "prn" | "aux" | "nul" => name + "_",
        _ if is_numbered_device => name + "_",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::FileNames;

    #[test]
    fn names_are_safe_and_distinct() {
        let mut names = FileNames::default();
        let given = ["Student One", "student one", "Student One 2", "../../etc/x", "NUL", "..", "学生 é\u{1b}[2J"];
        assert_eq!(
            given.map(|text| names.unique(text)),
            ["Student-One", "student-one-2", "Student-One-2-2", "etc-x", "NUL_", "unnamed", "学生-é-2J"]
        );
    }
}
