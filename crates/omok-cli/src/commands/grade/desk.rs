//! A folder in which one run at a time takes place.
//!
//! A solution can leave anything there, such as a link that leads out of its sandbox. So each file
//! is made anew, and only plain files are read.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use omok_grade::Feedback;

/// The file that is a run's standard input. As on a judge, a program can open it again as
/// `/dev/stdin`, or leave it unread.
const INPUT: &str = ".in";

/// A name and a content.
pub type Fixture = (String, String);

pub struct Desk {
    path: PathBuf,
    /// The files that stay from one run to the next.
    fixtures: Vec<String>,
}

impl Desk {
    pub fn new(path: PathBuf, fixtures: &[Fixture]) -> io::Result<Desk> {
        fs::create_dir(&path)?;
        let desk = Desk { path, fixtures: fixtures.iter().map(|(name, _)| name.clone()).collect() };
        fixtures.iter().try_for_each(|(name, text)| desk.write(name, text))?;
        Ok(desk)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives a file that stays a new content, if there is one of this name.
    pub fn refit(&self, name: &str, text: &str) -> io::Result<()> {
        if !self.fixtures.iter().any(|own| own == name) {
            return Ok(());
        }
        let _ = fs::remove_file(self.path.join(name));
        self.write(name, text)
    }

    /// Clears away what the last run left, and puts the input in its own file and in these.
    pub fn lay(&self, input: &str, files: &[String]) -> io::Result<()> {
        // Windows refuses while a process that was just ended, or a virus scanner, has a file open.
        let mut tries = if cfg!(windows) { 0..100 } else { 0..0 };
        while let Err(error) = self.clear() {
            tries.next().ok_or(error)?;
            thread::sleep(Duration::from_millis(20));
        }
        self.write(INPUT, input)?;
        // Two names may be one file, where the system ignores case.
        let mut missing = files.iter().filter(|name| !self.path.join(name).exists());
        missing.try_for_each(|name| self.write(name, input))
    }

    fn clear(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else if !self.fixtures.iter().any(|name| entry.file_name() == **name) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    pub fn input(&self) -> io::Result<File> {
        File::open(self.path.join(INPUT))
    }

    /// The file, up to just past the output limit. It is empty if the run wrote none.
    pub fn read(&self, name: &str) -> String {
        let (path, mut bytes) = (self.path.join(name), Vec::new());
        if path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
            && let Ok(file) = File::open(path)
        {
            let _ = file.take(Feedback::OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        File::create_new(self.path.join(name))?.write_all(text.as_bytes())
    }
}
