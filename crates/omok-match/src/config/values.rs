//! The kinds of value that settings have. Each is a module, with `parse` for clap and `deserialize`
//! for serde, so that a flag and a file take the same text.

use std::{fmt::Display, iter, path::PathBuf, str::FromStr, time::Duration};

use clap::{Arg, Args, Command};
use omok::{OpeningRule, Rule, Size};
use omok_formats::{protocol::numbered_rule, records::Origin};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, value::MapDeserializer},
};

use crate::{
    Error, Shard, Sprt,
    error::{number, quoted},
};

/// The protocol's milliseconds end at about 24 days.
const MOST_SECONDS: f64 = 2_000_000.0;

#[derive(Deserialize)]
#[serde(untagged, expecting = "this must be text, a number, true or false")]
enum Scalar {
    Text(String),
    Flag(bool),
    Whole(u64),
    Real(f64),
}

fn text_of<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(match Scalar::deserialize(from)? {
        Scalar::Text(text) => text,
        Scalar::Flag(flag) => flag.to_string(),
        Scalar::Whole(number) => number.to_string(),
        Scalar::Real(number) => number.to_string(),
    })
}

macro_rules! kinds {
    ($($name:ident: $type:ty = $parse:expr;)*) => {$(
        pub mod $name {
            use super::*;

            pub fn parse(text: &str) -> Result<$type, Error> {
                let parse: fn(&str) -> _ = $parse;
                parse(text.trim())
            }

            pub fn deserialize<'de, D: Deserializer<'de>, T: From<$type>>(from: D) -> Result<T, D::Error> {
                parse(&text_of(from)?).map(T::from).map_err(de::Error::custom)
            }
        }
    )*};
}

kinds! {
    rule: Rule = |text| numbered_rule(text).map_or_else(|| named(text), Ok);
    size: Size = named;
    games: u32 = |text| number(text, 1..=1_000_000_000);
    flag: bool = |text| either(text, ["false", "true"]);
    concurrency: usize = |text| number(text, 1..=1024);
    shard: Shard = named;
    stones: usize = |text| number(text, 0..=Size::MAX.area());
    some_stones: usize = |text| number(text, 1..=Size::MAX.area());
    path: PathBuf = named;
    opening: OpeningRule = named;
    seed: u64 = |text| number(text, 0..=u64::MAX);
    origin: Origin = named;
    bounds: Sprt = named;
    normalized: bool = |text| either(&text.replace("ised", "ized"), ["logistic", "normalized"]);
    chance: f64 = |text| number(text, 1e-9..=0.49);
    time: Duration = seconds;
    limit: Duration = |text| match seconds(text)? {
        Duration::ZERO => Err(Error::new("0 is too short; leave the setting out or give a time")),
        time => Ok(time),
    };
    mebibytes: u32 = |text| number(text, 0..=16 << 20);
}

/// A value whose type words its own refusal.
fn named<T: FromStr<Err: Display>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(Error::new)
}

/// Whether it is the second of two words.
fn either(text: &str, [first, second]: [&str; 2]) -> Result<bool, Error> {
    let place = [first, second].iter().position(|word| word.eq_ignore_ascii_case(text));
    let refusal = || Error::new(format!("{} is neither {first} nor {second}", quoted(text)));
    place.map(|place| place == 1).ok_or_else(refusal)
}

/// Seconds, unless it ends in `ms`.
fn seconds(text: &str) -> Result<Duration, Error> {
    let (amount, scale) = match text.strip_suffix("ms") {
        Some(amount) => (amount, 0.001),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    match amount.trim().parse::<f64>().map(|amount| amount * scale) {
        Ok(seconds @ 0.0..=MOST_SECONDS) => {
            Ok(Duration::from_micros((seconds * 1e6).round() as u64))
        }
        _ => Err(Error::new(format!(
            "{} is not a time of up to {MOST_SECONDS} seconds, such as 5, 0.25 or 250ms",
            quoted(text)
        ))),
    }
}

/// The settings in which only this key is set.
pub fn only<T: Args + DeserializeOwned>(key: &str, value: &str) -> Result<T, Error> {
    let flags = T::augment_args(Command::new(""));
    let keys = Vec::from_iter(flags.get_arguments().filter_map(Arg::get_long).chain(["folder"]));
    if !keys.contains(&key) {
        return Err(Error::new(format!(
            "{} is not a setting here; use one of {}, env.NAME, info.KEY or an engine's name",
            quoted(key),
            keys.join(", ")
        )));
    }
    T::deserialize(MapDeserializer::new(iter::once((key, value))))
        .map_err(|error: de::value::Error| Error::new(error).at(key))
}

/// Gives `$under` each of these fields that `$over` has.
macro_rules! overlay {
    ($under:expr, $over:expr; $($field:ident)*) => {$(
        $under.$field = $over.$field.or($under.$field.take());
    )*};
}
pub(super) use overlay;
