//! Lists the public API of crates from their rustdoc JSON, or holds it to an earlier listing.
//!
//! `omok-api list JSON...` prints one promise a line. `omok-api check LISTING JSON...` fails if any
//! line of the listing is no longer true.

use std::{collections::BTreeSet, env, fs, process::ExitCode};

use anyhow::{Context, Result, bail};
use regex_lite::{Captures, Regex};
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};

/// Auto traits that stable Rust cannot name.
const UNSTABLE: [&str; 2] = ["Freeze for", "UnsafeUnpin for"];

fn listing(files: &[String]) -> Result<BTreeSet<String>> {
    let mut lines = BTreeSet::new();
    for file in files {
        let api = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build();
        let api =
            api.with_context(|| format!("{file}: does public-api suit this version of Rust?"))?;
        lines.extend(api.items().map(ToString::to_string));
        let docs: Crate = serde_json::from_slice(&fs::read(file)?)?;
        lines.extend(docs.index.values().filter_map(|item| closed_shape(&docs, item)));
    }
    lines.retain(|line| !UNSTABLE.iter().any(|name| line.contains(name)));
    let modules = Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix("pub mod ")));
    let path = Regex::new(r"\b([a-z_]+)(?:::[a-z_0-9]+)+::([A-Z])")?;
    // A type of another crate is given by the private module that defines it, which may change.
    let public = |found: &Captures| {
        let (module, _) = found[0].rsplit_once("::").unwrap_or_default();
        format!("{}::{}", if modules.contains(&module) { module } else { &found[1] }, &found[2])
    };
    Ok(lines.iter().map(|line| path.replace_all(line, public).into_owned()).collect())
}

/// Users may match, build or implement some items whole, so even adding to those is a break.
fn closed_shape(docs: &Crate, item: &Item) -> Option<String> {
    let is_required = |id: &&Id| match &docs.index[id].inner {
        ItemEnum::Function(function) => !function.has_body,
        _ => true,
    };
    let members = match &item.inner {
        _ if item.attrs.contains(&Attribute::NonExhaustive) => return None,
        ItemEnum::Enum(inner) => inner.variants.clone(),
        ItemEnum::Trait(inner) => inner.items.iter().filter(is_required).copied().collect(),
        ItemEnum::Struct(inner) => match &inner.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => fields.clone(),
            _ => return None,
        },
        ItemEnum::Variant(inner) => match &inner.kind {
            VariantKind::Struct { fields, .. } => fields.clone(),
            _ => return None,
        },
        _ => return None,
    };
    let names = Vec::from_iter(members.iter().filter_map(|id| docs.index[id].name.as_deref()));
    Some(format!("closed {} {{ {} }}", item.name.as_deref()?, names.join(", ")))
}

/// A type may move to another crate if its old path still leads to it. These are both paths.
fn moves(now: &BTreeSet<String>) -> Vec<(&str, &str)> {
    fn name(path: &str) -> Option<&str> {
        path.rsplit("::").next()
    }
    let types = Vec::from_iter(now.iter().filter_map(|line| {
        let (_, path) = line.split_once("pub struct ").or_else(|| line.split_once("pub enum "))?;
        path.split(['(', '<', ' ']).next()
    }));
    let exports = now.iter().filter_map(|line| line.strip_prefix("pub use "));
    exports
        .filter_map(|old| Some((old, *types.iter().find(|new| name(new) == name(old))?)))
        .collect()
}

fn broken<'a>(released: &'a str, now: &BTreeSet<String>) -> Vec<&'a str> {
    let moves = moves(now);
    let holds = |line: &str| {
        let moved = moves.iter().fold(line.to_owned(), |line, (old, new)| line.replace(old, new));
        // A function may become `const`.
        [line, &moved, &moved.replacen("pub fn", "pub const fn", 1)]
            .iter()
            .any(|&line| now.contains(line))
    };
    released.lines().filter(|line| !holds(line)).collect()
}

fn main() -> Result<ExitCode> {
    match &Vec::from_iter(env::args().skip(1))[..] {
        [command, files @ ..] if command == "list" => {
            listing(files)?.iter().for_each(|line| println!("{line}"));
            Ok(ExitCode::SUCCESS)
        }
        [command, path, files @ ..] if command == "check" => {
            let released = fs::read_to_string(path).context(path.clone())?;
            let broken = broken(&released, &listing(files)?);
            broken.iter().for_each(|line| println!("removed or changed: {line}"));
            println!("{} of {} released items are broken", broken.len(), released.lines().count());
            Ok(if broken.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
        _ => bail!("usage: omok-api list JSON... | omok-api check LISTING JSON..."),
    }
}
