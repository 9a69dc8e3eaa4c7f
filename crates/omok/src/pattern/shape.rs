//! What a new stone makes on one line, from a table that the compiler builds.
//!
//! Nothing behind a blocker matters, so each side of the stone has only 63 states: up to five points
//! that are empty or its own, then a marker bit. Two such codes index a table of 8 KiB.

use super::{CENTRE, REACH, Window, run_through_centre};

const SIDE_MASK: u32 = CENTRE - 1;

/// The low bits are a [`Total`] of this one line, and the high ones its extensions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape(u16);

/// Counts of threes, fours and longer runs, spaced so that the four lines can simply be added.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Total(u16);

const THREE: u16 = 1;
const FOUR: u16 = 1 << 3;
const FIVE: u16 = 1 << 7;
const OVERLINE: u16 = 1 << 8;
const TOTAL_MASK: u16 = 2 * OVERLINE - 1;
/// An extension is within three steps, so its window bit is one of the seven from bit 2.
const EXTENSIONS_SHIFT: u32 = 7;

impl Total {
    #[inline(always)]
    pub fn of(shapes: [Shape; 4]) -> Total {
        Total(shapes.iter().map(|shape| shape.0 & TOTAL_MASK).sum())
    }

    #[inline(always)]
    pub const fn threes(self) -> u16 {
        self.0 % FOUR
    }

    #[inline(always)]
    pub const fn fours(self) -> u16 {
        self.0 % FIVE / FOUR
    }

    /// Whether there is a five or an overline.
    #[inline(always)]
    pub const fn has_long_run(self) -> bool {
        self.0 >= FIVE
    }
}

impl Shape {
    pub const NOTHING: Shape = Shape(0);

    #[inline(always)]
    pub fn of(window: Window) -> Shape {
        let before =
            BEFORE_CODES[(window.own & SIDE_MASK | (window.blocked & SIDE_MASK) << REACH) as usize];
        let after = side_code(window.own >> (REACH + 1), window.blocked >> (REACH + 1));
        SHAPES[usize::from(before) % 64][after as usize % 64]
    }

    #[inline(always)]
    pub const fn is_overline(self) -> bool {
        self.0 & OVERLINE != 0
    }

    #[inline(always)]
    pub const fn is_five(self) -> bool {
        self.0 & FIVE != 0
    }

    /// The window bits where one more stone makes a straight four; none unless this is a three.
    #[inline(always)]
    pub const fn extensions(self) -> u32 {
        (self.0 & !TOTAL_MASK) as u32 >> EXTENSIONS_SHIFT
    }

    /// Whether this is less than a three.
    pub const fn is_nothing(self) -> bool {
        self.0 == 0
    }

    const fn work_out(own: u32, empty: u32) -> Shape {
        let length = run_through_centre(own).count_ones();
        if length >= 5 {
            return Shape(if length == 5 { FIVE } else { OVERLINE });
        }
        let (completions, extensions) = (completions(own, empty), extensions(own, empty));
        // Both completions of a straight four belong to the same four stones.
        let fours =
            if length == 4 && completions != 0 { 1 } else { completions.count_ones() as u16 };
        let threes = (extensions != 0) as u16;
        Shape((threes * THREE + fours * FOUR) | (extensions << EXTENSIONS_SHIFT) as u16)
    }
}

/// The empty bits that give the run through the centre this length. Only its two neighbours can.
const fn lengthening(own: u32, empty: u32, length: u32) -> [u32; 2] {
    let run = run_through_centre(own);
    let mut ends = [run >> 1 & empty, run << 1 & empty];
    let mut end = 0;
    while end < 2 {
        if run_through_centre(own | ends[end]).count_ones() != length {
            ends[end] = 0;
        }
        end += 1;
    }
    ends
}

/// The empty bits that make exactly five through the centre.
const fn completions(own: u32, empty: u32) -> u32 {
    let [before, after] = lengthening(own, empty, 5);
    before | after
}

/// The empty bits that make a straight four through the centre.
const fn extensions(own: u32, empty: u32) -> u32 {
    let ends = lengthening(own, empty, 4);
    let mut found = 0;
    let mut end = 0;
    while end < 2 {
        let stone = ends[end];
        if stone != 0 && completions(own | stone, empty & !stone).count_ones() == 2 {
            found |= stone;
        }
        end += 1;
    }
    found
}

/// The code of one side, whose nearest point is bit 0.
#[inline(always)]
const fn side_code(own: u32, blocked: u32) -> u32 {
    let blocked = blocked | CENTRE;
    let marker = blocked & blocked.wrapping_neg();
    marker | own & (marker - 1)
}

const fn mirror(side: u32) -> u32 {
    side.reverse_bits() >> (32 - REACH)
}

/// The side before the centre runs the other way, and mirroring it is cheapest by table.
static BEFORE_CODES: [u8; 1024] = {
    let mut codes = [0; 1024];
    let mut index = 0;
    while index < 1024 {
        codes[index as usize] = side_code(mirror(index & SIDE_MASK), mirror(index >> REACH)) as u8;
        index += 1;
    }
    codes
};

static SHAPES: [[Shape; 64]; 64] = {
    let mut shapes = [[Shape::NOTHING; 64]; 64];
    let mut before: u32 = 1;
    while before < 64 {
        let mut after: u32 = 1;
        while after < 64 {
            let (open_before, open_after) = ((1 << before.ilog2()) - 1, (1 << after.ilog2()) - 1);
            let own = mirror(before & open_before) | CENTRE | (after & open_after) << (REACH + 1);
            let open = mirror(open_before) | open_after << (REACH + 1);
            shapes[before as usize][after as usize] = Shape::work_out(own, open & !own);
            after += 1;
        }
        before += 1;
    }
    shapes
};
