//! A word processor's automatic numbering. The `1.` or `(b)` that says which question is answered is in no paragraph.

use rustc_hash::{FxHashMap, FxHashSet};

use super::xml::Element;

const LEVELS: usize = 9;

pub struct Numbering<'a> {
    lists: FxHashMap<&'a str, &'a Element>,
    kinds: FxHashMap<&'a str, &'a Element>,
    /// The last number at each level. Lists of one kind count on from each other, unless they restart.
    counts: FxHashMap<&'a str, [Option<usize>; LEVELS]>,
    begun: FxHashSet<(&'a str, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(root: &'a Element) -> Numbering<'a> {
        let by = |name, id| root.all(name).filter_map(|element| Some((element.attribute(id)?, element))).collect();
        Numbering {
            lists: by("num", "numId"),
            kinds: by("abstractNum", "abstractNumId"),
            counts: FxHashMap::default(),
            begun: FxHashSet::default(),
        }
    }

    /// What stands before the next paragraph of a list. A bullet is `-`.
    pub fn next(&mut self, list: &str, level: usize) -> Option<String> {
        let (&id, &list) = self.lists.get_key_value(list).filter(|_| level < LEVELS)?;
        let (&kind_id, &kind) = self.kinds.get_key_value(list.value("abstractNumId")?)?;
        let at = |parent: &'a Element, name: &str, level: usize| {
            parent.leading().find(|child| child.name == name && child.attribute("ilvl") == Some(&level.to_string()))
        };
        let own = |level| at(list, "lvlOverride", level);
        let format = |level| own(level).and_then(|own| own.child("lvl")).or_else(|| at(kind, "lvl", level));
        let start = |level| format(level).and_then(|format| format.number("start")).unwrap_or(1);
        let restart = own(level).and_then(|own| own.number("startOverride")).filter(|_| self.begun.insert((id, level)));
        let counts = self.counts.entry(kind_id).or_default();
        counts[level] = restart.or(counts[level].map(|count| count.saturating_add(1))).or(Some(start(level)));
        counts[level + 1..].fill(None);
        if format(level)?.value("numFmt") == Some("bullet") {
            return Some("-".to_string());
        }
        let mut label: String = format(level)?.value("lvlText")?.chars().take(40).collect();
        for (above, count) in counts.iter().enumerate().take(level + 1) {
            let style = format(above).and_then(|format| format.value("numFmt"));
            label = label.replace(&format!("%{}", above + 1), &numeral(count.unwrap_or(start(above)), style));
        }
        Some(label)
    }
}

fn numeral(number: usize, style: Option<&str>) -> String {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let numeral = match (style, number) {
        (Some("lowerLetter" | "upperLetter"), 1..=26) => char::from(b'a' + number as u8 - 1).to_string(),
        (Some("lowerRoman" | "upperRoman"), 1..=39) => "x".repeat(number / 10) + UNITS[number % 10],
        (Some("none"), _) => String::new(),
        _ => number.to_string(),
    };
    if style.is_some_and(|style| style.starts_with("upper")) { numeral.to_uppercase() } else { numeral }
}
