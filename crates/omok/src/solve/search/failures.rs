//! Positions that are known to have no VCF. Forgetting one only costs time.

/// More fours than any search looks ahead.
pub const ANY_DEPTH: u32 = u32::MAX;

const DEPTH_BITS: u64 = 0xff;
/// It starts small enough to clear for each position and to stay in the cache, and grows to 64 MiB.
const FEWEST: usize = 1 << 11;
const MOST: usize = 1 << 23;

#[derive(Default)]
pub struct Failures {
    /// A key whose low bits are replaced by the number of fours that were not enough.
    entries: Vec<u64>,
    stored: usize,
}

impl Failures {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.entries.resize(FEWEST, 0);
        self.stored = 0;
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        (key >> 8) as usize & (self.entries.len() - 1)
    }

    /// How many fours are known not to be enough: 0 for a new position.
    #[inline(always)]
    pub fn depth(&self, key: u128) -> u32 {
        let key = key as u64;
        let depth = self.entries[self.index(key)] ^ key & !DEPTH_BITS;
        let known = u32::from(depth <= DEPTH_BITS) * depth as u32;
        known | u32::from(depth == DEPTH_BITS).wrapping_neg()
    }

    #[inline]
    pub fn store(&mut self, key: u128, depth: u32) {
        let depth =
            if depth == ANY_DEPTH { DEPTH_BITS } else { u64::from(depth).min(DEPTH_BITS - 1) };
        let index = self.index(key as u64);
        self.entries[index] = key as u64 & !DEPTH_BITS | depth;
        self.stored += 1;
        if 4 * self.stored > self.entries.len() && self.entries.len() < MOST {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let old = self.entries.len();
        self.entries.resize(4 * old, 0);
        for index in 0..old {
            let entry = std::mem::take(&mut self.entries[index]);
            if entry != 0 {
                let index = self.index(entry);
                self.entries[index] = entry;
            }
        }
    }
}
