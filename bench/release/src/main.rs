//! Judging, forbidden maps and replays, by this core and by the released one in turn.

use std::hint::black_box;

use fastrand::Rng;
use omok::{Board, Color, Size};
use omok_bench::{generate, race, shared};

const ROUNDS: usize = 31;

/// The same source, compiled against either core. Each function returns a checksum.
macro_rules! work {
    ($name:ident, $core:ident) => {
        mod $name {
            use $core::{Board, Color, Game, Point, Rule, Size, judge_batch};

            pub fn judge(cells: &[u8]) -> usize {
                let mut decisions = Vec::new();
                judge_batch(cells, Size::NINETEEN, Rule::Standard, &mut decisions).unwrap();
                decisions.iter().filter(|decision| decision.winner().is_some()).count()
            }

            pub fn maps(cells: &[u8]) -> usize {
                let boards =
                    cells.chunks(225).map(|one| Board::from_cells(one, Size::FIFTEEN).unwrap());
                boards.map(|board| board.forbidden(Rule::Renju, Color::Black).len()).sum()
            }

            pub fn replay(games: &[Vec<(u8, u8)>]) -> usize {
                let black_wins = |moves: &&Vec<(u8, u8)>| {
                    let mut game = Game::new(Rule::Renju, Size::FIFTEEN);
                    for &(row, col) in *moves {
                        game.play(Point::new(row, col)).unwrap();
                    }
                    // Nothing of the game may be optimised away.
                    std::hint::black_box(&game).outcome().unwrap().winner() == Some(Color::Black)
                };
                games.iter().filter(black_wins).count()
            }
        }
    };
}

work!(now, omok);
work!(then, released);

fn compare<T: ?Sized>(name: &str, count: usize, input: &T, [now, then]: [fn(&T) -> usize; 2]) {
    let (mut ours, mut theirs) = (0, 0);
    let times = race(
        ROUNDS,
        [&mut || ours = now(black_box(input)), &mut || theirs = then(black_box(input))],
    );
    assert_eq!(ours, theirs);
    let [now, then] = times.map(|time| time * 1e9 / count as f64);
    println!("{name}: {now:.1} ns, the release {then:.1} ns, {:.2} of its time", now / then);
}

fn moves(line: &str) -> Vec<(u8, u8)> {
    let numbers =
        line.split(char::is_alphabetic).skip(1).map(|number| number.parse::<u8>().unwrap());
    let letters = line.bytes().filter(u8::is_ascii_alphabetic);
    numbers.zip(letters).map(|(number, letter)| (15 - number, letter - b'a')).collect()
}

fn main() {
    let mut rng = Rng::with_seed(1);
    let mut cells = |count: usize, make: fn(&mut Rng) -> Board| {
        Vec::from_iter((0..count).flat_map(|_| make(&mut rng).to_cells()))
    };
    let boards = cells(100_000, |rng| {
        let each = (0.05 + 0.45 * rng.f64()) / 2.0;
        generate::scattered(rng, Size::NINETEEN, each, each)
    });
    compare("judge_batch, a board", 100_000, &boards[..], [now::judge, then::judge]);
    let forks = cells(6_000, |rng| generate::with_forks(rng, Size::FIFTEEN, Color::Black));
    compare("forbidden map, a position", 6_000, &forks[..], [now::maps, then::maps]);
    if let Some(text) = shared("renju/games.txt") {
        let games = Vec::from_iter(text.lines().map(moves));
        let count = games.iter().map(Vec::len).sum();
        compare("Renju replay, a move", count, &games[..], [now::replay, then::replay]);
    }
}
