use std::{error::Error, fmt, str::FromStr};

use omok::Record;

use super::{
    descriptor::Writer,
    formats::Format,
    loss::{Loss, Losses},
    options::Origin,
};

/// A format that can be written, and read back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// Every format. Later versions may add more.
    pub const ALL: &[OutputFormat] =
        &[OutputFormat::Sgf, OutputFormat::Psq, OutputFormat::Moves, OutputFormat::JsonLines];

    /// `"sgf"`, `"psq"`, `"moves"` or `"jsonl"`: the name that [`FromStr`] accepts, and the extension.
    pub const fn name(self) -> &'static str {
        self.format().name()
    }

    const fn format(self) -> Format {
        match self {
            OutputFormat::Sgf => Format::Sgf,
            OutputFormat::Psq => Format::Psq,
            OutputFormat::Moves => Format::Moves,
            OutputFormat::JsonLines => Format::JsonLines,
        }
    }

    fn writer(self) -> &'static Writer {
        self.format().descriptor().writer.as_ref().expect("every output format has a writer")
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OutputFormat {
    type Err = ParseOutputFormatError;

    fn from_str(name: &str) -> Result<OutputFormat, ParseOutputFormatError> {
        let mut formats = OutputFormat::ALL.iter().copied();
        formats
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| ParseOutputFormatError(name.to_owned()))
    }
}

/// A name that no [`OutputFormat`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseOutputFormatError(String);

impl fmt::Display for ParseOutputFormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = OutputFormat::ALL.iter().map(|format| format.name()).collect();
        write!(
            f,
            "{:?} is not a format that can be written; use one of {}",
            self.0,
            names.join(", ")
        )
    }
}

impl Error for ParseOutputFormatError {}

/// A record in some format, and what did not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// Whole lines. The texts of several games can be joined into one file.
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
    (format.writer().write)(record, origin, &mut text, &mut losses);
    Written { text, losses: losses.0 }
}

/// As [`write()`], for a game that gets a file of its own. The file's name must be a number followed
/// by the ending that is returned, such as `.sgf`: a psq file keeps its winner in its name.
pub fn write_file(record: &Record, format: OutputFormat, origin: Origin) -> (Written, String) {
    let mut written = write(record, format, origin);
    match (format.writer().result_in_name)(record) {
        Some(ending) => {
            written.losses.retain(|&loss| loss != Loss::Result);
            (written, ending)
        }
        None => (written, format!(".{format}")),
    }
}
