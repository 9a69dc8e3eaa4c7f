//! The kinds of value that settings have.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use crate::{Error, error::quoted};

/// The protocol's milliseconds end at about 24 days.
const MOST_SECONDS: f64 = 2_000_000.0;

/// A value whose type words its own refusal.
pub fn named<T: FromStr<Err: Display>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(Error::new)
}

pub fn number<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    text.trim().parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (least, most) = (range.start(), range.end());
        Error::new(format!("{} is not a number from {least} to {most}", quoted(text)))
    })
}

/// Whether it is the second of two words.
pub fn either(text: &str, [first, second]: [&str; 2]) -> Result<bool, Error> {
    let place = [first, second].iter().position(|word| word.eq_ignore_ascii_case(text));
    let refusal = || Error::new(format!("{} is neither {first} nor {second}", quoted(text)));
    place.map(|place| place == 1).ok_or_else(refusal)
}

/// Seconds, unless it ends in `ms`.
pub fn time(text: &str) -> Result<Duration, Error> {
    let text = text.trim();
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
