//! What an input cannot say for itself.

mod encoding;
mod forms;
mod stones;

use std::str::FromStr;

use omok::{ParseNameError, Rule, Size, one_of};

pub use self::{encoding::Encoding, forms::Form, stones::Stones};

/// What an input cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The input's form. If `None`, its name or else its start tells.
    pub form: Option<Form>,
    /// The board's size, for games that do not state theirs (15 if `None`), and for a table of blank
    /// cells whose rows end in a separator.
    pub size: Option<Size>,
    /// The rule of every game, in place of its own.
    pub rule: Option<Rule>,
    /// Where move strings start counting rows.
    pub origin: Origin,
    /// The encoding of text without a byte order mark. If `None`, it is the one that the text
    /// declares, or else UTF-8.
    pub encoding: Option<Encoding>,
    /// The symbols that boards are written with.
    pub stones: Stones,
}

impl Options {
    pub(crate) fn size_or_default(&self) -> Size {
        self.size.unwrap_or(Size::FIFTEEN)
    }
}

/// The one of the [`Options`] that would settle a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// [`Options::form`].
    Form,
    /// [`Options::size`].
    Size,
    /// [`Options::rule`].
    Rule,
    /// [`Options::encoding`].
    Encoding,
    /// [`Options::stones`], with the value that the board suggests, if it suggests one.
    Stones(Option<Stones>),
}

impl Setting {
    /// The name of its field in [`Options`].
    pub const fn name(self) -> &'static str {
        match self {
            Setting::Form => "form",
            Setting::Size => "size",
            Setting::Rule => "rule",
            Setting::Encoding => "encoding",
            Setting::Stones(_) => "stones",
        }
    }

    /// The value that the input suggests.
    pub fn value(self) -> Option<String> {
        if let Setting::Stones(Some(stones)) = self { Some(stones.to_string()) } else { None }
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
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Origin, ParseNameError> {
        one_of(name, "an origin", &Origin::ALL, Origin::name)
    }
}
