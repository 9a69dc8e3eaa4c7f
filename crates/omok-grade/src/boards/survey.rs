use std::cell::RefCell;

use omok::Board;

use super::{cover, specimens};

/// The boards that every solution is tried on.
#[derive(Clone)]
pub struct Survey {
    pub specimens: Vec<Board>,
    pub test_set: Vec<Board>,
    pub wide_set: Vec<Board>,
}

thread_local! {
    /// Packing the figures takes longer than the rest of a grading, and a class has one seed.
    static LATEST: RefCell<Option<(u64, Survey)>> = const { RefCell::new(None) };
}

impl Survey {
    pub fn of(seed: u64) -> Survey {
        let make = || Survey {
            specimens: specimens::all(),
            test_set: cover::test_set(seed).into_iter().map(|(_, board)| board).collect(),
            wide_set: cover::wide_set(seed),
        };
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(known, _)| *known != seed);
            latest.get_or_insert_with(|| (seed, make())).1.clone()
        })
    }
}
