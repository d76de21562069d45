//! `cover FILE`: exact cover in Knuth's format or as a matrix.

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
use crate::cli::terminal::Window;
use crate::formats::instances::cover;
use crate::formats::solutions::board::write_columns;
use crate::formats::solutions::numbers;
use crate::human::{counted, printable};
use crate::problems::ExactCover;
use crate::problems::cover::Entry;
use crate::verbs::VerbKind;

/// The most options that a terminal shows with their items.
const MOST_SPELLED: usize = 200;

#[derive(Args)]
pub(crate) struct CoverArgs {
    /// A line of items, `primary | secondary`, then an option a line; or a matrix of 0s and 1s; `-` is standard input
    file: PathBuf,
}

impl Adapter for CoverArgs {
    type Instance = ExactCover;

    const ABOUT: &'static str = "Exact cover, with colours and multiplicities";

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "examples/data/rota.dlx -o rota.txt",
            VerbKind::Verify => "examples/data/rota.dlx --solution rota.txt",
            VerbKind::Tree => "examples/data/rota.dlx",
            _ => "examples/data/langford7.dlx",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<ExactCover>, Failure> {
        let contents = cover::read(&context.read(&self.file)?)?;
        Ok(vec![context.accept(contents)])
    }
}

impl Presenter for ExactCover {
    type Problem = Self;

    fn identify(&self, identity: &mut Identity) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let entry = |entry: &Entry| pair(entry.item, entry.colour.map_or(0, u32::from));
        identity.add("items", self.cover.items());
        identity.add_numbers("bounds", self.cover.bounds().iter().map(|b| pair(b.least, b.most)));
        identity.add_numbers("lengths", self.cover.options().map(|option| option.len() as u64));
        identity.add_numbers("entries", self.cover.options().flatten().map(entry));
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Vec<u32>>, Failure> {
        let options = self.cover.options().len();
        let numbers = numbers::solution(claim.text(options)?, options)?;
        if options > 1 && numbers.len() == options && numbers.iter().all(|&bit| bit <= 1) {
            claim.printer.note("the solution is read as a 0 or a 1 for each option");
            let chosen = (0..).zip(numbers).filter(|&(_, bit)| bit == 1);
            return Ok(Reading::Solution(chosen.map(|(option, _)| option).collect()));
        }
        Ok(Reading::Solution(numbers.into_iter().map(|number| number.wrapping_sub(1)).collect()))
    }

    fn write_line(&self, options: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        write_columns(options.iter().copied(), b' ', out)
    }

    fn write_json(&self, options: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        write_columns(options.iter().copied(), b',', out)?;
        out.write_all(b"]")
    }

    fn draw(&self, options: &Vec<u32>, width: usize) -> Option<String> {
        let digits = (options.last()? + 1).to_string().len();
        let line = |&option: &u32| {
            let line = format!(
                "{:>digits$}  {}",
                option + 1,
                printable(&self.option_text(option).unwrap_or_default())
            );
            console::truncate_str(&line, width, "…").into_owned() + "\n"
        };
        (options.len() <= MOST_SPELLED).then(|| options.iter().map(line).collect())
    }

    fn summarise(&self, state: &dyn Any, _room: Window) -> Option<String> {
        Some(format!("{} taken\n", counted(state.downcast_ref::<Vec<u32>>()?.len(), "option")))
    }
}
