//! A child together with whatever it starts.

use std::{
    fs, io,
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError, RwLock},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// The ids of the children that have not been ended yet.
static LIVING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Shared while a child is being started, so that a pause cannot overlook it.
static STARTING: RwLock<()> = RwLock::new(());

fn living() -> MutexGuard<'static, Vec<u32>> {
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it ends them all.
#[derive(Debug)]
pub struct Family(pub Box<dyn ChildWrapper>);

impl Family {
    pub fn spawn(command: Command) -> io::Result<Family> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let _starting = STARTING.read();
        let child = command.spawn()?;
        living().push(child.id());
        Ok(Family(child))
    }

    /// The bytes of memory that they hold. Reserved address space does not count, as a JVM or a
    /// sanitizer reserves far more than it uses.
    pub fn memory(&self) -> u64 {
        let kibibytes = |id: u32| {
            let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
            status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        };
        members(self.0.id()).into_iter().filter_map(kibibytes).sum::<u64>() << 10
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(unix)]
        if matches!(self.0.inner_mut().try_wait(), Ok(None)) {
            signal(self.0.id(), rustix::process::Signal::KILL);
        }
        // These fail if nothing is left to end.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().kill();
        living().retain(|&id| id != self.0.id());
        let _ = self.0.inner_mut().wait();
    }
}

/// The process and, on Linux, its descendants, also those that have left its group.
fn members(id: u32) -> Vec<u32> {
    let (mut members, mut next) = (vec![id], 0);
    while let Some(id) = members.get(next) {
        for thread in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            members.extend(children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
        }
        next += 1;
    }
    members
}

#[cfg(unix)]
fn signal(id: u32, signal: rustix::process::Signal) {
    use rustix::process::{Pid, kill_process, kill_process_group};
    // Any of them may have just exited.
    let members = Vec::from_iter(members(id).into_iter().filter_map(|id| Pid::from_raw(id as i32)));
    let _ = members.first().map(|&leader| kill_process_group(leader, signal));
    for member in members {
        let _ = kill_process(member, signal);
    }
}

/// Keeps every child stopped while `pause` runs.
#[cfg(unix)]
pub fn while_all_are_stopped(pause: impl FnOnce()) {
    use rustix::process::Signal;
    let _no_more_start = STARTING.write();
    let living = living();
    living.iter().for_each(|&id| signal(id, Signal::STOP));
    pause();
    living.iter().for_each(|&id| signal(id, Signal::CONT));
}
