//! One line of a report: a setting, or some moves after a label.

use omok::{Color, Rule, Size};

use super::{Pair, Topic, remark::excerpt};
use crate::records::{Origin, parse_moves};

/// Labels are short. Looking no further keeps the search for their end linear.
const LONGEST_LABEL: usize = 120;

pub(super) enum Line<'a> {
    Rule(&'a str),
    Size(&'a str),
    Moves { label: &'a str, moves: Moves },
    Other,
}

pub(super) enum Moves {
    /// A move string, and how many moves it has.
    Names(String, usize),
    /// `keyed_by_row` says that the text calls its numbers rows and columns.
    Pairs { pairs: Vec<Pair>, keyed_by_row: bool },
}

impl Moves {
    pub fn len(&self) -> usize {
        match self {
            Moves::Names(_, count) => *count,
            Moves::Pairs { pairs, .. } => pairs.len(),
        }
    }
}

pub(super) fn size(text: &str) -> Result<Size, Topic> {
    let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    let size = width.trim().parse().ok().filter(|_| width.trim() == height.trim());
    size.ok_or_else(|| Topic::BadSize(excerpt(text)))
}

pub(super) fn rule(name: &str) -> Result<Rule, Topic> {
    name.parse().map_err(|_| Topic::UnknownRule(excerpt(name)))
}

/// The colour that a label such as `12. White plays` names.
pub(super) fn color(label: &str) -> Option<Color> {
    let mut colors = words(label).filter_map(|word| match word.to_lowercase().as_str() {
        "black" | "b" | "흑" | "흑돌" => Some(Color::Black),
        "white" | "w" | "백" | "백돌" => Some(Color::White),
        _ => None,
    });
    colors.next().filter(|_| colors.next().is_none())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn starts_with_a_name(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, digit, ..] if letter.is_ascii_alphabetic() && digit.is_ascii_digit())
        || text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass"))
            && !text[4..].starts_with("ed")
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str) -> Line<'a> {
        const ENDS: [char; 3] = [':', '=', '：'];
        if let Some((label, value)) = text.split_once(ENDS) {
            let value = value.trim().trim_matches(['"', '\'', ',']);
            let is_number = value.starts_with(|c: char| c.is_ascii_digit());
            match words(label).last().unwrap_or_default().to_lowercase().as_str() {
                "rule" | "rules" | "규칙" | "룰" => return Line::Rule(value),
                "size" | "boardsize" | "크기" => return Line::Size(value),
                "board" if is_number && size(value).is_ok() => return Line::Size(value),
                _ => {}
            }
        }
        let after = |is_end: fn(char) -> bool| {
            let ends = text.char_indices().take(LONGEST_LABEL).filter(move |&(_, c)| is_end(c));
            ends.map(|(at, c)| text.split_at(at + c.len_utf8()))
        };
        // A label's own mark is the best sign of where it ends. No label may swallow a move.
        let splits =
            after(|c| ENDS.contains(&c)).chain([("", text)]).chain(after(char::is_whitespace));
        splits
            .filter(|(label, _)| !holds_a_move(label))
            .find_map(|(label, rest)| {
                let moves = names(rest).or_else(|| pairs(rest))?;
                Some(Line::Moves { label: label.trim(), moves })
            })
            .unwrap_or(Line::Other)
    }
}

/// One word such as `P1:` is a label still.
fn holds_a_move(label: &str) -> bool {
    let is_one_word = !label.contains(char::is_whitespace);
    let has_pair = label
        .split(',')
        .skip(1)
        .any(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let ends_in_a_number = label.ends_with(char::is_whitespace)
        && label.split_whitespace().all(|word| word.parse::<i32>().is_ok());
    has_pair
        || ends_in_a_number
        || !is_one_word && label.split(|c: char| !c.is_alphanumeric()).any(starts_with_a_name)
        || words(label).any(|word| axis(word).is_some())
            && label.trim_end().ends_with(['=', ':'])
            && label.contains(['{', '(', '='])
}

fn names(text: &str) -> Option<Moves> {
    let text = text
        .replace(['[', ']', '(', '\'', '"', '|'], " ")
        .replace(':', ".")
        .replace("->", " ")
        .replace('→', " ");
    let text = text.trim().trim_end_matches(['.', ')']).trim_end();
    if !starts_with_a_name(text) {
        return None;
    }
    let count = parse_moves(text, Size::MAX, Origin::Bottom).ok()?.moves().count();
    Some(Moves::Names(text.to_owned(), count))
}

/// Whether a word names the first number of a [`Pair`], and whether it speaks of rows and columns.
fn axis(word: &str) -> Option<(bool, bool)> {
    match word.to_ascii_lowercase().as_str() {
        "x" => Some((true, false)),
        "y" => Some((false, false)),
        "col" | "column" => Some((true, true)),
        "row" => Some((false, true)),
        _ => None,
    }
}

/// Numbers that brackets, commas or keys group in twos. A flat run of numbers is something else.
fn pairs(text: &str) -> Option<Moves> {
    // Spreadsheets in much of Europe part a row's cells with a semicolon.
    let row = Pair::parse(&text.replace(';', ",")).map(|pair| vec![pair]);
    if let Some(pairs) = row {
        return Some(Moves::Pairs { pairs, keyed_by_row: false });
    }
    let (mut pairs, mut keyed_by_row) = (Vec::new(), false);
    let is_padding = |c: char| c.is_whitespace() || c == ',' || c == '"';
    for group in text.trim_end_matches('.').split(['[', ']', '(', ')', '{', '}', ';']) {
        let group = group.trim_matches(is_padding);
        let parts = Vec::from_iter(
            group.split(|c| is_padding(c) || ":='".contains(c)).filter(|part| !part.is_empty()),
        );
        match parts[..] {
            [] | ["->" | "→"] => {}
            [x, y] if !group.contains([':', '=']) => {
                pairs.push(Pair { x: x.parse().ok()?, y: y.parse().ok()? })
            }
            [first_key, first, second_key, second] if axis(first_key).is_some() => {
                let ((is_x, by_row), (also_x, _)) = (axis(first_key)?, axis(second_key)?);
                let (x, y) = if is_x { (first, second) } else { (second, first) };
                pairs.push(
                    Some(Pair { x: x.parse().ok()?, y: y.parse().ok()? })
                        .filter(|_| is_x != also_x)?,
                );
                keyed_by_row = by_row;
            }
            _ => {
                for word in group.split_whitespace() {
                    pairs.push(Pair::parse(word.trim_end_matches(','))?);
                }
            }
        }
    }
    (!pairs.is_empty()).then_some(Moves::Pairs { pairs, keyed_by_row })
}
