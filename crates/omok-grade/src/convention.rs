//! How a solution takes its board and gives its answer, found by trying each way.

use omok::{Board, Color, Direction};

use crate::{
    Source,
    boards::specimens::{last_five, plain_fives, quiet_boards},
    diagnosis::Reply,
    grading::Exchange,
    lab::Lab,
    note::Note,
    shape,
};

/// The default is the problem's: standard input and output, and nothing before the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Convention {
    /// Whether a count of boards comes first.
    pub has_count: bool,
    pub input_files: Vec<String>,
    pub output_file: Option<String>,
}

impl Convention {
    /// The other conventions that the source could follow, from the nearest to the problem's.
    pub fn alternatives(source: Option<&Source>) -> Vec<Convention> {
        let (read, written) =
            source.map(|s| (s.input_files(), s.output_files())).unwrap_or_default();
        let mut all = Vec::new();
        for has_count in [false, true] {
            for output_file in [None].into_iter().chain(written.iter().cloned().map(Some)) {
                for input_files in [Vec::new(), read.to_vec()] {
                    all.push(Convention {
                        has_count,
                        input_files,
                        output_file: output_file.clone(),
                    });
                }
            }
        }
        all.dedup();
        all.split_off(1)
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::from_iter(self.has_count.then_some(Note::CountFirst));
        let inputs = self.input_files.join(", ");
        notes.extend((!inputs.is_empty()).then_some(Note::InputFile(inputs)));
        notes.extend(self.output_file.clone().map(Note::OutputFile));
        notes
    }
}

/// Three fives and the empty board.
pub fn trial_boards() -> [Board; 4] {
    let [across, _] = plain_fives(Direction::Horizontal, Color::Black);
    let [down, _] = plain_fives(Direction::Vertical, Color::White);
    let [empty, _] = quiet_boards();
    [across, down, last_five(), empty]
}

/// A lab that has run the [`trial_boards`] under the solution's own convention.
///
/// Another convention is believed only if it makes every answer right, or gets a winner out of a
/// solution that otherwise names none. A slip that it happens to offset does neither.
pub async fn settle(exchange: Exchange, alternatives: Vec<Convention>) -> Lab {
    let boards = trial_boards();
    let solved = |lab: &Lab| boards.iter().filter(|b| lab.known(b).solves(b)).count();
    let names_winner = |lab: &Lab, board: &Board| {
        let (run, color) = (lab.known(board), shape::five(board).map(|five| five.color()));
        !run.was_stopped() && Reply::of(run).claims.iter().any(|claim| Some(claim.color) == color)
    };
    let mut best = Lab::new(exchange.clone(), Convention::default());
    best.prepare(&boards).await;
    let mut is_mute = !boards.iter().any(|board| names_winner(&best, board));
    for convention in alternatives {
        if solved(&best) == boards.len() {
            break;
        }
        let mut lab = Lab::new(exchange.clone(), convention);
        lab.prepare(&boards[..2]).await;
        if boards[..2].iter().any(|board| names_winner(&lab, board)) {
            lab.prepare(&boards).await;
            if is_mute || solved(&lab) == boards.len() {
                (best, is_mute) = (lab, false);
            }
        }
    }
    best
}
