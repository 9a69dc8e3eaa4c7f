use std::{ops::ControlFlow, thread};

use pariter::IteratorExt;

/// How many results each thread may be ahead of the slowest job. This bounds memory.
const LEAD: usize = 4;
/// With fewer jobs under way, the threads wait for the one that hands them out.
const FEWEST_JOBS: usize = 32;

/// Runs `work` on every job and hands the results to `take` in order, until that breaks. Each thread has
/// a `Scratch` of its own to reuse.
pub fn in_order<Job: Send, Scratch: Default + Send, Done: Send, Stop>(
    threads: usize,
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(&mut Scratch, Job) -> Done + Sync,
    take: impl FnMut(Done) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    struct Fresh<T>(T);
    impl<T: Default> Clone for Fresh<T> {
        fn clone(&self) -> Fresh<T> {
            Fresh(T::default())
        }
    }
    let (mut scratch, work) = (Fresh(Scratch::default()), &work);
    let work = move |job| work(&mut { &mut scratch }.0, job);
    if threads <= 1 {
        return jobs.map(work).try_for_each(take);
    }
    thread::scope(|scope| {
        let team = |team: pariter::ParallelMapBuilder<_>| {
            team.threads(threads).buffer_size(FEWEST_JOBS.max(LEAD * threads))
        };
        jobs.parallel_map_scoped_custom(scope, team, work).try_for_each(take)
    })
}
