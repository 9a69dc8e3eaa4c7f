//! What `audit --prove` says.

use omok::{Language, say};

use super::games::count;

pub fn missed(side: &str, line: &str, language: Language) -> String {
    say!(
        language,
        "{side} missed a win by fours: {line}.",
        "{side}이 연속 4로 이기는 수순을 놓쳤습니다: {line}."
    )
}

pub fn loser_had_a_win(side: &str, line: &str, language: Language) -> String {
    say!(
        language,
        "{side} is recorded as the loser, but had a forced win at the end: {line}.",
        "{side}이 진 것으로 적혀 있지만, 마지막 국면에서는 {side}에게 필승 수순이 있었습니다: {line}."
    )
}

pub fn won_off_the_board(won: u64, for_winner: u64, for_loser: u64, language: Language) -> String {
    let (won_games, unproved, share) =
        (count(won, "game"), won - for_winner - for_loser, 100 * for_winner / won);
    say!(
        language,
        "Of {won_games} won off the board, {for_winner} ({share}%) ended in a forced win for the winner, {for_loser} in one for the loser, and {unproved} without a proof.",
        "바둑판 밖에서 승부가 난 대국 {won}개 중 {for_winner}개({share}%)는 이긴 쪽에게, {for_loser}개는 진 쪽에게 필승 수순이 있었고, {unproved}개는 증명하지 못했습니다."
    )
}

pub fn undecided(undecided: u64, for_either: u64, language: Language) -> String {
    let undecided_games = count(undecided, "game");
    say!(
        language,
        "Of {undecided_games} that stopped without a winner, {for_either} ended in a forced win for one side.",
        "승자 없이 멈춘 대국 {undecided}개 중 {for_either}개는 한쪽에게 필승 수순이 있었습니다."
    )
}

pub fn nothing_to_prove(language: Language) -> String {
    say!(
        language,
        "No game stopped in an open position, so there was no result to prove.",
        "승부가 나지 않은 국면에서 멈춘 대국이 없어 증명할 결과가 없습니다."
    )
}

pub fn no_misses(language: Language) -> String {
    say!(
        language,
        "No missed win by fours was found.",
        "연속 4로 이기는 수순을 놓친 곳은 찾지 못했습니다."
    )
}

pub fn misses(misses: u64, with_misses: u64, language: Language) -> String {
    let times = if misses == 1 { "once".to_owned() } else { count(misses, "time") };
    let games_with_misses = count(with_misses, "game");
    say!(
        language,
        "A win by fours was missed {times}, in {games_with_misses}.",
        "연속 4로 이기는 수순을 대국 {with_misses}개에서 {misses}번 놓쳤습니다."
    )
}

pub fn unjudged(unjudged: u64, language: Language) -> String {
    let unjudged_moves = count(unjudged, "move");
    say!(
        language,
        "The search stopped before it could judge {unjudged_moves}; --nodes allows a longer one.",
        "{unjudged}개의 수는 판단하기 전에 탐색이 멈췄습니다. --nodes 옵션으로 더 오래 탐색할 수 있습니다."
    )
}
