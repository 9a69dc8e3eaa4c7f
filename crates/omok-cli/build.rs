//! Links GCC's unwinder statically, since loading it takes a tenth of a run on one board.

use std::{env, path::Path, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    // The system's compiler knows only of its own libraries.
    let is_native = env::var("HOST").as_ref() == Ok(&target) && env::var("RUSTC_LINKER").is_err();
    if is_native
        && target.ends_with("-linux-gnu")
        && env::var("PROFILE").is_ok_and(|profile| profile == "release")
        && let Ok(found) = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output()
        && let Ok(library) = str::from_utf8(found.stdout.trim_ascii())
        && Path::new(library).is_absolute()
    {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{library},--no-whole-archive");
    }
}
