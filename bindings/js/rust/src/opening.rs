use omok::{Choice, Color, Opening, OpeningError, OpeningRule, Record, Size, Task};
use omok_explain::{Position, describe_refusal};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    error::Error,
    options::{EXPLAINING, Options},
    record::RawRecord,
    results,
    rules::game::RawGame,
};

#[wasm_bindgen]
pub struct RawOpening(Opening);

fn refusal(error: OpeningError) -> Error {
    let own = || Error::new(error.name(), error);
    let raised = match error {
        OpeningError::Move(cause) => cause.into(),
        OpeningError::TooSmall { .. } => Error::option(error),
        OpeningError::OutsideZone { point, .. } | OpeningError::NotOffered { point, .. } => {
            own().with("point", json!(point))
        }
        OpeningError::Symmetric { point, other, .. } => {
            own().with("point", json!(point)).with("other", json!(other))
        }
        _ => own(),
    };
    raised.with("messages", results::messages(|language| describe_refusal(error, language)))
}

impl RawOpening {
    fn names(&self, choices: &[Choice]) -> Vec<String> {
        choices.iter().map(|choice| choice.notation(self.0.game().size())).collect()
    }
}

#[wasm_bindgen]
impl RawOpening {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, options: &str) -> Result<RawOpening> {
        let (opening, options): (OpeningRule, _) =
            (name.parse().map_err(Error::option)?, Options::read(options, &["rule", "size"])?);
        let size = options.size.map_or(Ok(Size::FIFTEEN), Size::new)?;
        Opening::new(opening, options.rule().unwrap_or(opening.usual_rule()), size)
            .map(RawOpening)
            .map_err(refusal)
    }

    pub fn from_json(json: &str) -> Result<RawOpening> {
        let refuse =
            |error| Error::new("bad-json", format!("this is not the JSON of an opening: {error}"));
        serde_json::from_str(json).map(RawOpening).map_err(refuse)
    }

    pub fn to_json(&self) -> String {
        json!(self.0).to_string()
    }

    pub fn size(&self) -> u8 {
        self.0.game().size().get()
    }

    pub fn game(&self) -> RawGame {
        RawGame(self.0.game().clone())
    }

    pub fn record(&self) -> RawRecord {
        RawRecord::of(Record::from(&self.0))
    }

    /// The `State` of `opening.ts`.
    pub fn state(&self) -> String {
        let task = self.0.task().map(|(seat, task)| {
            json!({
                "seat": seat.name(),
                "color": self.0.color_of(seat),
                "kind": task.name(),
                "stone": matches!(task, Task::Place(..) | Task::Play).then(|| self.0.game().turn()),
                "count": task.count(),
                "points": self.0.points(),
            })
        });
        let seats = Color::ALL.map(|color| self.0.seat_of(color).name());
        let winner = self.0.winner().map(|seat| seat.name());
        json!({ "task": task, "offers": self.0.offers(), "winner": winner, "seats": { "black": seats[0], "white": seats[1] } }).to_string()
    }

    pub fn legal_choices(&self) -> Vec<String> {
        self.names(&self.0.legal_choices())
    }

    pub fn choose(&mut self, text: &str, allow_foul: bool) -> Result<()> {
        let choice = self.0.resolve(Choice::from_notation(text, self.0.game().size())?);
        let done =
            if allow_foul { self.0.choose_allowing_foul(choice) } else { self.0.choose(choice) };
        done.map(drop).map_err(refusal)
    }

    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|choice| choice.notation(self.0.game().size()))
    }

    pub fn explain(&self, options: &str) -> Result<String> {
        results::explanation(Position::from_opening(&self.0), &Options::read(options, EXPLAINING)?)
    }
}
