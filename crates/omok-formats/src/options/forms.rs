use std::{fmt, str::FromStr};

use omok::{ParseNameError, one_of};

macro_rules! forms {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A way to write boards or games. The manual gives the grammar of each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Form {
            $($(#[$doc])* $variant,)*
        }

        impl Form {
            /// Every form.
            pub const ALL: &[Form] = &[$(Form::$variant),*];

            /// A short name in lower case, such as `"sgf"`, which [`FromStr`] accepts.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Form::$variant => $name,)*
                }
            }
        }
    };
}

forms! {
    /// Boards with a row on each line, or a whole board on one.
    Grid = "grid",
    /// Boards as the array literals of a programming language.
    Array = "array",
    /// One game on each line, such as `h8i9j10` or a link.
    Moves = "moves",
    /// One game over many lines.
    Sheet = "sheet",
    /// Moves as x,y pairs from 0, or a log of the Gomocup protocol.
    Pairs = "pairs",
    /// Objects with a `board` or `moves`, or a list of moves.
    Json = "json",
    /// A table of games with a `moves` column.
    Csv = "csv",
    /// The Smart Game Format and its loose dialects.
    Sgf = "sgf",
    /// Piskvork's and Gomocup's `.psq`.
    Psq = "psq",
    /// Gomotur's `.rec`.
    Rec = "rec",
    /// RenjuNet's XML database.
    Rif = "rif",
    /// PlayOK's text, which looks like PGN.
    PlayOk = "playok",
    /// RenLib's `.bdt`, one game a line.
    Bdt = "bdt",
    /// A RenLib library: one tree of moves.
    RenLib = "lib",
    /// RenLib's and Yixin's binary `.pos`.
    Pos = "pos",
    /// Yixin's `.sav`.
    Sav = "sav",
    /// The notation of the Chinese computer games championship.
    Ccgc = "ccgc",
    /// This crate's own JSON Lines.
    JsonLines = "jsonl",
}

impl Form {
    /// Whether people type it. An impossible move is then a slip, and not a fact about the game.
    pub const fn is_typed(self) -> bool {
        matches!(self, Form::Moves | Form::Sheet | Form::Pairs)
    }
}

impl FromStr for Form {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Form, ParseNameError> {
        one_of(name, "a form", Form::ALL, Form::name)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
