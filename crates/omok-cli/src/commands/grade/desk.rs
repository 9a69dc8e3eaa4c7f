//! A folder in which one run at a time takes place.
//!
//! It holds the run's streams, an empty folder to work in, and a script's own files. A solution can
//! leave anything there or take anything away, so it is put in order before each run.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use omok_grade::Feedback;
use walkdir::WalkDir;

/// The file that is a run's standard input. As on a judge, a program can open it again as
/// `/dev/stdin`, or leave it unread.
const INPUT: &str = ".in";
/// A script's own folder, as seen from the working folder.
pub const OWN: &str = "../own";

/// A relative path and a content.
pub type Fixture = (String, String);

pub struct Desk {
    path: PathBuf,
    /// The files that stay from one run to the next. The first is the script that is started.
    fixtures: Vec<(PathBuf, String)>,
    /// Where a solution looks for a file by its name: in the working folder, or beside the script.
    places: Vec<PathBuf>,
}

impl Desk {
    pub fn new(path: PathBuf, fixtures: &[Fixture]) -> io::Result<Desk> {
        let own = |(name, text): &Fixture| (path.join("own").join(name), text.clone());
        let fixtures = Vec::from_iter(fixtures.iter().map(own));
        let beside = fixtures.first().and_then(|(script, _)| script.parent()).map(PathBuf::from);
        let places = [path.join("work")].into_iter().chain(beside).collect();
        fs::create_dir_all(&path)?;
        Ok(Desk { path, fixtures, places })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn work(&self) -> &Path {
        &self.places[0]
    }

    /// The ways in which a message may name its folders, from the longest.
    pub fn folders(&self) -> [PathBuf; 4] {
        [self.work().join(OWN), self.path.join("own"), self.work().into(), self.path.clone()]
    }

    /// Gives the script a new content, if there is one.
    pub fn refit(&mut self, text: &str) {
        if let Some((script, own)) = self.fixtures.first_mut() {
            let _ = fs::remove_file(script);
            *own = text.into();
        }
    }

    /// Clears away what the last run left, and puts the input in its own file and in these.
    pub fn lay(&self, input: &str, files: &[String]) -> io::Result<()> {
        // Windows refuses while a process that was just ended, or a virus scanner, has a file open.
        let mut tries = if cfg!(windows) { 0..100 } else { 0..0 };
        let kept = loop {
            match self.clear() {
                Ok(kept) => break kept,
                Err(error) => tries.next().ok_or(error)?,
            };
            thread::sleep(Duration::from_millis(20));
        };
        if kept <= self.fixtures.len() {
            fs::create_dir_all(self.work())?;
            self.fixtures.iter().try_for_each(|(path, text)| supply(path, text))?;
        }
        File::create_new(self.path.join(INPUT))?.write_all(input.as_bytes())?;
        let mut paths =
            self.places.iter().flat_map(|place| files.iter().map(|name| place.join(name)));
        paths.try_for_each(|path| supply(&path, input))
    }

    /// Counts what it leaves of the fixtures and the working folder.
    fn clear(&self) -> io::Result<usize> {
        let (mut walk, mut kept) = (WalkDir::new(&self.path).min_depth(1).into_iter(), 0);
        while let Some(entry) = walk.next().transpose()? {
            let (path, kind) = (entry.path(), entry.file_type());
            let mut fixtures = self.fixtures.iter().map(|(fixture, _)| fixture);
            if kind.is_dir() && path == self.work()
                || kind.is_file() && fixtures.any(|own| own == path)
            {
                kept += 1;
            } else if !kind.is_dir() {
                fs::remove_file(path)?;
            } else if !fixtures.any(|own| own != path && own.starts_with(path)) {
                walk.skip_current_dir();
                fs::remove_dir_all(path)?;
            }
        }
        Ok(kept)
    }

    pub fn input(&self) -> io::Result<File> {
        File::open(self.path.join(INPUT))
    }

    /// What a warm run printed to the stream of this name.
    pub fn stream(&self, name: &str) -> String {
        read(&self.path.join(name))
    }

    /// The file of this name that the run wrote. It is empty if there is none.
    pub fn written(&self, name: &str) -> String {
        self.places.iter().map(|place| read(&place.join(name))).collect()
    }
}

/// Two names may be one file, where the system ignores case.
pub fn supply(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.exists() { Ok(()) } else { File::create_new(path)?.write_all(text.as_bytes()) }
}

/// A plain file, up to just past the output limit.
fn read(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && let Ok(file) = File::open(path)
    {
        let _ = file.take(Feedback::OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
