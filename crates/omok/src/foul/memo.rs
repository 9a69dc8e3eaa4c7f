//! Remembers rulings on double-threes, for the rare position whose recursion would explode.
//!
//! Rows of stones with two empty rows between them make chains of threes, and a chain reaches the
//! same point by exponentially many routes. Each route leaves other imagined stones behind, so a
//! ruling is stored with the points that it looked at, and holds wherever those are the same.

use std::{array, collections::HashMap, mem};

use crate::{
    Color, Direction, Point, Size,
    pattern::{Lines, REACH},
};

/// A ruling that took fewer steps than this is cheaper to repeat than to store.
const WORTH_KEEPING: u64 = 8;
/// The most rulings that are kept under one key, and the most keys.
const MOST_ALIKE: usize = 32;
const MOST_KEYS: usize = 1 << 14;

/// A set of points at half the size of a [`PointSet`](crate::PointSet), since many are copied.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Spots([u64; Size::MAX.area().div_ceil(64)]);

fn index(point: Point) -> usize {
    usize::from(point.row) * Size::MAX.side() + usize::from(point.col)
}

impl Spots {
    #[inline]
    pub fn toggle(&mut self, point: Point) {
        self.0[index(point) / 64] ^= 1 << (index(point) % 64);
    }

    fn add(&mut self, other: &Spots) {
        self.0 = array::from_fn(|word| self.0[word] | other.0[word]);
    }

    fn among(&self, other: &Spots) -> Spots {
        Spots(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

/// A point and the stones close around it, which rules out most entries without a look at them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(u32);

impl Key {
    pub fn new(lines: &Lines, point: Point, color: Color) -> Key {
        let close =
            |direction| lines.stones_around(point, direction, color) >> (REACH - 2) & 0b11111;
        Key(Direction::ALL
            .into_iter()
            .fold(index(point) as u32, |key, direction| key << 5 | close(direction)))
    }
}

struct Entry {
    seen: Spots,
    /// The imagined stones among those points.
    imagined: Spots,
    is_foul: bool,
}

/// The state of the ruling that waits for the one under way.
pub(super) struct Outer {
    seen: Spots,
    steps: u64,
}

pub(super) struct Memo {
    entries: HashMap<Key, Vec<Entry>>,
    /// For each point, what a look along its four lines sees.
    views: Vec<Option<Spots>>,
    /// The points that the ruling under way has looked at.
    seen: Spots,
    steps: u64,
}

impl Memo {
    pub fn new() -> Memo {
        Memo {
            entries: HashMap::new(),
            views: vec![None; Size::MAX.area()],
            seen: Spots::default(),
            steps: 0,
        }
    }

    /// Notes that the shapes through `point` were read.
    pub fn look(&mut self, lines: &Lines, point: Point, color: Color) {
        self.seen.add(self.views[index(point)].get_or_insert_with(|| {
            let mut view = Spots::default();
            view.toggle(point);
            for direction in Direction::ALL {
                let blocked = lines.window(point, direction, color).blocked;
                for sign in [-1, 1] {
                    let open = (1..=REACH)
                        .map(|steps| sign * steps)
                        .take_while(|steps| blocked >> (REACH + steps) & 1 == 0);
                    open.for_each(|steps| view.toggle(point.step_unchecked(direction, steps)));
                }
            }
            view
        }));
    }

    pub fn recall(&mut self, key: Key, imagined: &Spots) -> Option<bool> {
        let mut entries = self.entries.get(&key)?.iter().rev();
        let entry = entries.find(|entry| imagined.among(&entry.seen) == entry.imagined)?;
        self.seen.add(&entry.seen);
        self.steps += WORTH_KEEPING / 2;
        Some(entry.is_foul)
    }

    /// Starts on a ruling. Hand the result to [`Memo::finish`].
    pub fn start(&mut self) -> Outer {
        self.steps += 1;
        Outer { seen: mem::take(&mut self.seen), steps: self.steps }
    }

    pub fn finish(&mut self, outer: &Outer, key: Key, imagined: &Spots, is_foul: bool) {
        if self.steps - outer.steps >= WORTH_KEEPING {
            if self.entries.len() == MOST_KEYS {
                self.entries.clear();
            }
            let entries = self.entries.entry(key).or_default();
            if entries.len() == MOST_ALIKE {
                entries.drain(..MOST_ALIKE / 2);
            }
            entries.push(Entry { seen: self.seen, imagined: imagined.among(&self.seen), is_foul });
        }
        self.seen.add(&outer.seen);
    }
}
