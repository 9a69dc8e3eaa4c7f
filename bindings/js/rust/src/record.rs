use omok::{Color, Record, Recorded, Step};
use omok_explain::Position;
use omok_formats::records::{self, Entry, Loss, OutputFormat};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    Result, board,
    error::Error,
    lines::{self, Branch},
    options::{self, Named, Options},
    results,
    rules::game::RawGame,
};

#[wasm_bindgen]
pub struct RawRecord(pub(crate) Entry);

impl RawRecord {
    pub fn of(record: Record) -> RawRecord {
        RawRecord(Entry::new("", 1, Ok(record)))
    }

    /// The game of the same file, which may have been cut short there.
    fn changed_to(&self, record: Record) -> RawRecord {
        let mut entry = self.0.clone();
        entry.record = Ok(record);
        RawRecord(entry)
    }

    pub fn record(&self) -> &Record {
        self.0.record.as_ref().expect("an unreadable game is no record")
    }
}

#[wasm_bindgen]
impl RawRecord {
    pub fn from_game(game: &RawGame) -> RawRecord {
        RawRecord::of(Record::from(&game.0))
    }

    pub fn from_board(cells: &[i8], options: &str) -> Result<RawRecord> {
        let board = board::board(cells)?;
        let mut record = Record::new(board.size());
        record.set_rule(Options::read(options, &["rule"])?.rule());
        record.add_stones(&board);
        Ok(RawRecord::of(record))
    }

    pub fn main_line(&self) -> RawRecord {
        RawRecord::of(lines::main_line(self.record()))
    }

    pub fn branch(
        &self,
        cells: Option<Vec<i8>>,
        actions: &[u32],
        options: &str,
    ) -> Result<RawRecord> {
        let (size, options) = (self.record().size(), Options::read(options, &["after", "turn"])?);
        let board = cells.as_deref().map(board::board).transpose()?;
        if board.as_ref().is_some_and(|board| board.size() != size) {
            return Err(Error::option(format!(
                "the board must be {size}x{size}, as the record is"
            )));
        }
        let branch = Branch {
            after: options.after.unwrap_or(usize::MAX),
            board,
            turn: options.turn.map(|Named(turn)| turn),
            steps: board::steps(actions, size)?,
        };
        Ok(RawRecord::of(lines::with_branch(self.record(), branch)))
    }

    pub fn with_rule(&self, options: &str) -> Result<RawRecord> {
        let mut record = self.record().clone();
        record.set_rule(Options::read(options, &["rule"])?.rule());
        Ok(self.changed_to(record))
    }

    /// A copy with the `RecordFacts` of `record.ts`.
    pub fn with_facts(&self, facts: &str) -> Result<RawRecord> {
        Options::read(facts, &["black", "white", "recorded", "properties"])?;
        let (mut record, facts) = (self.record().clone(), serde_json::from_str::<Value>(facts)?);
        if let Some(result) = facts.get("recorded") {
            let winner = |name| serde_json::from_value(name).map(Recorded::Win);
            record.correct_result(match result {
                Value::Null => None,
                name if name == Recorded::Draw.name() => Some(Recorded::Draw),
                name => Some(winner(name.clone())?),
            });
        }
        let players =
            [("PB", "black"), ("PW", "white")].map(|(key, name)| Some((key, facts.get(name)?)));
        let others = facts["properties"].as_object().into_iter().flatten();
        for (key, value) in
            players.into_iter().flatten().chain(others.map(|(key, value)| (&**key, value)))
        {
            // Writers spell these from the record's own facts.
            if Record::RESULT_KEYS.contains(&key) || ["RU", "SZ"].contains(&key) {
                return Err(Error::option(format!("{key} cannot be set as a property")));
            }
            let text = value.as_str().map(Some).or(value.is_null().then_some(None));
            let text =
                text.ok_or_else(|| Error::option(format!("{value} is neither text nor null")))?;
            record.set_property(key, text.as_slice());
        }
        Ok(self.changed_to(record))
    }

    pub fn rule_clue(&self) -> Option<String> {
        self.record().rule_clue().map(|clue| clue.name().into())
    }

    pub fn recorded_clue(&self) -> Option<String> {
        self.record().recorded_clue().map(|clue| clue.name().into())
    }

    pub fn opening_rule(&self) -> Option<String> {
        self.record().opening_rule().map(|rule| rule.name().into())
    }

    pub fn swapped(&self) -> Option<bool> {
        self.record().swapped()
    }

    pub fn offers(&self) -> String {
        json!(self.record().offers()).to_string()
    }

    pub fn size(&self) -> u8 {
        self.record().size().get()
    }

    pub fn rule(&self) -> Option<String> {
        self.record().rule().map(|rule| rule.name().into())
    }

    pub fn recorded(&self) -> Option<String> {
        self.record().recorded().map(|recorded| recorded.name().into())
    }

    pub fn player(&self, options: &str) -> Result<Option<String>> {
        let color = Options::read(options, &["color"])?.color();
        let color: Color = color.ok_or_else(|| Error::option("name a colour: black or white"))?;
        Ok(self.record().player(color).map(Into::into))
    }

    pub fn property(&self, options: &str) -> Result<Option<String>> {
        let key = Options::read(options, &["name"])?.name.unwrap_or_default();
        Ok(self.record().root().property(&key).map(Into::into))
    }

    /// The comments from one move's node up to the next move's.
    pub fn comment(&self, options: &str) -> Result<Option<String>> {
        let wanted = Options::read(options, &["moves"])?.moves.unwrap_or_default();
        Ok(self.record().comment(wanted))
    }

    pub fn moves(&self) -> String {
        let moves = self.record().moves().map(|(color, step)| match step {
            Step::Place(point) => json!({ "color": color, "move": point, "malformed": null }),
            Step::Pass => json!({ "color": color, "move": "pass", "malformed": null }),
            Step::Malformed(text) => json!({ "color": color, "move": null, "malformed": text }),
        });
        Value::from_iter(moves).to_string()
    }

    pub fn audit(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &["rule", "lang", "opening"])?;
        let report = options.audit(Ok(self.record()));
        let json = json!({
            "size": report.size,
            "rule": report.rule,
            "ruleAssumed": report.rule_assumed,
            "ruleClue": report.rule_clue,
            "recordedClue": report.recorded_clue,
            "moves": report.moves,
            "ending": report.ending,
            "at": report.at,
            "winner": report.winner,
            "recorded": report.recorded,
            "status": report.status.name(),
            "explainedBy": report.explained_by,
            "reason": report.reason,
            "opening": report.opening,
        });
        Ok(json.to_string())
    }

    pub fn start(&self) -> Vec<i8> {
        board::cells(&self.record().start())
    }

    pub fn game(&self, options: &str) -> Result<RawGame> {
        let options = Options::read(options, &["rule", "moves", "lang"])?;
        let audit = self.record().audit(options.rule());
        let is_reached = |moves| audit.illegal().is_some() && audit.at() <= Some(moves);
        match self.0.impossible(&audit).filter(|_| options.moves.is_none_or(is_reached)) {
            Some(error) => Err(results::refusal("bad-record", &error, options.language())),
            None => {
                Ok(RawGame(self.record().game(audit.rule(), options.moves.unwrap_or(usize::MAX))))
            }
        }
    }

    pub fn explain(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &[options::EXPLAINING, &["rule", "moves"]].concat())?;
        let moves = options.moves.unwrap_or(usize::MAX);
        results::explanation(Position::from_record(self.record(), options.rule(), moves), &options)
    }

    pub fn write(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &["format", "origin", "lang", "allowGarbled"])?;
        let format = options.format.map_or(OutputFormat::Sgf, |format| format.0);
        let mut record = self.record().clone();
        record.set_garbled(record.is_garbled() && options.allow_garbled != Some(true));
        let written = records::write(&record, format, options.reading()?.origin);
        if let Some(&loss) = written.losses.iter().find(|loss| loss.is_fatal()) {
            let message = loss.refusal(format, options.language());
            return Err(if loss == Loss::Garbled {
                let message = message + "; read it again with options.encoding";
                Error::new("bad-record", message).with("setting", Value::from("encoding"))
            } else {
                Error::new("bad-record", message)
            });
        }
        let losses: Vec<String> =
            written.losses.iter().map(|loss| loss.message(options.language())).collect();
        Ok(json!({ "text": written.text, "losses": losses }).to_string())
    }
}
