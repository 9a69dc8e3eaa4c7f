//! The core's results in the shapes that `types.ts` describes.

use omok::{Analysis, Line, Outcome, PointSet, Reason, Ruling};
use omok_explain::Position;
use serde_json::{Value, json};

use crate::{
    Result,
    options::{Named, Options},
};

pub fn points(points: PointSet) -> String {
    serde_json::to_string(&Vec::from_iter(points)).expect("points are plain numbers")
}

pub fn lines(lines: &[Line]) -> Value {
    let line = |line: &Line| {
        json!({
            "color": line.color(),
            "anchor": line.anchor(),
            "direction": line.direction(),
            "length": line.length(),
            "status": line.status(),
            "stones": Vec::from_iter(line.stones()),
        })
    };
    lines.iter().map(line).collect()
}

pub fn outcome(outcome: Option<Outcome>) -> Value {
    outcome.map_or(Value::Null, |outcome| {
        let foul = if let Reason::Foul(foul) = outcome.reason() { Some(foul) } else { None };
        json!({ "winner": outcome.winner(), "reason": outcome.reason().name(), "foul": foul })
    })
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
        "lines": lines(of.lines()),
        "fours": of.fours(),
        "threes": Value::from_iter(threes),
        "lookalikes": of.lookalikes(),
    })
}

pub fn explanation(mut position: Position, options: &Options) -> Result<String> {
    if let Some(Named(coordinates)) = options.coordinates {
        position = position.with_coordinates(coordinates);
    }
    let language = options.language();
    let explanation = match options.at {
        None => position.explain(language),
        Some(_) => position.explain_at(
            options.point(position.board().size())?,
            options.color(),
            language,
        )?,
    };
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
    Ok(json.to_string())
}
