//! One running engine: writing to it, waiting for it, and saying what went wrong.

use std::{
    process::ExitStatus,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use omok_formats::protocol::{Lines, Reply};
use omok_process::{Dialogue, Heard, Stopwatch, is_interrupted};

use super::request::Request;
use crate::{Error, Message, Reason, config::Entrant, error::quoted, log::Log};

/// How often to look for an exit and for Ctrl-C while an engine is silent.
const TICK: Duration = Duration::from_millis(50);
/// How often to weigh an engine that has a memory limit, at most.
const WEIGHING: Duration = Duration::from_millis(20);
/// How long an engine has to exit after `END`, or after it has closed a pipe.
pub const EXIT_TIME: Duration = Duration::from_secs(1);
/// How much of the end of standard error a forfeit quotes.
pub const STDERR_ENDS_WITH: &str = "; its standard error ends with ";
const STDERR_BYTES: usize = 600;
/// How many reads it may take to empty a pipe. An engine could keep one full for ever.
const MOST_READS: usize = 32;
/// Where threads carry the pipes, what an engine has printed may be on its way for this long.
const LAG: Duration = Duration::from_millis(if cfg!(unix) { 0 } else { 250 });

/// Why an exchange with an engine did not go through.
#[derive(Debug)]
pub enum Failure {
    /// The engine's fault, as words that follow its name.
    Fault(Reason, Message),
    /// The match cannot go on.
    Halt(Error),
}

impl Failure {
    /// For where there is no game to lose. The words of a fault follow `start`.
    pub fn into_error(self, start: String) -> Error {
        match self {
            Failure::Fault(_, what) => what.following(start).into(),
            Failure::Halt(error) => error,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Halt(error)
    }
}

/// What all engines of a match share.
#[derive(Debug, Default)]
pub struct Room {
    pub log: Option<Arc<Log>>,
    /// Set when the match is given up, so that no wait goes on.
    pub is_halted: AtomicBool,
}

/// What a line means to the one who waits.
pub enum Take<T> {
    Answer(T),
    Skip,
    /// It may be a refusal, so the wait ends this much later unless the answer comes.
    Doubt(Duration),
}

#[derive(Debug)]
pub struct Process {
    dialogue: Dialogue,
    /// What the log calls it.
    pub speaker: String,
    pub request: Request,
    lines: Lines,
    /// The line that answered the latest request.
    pub answer: Vec<u8>,
    /// Since that request: the latest line that was no answer, and no remark either.
    pub complaint: Vec<u8>,
    /// The last `MESSAGE` between that request and its answer.
    pub message: Vec<u8>,
    stderr: Vec<u8>,
    memory_limit: Option<u64>,
    /// All its times are read from this.
    age: Stopwatch,
    asked_at: Duration,
    heard_at: Duration,
    next_weighing: Duration,
}

impl Process {
    pub fn launch(entrant: &Entrant, speaker: String) -> std::io::Result<Process> {
        Ok(Process {
            dialogue: entrant.launch.dialogue()?,
            speaker,
            request: Request::default(),
            lines: Lines::default(),
            answer: Vec::new(),
            complaint: Vec::new(),
            message: Vec::new(),
            stderr: Vec::new(),
            memory_limit: entrant.memory_limit,
            age: Stopwatch::start(),
            asked_at: Duration::ZERO,
            heard_at: Duration::ZERO,
            next_weighing: Duration::ZERO,
        })
    }

    /// From the latest request to its answer.
    pub fn time_taken(&self) -> Duration {
        self.heard_at.saturating_sub(self.asked_at)
    }

    /// Sends [`Process::request`], and empties it.
    pub fn ask(&mut self, room: &Room) -> Result<(), Failure> {
        // What it has printed since its last answer is no answer to this. Between instant moves there
        // has been no time for that, and looking would cost a tenth more.
        self.asked_at = self.age.elapsed();
        if self.asked_at > self.heard_at + Duration::from_millis(1) {
            self.drain(Duration::ZERO, room)?;
            self.asked_at = self.age.elapsed();
        }
        self.complaint.clear();
        self.message.clear();
        if let Some(log) = &room.log {
            log.write(&self.speaker, '<', self.request.bytes())?;
            self.asked_at = self.age.elapsed();
        }
        let sent = self.dialogue.send(self.request.bytes());
        self.request.clear();
        sent.map_err(|_| self.crash("closed its input", room))
    }

    /// Shows `read` each line until it takes one, or returns `None` once `limit` has passed since
    /// the request.
    pub fn wait<T>(
        &mut self,
        limit: Duration,
        room: &Room,
        mut read: impl FnMut(Reply, &[u8]) -> Take<T>,
    ) -> Result<Option<T>, Failure> {
        let (mut deadline, mut now) = (self.asked_at.saturating_add(limit), self.asked_at);
        let tick = if self.memory_limit.is_some() { WEIGHING } else { TICK };
        let mut exited_at = None;
        loop {
            if is_interrupted() || room.is_halted.load(Ordering::Relaxed) {
                return Err(Error::new("interrupted").into());
            }
            let (mut answer, mut doubt) = (None, Duration::MAX);
            let heard =
                self.listen(deadline.saturating_sub(now).min(tick), room, |reply, line| {
                    match if answer.is_none() { read(reply, line) } else { Take::Skip } {
                        Take::Answer(taken) => {
                            answer = Some(taken);
                            return true;
                        }
                        Take::Doubt(patience) => doubt = patience,
                        Take::Skip => {}
                    }
                    false
                })?;
            now = self.age.elapsed();
            self.heard_at = now;
            if let Some(limit) = self.memory_limit.filter(|_| now >= self.next_weighing) {
                self.weigh(limit, now, room)?;
            }
            match heard {
                _ if answer.is_some() => return Ok(answer.filter(|_| now <= deadline)),
                Heard::Closed => return Err(self.crash("closed its output", room)),
                // Something that it started may keep its pipes open.
                Heard::Nothing if self.dialogue.exit_status().is_some() => {
                    // It may have answered just before, so listen once more at least.
                    if now > *exited_at.get_or_insert(now) + LAG || now >= deadline {
                        return Err(self.crash("exited", room));
                    }
                }
                _ if now >= deadline => return Ok(None),
                _ => deadline = deadline.min(now.saturating_add(doubt)),
            }
        }
    }

    /// One read. `is_answer` sees each line. What is returned holds no bytes.
    fn listen(
        &mut self,
        patience: Duration,
        room: &Room,
        mut is_answer: impl FnMut(Reply, &[u8]) -> bool,
    ) -> Result<Heard<'static>, Error> {
        let mut logged = Ok(());
        let mut log = |sign: char, text: &[u8]| {
            if let (Some(log), Ok(())) = (&room.log, &logged) {
                logged = log.write(&self.speaker, sign, text);
            }
        };
        let heard = match self.dialogue.listen(patience) {
            Heard::Stdout(chunk) => {
                let mut is_answered = false;
                self.lines.feed(chunk, |line| {
                    log('>', line);
                    match Reply::parse(line) {
                        reply if is_answer(reply, line) => {
                            is_answered = true;
                            line.clone_into(&mut self.answer);
                        }
                        Reply::Message if !is_answered => line.clone_into(&mut self.message),
                        Reply::Message | Reply::Debug | Reply::Ok => {}
                        _ => line.clone_into(&mut self.complaint),
                    }
                });
                Heard::Stdout(&[])
            }
            Heard::Stderr(chunk) => {
                log('!', chunk);
                self.stderr.extend_from_slice(&chunk[chunk.len().saturating_sub(STDERR_BYTES)..]);
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_BYTES));
                Heard::Stderr(&[])
            }
            Heard::Nothing => Heard::Nothing,
            Heard::Closed => Heard::Closed,
        };
        logged.map(|()| heard)
    }

    fn drain(&mut self, patience: Duration, room: &Room) -> Result<(), Error> {
        for _ in 0..MOST_READS {
            if let Heard::Nothing | Heard::Closed = self.listen(patience, room, |_, _| false)? {
                break;
            }
        }
        Ok(())
    }

    #[cold]
    fn weigh(&mut self, limit: u64, now: Duration, room: &Room) -> Result<(), Failure> {
        let bytes = self.dialogue.memory();
        // Where weighing is slow, it is done less often.
        let pause = 200 * self.age.elapsed().saturating_sub(now);
        self.next_weighing = now + pause.clamp(WEIGHING, 10 * WEIGHING);
        if bytes <= limit {
            return Ok(());
        }
        let what = format!(
            "held {} MiB of memory, and the limit is {}",
            bytes.div_ceil(1 << 20),
            limit >> 20
        );
        Err(self.fault(Reason::Memory, what, room))
    }

    /// Listens until it has exited, or until `limit` has passed since the latest request.
    pub fn wait_for_exit(
        &mut self,
        limit: Duration,
        room: &Room,
    ) -> Result<Option<ExitStatus>, Error> {
        let mut nap = Duration::from_micros(100);
        loop {
            let status = self.dialogue.exit_status();
            if status.is_some() || self.age.elapsed() > self.asked_at + limit {
                return Ok(status);
            }
            self.listen(nap, room, |_, _| false)?;
            nap = TICK.min(nap * 2);
        }
    }

    fn crash(&mut self, what: &str, room: &Room) -> Failure {
        self.asked_at = self.age.elapsed();
        let what = match self.wait_for_exit(EXIT_TIME, room) {
            Ok(Some(status)) => format!("exited with {}", exit_words(status)),
            Ok(None) => format!("{what}, and has not exited"),
            Err(error) => return error.into(),
        };
        let what = what + &self.last_words();
        self.fault(Reason::Crash, what, room)
    }

    /// What it printed in the place of an answer, as the end of a sentence.
    pub fn last_words(&self) -> String {
        match (&self.complaint[..], self.lines.unfinished()) {
            ([], []) => String::new(),
            (line, []) => format!("; its last line was {}", quoted(line)),
            (_, start) => format!("; it printed {} with no line end", quoted(start)),
        }
    }

    /// Adds the end of its standard error.
    pub fn fault(&mut self, reason: Reason, what: impl Into<Message>, room: &Room) -> Failure {
        let mut what = what.into();
        if let Err(error) = self.drain(LAG, room) {
            return error.into();
        }
        let stderr = String::from_utf8_lossy(&self.stderr);
        if !stderr.trim().is_empty() {
            what.after += &format!("{STDERR_ENDS_WITH}{:?}", stderr.trim());
        }
        Failure::Fault(reason, what)
    }
}

fn exit_words(status: ExitStatus) -> String {
    match status.code() {
        // Windows reports a crash as a code such as 0xc0000005.
        Some(code @ ..0) => format!("status {code:#x}"),
        Some(code) => format!("status {code}"),
        None => status.to_string().replace(':', ""),
    }
}
