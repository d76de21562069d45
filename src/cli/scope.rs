//! Which options apply to which verbs and methods. Help hides the others, and using one is refused.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use super::failure::Failure;
use crate::human::listed;
use crate::search::Method;
use crate::verbs::VerbKind;

/// The reach of one option. An option without a scope applies everywhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    /// The name of the option's field.
    option: &'static str,
    /// Empty for all.
    verbs: &'static [VerbKind],
    /// Empty for all.
    methods: &'static [Method],
    /// A method that the problem must have as well.
    companion: Option<Method>,
}

impl Scope {
    pub(crate) const fn of(option: &'static str) -> Self {
        Self { option, verbs: &[], methods: &[], companion: None }
    }

    pub(crate) const fn verbs(self, verbs: &'static [VerbKind]) -> Self {
        Self { verbs, ..self }
    }

    pub(crate) const fn methods(self, methods: &'static [Method]) -> Self {
        Self { methods, ..self }
    }

    pub(crate) const fn beside(self, companion: Method) -> Self {
        Self { companion: Some(companion), ..self }
    }

    fn covers_verb(&self, verb: VerbKind) -> bool {
        self.verbs.is_empty() || self.verbs.contains(&verb)
    }

    fn covers_method(&self, method: Method, offered: &[Method]) -> bool {
        (self.methods.is_empty() || self.methods.contains(&method))
            && self.companion.is_none_or(|companion| offered.contains(&companion))
    }

    /// Hides the option from the help of a verb where none of the `offered` methods takes it.
    pub(crate) fn hide(&self, command: Command, verb: VerbKind, offered: &[Method]) -> Command {
        let applies = self.covers_verb(verb)
            && offered.iter().any(|&method| self.covers_method(method, offered));
        if applies { command } else { command.mut_arg(self.option, |option| option.hide(true)) }
    }

    pub(crate) fn enforce(
        &self,
        matches: &ArgMatches,
        verb: VerbKind,
        method: Method,
        offered: &[Method],
    ) -> Result<(), Failure> {
        if matches.value_source(self.option) != Some(ValueSource::CommandLine) {
            return Ok(());
        }
        let flag = format!("--{}", self.option.replace('_', "-"));
        if !self.covers_verb(verb) {
            return Err(Failure::refused(format!(
                "{flag} does not apply to {verb}, only to {}",
                listed(self.verbs, "and")
            )));
        }
        if self.covers_method(method, offered) {
            return Ok(());
        }
        Err(Failure::refused(
            match listed(
                offered.iter().filter(|&&method| self.covers_method(method, offered)),
                "or",
            ) {
                none if none.is_empty() => {
                    format!("{flag} does not apply to {verb} with any method of this problem")
                }
                some => format!(
                    "{flag} does not apply to the method {method}; it needs --method {some}"
                ),
            },
        ))
    }
}
