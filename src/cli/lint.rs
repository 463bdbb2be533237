//! `tracemark lint`

use clap::Args;

use super::{Exit, Shared};
use crate::syntax::{Diagnostic, Errors};

#[derive(Args)]
pub struct Lint {}

impl Lint {
    pub(super) fn run(&self, _: &Shared) -> Result<Exit, Errors> {
        Err(Diagnostic::new("`lint` is not built yet.").into())
    }
}
