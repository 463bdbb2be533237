//! Bytes to text, and text to plain numbered lines.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Diagnostic, Place, markup};

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let fault = text.find('\0').or_else(|| text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed));
    match fault.map(|at| text[..at].matches('\n').count() + 1) {
        None => Ok(text),
        Some(line) => {
            Err(Diagnostic::new(format!("This is not UTF-8 text: line {line} has bytes that are no characters."))
                .hint("Save it as plain text with the encoding UTF-8. A photo or a PDF has to be typed out."))
        }
    }
}

/// One line, with its comment gone.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// As typed, for words that are only ever shown.
    pub raw: &'a str,
    /// With typographic characters and markup made plain, for the grammars.
    pub text: Cow<'a, str>,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// The place of `part`, which is a slice of this line's text. Any other string stands for the whole line.
    pub fn place(&self, part: &str) -> Place {
        let offset = (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        let is_inside = offset.checked_add(part.len()).is_some_and(|end| end <= self.text.len());
        let (start, part) =
            if is_inside { (offset, part) } else { (self.text.len() - self.text.trim_start().len(), self.text.trim()) };
        let (before, after) = (&self.text[..start], &self.text[start + part.len()..]);
        let column = before.chars().count() + 1;
        let before = match before.char_indices().rev().nth(48) {
            Some((cut, _)) => format!("…{}", &before[cut..]),
            None => before.to_string(),
        };
        Place { line: self.number, column, before, text: cut(part, 72), after: cut(after, 40) }
    }

    /// What follows the first colon, as typed.
    pub fn raw_value(&self) -> &str {
        let value = self.raw.split_once([':', '：']).map_or("", |(_, value)| value);
        value.trim_start_matches("**").trim()
    }
}

/// A stretch of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub line: &'a Line<'a>,
    pub text: &'a str,
}

impl<'a> Piece<'a> {
    /// Another stretch of the same line.
    pub fn part(self, text: &'a str) -> Piece<'a> {
        Piece { text, ..self }
    }

    pub fn place(self) -> Place {
        self.line.place(self.text)
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place())
    }
}

fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_string(), |(end, _)| format!("{}…", &text[..end]))
}

/// Splits at any kind of line end. Lines that hold only a comment are left out.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let ends = text.strip_prefix('\u{feff}').unwrap_or(text).lines();
    (1..).zip(ends.flat_map(|line| line.trim_end_matches('\r').split('\r'))).filter_map(|(number, whole)| {
        let raw = without_comment(whole);
        (raw.len() == whole.len() || !raw.trim().is_empty()).then(|| Line { number, raw, text: plain(raw) })
    })
}

/// `//` starts a comment, except in a web address or between quotes. So does a leading `%`, as in LaTeX.
fn without_comment(line: &str) -> &str {
    if line.starts_with('%') {
        return "";
    }
    if !line.contains('/') {
        return line;
    }
    let (bytes, mut quoted) = (line.as_bytes(), false);
    let starts_comment = |&at: &usize| {
        quoted ^= bytes[at] == b'"';
        !quoted
            && bytes[at..].starts_with(b"//")
            && !(bytes[..at].ends_with(b"http:") || bytes[..at].ends_with(b"https:"))
    };
    &line[..(0..bytes.len()).find(starts_comment).unwrap_or(line.len())]
}

/// Text with typographic characters and markup made plain.
pub fn plain(text: &str) -> Cow<'_, str> {
    let folded = fold(text);
    markup::strip(&folded).map_or(folded, Cow::Owned)
}

/// Replaces what word processors and PDFs make of dashes, quotes, spaces, arrows and subscripts.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |plain, byte| plain & (matches!(byte, b' '..=b'~') | (byte == b'\t'))) {
        return Cow::Borrowed(text);
    }
    let mut folded = String::with_capacity(text.len());
    let mut in_subscript = false;
    for c in text.chars() {
        let is_subscript = ('₀'..='₉').contains(&c);
        if is_subscript && !in_subscript {
            folded.push('_');
        }
        in_subscript = is_subscript || in_subscript && c == '.';
        folded.push(match c {
            '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{feff}'
            | '\u{ad}'
            | '\u{fe0f}'
            | '\u{1a}' => continue,
            // A combining stroke strikes out the character before it.
            '\u{335}' | '\u{336}' => {
                folded.pop();
                continue;
            }
            space if space.is_whitespace() && space != '\t' => ' ',
            '‐'..='―' | '−' => '-',
            '‘' | '’' | '′' => '\'',
            '“' | '”' | '„' | '«' | '»' => '"',
            '∗' | '⁎' | '✱' | '⋆' | '★' => '*',
            '│' | '┃' | '║' | '┆' => '|',
            '⟶' | '➔' | '➜' | '➝' | '➡' | '⇒' | '⟹' | '\u{f0e0}' | '\u{f0e8}' => '→',
            '⟵' | '⇐' | '\u{f0df}' => '←',
            '⟷' | '⇔' => '↔',
            '\u{2329}' | '\u{3008}' | '‹' => '⟨',
            '\u{232a}' | '\u{3009}' | '›' => '⟩',
            '∙' | '⋅' => '·',
            other => other,
        });
    }
    Cow::Owned(folded.nfkc().collect())
}

#[cfg(test)]
mod tests {
    use super::{decode, lines, plain};

    #[test]
    fn markup_and_typography_are_made_plain() {
        for (typed, expected) in [
            (r"**A\*** and **A***", "A* and A*"),
            (r"S$_{2}$ & $\emptyset$ \\ \hline", "S_2 & ∅  "),
            (r"\textbf{A$^*$}: \{\sout{A(9)}, B\}", "A*: {, B}"),
            ("Best‑ﬁrst\u{a0}“x” – A₁₀.₅", "Best-first \"x\" - A_10.5"),
            (r"$S \to A$", "S → A"),
        ] {
            assert_eq!(plain(typed), expected);
        }
    }

    #[test]
    fn every_line_end_counts_and_comments_go() {
        let read: Vec<_> = lines("a\r\n// b\rc // d\n\n\"e//f\"").map(|line| (line.number, line.raw)).collect();
        assert_eq!(read, [(1, "a"), (3, "c "), (4, ""), (5, "\"e//f\"")]);
    }

    #[test]
    fn utf16_is_text_and_a_picture_is_not() {
        assert_eq!(decode(b"\xff\xfeA\0*\0").unwrap(), "A*");
        assert_eq!(
            decode(b"\x89PNG").unwrap_err().message,
            "This is not UTF-8 text: line 1 has bytes that are no characters."
        );
    }
}
