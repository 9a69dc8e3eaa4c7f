//! What `solve` says around the libraries' words.

use std::path::Path;

use omok::{
    Board, Color, Language, Rule, say,
    solve::{Proof, ProofError},
};

use super::games::{label, side};

pub fn place(file: &str, number: usize, language: Language) -> String {
    let file = label(file);
    say!(language, "{file}, position {number}", "{file}, {number}번째 국면")
}

pub fn line(moves: &[String], language: Language) -> String {
    let moves = moves.join(" ");
    say!(language, "Line: {moves}.", "수순: {moves}.")
}

pub fn rule_assumed(rule: Rule, language: Language) -> String {
    say!(
        language,
        "no rule is stated, so {rule} is assumed; --rule sets another",
        "규칙이 적혀 있지 않아 {rule} 규칙으로 보았습니다. --rule 옵션으로 바꿀 수 있습니다"
    )
}

pub fn is_proof(language: Language) -> String {
    say!(
        language,
        "this is a saved proof, and the end of its first line is solved; --check checks it, and --move 0 solves its position",
        "저장된 증명이어서 첫 수순이 끝난 국면을 풉니다. 증명을 검사하려면 --check, 처음 국면을 풀려면 --move 0 옵션을 쓰세요"
    )
}

/// A warning, unless the numbers of stones show the side to move.
pub fn turn_guessed(board: &Board, language: Language) -> Option<String> {
    let [black, white] = Color::ALL.map(|color| board.stones(color).len());
    if (white..=white + 1).contains(&black) {
        return None;
    }
    let turn = side(board.turn_by_count(), language);
    Some(say!(
        language,
        "the numbers of stones do not show whose turn it is, so {turn} is taken to move; --turn says otherwise",
        "돌의 개수로는 누구 차례인지 알 수 없어 {turn}의 차례로 보았습니다. --turn 옵션으로 바꿀 수 있습니다"
    ))
}

pub fn nothing_saved(path: &Path, language: Language) -> String {
    let path = path.display();
    say!(
        language,
        "no win was proved, so {path} is not written",
        "증명한 승리가 없어 {path} 파일을 쓰지 않았습니다"
    )
}

pub fn verdict(verdict: &Result<&Proof, ProofError>, language: Language) -> String {
    match verdict {
        Ok(proof) => {
            let [attacker, turn] =
                [proof.attacker(), proof.turn()].map(|color| side(color, language));
            let rule = proof.rule();
            say!(
                language,
                "The proof holds: with {turn} to move, {attacker} wins under {rule}.",
                "증명이 맞습니다. {rule} 규칙에서 {turn}의 차례일 때 {attacker}이 이깁니다."
            )
        }
        Err(error) => {
            let why = error.message(language);
            say!(language, "The proof does not hold: {why}.", "증명이 틀렸습니다: {why}.")
        }
    }
}
