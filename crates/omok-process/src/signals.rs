//! Children are in groups of their own, which the terminal's keys do not reach, so we act for them.

use std::{
    io,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// How long this process has been suspended in all. It is locked during a suspension.
static SUSPENDED: Mutex<Duration> = Mutex::new(Duration::ZERO);

/// From now on, Ctrl-C, Ctrl-\ or a request to terminate makes every wait for a child end it and
/// fail, and Ctrl-Z suspends the children along with this process. Call it once.
///
/// # Errors
///
/// If the system refuses a handler.
pub fn catch_signals() -> io::Result<()> {
    IS_CAUGHT.store(true, Ordering::Relaxed);
    #[cfg(unix)]
    {
        use signal_hook::{consts::*, iterator::Signals};
        let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        // A long run under `nohup` must survive its terminal.
        if is_ignored(SIGHUP) != Some(true) {
            signals.add_signal(SIGHUP)?;
        }
        let handle = |signal| match signal {
            SIGTSTP => suspend(),
            _ => INTERRUPTED.store(true, Ordering::Relaxed),
        };
        std::thread::Builder::new().spawn(move || signals.forever().for_each(handle)).map(drop)
    }
    #[cfg(windows)]
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).map_err(io::Error::other)
}

/// For work without children: calls `act` on Ctrl-C or a request to terminate. A signal that is ignored,
/// as under `nohup`, stays so. After [`catch_signals`] or an earlier call, it does nothing.
///
/// # Errors
///
/// If the system refuses a handler.
pub fn on_termination(act: fn()) -> io::Result<()> {
    if IS_CAUGHT.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    #[cfg(unix)]
    {
        use signal_hook::{consts::*, iterator::Signals};
        let is_heard = |&signal: &i32| !is_ignored(signal).unwrap_or(signal == SIGHUP);
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_heard))?;
        std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| act())).map(drop)
    }
    #[cfg(windows)]
    ctrlc::set_handler(act).map_err(io::Error::other)
}

/// Only Linux tells without `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u64::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}

#[cfg(unix)]
fn suspend() {
    let mut suspended = SUSPENDED.lock().unwrap_or_else(PoisonError::into_inner);
    let start = Instant::now();
    crate::family::while_all_are_stopped(|| {
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
    });
    *suspended += start.elapsed();
}

/// Whether one of the signals that [`catch_signals`] names has asked this process to end.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Measures wall time, less the time spent suspended by Ctrl-Z, which is no child's fault.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    /// Starts it.
    pub fn start() -> Stopwatch {
        let suspended = SUSPENDED.lock().unwrap_or_else(PoisonError::into_inner);
        Stopwatch(Instant::now() - *suspended)
    }

    /// The time since the start.
    pub fn elapsed(self) -> Duration {
        Stopwatch::start().0.saturating_duration_since(self.0)
    }
}
