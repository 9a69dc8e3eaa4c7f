//! Forced wins, the defences against them, and their proofs.

use omok::{
    Game, PointSet,
    solve::{Defences, Proof, Solution, Solver},
};
use omok_explain::{Position, SolveReport};
use omok_formats::records::{self, Origin, OutputFormat};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    error::Error,
    options::{Named, Options},
    record::RawRecord,
    results,
    rules::game::RawGame,
};

fn solver(game: &Game, options: &Options) -> Result<Solver> {
    Solver::check_rule(game.rule()).map_err(|unsolved| {
        Error::option(unsolved)
            .with("messages", results::messages(|language| unsolved.message(language)))
    })?;
    let solver = Solver::new()
        .with_mode(options.mode.map(|Named(mode)| mode).unwrap_or_default())
        .with_shortest(options.shortest.unwrap_or_default());
    Ok(options.nodes.into_iter().fold(solver, Solver::with_nodes))
}

#[wasm_bindgen]
pub struct RawSolution(Game, Solution);

#[wasm_bindgen]
impl RawSolution {
    #[wasm_bindgen(constructor)]
    pub fn new(RawGame(game): &RawGame, options: &str) -> Result<RawSolution> {
        let options = Options::read(options, &["rule", "mode", "nodes", "shortest", "attacker"])?;
        let attacker = options.attacker.map_or(game.turn(), |Named(color)| color);
        Ok(RawSolution(game.clone(), solver(game, &options)?.solve_for(game, attacker)))
    }

    /// The fields of the `Solution` of `solve.ts`.
    pub fn facts(&self) -> String {
        let solution = &self.1;
        let report = SolveReport::new(solution, &omok::Labels::notation(solution.size()));
        let line = (solution.win())
            .map(|win| Value::from_iter(win.line().iter().map(|ply| results::played(ply.played))));
        let facts = json!({
            "rule": report.rule,
            "attacker": report.attacker,
            "result": report.result,
            "length": report.length,
            "line": line,
            "nodes": report.nodes,
            "shortest": report.shortest,
        });
        facts.to_string()
    }

    pub fn explain(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &["lang", "coordinates", "numbers", "moves"])?;
        let position = results::labelled(Position::from_game(&self.0), &options)?;
        let moves = options.moves.unwrap_or(usize::MAX);
        Ok(results::words(&position.explain_solution(&self.1, moves, options.language()), &options))
    }

    pub fn proof(&self) -> Option<String> {
        let record = self.1.win()?.proof().to_record();
        Some(records::write(&record, OutputFormat::Sgf, Origin::default()).text)
    }
}

#[wasm_bindgen]
pub struct RawDefences(Game, Defences);

#[wasm_bindgen]
impl RawDefences {
    #[wasm_bindgen(constructor)]
    pub fn new(RawGame(game): &RawGame, options: &str) -> Result<RawDefences> {
        let options = Options::read(options, &["rule", "nodes", "shortest"])?;
        Ok(RawDefences(game.clone(), solver(game, &options)?.defences(game)))
    }

    pub fn threat(&self) -> RawSolution {
        RawSolution(self.0.clone(), self.1.threat().clone())
    }

    /// The other fields of the `Defences` of `solve.ts`.
    pub fn facts(&self) -> String {
        let (found, list) = (&self.1, |points: &PointSet| Vec::from_iter(points.iter()));
        let (stops, delays) = (list(found.stops()), list(found.delays()));
        json!({ "stops": stops, "delays": delays, "complete": found.is_complete() }).to_string()
    }

    pub fn explain(&self, options: &str) -> Result<String> {
        let options = Options::read(options, &["lang", "coordinates"])?;
        let position = results::labelled(Position::from_game(&self.0), &options)?;
        Ok(results::words(&position.explain_defences(&self.1, options.language()), &options))
    }
}

/// The colour whose win the record proves.
#[wasm_bindgen]
pub fn check_proof(record: &RawRecord) -> Result<String> {
    let checked =
        Proof::from_record(record.record()).and_then(|proof| proof.check().map(|()| proof));
    Ok(checked.map_err(|error| Error::new("bad-proof", error))?.attacker().name().into())
}
