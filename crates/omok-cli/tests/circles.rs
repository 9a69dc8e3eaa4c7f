//! No files of these crates import one another in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

type Module = Vec<String>;

fn sources(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut own = module.clone();
        own.extend((!["mod", "lib", "main"].contains(&name)).then(|| name.to_owned()));
        if path.is_dir() {
            sources(&path, &own, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path).unwrap();
            let code = source.split("#[cfg(test)]").next().unwrap().lines();
            found.insert(own, code.filter(|line| !line.trim_start().starts_with("//")).collect());
        }
    }
}

/// Adds each path of a tree such as `a::{b, c::d}` at the start of the text, and returns the rest.
fn paths<'a>(text: &'a str, mut path: Module, found: &mut Vec<Module>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.starts_with('}') {
            rest = paths(rest.trim_start_matches(','), path.clone(), found);
            rest = &rest[rest.find([',', '}']).unwrap()..];
        }
        return &rest[1..];
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    match name {
        "" => return rest,
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        _ => path.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => paths(rest, path, found),
        None => {
            found.push(path);
            rest
        }
    }
}

/// The file that defines what a path names, behind any `pub use`.
fn file(path: Module, sources: &BTreeMap<Module, String>) -> Option<Module> {
    let end = (0..=path.len()).rfind(|&end| sources.contains_key(&path[..end]))?;
    let (module, mut exported) = (path[..end].to_vec(), Vec::new());
    for rest in sources[&module].split("pub use ").skip(1) {
        paths(rest, module.clone(), &mut exported);
    }
    match exported.into_iter().find(|export| export.last() == path.get(end) && *export != path) {
        Some(export) => file(export, sources),
        None => Some(module),
    }
}

/// The modules that can be reached from themselves. A module counts as importing its children.
fn in_circles(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let imports = |module: &Module| {
        let (source, mut found) = (&sources[module], Vec::new());
        for (at, _) in source.match_indices("crate::").chain(source.match_indices("super::")) {
            if !source[..at].ends_with(':') {
                paths(&source[at..], module.clone(), &mut found);
            }
        }
        let children = sources
            .keys()
            .filter(|other| other.split_last().is_some_and(|(_, parent)| parent == module));
        BTreeSet::from_iter(
            found
                .into_iter()
                .filter_map(|path| file(path, sources))
                .chain(children.cloned())
                .filter(|other| other != module),
        )
    };
    let graph = BTreeMap::from_iter(sources.keys().map(|module| (module, imports(module))));
    let reaches_itself = |module: &&Module| {
        let (mut seen, mut next) = (BTreeSet::new(), Vec::from_iter(&graph[module]));
        while let Some(other) = next.pop() {
            next.extend(seen.insert(other).then(|| &graph[other]).into_iter().flatten());
        }
        seen.contains(module)
    };
    sources.keys().filter(reaches_itself).map(|module| module.join("::")).collect()
}

#[test]
fn a_circle_is_found() {
    let files =
        [("a", "use crate::{b::{self, X}, c};"), ("b", "fn f() { super::a::g(); }"), ("c", "")];
    let sources = files.map(|(name, source)| (vec![name.to_owned()], source.to_owned()));
    assert_eq!(in_circles(&sources.into()), ["a", "b"]);
}

#[test]
fn no_import_runs_in_a_circle() {
    let circles = ["omok-formats", "omok-cli", "omok-match", "omok-process"].map(|name| {
        let mut found = BTreeMap::new();
        sources(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"),
            &Vec::new(),
            &mut found,
        );
        assert!(found.len() > 10, "{name}");
        in_circles(&found)
    });
    assert_eq!(circles, [[""; 0]; 4]);
}
