//! `completions`: a script for the shell, made from the definition of the command line.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

use crate::cli::failure::Failure;

#[derive(Args)]
#[command(after_help = "Example:\n  source <(queenside completions bash)")]
pub(crate) struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub(crate) fn print(self, mut command: Command) -> Result<u8, Failure> {
        // The generator panics when a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "queenside", &mut script);
        io::stdout().write_all(&script).map_err(Failure::on_stdout)?;
        Ok(0)
    }
}
