//! The system calls that a confined program may make.
//!
//! Landlock guards what is in files. It does not guard their permissions or dates, nor, on most
//! kernels, UDP and local sockets, so the calls for those are left out here.

use std::{collections::BTreeMap, env::consts::ARCH};

use libc::*;
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen,
    SeccompCmpOp::{self, Eq, MaskedEq, Ne},
    SeccompCondition, SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Open files.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_fcntl, SYS_ioctl, SYS_flock,
    SYS_fstat, SYS_fstatfs, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_fallocate, SYS_getdents64,
    SYS_pipe2, SYS_recvfrom, SYS_recvmsg, SYS_sendto, SYS_sendmsg, SYS_shutdown, SYS_getsockname,
    SYS_getsockopt, SYS_setsockopt, SYS_memfd_create,
    // Paths.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_umask,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    // Threads and children.
    SYS_clone, SYS_clone3, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_setpgid,
    SYS_futex, SYS_rseq, SYS_set_robust_list, SYS_set_tid_address, SYS_prctl, SYS_personality,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    // Signals and waiting.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2, SYS_nanosleep, SYS_clock_nanosleep, SYS_setitimer,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getresuid, SYS_getgid,
    SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getcpu, SYS_getrandom,
    SYS_uname, SYS_sysinfo, SYS_times, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
];

/// Older forms of the same.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_link, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
    SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_alarm, SYS_pause,
    SYS_time, SYS_renameat,
];
/// `renameat`, for which the `libc` crate has no name here.
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[38];

/// From now on, any other call of this thread and its children fails as one that the kernel lacks.
pub fn limit() -> Result<(), Error> {
    let when = |argument: u8, test: SeccompCmpOp, value: c_int| {
        let test = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
        SeccompRule::new(vec![test])
    };
    let bits = |mask: c_int| MaskedEq(mask as u64);
    // Before Linux 6.2, Landlock lets a file be emptied as it is opened for reading.
    let opening = |flags: u8| {
        let writing = [O_WRONLY, O_RDWR].map(|mode| when(flags, bits(O_ACCMODE), mode));
        writing.into_iter().chain([when(flags, bits(O_TRUNC), 0)]).collect::<Result<Vec<_>, _>>()
    };
    // A datagram can be sent from a pair of sockets to any other.
    let pairs = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| when(1, bits(0xf), kind));
    let (process, thread) = (rustix::process::getpid(), rustix::thread::gettid());

    let mut rules =
        BTreeMap::from_iter(ALLOWED.iter().chain(OLDER).map(|&call| (call, Vec::new())));
    rules.extend([
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        (SYS_openat, opening(2)?),
        (SYS_socketpair, pairs.into_iter().collect::<Result<_, _>>()?),
        (SYS_prlimit64, vec![when(0, Eq, 0)?]),
        // `abort` needs these. Landlock would let them reach this thread.
        (SYS_tgkill, vec![when(0, Ne, process.as_raw_pid())?]),
        (SYS_tkill, vec![when(0, Ne, thread.as_raw_pid())?]),
    ]);
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    let filter = SeccompFilter::new(rules, refusal, SeccompAction::Allow, ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
