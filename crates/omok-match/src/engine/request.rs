//! What we send in the Gomocup protocol, as bytes.

use omok::{Move, Point};

/// Commands that go out in one write.
#[derive(Debug, Default)]
pub struct Request(Vec<u8>);

impl Request {
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn line(&mut self, text: &str) -> &mut Request {
        self.text(text).text("\r\n")
    }

    pub fn info(&mut self, key: &str, value: &str) -> &mut Request {
        self.text("INFO ").text(key).text(" ").line(value)
    }

    /// It leads every request, because an engine may lose the first word that follows its move.
    pub fn time_left(&mut self, milliseconds: u32) -> &mut Request {
        self.text("INFO time_left ").number(milliseconds).line("")
    }

    /// `TURN` or `PLAY`.
    pub fn with_point(&mut self, command: &str, point: Point) -> &mut Request {
        self.text(command).text(" ").point(point).line("")
    }

    /// `BOARD` or `SWAP2BOARD`, for the side to move. The stones must be in playing order.
    pub fn with_stones(&mut self, command: &str, moves: &[Move], has_owners: bool) -> &mut Request {
        self.line(command);
        for (index, point) in moves.iter().filter_map(|played| played.point()).enumerate() {
            let owner = if (moves.len() - index).is_multiple_of(2) { ",1" } else { ",2" };
            self.point(point).line(if has_owners { owner } else { "" });
        }
        self.line("DONE")
    }

    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Request {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    fn point(&mut self, point: Point) -> &mut Request {
        self.number(point.col.into()).text(",").number(point.row.into())
    }

    /// By hand, since it runs three times a move and the formatting machinery is slow.
    fn number(&mut self, mut value: u32) -> &mut Request {
        let mut digits = [b'0'; 10];
        let start = digits.len() - 1 - value.checked_ilog10().unwrap_or(0) as usize;
        for digit in digits[start..].iter_mut().rev() {
            *digit += (value % 10) as u8;
            value /= 10;
        }
        self.0.extend_from_slice(&digits[start..]);
        self
    }
}
