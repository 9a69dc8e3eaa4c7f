use omok::Rule;

use crate::lines::words;

/// In order of precedence: "Standard Renju" is Renju, and "Gomoku, Taraguchi opening" is not.
const WORDS: &[(Rule, &[&str])] = &[
    (Rule::Caro, &["caro"]),
    (Rule::Freestyle, &["freestyle", "fastgame"]),
    (Rule::Renju, &["renju", "连珠", "連珠", "렌주", "렌주룰", "рэндзю"]),
    (Rule::Freestyle, &["free"]),
    (Rule::Korean, &["korean"]),
    (Rule::Standard, &["gomoku"]),
    (Rule::Renju, &["rif", "yamaguchi", "soosyrv", "soosorv", "soosõrv", "taraguchi"]),
    (Rule::Renju, &["tarannikov", "sakata"]),
    (Rule::Standard, &["standard", "표준"]),
];

/// In a title these are as likely to be a person, a country or a kind of game.
const AMBIGUOUS: &[&str] = &[
    "caro",
    "free",
    "korean",
    "standard",
    "yamaguchi",
    "sakata",
    "soosyrv",
    "soosorv",
    "soosõrv",
    "tarannikov",
];

/// What makes the ambiguous word before it the name of a rule.
const QUALIFIED: &[&str] = &["rule", "rules", "style", "opening", "gomoku"];

/// RenjuNet's names whose words would mislead.
const RENJU_NAMES: &[&str] = &["classic", "swap-5 free", "swap gomoku + taraguchi-10"];

const RATINGS: &[&str] = &["(rated)", "(free)", "(teach)"];

fn rule_of(words: &[&str]) -> Option<Rule> {
    match WORDS.iter().find(|(_, own)| own.iter().any(|word| words.contains(word)))? {
        (Rule::Caro, _) if words.contains(&"blocked") => Some(Rule::CaroBlocked),
        (Rule::Caro, _) if words.contains(&"overline") => Some(Rule::CaroOverline),
        &(rule, _) => Some(rule),
    }
}

/// The rule that the name of a rule, or of an opening rule, stands for.
pub fn named(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    // KataGomo runs its settings together.
    if let Some(settings) = name.strip_prefix("basicrule") {
        return [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .into_iter()
            .find(|rule| settings.starts_with(rule.name()));
    }
    let whole = RENJU_NAMES.contains(&&*name).then_some(Rule::Renju);
    whole.or_else(|| name.parse().ok()).or_else(|| rule_of(&Vec::from_iter(words(&name))))
}

/// Whether this name of a rule is only what a Go editor writes by default, or a sign for none.
pub fn states_nothing(name: &str) -> bool {
    ["", "?", "-", "*", "japanese", "chinese"]
        .iter()
        .any(|nothing| nothing.eq_ignore_ascii_case(name.trim()))
}

/// As [`named`], but also takes Gomocup's numbers.
pub fn stated(text: &str) -> Option<Rule> {
    crate::protocol::numbered_rule(text.trim()).or_else(|| named(text.trim()))
}

/// The rule that the title of a game or an event hints at. It may also name the players.
pub fn hinted(title: &str, players: [Option<&str>; 2]) -> Option<Rule> {
    let mut title = title.to_lowercase();
    let is_bare = is_one_word(&title);
    for name in players.into_iter().flatten().map(str::to_lowercase) {
        let is_whole = |&(at, _): &(usize, &str)| {
            !title[..at].ends_with(char::is_alphabetic)
                && !title[at + name.len()..].starts_with(char::is_alphabetic)
        };
        let found = title.match_indices(&name).find(is_whole).map(|(at, _)| at);
        if let Some(at) = found {
            title.replace_range(at..at + name.len(), " ");
        }
    }
    // Servers put the game after the players and a colon, and then whether it is rated.
    let last_part = title.rsplit(':').next().unwrap_or_default();
    let game = RATINGS.iter().find_map(|rating| last_part.trim_end().strip_suffix(rating));
    let game = game.or(is_bare.then_some(&title));
    if let Some(rule) = game.filter(|game| is_one_word(game)).and_then(named) {
        return Some(rule);
    }
    [last_part, &title].into_iter().find_map(|part| {
        let all = Vec::from_iter(words(part));
        let is_clear = |index: usize| {
            let is_qualified = all.get(index + 1).is_some_and(|next| QUALIFIED.contains(next));
            !AMBIGUOUS.contains(&all[index]) || is_qualified
        };
        rule_of(&Vec::from_iter((0..all.len()).filter(|&at| is_clear(at)).map(|at| all[at])))
    })
}

/// Whether this is one word, but for the number of a group, as the names of Gomocup's leagues are.
pub fn is_one_word(name: &str) -> bool {
    words(name).count() == 1
}
