use omok::{
    Analysis, Clue, Color, Direction, Flaw, Foul, Illegal, Line, LineStatus, OpeningError, Point,
    Recorded, Ruling, Three,
};

use super::{Phrase, live_extensions, quoted};
use crate::{Mark, coordinates::Names};

pub(super) fn side(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

pub(super) fn mark(mark: Mark) -> &'static str {
    match mark {
        Mark::Focus => "this point",
        Mark::Winning => "winning line",
        Mark::NotWinning => "line that does not win",
        Mark::Involved => "stones involved",
        Mark::Forbidden => "forbidden",
        Mark::ApparentFoul => "only looks forbidden",
        Mark::Extension => "extension",
        Mark::Offered => "offered",
        Mark::RuledOut => "extension ruled out",
        Mark::WinningPoint => "winning point",
        Mark::Defence => "stops the threat",
        Mark::Delay => "four that delays it",
    }
}

pub(super) fn say(phrase: Phrase<'_>, names: Names) -> String {
    match phrase {
        Phrase::Wins(color, rule) => format!("{} wins under the {rule} rule.", side(color)),
        Phrase::NoWinner(rule) => format!("Nobody has won under the {rule} rule."),
        Phrase::ToMove(color, rule) => {
            format!("Nobody has won yet under the {rule} rule. {} is to move.", side(color))
        }
        Phrase::BothWin(rule) => {
            format!(
                "Both colours have a winning line under the {rule} rule, which no game can reach."
            )
        }
        Phrase::Settled(conflict) => match conflict.settle(Default::default()) {
            Some(win) => format!(
                "{} has more winning lines, {} to {}, and counts as the winner.",
                side(win.color),
                conflict.count(win.color),
                conflict.count(!win.color)
            ),
            None => "They have as many winning lines each, so nobody counts as the winner.".into(),
        },
        Phrase::WinsByMove { color, rule, number, point } => {
            let point = names.point(point);
            format!("{} wins under the {rule} rule with move {number}, {point}.", side(color))
        }
        Phrase::LosesByFoul { color, foul, number, point } => format!(
            "{} wins: {}'s move {number}, {}, is a forbidden {foul}.",
            side(!color),
            side(color),
            names.point(point)
        ),
        Phrase::FullBoard => "The game is a draw: the board is full.".into(),
        Phrase::TwoPasses => "The game is a draw: both players passed.".into(),
        Phrase::Over(Some(winner)) => format!("{} wins.", side(winner)),
        Phrase::Over(None) => "The game is a draw.".into(),
        Phrase::Opening(phrase) => phrase.english(names),
        Phrase::NoLines => "Neither colour has five in a row.".into(),
        Phrase::NoneForbidden(color) => format!("No point is forbidden to {}.", side(color)),
        Phrase::Line(line) => format!("{} has {}", side(line.color()), run(line, names)),
        Phrase::Anchor(line) => format!(
            "The winning line's {} stone is in row {}, column {}.",
            if line.direction() == Direction::Vertical { "top" } else { "left-most" },
            names.row(line.anchor().row),
            names.col(line.anchor().col)
        ),
        Phrase::Ruling(analysis) => ruling(analysis, names),
        Phrase::Supposing(stones, analysis) => {
            format!("After {}, {}", names.join(stones, " then "), ruling(analysis, names))
        }
        Phrase::Holds(point, color, number) => match (names.point(point), number) {
            (point, Some(number)) => {
                format!("{point} is {}'s move {number}. When it was played:", side(color))
            }
            (point, None) => format!("{point} holds a {color} stone. If it were played last:"),
        },
        Phrase::Makes(line) => format!("It makes {}", run(line, names)),
        Phrase::FiveOverrides(foul) => {
            format!("It also looks like {}, but a five overrides any foul.", a(foul))
        }
        Phrase::Four(four) => format!(
            "The four {} becomes five at {}.",
            shape(four.stones(), four.direction(), names),
            names.join(four.completions(), " or ")
        ),
        Phrase::Three(found) => three(found, names),
        Phrase::Lookalike(like) => {
            let why = match like.flaw() {
                Flaw::FourMakesOverline => "four: completing it would make six or more",
                Flaw::ThreeMakesOverline => "three: its four would make six or more at one end",
                Flaw::ThreeLacksRoom => "three: it has no room for a straight four",
            };
            format!("{} is no {why}.", shape(like.stones(), like.direction(), names))
        }
        Phrase::FourThree => "A four together with one three is allowed.".into(),
        Phrase::DoubleFourAllowed => "A double-four is allowed under this rule.".into(),
        Phrase::Unrestricted(color, rule) => {
            format!("Nothing is forbidden to {} under the {rule} rule.", side(color))
        }
        Phrase::MakesNothing => "It makes no three, four or five.".into(),
        Phrase::TooDeep => "The reasons go deeper than is shown here.".into(),
        Phrase::Illegal(number, illegal) => {
            let why = match illegal {
                Illegal::Malformed(text) => format!("{} is no point of the board", quoted(text)),
                Illegal::Occupied(point) => {
                    format!("{} already holds a stone", names.point(*point))
                }
                Illegal::OutOfTurn(color) => format!("it is not {}'s turn", side(*color)),
                Illegal::Opening(error @ OpeningError::TooSmall { .. }) => {
                    return format!("The record's board is too small: {error}.");
                }
                Illegal::Opening(error) => {
                    return format!("The record's move {number} breaks the opening rule: {error}.");
                }
                Illegal::Conflict => {
                    return "The record's set-up stones give both colours a winning line.".into();
                }
            };
            format!("The record's move {number} is illegal: {why}.")
        }
        Phrase::PlayedOn(moves) => format!("The record goes on after the end, to move {moves}."),
        Phrase::Contradicted(recorded, None) => {
            format!("The record says that {}, which the board contradicts.", claim(recorded))
        }
        Phrase::Unverifiable(recorded, None) => {
            format!("The record says that {}, which the board cannot confirm.", claim(recorded))
        }
        Phrase::Contradicted(recorded, Some(clue)) => format!(
            "No result is stated; that {} was inferred from {}, and the board contradicts it.",
            claim(recorded),
            source(clue)
        ),
        Phrase::Unverifiable(recorded, Some(clue)) => format!(
            "No result is stated; that {} was inferred from {}, and the board cannot confirm it.",
            claim(recorded),
            source(clue)
        ),
        Phrase::RuleInferred(rule, clue) => {
            format!("No rule is stated; {rule} was inferred from {}.", source(clue))
        }
        Phrase::RuleAssumed(rule) => format!("No rule is stated, so {rule} was assumed."),
        Phrase::ExplainedBy(rule) => format!("Under the {rule} rule the record would be in order."),
    }
}

fn source(clue: Clue) -> &'static str {
    match clue {
        Clue::Title => "the game's title",
        Clue::Event => "the event's name",
        Clue::FileName => "the file's name",
    }
}

fn claim(recorded: Recorded) -> String {
    recorded.winner().map_or("the game was drawn".into(), |color| format!("{} won", side(color)))
}

fn a(foul: Foul) -> String {
    format!("{} {foul}", if foul == Foul::Overline { "an" } else { "a" })
}

fn along(point: Point, direction: Direction, names: Names) -> String {
    match direction {
        Direction::Horizontal => format!("in row {}", names.row(point.row)),
        Direction::Vertical => format!("in column {}", names.col(point.col)),
        Direction::Diagonal => "on a falling diagonal".into(),
        Direction::AntiDiagonal => "on a rising diagonal".into(),
    }
}

fn shape(stones: &[Point], direction: Direction, names: Names) -> String {
    format!("{} {}", names.join(stones, "-"), along(stones[0], direction, names))
}

fn run(line: Line, names: Names) -> String {
    let spelled = ["five", "six", "seven", "eight", "nine"].get(usize::from(line.length()) - 5);
    let length = spelled.map_or_else(|| line.length().to_string(), |&word| word.to_owned());
    let status = match line.status() {
        LineStatus::Wins if line.length() > 5 => format!(", and {length} wins under this rule"),
        LineStatus::Wins => String::new(),
        LineStatus::Enclosed => ", but it is enclosed at both ends and does not win".into(),
        LineStatus::TooLong => format!(", and {length} does not win under this rule"),
    };
    format!(
        "{length} {}, from {} to {}{status}.",
        along(line.anchor(), line.direction(), names),
        names.point(line.anchor()),
        names.point(line.end())
    )
}

fn ruling(analysis: &Analysis, names: Names) -> String {
    let (point, side) = (names.point(analysis.point()), side(analysis.color()));
    match (analysis.ruling(), analysis.apparent_foul()) {
        (Ruling::Wins, _) => format!("{point} wins for {side}."),
        (Ruling::Forbidden(foul), _) => {
            format!("{point} is forbidden to {side}: it makes {}.", a(foul))
        }
        (Ruling::Allowed, Some(foul)) => {
            format!("{point} looks like {}, but {side} may play there.", a(foul))
        }
        (Ruling::Allowed, None) => format!("{point} is an ordinary move for {side}."),
    }
}

fn three(three: &Three, names: Names) -> String {
    let stones = shape(three.stones(), three.direction(), names);
    if three.is_live() {
        let points = names.join(&live_extensions(three), " or ");
        return format!("The three {stones} is live: {points} makes it a straight four.");
    }
    let fate = |next: &Analysis| match next.ruling() {
        Ruling::Forbidden(foul) => format!("would be {}", a(foul)),
        Ruling::Wins | Ruling::Allowed => "would make five on another line".into(),
    };
    let why = match three.extensions() {
        [only] => format!("its only extension, {}, {}", names.point(only.point()), fate(only)),
        both => {
            let each =
                both.iter().map(|next| format!("at {} {}", names.point(next.point()), fate(next)));
            format!("extending it {}", each.collect::<Vec<_>>().join(", and "))
        }
    };
    format!("The three {stones} is false: {why}.")
}
