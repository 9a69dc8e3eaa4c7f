//! Every number, comparison, sum and test in a solution goes through here, so that one can be changed.

use std::{cell::RefCell, collections::BTreeMap, panic::Location};

use omok::Board;

/// A crash, or a loop without end.
#[derive(Debug, PartialEq, Eq)]
pub struct Breakdown;

pub type Step<T> = Result<T, Breakdown>;
pub type Answer = Option<(i32, i32, i32)>;
pub type Design = fn(&Mutant, &Grid) -> Step<Answer>;

/// A line and a column in `designs.rs`.
type Site = (u32, u32);

#[derive(Clone, Copy)]
pub enum Exit {
    None,
    Continue,
    Break,
    BreakOuter,
    Return,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    site: Site,
    /// Which of the site's alternatives, from 1.
    choice: usize,
}

#[derive(Default)]
pub struct Mutant {
    change: Change,
    /// The number of alternatives at each site, while they are being collected.
    sites: Option<RefCell<BTreeMap<Site, usize>>>,
    steps: std::cell::Cell<u32>,
}

/// Every change to a design that these boards reach.
pub fn changes(design: Design, grids: &[Grid]) -> Vec<Change> {
    let mutant = Mutant { sites: Some(RefCell::default()), ..Mutant::default() };
    for grid in grids {
        mutant.steps.set(0);
        design(&mutant, grid).expect("an unchanged design is correct");
    }
    let sites = mutant.sites.unwrap_or_default().into_inner().into_iter();
    sites.flat_map(|(site, count)| (1..=count).map(move |choice| Change { site, choice })).collect()
}

pub fn answer(design: Design, change: Change, grid: &Grid) -> Step<Answer> {
    design(&Mutant { change, ..Mutant::default() }, grid)
}

#[cold]
#[inline(never)]
fn record(sites: &RefCell<BTreeMap<Site, usize>>, site: Site, alternatives: usize) {
    sites.borrow_mut().insert(site, alternatives);
}

impl Mutant {
    #[track_caller]
    #[inline(always)]
    fn choose<T: Copy, const N: usize>(&self, choices: [T; N]) -> T {
        let site = (Location::caller().line(), Location::caller().column());
        if let Some(sites) = &self.sites {
            record(sites, site, N - 1);
        }
        if site == self.change.site { choices[self.change.choice] } else { choices[0] }
    }

    /// A constant or a bound.
    #[track_caller]
    #[inline(always)]
    pub fn n(&self, value: i32) -> i32 {
        self.choose([value, value + 1, value - 1, value + 2, value - 2, -value])
    }

    #[track_caller]
    #[inline(always)]
    pub fn lt(&self, a: i32, b: i32) -> bool {
        self.choose([a < b, a <= b, a != b, a > b, true, false])
    }

    #[track_caller]
    #[inline(always)]
    pub fn eq(&self, a: i32, b: i32) -> bool {
        self.choose([a == b, a >= b, a <= b, a != b, a != 0, a == 0, a == 1, true, false])
    }

    #[track_caller]
    #[inline(always)]
    pub fn add(&self, a: i32, b: i32) -> i32 {
        self.choose([a + b, a - b, a])
    }

    /// `a`, where a slip would write `b`.
    #[track_caller]
    #[inline(always)]
    pub fn or(&self, a: i32, b: i32) -> i32 {
        self.choose([a, b])
    }

    /// Whether a statement is there.
    #[track_caller]
    #[inline(always)]
    pub fn keeps(&self) -> bool {
        self.choose([true, false])
    }

    /// The first of these, where a slip would write another.
    #[track_caller]
    #[inline(always)]
    pub fn any<T: Copy, const N: usize>(&self, choices: [T; N]) -> T {
        self.choose(choices)
    }

    /// This way out of a loop's body, where a slip would take another.
    #[track_caller]
    #[inline(always)]
    pub fn exit(&self, exit: Exit) -> Exit {
        let order = [Exit::None, Exit::Continue, Exit::Break, Exit::BreakOuter, Exit::Return];
        self.choose([0, 1, 2, 3, 4].map(|by| order[(exit as usize + by) % order.len()]))
    }

    /// Called in each loop that may not end.
    pub fn tick(&self) -> Step<()> {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get() < 8_000 { Ok(()) } else { Err(Breakdown) }
    }
}

/// A list of lists, with Python's negative indices.
#[derive(Clone)]
pub struct Grid(pub [[u8; 19]; 19]);

impl Grid {
    pub fn of(board: &Board) -> Grid {
        let cells = board.to_cells();
        Grid(std::array::from_fn(|row| std::array::from_fn(|col| cells[row * 19 + col])))
    }

    fn index(index: i32) -> Step<usize> {
        match index {
            0..19 => Ok(index as usize),
            -19..0 => Ok((index + 19) as usize),
            _ => Err(Breakdown),
        }
    }

    pub fn at(&self, row: i32, col: i32) -> Step<i32> {
        Ok(self.0[Grid::index(row)?][Grid::index(col)?].into())
    }

    pub fn set(&mut self, row: i32, col: i32, value: u8) -> Step<()> {
        self.0[Grid::index(row)?][Grid::index(col)?] = value;
        Ok(())
    }
}
