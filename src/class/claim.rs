//! The exercise that a file says it answers, for when none was given.

use crate::check::named_exercise;
use crate::exercise::bundled::{self, Bundled};
use crate::exercise::{Contents, Exercise};
use crate::search::Conventions;
use crate::syntax::{Diagnostic, Errors, Line};

pub enum Claim<'t> {
    /// Its own exercise, and the lines that are left.
    Holds(Box<Exercise>, Vec<Line<'t>>),
    Names(Bundled),
}

impl<'t> Claim<'t> {
    /// An exercise of its own that gives no id gets `id`. `hint` says how else one can be given.
    pub fn read(text: &'t str, id: &str, conventions: &Conventions, hint: &str) -> Result<Claim<'t>, Errors> {
        let Contents { exercise, sheet } = Contents::parse(text, id, conventions)?;
        if let Some(exercise) = exercise {
            return Ok(Claim::Holds(Box::new(exercise), sheet));
        }
        let (id, place) = named_exercise(&sheet).unzip();
        let named =
            find_bundled(id.as_deref(), hint).map_err(|error| Diagnostic { place: place.map(Box::new), ..error });
        Ok(Claim::Names(named?))
    }
}

/// An id is never a path.
pub(super) fn find_bundled(id: Option<&str>, hint: &str) -> Result<Bundled, Diagnostic> {
    let id = id.ok_or_else(|| Diagnostic::new("This file holds no exercise, and names none.").hint(hint))?;
    let unknown = || Diagnostic::new(format!("There is no bundled exercise called `{id}`."));
    bundled::find(id).ok_or_else(|| unknown().suggest(id, bundled::ids(), hint))
}
