//! Settings in TOML: the match's at the top, and an `[[engine]]` table for each engine.

use std::path::Path;

use omok_formats::text::decode;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{engine::Listed, settings::Config};
use crate::Error;

const SIZE_LIMIT: usize = 1 << 20;

/// A key, its value as a flag would give it, and where that stands in the text.
struct Setting {
    key: String,
    value: String,
    offset: usize,
}

fn read(bytes: &[u8], folder: &Path) -> Result<Config, Error> {
    if bytes.len() > SIZE_LIMIT {
        return Err(Error::new("a file of settings may have 1 MiB at most"));
    }
    let decoded = decode(bytes);
    let text = decoded.text.replace("\r\n", "\n").replace('\r', "\n");
    let is_garbled = |line: &&str| {
        decoded.is_garbled && line.split('#').next().is_some_and(|code| code.contains('\u{fffd}'))
    };
    let garbled =
        text.lines().find(is_garbled).map(|line| line.as_ptr().addr() - text.as_ptr().addr());
    let parsed = garbled.map_or_else(
        || parse(&text, folder),
        |at| Err((at, Error::new("this is not UTF-8; save the file as UTF-8"))),
    );
    parsed.map_err(|(offset, error)| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        error.at(format_args!("line {line}"))
    })
}

fn parse(text: &str, folder: &Path) -> Result<Config, (usize, Error)> {
    let table = DeTable::parse(text).map_err(|error| {
        let why = format!("this is not TOML: {}", error.message().replace(char::is_control, " "));
        (error.span().map_or(0, |span| span.start), Error::new(why))
    })?;
    let mut table = table.into_inner();
    let refusal = "each engine needs a heading [[engine]], and a command under it";
    if let Some(misspelt) = table.get("engines") {
        return Err((misspelt.span().start, Error::new(refusal)));
    }
    let engines = table.remove("engine");
    let mut config = Config::default();
    for Setting { key, value, offset } in settings(&table, "")? {
        config.set(&key, &value).map_err(|error| (offset, error))?;
    }
    if let Some(engines) = engines {
        let list = engines.get_ref().as_array();
        for engine in list.ok_or((engines.span().start, Error::new(refusal)))?.iter() {
            let refuse = || (engine.span().start, Error::new(refusal));
            let mut settings = settings(engine.get_ref().as_table().ok_or_else(refuse)?, "")?;
            let command = settings.iter().position(|setting| setting.key == "command");
            let Setting { value, offset, .. } = settings.remove(command.ok_or_else(refuse)?);
            let mut listed = Listed::new(&value).map_err(|error| (offset, error))?;
            for Setting { key, value, offset } in settings {
                listed.set(&key, &value).map_err(|error| (offset, error))?;
            }
            (listed.home, listed.own.base) = (folder.into(), folder.into());
            config.engines.push(listed);
        }
    }
    config.each.base = folder.into();
    config.openings = config.openings.map(|path| folder.join(path));
    Ok(config)
}

/// In the order of the text, with the keys of inner tables joined by a dot.
fn settings(table: &DeTable<'_>, prefix: &str) -> Result<Vec<Setting>, (usize, Error)> {
    let mut list = Vec::new();
    for (key, value) in table {
        let key = if prefix.is_empty() {
            key.get_ref().replace('_', "-")
        } else {
            format!("{prefix}.{}", key.get_ref())
        };
        let offset = value.span().start;
        let text = match value.get_ref() {
            DeValue::Table(inner) if matches!(&*key, "env" | "info") => {
                list.extend(settings(inner, &key)?);
                continue;
            }
            DeValue::Array(items) if matches!(&*key, "sprt" | "command") => {
                let words = items.iter().map(plain).collect::<Option<Vec<_>>>();
                words.map(
                    |words| if key == "sprt" { words.join(",") } else { shell_words::join(words) },
                )
            }
            _ => plain(value),
        };
        let refusal =
            || Error::new("this must be text, a number, true or false").at(key.escape_debug());
        list.push(Setting { value: text.ok_or_else(|| (offset, refusal()))?, key, offset });
    }
    list.sort_by_key(|setting| setting.offset);
    Ok(list)
}

fn plain(value: &Spanned<DeValue<'_>>) -> Option<String> {
    Some(match value.get_ref() {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string()
        }
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => return None,
    })
}

impl Config {
    /// Reads a TOML file's bytes. Paths in it start from the folder of `path`.
    ///
    /// # Errors
    ///
    /// If it is not TOML, or has a key or a value that [`Config::set`] would refuse.
    pub fn from_toml(bytes: &[u8], path: &Path) -> Result<Config, Error> {
        read(bytes, path.parent().unwrap_or(Path::new("")))
            .map_err(|error| error.at(path.display()))
    }
}
