use std::{error::Error, fmt, str::FromStr};

use omok::{Node, Record};

use super::{Origin, jsonl, moves, psq, sgf};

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

/// Something in a record that a format cannot hold. It displays as what is lost, such as "variations".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The whole game: alternating moves cannot reach its set-up position. Nothing was written.
    Game,
    /// The moves from a pass, a move out of turn or later set-up stones on.
    Moves,
    /// The difference between set-up stones and moves: they became the first moves.
    Setup,
    /// Every line but the main one.
    Variations,
    /// The board's size.
    Size,
    /// The rule.
    Rule,
    /// The result.
    Result,
    /// The players' names, or their exact spelling.
    Players,
    /// Comments.
    Comments,
    /// Labels on the board.
    Labels,
    /// Other properties, such as the event and the date.
    Properties,
    /// The name of a property that SGF does not allow. Its values are kept under another.
    PropertyNames,
    /// The text of a malformed move. Another malformed move stands in its place.
    MalformedText,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Loss::Game => "a set-up position that alternating moves cannot reach",
            Loss::Moves => "a pass, a move out of turn or late set-up stones, nor the moves after",
            Loss::Setup => "set-up stones as such (they became the first moves)",
            Loss::Variations => "variations",
            Loss::Size => "the board's size",
            Loss::Rule => "the rule",
            Loss::Result => "the result",
            Loss::Players => "players' names",
            Loss::Comments => "comments",
            Loss::Labels => "labels",
            Loss::Properties => "other properties, such as the event, the date or times",
            Loss::PropertyNames => "the names of some properties (they now start with X)",
            Loss::MalformedText => "the spelling of malformed moves",
        })
    }
}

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
pub fn write(record: &Record, format: OutputFormat, origin: Origin) -> Written {
    let mut text = String::with_capacity(128 + 8 * record.main_line().len());
    let mut losses = Losses::default();
    match format {
        OutputFormat::Sgf => sgf::write(record, &mut text, &mut losses),
        OutputFormat::Psq => psq::write(record, &mut text, &mut losses),
        OutputFormat::Moves => moves::write(record, origin, &mut text, &mut losses),
        OutputFormat::JsonLines => jsonl::write(record, &mut text, &mut losses),
    }
    Written { text, losses: losses.0 }
}

/// As [`write()`], for a game that gets a file of its own. The file's name must be a number followed
/// by the ending that is returned, such as `.sgf`: a psq file keeps its winner in its name.
pub fn write_file(record: &Record, format: OutputFormat, origin: Origin) -> (Written, String) {
    let mut written = write(record, format, origin);
    match record.recorded().filter(|_| format == OutputFormat::Psq) {
        Some(recorded) => {
            written.losses.retain(|&loss| loss != Loss::Result);
            (written, psq::name_ending(recorded))
        }
        None => (written, format!(".{format}")),
    }
}

/// A sorted set.
#[derive(Default)]
pub(super) struct Losses(Vec<Loss>);

impl Losses {
    pub fn add(&mut self, loss: Loss) {
        if let Err(place) = self.0.binary_search(&loss) {
            self.0.insert(place, loss);
        }
    }

    pub fn add_if(&mut self, is_lost: bool, loss: Loss) {
        if is_lost {
            self.add(loss);
        }
    }

    /// Adds the properties of the main line, but for those that the format keeps.
    pub fn add_properties(&mut self, record: &Record, is_kept: impl Fn(Node<'_>, &str) -> bool) {
        for node in record.main_line() {
            for (key, value) in node.properties() {
                let loss = match key {
                    "PB" | "PW" => Loss::Players,
                    "RE" | "SEATRESULT" => Loss::Result,
                    "C" => Loss::Comments,
                    "LB" => Loss::Labels,
                    _ => Loss::Properties,
                };
                self.add_if(!value.trim().is_empty() && !is_kept(node, key), loss);
            }
        }
    }
}
