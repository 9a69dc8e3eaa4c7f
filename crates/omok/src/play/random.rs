//! Random bits from a seed, the same on every machine.

/// The mixing step of SplitMix64.
#[inline]
pub(crate) const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// SplitMix64.
#[derive(Clone, Debug)]
pub(super) struct Random(u64);

impl Random {
    pub const fn new(seed: u64) -> Random {
        Random(scramble(seed))
    }

    /// A number from 0 up to, but not including, `end`.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        ((u128::from(scramble(self.0)) * end as u128) >> 64) as usize
    }
}
