use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::words::games::count;

/// A run that ends sooner needs no sign of life.
const DELAY: Duration = Duration::from_millis(500);

/// A running count on standard error, if that is a terminal. How many games remain is not known.
pub struct Progress {
    start: Option<Instant>,
    line: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Progress {
        Progress { start: io::stderr().is_terminal().then(Instant::now), line: None }
    }

    /// Lifts the count off the screen while `print` runs.
    pub fn update<T>(&mut self, games: u64, files: u64, print: impl FnOnce() -> T) -> T {
        let Some(start) = self.start.filter(|start| start.elapsed() > DELAY) else {
            return print();
        };
        let line = self.line.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}");
            ProgressBar::new_spinner()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
                .with_elapsed(start.elapsed())
                .with_finish(ProgressFinish::AndClear)
        });
        line.set_message(format!("{} games in {}", HumanCount(games), count(files, "file")));
        line.tick();
        line.suspend(print)
    }
}
