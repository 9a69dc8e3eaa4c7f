//! The one call of `wasm-bindgen` that the build needs, without the rest of its command line.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: omok-bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("omok")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
