//! `tracemark new`

use clap::Args;

use super::{Exit, Shared};
use crate::syntax::{Diagnostic, Errors};

#[derive(Args)]
pub struct New {}

impl New {
    pub(super) fn run(&self, _: &Shared) -> Result<Exit, Errors> {
        Err(Diagnostic::new("`new` is not built yet.").into())
    }
}
