//! The core's results in the shapes that `types.ts` describes.

use omok::{Analysis, Language, Move, PointSet, Ruling};
use omok_explain::{Explanation, Position};
use omok_formats::input::{ReadError, Setting};
use serde_json::{Value, json};

use crate::{Result, error::Error, options::Options, rules::json};

/// A sentence in every language.
pub fn messages(say: impl Fn(Language) -> String) -> Value {
    json!({ "en": say(Language::English), "ko": say(Language::Korean) })
}

/// A reader's error or warning, as the `ReadRemark` of `types.ts`.
pub fn remark(error: &ReadError, language: Language) -> Value {
    let option = |setting: Setting| match setting.value() {
        Some(value) => format!("{{ {}: {} }}", setting.name(), Value::from(value)),
        None => format!("options.{}", setting.name()),
    };
    let mut remark = json!({
        "message": error.message_with(language, option),
        "messages": messages(|language| error.message_with(language, option)),
        "reasons": messages(|language| error.reason(language)),
        "kind": error.kind().name(),
    });
    let facts = [
        ("line", error.line().map(Value::from)),
        ("setting", error.setting().map(|setting| setting.name().into())),
        ("stones", error.setting().and_then(Setting::value).map(Value::from)),
    ];
    for (key, value) in facts {
        value.into_iter().for_each(|value| remark[key] = value);
    }
    remark
}

/// `code` is one of `ErrorCode` in `errors.ts`.
pub fn refusal(code: &'static str, error: &ReadError, language: Language) -> Error {
    let remark = remark(error, language);
    let error = Error::new(code, remark["message"].as_str().unwrap_or_default());
    let facts = remark.as_object().into_iter().flatten().filter(|(key, _)| *key != "message");
    facts.fold(error, |error, (key, value)| error.with(key, value))
}

pub fn played(played: Move) -> Value {
    played.point().map_or(json!("pass"), |point| json!(point))
}

pub fn points(points: PointSet) -> String {
    serde_json::to_string(&Vec::from_iter(points)).expect("points are plain numbers")
}

pub fn analysis(of: &Analysis) -> Value {
    let (ruling, foul) = match of.ruling() {
        Ruling::Wins => ("wins", None),
        Ruling::Forbidden(foul) => ("forbidden", Some(foul)),
        Ruling::Allowed => ("allowed", None),
    };
    let threes = of.threes().iter().map(|three| {
        json!({
            "direction": three.direction(),
            "stones": three.stones(),
            "live": three.is_live(),
            "extensions": Value::from_iter(three.extensions().iter().map(analysis)),
        })
    });
    json!({
        "point": of.point(),
        "color": of.color(),
        "ruling": ruling,
        "foul": foul,
        "apparentFoul": of.apparent_foul(),
        "lines": serde_json::from_str::<Value>(&json::lines(of.lines())).expect("the lines are JSON"),
        "fours": of.fours(),
        "threes": Value::from_iter(threes),
        "lookalikes": of.lookalikes(),
    })
}

pub fn labelled(position: Position, options: &Options) -> Result<Position> {
    Ok(match options.labels(position.board().size())? {
        Some(labels) => position.with_labels(labels),
        None => position,
    })
}

pub fn explanation(position: Position, options: &Options) -> Result<String> {
    let (position, language) = (labelled(position, options)?, options.language());
    let explanation = match options.at {
        None => position.explain(language),
        Some(_) => position.explain_at(
            options.point(position.board().size())?,
            options.color(),
            language,
        )?,
    };
    Ok(words(&explanation, options))
}

pub fn words(explanation: &Explanation, options: &Options) -> String {
    let mut diagram = explanation.diagram().clone();
    if options.numbers == Some(false) {
        diagram = diagram.without_numbers();
    }
    let notes = explanation.notes().iter();
    let notes = notes.map(|note| json!({ "depth": note.depth(), "text": note.text() }));
    let json = json!({
        "summary": explanation.summary(),
        "notes": Value::from_iter(notes),
        "text": explanation.to_string(),
        "diagram": diagram.to_string(),
        "svg": diagram.svg(),
    });
    json.to_string()
}
