//! The names that Moodle and Canvas give to what a student hands in. Each may make several entries of
//! one student's work.

use std::collections::{HashMap, HashSet};

use crate::source::path::stem_and_extension;

/// Whose an entry is, and what the student called it. That is empty for a folder of the site's own.
#[derive(Debug, PartialEq, Eq)]
pub struct Label<'a> {
    pub owner: String,
    pub own_name: String,
    pub entry: &'a str,
}

/// `Name_123_assignsubmission_file_`, with the file's name after it if there are no folders.
pub fn moodle(entry: &str) -> Option<Label<'_>> {
    let (owner, rest) = entry.split_once("_assignsubmission_")?;
    let own_name = rest.split_once('_').map_or("", |(_, name)| name);
    Some(Label { owner: owner.into(), own_name: own_name.into(), entry })
}

/// `name_LATE_123_4567_Main.java`, with the numbers of the student and of the file.
fn canvas(entry: &str) -> Option<([&str; 3], Label<'_>)> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let (name, rest) = entry.split_at(entry.find(|c: char| c.is_ascii_digit())?);
    let name = name.strip_suffix('_')?;
    let name = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(name);
    let [id, number, file] = Vec::from_iter(rest.splitn(3, '_'))[..] else { return None };
    // A file that is handed in again becomes `board-1.py`, which nothing imports.
    let (stem, extension) = stem_and_extension(file);
    let own_name = match stem.rsplit_once('-') {
        Some((stem, copy)) if is_number(copy) && copy.len() < 3 => format!("{stem}.{extension}"),
        _ => file.into(),
    };
    let label = Label { owner: format!("{name}_{id}"), own_name, entry };
    [id, number]
        .iter()
        .all(|text| is_number(text) && *text != "2615")
        .then_some(([name, id, number], label))
}

/// The labels of those entries that a site has named.
pub fn labels<'a>(entries: &[&'a str]) -> Vec<Label<'a>> {
    // People also write `hw_1_20261234_kim.py`. In Canvas nearly every entry has this form, names differ,
    // each student's number has one name, and each file has a number of its own.
    let (mut names, mut files, mut labels) = (HashMap::new(), HashSet::new(), Vec::new());
    let mut is_canvas = true;
    for ([name, id, file], label) in entries.iter().copied().filter_map(canvas) {
        is_canvas &=
            names.insert(id, name).is_none_or(|earlier| earlier == name) && files.insert(file);
        labels.push(label);
    }
    is_canvas &= 2 * labels.len() > entries.len();
    labels.retain(|label| moodle(label.entry).is_none());
    if !is_canvas || HashSet::<&str>::from_iter(names.into_values()).len() < 2 {
        labels.clear();
    }
    labels.extend(entries.iter().copied().filter_map(moodle));
    labels
}
