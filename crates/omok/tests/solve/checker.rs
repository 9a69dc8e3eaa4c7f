//! The checker must refuse whatever is not a proof.

use std::collections::HashSet;

use fastrand::Rng;
use omok::{
    Color::{self, Black, White},
    Game, Record, Rule, Setup, Size, Step,
    solve::{Proof, ProofFault, Solver},
};

use crate::{at, generated, naive::Naive, position, vcf_solver};

/// A claim that Black wins. Each line of `tree` starts with the number of moves that it keeps of the
/// line before.
fn claim(game: &Game, tree: &[(usize, &str)]) -> Record {
    let mut record = Record::from(game);
    record.add_property("OMOKPROOF", "1:black");
    for &(kept, moves) in tree {
        record.branch(kept);
        for (depth, name) in (kept..).zip(moves.split(' ')) {
            let color = if depth % 2 == 0 { game.turn() } else { !game.turn() };
            record.push(color, if name == "pass" { Step::Pass } else { Step::Place(at(name)) });
        }
    }
    record
}

fn fault(record: &Record) -> Option<ProofFault> {
    Proof::from_record(record).and_then(|proof| proof.check()).err().map(|error| error.fault())
}

#[test]
fn each_flaw_of_a_written_proof_is_named() {
    use ProofFault::*;
    let three = position(Rule::Standard, "f8 g8 h8", "", Black);
    let twos = position(Rule::Standard, "f8 g8 h9 h10", "", Black);
    let fork = [(0, "h8 pass i8"), (1, "i8 h7"), (1, "e8 h7"), (1, "j8 h7")];
    let with_four = position(Rule::Standard, "f8 g8 h9 h10", "a1 a2 a3", Black);
    for (game, tree, expected) in [
        (&three, &[(0, "i8")][..], None),
        (&three, &[(0, "i8 j8 e8")], None),
        (&three, &[], Some(Unanswered)),
        (&three, &[(0, "j8")], Some(Unanswered)),
        (&three, &[(0, "h8")], Some(IllegalMove)),
        (&three, &[(0, "pass")], Some(IllegalMove)),
        (&three, &[(0, "i8 i8")], Some(IllegalMove)),
        (&three, &[(0, "i8"), (0, "e8")], Some(ExtraMove)),
        (&three, &[(0, "i8 j8"), (1, "j8")], Some(ExtraMove)),
        (&three, &[(0, "i8 j8 e8 a1")], Some(ExtraMove)),
        (&position(Rule::Caro, "f8 g8 h8", "d8", Black), &[(0, "i8")], Some(Unanswered)),
        (&position(Rule::Standard, "f8 g8 h8", "a1 a2 a3 a4", Black), &[(0, "i8")], Some(GameOver)),
        (&position(Rule::Standard, "f8 g8 h8", "", White), &[(0, "pass i8")], Some(Unanswered)),
        (&position(Rule::Standard, "d8 e8 f8 g8 h8", "", White), &[], Some(GameOver)),
        (&twos, &fork, None),
        (&twos, &fork[..3], Some(Unanswered)),
        (&with_four, &fork, Some(Unanswered)),
        (&position(Rule::Renju, "f8 g8 h9 h10", "", Black), &fork, Some(IllegalMove)),
    ] {
        assert_eq!(fault(&claim(game, tree)), expected, "{tree:?}\n{game}");
    }
}

#[test]
fn a_record_must_say_what_it_proves() {
    let game = position(Rule::Standard, "f8 g8 h8", "", Black);
    for (mark, expected) in [
        ("2:black", ProofFault::OtherVersion),
        ("1:green", ProofFault::NotAProof),
        ("black", ProofFault::NotAProof),
    ] {
        let mut record = Record::from(&game);
        record.add_property("OMOKPROOF", mark);
        assert_eq!(fault(&record), Some(expected));
    }
    assert_eq!(fault(&Record::new(Size::FIFTEEN)), Some(ProofFault::NotAProof));

    let changes: [fn(&mut Record); 3] = [
        |record| record.push(Black, Step::Place(at("j8"))),
        |record| record.add_setup(Setup::Stone(at("a1"), Some(Black))),
        |record| record.push(White, Step::Malformed("?")),
    ];
    for change in changes {
        let mut record = claim(&game, &[(0, "i8")]);
        change(&mut record);
        assert_eq!(fault(&record), Some(ProofFault::NotAMove));
    }
}

/// A proof's tree, less the node `without` and those below it, as a claim about another game.
fn transplant(proof: &Proof, game: &Game, without: usize) -> Proof {
    let (source, mut record) = (proof.to_record(), Record::from(game));
    record.add_property("OMOKPROOF", source.root().property("OMOKPROOF").unwrap());
    let mut cut_at = usize::MAX;
    for (index, node) in source.nodes().enumerate().skip(1) {
        if node.depth() <= cut_at {
            cut_at = if index == without { node.depth() } else { usize::MAX };
            let (color, step) = node.played().unwrap();
            if index != without {
                record.branch(node.depth() - 1);
                record.push(color, step);
            }
        }
    }
    Proof::from_record(&record).unwrap()
}

#[test]
fn a_vcf_holds_on_a_changed_board_only_if_that_has_one() {
    let (mut rng, mut solver, mut counts) = (Rng::with_seed(1), vcf_solver(), [0; 2]);
    for game in crate::RULES.iter().flat_map(|&rule| generated::games(600, rule, 60)) {
        let solution = solver.solve(&game);
        let Some(win) = solution.win() else { continue };
        for _ in 0..8 {
            let mut board = game.board().clone();
            for _ in 0..3 {
                let point = game.size().points().nth(rng.usize(..game.size().area())).unwrap();
                board.set(point, [None, Some(!game.turn())][rng.usize(..2)]).unwrap();
            }
            let rule = crate::RULES[rng.usize(..crate::RULES.len())];
            let Ok(mut changed) = Game::from_position(rule, board, game.turn()) else { continue };
            let holds = transplant(win.proof(), &changed, 0).check().is_ok();
            assert!(!holds || Naive::new(20).has_vcf(&mut changed).unwrap_or(true), "{changed}");
            counts[usize::from(holds)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn a_vct_needs_each_of_its_moves() {
    let game = position(Rule::Renju, "h8 i8 g10 h10 k11", "g8 h9 a1 a15", Color::Black);
    let solution = Solver::new().solve(&game);
    let proof = solution.win().unwrap().proof();
    assert_eq!(&Proof::from_record(&proof.to_record()).unwrap(), proof);
    assert_eq!(transplant(proof, &game, 0).check(), Ok(()));

    let (record, mut replay, mut seen) = (proof.to_record(), game.clone(), HashSet::new());
    let nodes = record.nodes().len();
    assert!(nodes > 10, "{nodes}");
    for (index, node) in record.nodes().enumerate().skip(1) {
        while replay.moves().len() >= node.depth() {
            replay.undo();
        }
        // A VCF is written out even in a position that an earlier line has proved.
        let is_repeat = replay.turn() == Black && !seen.insert(replay.board().clone());
        if !is_repeat && index % nodes.div_ceil(50) == 0 {
            assert!(transplant(proof, &game, index).check().is_err(), "{index}\n{replay}{node:?}");
        }
        match node.played().unwrap() {
            (_, Step::Place(point)) => replay.play(point).unwrap(),
            _ => replay.pass().unwrap(),
        };
    }
}
