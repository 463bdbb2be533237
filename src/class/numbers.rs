//! Undoing what a spreadsheet does to states: it makes one number of `320,122,131,401`, and 32 of `032`.

use super::time::Time;
use crate::space::Space;
use crate::syntax::{Diagnostic, Topic};

/// A spreadsheet keeps this many digits of a number, and writes zeros for the rest.
const DIGITS_KEPT: usize = 15;

/// Whether the answer is a list of states.
pub fn lists_states(topic: Topic) -> bool {
    matches!(topic, Topic::Path | Topic::Order | Topic::ShortestPath | Topic::MoveGen)
}

/// Digits as thousands separators would group them.
pub fn in_threes(digits: &str) -> Vec<&str> {
    let mut groups: Vec<&str> = digits.as_bytes().rchunks(3).flat_map(str::from_utf8).collect();
    groups.reverse();
    groups
}

/// The states that were typed into a cell, where the cell is now a number with one reading that names real states.
/// `None` leaves the cell as it is. It is an error if what was typed cannot be told.
pub fn recover(space: &dyn Space, cell: &str) -> Result<Option<String>, Diagnostic> {
    let lost = |what: &str| {
        let message = format!(
            "A spreadsheet seems to have turned this answer into {what}, `{cell}`, and what was typed cannot be told."
        );
        Diagnostic::new(message).hint("Format the cell as text before typing, or put a space after each comma.")
    };
    if Time::is_written_as_one(cell) && space.find(cell).is_none() {
        return Err(lost("a date"));
    }
    let digits = cell.replace(',', "");
    if !digits.starts_with(|c: char| c.is_ascii_digit()) || digits.parse::<f64>().is_err() {
        return Ok(None);
    }
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit());
    let groups = if is_whole { in_threes(&digits) } else { Vec::new() };
    if !is_whole && space.find(cell).is_some() || is_whole && cell.contains(',') && groups.join(",") != cell {
        return Ok(None);
    }
    let is_cut = digits.len() > DIGITS_KEPT && digits.bytes().skip(DIGITS_KEPT).all(|byte| byte == b'0');
    if !is_whole || is_cut {
        return Err(lost("a number"));
    }
    // A state as the space itself writes it, with any zeros put back.
    let state = |digits: &str| {
        let padded = (0..=8).map(|zeros| "0".repeat(zeros) + digits);
        padded.into_iter().find(|label| space.find(label).is_some_and(|state| space.label(state) == *label))
    };
    let as_one = state(&digits).filter(|_| !cell.contains(','));
    let as_several =
        groups.iter().enumerate().map(|(at, group)| state(group).filter(|label| at == 0 || label == group));
    let as_several = as_several.collect::<Option<Vec<String>>>().filter(|_| groups.len() > 1);
    match (as_one, as_several) {
        (Some(state), None) => Ok(Some(state)),
        (None, Some(states)) => Ok(Some(states.join(", "))),
        // Nothing was lost from these: they name a state that there is not.
        (None, None) if cell.contains(',') || groups.len() == 1 => Ok(None),
        _ => Err(lost("a number")),
    }
}

#[cfg(test)]
mod tests {
    use super::recover;
    use crate::Exercise;

    fn recovered(exercise: &str, cell: &str) -> String {
        let exercise = Exercise::parse(exercise).unwrap();
        recover(exercise.parts[0].space().unwrap(), cell).map_or("flagged".into(), |text| text.unwrap_or("kept".into()))
    }

    #[test]
    fn one_real_reading_is_recovered_and_anything_else_is_flagged() {
        let (jugs, numbers) = ("jugs: 5, 3, 2\nstart: 320\ngoal: 401", "numbers: 2n, 2n+1\nstart: 1\ngoal: 11");
        for (exercise, cell, expected) in [
            (jugs, "320122131401", "320, 122, 131, 401"),
            (jugs, "32", "032"),
            (jugs, "32,122", "032, 122"),
            (jugs, "320 122", "kept"),
            (jugs, "999", "kept"),
            (jugs, "320999", "flagged"),
            (jugs, "3.20122E+11", "flagged"),
            (jugs, "320,122,131,401,230,000", "flagged"),
            (numbers, "1,2,5,11", "kept"),
            (numbers, "100101", "flagged"),
            (numbers, "1024", "1024"),
            (numbers, "1-2-5", "kept"),
            (numbers, "1/2/05", "flagged"),
            (numbers, "02-Jan", "flagged"),
            (numbers, "2005-01-02 00:00:00", "flagged"),
        ] {
            assert_eq!(recovered(exercise, cell), expected, "{cell}");
        }
    }
}
