use omok::{Board, Labels, Size};

/// Boards with one size and the same labels as cells, ready for [`omok::judge_batch`]. Reuse one, and
/// nothing is allocated.
#[derive(Clone, Debug)]
pub struct Batch {
    /// Never shortened, so that room is cleared only the first time that it is used.
    room: Vec<u8>,
    boards: usize,
    size: Size,
    labels: Option<Labels>,
}

impl Batch {
    /// The size of every board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The labels that were printed around every board, if there were any. A side that had none
    /// gets those of the players' notation, or numbers if the other side has the letters.
    pub fn labels(&self) -> Option<Labels> {
        self.labels
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.boards
    }

    /// Whether there is no board.
    pub fn is_empty(&self) -> bool {
        self.boards == 0
    }

    /// The cells of every board, one board after another: 0 for empty, 1 for Black and 2 for White.
    pub fn cells(&self) -> &[u8] {
        &self.room[..self.boards * self.size.area()]
    }

    /// The board at `index`, from 0.
    pub fn get(&self, index: usize) -> Option<Board> {
        let cells = self.cells().chunks_exact(self.size.area()).nth(index)?;
        Some(Board::from_cells(cells, self.size).expect("the readers store only valid cells"))
    }

    /// Every board, in order.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        (0..).map_while(|index| self.get(index))
    }

    /// Keeps this many boards at most.
    pub(super) fn truncate(&mut self, boards: usize) {
        self.boards = self.boards.min(boards);
    }

    /// Makes it a batch of such boards, unless it holds others.
    pub(super) fn admit(&mut self, size: Size, labels: Option<Labels>) -> bool {
        if self.is_empty() {
            (self.size, self.labels) = (size, labels);
        }
        (self.size, self.labels) == (size, labels)
    }

    /// Adds the cells of one or more boards that it has admitted.
    pub(super) fn push(&mut self, cells: &[u8]) {
        self.room(cells.len()).copy_from_slice(cells);
        self.boards += cells.len() / self.size.area();
    }

    /// This many bytes after the last board.
    #[inline(always)]
    pub(super) fn room(&mut self, bytes: usize) -> &mut [u8] {
        let start = self.boards * self.size.area();
        if self.room.len() < start + bytes {
            self.room.resize(start + bytes, 0);
        }
        &mut self.room[start..start + bytes]
    }

    /// Adds the board that was written to the [`room`](Batch::room).
    #[inline(always)]
    pub(super) fn keep(&mut self) {
        self.boards += 1;
    }
}

impl Default for Batch {
    fn default() -> Batch {
        Batch { room: Vec::new(), boards: 0, size: Size::NINETEEN, labels: None }
    }
}
