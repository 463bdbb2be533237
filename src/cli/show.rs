//! `tracemark show`

use clap::Args;

use super::{Exit, Shared};
use crate::syntax::{Diagnostic, Errors};

#[derive(Args)]
pub struct Show {}

impl Show {
    pub(super) fn run(&self, _: &Shared) -> Result<Exit, Errors> {
        Err(Diagnostic::new("`show` is not built yet.").into())
    }
}
