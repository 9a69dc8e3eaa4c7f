//! The final positions of games, for commands that rule on boards.

use omok::{Audit, Language, Reason};
use omok_explain::describe_audit;
use omok_formats::{
    input,
    records::{Entries, Entry, Format},
};

use super::{Origin, Session, Stop, Task};
use crate::{files, status::Status, terminal};

impl<T: Task, F: FnMut(&str, T::Notes) + Send> Session<'_, T, F> {
    pub(super) fn games(
        &mut self,
        entries: Entries,
        format: Option<Format>,
        name: &str,
    ) -> Result<(), Stop> {
        let (mut entries, language) = (entries.peekable(), self.language);
        let mut said = Vec::new();
        while let Some(Entry { file, game, record, warnings, .. }) = entries.next() {
            let name = if file.is_empty() { name } else { &file };
            let is_alone = game == 1 && entries.peek().is_none();
            let place = match language {
                _ if is_alone => files::label(name).to_owned(),
                Language::Korean => format!("{}: {game}번째 대국", files::label(name)),
                _ => format!("{}: game {game}", files::label(name)),
            };
            for warning in warnings {
                if !said.iter().any(|other| warning.has_same_cause(other)) {
                    terminal::warn(format_args!("{place}: {}", warning.message(language)));
                    said.push(warning);
                    said.truncate(MOST_REMEMBERED);
                }
            }
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    terminal::error(format_args!("{place}: {}", error.message(language)));
                    self.status = Status::Trouble;
                    continue;
                }
            };
            let rule = self.task.rule(record.rule());
            let audit = record.audit(Some(rule));
            if let Some(slip) = input::slip(format, &audit).filter(|_| is_alone) {
                return Err(Stop::Input(anyhow::anyhow!("{place}: {}", slip.message(language))));
            }
            if let Some(ending) = early_end(&audit, language) {
                terminal::warn(format_args!("{place}: {ending}"));
            }
            let origin = Origin { name, first_board: game };
            let mut out = Vec::new();
            let notes = self.task.process_one(
                record.game(rule, usize::MAX).board(),
                rule,
                None,
                origin,
                &mut out,
            );
            self.deliver(name, &out, notes).map_err(Stop::Output)?;
        }
        Ok(())
    }
}

/// A warning is said once, of however many games it is true. This bounds the memory for that.
const MOST_REMEMBERED: usize = 64;

/// What the final position does not show about a game.
pub fn early_end(audit: &Audit, language: Language) -> Option<String> {
    let (at, is_korean) = (audit.at()?, language == Language::Korean);
    if audit.illegal().is_some() {
        let end = if is_korean {
            "그 직전의 국면을 판정했습니다."
        } else {
            "This is the position before it."
        };
        return Some(format!("{} {end}", describe_audit(audit, language)));
    }
    let rule = audit.rule();
    match (audit.outcome()?.reason(), is_korean) {
        (Reason::Foul(_), false) => Some(format!(
            "move {at} is forbidden under {rule} and loses the game, which the position after it does not show (see `omok explain`)"
        )),
        (Reason::Foul(_), true) => Some(format!(
            "{at}수는 {rule} 규칙의 금수여서 둔 쪽이 집니다. 그 직후의 국면에는 이 결과가 나타나지 않습니다(`omok explain` 참고)"
        )),
        _ if !audit.played_on() => None,
        (_, false) => Some(format!("the game ends with move {at}, so later moves are left out")),
        (_, true) => Some(format!("대국이 {at}수에서 끝나므로 그 뒤의 수는 뺐습니다")),
    }
}
