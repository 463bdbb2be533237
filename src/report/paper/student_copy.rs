//! The exercise file with nothing in it that gives an answer away.

use crate::exercise::{Ask, Contents, Exercise};
use crate::search::Conventions;
use crate::syntax::{Line, Rule, fold, lines, parse};

/// The exercise in `text` with no `choice` keys, no comments, and none of the answers that may follow it.
/// It is empty if `text` holds no exercise that can be read, since nothing then says what is safe to show.
pub fn student_copy(text: &str) -> String {
    let Ok(Contents { exercise: Some(exercise), sheet }) = Contents::parse(text, "exercise", &Conventions::default())
    else {
        return String::new();
    };
    let is_its_own = |line: &Line| sheet.binary_search_by_key(&line.number, |line| line.number).is_err();
    let copy: String =
        lines(text).filter(is_its_own).map(|line| format!("{}\n", unkeyed(&line, &exercise).trim_end())).collect();
    format!("{}\n", copy.trim_matches('\n'))
}

/// A line that asks a choice is written again, with the same spacing before every option.
fn unkeyed(line: &Line, exercise: &Exercise) -> String {
    let asks_a_choice =
        |question: &crate::exercise::Question| question.line == line.number && matches!(question.ask, Ask::Choice(_));
    if !exercise.questions.iter().any(asks_a_choice) {
        return line.raw.to_string();
    }
    let typed = fold(line.raw);
    let (mut copy, mut done) = (String::new(), 0);
    for (start, _) in typed.char_indices() {
        let Some(choice) = parse(Rule::tutor_keyed, &typed[start..]).filter(|_| start >= done) else { continue };
        for option in choice.flatten().filter(|part| part.as_rule() == Rule::option) {
            copy += typed[done..start + option.as_span().start()].trim_end();
            let words = option.as_str().strip_prefix('=').unwrap_or(option.as_str());
            copy.extend([" ", words.trim()]);
            done = start + option.as_span().end();
        }
    }
    copy + &typed[done..]
}
