//! A saved proof is checked or refused without a panic, and one that holds leaves the defender no
//! win. Whatever the solver proves in the same position must pass the checker.
#![no_main]

use omok::{
    Game, Language,
    solve::{Proof, Solver},
};
use omok_formats::records::{self, Options, Origin, OutputFormat, Reader};

fn read(bytes: &[u8]) -> Option<Proof> {
    let entry = Reader::new(bytes, "proof.sgf", Options::default()).ok()?.next()?;
    Proof::from_record(&entry.record.ok()?).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(proof) = read(bytes) else { return };
    let written = records::write(&proof.to_record(), OutputFormat::Sgf, Origin::Bottom).text;
    assert_eq!(read(written.as_bytes()).as_ref(), Some(&proof), "{written}");
    // Checking takes time in proportion to the square of the points.
    if proof.board().size().get() > 15 {
        return;
    }

    let verdict = proof.check();
    if let Err(error) = &verdict {
        assert!(Language::ALL.iter().all(|&language| !error.message(language).is_empty()));
    }
    let Ok(game) = Game::from_position(proof.rule(), proof.board().clone(), proof.turn()) else {
        return assert!(verdict.is_err());
    };
    let solution = Solver::new().with_nodes(2000).solve_either(&game);
    if let Some(win) = solution.win() {
        assert_eq!(win.proof().check(), Ok(()));
        assert!(verdict.is_err() || solution.attacker() == proof.attacker());
    }
});
