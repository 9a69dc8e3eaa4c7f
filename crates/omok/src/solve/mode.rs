use std::{fmt, str::FromStr};

use crate::{ParseNameError, one_of};

/// A kind of forced win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// By fours alone.
    Vcf,
    /// By fours and threats. Short wins are found before long ones, as a rule.
    #[default]
    Vct,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Mode] = &[Mode::Vcf, Mode::Vct];

    /// `"vcf"` or `"vct"`: the name that [`FromStr`] and the command line accept.
    pub const fn name(self) -> &'static str {
        match self {
            Mode::Vcf => "vcf",
            Mode::Vct => "vct",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Mode, ParseNameError> {
        one_of(name, "a mode", Mode::ALL, Mode::name)
    }
}
