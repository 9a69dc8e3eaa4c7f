use std::{error::Error, fmt, str::FromStr};

use omok::Size;

use crate::text::Encoding;

/// What a record cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The board's size for records that do not state theirs; 15 if `None`.
    pub size: Option<Size>,
    /// Where move strings start counting rows.
    pub origin: Origin,
    /// The encoding of text; detected if `None`. A byte order mark overrules it.
    pub encoding: Option<Encoding>,
}

impl Options {
    pub(super) fn size_or_default(self) -> Size {
        self.size.unwrap_or(Size::FIFTEEN)
    }
}

/// The edge at which a move string has its row 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The players' notation, used by RenjuNet, PlayOK and Yixin.
    #[default]
    Bottom,
    /// Used by c-gomoku-cli and GomocupJudge.
    Top,
}

impl Origin {
    /// Both origins.
    pub const ALL: [Origin; 2] = [Origin::Bottom, Origin::Top];

    /// `"bottom"` or `"top"`, which [`FromStr`] accepts.
    pub const fn name(self) -> &'static str {
        match self {
            Origin::Bottom => "bottom",
            Origin::Top => "top",
        }
    }
}

impl FromStr for Origin {
    type Err = ParseOriginError;

    fn from_str(name: &str) -> Result<Origin, ParseOriginError> {
        let origin =
            Origin::ALL.into_iter().find(|origin| origin.name().eq_ignore_ascii_case(name));
        origin.ok_or_else(|| ParseOriginError(name.to_owned()))
    }
}

/// A name that is neither `bottom` nor `top`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseOriginError(String);

impl fmt::Display for ParseOriginError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not an origin; use bottom or top", self.0)
    }
}

impl Error for ParseOriginError {}
