//! The file of a match: one game a line, each added in one write, so that a kill can tear only the last.

use std::{
    fs::{File, OpenOptions},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use omok::Record;
use omok_formats::records::{self, Options, Origin, OutputFormat, Reader};
use omok_match::Match;

use crate::{output::terminal, words::games::count};

/// Far more than the longest game needs.
const LINE_LIMIT: u64 = 1 << 20;

pub struct MatchFile {
    path: PathBuf,
    file: File,
    format: OutputFormat,
}

impl MatchFile {
    pub fn open(path: &Path, resumes: bool) -> Result<MatchFile> {
        let name = path.display();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match &*extension {
            "jsonl" | "ndjson" | "json" => OutputFormat::JsonLines,
            "psq" | "moves" | "gz" | "zip" | "pgn" | "csv" => {
                bail!(
                    "{name}: a match is saved as .sgf or .jsonl; omok convert writes other formats from those"
                )
            }
            _ => OutputFormat::Sgf,
        };
        let file = open_alone(path).with_context(|| format!("cannot write {name}"))?;
        ensure!(
            resumes || file.metadata()?.len() == 0,
            "{name} is not empty; give --resume to go on with its match, or choose another name"
        );
        Ok(MatchFile { path: path.to_owned(), file, format })
    }

    /// Counts the games that it holds. Nothing in the file changes unless all of them are accepted.
    pub fn recall(&mut self, contest: &mut Match) -> Result<()> {
        let (name, length) = (self.path.display().to_string(), self.file.metadata()?.len());
        let (mut lines, mut line, mut whole) =
            (BufReader::new((&self.file).take(length)), Vec::new(), 0);
        let opener: &[u8] =
            if self.format == OutputFormat::Sgf { b"(;FF[4]" } else { b"{\"omok\":" };
        for number in 1.. {
            line.clear();
            lines
                .by_ref()
                .take(LINE_LIMIT)
                .read_until(b'\n', &mut line)
                .with_context(|| format!("cannot read {name}"))?;
            let (text, is_ended) = (line.trim_ascii(), line.ends_with(b"\n"));
            let is_last = whole + line.len() as u64 == length;
            // A machine that loses power can leave zeros in the place of what it had not yet written.
            let start = text.split(|&byte| byte == 0).next().unwrap_or_default();
            let is_ours = opener.starts_with(&start[..start.len().min(opener.len())]);
            match (!text.is_empty()).then(|| read_game(text)) {
                Some(Err(_)) if is_last && !is_ended && is_ours => {
                    terminal::warn(format_args!(
                        "{name}: its last game was cut off as it was saved, and is played again"
                    ));
                    self.file
                        .set_len(whole)
                        .and_then(|()| (&self.file).seek(SeekFrom::Start(whole)))
                        .with_context(|| format!("cannot write {name}"))?;
                    break;
                }
                Some(record) => {
                    let recalled = record.and_then(|record| Ok(contest.recall(&record)?));
                    recalled
                        .with_context(|| format!("cannot resume from {name}, line {number}"))?;
                }
                None => {}
            }
            whole += line.len() as u64;
            if is_last {
                if !is_ended && whole > 0 {
                    (&self.file).write_all(b"\n")?;
                }
                break;
            }
            ensure!(!line.is_empty(), "{name} changed while it was read");
        }
        if length > 0 {
            terminal::note(format_args!(
                "resuming after {} in {name}",
                count(contest.standings().games(), "game")
            ));
        }
        Ok(())
    }

    pub fn save(&mut self, record: &Record) -> io::Result<()> {
        let line = records::write(record, self.format, Origin::Bottom).text;
        let refuse =
            |error| io::Error::other(format!("cannot write {}: {error}", self.path.display()));
        self.file.write_all(line.as_bytes()).map_err(refuse)
    }
}

fn read_game(line: &[u8]) -> Result<Record> {
    let mut games = Reader::new(line, "", Options::default())?;
    match (games.next(), games.next()) {
        (Some(entry), None) => entry
            .warnings
            .into_iter()
            .next()
            .map_or(entry.record, Err)
            .map_err(|error| anyhow!(error)),
        _ => bail!("omok match saves one game a line"),
    }
}

/// Not for appending, since Windows could not cut such a file. Reading it leaves us at its end.
fn options() -> OpenOptions {
    File::options().read(true).write(true).create(true).truncate(false).clone()
}

/// Two runs on one file would play its missing games twice. The lock ends with the process.
#[cfg(unix)]
fn open_alone(path: &Path) -> io::Result<File> {
    use rustix::{
        fs::{FlockOperation, flock},
        io::Errno,
    };
    let file = options().open(path)?;
    // A child that a killed run was just starting holds the lock a moment longer.
    for _ in 0..100 {
        // Some network file systems have no locks, and are used without.
        if !file.metadata()?.is_file()
            || flock(&file, FlockOperation::NonBlockingLockExclusive) != Err(Errno::WOULDBLOCK)
        {
            return Ok(file);
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Err(io::Error::other("another match is using it"))
}

#[cfg(windows)]
fn open_alone(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    options().share_mode(FILE_SHARE_READ).open(path)
}
