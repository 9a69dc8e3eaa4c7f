//! Everything that omok prints as a board reads back as that board.

use fastrand::Rng;
use omok::{Board, Color, Game, Labels, Language, Point, Rule, Size};
use omok_explain::{Coordinates, Diagram, Mark, Position};
use omok_formats::boards::BoardReader;

const MARKS: [Mark; 8] = [
    Mark::Focus,
    Mark::Winning,
    Mark::NotWinning,
    Mark::Involved,
    Mark::Forbidden,
    Mark::ApparentFoul,
    Mark::Extension,
    Mark::RuledOut,
];

fn check(text: &str, board: &Board, labels: Option<Labels>) {
    let mut reader = BoardReader::new(text.as_bytes());
    assert_eq!(reader.single().map_err(|error| error.to_string()).as_ref(), Ok(board), "\n{text}");
    assert_eq!(reader.labels(), labels, "\n{text}");
}

fn check_diagram(diagram: &Diagram, board: &Board, labels: Labels) {
    // The last is Python's `repr`.
    for text in [diagram.to_string(), diagram.colored(), format!("Board('''\n{diagram}''')")] {
        check(&text, board, Some(labels));
    }
}

/// Within a small square the moves make fives and fouls, and across the board long games.
fn random_game(rng: &mut Rng, size: Size) -> Game {
    let mut game = Game::new(*rng.choice(Rule::ALL).unwrap(), size);
    let reach = rng.u8(5..=size.get());
    for _ in 0..[0, 1, 9, 40, 200][rng.usize(..5)] {
        // A point may be taken, or the game over.
        let _ = game.play_allowing_foul(Point::new(rng.u8(..reach), rng.u8(..reach)));
    }
    game
}

#[test]
fn stones_that_would_raise_a_doubt_read_back() {
    let mut rng = Rng::with_seed(16);
    for (black, white) in [(0, 1), (3, 4), (60, 2), (0, 81), (81, 0)] {
        let stone = |index| u8::from(index < black + white) + u8::from(index < white);
        let mut cells = Vec::from_iter((0..81).map(stone));
        rng.shuffle(&mut cells);
        let board = Board::from_cells(&cells, Size::new(9).unwrap()).unwrap();
        check(&format!("{board:?}"), &board, None);
        check_diagram(&Diagram::new(&board), &board, Labels::notation(board.size()));
    }
    let mut game = Game::new(Rule::Renju, Size::FIFTEEN);
    game.pass().and_then(|_| game.play(Point::new(7, 7))).unwrap();
    check(&game.to_string(), game.board(), Some(Labels::notation(game.size())));
}

#[test]
fn boards_games_and_diagrams_read_back_with_their_labels() {
    let mut rng = Rng::with_seed(15);
    for size in Size::all().flat_map(|size| [size; 6]).chain([Size::MIN; 60]) {
        let game = random_game(&mut rng, size);
        let board = game.board();
        for text in
            [board.to_string(), format!("{board:?}"), format!("{game:?}"), format!("{game:#?}")]
        {
            check(&text, board, None);
        }

        let from_zero = || (0..size.get()).map(|index| index.to_string());
        let labels = [
            Coordinates::Notation.labels(size),
            Coordinates::RowCol.labels(size),
            Labels::notation(size).with_rows(from_zero()).unwrap(),
            Labels::notation(size).with_rows(from_zero()).unwrap().with_cols(from_zero()).unwrap(),
        ][rng.usize(..4)];
        let point = |rng: &mut Rng| Point::new(rng.u8(..size.get()), rng.u8(..size.get()));
        for position in [Position::from_game(&game), Position::from_board(board, game.rule())] {
            let position = position.with_labels(labels);
            let (language, color) = (*rng.choice(Language::ALL).unwrap(), rng.choice(Color::ALL));
            let at = position.explain_at(point(&mut rng), color, language).unwrap();
            for explanation in [position.explain(language), at] {
                check_diagram(explanation.diagram(), board, labels);
                check_diagram(&explanation.diagram().clone().without_numbers(), board, labels);
                check(&format!("{}\n{explanation}", explanation.diagram()), board, Some(labels));
            }
        }

        let mut marked = Position::from_game(&game)
            .with_labels(labels)
            .explain(Language::English)
            .diagram()
            .clone();
        for _ in 0..rng.usize(..size.area()) {
            marked = marked.with_mark(point(&mut rng), MARKS[rng.usize(..MARKS.len())]);
        }
        check_diagram(&marked, board, labels);
    }
}
