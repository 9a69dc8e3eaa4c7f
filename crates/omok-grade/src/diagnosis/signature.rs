//! What a minimal failure depends on, measured on contrasting boards. The kind follows from that
//! alone, whatever else has been found.

use omok::{Board, Color, Direction};

use super::{
    examiner::{Examiner, MOST_FIGURE_STONES},
    symptom::Symptom,
};
use crate::{
    boards::specimens,
    kind::Kind,
    shape::{self, Axis, INLAND, LAST, Stone},
};

/// What a failure goes away without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Being at or next to the border.
    Edge,
    /// Stones at the opposite border.
    OppositeBorder,
    /// An overline that is taken for a win.
    WinningOverline,
    /// An overline that is taken for a win only when other stones are there too.
    OverlineInCompany,
    /// An overline that is not taken for a win.
    Overline,
    /// Stones on the same line, beyond a gap.
    Gap,
    /// Any other stones outside the five.
    OtherStones,
    /// A great number of stones, whatever they form.
    Crowd,
    /// The lack of a five.
    NoWinner,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub Symptom, pub Cause);

impl Signature {
    /// Whether it says that something matters, but not why. Most mistakes have such side effects.
    pub fn is_vague(self) -> bool {
        self.1 == Cause::OverlineInCompany
            || matches!(
                self.kind(),
                Kind::StrayStones | Kind::FalseWin | Kind::WrongWinner | Kind::Crash
            )
    }

    pub const fn kind(self) -> Kind {
        use {Cause::*, Symptom::*};
        match (self.0, self.1) {
            (_, OppositeBorder) => Kind::WrapAround,
            (Time, _) => Kind::Timeout,
            (Memory, _) => Kind::OutOfMemory,
            (_, Crowd) => Kind::ManyStones,
            (Crash | Form, NoWinner) => Kind::NoWinnerOutput,
            (Crash, Edge) => Kind::CrashAtEdge,
            (Crash, _) => Kind::Crash,
            (Form, _) => Kind::OutputFormat,
            (_, WinningOverline | OverlineInCompany) => Kind::OverlineWins,
            (WrongPoint, _) => Kind::WrongStone,
            (WrongWinner, _) => Kind::WrongWinner,
            (Miss | FalseWin, Edge) => Kind::MissedAtEdge,
            (Miss | FalseWin, Gap) => Kind::GapCounted,
            (FalseWin, _) => Kind::FalseWin,
            (Miss, Overline) => Kind::OverlineHidesFive,
            (Miss, OtherStones) => Kind::StrayStones,
            (Miss, NoWinner | Unknown) => Kind::MissedFive,
        }
    }
}

impl Examiner {
    pub(super) async fn signature(&mut self, board: &Board, symptom: Symptom) -> Signature {
        let (stones, five) = (shape::stones_of(board), shape::five_stones(board));
        let cause = match symptom {
            _ if stones.len() > MOST_FIGURE_STONES => self.role_of_crowd(board, symptom).await,
            Symptom::Form if five.is_empty() => Cause::NoWinner,
            Symptom::Form => Cause::Unknown,
            _ if !symptom.is_answer() => self.cause_of_breakdown(board, symptom).await,
            _ if !shape::overlines(board).is_empty() => self.role_of_overline(board, symptom).await,
            _ if stones.len() > five.len() => self.role_of_stones(&stones, &five, symptom).await,
            _ if self.needs_edge(&stones, symptom).await => Cause::Edge,
            _ => Cause::Unknown,
        };
        Signature(symptom, cause)
    }

    /// Their number is the cause if the stones still fail in other colours, which break their runs.
    async fn role_of_crowd(&mut self, board: &Board, symptom: Symptom) -> Cause {
        let (stones, five) = (shape::stones_of(board), shape::five_stones(board));
        for shift in 0..4 {
            // In this pattern no run is longer than two.
            let patterned = |stone: &Stone| {
                let color = Color::ALL[((stone.col + 2 * stone.row + shift) / 2 % 2) as usize];
                Stone { color, ..*stone }
            };
            let others = [Vec::from_iter(stones.iter().map(patterned)), five.clone()].concat();
            let keeps_five = |other: Board| shape::five(&other) == shape::five(board);
            if shape::valid_board(&others).is_some_and(keeps_five)
                && !self.cures(symptom, &others).await
            {
                return Cause::Crowd;
            }
        }
        // A list for each colour overflows only if the colours stay.
        let is_one_color = stones.iter().all(|stone| stone.color == stones[0].color);
        let mut sparser =
            self.lab.boards().iter().filter(|b| b.occupied().len() <= stones.len() / 2);
        if is_one_color && sparser.all(|other| self.symptom(other) != Some(symptom)) {
            return Cause::Crowd;
        }
        Cause::OtherStones
    }

    /// Whether, along some axis, the shape fails near the border, and fails nowhere far from it.
    async fn needs_edge(&mut self, stones: &[Stone], symptom: Symptom) -> bool {
        let mut stones = stones.to_vec();
        let inland = [self.known_places(&stones), vec![shape::pushed_in(&stones, INLAND)]].concat();
        for place in inland.iter().filter(|place| shape::margin(place) >= INLAND) {
            if !self.cures(symptom, place).await {
                return false;
            }
        }
        let mut needs_edge = false;
        for axis in Axis::ALL {
            let places = axis.slides(&stones);
            let middle = &places[places.len() / 2];
            if self.cures(symptom, middle).await {
                for place in places.iter().take(2).chain(places.iter().rev().take(2)) {
                    needs_edge = needs_edge || !self.cures(symptom, place).await;
                }
            } else {
                stones = middle.clone();
            }
        }
        needs_edge && self.cures(symptom, &shape::centred(&stones)).await
    }

    async fn cause_of_breakdown(&mut self, board: &Board, symptom: Symptom) -> Cause {
        let stones = shape::stones_of(board);
        // A count that wraps around never comes to the end of a full line.
        if shape::lone_overline(board).is_some_and(|line| line.length() == 19) {
            let wraps = Vec::from_iter(specimens::wraps());
            self.lab.prepare(&wraps).await;
            if wraps.iter().any(|wrap| self.symptom(wrap).is_some_and(Symptom::is_answer)) {
                return Cause::OppositeBorder;
            }
        }
        if symptom != Symptom::Crash {
            return Cause::Unknown;
        }
        let centred = shape::centred(&stones);
        // A shape that reaches across the board cannot move, but needs its stones at the edge.
        let is_stuck = shape::margin(&centred) == 0;
        if shape::margin(&stones) <= INLAND && (is_stuck || self.cures(symptom, &centred).await) {
            return Cause::Edge;
        }
        // If a five helps even when a scan meets it last, the stones did not cause the crash.
        let mut needs_winner = shape::five(board).is_none();
        for (row, col) in [(1, 1), (LAST - 1, LAST - 5)] {
            let winner = Stone { row, col, color: Color::Black }.run(Direction::Horizontal, 5);
            needs_winner =
                needs_winner && self.cures(symptom, &[&stones, &winner[..]].concat()).await;
        }
        if needs_winner { Cause::NoWinner } else { Cause::Unknown }
    }

    async fn role_of_overline(&mut self, board: &Board, symptom: Symptom) -> Cause {
        let (stones, five) = (shape::stones_of(board), shape::five_stones(board));
        let overline = shape::line_stones(shape::overlines(board)[0]);
        // Cut down to four stones, the overline must do no harm.
        let shortened = shape::without(&stones, &shape::without(&overline[4..], &five));
        let removed = shape::without(&stones, &shape::without(&overline, &five));
        // Any stone of a minimal board is needed, so the overline is to blame only if it acts alone.
        let runs = Vec::from_iter(shape::overlines(board).into_iter().flat_map(shape::line_stones));
        let is_all_runs = shape::without(&stones, &[runs, five.clone()].concat()).len() <= 1;
        let wins = !self.cures(Symptom::FalseWin, &overline).await
            || !self.cures(Symptom::FalseWin, &shape::centred(&overline)).await;
        if five.is_empty() && !self.cures(symptom, &shortened).await {
            Cause::Unknown
        } else if wins && self.is_blind_to_its_end(&overline).await {
            if five.is_empty() { Cause::Edge } else { Cause::OtherStones }
        } else if wins {
            Cause::WinningOverline
        } else if five.is_empty() {
            Cause::OverlineInCompany
        } else if is_all_runs
            && (self.cures(symptom, &shortened).await || self.cures(symptom, &removed).await)
        {
            Cause::Overline
        } else {
            Cause::OtherStones
        }
    }

    /// Whether an overline wins only because the program cannot see the end that is near the border.
    async fn is_blind_to_its_end(&mut self, overline: &[Stone]) -> bool {
        if !self.cures(Symptom::FalseWin, &shape::centred(overline)).await {
            return false;
        }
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
        for five in fives {
            if !self.cures(Symptom::Miss, &five).await {
                return true;
            }
        }
        false
    }

    async fn role_of_stones(
        &mut self,
        stones: &[Stone],
        five: &[Stone],
        symptom: Symptom,
    ) -> Cause {
        let of = |color| Vec::from_iter(stones.iter().copied().filter(|s| s.color == color));
        let own = Color::ALL.map(of).into_iter().max_by_key(Vec::len).unwrap_or_default();
        let pieces = shape::pieces(&own);
        // If the opponent's stones make up the number, the program mixes the colours.
        let is_join = pieces.len() > 1
            && own.len() >= stones.len().min(5)
            && (own.len() == stones.len() || !self.mixes_colors().await)
            && !self.minds_any_stone(five, symptom).await;
        let is_at_borders =
            pieces.len() == 2 && own.len() >= 5 && are_at_opposite_borders(&pieces[0], &pieces[1]);
        if is_join && is_at_borders && self.needs_borders(stones, &pieces[0], symptom).await {
            Cause::OppositeBorder
        } else if is_join && self.needs_line(stones, &pieces[0], symptom).await {
            Cause::Gap
        } else if symptom == Symptom::Miss && self.is_misplaced_sixth(stones, five).await {
            Cause::WinningOverline
        } else {
            Cause::OtherStones
        }
    }

    /// Whether an opponent's stone counts towards a five.
    async fn mixes_colors(&mut self) -> bool {
        let mut line = Stone { row: 9, col: 7, color: Color::Black }.run(Direction::Horizontal, 5);
        line[2].color = Color::White;
        !self.cures(Symptom::FalseWin, &line).await
    }

    /// Whether the five is also spoilt by a stone that is on none of its lines.
    async fn minds_any_stone(&mut self, five: &[Stone], symptom: Symptom) -> bool {
        let Some(&Stone { color, .. }) = five.first() else { return false };
        for (row, col) in [(15, 12), (3, 7)] {
            let with_stray = [shape::centred(five), vec![Stone { row, col, color }]].concat();
            if !self.cures(symptom, &with_stray).await {
                return true;
            }
        }
        false
    }

    /// Whether the loose stones do no harm one step from the border.
    async fn needs_borders(&mut self, stones: &[Stone], loose: &[Stone], symptom: Symptom) -> bool {
        let rest = shape::without(stones, loose);
        // They stay on the same line if there is one, so a gap remains.
        let pulled_in = match shape::common_line(stones).map(Direction::delta) {
            Some((down, right)) => {
                let ahead =
                    (rest[0].row - loose[0].row) * down + (rest[0].col - loose[0].col) * right;
                shape::moved(loose, (down * ahead.signum(), right * ahead.signum()))
            }
            None => shape::pushed_in(loose, 1),
        };
        let (pulled_in, centred) = ([rest, pulled_in].concat(), shape::centred(stones));
        shape::pieces(&pulled_in).len() == 2
            && self.cures(symptom, &pulled_in).await
            && (shape::margin(&centred) == 0 || self.cures(symptom, &centred).await)
    }

    /// Whether all stones are on one line, and the loose ones do no harm on either side of it.
    async fn needs_line(&mut self, stones: &[Stone], loose: &[Stone], symptom: Symptom) -> bool {
        let Some(direction) = shape::common_line(stones) else { return false };
        let rest = shape::without(stones, loose);
        let contrasts = shape::aside(loose, direction, 1);
        for moved in &contrasts {
            if !self.cures(symptom, &[&rest[..], moved].concat()).await {
                return false;
            }
        }
        !contrasts.is_empty()
    }

    /// A test for a sixth stone with a wrong sign in one index lets overlines win, and spoils a five
    /// that has a stone where the test looks.
    async fn is_misplaced_sixth(&mut self, stones: &[Stone], five: &[Stone]) -> bool {
        let ([stone], Some(direction)) =
            (&shape::without(stones, five)[..], shape::common_line(five))
        else {
            return false;
        };
        let is_off_by = |end: &Stone, steps| {
            [stone.row - end.row, stone.col - end.col]
                .iter()
                .all(|by| *by == 0 || by.abs() == steps)
        };
        stone.color == five[0].color
            && [five[0], five[4]].iter().any(|end| is_off_by(end, 1) || is_off_by(end, 5))
            && !self.cures(Symptom::FalseWin, &shape::centred(&five[0].run(direction, 6))).await
    }
}

fn are_at_opposite_borders(one: &[Stone], other: &[Stone]) -> bool {
    let are_across = |a, b| Axis::ALL.iter().any(|axis| (axis.of(a) - axis.of(b)).abs() == LAST);
    one.iter().any(|&a| other.iter().any(|&b| are_across(a, b)))
}
