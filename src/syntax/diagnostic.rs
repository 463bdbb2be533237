//! A fault in the input: what is wrong, where, and how to mend it.

use std::fmt;

/// A stretch of one line. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    /// The line around the stretch, in three parts, each cut to a length fit to show.
    pub before: String,
    pub text: String,
    pub after: String,
}

/// A fault in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub hint: Option<String>,
    /// Where it is, if it is in one place.
    pub place: Option<Box<Place>>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic { message: message.into(), hint: None, place: None }
    }

    pub fn at(self, place: Place) -> Diagnostic {
        Diagnostic { place: Some(Box::new(place)), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { hint: Some(hint.into()), ..self }
    }

    /// Hints at the nearest of `known` to `word`, or else at `otherwise`.
    pub fn suggest<'a>(
        self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: impl Into<String>,
    ) -> Diagnostic {
        self.hint(nearest(word, known).map_or_else(|| otherwise.into(), |near| format!("Did you mean `{near}`?")))
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "Line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

/// Why an input cannot be used: one diagnostic or more, in line order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors {
    pub list: Vec<Diagnostic>,
    /// The file that the places are in, once a caller has said.
    pub file: Option<String>,
}

impl Errors {
    /// Names the file, unless one is named already.
    pub fn in_file(self, file: impl Into<String>) -> Errors {
        Errors { file: self.file.or_else(|| Some(file.into())), ..self }
    }
}

impl From<Diagnostic> for Errors {
    fn from(diagnostic: Diagnostic) -> Errors {
        Errors { list: vec![diagnostic], file: None }
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.list.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Errors {}

/// The known word that `word` is most likely a slip for. A one-letter word is near nothing.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = match word.chars().count() {
        0..=1 | 65.. => return None,
        2..=5 => 1,
        _ => 2,
    };
    let close_in_length = known.into_iter().filter(|known| known.len().abs_diff(word.len()) <= 2 * allowed);
    let distances = close_in_length.map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    distances.filter(|&(distance, _)| distance <= allowed).min_by_key(|near| near.0).map(|near| near.1)
}
