//! wasm-bindgen's own step, from `MODULE.wasm` to `FOLDER`. Its version must be that of the
//! binding, which the workspace's lock file sees to.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args());
    let [_, module, folder] = arguments.try_into().map_err(|_| "usage: MODULE.wasm FOLDER")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("binding").web(true)?.typescript(true);
    Ok(bindgen.remove_producers_section(true).reset_state_function(true).generate(folder)?)
}
