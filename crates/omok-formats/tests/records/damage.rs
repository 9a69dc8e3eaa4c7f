//! Games with known results, written in every form and damaged as people damage them. Whole ones are
//! read rightly, and damaged ones rightly or not at all.

use std::collections::BTreeMap;

use fastrand::Rng;
use omok::{Color, Game, Point, Record, Rule, Size, Step};
use omok_formats::{
    input::{self, Input, Options, ReadError, Source},
    records::{self, Origin, OutputFormat},
};

const SIZE: Size = Size::FIFTEEN;

/// Random moves near the centre, up to a five.
fn random_game(rng: &mut Rng) -> Vec<Point> {
    loop {
        let mut points = Vec::from_iter((0..64).map(|at| Point::new(3 + at / 8, 3 + at % 8)));
        rng.shuffle(&mut points);
        let mut game = Game::new(Rule::Freestyle, SIZE);
        let ends = |&point: &Point| game.play(point).is_ok() && game.outcome().is_some();
        if let Some(last) = points.iter().position(ends) {
            return points[..=last].to_vec();
        }
    }
}

/// How much a form shows of a move that is missing.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    None,
    /// Numbers or colours run in sequence, so only the end can be lost unseen.
    Sequence,
}

/// The name of the file, its text, and what it checks.
fn spellings(game: &[Point]) -> Vec<(&'static str, String, Check)> {
    let spell = |pattern: &str, index: usize| {
        let Point { row, col } = game[index];
        let name = game[index].notation(SIZE).to_string();
        [
            ("{n}", (index + 1).to_string()),
            ("{name}", name.clone()),
            ("{NAME}", name.to_uppercase()),
            ("{x}", col.to_string()),
            ("{y}", row.to_string()),
            ("{color}", ["Black", "White"][index % 2].into()),
            ("{색}", ["흑", "백"][index % 2].into()),
            ("{B}", ["B", "W"][index % 2].into()),
            ("{COL}", name[..1].to_uppercase()),
            ("{row}", name[1..].into()),
        ]
        .iter()
        .fold(pattern.to_owned(), |text, (key, value)| text.replace(key, value))
    };
    let each = |pattern: &str| Vec::from_iter((0..game.len()).map(|index| spell(pattern, index)));
    let line = |before: &str, pattern, between, after: &str| {
        format!("{before}{}{after}\n", each(pattern).join(between))
    };
    let rounds = |number: &str, between: &str, ending: &str| {
        let round = |(index, moves): (usize, &[String])| {
            number.replace('#', &(index + 1).to_string()) + &moves.join(between)
        };
        Vec::from_iter(each("{name}").chunks(2).enumerate().map(round)).join(ending) + "\n"
    };
    let mut record = Record::new(SIZE);
    game.iter()
        .zip(Color::ALL.into_iter().cycle())
        .for_each(|(&point, color)| record.push(color, Step::Place(point)));
    let written = |format| records::write(&record, format, Origin::Bottom).text;
    let bdt = String::from_iter(
        game.iter().map(|point| format!("{:X}{:X}", point.col + 1, 15 - point.row)),
    );
    let sav = String::from_iter(game.iter().map(|point| format!("{} {}\n", point.row, point.col)));
    vec![
        ("", line("", "{name}", "", ""), Check::None),
        ("", line("", "{NAME}", " ", ""), Check::None),
        ("", line("", "{name}", "_", ""), Check::None),
        ("", line("Position: ", "{name}", ", ", ""), Check::None),
        ("", line("", "{name}", "\n", ""), Check::None),
        ("", line("", "{n}. {name}", "\n", ""), Check::Sequence),
        ("", line("", "{n} {NAME}", "\n", ""), Check::Sequence),
        ("", line("", "{n}. {name}", " ", ""), Check::Sequence),
        ("", line("", "{color} {name}", "\n", ""), Check::Sequence),
        ("", line("", "{n}수 {색}: {NAME}", "\n", ""), Check::Sequence),
        ("", rounds("", " ", "\n"), Check::None),
        ("", rounds("", "\t", "\n"), Check::None),
        ("", rounds("#. ", " ", "\n"), Check::Sequence),
        ("", rounds("#.", " ", " "), Check::Sequence),
        ("", format!("Black: alpha\nWhite: beta\n{}", rounds("# ", "! ", "\n")), Check::Sequence),
        ("", format!("No,Black,White\n{}", rounds("#,", ",", "\n")), Check::Sequence),
        ("", line("", "{x},{y}", "\n", ""), Check::None),
        ("", line("", "{x},{y}", " ", ""), Check::None),
        ("", line("", "{n}: ({x}, {y})", "\n", ""), Check::Sequence),
        ("", line("START 15\nBEGIN\n", "TURN {x},{y}", "\n", "\nEND"), Check::None),
        ("", line("https://example.com/#/", "{name}", "", ""), Check::None),
        ("", line("https://example.com/?pos=", "{name}", "", ""), Check::None),
        ("", line("[", "[{x}, {y}]", ", ", "]"), Check::None),
        ("", line("{\"moves\": [\n", "  \"{name}\"", ",\n", "\n]}"), Check::None),
        (
            "",
            line("[\n", "{\"x\": {x}, \"y\": {y}, \"color\": \"{color}\"}", ",\n", "\n]"),
            Check::Sequence,
        ),
        ("", line("black,white,moves\nalpha,beta,", "{name}", " ", ""), Check::None),
        (
            "",
            line("{[C5][alpha][beta][][2020.01.01][event];", "{B}({COL},{row})", ";", "}"),
            Check::Sequence,
        ),
        (
            "",
            format!("[GameType \"61,15\"]\n\n{} *\n", rounds("#. ", " ", " ").trim()),
            Check::Sequence,
        ),
        ("", format!("1,a=[alpha,beta,?,{bdt},,]\n"), Check::None),
        (
            "",
            line(
                "<database><games><game><move>",
                "{name}",
                " ",
                "</move></game></games></database>",
            ),
            Check::None,
        ),
        ("a.rec", line("alpha\nbeta\n", "{x},{y},0", "\n", ""), Check::None),
        ("a.sav", format!("15\n15\n{}\n{sav}", game.len()), Check::Sequence),
        ("", written(OutputFormat::Sgf), Check::Sequence),
        ("", written(OutputFormat::Psq), Check::None),
        ("", written(OutputFormat::JsonLines), Check::None),
    ]
}

/// The moves of each game, as `judge` would take them.
fn read(name: &str, text: &str) -> Result<Vec<Vec<Point>>, ReadError> {
    let options = Options { rule: Some(Rule::Freestyle), ..Options::default() };
    let entries = match input::files(Source::bytes(text, name), options).next().unwrap().input? {
        Input::Records { entries } => entries,
        Input::Boards(boards) => return boards.map(|board| board.map(|_| Vec::new())).collect(),
    };
    let moves = |entry: records::Entry| {
        let record = entry.record.clone()?;
        entry.impossible(&record.audit(None)).map_or(Ok(()), Err)?;
        let point = |(_, step)| if let Step::Place(point) = step { Some(point) } else { None };
        Ok(record.moves().filter_map(point).collect())
    };
    entries.map(moves).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Damage {
    LineMissing,
    LineDoubled,
    LineCutShort,
    StraySymbol,
    Title,
    AnswerBelow,
    TwoJoined,
}

#[test]
fn damaged_games_are_never_answered_wrongly() {
    use Damage::*;
    let (mut rng, mut wrong, mut refused) = (Rng::with_seed(705), BTreeMap::new(), 0);
    for _ in 0..25 {
        let [game, other] = [(); 2].map(|()| random_game(&mut rng));
        for (index, ((name, text, check), (_, second, _))) in
            spellings(&game).into_iter().zip(spellings(&other)).enumerate()
        {
            assert_eq!(read(name, &text), Ok(vec![game.clone()]), "{text}");
            for damage in
                [LineMissing, LineDoubled, LineCutShort, StraySymbol, Title, AnswerBelow, TwoJoined]
            {
                let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
                let line = rng.usize(..lines.len());
                let at = rng.choice(Vec::from_iter(lines[line].char_indices())).unwrap().0;
                match damage {
                    LineMissing => drop(lines.remove(line)),
                    LineDoubled => lines.insert(line, lines[line].clone()),
                    LineCutShort => lines[line].replace_range(at.., "\n"),
                    StraySymbol => lines[line].insert(at, rng.choice(['$', '%', '/']).unwrap()),
                    Title => lines
                        .insert(0, rng.choice(["Club night\n", "# 3번 대국\n\n"]).unwrap().into()),
                    AnswerBelow => {
                        lines.push(rng.choice(["1\n8 8\n", "0\n", "Black wins\n"]).unwrap().into())
                    }
                    TwoJoined => lines.push(rng.choice(["", "\n"]).unwrap().to_owned() + &second),
                }
                let found = read(name, &lines.concat());
                refused += usize::from(found.is_err());
                let is_right = match (found.as_deref(), damage) {
                    (Ok(found), TwoJoined) => found == [game.clone(), other.clone()],
                    (Ok(found), LineDoubled) => {
                        found.iter().all(|found| *found == game)
                            || line == 0 && found.last() == Some(&game)
                    }
                    (Ok([found]), _) if *found == game => true,
                    // What is left is a whole game in that form, but for a row of `11` that became `1`.
                    (Ok([found]), LineMissing | LineCutShort) => {
                        let changed = found.iter().filter(|point| !game.contains(point)).count();
                        let same =
                            found.iter().zip(&game).filter(|(found, own)| found == own).count();
                        changed <= usize::from(damage == LineCutShort)
                            && (check == Check::None || same + changed == found.len())
                    }
                    (Ok(_), _) => false,
                    (Err(error), StraySymbol) if index < 20 && lines.len() > 9 => {
                        error.line() == Some(line as u64 + 1)
                    }
                    (Err(_), _) => damage != Title || !name.is_empty(),
                };
                if !is_right {
                    let found = found.map(|games| Vec::from_iter(games.iter().map(Vec::len)));
                    let report = format!(
                        "{index} {damage:?} of {} at {}: {:?} {:?}",
                        game.len(),
                        line + 1,
                        found.map_err(|error| error.to_string()),
                        lines.get(line)
                    );
                    wrong.entry((index, damage)).or_insert(report);
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", Vec::from_iter(wrong.into_values()).join("\n"));
    assert!(refused > 2000, "{refused}");
}
