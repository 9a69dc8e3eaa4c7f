//! Positions that are known to have no VCF. Forgetting one only costs time.

/// More fours than any search looks ahead.
pub const ANY_DEPTH: u32 = u32::MAX;

const DEPTH_BITS: u64 = 0xff;
/// The pairs of entries. It starts small enough to clear for each position, and grows to 64 MiB.
const FEWEST: usize = 1 << 10;
const MOST: usize = 1 << 22;

#[derive(Default)]
pub struct Failures {
    /// Keys whose low bits are replaced by the number of fours that were not enough. The newer of a
    /// pair comes first.
    pairs: Vec<[u64; 2]>,
    stored: usize,
}

impl Failures {
    pub fn clear(&mut self) {
        self.pairs.clear();
        self.pairs.resize(FEWEST, [0; 2]);
        self.stored = 0;
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        (key >> 8) as usize & (self.pairs.len() - 1)
    }

    /// How many fours are known not to be enough: 0 for a new position. No branch could be predicted
    /// here, so there is none.
    #[inline(always)]
    pub fn depth(&self, key: u128) -> u32 {
        let key = key as u64 & !DEPTH_BITS;
        let [newer, older] = self.pairs[self.index(key)];
        let depth = (newer ^ key).min(older ^ key);
        let known = u32::from(depth <= DEPTH_BITS) * depth as u32;
        known | u32::from(depth == DEPTH_BITS).wrapping_neg()
    }

    #[inline]
    pub fn store(&mut self, key: u128, depth: u32) {
        let depth =
            if depth == ANY_DEPTH { DEPTH_BITS } else { u64::from(depth).min(DEPTH_BITS - 1) };
        self.insert(key as u64 & !DEPTH_BITS | depth);
        self.stored += 1;
        if 2 * self.stored > self.pairs.len() && self.pairs.len() < MOST {
            self.grow();
        }
    }

    #[inline(always)]
    fn insert(&mut self, entry: u64) {
        let index = self.index(entry);
        let [newer, older] = self.pairs[index];
        self.pairs[index] = [entry, if newer ^ entry <= DEPTH_BITS { older } else { newer }];
    }

    #[cold]
    fn grow(&mut self) {
        let old = self.pairs.len();
        self.pairs.resize(2 * old, [0; 2]);
        for index in 0..old {
            let [newer, older] = std::mem::take(&mut self.pairs[index]);
            [older, newer]
                .into_iter()
                .filter(|&entry| entry != 0)
                .for_each(|entry| self.insert(entry));
        }
    }
}
