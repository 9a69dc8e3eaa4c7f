//! What `audit` and `convert` say around the libraries' words.

use omok::{Color, Language, Rule, say};

/// A file's name in messages.
pub fn label(name: &str) -> &str {
    if name == "-" { "standard input" } else { name }
}

/// `1 game`, `2 games`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Both Korean names end in a consonant, so they take the same particles.
pub fn side(color: Color, language: Language) -> String {
    match color {
        Color::Black => say!(language, "Black", "흑"),
        Color::White => say!(language, "White", "백"),
    }
}

pub fn game(file: &str, number: u64, language: Language) -> String {
    let file = label(file);
    say!(language, "{file}, game {number}", "{file}, {number}번째 대국")
}

pub fn at_move(number: usize, language: Language) -> String {
    say!(language, "move {number}", "{number}수")
}

pub fn played_on(at: usize, language: Language) -> String {
    say!(
        language,
        "the game ends with move {at}, so later moves are left out",
        "대국이 {at}수에서 끝나므로 그 뒤의 수는 뺐습니다"
    )
}

pub fn repeated(times: u64, last: &str, language: Language) -> String {
    let more = count(times, "more time");
    say!(
        language,
        "the same {more}, last at {last}",
        "같은 경고가 {times}번 더 있습니다. 마지막은 {last}"
    )
}

pub fn passed_over(number: u64, language: Language) -> String {
    let (files, what) =
        (count(number, "file"), if number == 1 { "is not a record" } else { "are not records" });
    say!(language, "skipped {files} that {what}", "기보가 아닌 파일 {number}개는 건너뛰었습니다")
}

pub fn passed_over_file(name: &str, why: &str, language: Language) -> String {
    say!(language, "skipped {name}: {why}", "건너뛴 파일 {name}: {why}")
}

pub fn special_file(language: Language) -> String {
    say!(language, "not an ordinary file", "일반 파일이 아닙니다")
}

pub fn partial_file(name: &str, language: Language) -> String {
    say!(
        language,
        "{name} is what an interrupted omok left unfinished; it is not read, and can be deleted",
        "{name}: 중단된 omok이 쓰다 만 파일입니다. 읽지 않았으며 지워도 됩니다"
    )
}

pub fn total(games: u64, files: u64, language: Language) -> String {
    let [all_games, all_files] = [count(games, "game"), count(files, "file")];
    say!(language, "{all_games} in {all_files}", "파일 {files}개에서 대국 {games}개를 읽었습니다")
}

pub fn rule_assumed(number: u64, language: Language) -> String {
    let (games, rule) = (count(number, "game"), Rule::default());
    say!(
        language,
        "No rule is stated for {games}, so {rule} was assumed; --rule sets another.",
        "대국 {number}개는 규칙이 적혀 있지 않아 {rule} 규칙으로 보았습니다. --rule로 바꿀 수 있습니다."
    )
}

pub fn rule_inferred(number: u64, language: Language) -> String {
    let games = count(number, "game");
    say!(
        language,
        "The rule of {games} was inferred from a title or an event's name; --rule sets another.",
        "대국 {number}개의 규칙은 제목이나 대회 이름을 보고 추정했습니다. --rule로 바꿀 수 있습니다."
    )
}

pub fn result_inferred(number: u64, language: Language) -> String {
    let games = count(number, "game");
    say!(
        language,
        "The result of {games} was inferred from the file's name.",
        "대국 {number}개의 결과는 파일 이름을 보고 추정했습니다."
    )
}

pub fn result_unclear(number: u64, language: Language) -> String {
    let (games, need) = (count(number, "game"), if number == 1 { "needs" } else { "need" });
    say!(
        language,
        "{games} {need} a look: the recorded result is not understood.",
        "대국 {number}개는 적힌 결과의 뜻을 알 수 없어 살펴봐야 합니다."
    )
}

pub fn opening_unknown(number: u64, language: Language) -> String {
    let games = count(number, "game");
    say!(
        language,
        "The opening of {games} was not checked, as no known opening rule is stated; --opening NAME gives one.",
        "대국 {number}개는 지원하는 오프닝 규칙이 적혀 있지 않아 오프닝을 검사하지 않았습니다. --opening NAME으로 정할 수 있습니다."
    )
}

pub fn not_stated(number: u64, language: Language) -> String {
    let games = count(number, "game");
    say!(
        language,
        "the rule or result of {games} is only inferred, so it is kept as a hint that other programs do not read",
        "대국 {number}개의 규칙이나 결과는 추정한 것이어서, 다른 프로그램은 읽지 않는 힌트로만 적었습니다"
    )
}

pub fn lost_from(what: &str, first: &str, others: u64, language: Language) -> String {
    let more = count(others, "other game");
    match others {
        0 => say!(language, "{what}: lost from {first}", "{what} ({first}에서 빠짐)"),
        _ => say!(
            language,
            "{what}: lost from {first} and {more}",
            "{what} ({first} 외 {others}개 대국에서 빠짐)"
        ),
    }
}

pub fn left_out(game: &str, why: &str, language: Language) -> String {
    say!(language, "{game} is left out: {why}", "{game}을 제외했습니다: {why}")
}

pub fn damaged(game: &str, why: &str, language: Language) -> String {
    say!(language, "{game} is damaged: {why}", "{game}이 손상되었습니다: {why}")
}

pub fn many_in_psq(language: Language) -> String {
    say!(
        language,
        "other programs read only the first game of a psq file; -o DIR/ writes one file a game",
        "다른 프로그램은 psq 파일의 첫 대국만 읽습니다. -o DIR/을 쓰면 대국마다 파일을 하나씩 만듭니다"
    )
}

pub fn no_such_game(number: u64, language: Language) -> String {
    say!(language, "no file has a game {number}", "{number}번째 대국이 있는 파일이 없습니다")
}

pub fn nothing_to_audit(language: Language) -> String {
    say!(language, "found no game to audit", "검사할 대국이 없습니다")
}

pub fn nothing_to_convert(language: Language) -> String {
    say!(language, "found no game to convert", "변환할 대국이 없습니다")
}
