//! The flags that the match library's hints stand for. Matches speak only English.

use omok_match::{Error, Hint};

/// Each text fits into the sentences that have its hint.
pub fn flags(hint: Hint) -> &'static str {
    match hint {
        Hint::Engines => "; give --engine for each",
        Hint::Games => "; see --games",
        Hint::Size => "; see --size",
        Hint::Sprt => ", such as --sprt 0,10",
        Hint::TestAfterShards => "; give --sprt to omok rate, with the files of all shards",
        Hint::OpeningsFile => "; give such openings in a file, with --openings",
        Hint::AnyOpenings => "without --openings or --seed ",
        Hint::MoreOpenings => {
            "; play from more openings, with --openings or --seed and no --opening"
        }
        Hint::OpeningMoves => "; --opening-moves N takes only the first moves",
        Hint::Origin => "; --origin top or --origin bottom settles it",
        Hint::RuleNumber => "; --set info.rule=N sends another",
        Hint::StartTime => " --start-time allows more",
    }
}

/// The same error with its hint in words, if it comes from a match.
pub fn with_flags(error: anyhow::Error) -> anyhow::Error {
    if !error.is::<Error>() {
        return error;
    }
    let parts = error.chain().map(|part| match part.downcast_ref::<Error>() {
        Some(cause) => cause.with_hint(flags),
        None => part.to_string(),
    });
    anyhow::Error::msg(Vec::from_iter(parts).join(": "))
}
