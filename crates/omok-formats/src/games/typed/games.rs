//! Cuts typed lines into games: the lines above one, its moves, and the lines below it.

use std::{collections::HashSet, sync::Arc};

use omok::{Record, Recorded};

use super::{
    build::{self, one_game},
    layout::moves_after_five,
    line::{Line, Moves},
    link::Link,
    tokens::{Spot, Word},
};
use crate::{
    cause::{GameCause, SourceCause, excerpt},
    games::{
        cut::{At, Context, Cut, Cutter, Fault, Parsed, Parser, Scope, SharedParser},
        facts::{Facts, Key},
    },
    lines,
    options::Form,
};

pub struct Games {
    is_sheet: bool,
    /// Whether moves are names. Two numbers are then no move, but perhaps the game's answer.
    has_names: bool,
    /// Whether the caller chose the form, so that nothing is in doubt between one game and several.
    is_given: bool,
    /// The size and the rule, if an earlier game stated them.
    lasting: Option<Arc<Facts>>,
    /// Whether facts stand above their games, and not below.
    has_facts_above: bool,
    label: Option<String>,
    /// Whether a title has said that pairs are a row and then a column.
    is_row_first: bool,
}

impl SharedParser for Facts {
    fn parse(&self, text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
        one_game(text, self, context.options).map_err(|cause| cause.at(0))
    }
}

/// The lines of some bytes, blank ones too, with their offsets.
#[derive(Clone)]
struct Lines<'a> {
    bytes: &'a [u8],
    at: usize,
    scope: &'a Scope<'a>,
    has_names: bool,
}

impl Iterator for Lines<'_> {
    type Item = (usize, Line);

    fn next(&mut self) -> Option<(usize, Line)> {
        let (start, rest) = (self.at, self.bytes.get(self.at..).filter(|rest| !rest.is_empty())?);
        let end = lines::whole(rest, self.scope.is_last)?;
        self.at =
            (start + end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))).min(self.bytes.len());
        let indent = "\t".repeat(if start == 0 { self.scope.tabs_before } else { 0 });
        let text = indent + &self.scope.decode(&rest[..end]).0;
        Some(match Line::read(&text) {
            Line::Moves(moves) if self.has_names && moves.has_pairs() => {
                (start, Line::Unknown(excerpt(&text)))
            }
            line => (start, line),
        })
    }
}

/// One game, as far as it has been read.
#[derive(Default)]
struct Game {
    facts: Facts,
    title: Option<String>,
    rows: Vec<(usize, Moves)>,
    link: Option<Link>,
    score: Option<Recorded>,
    /// Whether a blank line has followed each row so far.
    is_spaced: bool,
    fault: Option<Fault>,
}

impl Game {
    fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    fn take(&mut self, (offset, line): (usize, Line), form: Form) {
        match line {
            Line::Title(word) | Line::Comment(word) => drop(self.title.get_or_insert(word)),
            Line::Fact(key, value) => {
                self.facts.set(key, &value).unwrap_or_else(|cause| self.fail(cause.at(offset)))
            }
            Line::Score(score) => self.score = Some(score),
            Line::Link(link) if form == Form::Moves => self.link = Some(link),
            Line::Link(_) => {
                self.fail(SourceCause::Stray { form, text: excerpt("http…") }.at(offset))
            }
            Line::Moves(moves) => self.rows.push((offset, moves)),
            Line::Unknown(text) if form == Form::Moves => {
                self.fail(SourceCause::Stray { form, text }.at(offset))
            }
            Line::Unknown(text) => {
                self.fail(GameCause::NotAMove { at: self.spots().count() + 1, text }.at(offset))
            }
            Line::Blank => {}
        }
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.rows.iter().flat_map(|(_, moves)| moves.spots())
    }

    fn is_scored(&self) -> bool {
        self.score.is_some()
            || self
                .rows
                .last()
                .is_some_and(|(_, last)| matches!(last.words.last(), Some(Word::Score(_))))
    }
}

impl Games {
    pub fn new(is_sheet: bool, has_names: bool, is_given: bool) -> Games {
        Games {
            is_sheet,
            has_names,
            is_given,
            lasting: None,
            has_facts_above: false,
            label: None,
            is_row_first: false,
        }
    }

    /// Whether a row of a sheet starts another game, after these lines between it and the last.
    fn starts_another(
        &self,
        game: &mut Game,
        between: &[(usize, Line)],
        (offset, row): (usize, &Moves),
        mut later: Lines<'_>,
    ) -> bool {
        let title = between.iter().find_map(|(_, line)| {
            if let Line::Title(word) | Line::Comment(word) = line { Some(word) } else { None }
        });
        let has = |test: fn(&Line) -> bool| between.iter().any(|(_, line)| test(line));
        let (has_blank, has_words) = (
            has(|line| matches!(line, Line::Blank)),
            has(|line| matches!(line, Line::Title(_) | Line::Fact(..))),
        );
        if game.is_scored() || has(|line| matches!(line, Line::Score(_))) {
            return row.number().is_none_or(|number| number <= 1);
        } else if let Some(last) =
            game.rows.iter().rev().find_map(|(_, moves)| moves.numbers().last())
        {
            // `1, 2, 1, 4` is one sheet with a slip, and `1, 1, 2` has a row twice.
            let mut numbers = row.numbers().skip(1);
            let mut next = || {
                numbers.next().or_else(|| {
                    later.find_map(|(_, line)| {
                        if let Line::Moves(moves) = line { Some(moves.number()) } else { None }
                    })?
                })
            };
            return row.number().is_some_and(|number| {
                number <= 1
                    && (last > 1 || !between.is_empty())
                    && number <= last
                    && next() != Some(last + 2)
            });
        }
        let is_spaced = has_blank && (game.rows.len() == 1 || game.is_spaced);
        game.is_spaced = is_spaced;
        let is_over = || {
            moves_after_five(
                game.spots(),
                game.facts.record(later.scope.options),
                later.scope.options,
            )
            .is_some()
        };
        if between.iter().all(|(_, line)| matches!(line, Line::Unknown(_)))
            || is_spaced && !has_words && title.is_none()
        {
            return false;
        } else if has(|line| matches!(line, Line::Fact(..)))
            || title.is_some() && title == game.title.as_ref()
            || is_over()
            || game.spots().next() == row.spots().next()
        {
            return true;
        } else if has_blank && !self.is_given {
            game.fail(GameCause::OneOrSeveral.at(offset));
        }
        false
    }

    /// Reads the game's lines, and returns where they end. `None` until that is certain.
    fn read(&self, game: &mut Game, mut lines: Lines<'_>) -> Option<usize> {
        let (form, scope) = (if self.is_sheet { Form::Sheet } else { Form::Moves }, lines.scope);
        while game.rows.is_empty() && game.link.is_none() && (self.is_sheet || game.fault.is_none())
        {
            let Some(line) = lines.next() else { return scope.is_last.then_some(lines.at) };
            game.take(line, form);
        }
        let has_facts_above =
            self.has_facts_above || game.facts.states_any() && self.lasting.is_none();
        loop {
            let (end, mut between) = (lines.at, Vec::new());
            let next = lines.by_ref().find_map(|(offset, line)| match line {
                Line::Moves(moves) => Some((offset, Some(moves))),
                Line::Link(_) | Line::Unknown(_) if !self.is_sheet => Some((offset, None)),
                other => {
                    between.push((offset, other));
                    None
                }
            });
            match next {
                None if !scope.is_last && (self.is_sheet || !scope.is_live) => return None,
                Some((offset, Some(row)))
                    if self.is_sheet
                        && !self.starts_another(game, &between, (offset, &row), lines.clone()) =>
                {
                    for (offset, line) in between {
                        match line {
                            Line::Title(text) | Line::Fact(_, text) => {
                                game.take((offset, Line::Unknown(excerpt(&text))), form)
                            }
                            Line::Score(score) => {
                                game.take((offset, Line::Unknown(excerpt(score.name()))), form)
                            }
                            Line::Comment(_) => {}
                            other => game.take((offset, other), form),
                        }
                    }
                    game.rows.push((offset, row));
                }
                _ => {
                    // What directly follows the last move is still this game's, and so is all at the end.
                    let is_own = |(_, line): &(usize, Line)| match line {
                        Line::Score(_)
                        | Line::Unknown(_)
                        | Line::Fact(Key::Result | Key::Winner, _) => true,
                        Line::Fact(..) => !has_facts_above,
                        _ => false,
                    };
                    let own = match next {
                        None if scope.is_last => between.len(),
                        _ => between
                            .iter()
                            .rposition(|(_, line)| matches!(line, Line::Score(_)))
                            .map_or(0, |score| score + 1)
                            .max(between.iter().take_while(|line| is_own(line)).count()),
                    };
                    let end = between
                        .get(own)
                        .map_or(next.map_or(lines.at, |(offset, _)| offset), |(offset, _)| *offset)
                        .max(end);
                    between.into_iter().take(own).for_each(|line| game.take(line, form));
                    return Some(end);
                }
            }
        }
    }

    fn finish(&mut self, mut game: Game, scope: &Scope<'_>) -> Result<Parsed, Fault> {
        self.is_row_first |= matches!(game.title.as_deref(), Some("row" | "y"));
        for word in game
            .rows
            .iter_mut()
            .flat_map(|(_, moves)| &mut moves.words)
            .filter(|_| self.is_row_first)
        {
            if let Word::Move(Spot::Pair { x, y }) = word {
                std::mem::swap(x, y);
            }
        }
        for (offset, Moves { label, .. }) in
            game.rows.iter().filter(|(_, moves)| !moves.label.is_empty())
        {
            let first = self.label.get_or_insert_with(|| label.clone());
            if first != label {
                return Err(GameCause::OtherLabel { found: excerpt(label), first: excerpt(first) }
                    .at(*offset));
            }
        }
        // What follows a line that is not understood says nothing about the rows above it.
        game.rows
            .retain(|(offset, _)| game.fault.as_ref().is_none_or(|fault| *offset < fault.offset));
        let built = match &game.link {
            Some(link) => link
                .record(&game.facts, scope.options)
                .map(Parsed::from)
                .map_err(|cause| cause.at(0)),
            None => build::game(&game.rows, &game.facts, scope.options),
        };
        let mut parsed = built.and_then(|parsed| game.fault.take().map_or(Ok(parsed), Err))?;
        // Without numbers, only a repeated point or a five shows that two sheets have run together.
        if game.rows.len() > 1
            && !self.is_given
            && game.rows.iter().all(|(_, moves)| moves.numbers().next().is_none())
        {
            let (mut taken, total) = (HashSet::new(), parsed.move_offsets.len());
            let repeat = game.spots().position(|spot| spot != Spot::Pass && !taken.insert(spot));
            let after =
                moves_after_five(game.spots(), game.facts.record(scope.options), scope.options);
            match (repeat, after) {
                (_, Some(after @ 2..)) => {
                    return Err(GameCause::OneOrSeveral.at(parsed.move_offsets[total - after]));
                }
                (Some(index), _)
                    if game.rows.iter().any(|(offset, moves)| {
                        *offset == parsed.move_offsets[index]
                            && moves.spots().next() == game.spots().next()
                    }) =>
                {
                    return Err(GameCause::OneOrSeveral.at(parsed.move_offsets[index]));
                }
                _ => {}
            }
        }
        parsed.record.set_recorded(game.score.or(parsed.record.recorded()));
        Ok(parsed)
    }
}

impl Cutter for Games {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        let Some(end) = lines::whole(bytes, scope.is_last) else { return Cut::More };
        let starts_plain = |text: &[u8]| matches!(text, [b'A'..=b'z', b'0'..=b'9', ..]);
        let after = &bytes[lines::skip_blanks(bytes, end)..];
        // The usual line has nothing above or below it that it depends on, so any thread can parse it.
        if !self.is_sheet
            && starts_plain(bytes)
            && starts_plain(after)
            && !bytes[..end].contains(&b':')
        {
            let plain = Parser::Text(|text, context| Facts::default().parse(text, context));
            return Cut::Game(
                end,
                self.lasting.clone().map_or(plain, |facts| Parser::Shared(facts)),
            );
        }
        let has_names = self.has_names;
        let lines = |bytes| Lines { bytes, at: 0, scope, has_names };
        let facts = self.lasting.as_deref().cloned().unwrap_or_default();
        let mut game = Game { facts, ..Game::default() };
        let Some(length) = self.read(&mut game, lines(bytes)) else {
            return Cut::More;
        };
        let first_move = game.rows.first().map_or(length, |(offset, _)| *offset);
        let mut above = lines(&bytes[..first_move]);
        self.has_facts_above |= above.any(|(_, line)| matches!(line, Line::Fact(..)));
        if self.has_facts_above {
            self.lasting = Some(Arc::new(game.facts.lasting()));
        }
        if game.rows.is_empty() && game.link.is_none() && game.fault.is_none() {
            return Cut::Skip(length);
        }
        let mut read = self.finish(game, scope);
        if let Ok(Parsed { record, .. }) = &mut read {
            let is_kept = record.root().properties().any(|(_, value)| value.contains('\u{fffd}'));
            record.set_garbled(is_kept && scope.decode(&bytes[..length]).1);
        }
        Cut::Read(length, Box::new(read))
    }
}
