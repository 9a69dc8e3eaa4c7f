//! A grading that its caller drives, so that it needs no thread and never blocks.
//!
//! The steps of a grading are `async` functions, and all that they ever wait for is a batch's runs.

use std::{
    cell::RefCell,
    fmt, future, io,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use omok::Board;

use crate::{Report, Run, convention::Convention};

/// Why a batch is run, which says how to run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To look for failures. The runs may share a warm process, and once one has timed out, later
    /// ones may be given less time.
    Search,
    /// To check a result before it is reported: in a fresh process, with the whole time limit.
    Confirm,
    /// To find the line at fault in C or C++: in a build with the sanitizers, whose report goes to
    /// standard error. Without such a build, run it as for `Confirm`.
    Inspect,
}

/// Boards to run a solution on, in any order or all at once.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) boards: Vec<Board>,
    pub(crate) purpose: Purpose,
    pub(crate) convention: Convention,
}

impl Batch {
    /// The boards, which may repeat.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The standard input for each board.
    pub fn inputs(&self) -> impl Iterator<Item = String> {
        let count = if self.convention.has_count { "1\n" } else { "" };
        self.boards.iter().map(move |board| format!("{count}{board}"))
    }

    /// The names of files in the solution's folder that must hold the input too.
    pub fn input_files(&self) -> &[String] {
        &self.convention.input_files
    }

    /// The name of a file in the solution's folder whose content counts as printed.
    pub fn output_file(&self) -> Option<&str> {
        self.convention.output_file.as_deref()
    }

    /// How to run them.
    pub const fn purpose(&self) -> Purpose {
        self.purpose
    }
}

/// What a [`Grading`] needs next.
#[derive(Clone, Debug)]
pub enum Step {
    /// Run these boards, and [submit](Grading::submit) the runs.
    Run(Batch),
    /// Nothing: it is over.
    Done(Report),
}

/// Where the steps leave a batch, and find its runs.
#[derive(Clone, Default)]
pub struct Exchange(Rc<RefCell<Trays>>);

#[derive(Default)]
struct Trays {
    batch: Option<Batch>,
    runs: Option<Vec<Run>>,
}

impl Exchange {
    pub async fn run(&self, batch: Batch) -> Vec<Run> {
        self.0.borrow_mut().batch = Some(batch);
        future::poll_fn(|_| self.0.borrow_mut().runs.take().map_or(Poll::Pending, Poll::Ready))
            .await
    }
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
            } else if let Some(batch) = &self.exchange.0.borrow().batch {
                return Step::Run(batch.clone());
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
        let mut exchange = self.exchange.0.borrow_mut();
        let boards = exchange.batch.as_ref().map(|batch| batch.boards.len());
        if boards != Some(runs.len()) {
            let (runs, boards) = (runs.len(), boards.unwrap_or(0));
            return Err(io::Error::other(format!("got {runs} runs for {boards} boards")));
        }
        *exchange = Trays { batch: None, runs: Some(runs) };
        Ok(())
    }
}

impl fmt::Debug for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grading").field("report", &self.report).finish_non_exhaustive()
    }
}
