//! The quick test that spares most moves of a game a full ruling.

use super::{CENTRE, Lines, run_through_centre};
use crate::{Color, Direction, Point, rule::Terms};

/// The least danger around a point at which a move there needs a ruling.
#[derive(Clone, Copy)]
pub(crate) struct Quiet(u8);

impl Quiet {
    /// For a colour that can make fouls.
    pub const RESTRICTED: Quiet = Quiet(2 * MAY_BE_THREE);

    pub const fn under(terms: Terms) -> Quiet {
        match terms.length {
            ..5 => Quiet(MAY_BE_THREE),
            _ if terms.bans_anything() => Quiet::RESTRICTED,
            _ => Quiet(MAKES_FIVE),
        }
    }

    /// Whether too few own stones are near for a move to win or be forbidden, as is true of most moves.
    #[inline(always)]
    pub fn holds(self, lines: &Lines, point: Point, color: Color) -> bool {
        let mut danger = 0;
        for direction in Direction::ALL {
            danger += DANGER[(lines.stones_around(point, direction, color) >> 1 & 0x1ff) as usize];
        }
        danger < self.0
    }
}

const MAY_BE_THREE: u8 = 1;
/// More than four lines can add up to without a five.
const MAKES_FIVE: u8 = 16;

/// Scores the own stones within four steps of a move, whatever the opponent has there.
static DANGER: [u8; 512] = {
    let mut scores = [0; 512];
    let mut index = 0;
    while index < 512 {
        let own = (index as u32) << 1 | CENTRE;
        // A four has four stones within five points, and a three has three within four.
        let mut dense = false;
        let mut start = 1;
        while start <= 5 {
            dense |= (own >> start & 0b11111).count_ones() >= 4
                || start > 1 && (own >> start & 0b1111).count_ones() >= 3;
            start += 1;
        }
        scores[index] = if run_through_centre(own).count_ones() >= 5 {
            MAKES_FIVE
        } else if own.count_ones() >= 5 {
            // Enough for two fours on this one line.
            2 * MAY_BE_THREE
        } else if dense {
            MAY_BE_THREE
        } else {
            0
        };
        index += 1;
    }
    scores
};
