//! The fifth moves that a record lists as offered.

use crate::{Move, Point, Record, Size};

/// The property that holds them in the players' notation.
const OFFERS: &str = "OFFERS";

impl Record {
    /// The fifth moves that were offered, the one that was played first; `None` if the record lists
    /// none that can be read.
    ///
    /// They come from [`Record::set_offers`], or else from the free text of `FA`. That text may count
    /// its rows from either edge, so the first reading that names only empty points is taken.
    pub fn offers(&self) -> Option<Vec<Point>> {
        let (stones, readings) = (self.first_stones(5), self.offer_readings());
        let fits = |offers: &&Vec<Point>| {
            !offers.iter().any(|offer| stones.iter().take(4).any(|stone| stone == offer))
        };
        readings.iter().find(fits).or(readings.first()).cloned()
    }

    /// States the offered fifth moves, with or without the one that was played. Like any property,
    /// they belong before the first move.
    pub fn set_offers(&mut self, offers: &[Point]) {
        let names =
            Vec::from_iter(offers.iter().map(|offer| offer.notation(self.size()).to_string()));
        self.add_property(OFFERS, &names.join(" "));
    }

    fn first_stones(&self, count: usize) -> Vec<Point> {
        self.opening_steps().map_while(Move::point).take(count).collect()
    }

    /// Each way to read the offers, the likeliest first.
    pub(super) fn offer_readings(&self) -> Vec<Vec<Point>> {
        let (key, spellings) = match self.root().property(OFFERS) {
            Some(_) => (OFFERS, &[Spelling::FromBottom][..]),
            None => {
                ("FA", &[Spelling::FromTop, Spelling::FromBottom, Spelling::FromTopWithoutI][..])
            }
        };
        let values = self.root().properties().filter(|&(other, _)| other == key);
        let words = Vec::from_iter(values.flat_map(|(_, text)| words(text)));
        let read = |spelling: &Spelling| {
            let listed: Vec<Point> =
                words.iter().map(|word| self.offer(word, *spelling)).collect::<Option<_>>()?;
            let fifth = self.first_stones(5).get(4).copied();
            let others = listed.iter().copied().filter(|&offer| Some(offer) != fifth);
            (!listed.is_empty()).then(|| fifth.into_iter().chain(others).collect())
        };
        spellings.iter().filter_map(read).collect()
    }

    /// A name, an SGF point, or the number of a later move that went to that point.
    fn offer(&self, word: &str, spelling: Spelling) -> Option<Point> {
        let size = self.size();
        match (word.as_bytes(), word.parse::<usize>()) {
            (_, Ok(number)) => {
                self.opening_steps().nth(number.checked_sub(1).filter(|_| number >= 5)?)?.point()
            }
            (&[col @ b'a'..=b'z', row @ b'a'..=b'z'], _) => {
                Some(Point::new(row - b'a', col - b'a')).filter(|&point| size.contains(point))
            }
            _ => spelling.point(word, size),
        }
    }
}

/// How a program names an offer.
#[derive(Clone, Copy)]
enum Spelling {
    /// The players' notation.
    FromBottom,
    /// As iwzq.com does.
    FromTop,
    /// As `.bdt` does.
    FromTopWithoutI,
}

impl Spelling {
    fn point(self, name: &str, size: Size) -> Option<Point> {
        let Point { row, col } = Point::from_notation(name, Size::MAX).ok()?;
        let number = Size::MAX.get() - row;
        let point = match self {
            Spelling::FromBottom => Point::new(size.get().checked_sub(number)?, col),
            Spelling::FromTop => Point::new(number - 1, col),
            Spelling::FromTopWithoutI => {
                Point::new(number - 1, col - u8::from(Some(col).filter(|&col| col != 8)? > 8))
            }
        };
        size.contains(point).then_some(point)
    }
}

/// Splits at marks, and where a letter follows a digit, as in `g9i7`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).flat_map(|mut word| {
        std::iter::from_fn(move || {
            let end = word
                .as_bytes()
                .windows(2)
                .position(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
            let first;
            (first, word) = word.split_at(end.map_or(word.len(), |end| end + 1));
            Some(first).filter(|first| !first.is_empty())
        })
    })
}
