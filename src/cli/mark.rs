//! `tracemark mark`

use clap::Args;

use super::{Exit, Shared};
use crate::syntax::{Diagnostic, Errors};

#[derive(Args)]
pub struct Mark {}

impl Mark {
    pub(super) fn run(&self, _: &Shared) -> Result<Exit, Errors> {
        Err(Diagnostic::new("`mark` is not built yet.").into())
    }
}
