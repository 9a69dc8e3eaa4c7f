//! A file, a pipe or an argument, which is read as boards first and as games if that fails.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Cursor, IsTerminal, Read, Seek, SeekFrom},
};

use omok::Size;
use omok_formats::{
    input::{self, Input},
    records::{Format, Options},
};

/// As much as [`input::open`] looks at.
const HEAD_BYTES: usize = 64 << 10;

/// A record's sign lies this near its start, though it may take several reads to arrive.
const SIGN_BYTES: usize = 1 << 10;

fn has_sign_of_record(head: &[u8]) -> bool {
    !head.first().is_some_and(u8::is_ascii_digit)
        && Format::detect(head, "").is_some_and(Format::has_own_sign)
}

/// A log of moves may come down a pipe line by line. Waiting for more than a board's worth could
/// stall a program that has sent a bad board and waits for the answer.
fn is_too_short_to_tell(head: &[u8]) -> bool {
    let lines = head.iter().filter(|&&byte| byte == b'\n').count();
    lines < usize::from(Size::MIN.get()) && head.len() < Size::FIFTEEN.area()
}

/// Keeps the start of a file, so that it can be read again even from a pipe. Boards pay nothing for
/// being told from games, and a terminal is asked for no more than they need.
pub struct Rewind<'a> {
    file: &'a File,
    name: &'a str,
    options: Options,
    /// All that has been read, for as long as it may be no boards.
    head: Option<Vec<u8>>,
    has_ended: bool,
    /// Set by the caller once a board has been read.
    has_boards: &'a Cell<bool>,
}

impl<'a> Rewind<'a> {
    pub fn new(
        file: &'a File,
        name: &'a str,
        options: Options,
        has_boards: &'a Cell<bool>,
    ) -> Rewind<'a> {
        Rewind { file, name, options, head: Some(Vec::new()), has_ended: false, has_boards }
    }

    fn is_other(&self, head: &[u8]) -> bool {
        let input = input::open(Cursor::new(head.to_vec()), self.name, self.options);
        input.map_or_else(
            |error| error.is_about_games(),
            |input| matches!(input, Input::Records { .. }),
        )
    }

    /// The whole input again, if its start shows games or an archive.
    pub fn into_other(mut self) -> Option<impl Read + Send + 'static> {
        let mut head = self.head.take().filter(|_| !self.has_boards.get())?;
        if self.file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            let wanted = HEAD_BYTES.saturating_sub(head.len());
            self.file.take(wanted as u64).read_to_end(&mut head).ok()?;
        }
        while !self.has_ended && !self.file.is_terminal() && is_too_short_to_tell(&head) {
            let mut more = [0; SIGN_BYTES];
            let length = self.file.read(&mut more).ok()?;
            head.extend_from_slice(&more[..length]);
            self.has_ended = length == 0;
        }
        // A terminal reports its end only once.
        let rest = self.file.try_clone().ok()?.take(if self.has_ended { 0 } else { u64::MAX });
        self.is_other(&head).then(|| Cursor::new(head).chain(rest))
    }
}

impl Read for Rewind<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_boards.get() {
            self.head = None;
        }
        if let Some(head) = self.head.as_ref().filter(|head| head.len() >= HEAD_BYTES) {
            if self.is_other(head) {
                return Err(io::ErrorKind::InvalidData.into());
            }
            self.head = None;
        }
        let length = self.file.read(buffer)?;
        self.has_ended = length == 0;
        if let Some(head) = &mut self.head {
            head.extend_from_slice(&buffer[..length]);
            // A record's comment may hold a diagram, which must not be taken for the input.
            if head.len() - length < SIGN_BYTES && has_sign_of_record(head) {
                return Err(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(length)
    }
}

impl Seek for Rewind<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
