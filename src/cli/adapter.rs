//! A problem's arguments, which load its instances.

use clap::Args;

use super::context::Context;
use super::failure::Failure;
use super::presenter::Presenter;
use super::scope::Scope;
use crate::verbs::VerbKind;

/// The arguments of one problem. With a row in the registry, it gets every verb.
pub(crate) trait Adapter: Args + 'static {
    /// Its problem gives the subcommand its name and its methods.
    type Instance: Presenter;

    const ALIASES: &'static [&'static str] = &[];
    /// One line for the help.
    const ABOUT: &'static str;
    /// The reach of those of its options that do not apply everywhere.
    const SCOPES: &'static [Scope] = &[];

    /// Whether it has constraints of the user's, so that `explain` takes it.
    const IS_EXPLAINED: bool = false;

    /// The arguments of an example for the help of `verb`.
    fn example(verb: VerbKind) -> &'static str;

    /// Most inputs hold one instance; a list of puzzles or graphs holds many.
    fn load(self, context: &mut Context) -> Result<Vec<Self::Instance>, Failure>;
}
