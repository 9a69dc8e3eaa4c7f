//! The names under which records mention rules.

use omok::Rule;

/// In order of precedence: "Standard Renju" is Renju, and "Gomoku, Taraguchi opening" is not.
const WORDS: &[(Rule, &[&str])] = &[
    (Rule::Caro, &["caro"]),
    (Rule::Freestyle, &["freestyle", "free", "fastgame"]),
    (Rule::Renju, &["renju", "连珠", "連珠", "렌주", "렌주룰", "рэндзю"]),
    (Rule::Korean, &["korean"]),
    (Rule::Standard, &["gomoku"]),
    (Rule::Renju, &["rif", "yamaguchi", "soosyrv", "soosorv", "soosõrv", "taraguchi"]),
    (Rule::Renju, &["tarannikov", "sakata"]),
    (Rule::Standard, &["standard"]),
];

/// The rule that a word in the name of a rule, an opening rule or a tournament stands for.
pub fn rule_named(name: &str) -> Option<Rule> {
    let name = name.to_lowercase();
    let has = |word: &&str| name.split(|c: char| !c.is_alphabetic()).any(|other| other == *word);
    match WORDS.iter().find(|(_, words)| words.iter().any(has))? {
        (Rule::Caro, _) if has(&"overline") => Some(Rule::CaroOverline),
        &(rule, _) => Some(rule),
    }
}

/// As [`rule_named`], but also takes Gomocup's numbers.
pub fn rule_stated(text: &str) -> Option<Rule> {
    match text.trim() {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        "8" => Some(Rule::CaroOverline),
        "9" => Some(Rule::Caro),
        name => rule_named(name),
    }
}
