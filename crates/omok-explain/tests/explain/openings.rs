use omok::{Choice, Language, Opening, OpeningError, Rule, Size, Task};
use omok_explain::{Position, describe_refusal};

fn opening(rule: &str, choices: &str) -> Result<Opening, OpeningError> {
    let mut opening = Opening::new(rule.parse().unwrap(), Rule::Renju, Size::FIFTEEN)?;
    for text in choices.split_whitespace() {
        opening.choose(Choice::from_notation(text, Size::FIFTEEN).unwrap())?;
    }
    Ok(opening)
}

#[test]
fn every_task_has_words() {
    for (rule, choices) in [
        ("rif", "h8"),
        ("rif", "h8 h9 i9"),
        ("swap2", "h8 h9 i9"),
        ("taraguchi-10", "h8 stay h9 stay i9 stay g7"),
        ("soosyrv-8", "h8 h9 i9 swap g7"),
        ("rif", "h8 h9 i9 swap g7 offer:a1"),
        ("rif", "h8 h9 i9 swap g7 offer:a1 offer:a2"),
        ("swap2", "h8 h9 i9 swap"),
    ] {
        let opening = opening(rule, choices).unwrap();
        let expected = match opening.task().unwrap().1 {
            Task::Place(..) => [
                "The first player, now Black, must place a white stone inside the central 3x3.",
                "가운데 3x3 안에 백돌을 놓을",
            ],
            Task::Swap => ["must swap or stay", "둘째 대국자(지금 백)가 흑백을 바꿀지(스왑) 정할"],
            Task::SwapOrAddTwo => ["add two stones", "두 수를 더"],
            Task::SwapOrOffer(_) => ["offer 10 fifth", "10곳을 제시할지"],
            Task::Announce(_) => ["from 1 to 8", "개수(1~8)"],
            Task::Offer(_) => ["Offered for move 5: a1.", "1곳 더"],
            Task::Keep => ["keep one", "하나를 고를"],
            Task::Play => ["The second player has Black", "둘째 대국자가 흑"],
        };
        for (&language, part) in Language::ALL.iter().zip(expected) {
            let words = Position::from_opening(&opening).explain(language).to_string();
            assert!(words.contains(part), "{words}");
            assert_eq!(words.contains("D4") && words.contains("花月"), choices != "h8");
        }
    }
}

#[test]
fn every_refusal_has_korean_words() {
    let mut record = omok::Record::new(Size::FIFTEEN);
    record.add_property("OFFERS", "a1 a2 a3");
    crate::game(Rule::Renju, "h8 h9 i9 g7")
        .moves()
        .iter()
        .zip(omok::Color::ALL.into_iter().cycle())
        .for_each(|(played, color)| record.push(color, omok::Step::Place(played.point().unwrap())));
    let Some(&omok::Illegal::Opening(miscount)) =
        record.audit(None).with_opening(&record, "rif".parse().ok()).illegal()
    else {
        panic!()
    };
    let small = Opening::new("pro".parse().unwrap(), Rule::Renju, Size::MIN).unwrap_err();
    let refused = [
        "swap",
        "a1",
        "h8 h8",
        "h8 h9 h10 stay h7 offer:g9 offer:i9",
        "h8 h9 i9 swap g7 offer:a1 offer:a2 keep:a3",
    ];
    for error in refused
        .map(|choices| opening("rif", choices).unwrap_err())
        .into_iter()
        .chain([miscount, small])
    {
        let part = match error {
            OpeningError::TooSmall { .. } => "9x9 이상",
            OpeningError::Unexpected { .. } => "할 수 없는 선택입니다(swap)",
            OpeningError::OutsideZone { .. } => "a1에는 놓을 수 없습니다",
            OpeningError::Symmetric { .. } => "후보 g9, i9는 서로 대칭입니다",
            OpeningError::NotOffered { .. } => "a3은 후보가 아닙니다",
            OpeningError::OfferCount { .. } => "3곳인데 규칙은 2곳까지만",
            OpeningError::Move(_) => "h8에는 이미 돌이",
        };
        assert!(describe_refusal(error, Language::Korean).contains(part), "{error}");
    }
}

#[test]
fn a_board_that_is_too_small_for_an_opening_blames_no_move() {
    let mut record = omok::Record::new(Size::new(7).unwrap());
    record.push(omok::Color::Black, omok::Step::Place(omok::Point::new(3, 3)));
    let audit = record.audit(None).with_opening(&record, Some("rif".parse().unwrap()));
    let said = |language| omok_explain::describe_audit(&audit, language);
    assert!(said(Language::English).starts_with("The record's board is too small: "));
    assert!(said(Language::Korean).starts_with("기보의 판이 너무 작습니다. "));
}

#[test]
fn the_picture_shades_the_zone_and_marks_the_offers() {
    let svg = |rule, choices| {
        Position::from_opening(&opening(rule, choices).unwrap())
            .explain(Language::English)
            .diagram()
            .svg()
    };
    assert_eq!(svg("rif", "h8 h9").matches("h40v40").count(), 25);
    assert_eq!(svg("long-pro", "h8 h9").matches("h40v40").count(), 225 - 49);
    let offered = |choices| svg("rif", choices).matches("class=\"offered\"").count();
    assert_eq!(offered("h8 h9 i9 swap g7 offer:a1 offer:a2"), 2);
    assert_eq!(offered("h8 h9 i9 swap g7 offer:a1 offer:a2 keep:a1"), 0);
}
