//! Gives the symbols of a board their meanings, or says why they have none.

use omok::Size;

use super::symbol::{Kind, Lexicon, Symbol};
use crate::{
    cause::{BoardCause, excerpt},
    options::Stones,
};

/// What omok's own diagrams put on empty points.
const OWN_MARKS: &str = "+#?*!$@~";

/// What the boards of one file have shown.
#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// Those of a legend, and those that took the meaning that was left.
    learnt: Vec<(Symbol, Kind)>,
    /// Signs of star points.
    stars: Vec<Symbol>,
    /// Stones whose colour is no longer in doubt.
    settled: Vec<Symbol>,
}

/// One symbol of a board.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    /// As it is first written, and where.
    pub symbol: Symbol,
    first: usize,
    count: usize,
    /// `Black`, `White`, `Empty` or none yet.
    pub meaning: Option<Kind>,
}

pub enum Refusal {
    /// The cell at this index is no stone and no empty point.
    Cell(usize),
    Doubt(BoardCause),
}

impl Alphabet {
    pub fn take_legend(&mut self, legend: &[(Symbol, Kind)]) {
        for &(symbol, meaning) in legend {
            self.learnt.retain(|&(other, _)| other != symbol.to_lowercase());
            self.learnt.push((symbol.to_lowercase(), meaning));
            self.settled.extend(Some(symbol).filter(|symbol| !self.settled.contains(symbol)));
        }
    }

    pub fn is_star(&self, sign: u8) -> bool {
        self.stars.contains(&Symbol::of(sign.into()))
    }

    /// Whether no later board with these symbols can raise a doubt.
    pub fn is_settled(&self, seen: &[Seen], lexicon: &Lexicon) -> bool {
        let mut stones = seen.iter().filter(|seen| seen.meaning != Some(Kind::Empty));
        lexicon.has_given()
            || stones.clone().all(|stone| matches!(stone.symbol.number(), Some(1 | 2)))
            || stones.any(|stone| self.settled.contains(&stone.symbol))
    }

    /// Appends the value of each cell. `is_own` says that the board is laid out as omok's diagrams are.
    pub fn read(
        &mut self,
        (symbols, size): (&[Symbol], Size),
        is_own: bool,
        lexicon: &Lexicon,
        cells: &mut Vec<u8>,
    ) -> Result<Vec<Seen>, Refusal> {
        let (mut seen, indices) = tally(symbols, lexicon);
        for one in &mut seen {
            one.meaning = self.meaning(one.symbol, lexicon);
        }
        if !number_stones(&mut seen, lexicon) {
            self.keep_one_empty(&mut seen, (&indices, size), is_own, lexicon)?;
            keep_one_spelling(&mut seen, size)?;
            self.give_what_is_left(&mut seen, size, lexicon)?;
            self.check_stones(&seen, size, lexicon)?;
        }
        let value = |seen: &Seen| {
            u8::from(seen.meaning == Some(Kind::Black))
                + 2 * u8::from(seen.meaning == Some(Kind::White))
        };
        let values = Vec::from_iter(seen.iter().map(value));
        cells.extend(indices.iter().map(|&index| values[usize::from(index)]));
        Ok(seen)
    }

    fn meaning(&self, symbol: Symbol, lexicon: &Lexicon) -> Option<Kind> {
        let learnt = self.learnt.iter().find(|(other, _)| *other == symbol.to_lowercase());
        lexicon.given(symbol).or(match learnt.map_or(symbol.familiar_kind(), |&(_, kind)| kind) {
            Kind::Empty | Kind::Filler | Kind::Blank => Some(Kind::Empty),
            kind @ (Kind::Black | Kind::White) if !lexicon.has_given() => Some(kind),
            _ => None,
        })
    }

    /// A second sign of an empty point must be a dot, a star point or one of omok's marks. Otherwise it
    /// has lost its familiar meaning.
    fn keep_one_empty(
        &mut self,
        seen: &mut [Seen],
        (indices, size): (&[u16], Size),
        is_own: bool,
        lexicon: &Lexicon,
    ) -> Result<(), Refusal> {
        let Some(usual) = commonest(seen, Kind::Empty) else { return Ok(()) };
        for index in (0..seen.len()).filter(|&index| index != usual) {
            let Seen { symbol, meaning, .. } = seen[index];
            let is_mark = || {
                symbol.char().is_some_and(|c| OWN_MARKS.contains(c))
                    && lexicon.given(symbol).is_none()
            };
            if is_own && (is_mark() || symbol == Symbol::of('.')) || self.stars.contains(&symbol) {
                seen[index].meaning = Some(Kind::Empty);
            } else if meaning != Some(Kind::Empty) {
                continue;
            } else if let Some(zero) =
                [usual, index].into_iter().find(|&at| seen[at].symbol == Symbol::of('0'))
            {
                return Err(zero_or_slip(seen, index, zero));
            } else if are_star_points(indices, size, [index, usual].map(|index| index as u16)) {
                self.stars.push(symbol);
            } else if lexicon.kind(symbol) != Kind::Empty {
                seen[index].meaning = None;
            }
        }
        Ok(())
    }

    fn give_what_is_left(
        &mut self,
        seen: &mut [Seen],
        size: Size,
        lexicon: &Lexicon,
    ) -> Result<(), Refusal> {
        let unknown = || (0..seen.len()).filter(|&index| seen[index].meaning.is_none());
        let Some(index) = unknown().min_by_key(|&index| seen[index].count) else { return Ok(()) };
        let Seen { symbol, count, first, .. } = seen[index];
        let is_left =
            |kind| commonest(seen, kind).is_none() && (kind == Kind::Empty || !lexicon.has_given());
        let meaning = match [Kind::Empty, Kind::Black, Kind::White].map(is_left) {
            _ if unknown().count() > 1
                || matches!(symbol, Symbol::BLANK | Symbol::WORD)
                || symbol == Symbol::of('\u{fffd}') =>
            {
                None
            }
            [true, false, false] => (count > 1).then_some(Kind::Empty),
            [true, ..] => (2 * count > size.area()).then_some(Kind::Empty),
            [false, true, false] => Some(Kind::Black),
            [false, false, true] => Some(Kind::White),
            [false, ..] => None,
        };
        let meaning = meaning.ok_or(Refusal::Cell(first))?;
        seen[index].meaning = Some(meaning);
        if symbol.familiar_kind() != Kind::Filler && self.learnt.len() < 64 {
            self.learnt.push((symbol.to_lowercase(), meaning));
        }
        Ok(())
    }

    /// Refuses stones that contradict the meanings of their symbols.
    fn check_stones(
        &mut self,
        seen: &[Seen],
        size: Size,
        lexicon: &Lexicon,
    ) -> Result<(), Refusal> {
        let [black, white, empty] =
            [Kind::Black, Kind::White, Kind::Empty].map(|kind| Some(seen[commonest(seen, kind)?]));
        let is_slip = |(stone, rival): (Option<Seen>, Option<Seen>)| {
            let (stone, rival) = (stone?, rival?);
            let is_odd = stone.symbol.familiar_kind() != stone.meaning?
                || stone.symbol.is_numeric() != rival.symbol.is_numeric();
            let is_alone = stone.count == 1 && (rival.count > 2 || rival.symbol.is_numeric());
            let is_known = lexicon.has_given()
                || self.settled.contains(&stone.symbol)
                || matches!(stone.symbol.number(), Some(1 | 2));
            (is_odd && is_alone && !is_known).then_some(stone.first)
        };
        if let Some(first) = [(black, white), (white, black)].into_iter().find_map(is_slip) {
            return Err(Refusal::Cell(first));
        } else if self.is_settled(seen, lexicon) {
            return Ok(());
        }
        let count = |stone: Option<Seen>| stone.map_or(0, |stone| stone.count);
        let crowd = [black, white].into_iter().flatten().find(|stone| {
            2 * stone.count > size.area() + 1 && !matches!(stone.symbol.number(), Some(1 | 2))
        });
        if let Some(crowd) = crowd {
            let rival =
                [black, white].into_iter().flatten().find(|stone| stone.symbol != crowd.symbol);
            let other = empty
                .zip(rival)
                .and_then(|(empty, rival)| stones(&[empty.symbol, rival.symbol, crowd.symbol]));
            return Err(Refusal::Doubt(BoardCause::Crowd { symbol: quoted(crowd.symbol), other }));
        }
        let usual_rival = white.and_then(|white| match white.symbol {
            Symbol::MINUS_ONE => Some(Symbol::of('1')),
            symbol => [('O', 'X'), ('o', 'x')]
                .into_iter()
                .find(|&(o, _)| symbol == Symbol::of(o))
                .map(|(_, x)| Symbol::of(x)),
        });
        if let Some((white, rival)) =
            white.zip(usual_rival).filter(|_| count(white) == count(black) + 1)
        {
            let rival = black.map_or(rival, |black| black.symbol);
            let other = stones(&[white.symbol, rival]);
            return Err(Refusal::Doubt(BoardCause::Ahead {
                white: quoted(white.symbol),
                black: quoted(rival),
                other,
            }));
        }
        // As many of each could be either way round.
        if count(black) != count(white) {
            self.settled.extend([black, white].into_iter().flatten().map(|stone| stone.symbol));
        }
        Ok(())
    }
}

/// The board's symbols, and for each cell the index of its own among them.
fn tally(symbols: &[Symbol], lexicon: &Lexicon) -> (Vec<Seen>, Vec<u16>) {
    let (mut seen, mut known) = (Vec::<Seen>::with_capacity(4), [None; 256]);
    let index_of = |(first, &symbol): (usize, &Symbol)| match known[symbol.slot()] {
        Some((same, index)) if same == symbol => index,
        _ => {
            let found =
                seen.iter().position(|other| lexicon.fold(other.symbol) == lexicon.fold(symbol));
            let index = found.unwrap_or(seen.len()) as u16;
            seen.extend(found.is_none().then_some(Seen { symbol, first, count: 0, meaning: None }));
            known[symbol.slot()] = Some((symbol, index));
            index
        }
    };
    let indices = Vec::from_iter(symbols.iter().enumerate().map(index_of));
    for (own, one) in (0..).zip(&mut seen) {
        one.count = indices.iter().map(|&index| u16::from(index == own)).sum::<u16>().into();
    }
    (seen, indices)
}

fn commonest(seen: &[Seen], meaning: Kind) -> Option<usize> {
    (0..seen.len())
        .filter(|&index| seen[index].meaning == Some(meaning))
        .max_by_key(|&index| seen[index].count)
}

/// Stones that are numbered 1, 2, 3 and so on, once each, are the moves of a game.
fn number_stones(seen: &mut [Seen], lexicon: &Lexicon) -> bool {
    let stones = seen.iter().filter(|seen| seen.meaning != Some(Kind::Empty)).count() as u32;
    let is_move = |seen: &Seen| {
        seen.count == 1 && seen.symbol.number().is_some_and(|number| (1..=stones).contains(&number))
    };
    if stones < 4
        || lexicon.has_given()
        || seen.iter().filter(|seen| is_move(seen)).count() as u32 != stones
    {
        return false;
    }
    for stone in seen.iter_mut().filter(|seen| is_move(seen)) {
        stone.meaning =
            stone.symbol.number().map(|number| [Kind::White, Kind::Black][number as usize % 2]);
    }
    true
}

/// A colour has one symbol. If it seems to have two and nothing is empty, one that fills most of the
/// board has lost its familiar meaning, as `x` has among `b` and `w`.
fn keep_one_spelling(seen: &mut [Seen], size: Size) -> Result<(), Refusal> {
    for color in [Kind::Black, Kind::White] {
        let Some(usual) = commonest(seen, color) else { continue };
        let other =
            (0..seen.len()).find(|&index| index != usual && seen[index].meaning == Some(color));
        let Some(other) = other else { continue };
        let is_background =
            3 * seen[usual].count > 2 * size.area() && !seen[usual].symbol.is_numeric();
        if !is_background || commonest(seen, Kind::Empty).is_some() {
            return Err(Refusal::Cell(seen[other].first));
        }
        seen[usual].meaning = None;
        return keep_one_spelling(seen, size);
    }
    Ok(())
}

/// Star points lie on the usual lines, and each has its mirror images unless stones cover them.
fn are_star_points(indices: &[u16], size: Size, [star, empty]: [u16; 2]) -> bool {
    let side = usize::from(size.get());
    let is_line = |line: usize| matches!(line.min(side - 1 - line), 2 | 3) || 2 * line + 1 == side;
    let is_bare = |row: usize, col: usize| indices[row * side + col] == empty;
    let mut stars =
        (0..indices.len()).filter(|&at| indices[at] == star).map(|at| (at / side, at % side));
    let has_corners = side < 13 || !is_bare(3, 3);
    has_corners
        && stars.all(|(row, col)| {
            is_line(row)
                && is_line(col)
                && !is_bare(side - 1 - row, side - 1 - col)
                && !is_bare(col, side - 1 - row)
        })
}

fn zero_or_slip(seen: &[Seen], rarer: usize, zero: usize) -> Refusal {
    if seen[rarer].count == 1 && rarer != zero {
        return Refusal::Cell(seen[rarer].first);
    }
    let rival = |color| Some(seen[commonest(seen, color)?].symbol);
    let other = match (rival(Kind::Black), rival(Kind::White)) {
        (Some(_), Some(_)) => return Refusal::Cell(seen[rarer].first),
        (Some(black), None) if !black.is_numeric() => stones(&[black, Symbol::of('0')]),
        (black, white) => black.or(white).and_then(|rival| stones(&[Symbol::of('0'), rival])),
    };
    Refusal::Doubt(BoardCause::Zero { other })
}

fn stones(symbols: &[Symbol]) -> Option<Stones> {
    Vec::from_iter(symbols.iter().map(|symbol| symbol.to_lowercase().to_string()))
        .join(",")
        .parse()
        .ok()
}

fn quoted(symbol: Symbol) -> String {
    excerpt(&symbol.to_string())
}
