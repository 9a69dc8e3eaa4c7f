use std::{
    array, fmt,
    iter::FusedIterator,
    ops::{BitAnd, BitOr, Sub},
};

use crate::{Point, Size};

/// Empty rows on either side, so that a scan can look five steps away without a bounds test.
const GUARD: usize = 5;
/// The rows that a scan takes at once.
pub(crate) const BLOCK: usize = 8;
const ROWS: usize = Size::MAX.side().next_multiple_of(BLOCK);

/// A set of points, held as one bit each. It iterates in reading order, and `|`, `&` and `-` give
/// the union, intersection and difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PointSet([u32; GUARD + ROWS + GUARD]);

/// The bits of a byte, from the lowest.
#[inline(always)]
pub(crate) fn flags(byte: u8) -> [bool; 8] {
    static FLAGS: [[bool; 8]; 256] = {
        let (mut flags, mut bit) = ([[false; 8]; 256], 0);
        while bit < 8 * 256 {
            flags[bit / 8][bit % 8] = (bit / 8) >> (bit % 8) & 1 != 0;
            bit += 1;
        }
        flags
    };
    FLAGS[usize::from(byte)]
}

impl PointSet {
    /// The set with no points.
    pub const EMPTY: PointSet = PointSet([0; GUARD + ROWS + GUARD]);

    /// Whether the set holds the point.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        Size::MAX.contains(point) && self.rows()[usize::from(point.row)] >> point.col & 1 != 0
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.rows().iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether the set holds no point.
    pub fn is_empty(&self) -> bool {
        self.rows().iter().all(|&row| row == 0)
    }

    /// The points, in reading order.
    #[inline]
    pub fn iter(&self) -> Points {
        let rows = *self.rows();
        let occupied = rows
            .iter()
            .enumerate()
            .fold(0, |bits, (index, &row)| bits | u32::from(row != 0) << index);
        Points { rows, occupied }
    }

    pub(crate) fn full(size: Size) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.rows_mut()[..size.side()].fill(size.row_mask());
        set
    }

    /// Adds a point, and tells whether it is new.
    ///
    /// # Panics
    ///
    /// If the point is on no board: its row or its column is 26 or more.
    #[inline]
    pub fn insert(&mut self, point: Point) -> bool {
        assert!(Size::MAX.contains(point), "{point:?} is on no board");
        let is_new = !self.contains(point);
        self.insert_unchecked(point);
        is_new
    }

    /// Takes a point out, and tells whether it was there.
    #[inline]
    pub fn remove(&mut self, point: Point) -> bool {
        let was_there = self.contains(point);
        if was_there {
            self.remove_unchecked(point);
        }
        was_there
    }

    /// Fills a mask of `size`, in reading order, with 1 for the set's points and 0 for the others.
    ///
    /// # Panics
    ///
    /// If the mask does not have one element for each point of the board.
    #[inline]
    pub fn write_mask<T: From<bool>>(&self, size: Size, mask: &mut [T]) {
        assert_eq!(mask.len(), size.area(), "a mask has one element for each point");
        // Each row writes past its end, and the next one overwrites that.
        let mut padded = [false; Size::MAX.area() + 32];
        for (row, bits) in self.rows()[..size.side()].iter().enumerate() {
            let bytes = bits.to_le_bytes().map(flags);
            padded[row * size.side()..][..32].copy_from_slice(bytes.as_flattened());
        }
        mask.iter_mut().zip(&padded).for_each(|(element, &is_in)| *element = is_in.into());
    }

    #[inline]
    pub(crate) fn insert_unchecked(&mut self, point: Point) {
        self.rows_mut()[usize::from(point.row)] |= 1 << point.col;
    }

    #[inline]
    pub(crate) fn remove_unchecked(&mut self, point: Point) {
        self.rows_mut()[usize::from(point.row)] &= !(1 << point.col);
    }

    /// Bit `col` of entry `row` stands for that point.
    #[inline(always)]
    pub(crate) fn rows(&self) -> &[u32; ROWS] {
        self.0[GUARD..].first_chunk().expect("the rows follow the guard")
    }

    #[inline(always)]
    pub(crate) fn rows_mut(&mut self) -> &mut [u32; ROWS] {
        self.0[GUARD..].first_chunk_mut().expect("the rows follow the guard")
    }

    /// The rows from `top + offset` on, which may reach into the guards.
    #[inline(always)]
    pub(crate) fn block(&self, top: usize, offset: i32) -> &[u32; BLOCK] {
        let start = top + (GUARD as i32 + offset) as usize;
        self.0[start..].first_chunk().expect("a scan stays within the guards")
    }

    #[inline(always)]
    pub(crate) fn set_block(&mut self, top: usize, rows: [u32; BLOCK]) {
        self.rows_mut()[top..top + BLOCK].copy_from_slice(&rows);
    }

    #[inline]
    fn combine(self, other: PointSet, operation: impl Fn(u32, u32) -> u32) -> PointSet {
        PointSet(array::from_fn(|row| operation(self.0[row], other.0[row])))
    }
}

impl Default for PointSet {
    fn default() -> PointSet {
        PointSet::EMPTY
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    fn bitor(self, other: PointSet) -> PointSet {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    fn bitand(self, other: PointSet) -> PointSet {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for PointSet {
    type Output = PointSet;

    fn sub(self, other: PointSet) -> PointSet {
        self.combine(other, |a, b| a & !b)
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|point| (point.row, point.col))).finish()
    }
}

/// Panics as [`PointSet::insert`] does.
impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| _ = self.insert(point));
    }
}

/// Panics as [`PointSet::insert`] does.
impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.extend(points);
        set
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

impl IntoIterator for &PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

/// The points of a [`PointSet`], in reading order.
#[derive(Clone, Debug)]
pub struct Points {
    rows: [u32; ROWS],
    /// One bit for each row that still has a point.
    occupied: u32,
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let row = self.occupied.trailing_zeros();
        let bits = self.rows.get_mut(row as usize)?;
        let col = bits.trailing_zeros();
        *bits &= *bits - 1;
        self.occupied &= self.occupied - u32::from(*bits == 0);
        Some(Point::new(row as u8, col as u8))
    }

    /// Skips whole rows, so that picking a random point is quick.
    #[inline]
    fn nth(&mut self, mut skip: usize) -> Option<Point> {
        let counts = self.rows.map(u32::count_ones);
        for (row, count) in counts.into_iter().enumerate() {
            if skip < count as usize {
                (0..skip).for_each(|_| self.rows[row] &= self.rows[row] - 1);
                self.occupied &= u32::MAX << row;
                return self.next();
            }
            skip -= count as usize;
            self.rows[row] = 0;
        }
        self.occupied = 0;
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.rows.iter().map(|row| row.count_ones() as usize).sum();
        (left, Some(left))
    }
}

impl ExactSizeIterator for Points {}

impl FusedIterator for Points {}
