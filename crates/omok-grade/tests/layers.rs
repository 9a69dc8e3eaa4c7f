//! No module imports one that comes after it, so there is no circle among them.

use std::{fs, path::Path};

const LAYERS: [&str; 17] = [
    "kind",
    "note",
    "reason",
    "shape",
    "source",
    "class",
    "kattis",
    "boards",
    "running",
    "diagnosis",
    "hint",
    "report",
    "grading",
    "grader",
    "evidence",
    "words",
    "feedback",
];

fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

/// The names in each statement that begins in this way.
fn names<'a>(code: &'a str, start: &str) -> Vec<&'a str> {
    let statements = code.split(start).skip(1).filter_map(|rest| rest.split(';').next());
    let words = statements.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty()).collect()
}

#[test]
fn imports_go_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&src.join("lib")).replace("pub mod", "mod");
    let mut sorted = LAYERS;
    sorted.sort_unstable();
    assert_eq!(names(&root, "\nmod "), sorted);
    for (index, layer) in LAYERS.iter().enumerate() {
        let code = code(&src.join(layer));
        let imported = names(&code, "use crate::");
        for &later in &LAYERS[index + 1..] {
            let exported = names(&root, &format!("pub use {later}::"));
            let upwards = imported.iter().find(|&&name| name == later || exported.contains(&name));
            assert_eq!(upwards, None, "{layer} imports from {later}");
        }
    }
}
