//! Each opening rule as a story, told line by line from its text, which the machine must follow.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use omok::*;

use crate::at;

/// Rows and columns from the centre.
type Spot = (i32, i32);

/// Plays at random, and checks at each step that exactly the text's choices are accepted.
struct Story {
    opening: Opening,
    rng: Rng,
    side: i32,
    stones: Vec<Spot>,
    black: Seat,
    past: Vec<Opening>,
    symmetric_offers: usize,
}

impl Story {
    fn point(&self, (row, col): Spot) -> Point {
        Point::new((row + self.side / 2) as u8, (col + self.side / 2) as u8)
    }

    fn empty(&self) -> Vec<Spot> {
        let range = || -(self.side / 2)..=self.side / 2;
        range()
            .flat_map(|row| range().map(move |col| (row, col)))
            .filter(|spot| !self.stones.contains(spot))
            .collect()
    }

    fn pick(&mut self, seat: Seat, allowed: &[Choice]) -> Choice {
        assert_eq!(self.opening.task().unwrap().0, seat);
        assert_eq!(self.opening.seat_of(Color::Black), self.black);
        assert_eq!(
            HashSet::<Choice>::from_iter(self.opening.legal_choices()),
            HashSet::from_iter(allowed.iter().copied())
        );
        let (before, point) =
            (self.opening.clone(), Point::new(self.rng.u8(..16), self.rng.u8(..16)));
        let words = [Choice::Swap, Choice::Stay, Choice::AddTwo, Choice::Move(Move::Pass)];
        let others = [
            point.into(),
            Choice::Offer(point),
            Choice::Keep(point),
            Choice::Announce(self.rng.u16(..12)),
        ];
        for choice in words.into_iter().chain(others).filter(|choice| !allowed.contains(choice)) {
            assert!(self.opening.choose(choice).is_err() && self.opening == before, "{choice:?}");
        }
        // Points near the centre and on its axes make symmetric positions.
        let awkwardness =
            |choice: &Choice| choice.point().map_or(0, |at| at.col.abs_diff(self.side as u8 / 2));
        let choice = (0..self.rng.usize(1..12))
            .map(|_| allowed[self.rng.usize(..allowed.len())])
            .min_by_key(awkwardness)
            .unwrap();
        let size = before.game().size();
        assert_eq!(Choice::from_notation(&choice.notation(size), size), Ok(choice));
        self.opening.choose(choice).unwrap();
        self.past.push(before);
        choice
    }

    fn spot(&self, choice: Choice) -> Spot {
        choice
            .point()
            .map(|at| (i32::from(at.row) - self.side / 2, i32::from(at.col) - self.side / 2))
            .unwrap()
    }

    /// A stone whose distance from the centre is in this range.
    fn stone(&mut self, seat: Seat, rings: std::ops::RangeInclusive<i32>) {
        let fits = |&(row, col): &Spot| rings.contains(&row.abs().max(col.abs()));
        let allowed = Vec::from_iter(
            self.empty().into_iter().filter(fits).map(|spot| self.point(spot).into()),
        );
        let choice = self.pick(seat, &allowed);
        self.stones.push(self.spot(choice));
    }

    fn may_swap(&mut self, seat: Seat, or: &[Choice]) -> Choice {
        let choice = self.pick(seat, &[&[Choice::Swap, Choice::Stay], or].concat());
        if choice == Choice::Swap {
            self.black = !self.black;
        }
        choice
    }

    fn announce(&mut self, seat: Seat, most: u16) -> usize {
        let Choice::Announce(count) =
            self.pick(seat, &Vec::from_iter((1..=most).map(Choice::Announce)))
        else {
            panic!()
        };
        count.into()
    }

    fn offerable(&mut self, offers: &[Spot]) -> Vec<Choice> {
        let turns: [fn(Spot) -> Spot; 8] = [
            |(a, b)| (a, b),
            |(a, b)| (-a, b),
            |(a, b)| (a, -b),
            |(a, b)| (-a, -b),
            |(a, b)| (b, a),
            |(a, b)| (-b, a),
            |(a, b)| (b, -a),
            |(a, b)| (-b, -a),
        ];
        let colour =
            |spot: Spot| self.stones.iter().position(|&stone| stone == spot).map(|index| index % 2);
        // Each turn, with the shift that takes stone 1 to either black stone.
        let mut taken = HashSet::<Spot>::new();
        for (turn, target) in
            turns.iter().flat_map(|turn| [0, 2].map(|stone| (turn, self.stones[stone])))
        {
            let first = turn(self.stones[0]);
            let moved =
                |spot| (turn(spot).0 + target.0 - first.0, turn(spot).1 + target.1 - first.1);
            if self.stones.iter().all(|&stone| colour(moved(stone)) == colour(stone)) {
                taken.extend(offers.iter().map(|&offer| moved(offer)));
            }
        }
        self.symmetric_offers += taken.len() - offers.len();
        self.empty()
            .into_iter()
            .filter(|spot| !taken.contains(spot))
            .map(|spot| Choice::Offer(self.point(spot)))
            .collect()
    }

    fn offer(&mut self, count: usize, mut offers: Vec<Spot>) {
        while offers.len() < count {
            let allowed = self.offerable(&offers);
            let choice = self.pick(self.black, &allowed);
            offers.push(self.spot(choice));
        }
        let kept = self.pick(
            !self.black,
            &Vec::from_iter(offers.iter().map(|&spot| Choice::Keep(self.point(spot)))),
        );
        self.stones.push(self.spot(kept));
    }

    fn tell(&mut self, rule: OpeningRule) {
        const ANY: std::ops::RangeInclusive<i32> = 0..=99;
        let (opener, other) = (Seat::First, Seat::Second);
        let three_stones =
            |story: &mut Story| (0..3).for_each(|ring| story.stone(opener, 0..=ring));
        match rule.name() {
            name @ ("pro" | "long-pro") => {
                self.stone(opener, 0..=0);
                self.stone(other, ANY);
                self.stone(opener, if name == "pro" { 3..=99 } else { 4..=99 });
            }
            "swap2" => {
                (0..3).for_each(|_| self.stone(opener, ANY));
                if self.may_swap(other, &[Choice::AddTwo]) == Choice::AddTwo {
                    (0..2).for_each(|_| self.stone(other, ANY));
                    self.may_swap(opener, &[]);
                }
            }
            name @ ("rif" | "yamaguchi") => {
                three_stones(self);
                let count = if name == "rif" {
                    2
                } else {
                    self.announce(opener, (self.side * self.side - 4) as u16 / 4)
                };
                self.may_swap(other, &[]);
                self.stone(!self.black, ANY);
                self.offer(count, Vec::new());
            }
            "soosyrv-8" => {
                three_stones(self);
                self.may_swap(other, &[]);
                self.stone(!self.black, ANY);
                let count = self.announce(!self.black, 8);
                self.may_swap(self.black, &[]);
                self.offer(count, Vec::new());
            }
            "taraguchi-10" => {
                for ring in 0..4 {
                    let placer = if ring % 2 == 0 { self.black } else { !self.black };
                    self.stone(placer, 0..=ring);
                    if ring < 3 {
                        self.may_swap(!placer, &[]);
                    }
                }
                let offers = self.offerable(&[]);
                if let first @ Choice::Offer(_) = self.may_swap(self.black, &offers) {
                    self.offer(10, vec![self.spot(first)]);
                } else {
                    self.stone(self.black, 0..=4);
                    self.may_swap(!self.black, &[]);
                }
            }
            other => panic!("{other} needs a story"),
        }
    }
}

#[test]
fn random_walks_follow_the_text_of_each_rule() {
    let (mut symmetric_offers, mut paths) = (0, HashSet::new());
    for (seed, &rule) in (0..7 * 150).zip(OpeningRule::ALL.iter().cycle()) {
        let side = if rule == OpeningRule::Yamaguchi || seed % 3 > 0 { 9 } else { 15 };
        let opening = Opening::new(rule, rule.usual_rule(), Size::new(side).unwrap()).unwrap();
        let rng = Rng::with_seed(seed);
        let mut story = Story {
            opening,
            rng,
            side: side as i32,
            stones: Vec::new(),
            black: Seat::First,
            past: Vec::new(),
            symmetric_offers: 0,
        };
        story.tell(rule);
        let Story { mut opening, black, mut past, .. } = story;
        assert_eq!(
            (opening.task(), opening.game().turn()),
            (Some((!black, Task::Play)), Color::White)
        );
        symmetric_offers += story.symmetric_offers;
        paths.insert((rule, black, opening.game().moves().len(), opening.offers().is_empty()));

        // An opening's game allows passes, so it never ends for want of a move.
        let has_moves =
            |game: &omok::Game| game.outcome().unwrap().reason() != omok::Reason::NoMove;
        let ended = opening.game().playouts(seed).find(has_moves).unwrap();
        for &played in &ended.moves()[opening.game().moves().len()..] {
            past.push(opening.clone());
            opening.choose_allowing_foul(Choice::Move(played)).unwrap();
        }
        let winner = ended
            .outcome()
            .unwrap()
            .winner()
            .map(|color| if color == Color::Black { black } else { !black });
        assert_eq!(
            (opening.winner(), opening.task(), opening.legal_choices()),
            (winner, None, Vec::new())
        );
        let record = Record::from(&opening);
        assert_eq!(
            (record.opening_rule(), record.swapped()),
            (Some(rule), Some(black == Seat::Second))
        );
        assert_eq!(
            record.audit(None).with_opening(&record, Some(OpeningCheck::Recorded)).status(),
            AuditStatus::Confirmed
        );
        while let Some(before) = past.pop() {
            opening.undo().unwrap();
            assert_eq!(opening, before);
        }
        assert_eq!(opening.undo(), None);
    }
    assert!(symmetric_offers > 500, "{symmetric_offers}");
    assert_eq!(paths.len(), 2 + 4 + 3 * 2 + 4);
}

#[test]
fn refusals_say_why() {
    for (rule, choices, message) in [
        ("pro", "g8", "the stone must go on the centre, and g8 is not"),
        ("pro", "h8 a1 j10", "the stone must go outside the central 5x5, and j10 is not"),
        ("rif", "h8 h8", "h8 already holds a stone"),
        (
            "rif",
            "h8 pass",
            "pass is not possible now; the player must place a white stone inside the central 3x3",
        ),
        (
            "swap2",
            "a1 a2 a3 a4",
            "a4 is not possible now; the player must swap, stay or add two stones",
        ),
        ("rif", "h8 i9 j10 stay g7 offer:h9 offer:i8", "the offers h9 and i8 are symmetric"),
        ("rif", "h8 i9 j10 stay g7 offer:h9 offer:h9", "h9 has been offered already"),
        (
            "soosyrv-8",
            "h8 h9 h10 stay a1 announce:9",
            "announce:9 is not possible now; the player must announce a number of offers from 1 to 8",
        ),
    ] {
        let mut opening = Opening::new(rule.parse().unwrap(), Rule::Renju, Size::FIFTEEN).unwrap();
        let mut results = choices
            .split(' ')
            .map(|text| opening.choose(Choice::from_notation(text, Size::FIFTEEN).unwrap()));
        assert_eq!(results.find_map(Result::err).unwrap().to_string(), message);
    }
    let fits =
        |rule: &&OpeningRule| Opening::new(**rule, Rule::Standard, Size::new(8).unwrap()).is_ok();
    assert_eq!(Vec::from_iter(OpeningRule::ALL.iter().filter(fits)), [&OpeningRule::Swap2]);
    for text in ["", "swop", "offer:", "announce:-1", "keep:swap"] {
        assert!(
            Choice::from_notation(text, Size::FIFTEEN)
                .unwrap_err()
                .to_string()
                .contains("is not a choice"),
            "{text}"
        );
    }
}

#[test]
fn every_central_start_has_one_of_the_26_patterns() {
    let size = Size::FIFTEEN;
    let mut seen = HashMap::new();
    for (second, third) in
        size.points().flat_map(|second| size.points().map(move |third| (second, third)))
    {
        let stones = [at("h8"), second, third];
        let mut opening = Opening::new(OpeningRule::Rif, Rule::Renju, size).unwrap();
        let pattern = OpeningPattern::of(stones, size);
        assert_eq!(pattern.is_some(), stones.iter().all(|&stone| opening.choose(stone).is_ok()));
        if let Some(pattern) = pattern {
            let shape = opening.game().board().canonical().0;
            assert_eq!(*seen.entry(pattern).or_insert(shape.clone()), shape);
        }
    }
    assert_eq!(seen.len(), 26);
    for (letter, second, thirds) in [
        ("D", "h9", "h10 i10 j10 i9 j9 i8 j8 h7 i7 j7 h6 i6 j6"),
        ("I", "i9", "j10 j9 j8 j7 j6 i8 i7 i6 h7 h6 g7 g6 f6"),
    ] {
        for (number, third) in (1..).zip(thirds.split(' ')) {
            assert_eq!(
                OpeningPattern::of(["h8", second, third].map(at), size).unwrap().code(),
                format!("{letter}{number}")
            );
        }
    }
    assert_eq!(OpeningPattern::of(["h8", "h9", "h10"].map(at), Size::NINETEEN), None);
}

#[test]
fn an_audit_checks_what_the_record_shows() {
    let breach = |rule: &str, properties: &[(&str, &str)], moves: &str| {
        let mut record = Record::new(Size::FIFTEEN);
        properties.iter().for_each(|(key, value)| record.add_property(key, value));
        for (name, color) in moves.split(' ').zip(Color::ALL.into_iter().cycle()) {
            record.push(color, if name == "pass" { Step::Pass } else { Step::Place(at(name)) });
        }
        let audit = record.audit(None).with_opening(&record, Some(rule.parse().unwrap()));
        let Some(Illegal::Opening(error)) = audit.illegal() else { return None };
        assert_eq!(
            (audit.status(), record.audit(None).status()),
            (AuditStatus::Irregular, AuditStatus::Unverifiable)
        );
        Some((audit.at().unwrap(), error.name()))
    };
    let mirrored = "h8 h9 h10 h7 g9 a1 b2";
    assert_eq!(breach("pro", &[], "h8 h9 h10"), Some((3, "outside-zone")));
    assert_eq!(breach("pro", &[], "h8 h8 h10"), None);
    assert_eq!(breach("swap2", &[], "a1 pass"), Some((2, "unexpected")));
    assert_eq!(breach("rif", &[], mirrored), None);
    assert_eq!(breach("rif", &[("OFFERS", "i9")], mirrored), Some((5, "symmetric")));
    assert_eq!(breach("rif", &[("FA", "ig")], mirrored), Some((5, "symmetric")));
    assert_eq!(breach("rif", &[("OFFERS", "h7")], mirrored), Some((5, "illegal-move")));
    assert_eq!(breach("rif", &[("OFFERS", "g9 g8")], mirrored), None);
    assert_eq!(breach("rif", &[("OFFERS", "g9")], mirrored), Some((5, "offer-count")));
    // Counted from the top, that is i7.
    assert_eq!(breach("rif", &[("FA", "I9")], mirrored), None);
    assert_eq!(breach("rif", &[("FA", "6，G10")], mirrored), Some((5, "offer-count")));
    for careless in ["none given", "G9", "h8", "a1, a1", "5", "0"] {
        assert_eq!(breach("rif", &[("FA", careless)], mirrored), None, "{careless}");
    }
    assert_eq!(breach("yamaguchi", &[("FA", "7,a3a4a5a6a7a8a9")], mirrored), None);
    assert_eq!(
        breach("soosyrv-8", &[("OFFERS", "a2 a3 a4 a5 a6 a7 a8 a9")], mirrored),
        Some((5, "offer-count"))
    );
    assert_eq!(breach("taraguchi-10", &[], "h8 h9 h10 h7 a1"), None);
    assert_eq!(
        breach("taraguchi-10", &[("OFFERS", "a1")], "h8 h9 h10 h7 a1"),
        Some((5, "outside-zone"))
    );
    assert_eq!(
        breach("taraguchi-10", &[("OFFERS", "a2")], "h8 h9 h10 h7 a1"),
        Some((5, "offer-count"))
    );
    assert_eq!(breach("taraguchi-10", &[], "h8 h9 h10 h4"), Some((4, "outside-zone")));
}

#[test]
fn a_rule_s_name_may_state_the_opening() {
    for (name, expected) in [
        ("Gomoku - Swap2", "swap2"),
        ("Renju (Taraguchi-10)", "taraguchi-10"),
        ("Gomoku - Long Pro", "long-pro"),
        ("Soosõrv-8", "soosyrv-8"),
        ("Soosorv8", "soosyrv-8"),
        ("Gomoku swap 2", "swap2"),
        ("RIF", "rif"),
        ("RIF opening rule", "rif"),
        ("Taraguchi", ""),
        ("Soosyrv-4", ""),
        ("RIF rules", ""),
        ("Renju", ""),
    ] {
        let mut record = Record::new(Size::FIFTEEN);
        record.add_property("RU", name);
        assert_eq!(record.opening_rule(), expected.parse().ok(), "{name}");
    }
    for &rule in OpeningRule::ALL {
        let mut record = Record::new(Size::FIFTEEN);
        record.set_opening_rule(rule);
        assert_eq!(record.opening_rule(), Some(rule));
    }
}

#[test]
fn the_opening_s_properties_count_on_any_node_of_the_main_line() {
    for key in ["FA", "OFFERS"] {
        let mut record = Record::new(Size::FIFTEEN);
        record.add_property(key, " ");
        for (name, color) in "h8 h9 h10 h7 g9".split(' ').zip(Color::ALL.into_iter().cycle()) {
            record.push(color, Step::Place(at(name)));
        }
        record.add_property(key, if key == "FA" { "ig" } else { "i9" });
        record.set_swapped(true);
        record.set_opening_rule(OpeningRule::Rif);
        assert_eq!(record.offers(), Some(vec![at("g9"), at("i9")]), "{key}");
        assert_eq!((record.swapped(), record.opening_rule()), (Some(true), Some(OpeningRule::Rif)));
    }
}
