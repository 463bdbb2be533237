//! The exercise file with nothing in it that gives an answer away.

use crate::exercise::{Ask, Contents, Exercise, Question};
use crate::search::Conventions;
use crate::syntax::{Line, Rule, Topic, fold, lines, parse};

/// The exercise in `text` with no `choice` keys, no comments, and none of the notes or answers around it.
/// It is empty if `text` holds no exercise that can be read, since nothing then says what is safe to show.
pub fn student_copy(text: &str) -> String {
    let Ok(Contents { exercise: Some(exercise), sheet }) = Contents::parse(text, "exercise", &Conventions::default())
    else {
        return String::new();
    };
    let is_its_own = |line: &Line| sheet.binary_search_by_key(&line.number, |line| line.number).is_err();
    let asks_a_choice = |line: &Line| {
        exercise.questions.iter().any(|asked| asked.line == line.number && matches!(asked.ask, Ask::Choice(_)))
    };
    let is_keyed = |question: &Question| question.ask.topic() == Topic::Choice && question.ask.has_key();
    // A choice keeps the tutor's own markup, unless that would hide a key from the grammar.
    for keeps_markup in [true, false] {
        let copied = |line: Line| match (asks_a_choice(&line), keeps_markup) {
            (false, _) => format!("{}\n", line.raw.trim_end()),
            (true, true) => format!("{}\n", unkeyed(&fold(line.raw))),
            (true, false) => format!("{}\n", unkeyed(&line.text)),
        };
        let copy = lines(text).filter(is_its_own).map(copied).collect::<String>().trim_matches('\n').to_string() + "\n";
        match (Exercise::parse(&copy), &exercise.title) {
            (Ok(read), _) if read.questions.iter().any(is_keyed) => {}
            (Ok(Exercise { title: None, .. }), Some(title)) => return format!("# {title}\n{copy}"),
            (Ok(_), _) => return copy,
            (Err(_), _) => {}
        }
    }
    String::new()
}

/// The line without its `=` signs, and with the same spacing before every option.
fn unkeyed(line: &str) -> String {
    let (mut copy, mut done) = (String::new(), 0);
    for (start, _) in line.char_indices() {
        let Some(choice) = (start >= done).then(|| parse(Rule::tutor_keyed, &line[start..])).flatten() else {
            continue;
        };
        for option in choice.flatten().filter(|part| part.as_rule() == Rule::option) {
            let words = option.as_str().strip_prefix('=').unwrap_or(option.as_str()).trim();
            let quote = if words.starts_with('=') { "\"" } else { "" };
            copy.extend([line[done..start + option.as_span().start()].trim_end(), " ", quote, words, quote]);
            done = start + option.as_span().end();
        }
    }
    copy + line[done..].trim_end()
}
