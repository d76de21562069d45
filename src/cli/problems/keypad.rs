//! `keypad DIGITS`: its arguments, and a number as the verbs see it.

use std::any::Any;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::adapter::Adapter;
use crate::cli::claim::{Claim, Reading};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::formats::instances;
use crate::human::printable;
use crate::problems::Keypad;
use crate::problems::keypad::Grouping;
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct KeypadArgs {
    /// The number; spaces, dashes, dots, slashes, brackets and a leading plus are skipped
    #[arg(value_name = "DIGITS", value_parser = Keypad::new)]
    number: Keypad,
    /// Spell only the words of this list
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Allow several words, with a space between
    #[arg(long, requires = "words")]
    phrases: bool,
}

impl Adapter for KeypadArgs {
    type Instance = Keypad;

    const ABOUT: &'static str = "The letters and words that a telephone number spells";

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Sample => "4663 --samples 3",
            VerbKind::Solve => "78336-7433 --words examples/data/words.txt --phrases",
            VerbKind::List => "4663 --words examples/data/words.txt",
            VerbKind::Count | VerbKind::Explain | VerbKind::Estimate | VerbKind::Compare => {
                "'+1 (800) 555-0199'"
            }
            VerbKind::Tree => "23",
            VerbKind::Verify => "4663 --solution word.txt",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<Keypad>, Failure> {
        let Self { number, words, phrases } = self;
        let Some(path) = words else { return Ok(vec![number]) };
        let grouping = if phrases { Grouping::Phrases } else { Grouping::OneWord };
        let text = context.read_bytes(&path)?.into_exact_text()?;
        let list = instances::keypad::words(&text, grouping)?;
        Ok(vec![number.spelling(context.accept(list), grouping)])
    }
}

impl Presenter for Keypad {
    type Problem = Self;

    fn identify(&self, identity: &mut Identity) {
        identity.add("digits", String::from_utf8_lossy(&self.number));
        if let Some(dictionary) = self.dictionary() {
            identity.add("phrases", dictionary.grouping == Grouping::Phrases);
            dictionary.words.iter().for_each(|word| identity.add("word", &word.written));
        }
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<String>, Failure> {
        let text = claim.text(1)?;
        let mut lines = text.filled_lines();
        let first = lines.next().map_or("", |line| line.text);
        if let Some(second) = lines.next() {
            return Err(second.error("a solution is one line, and this is a second").into());
        }
        Ok(Reading::Solution(serde_json::from_str(first).unwrap_or_else(|_| first.to_owned())))
    }

    fn write_line(&self, text: &String, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(text.as_bytes())
    }

    fn write_json(&self, text: &String, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, text)?)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        let text = printable(state.downcast_ref::<String>()?);
        Some(format!("{}\n", console::truncate_str(&text, width, "…")))
    }
}
