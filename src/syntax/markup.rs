//! Takes Markdown, LaTeX and HTML off a line, as `grammar/markup.pest` finds them.

use super::{Rule, parse};

/// No line of a sheet is longer, and one this long in an exercise was written by a program.
const LONGEST_WITH_MARKUP: usize = 1 << 16;

/// The plain line, or `None` if it has no markup.
pub(super) fn strip(line: &str) -> Option<String> {
    let suspect = line.bytes().fold(false, |found, byte| {
        found | matches!(byte, b'\\' | b'$' | b'`' | b'*' | b'_' | b'<' | b'&' | b'~' | b'^')
    });
    let has_markup = suspect
        && ["\\", "$", "`", "**", "__", "_{", "^", "</", "<br", ";", "~~"].iter().any(|sign| line.contains(sign));
    if !has_markup || line.len() > LONGEST_WITH_MARKUP {
        return None;
    }
    let mut plain = String::with_capacity(line.len());
    // What each open brace turns into when it closes.
    let mut closers = Vec::new();
    for piece in parse(Rule::markup, line)? {
        let mut open = |opener, closer| {
            closers.push(closer);
            opener
        };
        plain.push_str(match piece.as_rule() {
            Rule::struck_open => open("~~", "~~"),
            Rule::heading_open => open("## ", ""),
            Rule::subscript_open => open("_", ""),
            Rule::wrapper_open => open("", ""),
            Rule::brace_open => open("{", "}"),
            Rule::brace_close => closers.pop().unwrap_or("}"),
            Rule::as_arrow => "→",
            Rule::as_back_arrow => "←",
            Rule::as_empty => "∅",
            Rule::as_infinity => "∞",
            Rule::as_star => "*",
            Rule::as_left_angle => "⟨",
            Rule::as_right_angle => "⟩",
            Rule::as_times => "·",
            Rule::as_ampersand => "&",
            Rule::as_less => "<",
            Rule::as_greater => ">",
            Rule::as_space => " ",
            Rule::as_strike => "~~",
            Rule::as_subscript => "_",
            Rule::as_bullet => "- ",
            Rule::as_bar => "¦",
            Rule::invisible => "",
            _ => piece.as_str(),
        });
    }
    Some(without_struck(plain))
}

/// What is struck out is gone.
fn without_struck(line: String) -> String {
    let stretches: Vec<&str> = line.split("~~").collect();
    // With an odd number of marks there is no telling what was meant, so the line stays as it is.
    if stretches.len().is_multiple_of(2) { line } else { stretches.into_iter().step_by(2).collect() }
}
