//! Openings from Gomocup's offsets, from c-gomoku-cli's move strings or from any record.

use omok::{Color, Game, Language, Point, Record, Rule, Size, Step};
use omok_formats::{
    input::{self, Form, Input, Options, Source},
    records::{Entry, Origin, Text},
    text::decode,
};

use crate::error::{Error, Hint, Message, quoted};

pub const SIZE_LIMIT: usize = 64 << 20;

/// What every opening must suit.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub rule: Rule,
    pub size: Size,
    /// Later moves are left out.
    pub moves: Option<usize>,
    pub origin: Option<Origin>,
}

pub fn read(
    bytes: Vec<u8>,
    name: &str,
    terms: Terms,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Vec<Point>>, Error> {
    if bytes.len() > SIZE_LIMIT {
        return Err(Error::new("a file of openings may have 64 MiB at most"));
    }
    // These two also list numbers, one stone a line, so only their names or headers tell.
    let is_numbered = [".psq", ".rec"].iter().any(|end| name.to_lowercase().ends_with(end));
    let text = (!is_numbered).then(|| decode(&bytes).text).filter(|text| !text.contains('\0'));
    let list = if let Some(text) =
        text.filter(|text| !text.contains("Piskvorky ") && are_offsets(text))
    {
        let opening = |(number, line)| {
            offsets(line, terms).map_err(|error| error.at(format_args!("line {number}")))
        };
        let list: Vec<_> = lines(&text).map(opening).collect::<Result<_, _>>()?;
        let middle = terms.size.get() / 2;
        let is_far = |point: &Point| point.row.min(point.col) >= middle + middle / 2;
        if !list.is_empty() && list.iter().flatten().all(is_far) {
            return Err(Error::new(
                "every stone is near the bottom right corner, as if the numbers were coordinates; as \
                 offsets, the centre is 0,0. If that corner is meant, write the openings as moves",
            ));
        }
        list
    } else {
        games(bytes, name, terms, warnings)?
    };
    if list.is_empty() { Err(Error::new("it holds no opening")) } else { Ok(list) }
}

/// What may stand between numbers, as people and spreadsheets write them.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"'()[]，\u{feff}\u{200b}\x1a".contains(c)
}

/// The lines that hold something, without comments and Markdown's fences, and their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    const SPREADSHEET_ERRORS: [&str; 6] = ["REF!", "N/A", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
    let end = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.split(end).map(|line| match line.split_once('#') {
        Some((start, rest)) if !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error)) => {
            start
        }
        _ => line,
    });
    (1..).zip(lines).filter(|(_, line)| !line.chars().all(is_separator) && !line.starts_with("```"))
}

fn numbers(line: &str) -> impl Iterator<Item = Option<f64>> {
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| word.replace('−', "-").parse().ok())
}

/// Whether at least half of the lines are only numbers.
fn are_offsets(text: &str) -> bool {
    let numeric = lines(text).filter(|(_, line)| numbers(line).all(|number| number.is_some()));
    2 * numeric.count() >= lines(text).count()
}

/// Whether a cell is empty or, like `(2)`, may be a negative number.
fn has_doubtful_cell(line: &str) -> bool {
    let is_bracketed =
        |part: &str| part.split_once(')').is_some_and(|(inside, _)| numbers(inside).count() < 2);
    let mut cells = line.trim_end_matches(is_separator).split([',', ';']);
    cells.any(|cell| cell.chars().all(is_separator)) || line.split('(').skip(1).any(is_bracketed)
}

fn offsets(line: &str, terms: Terms) -> Result<Vec<Point>, Error> {
    let refusal = || {
        Error::new(format!("{} is not pairs of offsets, such as 0,0, 1,-1", quoted(line.trim())))
    };
    let whole = |number: Option<f64>| number.filter(|&number| f64::from(number as i16) == number);
    let numbers = numbers(line).map(|number| whole(number).map(|number| number as i16));
    let numbers = numbers
        .collect::<Option<Vec<_>>>()
        .filter(|_| !has_doubtful_cell(line))
        .ok_or_else(refusal)?;
    let (pairs, []) = numbers.as_chunks() else { return Err(refusal()) };
    let place =
        |offset: i16| u8::try_from(i32::from(offset) + i32::from(terms.size.get() / 2)).ok();
    let stones = pairs.iter().map(|&[x, y]| {
        let point = place(y).zip(place(x)).map(|(row, col)| Point::new(row, col));
        point.filter(|&point| terms.size.contains(point)).ok_or_else(|| {
            let size = terms.size;
            Error::hinted(
                format!("the offset {x},{y} from the centre is off a {size}x{size} board"),
                Hint::Size,
            )
        })
    });
    replay(stones, terms)
}

fn games(
    bytes: Vec<u8>,
    name: &str,
    terms: Terms,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Vec<Point>>, Error> {
    const SHOWN_WARNINGS: usize = 10;
    let (size, origin) = (Some(terms.size), terms.origin.unwrap_or(Origin::Top));
    let mut options = Options { size, origin, rule: Some(terms.rule), ..Options::default() };
    let read = |options| input::files(Source::bytes(&bytes[..], name), options);
    // Short lines of moves are an opening each, and not one score sheet.
    let is_typed = |file: input::File| match file.input {
        Ok(Input::Records { entries }) => entries.form().is_typed(),
        other => other.is_err_and(|error| {
            error.setting() == Some(input::Setting::Form) && error.kind() != input::ErrorKind::Other
        }),
    };
    if read(options).next().is_some_and(is_typed) {
        options.form = Some(Form::Moves);
        if terms.origin.is_none() {
            let doubt = format!("{name}: rows are counted from the top, as c-gomoku-cli does");
            warnings.push(Message::hinted(doubt, Hint::Origin, ""));
        }
    }
    let opening = |entry: Entry| {
        let entry = entry.relying_on(Text::None);
        let said = entry
            .warnings
            .iter()
            .map(|warning| format!("{name}: {}", warning.reason(Language::English)));
        warnings
            .extend(said.map(Message::from).take(SHOWN_WARNINGS.saturating_sub(warnings.len())));
        let record = entry.record.map_err(|error| Error::new(error.reason(Language::English)))?;
        stones_of(&record, terms).map_err(|error| error.at(format_args!("opening {}", entry.game)))
    };
    read(options).entries().map(opening).collect()
}

fn stones_of(record: &Record, terms: Terms) -> Result<Vec<Point>, Error> {
    if record.size() != terms.size {
        let (own, size) = (record.size(), terms.size);
        return Err(Error::hinted(
            format!("its board is {own}x{own}, and the match's {size}x{size}"),
            Hint::Size,
        ));
    }
    let out_of_turn =
        || Error::new("the protocol needs stones that alternate, Black first, with no pass");
    // Set-up stones have no order, so they are dealt out in turn.
    let start = record.game(terms.rule, 0);
    let mut dealt = Color::ALL.map(|color| start.board().stones(color).iter());
    let set_up = (0..start.board().occupied().len())
        .map(|index| dealt[index % 2].next().ok_or_else(out_of_turn));
    let set_up = set_up.collect::<Result<Vec<_>, _>>()?;
    let mut later = record.main_line().skip_while(|node| node.played().is_none());
    if later.any(|node| node.setup().next().is_some()) {
        return Err(Error::new("it sets up stones after a move"));
    }
    let turns = Color::ALL.into_iter().cycle().skip(set_up.len());
    let played = record.moves().zip(turns).map(|((color, step), turn)| match step {
        Step::Place(point) if color == turn => Ok(point),
        Step::Place(_) | Step::Pass => Err(out_of_turn()),
        Step::Malformed(text) => {
            Err(Error::hinted(format!("{} is no point of the board", quoted(text)), Hint::Size))
        }
    });
    replay(set_up.into_iter().map(Ok).chain(played), terms)
}

fn replay(
    stones: impl Iterator<Item = Result<Point, Error>>,
    terms: Terms,
) -> Result<Vec<Point>, Error> {
    let (mut game, mut points) = (Game::new(terms.rule, terms.size), Vec::new());
    for point in stones.take(terms.moves.unwrap_or(usize::MAX)) {
        let (point, number) = (point?, points.len() + 1);
        let refusal = match game.play(point) {
            Ok(None) => {
                points.push(point);
                continue;
            }
            Ok(Some(_)) => Error::hinted("it ends the game", Hint::OpeningMoves),
            Err(error) => Error::new(error),
        };
        return Err(refusal.at(format_args!("move {number}")));
    }
    Ok(points)
}
