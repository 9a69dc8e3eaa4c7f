//! Boards that are damaged as people damage them are answered rightly or refused, and never wrongly.

use std::collections::BTreeMap;

use fastrand::Rng;
use omok::{Board, Size};
use omok_formats::input::{self, Input, Options, ReadError, Source};

use crate::{board_of, spellings::spellings};

fn read(lines: &[String]) -> Result<Vec<Board>, ReadError> {
    let source = Source::bytes(lines.concat(), "");
    match input::files(source, Options::default()).next().unwrap().input? {
        Input::Boards(boards) => boards.collect(),
        Input::Records { entries } => {
            let boards = entries.map(|entry| {
                Ok(entry.record?.game(omok::Rule::Freestyle, usize::MAX).board().clone())
            });
            boards.collect()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Damage {
    LineMissing,
    LineDoubled,
    LineCutShort,
    StraySymbol,
    SymbolMistyped,
    FileCutShort,
    Title,
    AnswerBelow,
}

impl Damage {
    const ALL: [Damage; 8] = {
        use Damage::*;
        [
            LineMissing,
            LineDoubled,
            LineCutShort,
            StraySymbol,
            SymbolMistyped,
            FileCutShort,
            Title,
            AnswerBelow,
        ]
    };

    /// Returns the line that must be blamed, if the damage is on one.
    fn apply(self, lines: &mut Vec<String>, rng: &mut Rng) -> Option<u64> {
        let index = rng.usize(..lines.len());
        let line = &mut lines[index];
        let (at, symbol) = rng.choice(Vec::from_iter(line.trim_end().char_indices()))?;
        let stray = rng.choice(["7", "q", "$"]).unwrap();
        match self {
            Damage::LineMissing => drop(lines.remove(index)),
            Damage::LineDoubled => lines.insert(index, lines[index].clone()),
            Damage::LineCutShort => line.replace_range(at.., "\n"),
            Damage::StraySymbol => line.insert_str(at, stray),
            Damage::SymbolMistyped => line.replace_range(at..at + symbol.len_utf8(), stray),
            Damage::FileCutShort => {
                line.truncate(at);
                lines.truncate(index + 1);
            }
            Damage::Title => lines.insert(
                0,
                rng.choice(["My board\n", "# 반례 3\n\n", "Test case 2:\n"]).unwrap().into(),
            ),
            Damage::AnswerBelow => lines.push(
                rng.choice(["1\n3 2\n", "\n0\n", "2\n11 10\n", "Answer: 0\n"]).unwrap().into(),
            ),
        }
        matches!(self, Damage::StraySymbol | Damage::SymbolMistyped).then_some(index as u64 + 1)
    }
}

#[test]
fn damaged_boards_are_never_answered_wrongly() {
    let (mut rng, mut wrong, mut refused) = (Rng::with_seed(2615), BTreeMap::new(), 0);
    for (side, count) in [9, 15, 19].into_iter().flat_map(|side| [(side, 1), (side, 2), (side, 5)])
    {
        let size = Size::new(side).unwrap();
        let boards = Vec::from_iter((0..count).map(|number| board_of(&mut rng, size, 17 + number)));
        let spelt = Vec::from_iter(boards.iter().map(spellings));
        for index in 0..spelt[0].len() {
            let text = String::from_iter(spelt.iter().map(|all| &*all[index]));
            let whole = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
            assert_eq!(read(&whole).as_ref(), Ok(&boards), "{text}");
            let is_one_line = spelt[0][index].trim().lines().count() == 1;
            for damage in Damage::ALL {
                let mut lines = whole.clone();
                let line = damage.apply(&mut lines, &mut rng);
                let found = read(&lines);
                refused += usize::from(found.is_err());
                let is_right = match (&found, damage) {
                    // Nothing shows that a whole board is missing, or doubled.
                    (Ok(found), Damage::LineMissing | Damage::LineDoubled) if is_one_line => {
                        found.iter().all(|board| boards.contains(board))
                    }
                    (Ok(found), Damage::LineCutShort)
                        if is_one_line && lines.iter().any(|line| line.len() < 16) =>
                    {
                        found.iter().all(|board| boards.contains(board))
                    }
                    (Ok(found), Damage::FileCutShort) => boards.starts_with(found),
                    (Ok(found), _) => *found == boards,
                    (Err(_), Damage::Title | Damage::AnswerBelow) => text.contains("\"board\""),
                    (Err(error), _) if whole.len() == count * side && text.is_ascii() => {
                        // A row that is spoilt beyond recognition ends the board above it, or precedes it.
                        line.is_none_or(|line| {
                            error.line().is_some_and(|blamed| blamed.abs_diff(line) <= 2)
                                || error.to_string().contains(&format!("from line {}", line + 1))
                        })
                    }
                    (Err(_), _) => true,
                };
                if !is_right {
                    let found = found.map(|boards| boards.len()).map_err(|error| error.to_string());
                    let changed = lines
                        .iter()
                        .position(|line| !whole.contains(line))
                        .map(|at| (at + 1, &lines[at]));
                    let report =
                        format!("{index} {damage:?} of {count}x{side}: {changed:?} {found:?}");
                    wrong.entry((index, damage)).or_insert(report);
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", Vec::from_iter(wrong.into_values()).join("\n"));
    assert!(refused > 3000, "{refused}");
}
