use std::{fmt, str::FromStr};

use omok::ParseNameError;

const MOST_BYTES: usize = 48;

/// The symbols that a board is written with. By default they have their familiar meanings.
///
/// ```
/// use omok::{Color, Point};
/// use omok_formats::boards::BoardReader;
///
/// let text = "o....\n.x...\n..o..\n.....\n.....";
/// let board = BoardReader::new(text.as_bytes()).with_stones("o,x".parse()?).single()?;
/// assert_eq!(board.get(Point::new(0, 0)), Some(Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stones([u8; MOST_BYTES]);

impl Stones {
    /// Those of Black, White and empty, as far as they were given.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.text().split_terminator(',')
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Default for Stones {
    fn default() -> Stones {
        Stones([0; MOST_BYTES])
    }
}

/// Reads `BLACK,WHITE` or `BLACK,WHITE,EMPTY`, such as `o,x` or `0,1,-1`.
impl FromStr for Stones {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Stones, ParseNameError> {
        let mut spellings = Vec::from_iter(text.split(',').map(str::trim));
        // Blank cells are empty in any case.
        spellings.pop_if(|last| last.is_empty());
        let is_layout =
            |c: char| c.is_whitespace() || c.is_control() || ";:|\"'`()[]{}<>".contains(c);
        let is_sound = |(index, spelling): (usize, &&str)| {
            !spelling.is_empty()
                && !spelling.contains(is_layout)
                && !spellings[..index].contains(spelling)
        };
        let (joined, mut stones) = (spellings.join(","), Stones::default());
        let are_sound =
            matches!(spellings.len(), 2 | 3) && spellings.iter().enumerate().all(is_sound);
        let room = stones.0.get_mut(..joined.len()).filter(|_| are_sound).ok_or_else(|| {
            let wanted = "two or three different symbols for Black, White and empty";
            let examples = "ones such as o,x or 0,1,-1, without spaces, brackets or quotes";
            ParseNameError::new(text, wanted, examples)
        })?;
        room.copy_from_slice(joined.as_bytes());
        Ok(stones)
    }
}

/// The form that [`FromStr`] reads; nothing for the default.
impl fmt::Display for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

impl fmt::Debug for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stones").field(&self.text()).finish()
    }
}
