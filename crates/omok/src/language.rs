use std::str::FromStr;

use crate::{ParseNameError, one_of};

/// The language of an explanation, a report, an error or a warning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `ko`.
    Korean,
}

impl Language {
    /// Every language.
    pub const ALL: &[Language] = &[Language::English, Language::Korean];

    /// The two-letter code, which [`FromStr`] accepts.
    pub const fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Korean => "ko",
        }
    }

    /// The language of a locale such as `ko_KR.UTF-8` or `ko-KR`; English if it is none of ours.
    pub fn from_locale(locale: &str) -> Language {
        let code = locale.split(['_', '-', '.', '@']).next();
        code.and_then(|code| code.parse().ok()).unwrap_or_default()
    }
}

/// Formats the English or the Korean of one sentence. The two stand side by side, so that neither
/// changes alone. Every crate of omok words its messages this way, in its module `words`.
///
/// ```
/// use omok::{Language, say};
///
/// let number = 9;
/// assert_eq!(say!(Language::Korean, "move {number}", "{number}수"), "9수");
/// ```
#[macro_export]
macro_rules! say {
    ($language:expr, $english:literal, $korean:literal $(,)?) => {
        match $language {
            $crate::Language::English => ::std::format!($english),
            $crate::Language::Korean => ::std::format!($korean),
        }
    };
}

impl FromStr for Language {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Language, ParseNameError> {
        one_of(name, "a language", Language::ALL, Language::code)
    }
}
