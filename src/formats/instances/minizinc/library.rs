//! What MiniZinc must know of this solver: its configuration, and its own definitions of global constraints.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::formats::io::output::{Output, WriteError};
use crate::formats::stored::version::VERSION;
use crate::model::Model;
use crate::verbs::Solvable;

macro_rules! library {
    ($($name:literal),* $(,)?) => {
        &[$((concat!($name, ".mzn"), include_str!(concat!("../../../../minizinc/lib/", $name, ".mzn")))),*]
    };
}

/// The files that stand in for those of MiniZinc's standard library.
const LIBRARY: &[(&str, &str)] = library![
    "fzn_all_different_int",
    "fzn_bin_packing",
    "fzn_bin_packing_capa",
    "fzn_bin_packing_load",
    "fzn_circuit",
    "fzn_circuit_reif",
    "fzn_cumulative",
    "fzn_diffn",
    "fzn_disjunctive",
    "fzn_disjunctive_strict",
    "fzn_global_cardinality",
    "fzn_global_cardinality_low_up",
    "fzn_inverse",
    "fzn_regular",
    "fzn_regular_reif",
    "fzn_regular_set",
    "fzn_regular_set_reif",
    "fzn_table_bool",
    "fzn_table_int",
    "redefinitions",
    "redefinitions-2.0",
];
/// The library's folder, beside the configuration.
const FOLDER: &str = "queenside-lib";

/// Writes the library and a configuration that runs the program by the words of `command`, and gives the path of that.
pub(crate) fn install(folder: &Path, command: &[&str]) -> Result<PathBuf, WriteError> {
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
        "executable": ([command, &["fzn"]].concat()),
        "mznlib": FOLDER,
        "tags": ["cp", "int"],
        "stdFlags": ["-a", "-i", "-n", "-f", "-p", "-r", "-s", "-t"],
        "extraFlags": [["--method", "How to search", format!("opt:auto:{}", methods.join(":")), "auto"]],
    });
    let path = folder.join("queenside.msc");
    Output::write_whole(&path, format!("{configuration:#}\n").as_bytes())?;
    Ok(path)
}

#[test]
fn every_file_of_the_library_is_embedded() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/minizinc/lib")).unwrap();
    assert_eq!(files.count(), LIBRARY.len());
}
