//! `merge`: the shards of a count or of an experiment, joined.

mod counts;
mod experiments;
mod roll;

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::options::Voice;
use crate::cli::printer::Printer;

const EXAMPLES: &str = "\
Examples:
  queenside merge part-*.json
  queenside merge shard-1 shard-2 shard-3 -o results";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Merge {
    /// What each `count --shard` printed or saved as its checkpoint, or the folders of `experiment --shard`
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// The folder for a merged experiment
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    voice: Voice,
}

impl Merge {
    pub(crate) fn run(self) -> Result<u8, Failure> {
        let printer = Printer::new(&self.voice.into());
        match (self.parts.iter().any(|part| part.is_dir()), &self.output) {
            (true, None) => Err(Failure::refused("merging experiment folders needs -o DIR")),
            (false, None) => counts::merge(&self.parts, &printer),
            (false, Some(_)) if self.parts.iter().any(|part| part.exists()) => Err(
                Failure::refused("-o is for experiment folders; a count goes to standard output"),
            ),
            (_, Some(output)) => experiments::merge(&self.parts, output, &printer),
        }?;
        printer.flush().map(|()| 0)
    }
}
