use std::{collections::VecDeque, sync::Arc};

use omok::Language;
use omok_formats::{
    input::Setting,
    records::{Entry, ReadError},
};

use crate::{
    output::terminal,
    words::{games as words, input},
};

/// How often one file's warnings may say the same before they are only counted.
const REPEATS: u64 = 3;

/// How many different warnings are counted at once.
const KINDS: usize = 16;

/// Prints readers' warnings, without a line for each of a thousand games that share one.
pub struct Warnings {
    language: Language,
    file: Arc<str>,
    /// The latest of each kind, and how many there were.
    seen: VecDeque<(ReadError, u64)>,
    has_named_encoding: bool,
}

impl Warnings {
    pub fn new(language: Language) -> Warnings {
        Warnings { language, file: "".into(), seen: VecDeque::new(), has_named_encoding: false }
    }

    pub fn print_all(&mut self, entry: &Entry) {
        for warning in &entry.warnings {
            // One flag mends every name.
            if warning.setting() != Some(Setting::Encoding)
                || !std::mem::replace(&mut self.has_named_encoding, true)
            {
                self.print(Arc::clone(&entry.file), warning.clone());
            }
        }
    }

    fn print(&mut self, file: Arc<str>, warning: ReadError) {
        if file != self.file {
            self.sum_up(0);
            self.file = file;
        }
        let known = self.seen.iter().position(|(other, _)| other.has_same_cause(&warning));
        let count =
            known.and_then(|index| self.seen.remove(index)).map_or(1, |(_, count)| count + 1);
        if count <= REPEATS {
            self.warn(&input::error(&warning, self.language));
        }
        self.seen.push_back((warning, count));
        self.sum_up(KINDS);
    }

    /// Says how many were not printed, for all but the `kept` latest kinds.
    pub fn sum_up(&mut self, kept: usize) {
        while self.seen.len() > kept
            && let Some((last, count)) = self.seen.pop_front()
        {
            if count > REPEATS {
                self.warn(&words::repeated(
                    count - REPEATS,
                    &input::error(&last, self.language),
                    self.language,
                ));
            }
        }
    }

    fn warn(&self, message: &str) {
        terminal::warn(format_args!("{}: {message}", words::label(&self.file)));
    }
}
