use std::{cell::RefCell, future, io, rc::Rc, task::Poll};

use super::{batch::Batch, run::Run};

/// Where the steps of a grading leave a batch, and find its runs.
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

    /// The batch that waits for its runs.
    pub fn batch(&self) -> Option<Batch> {
        self.0.borrow().batch.clone()
    }

    pub fn submit(&self, runs: Vec<Run>) -> io::Result<()> {
        let mut trays = self.0.borrow_mut();
        let boards = trays.batch.as_ref().map(|batch| batch.boards.len());
        if boards != Some(runs.len()) {
            let (runs, boards) = (runs.len(), boards.unwrap_or(0));
            return Err(io::Error::other(format!("got {runs} runs for {boards} boards")));
        }
        *trays = Trays { batch: None, runs: Some(runs) };
        Ok(())
    }
}
