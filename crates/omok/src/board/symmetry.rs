use crate::{Board, Color, Point, Size};

/// One of the eight ways to turn or mirror a square board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// A quarter turn clockwise.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise.
    Rotate270,
    /// Left and right change places.
    FlipLeftRight,
    /// Top and bottom change places.
    FlipTopBottom,
    /// A mirror along `\`: rows become columns.
    Transpose,
    /// A mirror along `/`.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Symmetry; 8] = [
        Symmetry::Identity,
        Symmetry::Rotate90,
        Symmetry::Rotate180,
        Symmetry::Rotate270,
        Symmetry::FlipLeftRight,
        Symmetry::FlipTopBottom,
        Symmetry::Transpose,
        Symmetry::AntiTranspose,
    ];

    /// Where a point goes. A point off the board stays where it is.
    #[must_use]
    pub const fn apply(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        let Point { row, col } = point;
        let (from_bottom, from_right) = (size.get() - 1 - row, size.get() - 1 - col);
        match self {
            Symmetry::Identity => point,
            Symmetry::Rotate90 => Point::new(col, from_bottom),
            Symmetry::Rotate180 => Point::new(from_bottom, from_right),
            Symmetry::Rotate270 => Point::new(from_right, row),
            Symmetry::FlipLeftRight => Point::new(row, from_right),
            Symmetry::FlipTopBottom => Point::new(from_bottom, col),
            Symmetry::Transpose => Point::new(col, row),
            Symmetry::AntiTranspose => Point::new(from_right, from_bottom),
        }
    }
}

impl Board {
    /// The board turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Board {
        let mut image = Board::new(self.size());
        for color in Color::ALL {
            for point in self.stones(color) {
                image.place(symmetry.apply(point, self.size()), color);
            }
        }
        image
    }

    /// The one of the eight images that stands for them all, and the symmetry that gives it.
    ///
    /// It is the image whose [cells](Board::to_cells) sort first, so it can be stored as a key.
    #[must_use]
    pub fn canonical(&self) -> (Board, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (self.transformed(symmetry), symmetry));
        images
            .into_iter()
            .min_by(|(a, _), (b, _)| a.compare_cells(b))
            .expect("there are eight images")
    }

    fn compare_cells(&self, other: &Board) -> std::cmp::Ordering {
        let differs = |color| {
            (*self.stones(color) - *other.stones(color))
                | (*other.stones(color) - *self.stones(color))
        };
        let first = (differs(Color::Black) | differs(Color::White)).iter().next();
        first.map(|point| self.get(point)).cmp(&first.map(|point| other.get(point)))
    }
}
