//! The formats: one module and one descriptor each. A new one needs a line in the list below.

mod bdt;
mod jsonl;
mod moves;
mod numbered;
mod playok;
mod pos;
mod psq;
mod rec;
mod renlib;
mod rif;
mod sgf;
mod sheet;

use std::fmt;

pub use moves::parse_moves;
#[cfg(feature = "compression")]
pub(crate) use sheet::Rounds;

use super::descriptor::Descriptor;

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident => $module:ident,)*) => {
        /// A format that can be read.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            pub(super) const ALL: &[Format] = &[$(Format::$variant),*];

            pub(super) const fn descriptor(self) -> &'static Descriptor {
                match self {
                    $(Format::$variant => &$module::DESCRIPTOR,)*
                }
            }
        }
    };
}

formats! {
    /// The Smart Game Format and its loose dialects.
    Sgf => sgf,
    /// Piskvork's and Gomocup's `.psq`.
    Psq => psq,
    /// Gomotur's `.rec`.
    Rec => rec,
    /// RenjuNet's XML database.
    Rif => rif,
    /// PlayOK's text, which looks like PGN.
    PlayOk => playok,
    /// RenLib's `.bdt`, one game a line.
    Bdt => bdt,
    /// A RenLib library: one tree of moves.
    RenLib => renlib,
    /// RenLib's and Yixin's binary `.pos`.
    Pos => pos,
    /// Move strings such as `h8i9j10`, one game a line.
    Moves => moves,
    /// This crate's own JSON Lines.
    JsonLines => jsonl,
}

impl Format {
    /// A short name in lower case, such as `"sgf"`.
    pub const fn name(self) -> &'static str {
        self.descriptor().name
    }

    /// Whether its files bear a sign of their own. A log, a list or a board can pass for the others.
    #[doc(hidden)]
    pub const fn has_own_sign(self) -> bool {
        !matches!(self, Format::Moves | Format::Psq | Format::Rec)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
