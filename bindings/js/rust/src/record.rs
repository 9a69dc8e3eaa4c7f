use std::{convert::Infallible, io::Cursor};

use omok::{Color, Record, Setup, Step};
use omok_explain::{AuditReport, Position};
use omok_formats::{
    input::{self, Input},
    records::{self, OutputFormat},
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    Result, board,
    error::Error,
    options::{self, Options},
    results,
    rules::game::RawGame,
};

const READING: &[&str] = &["name", "size", "origin", "encoding"];

/// Boards or games, read one at a time.
#[wasm_bindgen]
pub struct RawInput(Input);

#[wasm_bindgen]
impl RawInput {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, options: &str) -> Result<RawInput> {
        let options = Options::read(options, READING)?;
        let name = options.name.as_deref().unwrap_or_default();
        Ok(RawInput(input::open(Cursor::new(bytes), name, options.reading()?)?))
    }

    pub fn holds_boards(&self) -> bool {
        matches!(self.0, Input::Boards(_))
    }

    pub fn next_board(&mut self) -> Result<Option<Vec<i8>>> {
        let Input::Boards(boards) = &mut self.0 else { return Ok(None) };
        Ok(boards.next().transpose()?.as_ref().map(board::cells))
    }

    /// An error stands for one game, and the next call goes on after it.
    pub fn next_record(&mut self) -> Result<Option<RawRecord>> {
        let Input::Records { entries, .. } = &mut self.0 else { return Ok(None) };
        Ok(entries.next().map(|entry| entry.record).transpose()?.map(RawRecord))
    }
}

#[wasm_bindgen]
pub struct RawRecord(Record);

#[wasm_bindgen]
impl RawRecord {
    pub fn from_game(game: &RawGame) -> RawRecord {
        RawRecord(Record::from(&game.0))
    }

    pub fn from_board(cells: &[i8], options: &str) -> Result<RawRecord> {
        let board = board::board(cells)?;
        let mut record = Record::new(board.size());
        record.set_rule(Options::read(options, &["rule"])?.rule());
        for point in board.occupied() {
            record.add_setup(Setup::Stone(point, board.get(point)));
        }
        Ok(RawRecord(record))
    }

    pub fn main_line(&self) -> RawRecord {
        let mut line = Record::new(self.0.size());
        line.set_rule(self.0.rule());
        line.set_recorded(self.0.recorded());
        for node in self.0.main_line() {
            match node.played() {
                Some((color, step)) => line.push(color, step),
                None if node.depth() > 0 => line.push_empty(),
                None => {}
            }
            node.setup().for_each(|setup| line.add_setup(setup));
            node.properties().for_each(|(key, value)| line.add_property(key, value));
        }
        RawRecord(line)
    }

    pub fn size(&self) -> u8 {
        self.0.size().get()
    }

    pub fn rule(&self) -> Option<String> {
        self.0.rule().map(|rule| rule.name().into())
    }

    pub fn recorded(&self) -> Option<String> {
        self.0.recorded().map(|recorded| recorded.name().into())
    }

    pub fn player(&self, options: &str) -> Result<Option<String>> {
        let color = Options::read(options, &["color"])?.color();
        let color: Color = color.ok_or_else(|| Error::option("name a colour: black or white"))?;
        Ok(self.0.player(color).map(Into::into))
    }

    pub fn property(&self, options: &str) -> Result<Option<String>> {
        let key = Options::read(options, &["name"])?.name.unwrap_or_default();
        Ok(self.0.root().property(&key).map(Into::into))
    }

    /// The comments from one move's node up to the next move's.
    pub fn comment(&self, options: &str) -> Result<Option<String>> {
        let wanted = Options::read(options, &["moves"])?.moves.unwrap_or_default();
        Ok(self.0.comment(wanted))
    }

    pub fn moves(&self) -> String {
        let moves = self.0.moves().map(|(color, step)| match step {
            Step::Place(point) => json!({ "color": color, "move": point, "malformed": null }),
            Step::Pass => json!({ "color": color, "move": "pass", "malformed": null }),
            Step::Malformed(text) => json!({ "color": color, "move": null, "malformed": text }),
        });
        Value::from_iter(moves).to_string()
    }

    pub fn audit(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &["rule", "lang"])?;
        let report =
            AuditReport::new(Ok::<_, Infallible>(&self.0), options.rule(), options.language());
        let json = json!({
            "size": report.size,
            "rule": report.rule,
            "ruleAssumed": report.rule_assumed,
            "moves": report.moves,
            "ending": report.ending,
            "at": report.at,
            "winner": report.winner,
            "recorded": report.recorded,
            "status": report.status.name(),
            "explainedBy": report.explained_by,
            "reason": report.reason,
        });
        Ok(json.to_string())
    }

    pub fn game(&self, options: &str) -> Result<RawGame> {
        let options = Options::read(options, &["rule", "moves"])?;
        let rule = options.rule().or(self.0.rule()).unwrap_or_default();
        Ok(RawGame(self.0.game(rule, options.moves.unwrap_or(usize::MAX))))
    }

    pub fn explain(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &[options::EXPLAINING, &["rule", "moves"]].concat())?;
        let moves = options.moves.unwrap_or(usize::MAX);
        results::explanation(Position::from_record(&self.0, options.rule(), moves), &options)
    }

    pub fn write(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &["format", "origin"])?;
        let format = options.format.map_or(OutputFormat::Sgf, |format| format.0);
        let written = records::write(&self.0, format, options.reading()?.origin);
        let losses: Vec<String> = written.losses.iter().map(ToString::to_string).collect();
        Ok(json!({ "text": written.text, "losses": losses }).to_string())
    }
}
