//! `--from`: a solution to begin from.

use std::path::PathBuf;

use clap::Args;

use super::context::Context;
use super::failure::Failure;
use super::scope::Scope;
use crate::formats::io::Text;
use crate::formats::solutions::answer;
use crate::verbs::VerbKind;

pub(crate) const SCOPE: Scope = Scope::of("from").verbs(&[VerbKind::Solve]);

#[derive(Args)]
pub(crate) struct Start {
    /// Begin from this solution, in any form that `verify` reads; it may be partial, or no longer valid
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

impl Start {
    /// Its text, for an input of so many instances.
    pub(crate) fn read(
        &self,
        instances: usize,
        context: &mut Context,
    ) -> Result<Option<Text>, Failure> {
        match &self.from {
            None => Ok(None),
            Some(_) if instances > 1 => {
                Err(Failure::refused("--from is for one instance, and the input has several"))
            }
            Some(path) => Ok(Some(answer::solution(context.read(path)?)?)),
        }
    }
}

/// The refusal of a start that does not fit its graph.
pub(crate) fn foreign(text: &Text, cause: &str) -> Failure {
    text.error(format!("the start belongs to another graph: {cause}")).into()
}
