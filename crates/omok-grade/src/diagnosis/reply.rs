//! What a program's output says, however untidily.

use omok::Color;

use crate::running::Run;

/// A winner and a point, with the numbers as they were printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub color: Color,
    pub point: (i32, i32),
}

#[derive(Debug)]
pub struct Reply {
    /// Each different claim, in the order printed.
    pub claims: Vec<Claim>,
    /// Whether the output is one `0` or one claim, and nothing else.
    pub is_tidy: bool,
    /// Whether the output holds words, or numbers by the dozen.
    pub is_wordy: bool,
}

/// More claims than a board could give rise to are just numbers, such as a dump of the board.
const MOST_CLAIMS: usize = 16;

impl Reply {
    pub fn of(run: &Run) -> Reply {
        // A whole number that is printed as a fraction still names its line.
        let text = run.stdout().replace(".0", "");
        let words = text.split(|c: char| !c.is_ascii_digit() && c != '-');
        let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
        let mut claims = Vec::new();
        let mut rest = numbers.as_slice();
        while claims.len() <= MOST_CLAIMS {
            rest = match *rest {
                [0, ..] => &rest[1..],
                [number @ (1 | 2), row @ -99..=99, col @ -99..=99, ..] => {
                    let claim = Claim { color: Color::ALL[number as usize - 1], point: (row, col) };
                    if !claims.contains(&claim) {
                        claims.push(claim);
                    }
                    &rest[3..]
                }
                _ => break,
            };
        }
        let has_words = !run.tokens().eq(numbers.iter().map(i32::to_string));
        let is_tidy = !has_words && (numbers == [0] || numbers.len() == 3 && claims.len() == 1);
        Reply { claims, is_tidy, is_wordy: has_words || numbers.len() > 3 * MOST_CLAIMS }
    }
}
