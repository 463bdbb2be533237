//! Whether names that look like Canvas's are its own. People write `hw_3_1001_first.txt` too.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::item::Item;
use super::platform::{Platform, Tag};

/// This many students, each with a name and an id of their own, are no chance.
const SURE_CLASS: usize = 5;

/// Forgets the Canvas tags that the class as a whole does not bear out, and says whether the rest are sure.
pub fn weigh_tags(items: &mut [Item]) {
    let is_canvas = |tag: &&Tag| tag.platform == Platform::Canvas;
    let tags: Vec<&Tag> = items.iter().flat_map(|item| &item.tag).filter(is_canvas).collect();
    // Canvas never gives one number to two files, nor one id to two names. Two students may share a name.
    let reused = ambiguous(tags.iter().filter_map(|tag| Some(((&tag.id, tag.upload?), &tag.text))));
    let renamed = ambiguous(tags.iter().map(|tag| (&tag.id, &tag.name)));
    let shared_names = ambiguous(tags.iter().map(|tag| (&tag.name, &tag.id)));
    let false_ids: FxHashSet<String> = reused.into_iter().map(|upload| upload.0).chain(renamed).cloned().collect();
    let is_plain = |tag: &&&Tag| !false_ids.contains(&tag.id) && !shared_names.contains(&tag.name);
    let students = tags.iter().filter(is_plain).map(|tag| &tag.id).collect::<FxHashSet<_>>().len();
    let is_sure = students >= SURE_CLASS || tags.iter().filter(is_plain).any(|tag| tag.is_sure);
    let is_likely = is_sure || students > 1 && tags.iter().filter(is_plain).count() * 2 > tags.len();
    for item in items.iter_mut().filter(|item| item.tag.as_ref().filter(is_canvas).is_some()) {
        item.tag =
            item.tag.take().filter(|tag| is_likely && !false_ids.contains(&tag.id)).map(|tag| Tag { is_sure, ..tag });
    }
}

/// The keys that come with two different values.
fn ambiguous<K: Hash + Eq + Copy, V: PartialEq + Copy>(pairs: impl Iterator<Item = (K, V)>) -> FxHashSet<K> {
    let mut first = FxHashMap::default();
    pairs.filter(|&(key, value)| *first.entry(key).or_insert(value) != value).map(|pair| pair.0).collect()
}
