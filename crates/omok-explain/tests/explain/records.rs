use std::collections::HashSet;

use omok::{Clue, Color, Point, Record, Recorded, Rule, Setup, Size, Step};
use omok_explain::{
    Language::{self, English},
    Position, describe_audit,
};

use crate::{at, game};

fn words(record: &Record, moves: usize) -> String {
    Position::from_record(record, None, moves).explain(English).to_string()
}

#[test]
fn an_illegal_move_is_named_once_play_reaches_it() {
    let mut record = Record::from(&game(Rule::Standard, "h8 h9"));
    record.push(Color::Black, Step::Place(at("h9")));
    assert!(!words(&record, 2).contains("illegal"));
    assert!(words(&record, 3).contains("move 3 is illegal: h9 already holds a stone."));
    let end = Position::from_record(&record, None, usize::MAX).explain(English);
    assert!(end.diagram().to_string().contains("<O2>"));
}

#[test]
fn a_wrong_result_and_play_after_the_end_are_named() {
    let mut record = Record::from(&game(Rule::Standard, "h1 a1 h2 a3 h4 a5 h5 a7 h3"));
    record.set_recorded(Some(Recorded::Win(Color::White)));
    assert!(words(&record, 9).contains("says that White won, which the board contradicts."));
    record.push(Color::White, Step::Place(at("a9")));
    let end = words(&record, usize::MAX);
    assert!(
        end.contains("with move 9, h3.") && end.contains("after the end, to move 10."),
        "{end}"
    );
}

#[test]
fn numbers_go_on_after_set_up_stones() {
    let mut record = Record::from(&game(Rule::Standard, "h8 h9"));
    record.add_setup(Setup::Stone(at("a1"), Some(Color::White)));
    record.push(Color::Black, Step::Place(at("j8")));
    let explanation = Position::from_record(&record, None, usize::MAX).explain(English);
    assert!(explanation.diagram().to_string().contains("X3"));
}

#[test]
fn a_finding_says_which_inference_it_rests_on() {
    let mut sentences = HashSet::new();
    for &clue in Clue::ALL {
        let mut record = Record::new(Size::FIFTEEN);
        record.infer_rule(Rule::Freestyle, clue);
        record.infer_recorded(Recorded::Win(Color::White), clue);
        for col in 0..5 {
            record.push(Color::Black, Step::Place(Point::new(7, col)));
            record.push(Color::White, Step::Pass);
        }
        for (language, word) in [(Language::English, "inferred"), (Language::Korean, "추정")] {
            let [own, given] =
                [None, Some(Rule::Renju)].map(|rule| describe_audit(&record.audit(rule), language));
            assert_eq!([own.matches(word).count(), given.matches(word).count()], [2, 1], "{own}");
            assert!(!own.contains("a hint") && !own.contains("단서") && sentences.insert(own));
        }
        assert!(
            record.audit(None).rule_assumed() && !record.audit(Some(Rule::Caro)).rule_assumed()
        );
        record.set_rule(record.rule());
        assert_eq!((record.rule_clue(), record.recorded_clue()), (None, Some(clue)));
    }
}
