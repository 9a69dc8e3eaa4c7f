#![no_main]

use std::{
    io::Cursor,
    path::{Component, Path},
};

use omok_formats::input::Source;
use omok_grade::class::Export;

// A zip archive, or else files with a zero after each, whose first lines are their paths.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut export = Export::new(None);
    if export.add_zip("class.zip", Source::bytes(bytes, "class.zip")).is_err() {
        for file in String::from_utf8_lossy(bytes).split('\0') {
            let (path, text) = file.split_once('\n').unwrap_or((file, ""));
            let text = text.to_owned();
            export.add(path, move || Ok(Cursor::new(text.clone())));
        }
    }
    for program in export.students().iter().flatten().flat_map(|student| student.program()) {
        for source in program.source.parts().iter().chain([&program.source]) {
            let file = source.file();
            assert!(Path::new(&file).components().all(|step| matches!(step, Component::Normal(_))));
        }
    }
});
