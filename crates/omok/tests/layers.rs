//! Each layer of the core imports only from itself and from the layers below it.

use std::{fs, path::Path};

const LAYERS: [&str; 8] = ["board", "rule", "scan", "pattern", "foul", "play", "record", "solve"];

/// The words of each statement that starts this way, up to its semicolon.
fn words_after<'a>(source: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    let statements = source.split(start).skip(1).map(|rest| rest.split(';').next().unwrap());
    statements.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

fn check(folder: &Path, higher: &[&str]) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check(&path, higher);
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        let upward = words_after(&source, "use crate::").find(|word| higher.contains(word));
        assert_eq!(upward, None, "{} imports from a higher layer", path.display());
    }
}

#[test]
fn no_layer_imports_from_a_higher_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let exports = LAYERS.map(|layer| format!("pub use {layer}::"));
    for (index, layer) in LAYERS.iter().enumerate() {
        let names = exports[index + 1..].iter().flat_map(|start| words_after(&lib, start));
        let mut higher = Vec::from_iter(names.filter(|name| !name.is_empty()));
        higher.extend(&LAYERS[index + 1..]);
        check(&root.join(layer), &higher);
    }
}
