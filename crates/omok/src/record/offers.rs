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
        self.offer_readings().into_iter().next().filter(|offers| !offers.is_empty())
    }

    /// States the offered fifth moves, with or without the one that was played, on the latest node.
    pub fn set_offers(&mut self, offers: &[Point]) {
        let names =
            Vec::from_iter(offers.iter().map(|offer| offer.notation(self.size()).to_string()));
        self.add_property(OFFERS, &names.join(" "));
    }

    /// Each way to read the offers, the likeliest first. An empty one tells nothing of them.
    pub(super) fn offer_readings(&self) -> Vec<Vec<Point>> {
        let is_stated = self.node_stating(OFFERS).is_some();
        let (key, spellings) = match is_stated {
            true => (OFFERS, &[Spelling::FromBottom][..]),
            false => {
                ("FA", &[Spelling::FromTop, Spelling::FromBottom, Spelling::FromBottomWithoutI][..])
            }
        };
        let properties = self.node_stating(key).into_iter().flat_map(|node| node.properties());
        let values = properties.filter(|&(other, _)| other == key);
        let words =
            Vec::from_iter(values.flat_map(|(_, text)| words(text)).take(self.size().area() + 1));
        let is_free_text =
            !is_stated && words.iter().any(|word| word.contains(|c: char| c.is_ascii_digit()));
        let stones = Vec::from_iter(self.opening_steps().map_while(Move::point).take(5));
        let (first_four, fifth) = stones.split_at(stones.len().min(4));
        let read = |spelling: &Spelling| {
            let mut offers = fifth.to_vec();
            for word in &words {
                let offer = self.offer(word, *spelling)?;
                // People repeat a point, or write only the one that was kept. A taken point shows
                // that the text is misread or mistyped.
                if is_free_text && first_four.contains(&offer) {
                    return None;
                } else if !(if is_free_text { &offers } else { fifth }).contains(&offer) {
                    offers.push(offer);
                }
            }
            Some(if words.is_empty() || is_free_text && offers == fifth {
                Vec::new()
            } else {
                offers
            })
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
    FromBottomWithoutI,
}

impl Spelling {
    fn point(self, name: &str, size: Size) -> Option<Point> {
        let Point { row, col } = Point::from_notation(name, Size::MAX).ok()?;
        let number = Size::MAX.get() - row;
        let point = match self {
            Spelling::FromBottom => Point::new(size.get().checked_sub(number)?, col),
            Spelling::FromTop => Point::new(number - 1, col),
            Spelling::FromBottomWithoutI => Point::new(
                size.get().checked_sub(number)?,
                col - u8::from(Some(col).filter(|&col| col != 8)? > 8),
            ),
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
