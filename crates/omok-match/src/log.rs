//! The whole talk with the engines, for `--log`.

use std::{
    fmt,
    io::{self, Write},
    sync::{Mutex, PoisonError},
    time::Instant,
};

use crate::Error;

pub struct Log {
    start: Instant,
    out: Mutex<Box<dyn Write + Send>>,
}

impl Log {
    pub fn new(out: Box<dyn Write + Send>) -> Log {
        Log { start: Instant::now(), out: Mutex::new(out) }
    }

    /// Writes each line of `text` after the time, the speaker and a sign for its direction.
    pub fn write(&self, speaker: &str, sign: char, text: &[u8]) -> Result<(), Error> {
        let (seconds, mut entries) = (self.start.elapsed().as_secs_f64(), String::new());
        for line in
            String::from_utf8_lossy(text).split(['\r', '\n']).filter(|line| !line.is_empty())
        {
            for c in format!("{seconds:.6} {speaker} {sign} {line}").chars() {
                if c.is_control() { entries.extend(c.escape_default()) } else { entries.push(c) }
            }
            entries.push('\n');
        }
        let mut out = self.out.lock().unwrap_or_else(PoisonError::into_inner);
        let refuse = |error: io::Error| Error::new(error).at("cannot write the log");
        out.write_all(entries.as_bytes()).map_err(refuse)
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Log").finish_non_exhaustive()
    }
}
