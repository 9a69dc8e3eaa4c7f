//! A child together with whatever it starts.

use std::{
    fs, io,
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError, RwLock},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// Elsewhere, a folder of that name would not be about our children.
const HAS_PROC: bool = cfg!(target_os = "linux");

/// The ids of the children that have not been ended yet.
static LIVING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Shared while a child is being started, so that a pause cannot overlook it.
static STARTING: RwLock<()> = RwLock::new(());

fn living() -> MutexGuard<'static, Vec<u32>> {
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it ends them all. The second field is the guard, which leads their group if there is one.
#[derive(Debug)]
pub struct Family(pub Box<dyn ChildWrapper>, Option<Box<Family>>);

impl Family {
    pub fn spawn(command: Command) -> io::Result<Family> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Family::register(command, None)
    }

    /// As [`Family::spawn`], and they end even if this process is killed outright.
    ///
    /// They join the group of a shell that waits for a pipe from us to close, which the system sees to
    /// however we end. No word of the command reaches that shell.
    pub fn spawn_guarded(command: Command) -> io::Result<Family> {
        #[cfg(unix)]
        {
            use std::{os::unix::process::CommandExt, process::Stdio};
            let mut guard = Command::new("/bin/sh");
            guard.args(["-c", "trap '' HUP INT QUIT TERM; read line; kill -s KILL 0"]).env_clear();
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            if let Ok(guard) = Family::spawn(guard) {
                let mut command = command;
                command.process_group(guard.0.id() as i32);
                return Family::register(command.into(), Some(Box::new(guard)));
            }
        }
        Family::spawn(command)
    }

    fn register(mut command: CommandWrap, guard: Option<Box<Family>>) -> io::Result<Family> {
        let _starting = STARTING.read();
        let child = command.spawn()?;
        living().push(child.id());
        Ok(Family(child, guard))
    }

    /// The bytes of memory that they hold. Reserved address space does not count, as a JVM or a
    /// sanitizer reserves far more than it uses. What they share counts once.
    pub fn memory(&self) -> u64 {
        if !HAS_PROC {
            return 0;
        }
        let total = |ids: Vec<u32>, file: &str, field: &str| {
            let kibibytes = |id: u32| {
                let text = fs::read_to_string(format!("/proc/{id}/{file}")).ok()?;
                text.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok()
            };
            ids.into_iter().filter_map(kibibytes).sum::<u64>() << 10
        };
        let family = || members(self.0.id());
        match family() {
            // Its share of each page costs a walk over all of them, which a process alone can spare.
            alone if alone.len() == 1 => total(alone, "status", "VmRSS:"),
            // A child that is just being started shows its parent's pages as its own, but not twice.
            all => total(all, "smaps_rollup", "Pss:").min(total(family(), "smaps_rollup", "Pss:")),
        }
    }

    /// Where there is no `/proc`, nothing tells what they share, so this is the largest of their group.
    #[cfg(not(windows))]
    pub fn memory_by_ps(&self) -> u64 {
        let group = self.1.as_ref().map_or(self.0.id(), |guard| guard.0.id()).to_string();
        let listing = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "rss="]).output();
        let listing = listing.map(|output| output.stdout).unwrap_or_default();
        let kibibytes = |line: &str| {
            let (id, size) = line.trim().split_once(' ')?;
            size.trim().parse::<u64>().ok().filter(|_| id == group)
        };
        String::from_utf8_lossy(&listing).lines().filter_map(kibibytes).max().unwrap_or(0) << 10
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
        drop(self.1.take());
        let _ = self.0.inner_mut().wait();
        living().retain(|&id| id != self.0.id());
    }
}

/// The process and, on Linux, its descendants, also those that have left its group.
fn members(id: u32) -> Vec<u32> {
    let (mut members, mut next) = (vec![id], 0);
    while let Some(id) = members.get(next) {
        members.extend(children(*id));
        next += 1;
    }
    members
}

/// Only Linux tells.
pub fn children(id: u32) -> Vec<u32> {
    let mut ids = Vec::new();
    if !HAS_PROC {
        return ids;
    }
    for thread in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
        let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        ids.extend(children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
    }
    ids
}

/// Calls `visit` for each child of this process that is the head of no family.
#[cfg(target_os = "linux")]
pub fn for_each_stranger(visit: impl FnMut(u32)) {
    let _no_more_start = STARTING.write();
    let living = living();
    children(std::process::id()).into_iter().filter(|id| !living.contains(id)).for_each(visit);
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
