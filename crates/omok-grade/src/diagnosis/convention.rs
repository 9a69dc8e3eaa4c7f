//! How a solution takes its board and gives its answer, found by trying each way.

use omok::{Board, Color, Direction};

use super::{confirm::confirm, mistake::Mistake, reply::Reply};
use crate::{
    boards::specimens::{last_five, plain_fives, quiet_boards},
    kind::Kind,
    note::Note,
    running::{Convention, Exchange, Lab},
    shape,
    source::Source,
};

/// The other conventions that the source could follow, from the nearest to the problem's own.
pub fn alternatives(own: &Convention, source: Option<&Source>) -> Vec<Convention> {
    let (read, written) = source.map(|s| (s.input_files(), s.output_files())).unwrap_or_default();
    let mut all = Vec::new();
    for has_count in [own.has_count, !own.has_count] {
        for output_file in [None].into_iter().chain(written.iter().cloned().map(Some)) {
            for input_files in [Vec::new(), read.to_vec()] {
                all.push(Convention { has_count, input_files, output_file: output_file.clone() });
            }
        }
    }
    all.dedup();
    all.split_off(1)
}

/// How the convention that was found departs from the problem's own.
pub fn departures(found: &Convention, own: &Convention) -> Vec<Note> {
    let count = if found.has_count { Note::CountFirst } else { Note::NoCount };
    let mut notes = Vec::from_iter((found.has_count != own.has_count).then_some(count));
    let inputs = found.input_files.join(", ");
    notes.extend((!inputs.is_empty()).then_some(Note::InputFile(inputs)));
    notes.extend(found.output_file.clone().map(Note::OutputFile));
    notes
}

/// Three fives and the empty board.
pub fn trial_boards() -> [Board; 4] {
    let [across, _] = plain_fives(Direction::Horizontal, Color::Black);
    let [down, _] = plain_fives(Direction::Vertical, Color::White);
    let [empty, _] = quiet_boards();
    [across, down, last_five(), empty]
}

/// A lab that has run the [`trial_boards`] under the convention that the solution follows. If that
/// is not the problem's own, there is also the mistake that a judge would see.
///
/// Another convention is believed only if it makes every answer right, or gets a proper answer with
/// the right winner out of a solution that otherwise names none. A slip that it happens to offset
/// does neither, and nor does debugging output that happens to look like an answer.
pub async fn settle(
    exchange: Exchange,
    own: Convention,
    alternatives: Vec<Convention>,
) -> (Lab, Option<Mistake>) {
    let boards = trial_boards();
    let failure = |lab: &Lab| boards.iter().find(|board| !lab.solved(board));
    let naming = |lab: &Lab, board: &Board| {
        let (run, color) = (lab.known(board), shape::five(board).map(|five| five.color()));
        let names = |reply: &Reply| reply.claims.iter().any(|claim| Some(claim.color) == color);
        Some(Reply::of(run)).filter(|reply| !run.was_stopped() && names(reply))
    };
    let mut lab = Lab::new(exchange.clone(), own);
    lab.prepare(&boards).await;
    let Some(failed) = failure(&lab) else { return (lab, None) };
    let is_mute = boards.iter().all(|board| naming(&lab, board).is_none());
    let mut best = None;
    for convention in alternatives {
        let mut other = Lab::new(exchange.clone(), convention);
        other.prepare(&boards[..2]).await;
        if boards[..2].iter().any(|board| naming(&other, board).is_some_and(|r| r.is_tidy)) {
            other.prepare(&boards).await;
            if failure(&other).is_none() {
                best = Some(other);
                break;
            } else if is_mute {
                best.get_or_insert(other);
            }
        }
    }
    let Some(best) = best else { return (lab, None) };
    let mut mistakes = vec![Mistake::new(Kind::InputOutput, failed.clone(), &lab)];
    confirm(&lab, &mut mistakes).await;
    // It is shown by the other convention's success, even if the failure takes varying forms.
    (best, Some(Mistake { kind: Kind::InputOutput, ..mistakes.swap_remove(0) }))
}
