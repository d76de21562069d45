//! `minizinc`: makes this program a solver that MiniZinc knows.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use clap::Args;
use serde_json::json;

use crate::cli::failure::Failure;
use crate::formats::output::{Output, WriteError};
use crate::formats::stored::VERSION;
use crate::problem::Solvable;
use crate::problems::model::Model;

macro_rules! library {
    ($($name:literal),* $(,)?) => {
        &[$((concat!($name, ".mzn"), include_str!(concat!("../../../minizinc/lib/", $name, ".mzn")))),*]
    };
}

/// The files that stand in for those of MiniZinc's standard library.
const LIBRARY: &[(&str, &str)] = library![
    "fzn_all_different_int",
    "fzn_bin_packing",
    "fzn_bin_packing_capa",
    "fzn_bin_packing_load",
    "fzn_circuit",
    "fzn_cumulative",
    "fzn_global_cardinality",
    "fzn_global_cardinality_low_up",
    "fzn_inverse",
    "fzn_regular",
    "fzn_regular_set",
    "fzn_table_bool",
    "fzn_table_int",
    "redefinitions",
    "redefinitions-2.0",
];
/// The library's folder, beside the configuration.
const FOLDER: &str = "queenside-lib";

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
        let program = SCRIPT
            .get()
            .cloned()
            .or_else(|| Some(vec![env::current_exe().ok()?]))
            .and_then(|words| serde_json::to_value([words, vec!["fzn".into()]].concat()).ok());
        let program = program
            .ok_or_else(|| Failure::refused("this program has no path that MiniZinc can read"))?;
        let library = folder.join(FOLDER);
        fs::create_dir_all(&library).map_err(WriteError::at(&library))?;
        for (name, content) in LIBRARY {
            Output::write_whole(&library.join(name), content.as_bytes())?;
        }
        let methods: Vec<_> = Model::METHODS.iter().map(|method| method.name()).collect();
        let configuration = json!({
            "id": "rs.queenside",
            "name": "queenside",
            "version": VERSION,
            "description": env!("CARGO_PKG_DESCRIPTION"),
            "executable": program,
            "mznlib": FOLDER,
            "tags": ["cp", "int"],
            "stdFlags": ["-a", "-i", "-n", "-f", "-p", "-r", "-s", "-t"],
            "extraFlags": [["--method", "How to search", format!("opt:auto:{}", methods.join(":")), "auto"]],
        });
        let path = folder.join("queenside.msc");
        Output::write_whole(&path, format!("{configuration:#}\n").as_bytes())?;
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

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_of_the_library_is_embedded() {
        let files =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/minizinc/lib")).unwrap();
        assert_eq!(files.count(), super::LIBRARY.len());
    }
}
