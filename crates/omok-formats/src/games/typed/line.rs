//! What one typed line is.

use omok::Recorded;

use super::{
    link::Link,
    tokens::{self, Spot, Token, Word},
};
use crate::{
    cause::excerpt,
    games::{facts::Key, vocabulary::results},
    lines,
};

/// Stands for a game without moves, since a blank line is no game.
pub const NO_MOVES: &str = "-";

/// Labels that say that their line is a whole game.
const GAME_LABELS: [&str; 8] =
    ["game", "position", "pos", "moves", "opening", "수순", "기보", "대국"];

#[derive(Clone, Debug)]
pub enum Line {
    Blank,
    /// With its first word.
    Comment(String),
    Title(String),
    Fact(Key, String),
    Score(Recorded),
    Link(Link),
    Moves(Moves),
    /// Quoted.
    Unknown(String),
}

#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// Its letters, in lower case.
    pub label: String,
    pub words: Vec<Word>,
    /// The first word that is none of the others, quoted.
    pub stranger: Option<String>,
    /// Whether it is plainly a whole game: its points are joined, or it has brackets or such a label.
    pub is_closed: bool,
    /// The spreadsheet's column that its first move is in.
    pub column: usize,
}

impl Moves {
    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone {
        self.words
            .iter()
            .filter_map(|word| if let Word::Move(spot) = word { Some(*spot) } else { None })
    }

    pub fn has_pairs(&self) -> bool {
        matches!(self.spots().next(), Some(Spot::Pair { .. }))
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.words
            .iter()
            .filter_map(|word| if let Word::Number(number) = word { Some(*number) } else { None })
    }

    /// The number before its first move.
    pub fn number(&self) -> Option<u32> {
        self.words
            .iter()
            .take_while(|word| !matches!(word, Word::Move(_)))
            .find_map(|word| if let Word::Number(number) = word { Some(*number) } else { None })
    }

    /// `None` unless a move comes before any word that is not understood.
    pub fn read(text: &str) -> Option<Moves> {
        let is_noise = |token: &Token<'_>| {
            token.word == Word::Other
                && ["move", "plays"].iter().any(|noise| noise.eq_ignore_ascii_case(token.text))
        };
        let tokens = Vec::from_iter(tokens::tokens(text).filter(|token| !is_noise(token)));
        let is_move = |word: &Word| matches!(word, Word::Move(_));
        let named = Vec::from_iter(tokens.iter().map(|token| token.word));
        let words = if named.iter().any(is_move) { named } else { tokens::pair_up(&tokens)? };
        let first = words
            .iter()
            .position(is_move)
            .filter(|&first| !words[..first].contains(&Word::Other))?;
        let is_joined = |pair: &[Token<'_>]| {
            is_move(&pair[0].word) && is_move(&pair[1].word) && pair[1].gap.is_empty()
        };
        Some(Moves {
            label: String::new(),
            stranger: tokens
                .iter()
                .find(|token| token.word == Word::Other)
                .map(|token| excerpt(token.text)),
            is_closed: tokens.windows(2).any(is_joined)
                || text.trim_end().ends_with(" *") && words.len() == 1
                || text.trim().starts_with('[') && text.trim().ends_with(']') && words.len() > 2,
            column: tokens
                .iter()
                .take(first + 1)
                .map(|token| token.gap.matches([',', ';', '\t', '|']).count())
                .sum(),
            words,
        })
    }
}

impl Line {
    pub fn read(line: &str) -> Line {
        let text = line.trim_matches(|c: char| c.is_whitespace() || "\x1a\u{feff}".contains(c));
        let first_word = || lines::words(text).next().unwrap_or_default().to_lowercase();
        let is_number = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
        if let Some(link) = Link::find(text).filter(|_| !text.starts_with("# ")) {
            return Line::Link(link);
        } else if lines::is_comment(text) && !text.strip_prefix('#').is_some_and(is_number) {
            return if text.starts_with('`') { Line::Blank } else { Line::Comment(first_word()) };
        } else if text == NO_MOVES {
            return Line::Moves(Moves { is_closed: true, ..Moves::default() });
        }
        let code = [" # ", "\t# ", " //"]
            .iter()
            .filter_map(|mark| line.find(mark))
            .min()
            .map_or(line, |at| &line[..at]);
        match tokens::tokens(code).take(2).collect::<Vec<_>>()[..] {
            [] => return Line::Blank,
            [Token { word: Word::Score(recorded), .. }] => return Line::Score(recorded),
            _ => {}
        }
        let labelled = code
            .split_once([':', '=', '：'])
            .filter(|(label, _)| label.contains(char::is_alphabetic));
        let fact =
            labelled.and_then(|(label, value)| Some((Key::named(label.trim())?, value.trim())));
        let moves = match fact {
            Some((key, value))
                if !matches!(key, Key::Player(_)) && (key != Key::Size || is_number(value)) =>
            {
                return Line::Fact(key, value.to_owned());
            }
            _ => Moves::read(code)
                .or_else(|| labelled.and_then(|(label, rest)| after_label(label, rest))),
        };
        match (moves, fact) {
            (Some(moves), Some((key, name))) if moves.stranger.is_some() => {
                Line::Fact(key, name.to_owned())
            }
            (Some(moves), _) => Line::Moves(moves),
            (None, Some((key, name))) if name.len() > 2 || !name.is_ascii() => {
                Line::Fact(key, name.to_owned())
            }
            (None, _) if tokens::color(text).is_some() => Line::Unknown(excerpt(text)),
            (None, _)
                if lines::is_title(text) || ["x,y", "y,x"].contains(&&*text.to_lowercase()) =>
            {
                match results::meaning(text) {
                    Ok(Some(recorded)) => Line::Score(recorded),
                    _ => Line::Title(first_word()),
                }
            }
            (None, _) => Line::Unknown(excerpt(text)),
        }
    }
}

fn after_label(label: &str, rest: &str) -> Option<Moves> {
    let mut moves = Moves::read(rest).filter(|_| !label.contains(['(', '[', '{', '/']))?;
    moves.label = label.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let is_game = GAME_LABELS.iter().any(|own| moves.label.contains(own));
    // As in `Turn 3: h8`.
    let number = label
        .rsplit(|c: char| !c.is_ascii_digit())
        .find(|digits| !digits.is_empty())
        .and_then(|digits| digits.parse().ok());
    if let Some(number) = number.filter(|_| !is_game && moves.number().is_none()) {
        moves.words.insert(0, Word::Number(number));
    }
    moves.is_closed |= is_game;
    Some(moves)
}
