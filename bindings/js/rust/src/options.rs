use std::{fmt::Display, str::FromStr};

use omok::{Color, Labels, OpeningCheck, Point, Record, Rule, Size, solve::Mode};
use omok_explain::{AuditReport, Coordinates, Language};
use omok_formats::{
    boards::Stones,
    input::{self, Form},
    records::{Encoding, Origin, OutputFormat},
};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};

use crate::{Result, error::Error, rules};

pub const EXPLAINING: &[&str] = &["lang", "at", "color", "coordinates", "numbers"];

/// Every option of the readers and the explanations. Each function reads those that it needs.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub rule: Option<Named<Rule>>,
    opening: Option<Named<OpeningCheck>>,
    pub color: Option<Named<Color>>,
    pub lang: Option<Named<Language>>,
    pub size: Option<usize>,
    pub at: Option<Value>,
    pub numbers: Option<bool>,
    pub moves: Option<usize>,
    pub name: Option<String>,
    pub format: Option<Named<OutputFormat>>,
    pub after: Option<usize>,
    pub turn: Option<Named<Color>>,
    pub mode: Option<Named<Mode>>,
    pub nodes: Option<u64>,
    pub shortest: Option<bool>,
    pub attacker: Option<Named<Color>>,
    pub allow_garbled: Option<bool>,
    coordinates: Option<Value>,
    form: Option<Named<Form>>,
    stones: Option<Named<Stones>>,
    origin: Option<Named<Origin>>,
    encoding: Option<Named<Encoding>>,
}

/// A value given by its name, with the library's own message for a wrong one.
#[derive(Clone, Copy, Debug)]
pub struct Named<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(source)?.parse().map(Named).map_err(de::Error::custom)
    }
}

impl Options {
    /// Refuses any key but the `known` ones, so that a misspelt option is never ignored.
    pub fn read(json: &str, known: &[&str]) -> Result<Options> {
        let given: Map<String, Value> = serde_json::from_str(json)?;
        if let Some(key) = given.keys().find(|key| !known.contains(&key.as_str())) {
            let known = known.join(", ");
            return Err(Error::option(format!("{key:?} is not an option here; use {known}")));
        }
        Ok(serde_json::from_value(given.into())?)
    }

    pub fn reading(&self) -> Result<input::Options> {
        Ok(input::Options {
            form: self.form.map(|Named(form)| form),
            size: self.size.map(Size::new).transpose()?,
            rule: self.rule(),
            origin: self.origin.map(|Named(origin)| origin).unwrap_or_default(),
            encoding: self.encoding.map(|Named(encoding)| encoding),
            stones: self.stones.map(|Named(stones)| stones).unwrap_or_default(),
        })
    }

    /// The labels that `coordinates` names, or that it lists.
    pub fn labels(&self, size: Size) -> Result<Option<Labels>> {
        let Some(given) = &self.coordinates else { return Ok(None) };
        if given.is_string() {
            return Ok(Some(Named::<Coordinates>::deserialize(given)?.0.labels(size)));
        }
        let side = |key: &str| {
            Some(given[key].as_array()?.iter().map(|label| label.as_str().unwrap_or_default()))
        };
        let labels = || Labels::notation(size).with_rows(side("rows")?)?.with_cols(side("cols")?);
        labels().map(Some).ok_or_else(|| {
            Error::option(format!(
                "labels need {size} rows and {size} cols, each a different letter or number below 100"
            ))
        })
    }

    pub fn rule(&self) -> Option<Rule> {
        self.rule.map(|Named(rule)| rule)
    }

    pub fn audit<'a>(&self, read: std::result::Result<&'a Record, &str>) -> AuditReport<'a> {
        let opening = self.opening.map(|Named(check)| check);
        AuditReport::new(read, self.rule(), opening, self.language())
    }

    pub fn language(&self) -> Language {
        self.lang.map_or(Language::English, |Named(language)| language)
    }

    pub fn color(&self) -> Option<Color> {
        self.color.map(|Named(color)| color)
    }

    /// The rule and the colour of a question about fouls, with the defaults of `omok fouls`.
    pub fn restriction(&self) -> (Rule, Color) {
        (self.rule().unwrap_or(Rule::Renju), self.color().unwrap_or(Color::Black))
    }

    pub fn point(&self, size: Size) -> Result<Point> {
        match self.at.as_ref().unwrap_or(&Value::Null) {
            // A name means what the board's own labels say, if those were given.
            Value::String(name) if self.coordinates.as_ref().is_some_and(Value::is_object) => {
                let point = self.labels(size)?.and_then(|labels| labels.find(name));
                point.ok_or_else(|| {
                    Error::new("bad-point", format!("{name:?} is not a point of these labels"))
                })
            }
            Value::String(name) => Ok(Point::from_notation(name, size)?),
            Value::Number(action) if action.as_u64().is_some_and(|action| action < 1 << 32) => {
                rules::point(u32::deserialize(action)?, size)
            }
            other => Point::deserialize(other).map_err(|_| {
                Error::new(
                    "bad-point",
                    format!(
                        "{other} is not a point; give a name such as \"h8\", or {{row, col}} from 0"
                    ),
                )
            }),
        }
    }
}
