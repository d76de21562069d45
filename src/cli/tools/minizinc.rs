//! `minizinc`: makes this program a solver that MiniZinc knows.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Failure;
use crate::formats::instances::minizinc::library;

#[derive(Args)]
#[command(
    after_help = "Example:\n  queenside minizinc\n  minizinc --solver queenside examples/data/timetable.mzn"
)]
pub(crate) struct MiniZinc {
    /// Where to write queenside.msc and the library [default: MiniZinc's folder of the user's solvers]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

/// The interpreter and the script that started the command, if it is not a program of its own.
pub(crate) static SCRIPT: std::sync::OnceLock<Vec<PathBuf>> = std::sync::OnceLock::new();

impl MiniZinc {
    pub(crate) fn install(self) -> Result<u8, Failure> {
        let folder = self.folder.or_else(user_solvers);
        let folder =
            folder.ok_or_else(|| Failure::refused("there is no home folder; name a folder"))?;
        let words = SCRIPT.get().cloned().or_else(|| Some(vec![env::current_exe().ok()?]));
        let command = (words.as_ref())
            .and_then(|words| words.iter().map(|word| word.to_str()).collect::<Option<Vec<_>>>())
            .ok_or_else(|| Failure::refused("this program has no path that MiniZinc can read"))?;
        let path = library::install(&folder, &command)?;
        writeln!(io::stdout(), "{}", path.display()).map_err(Failure::on_stdout)?;
        Ok(0)
    }
}

/// What `minizinc --config-dirs` calls `userSolverConfigDir`.
fn user_solvers() -> Option<PathBuf> {
    let settings = if cfg!(windows) {
        PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc")
    } else {
        env::home_dir()?.join(".minizinc")
    };
    Some(settings.join("solvers"))
}
