//! A grading that its caller drives, so that it needs no thread and never blocks.
//!
//! The steps of a grading are `async` functions, and all that they ever wait for is a batch's runs.

use std::{
    fmt, io,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use crate::{
    report::Report,
    running::{Batch, Exchange, Run},
};

/// What a [`Grading`] needs next.
#[derive(Clone, Debug)]
pub enum Step {
    /// Run these boards, and [submit](Grading::submit) the runs.
    Run(Batch),
    /// Nothing: it is over.
    Done(Report),
}

/// A grading in progress, from [`Grader::start`](crate::Grader::start).
///
/// ```
/// use omok_grade::{Grader, Run, Step, answer};
///
/// let mut grading = Grader::new().start(None);
/// let report = loop {
///     match grading.step() {
///         Step::Run(batch) => {
///             grading.submit(batch.boards().iter().map(answer).map(Run::printed).collect())?
///         }
///         Step::Done(report) => break report,
///     }
/// };
/// assert!(report.mistakes().is_empty());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Grading {
    steps: Pin<Box<dyn Future<Output = Report>>>,
    exchange: Exchange,
    report: Option<Report>,
}

impl Grading {
    pub(crate) fn new<F: Future<Output = Report> + 'static>(
        steps: impl FnOnce(Exchange) -> F,
    ) -> Grading {
        let exchange = Exchange::default();
        Grading { steps: Box::pin(steps(exchange.clone())), exchange, report: None }
    }

    /// The next batch, or the report. It stays the same until runs are submitted.
    pub fn step(&mut self) -> Step {
        loop {
            if let Some(report) = &self.report {
                return Step::Done(report.clone());
            } else if let Some(batch) = self.exchange.batch() {
                return Step::Run(batch);
            }
            let mut context = Context::from_waker(Waker::noop());
            if let Poll::Ready(report) = self.steps.as_mut().poll(&mut context) {
                self.report = Some(report);
            }
        }
    }

    /// Takes the runs of the current batch, in the order of its boards.
    ///
    /// # Errors
    ///
    /// If there is not exactly one run for each board. The batch then still waits.
    pub fn submit(&mut self, runs: Vec<Run>) -> io::Result<()> {
        self.exchange.submit(runs)
    }
}

impl fmt::Debug for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grading").field("report", &self.report).finish_non_exhaustive()
    }
}
