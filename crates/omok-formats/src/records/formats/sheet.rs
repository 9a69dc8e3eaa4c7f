//! What a score sheet adds to a move string: numbered rounds over several lines, and a score.

use omok::Recorded;

use crate::records::{limits::LOOKAHEAD, lines, vocabulary::results};

const SCORES: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// The moves without the score that follows them, and what that score says.
#[inline]
pub(super) fn without_score(text: &str) -> (&str, Option<Recorded>) {
    let split = |score| {
        let moves = text.trim_ascii_end().strip_suffix(score)?;
        moves
            .ends_with(char::is_whitespace)
            .then(|| (moves, results::meaning(score).ok().flatten()))
    };
    SCORES.into_iter().find_map(split).unwrap_or((text, None))
}

/// The numbers of the first and the last round of a line such as `3. j8 j9 4. k8`.
pub(crate) struct Rounds {
    first: u32,
    last: u32,
}

impl Rounds {
    /// `None` if the line has more than two moves to a number, as in a numbered list of games.
    pub(crate) fn of(line: &str) -> Option<Rounds> {
        let number = |word: &str| word.split_once(['.', ')'])?.0.parse::<u32>().ok();
        let mut words = line.split_whitespace();
        let first = number(words.next()?)?;
        let (count, last) =
            words.filter_map(number).fold((1, first), |(count, _), last| (count + 1, last));
        let moves = super::moves::count(without_score(line).0);
        (moves <= 2 * count).then_some(Rounds { first, last })
    }

    /// Whether these rounds go on with the game of the line above.
    pub(crate) const fn follow(&self, above: &Rounds) -> bool {
        self.first > above.last
    }
}

/// Where the game ends whose first line ends at `end`: it goes on while the numbers rise.
pub(super) fn end(bytes: &[u8], mut end: usize) -> usize {
    let text = |line| String::from_utf8_lossy(&bytes[line]);
    let Some(mut above) = Rounds::of(&text(0..end)) else { return end };
    while let Some(line) = lines::next(&bytes[..bytes.len().min(end + LOOKAHEAD)], end) {
        let (line_end, line) = (lines::end(bytes, line.start), text(line));
        if SCORES.contains(&line.trim_end()) {
            return line_end;
        }
        match Rounds::of(&line) {
            Some(rounds) if rounds.follow(&above) => (above, end) = (rounds, line_end),
            _ => break,
        }
    }
    end
}
