use std::{fmt, str::FromStr};

use omok::{ParseNameError, Record, one_of};

use super::{json, psq, sgf, typed};
use crate::{
    loss::{Loss, Losses},
    options::Origin,
};

/// A format that can be written, and read back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OutputFormat {
    /// SGF with `GM[4]`, in UTF-8. It holds all of a record.
    #[default]
    Sgf,
    /// Piskvork's `.psq`.
    Psq,
    /// A move string.
    Moves,
    /// One JSON object on one line.
    JsonLines,
}

impl OutputFormat {
    /// Every format.
    pub const ALL: &[OutputFormat] =
        &[OutputFormat::Sgf, OutputFormat::Psq, OutputFormat::Moves, OutputFormat::JsonLines];

    /// `"sgf"`, `"psq"`, `"moves"` or `"jsonl"`: the name that [`FromStr`] accepts, and the extension.
    pub const fn name(self) -> &'static str {
        match self {
            OutputFormat::Sgf => "sgf",
            OutputFormat::Psq => "psq",
            OutputFormat::Moves => "moves",
            OutputFormat::JsonLines => "jsonl",
        }
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OutputFormat {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<OutputFormat, ParseNameError> {
        one_of(name, "a format that can be written", OutputFormat::ALL, OutputFormat::name)
    }
}

/// A record in some format, and what did not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// Whole lines. The texts of several games can be joined into one file. It is empty after a
    /// [fatal](Loss::is_fatal) loss, which is then the only one.
    pub text: String,
    /// Each kind once, the gravest first.
    pub losses: Vec<Loss>,
}

/// Writes one record. `origin` matters to move strings only.
///
/// A rule or a result that is only inferred is written as a hint, which reads back as inferred.
pub fn write(record: &Record, format: OutputFormat, origin: Origin) -> Written {
    let mut text = String::with_capacity(128 + 8 * record.main_line().len());
    let mut losses = Losses::default();
    let write = match format {
        OutputFormat::Sgf => sgf::write,
        OutputFormat::Psq => psq::write,
        OutputFormat::Moves => typed::write,
        OutputFormat::JsonLines => json::write,
    };
    write(record, origin, &mut text, &mut losses);
    losses.add_if(record.is_garbled() && text.contains('\u{fffd}'), Loss::Garbled);
    if let Some(&fatal) = losses.0.iter().find(|loss| loss.is_fatal()) {
        return Written { text: String::new(), losses: vec![fatal] };
    }
    Written { text, losses: losses.0 }
}

/// As [`write()`], for a game that gets a file of its own. The file's name must be a number followed
/// by the ending that is returned, such as `.sgf`: a psq file keeps its winner in its name.
pub fn write_file(record: &Record, format: OutputFormat, origin: Origin) -> (Written, String) {
    let mut written = write(record, format, origin);
    match psq::result_in_name(record).filter(|_| format == OutputFormat::Psq) {
        Some(ending) => {
            written.losses.retain(|&loss| loss != Loss::Result);
            (written, ending)
        }
        None => (written, format!(".{format}")),
    }
}
