//! How labels sort and how they are spelt.

use std::cmp::Ordering;

/// Alphabetical order as people mean it: case is ignored and `n2` comes before `N10`.
pub fn compare(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// A label as letters and runs of digits. A longer run is a larger number.
fn pieces(label: &str) -> impl Iterator<Item = (char, usize, &str)> {
    let mut rest = label;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        if !first.is_ascii_digit() {
            rest = &rest[first.len_utf8()..];
            return Some((first.to_lowercase().next().unwrap_or(first), 0, ""));
        }
        let (run, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        rest = after;
        let digits = run.trim_start_matches('0');
        Some(('0', digits.len(), digits))
    })
}

/// The `count` parts of a state written as `320`, or as `10/0/3` or `(10,0,3)` where one digit each will not do.
pub fn parts(label: &str, count: usize) -> Option<Vec<&str>> {
    let parts: Vec<&str> = if label.contains(['/', ',']) || count == 1 {
        label.trim_matches(['(', ')']).split(['/', ',']).map(str::trim).collect()
    } else {
        label.split_inclusive(|_| true).collect()
    };
    (parts.len() == count).then_some(parts)
}

/// Those parts as numbers.
pub fn digits(label: &str, count: usize) -> Option<Vec<u32>> {
    parts(label, count)?.into_iter().map(|part| part.parse().ok()).collect()
}

/// The reverse of [`digits`].
pub fn from_digits(numbers: impl Iterator<Item = u32>, largest: u32) -> String {
    numbers.map(|n| n.to_string()).collect::<Vec<_>>().join(if largest > 9 { "/" } else { "" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn labels_sort_without_case_and_by_number() {
        let mut labels = ["N10", "b", "n2", "A", "a", "n02x", "10", "9"];
        labels.sort_by(|a, b| super::compare(a, b));
        assert_eq!(labels, ["9", "10", "A", "a", "b", "n2", "n02x", "N10"]);
    }
}
