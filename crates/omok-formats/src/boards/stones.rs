use std::{error::Error, fmt, str::FromStr};

use omok::Language;

use super::error::excerpt;

/// The symbols that a board is written with. By default they are worked out from the board.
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stones(Vec<String>);

impl Stones {
    pub(super) fn of(spellings: &[&str]) -> Stones {
        Stones(spellings.iter().map(|&spelling| spelling.to_owned()).collect())
    }

    /// Those of Black, White and empty, as far as they were given.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The option as it is typed in a shell.
    pub(super) fn flag(&self) -> String {
        let is_safe = |c: char| c.is_alphanumeric() || !c.is_ascii() || ",.-+_@".contains(c);
        let text = self.to_string();
        if text.chars().all(is_safe) {
            format!("--stones {text}")
        } else {
            format!("--stones '{text}'")
        }
    }
}

/// Reads `BLACK,WHITE` or `BLACK,WHITE,EMPTY`, such as `o,x` or `0,1,-1`.
impl FromStr for Stones {
    type Err = StonesError;

    fn from_str(text: &str) -> Result<Stones, StonesError> {
        let mut spellings = Vec::from_iter(text.split(',').map(str::trim));
        // Blank cells are empty in any case.
        spellings.pop_if(|last| last.is_empty());
        let is_layout =
            |c: char| c.is_whitespace() || c.is_control() || ";:|\"'()[]{}<>".contains(c);
        let is_sound = |(index, spelling): (usize, &&str)| {
            !spelling.is_empty()
                && !spelling.contains(is_layout)
                && !spellings[..index].contains(spelling)
        };
        if matches!(spellings.len(), 2 | 3) && spellings.iter().enumerate().all(is_sound) {
            Ok(Stones::of(&spellings))
        } else {
            Err(StonesError(excerpt(text, 40)))
        }
    }
}

/// The form that [`FromStr`] reads; nothing for the default.
impl fmt::Display for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}

/// Text that does not name [`Stones`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StonesError(String);

impl StonesError {
    /// What is wrong, in this language.
    pub fn message(&self, language: Language) -> String {
        let text = &self.0;
        match language {
            Language::Korean => format!(
                "`{text}`: 흑, 백, (필요하면) 빈칸의 기호를 o,x 또는 0,1,-1처럼 서로 다르게 적어 주세요. 공백, 괄호, 따옴표, 구분 기호는 쓸 수 없습니다"
            ),
            _ => format!(
                "`{text}` is not two or three different symbols for Black, White and empty, such as o,x or 0,1,-1; spaces, brackets, quotes and separators cannot be symbols"
            ),
        }
    }
}

impl fmt::Display for StonesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for StonesError {}
