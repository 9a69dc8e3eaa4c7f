use omok::{Color, Recorded};

use crate::lines::words;

/// Text in the place of a result whose meaning is not known.
#[derive(Debug, PartialEq, Eq)]
pub struct Unknown;

/// What is known to name no colour: no result, or "won by a foul" and "other".
const NOTHING: &[&str] =
    &["", "?", "*", "-", "void", "unknown", "none", "unfinished", "抓禁", "其他"];

const BLACK: &[&str] = &["black", "黑", "黒", "흑", "чёрные", "черные", "чёрных", "черных"];
const WHITE: &[&str] = &["white", "白", "백", "белые", "белых"];
const DRAW: &[&str] = &[
    "draw",
    "drawn",
    "tie",
    "jigo",
    "和棋",
    "和局",
    "平局",
    "満局",
    "引き分け",
    "引分",
    "무승부",
    "ничья",
];
const WINS: &[&str] =
    &["win", "wins", "won", "winner", "胜", "勝", "赢", "승", "победа", "выиграли"];
const LOSES: &[&str] = &["loses", "lost", "loss", "负", "負", "패", "проиграли"];
const GIVES_UP: &[&str] = &["resigns", "resigned", "认输", "認輸", "投了", "сдались"];
const NEGATIONS: &[&str] = &["not", "no", "不胜", "未"];

/// The meaning of SGF's `RE`, in its own spelling, as a score or in words.
pub fn meaning(text: &str) -> Result<Option<Recorded>, Unknown> {
    let win = |color| Ok(Some(Recorded::Win(color)));
    // The commonest, before anything is allocated.
    match text {
        "B+" | "B+R" | "黑胜" | "先手胜" => return win(Color::Black),
        "W+" | "W+R" | "白胜" | "后手胜" => return win(Color::White),
        "0" | "和棋" => return Ok(Some(Recorded::Draw)),
        _ => {}
    }
    let text = text.trim().to_lowercase();
    let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
    match (&*winner.replace(' ', "").replace([':', '–'], "-"), how.trim()) {
        (_, "draw") | ("0" | "=" | "1/2-1/2" | "½-½" | "0.5-0.5" | "和", "") => {
            Ok(Some(Recorded::Draw))
        }
        ("b" | "black", _) | ("1-0", "") => win(Color::Black),
        ("w" | "white", _) | ("0-1", "") => win(Color::White),
        _ if NOTHING.contains(&&*text) => Ok(None),
        _ => in_words(&text).map(Some).ok_or(Unknown),
    }
}

/// A draw, or one colour and what became of it.
fn in_words(text: &str) -> Option<Recorded> {
    // Chinese, Japanese and Korean words are not set apart.
    let has = |list: &[&str]| {
        list.iter().any(|&own| {
            if own >= "\u{3000}" { text.contains(own) } else { words(text).any(|word| word == own) }
        })
    };
    let color = match (has(BLACK), has(WHITE)) {
        _ if has(NEGATIONS) => return None,
        _ if has(DRAW) => return Some(Recorded::Draw),
        (true, false) => Color::Black,
        (false, true) => Color::White,
        (true, true) | (false, false) => return None,
    };
    match (has(WINS), has(LOSES)) {
        (true, false) => Some(Recorded::Win(color)),
        (false, loses) if loses || has(GIVES_UP) => Some(Recorded::Win(!color)),
        _ => None,
    }
}
