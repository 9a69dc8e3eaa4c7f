//! Records and their audit.

use omok::{
    AuditStatus::{Confirmed, Contradicted, Irregular, Unverifiable},
    Board,
    Color::{self, Black, White},
    Ending, Game, Illegal, Point, Record, Recorded, Rule, Setup, Size, Step,
};

const FIVE: &str = "h8 h9 i8 i9 j8 j9 k8 k9 l8";
const DOUBLE_THREE: &str = "g8 a1 i8 a3 h7 a5 h9 a7 h8";
const SIX: &str = "h8 a1 i8 a3 j8 a5 k8 a7 m8 a9 l8";

fn at(name: &str) -> Point {
    Point::from_notation(name, Size::FIFTEEN).unwrap()
}

fn record(moves: &str, recorded: Option<Recorded>) -> Record {
    let mut record = Record::new(Size::FIFTEEN);
    record.set_recorded(recorded);
    for (name, color) in moves.split_whitespace().zip(Color::ALL.into_iter().cycle()) {
        let step =
            Point::from_notation(name, Size::FIFTEEN).map_or(Step::Malformed(name), Step::Place);
        record.push(color, if name == "pass" { Step::Pass } else { step });
    }
    record
}

#[test]
fn the_ending_and_the_recorded_result_give_the_status() {
    let (black, white, draw) =
        (Some(Recorded::Win(Black)), Some(Recorded::Win(White)), Some(Recorded::Draw));
    let cases = [
        (FIVE, black, Confirmed, Some((Ending::Five, 9))),
        (FIVE, None, Confirmed, Some((Ending::Five, 9))),
        (FIVE, white, Contradicted, Some((Ending::Five, 9))),
        (FIVE, draw, Contradicted, Some((Ending::Five, 9))),
        (&format!("{FIVE} pass"), black, Confirmed, Some((Ending::Five, 9))),
        (&format!("{FIVE} a1"), black, Irregular, Some((Ending::Five, 9))),
        (&format!("{FIVE} a1"), white, Contradicted, Some((Ending::Five, 9))),
        (DOUBLE_THREE, white, Confirmed, Some((Ending::Foul, 9))),
        (DOUBLE_THREE, black, Contradicted, Some((Ending::Foul, 9))),
        ("h8 pass pass", draw, Confirmed, Some((Ending::Draw, 3))),
        ("h8 h9", white, Unverifiable, None),
        ("", None, Unverifiable, None),
        ("h8 h8 h9", black, Irregular, Some((Ending::Illegal, 2))),
        ("h8 h9 z99", None, Irregular, Some((Ending::Illegal, 3))),
    ];
    for (moves, recorded, status, ending) in cases {
        let audit = record(moves, recorded).audit(Some(Rule::Renju));
        assert_eq!((audit.status(), audit.ending().zip(audit.at())), (status, ending), "{moves}");
        assert_eq!(audit.moves(), moves.split_whitespace().count());
    }
}

#[test]
fn the_caller_overrules_the_record_which_overrules_the_default() {
    let mut six = record(SIX, None);
    let summary = |record: &Record, rule| {
        let audit = record.audit(rule);
        (audit.rule(), audit.rule_assumed(), audit.winner())
    };
    assert_eq!(summary(&six, None), (Rule::Standard, true, None));
    six.set_rule(Some(Rule::Freestyle));
    assert_eq!(summary(&six, None), (Rule::Freestyle, false, Some(Black)));
    assert_eq!(summary(&six, Some(Rule::Renju)), (Rule::Renju, false, Some(White)));
}

#[test]
fn a_rule_that_confirms_a_finding_is_named_first() {
    let black = Some(Recorded::Win(Black));
    assert_eq!(record(SIX, black).audit(Some(Rule::Renju)).explained_by(), Some(Rule::Freestyle));
    assert_eq!(
        record(DOUBLE_THREE, black).audit(Some(Rule::Renju)).explained_by(),
        Some(Rule::Standard)
    );
    assert_eq!(record(FIVE, Some(Recorded::Draw)).audit(None).explained_by(), None);
}

#[test]
fn only_the_main_line_is_replayed() {
    let mut tree = record("h8 h9 i8", None);
    tree.branch(1);
    for name in ["h8", "a1", "a2"] {
        tree.push(White, Step::Place(at(name)));
    }
    assert_eq!(Vec::from_iter(tree.nodes().map(|node| node.depth())), [0, 1, 2, 3, 2, 3, 4]);
    assert_eq!((tree.audit(None).status(), tree.audit(None).moves()), (Unverifiable, 3));
    assert_eq!(tree.game(Rule::Standard, 2).moves().len(), 2);
    assert_eq!(tree.game(Rule::Standard, usize::MAX).moves().len(), 3);
}

#[test]
fn either_colour_may_follow_set_up_stones_but_then_they_alternate() {
    let mut record = Record::new(Size::FIFTEEN);
    record.add_setup(Setup::Stone(at("h8"), Some(White)));
    record.push(White, Step::Place(at("a1")));
    assert_eq!(record.audit(None).status(), Unverifiable);
    record.push(White, Step::Place(at("a2")));
    assert_eq!(record.audit(None).illegal(), Some(&Illegal::OutOfTurn(White)));
}

#[test]
fn set_up_stones_can_end_a_game_before_it_starts() {
    let mut record = Record::new(Size::FIFTEEN);
    (0..5).for_each(|col| record.add_setup(Setup::Stone(Point::new(0, col), Some(White))));
    assert_eq!((record.audit(None).winner(), record.audit(None).at()), (Some(White), Some(0)));
    (0..5).for_each(|col| record.add_setup(Setup::Stone(Point::new(1, col), Some(Black))));
    assert_eq!(record.audit(None).illegal(), Some(&Illegal::Conflict));
}

#[test]
fn a_game_survives_being_recorded() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let size = Size::new(rng.usize(5..10)).unwrap();
        let mut board = Board::new(size);
        board.set(Point::new(2, 2), rng.choice(Color::ALL).filter(|_| rng.bool())).unwrap();
        let rule = *rng.choice(Rule::ALL).unwrap();
        let mut game = Game::from_position(rule, board, rng.choice(Color::ALL).unwrap()).unwrap();
        while game.outcome().is_none() {
            let point = Point::new(rng.u8(..size.get()), rng.u8(..size.get()));
            let _ = if rng.u8(..30) == 0 { game.pass() } else { game.play_allowing_foul(point) };
        }
        let record = Record::from(&game);
        assert_eq!(record.game(rule, usize::MAX), game);
        assert_eq!(
            (record.audit(None).status(), record.audit(None).outcome()),
            (Confirmed, game.outcome())
        );
    }
}
