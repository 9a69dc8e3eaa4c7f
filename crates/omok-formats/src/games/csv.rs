//! A table of games: a header with a `moves` column, and a game in each row.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{
    cut::{At, Cut, Cutter, Fault, Parsed, Scope},
    facts::Facts,
    typed,
};
use crate::{
    cause::{GameCause, excerpt},
    lines,
};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

fn is_moves(name: &str) -> bool {
    ["moves", "수순"].iter().any(|own| name.trim().trim_matches('"').eq_ignore_ascii_case(own))
}

/// The header's delimiter, if it names a column of moves.
fn delimiter(line: &str) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| line.split(char::from(delimiter)).any(is_moves))
}

/// Whether the text starts with such a header. In the tables that omok prints, `moves` is a count.
pub fn has_header(text: &str) -> bool {
    let mut lines = lines::trimmed(text);
    let Some((header, delimiter)) =
        lines.next().and_then(|line| Some((line, char::from(delimiter(line)?))))
    else {
        return false;
    };
    let column = header.split(delimiter).position(is_moves).unwrap_or(0);
    header.contains(delimiter)
        && lines
            .next()
            .and_then(|row| row.split(delimiter).nth(column))
            .is_none_or(|moves| moves.parse::<u32>().is_err())
}

#[derive(Default)]
pub struct Table {
    header: Option<(csv_core::Reader, Vec<String>)>,
}

/// The first row's length and cells, if all of it is there.
fn row(
    reader: &mut csv_core::Reader,
    bytes: &[u8],
    is_last: bool,
) -> Option<(usize, Vec<Vec<u8>>)> {
    let (mut text, mut ends) = (vec![0; 1024], vec![0; 16]);
    let (mut read, mut written, mut cells) = (0, 0, 0);
    reader.reset();
    loop {
        let (result, more_read, more_written, more_cells) =
            reader.read_record(&bytes[read..], &mut text[written..], &mut ends[cells..]);
        (read, written, cells) = (read + more_read, written + more_written, cells + more_cells);
        match result {
            ReadRecordResult::InputEmpty if !is_last => return None,
            ReadRecordResult::InputEmpty => {}
            ReadRecordResult::OutputFull => text.resize(2 * text.len(), 0),
            ReadRecordResult::OutputEndsFull => ends.resize(2 * ends.len(), 0),
            ReadRecordResult::Record | ReadRecordResult::End => break,
        }
        if read == bytes.len() && !is_last {
            return None;
        }
    }
    let starts = [0].into_iter().chain(ends.iter().copied());
    Some((
        read,
        starts.zip(&ends[..cells]).map(|(start, &end)| text[start..end].to_vec()).collect(),
    ))
}

impl Cutter for Table {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        let Some(end) = lines::whole(bytes, scope.is_last) else { return Cut::More };
        let line = scope.decode(&bytes[..end]).0;
        // Tables that were joined each have a header.
        let header = delimiter(&line)
            .map(|delimiter| (ReaderBuilder::new().delimiter(delimiter).build(), Vec::new()));
        let is_header = header.is_some();
        self.header = header.or(self.header.take());
        let Some((reader, names)) = &mut self.header else { return Cut::Stray(end) };
        let Some((length, cells)) = row(reader, bytes, scope.is_last) else { return Cut::More };
        let (cells, garbled): (Vec<_>, Vec<_>) =
            cells.iter().map(|cell| scope.decode(cell)).unzip();
        if is_header {
            *names = cells.into_iter().map(String::from).collect();
            return Cut::Skip(length);
        } else if cells.iter().all(|cell| cell.trim().is_empty())
            || cells.len() == 1 && lines::is_comment(&line)
        {
            return Cut::Skip(length);
        }
        // A row that starts with empty cells has lost its first tabs.
        let skipped = scope.tabs_before.min(names.len().saturating_sub(cells.len()));
        let game = || -> Result<Parsed, Fault> {
            if skipped + cells.len() != names.len() {
                return Err(GameCause::Columns {
                    found: skipped + cells.len(),
                    wanted: names.len(),
                }
                .at(0));
            } else if bytes[..length].iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
                return Err(
                    GameCause::Expected { example: "\"h8 i9\"", found: excerpt(&line) }.at(0)
                );
            }
            let (mut facts, mut moves) = (Facts::default(), "");
            for (name, cell) in names[skipped..].iter().zip(&cells) {
                if is_moves(name) {
                    moves = cell
                } else {
                    facts.set_named(name, cell).map_err(|cause| cause.at(0))?
                }
            }
            let mut record =
                typed::one_game(moves, &facts, scope.options).map_err(|cause| cause.at(0))?;
            record.set_garbled(garbled.contains(&true));
            Ok(record.into())
        };
        Cut::Read(length, Box::new(game()))
    }
}
