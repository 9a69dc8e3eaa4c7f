//! Positions whose right move depends on the rule. The rules themselves say which moves are right.

use omok::{Color, Game, Point, PointSet, Rule, Size};

/// `x` is the engine's stone, `o` its opponent's, and `*` the point that the position is about. The
/// drawings lie in the middle of the board.
const WIN: &[&str] = &["oxxxx*.", "", "", "xoooo.."];
const BLOCK: &[&str] = &[".x...x.", "", "", "xoooo*."];
const OVERLINE: &[&str] = &["oxxx*xx", "", "", "xoooo.."];
const ENCLOSED: &[&str] = &["oxxxx*o", "", "", "xoooo.."];
const DOUBLE_THREE: &[&str] = &["", "..x", "..x", "xx*"];
const DOUBLE_FOUR: &[&str] = &["....o", "....x", "....x", "....x", "oxxx*"];

/// Stones on the edge that make no line. They even out the counts.
const FILLERS: [(u8, u8); 12] = [
    (0, 0),
    (14, 14),
    (0, 14),
    (14, 0),
    (0, 5),
    (14, 9),
    (5, 0),
    (9, 14),
    (0, 10),
    (14, 4),
    (10, 0),
    (4, 14),
];

pub struct Position {
    pub topic: &'static str,
    /// What the marked point does, as words that follow it.
    pub about: &'static str,
    pub game: Game,
    pub marked: Point,
}

impl Position {
    /// The moves that win, else those that do not lose at once.
    pub fn right_moves(&self) -> PointSet {
        let mut game = self.game.clone();
        let wins = winning_moves(&mut game);
        let is_safe = |&point: &Point| {
            let is_safe = game.play(point).is_ok() && winning_moves(&mut game).is_empty();
            game.undo();
            is_safe
        };
        if wins.is_empty() {
            self.game.legal_moves().iter().filter(is_safe).collect()
        } else {
            wins
        }
    }
}

fn winning_moves(game: &mut Game) -> PointSet {
    let points = game.legal_moves();
    let wins = |&point: &Point| {
        let outcome = game.play(point).ok().flatten();
        game.undo();
        outcome.is_some_and(|outcome| outcome.winner().is_some())
    };
    points.iter().filter(wins).collect()
}

/// For both colours, grouped by topic. The board must be 15x15 or larger.
pub fn all(rule: Rule, size: Size) -> Vec<Position> {
    let mut positions = Vec::new();
    for (topic, drawing, about) in [
        ("win", WIN, "makes five"),
        ("block", BLOCK, "blocks the opponent's four"),
        ("foul", DOUBLE_THREE, "is a forbidden double-three"),
        ("foul", DOUBLE_FOUR, "is a forbidden double-four"),
        ("overline", OVERLINE, "makes six in a row, which does not win"),
        ("enclosed", ENCLOSED, "makes an enclosed five, which does not win"),
    ] {
        for color in Color::ALL {
            let (mut game, marked) = set_up(drawing, color, rule, size);
            let (is_forbidden, wins) =
                (!game.is_legal(marked), winning_moves(&mut game).contains(marked));
            match topic {
                "foul" if !is_forbidden => {}
                "enclosed" if wins => {}
                "overline" if wins => positions.push(Position {
                    topic,
                    about: "makes six in a row, which wins",
                    game,
                    marked,
                }),
                _ => positions.push(Position { topic, about, game, marked }),
            }
        }
    }
    positions
}

fn set_up(drawing: &[&str], mover: Color, rule: Rule, size: Size) -> (Game, Point) {
    let points = |symbol: u8| {
        let cells = (5..).zip(drawing).flat_map(|(row, line)| {
            (4..).zip(line.bytes()).map(move |(col, cell)| (row, col, cell))
        });
        Vec::from_iter(
            cells.filter(|&(.., cell)| cell == symbol).map(|(row, col, _)| Point::new(row, col)),
        )
    };
    let (own, other) = (points(b'x'), points(b'o'));
    let (black, white) = if mover == Color::Black { (own, other) } else { (other, own) };
    let lead = usize::from(mover == Color::White);
    let count = 2 * white.len().max(black.len() - lead.min(black.len())) + lead;
    let mut fillers = FILLERS.into_iter().map(|(row, col)| Point::new(row, col));
    let (mut game, mut stones) = (Game::new(rule, size), [black.into_iter(), white.into_iter()]);
    for index in 0..count {
        let point =
            stones[index % 2].next().or_else(|| fillers.next()).expect("there are enough fillers");
        game.play(point).expect("a test plays every position under every rule");
    }
    (game, points(b'*')[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_position_has_few_right_moves_or_forbids_the_marked_one() {
        for (&rule, side) in Rule::ALL[..6].iter().flat_map(|rule| [(rule, 15), (rule, 20)]) {
            for position in all(rule, Size::new(side).unwrap()) {
                let (right, case) =
                    (position.right_moves(), (rule, position.about, &position.game));
                let is_bad = position.topic == "foul" || position.about.ends_with("not win");
                assert_eq!(right.contains(position.marked), !is_bad, "{case:?}");
                assert!(matches!(right.len(), 1 | 2) || position.topic == "foul", "{case:?}");
            }
        }
    }

    #[test]
    fn the_rule_picks_the_positions() {
        let count = |rule, topic| {
            all(rule, Size::FIFTEEN).iter().filter(|position| position.topic == topic).count()
        };
        assert_eq!(
            [Rule::Standard, Rule::Renju, Rule::Korean].map(|rule| count(rule, "foul")),
            [0, 2, 2]
        );
        assert_eq!([Rule::Freestyle, Rule::Caro].map(|rule| count(rule, "enclosed")), [0, 2]);
    }
}
