//! The runs of one board. Five in a line is the AND of five shifted copies of its rows.

use super::{Job, Kernel, Vector, dispatch, tops};
use crate::{Direction, Point, PointSet, Size};

/// Visits the anchor of every run of five or more, or of four or more if `length` is less than five.
pub(super) fn for_each_run(
    own: &PointSet,
    size: Size,
    length: u8,
    mut visit: impl FnMut(Point, Direction),
) {
    let mut anchors = None;
    dispatch(Runs { own, size, reach: i32::from(length.min(5)) - 1, anchors: &mut anchors });
    for (anchors, direction) in anchors.iter().flatten().zip(Direction::ALL) {
        anchors.iter().for_each(|anchor| visit(anchor, direction));
    }
}

struct Runs<'a> {
    own: &'a PointSet,
    size: Size,
    /// How many steps from its anchor a run must go on.
    reach: i32,
    /// For each direction. Most boards have no run, and leave this alone.
    anchors: &'a mut Option<[PointSet; 4]>,
}

impl Job for Runs<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Runs { own, size, reach, anchors } = self;
        for top in tops(size.side()) {
            for (index, direction) in Direction::ALL.into_iter().enumerate() {
                let mut runs = kernel.look(own, top, direction, 0);
                for steps in 1..4 {
                    runs = runs.and(kernel.look(own, top, direction, steps));
                }
                if reach > 3 {
                    runs = runs.and(kernel.look(own, top, direction, 4));
                }
                if !runs.is_empty() {
                    let starts = runs.without(kernel.look(own, top, direction, -1));
                    anchors.get_or_insert_default()[index].set_block(top, starts.to_rows());
                }
            }
        }
    }
}
