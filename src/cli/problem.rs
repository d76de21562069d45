//! A problem's arguments, which load its instances.

use clap::Args;

use super::context::Context;
use super::failure::Failure;
use super::instance::Instance;
use super::scope::Scope;
use super::verbs::VerbKind;
use crate::search::Method;

/// The adapter of one problem. With a row in the registry, it gets every verb.
pub(crate) trait Problem: Args + 'static {
    type Instance: Instance;

    const NAME: &'static str;
    const ALIASES: &'static [&'static str] = &[];
    /// One line for the help.
    const ABOUT: &'static str;
    /// Its methods besides `auto`.
    const METHODS: &'static [Method];
    /// The reach of those of its options that do not apply everywhere.
    const SCOPES: &'static [Scope] = &[];

    /// The arguments of an example for the help of `verb`.
    fn example(verb: VerbKind) -> &'static str;

    /// Reads and validates. Most inputs hold one instance; a list of puzzles or graphs holds many.
    fn load(self, context: &mut Context) -> Result<Vec<Self::Instance>, Failure>;
}
