//! What the fields around the moves mean, on which the reader and the writer must agree.

use omok::{Clue, Color, Recorded, Rule};

use crate::{games::vocabulary::rules, name};

/// The header's time levels for two humans, and the end code for "unknown". Neither says anything.
pub const HUMANS: &str = "0:0";
pub const UNKNOWN: &str = "-1";

/// The levels that GomocupJudge always writes.
pub const JUDGE: &str = "11:11";

/// Piskvork takes a name line that lacks this for the path of an engine.
pub const HUMAN_PREFIX: &str = "homo-";

/// The seat that won, and the tournament. It is no game of another form that was joined to this one.
pub fn split_trailer(line: &str) -> Option<(&str, &str)> {
    let (seat, tournament) = line
        .split_once(',')
        .filter(|_| !["(;", "=[", "{\""].iter().any(|sign| line.contains(sign)))?;
    matches!(seat.trim(), "0" | "1" | "2" | UNKNOWN).then(|| (seat.trim(), tournament.trim()))
}

/// The rule that a trailer gives, and its clue if it is only inferred.
///
/// Gomocup names each league after its rule. Only its judge and this crate write a trailer, and
/// this crate puts an event there only if the event's name holds the stated rule.
pub fn rule(tournament: &str, levels: &str) -> Option<(Rule, Option<Clue>)> {
    let is_free = || {
        tournament.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case("free"))
    };
    let rule = match rules::named(tournament)? {
        // Files that were written with this meaning must keep it.
        Rule::Renju if levels != JUDGE && is_free() => Rule::Freestyle,
        rule => rule,
    };
    if levels != JUDGE || rules::is_one_word(tournament) || rule.name() == tournament {
        return Some((rule, None));
    }
    Some((rules::hinted(tournament, [None, None])?, Some(Clue::Event)))
}

/// A name of the form `round_first_second_colour`, as GomocupJudge gives it.
pub struct Numbers {
    pub recorded: Recorded,
    /// Whether it ends as [`name_ending`] makes it.
    pub is_own: bool,
}

impl Numbers {
    pub fn parse(name: &str) -> Option<Numbers> {
        let fields: Vec<&str> = name::stem(name).split('_').collect();
        let [round, first, second, color] = fields[..] else { return None };
        let seat = |field: &str| field.parse::<u32>().ok().filter(|seat| seat.to_string() == field);
        let numbers = (round.parse::<u64>().ok()?, seat(first)?, seat(second)?);
        let is_date = round.len() == 4 && matches!(numbers, (1980..=2100, 1..=12, 1..=31));
        let recorded = match color {
            "0" => Recorded::Draw,
            "1" => Recorded::Win(Color::Black),
            "2" => Recorded::Win(Color::White),
            _ => return None,
        };
        (!is_date).then_some(Numbers { recorded, is_own: matches!(numbers, (_, 0, 1)) })
    }
}

/// What follows the round's number in such a name.
pub fn name_ending(recorded: Recorded) -> String {
    format!("_0_1_{}.psq", recorded.winner().map_or(0, Color::number))
}
