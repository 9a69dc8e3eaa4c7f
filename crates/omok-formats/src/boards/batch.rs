use omok::{Board, Size};

/// Boards of one size as cells, ready for [`omok::judge_batch`]. Reuse one, and nothing is allocated.
#[derive(Clone, Debug)]
pub struct Batch {
    /// Never shortened, so that room is cleared only the first time that it is used.
    room: Vec<u8>,
    boards: usize,
    size: Size,
}

impl Batch {
    /// The size of every board.
    pub fn size(&self) -> Size {
        self.size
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

    pub(super) fn clear(&mut self) {
        self.boards = 0;
    }

    /// Whether boards of this size may be added.
    pub(super) fn takes(&self, size: Size) -> bool {
        self.is_empty() || self.size == size
    }

    /// Adds the cells of one or more boards.
    pub(super) fn push(&mut self, size: Size, cells: &[u8]) {
        self.append(size, cells.len(), |room| {
            room.copy_from_slice(cells);
            cells.len() / size.area()
        });
    }

    /// Lends `write` this many bytes after the last board, and keeps as many boards as it returns.
    pub(super) fn append(
        &mut self,
        size: Size,
        bytes: usize,
        write: impl FnOnce(&mut [u8]) -> usize,
    ) -> usize {
        debug_assert!(self.takes(size));
        self.size = size;
        let start = self.boards * size.area();
        if self.room.len() < start + bytes {
            self.room.resize(start + bytes, 0);
        }
        let added = write(&mut self.room[start..start + bytes]);
        self.boards += added;
        added
    }
}

impl Default for Batch {
    fn default() -> Batch {
        Batch { room: Vec::new(), boards: 0, size: Size::NINETEEN }
    }
}
