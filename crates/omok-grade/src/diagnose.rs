//! Names a minimal failure. Its shape suggests a name, and a contrasting board must bear it out.

use std::{collections::BTreeMap, io};

use omok::{Board, Color, Direction, Line};

use crate::{
    Kind,
    habits::{Habits, Symptom},
    lab::Lab,
    shape::{self, INLAND, LAST, Stone},
};

/// A solution whose habits are known, and the mistakes found in it so far.
pub struct Examiner<'a> {
    pub lab: Lab<'a>,
    pub habits: Habits,
    pub found: BTreeMap<Kind, Board>,
}

impl Examiner<'_> {
    pub fn symptom(&mut self, board: &Board) -> io::Result<Option<Symptom>> {
        Ok(self.habits.symptom(board, self.lab.run(board)?))
    }

    pub fn knows(&self, kind: Kind) -> bool {
        self.found.contains_key(&kind)
    }

    /// Whether these stones make a valid board that is free of the symptom.
    pub fn cures(&mut self, symptom: Symptom, stones: &[Stone]) -> io::Result<bool> {
        let Some(board) = shape::valid_board(stones) else { return Ok(false) };
        Ok(self.symptom(&board)? != Some(symptom))
    }

    /// The kind of mistake that a shrunk board shows.
    pub fn diagnose(&mut self, board: &Board, symptom: Symptom) -> io::Result<Kind> {
        let stones = shape::stones_of(board);
        let five = shape::five(board);
        let fills_line = shape::lone_overline(board).is_some_and(|line| line.length() == 19);
        Ok(match symptom {
            // A count that wraps around never comes to the end of a full line.
            Symptom::Timeout | Symptom::Crash if fills_line && self.knows(Kind::WrapAround) => {
                Kind::WrapAround
            }
            Symptom::Timeout => Kind::Timeout,
            Symptom::Crash => self.name_crash(&stones, five)?,
            Symptom::Noise if five.is_none() => Kind::NoWinnerOutput,
            Symptom::Noise => Kind::Other,
            Symptom::Miss | Symptom::FalseClaim if !shape::overlines(board).is_empty() => {
                self.name_overline(board, symptom)?
            }
            Symptom::Miss | Symptom::FalseClaim => {
                match (self.name_join(&stones, symptom)?, five) {
                    (Some(kind), _) => kind,
                    (None, Some(five)) if symptom == Symptom::Miss => {
                        self.name_miss(&stones, five)?
                    }
                    (None, Some(five)) if self.habits.names_winner(five, self.lab.run(board)?) => {
                        Kind::WrongStone
                    }
                    (None, _) => Kind::Other,
                }
            }
        })
    }

    fn name_crash(&mut self, stones: &[Stone], five: Option<Line>) -> io::Result<Kind> {
        let centred = shape::centred(stones);
        // A shape that reaches across the board cannot move, but needs its stones at the edge.
        let is_stuck = shape::margin(&centred) == 0;
        if shape::margin(stones) <= INLAND && (is_stuck || self.cures(Symptom::Crash, &centred)?) {
            return Ok(Kind::CrashAtEdge);
        }
        // If a five helps even when a scan meets it last, the stones did not cause the crash.
        let mut needs_winner = five.is_none();
        for (row, col) in [(1, 1), (LAST - 1, LAST - 5)] {
            let winner = Stone { row, col, color: Color::Black }.run(Direction::Horizontal, 5);
            needs_winner =
                needs_winner && self.cures(Symptom::Crash, &[stones, &winner].concat())?;
        }
        Ok(if needs_winner { Kind::NoWinnerOutput } else { Kind::Other })
    }

    fn name_overline(&mut self, board: &Board, symptom: Symptom) -> io::Result<Kind> {
        let five = shape::five_stones(board);
        let stones = shape::stones_of(board);
        let overline = shape::line_stones(shape::overlines(board)[0]);
        // Cut down to four stones, the overline must do no harm.
        let shortened = shape::without(&stones, &shape::without(&overline[4..], &five));
        let removed = shape::without(&stones, &shape::without(&overline, &five));
        Ok(if five.is_empty() {
            if !self.cures(symptom, &shortened)? {
                Kind::Other
            } else if self.knows(Kind::MissedAtEdge) && self.is_blind_to_its_end(&overline)? {
                Kind::MissedAtEdge
            } else {
                Kind::OverlineWins
            }
        } else if self.knows(Kind::OverlineWins) && !self.cures(Symptom::FalseClaim, &overline)? {
            // The program sees two winners, and settles that somehow.
            Kind::OverlineWins
        } else if self.cures(symptom, &shortened)? || self.cures(symptom, &removed)? {
            Kind::OverlineHidesFive
        } else {
            Kind::Other
        })
    }

    /// Names a failure in which runs that are apart count as one.
    fn name_join(&mut self, stones: &[Stone], symptom: Symptom) -> io::Result<Option<Kind>> {
        let of = |color| stones.iter().copied().filter(|s| s.color == color).collect::<Vec<_>>();
        let own = Color::ALL.map(of).into_iter().max_by_key(Vec::len).unwrap_or_default();
        let pieces = shape::pieces(&own);
        // If the opponent's stones make up the number, the program mixes the colours.
        if pieces.len() < 2 || own.len() < stones.len().min(5) {
            return Ok(None);
        }
        if self.minds_stray_stones(stones, symptom)? {
            return Ok(None);
        }
        let (loose, rest) = (&pieces[0], shape::without(stones, &pieces[0]));
        let line = shape::common_line(stones);
        if pieces.len() == 2
            && own.len() >= 5
            && pieces.iter().all(|piece| shape::margin(piece) == 0)
        {
            // One step from the border, and on the same line if there is one, so a gap remains.
            let pulled_in = match line {
                Some(direction) => {
                    let (down, right) = direction.delta();
                    let ahead =
                        (rest[0].row - loose[0].row) * down + (rest[0].col - loose[0].col) * right;
                    shape::moved(loose, (down * ahead.signum(), right * ahead.signum()))
                }
                None => shape::pushed_in(loose, 1),
            };
            let pulled_in = [&rest[..], &pulled_in].concat();
            let centred = shape::centred(stones);
            if shape::pieces(&pulled_in).len() == 2
                && self.cures(symptom, &pulled_in)?
                && (shape::margin(&centred) == 0 || self.cures(symptom, &centred)?)
            {
                return Ok(Some(Kind::WrapAround));
            }
        }
        let Some(direction) = line else {
            // A count that skips gaps and also wraps around joins stones that lie anywhere.
            let is_likely = self.knows(Kind::GapCounted) && own.len() == stones.len();
            return Ok(is_likely.then_some(Kind::GapCounted));
        };
        // Off the line, on either side, the loose stones must do no harm.
        let aside = |by| if direction == Direction::Horizontal { (by, 0) } else { (0, by) };
        let mut contrasts = [1, -1].map(|by| shape::moved(loose, aside(by))).to_vec();
        contrasts.retain(|moved| shape::margin(moved) >= 0);
        let mut is_gap = !contrasts.is_empty();
        for moved in contrasts {
            is_gap = is_gap && self.cures(symptom, &[&rest[..], &moved].concat())?;
        }
        Ok(is_gap.then_some(Kind::GapCounted))
    }

    /// Whether the five among the stones is also spoilt by a stone that is on none of its lines.
    fn minds_stray_stones(&mut self, stones: &[Stone], symptom: Symptom) -> io::Result<bool> {
        let five =
            shape::board_of(stones).map(|board| shape::five_stones(&board)).unwrap_or_default();
        let Some(&Stone { color, .. }) = five.first() else { return Ok(false) };
        for (row, col) in [(15, 12), (3, 7)] {
            let with_stray = [shape::centred(&five), vec![Stone { row, col, color }]].concat();
            if !self.cures(symptom, &with_stray)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether an overline wins only because the program cannot see the end that is near the border.
    fn is_blind_to_its_end(&mut self, overline: &[Stone]) -> io::Result<bool> {
        let mut fives = vec![overline[..5].to_vec(), overline[overline.len() - 5..].to_vec()];
        // A stone that is never reached from a neighbour may still start a five of its own, so
        // also try fives that run along the border there.
        for end in [overline[0], overline[overline.len() - 1]] {
            for (index, along) in [(end.row, Direction::Horizontal), (end.col, Direction::Vertical)]
            {
                if index == 0 || index == LAST {
                    fives.push(shape::pushed_in(&end.run(along, 5), 0));
                }
            }
        }
        let mut misses_five = false;
        for five in fives {
            misses_five = misses_five || !self.cures(Symptom::Miss, &five)?;
        }
        Ok(misses_five && self.cures(Symptom::FalseClaim, &shape::centred(overline))?)
    }

    fn name_miss(&mut self, stones: &[Stone], five: Line) -> io::Result<Kind> {
        let line = shape::line_stones(five);
        match shape::without(stones, &line)[..] {
            [] if self.cures(Symptom::Miss, &shape::pushed_in(&line, INLAND))? => {
                Ok(Kind::MissedAtEdge)
            }
            [stone] if self.knows(Kind::OverlineWins) && is_misplaced_sixth(stone, &line) => {
                // A test for a sixth stone that looks at the wrong point both lets overlines win
                // and spoils fives.
                let six = shape::centred(&line[0].run(five.direction(), 6));
                let wins = !self.cures(Symptom::FalseClaim, &six)?;
                Ok(if wins { Kind::OverlineWins } else { Kind::Other })
            }
            _ => Ok(Kind::Other),
        }
    }
}

/// Whether the stone is where a sixth one would be, but for a wrong or missing sign in one index.
fn is_misplaced_sixth(stone: Stone, five: &[Stone]) -> bool {
    let is_off_by = |end: &Stone, steps| {
        [stone.row - end.row, stone.col - end.col].iter().all(|by| *by == 0 || by.abs() == steps)
    };
    stone.color == five[0].color
        && [five[0], five[4]].iter().any(|end| is_off_by(end, 1) || is_off_by(end, 5))
}
