//! The last checks before a result is reported.

use super::{mistake::Mistake, symptom::Symptom};
use crate::{
    kind::Kind,
    running::{Lab, Purpose, Run},
    source::{SourceLanguage, fault::Fault},
};

/// How many boards that passed are run again.
const SAMPLE: usize = 8;

/// Runs each mistake's board again, and a sample of the passes. A failure that comes and goes
/// supports no name.
pub async fn confirm(lab: &Lab, mistakes: &mut Vec<Mistake>) {
    let passes = Vec::from_iter(lab.boards().iter().filter(|board| lab.solved(board)));
    let sample = passes.iter().copied().step_by(passes.len().div_ceil(SAMPLE).max(1));
    let shown = mistakes.iter().filter_map(|mistake| mistake.passing_board.as_ref());
    let sample = Vec::from_iter(sample.chain(shown).cloned());
    for (board, run) in sample.iter().zip(lab.run(sample.clone(), Purpose::Confirm).await) {
        if !run.solves(board) {
            let kind = if run.was_stopped() { Kind::Timeout } else { Kind::Other };
            mistakes.push(Mistake {
                repeats: false,
                run,
                ..Mistake::new(kind, board.clone(), lab)
            });
        }
    }
    // Once chance is known to play a part, a few lucky repeats prove little.
    for times in [4, 16] {
        for mistake in mistakes.iter_mut().filter(|mistake| mistake.repeats) {
            let times = if mistake.run.was_stopped() { 1 } else { times };
            let mut runs = lab.run(vec![mistake.board.clone(); times], Purpose::Confirm).await;
            let symptom = |run: &Run| Symptom::of(&mistake.board, run);
            mistake.repeats = runs.iter().all(|run| symptom(run) == symptom(&mistake.run));
            if mistake.repeats {
                mistake.run = runs.swap_remove(0);
            }
        }
        if mistakes.iter().all(|mistake| mistake.repeats) {
            break;
        }
    }
    for mistake in mistakes.iter_mut().filter(|mistake| !mistake.repeats) {
        mistake.kind = if mistake.kind == Kind::Timeout { Kind::Timeout } else { Kind::Other };
        (mistake.conditions, mistake.passing_board) = (Vec::new(), None);
    }
}

/// Runs each mistake's board under the sanitizers, and keeps what they find if it bears on it.
/// Their build also clears the stack, which cures a solution that reads what it never set.
pub async fn inspect(lab: &Lab, mistakes: &mut [Mistake], language: SourceLanguage) {
    let fault = |run: &Run| Fault::of(run.stderr(), language, "");
    for mistake in mistakes {
        let is_erratic = mistake.is_erratic();
        // Away from the border, a wrong answer may have nothing to do with a stray read on every board.
        let needs_contrast =
            !is_erratic && !matches!(mistake.kind, Kind::WrapAround | Kind::MissedAtEdge);
        let contrast = mistake.passing_board.clone().filter(|_| needs_contrast);
        let lacks_contrast = needs_contrast && contrast.is_none();
        let boards = [mistake.board.clone()].into_iter().chain(contrast).collect();
        let runs = lab.run(boards, Purpose::Inspect).await;
        // A quicker or luckier run shows nothing about memory.
        if runs[0].solves(&mistake.board) && mistake.repeats && !mistake.run.was_stopped() {
            (mistake.kind, mistake.is_uninitialised) = (Kind::UndefinedBehavior, true);
        }
        let Some(found) = fault(&runs[0]) else { continue };
        if !lacks_contrast && runs[1..].iter().all(|run| fault(run).is_none()) {
            mistake.inspection = Some(runs[0].stderr().to_owned());
            if is_erratic && found.is_undefined && mistake.kind != Kind::CrashAtEdge {
                mistake.kind = Kind::UndefinedBehavior;
            }
        }
    }
}
