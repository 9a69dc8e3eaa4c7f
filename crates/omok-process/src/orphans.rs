//! Descendants that slip out of their family, as a daemon does.

use std::{
    io,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// While orphans are adopted: the children that this process had before, which are not ours to end.
static SPARED: Mutex<Option<Vec<u32>>> = Mutex::new(None);

fn spared() -> MutexGuard<'static, Option<Vec<u32>>> {
    SPARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While it lives, this process answers for every descendant, also one that leaves its group and
/// outlives its parent. It is for programs that start all their children through this crate.
///
/// On Linux they end when it is dropped, and on Windows when this process ends, however it does.
/// Other systems have no way to follow them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Orphans;

impl Orphans {
    /// Starts to adopt them. Call it once, before any child is started.
    ///
    /// # Errors
    ///
    /// If the system refuses.
    pub fn adopt() -> io::Result<Orphans> {
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        #[cfg(windows)]
        {
            let mut limits = win32job::ExtendedLimitInfo::new();
            let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
            job.assign_current_process()?;
            // Closing it would end this process too.
            std::mem::forget(job);
        }
        *spared() = Some(crate::family::children(std::process::id()));
        Ok(Orphans)
    }

    /// On Linux, ends those that there are now.
    pub fn end_all(&self) {
        // Each round makes orphans of the next generation.
        while collect(true) > 0 {}
    }
}

impl Drop for Orphans {
    fn drop(&mut self) {
        self.end_all();
        *spared() = None;
    }
}

/// Dropping it clears away the orphans that have ended, which would pile up over a long run.
#[derive(Debug)]
pub struct Sweep;

impl Drop for Sweep {
    fn drop(&mut self) {
        collect(false);
    }
}

/// Waits for the orphans that have ended, or ends them all first, and counts them.
#[cfg(target_os = "linux")]
fn collect(ends_all: bool) -> usize {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
    let Some(spared) = &*spared() else { return 0 };
    let mut count = 0;
    crate::family::for_each_stranger(|id| {
        if let Some(orphan) = Pid::from_raw(id as i32).filter(|_| !spared.contains(&id)) {
            let is_ending = ends_all && kill_process(orphan, Signal::KILL).is_ok();
            let options = if is_ending { WaitOptions::empty() } else { WaitOptions::NOHANG };
            count += usize::from(matches!(waitpid(Some(orphan), options), Ok(Some(_))));
        }
    });
    count
}

#[cfg(not(target_os = "linux"))]
fn collect(_ends_all: bool) -> usize {
    0
}
