//! Work on several threads, with results in the order of the jobs.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

/// How many results each thread may be ahead of the slowest job. This bounds memory.
const LEAD: usize = 4;

/// Runs `work` on every job and hands the results to `take` in order, until that breaks.
///
/// The threads share everything: whichever is free draws the next job, and whichever finishes the
/// job that is due delivers it. Each has a `Scratch` of its own to reuse.
pub fn in_order<Job, Scratch: Default, Done: Send, Stop: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Scratch, Job) -> Done + Sync,
    take: impl FnMut(Done) -> ControlFlow<Stop> + Send,
) -> ControlFlow<Stop> {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let queue = Mutex::new(Queue { take, waiting: BTreeMap::new(), due: 0, stop: None });
    let advanced = Condvar::new();
    let worker = || {
        let _release_others = OnPanic(|| {
            lock(&queue).due = ABANDONED;
            advanced.notify_all();
        });
        let mut scratch = Scratch::default();
        loop {
            let Some((index, job)) = lock(&jobs).next() else { return };
            let done = work(&mut scratch, job);
            let mut queue = lock(&queue);
            if queue.deliver(index, done) {
                advanced.notify_all();
            }
            let is_far_ahead =
                |queue: &mut Queue<_, _, _>| index.saturating_sub(queue.due) >= LEAD * threads;
            if advanced.wait_while(queue, is_far_ahead).unwrap_or_else(PoisonError::into_inner).due
                == ABANDONED
            {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    let stop = lock(&queue).stop.take();
    stop.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

/// The value of [`Queue::due`] once no more results are wanted.
const ABANDONED: usize = usize::MAX;

struct Queue<Take, Done, Stop> {
    take: Take,
    waiting: BTreeMap<usize, Done>,
    due: usize,
    stop: Option<Stop>,
}

impl<Take: FnMut(Done) -> ControlFlow<Stop>, Done, Stop> Queue<Take, Done, Stop> {
    /// Returns whether the queue advanced.
    fn deliver(&mut self, index: usize, done: Done) -> bool {
        let before = self.due;
        self.waiting.insert(index, done);
        while let Some(done) = self.waiting.remove(&self.due) {
            self.stop = (self.take)(done).break_value();
            self.due = if self.stop.is_some() { ABANDONED } else { self.due + 1 };
        }
        self.due != before
    }
}

/// A panic is passed on when the threads are joined, so poison need not be.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.0)();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_an_endless_supply_can_be_stopped() {
        for threads in [1, 2, 7] {
            let mut seen = Vec::new();
            let uneven = |(): &mut (), job: usize| {
                (0..job % 5).for_each(|_| thread::yield_now());
                job
            };
            let end = in_order(threads, 0.., uneven, |job| {
                seen.push(job);
                if job == 499 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
            });
            assert_eq!(end, ControlFlow::Break("enough"));
            assert_eq!(seen, Vec::from_iter(0..500));
        }
    }
}
