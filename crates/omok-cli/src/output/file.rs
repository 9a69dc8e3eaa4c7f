//! Writes a file whole or not at all, and never over one that the user still needs.

use std::{
    fs::{self, File},
    io::{BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::partial;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Force {
    /// Replace files that exist. An input is never replaced
    #[arg(long)]
    force: bool,
}

/// Which existing file may be replaced. An empty one always may.
#[derive(Clone, Copy, Debug)]
pub enum Replace {
    None,
    Any,
    /// One that starts with one of these.
    OwnKind(&'static [&'static [u8]]),
}

impl From<Force> for Replace {
    fn from(Force { force }: Force) -> Replace {
        if force { Replace::Any } else { Replace::None }
    }
}

impl Replace {
    pub(super) fn check(self, path: &Path) -> Result<()> {
        let Some(metadata) =
            fs::metadata(path).ok().filter(|metadata| metadata.is_file() || metadata.is_dir())
        else {
            return Ok(());
        };
        let name = path.display();
        let starts_like = |kinds: &[&[u8]]| {
            let mut head = Vec::new();
            File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok()
                && kinds.iter().any(|kind| head.starts_with(kind))
        };
        match self {
            _ if metadata.is_dir() => bail!("cannot write {name}: it is a folder"),
            // A rename would not ask for the file's permission.
            _ if metadata.permissions().readonly() => bail!("cannot write {name}: it is read-only"),
            _ if metadata.len() == 0 => Ok(()),
            Replace::None => {
                bail!("{name} exists; choose another name, or give --force to replace it")
            }
            Replace::OwnKind(kinds) if !starts_like(kinds) => {
                bail!("{name} exists and is another kind of file; choose another name")
            }
            Replace::Any | Replace::OwnKind(_) => Ok(()),
        }
    }
}

/// A file that may be written. Claim it before any work is done.
#[derive(Debug)]
pub struct Target {
    path: PathBuf,
    replace: Replace,
}

impl Target {
    /// `inputs` are the files that the command reads, with `-` for standard input.
    pub fn claim(
        path: &Path,
        replace: impl Into<Replace>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Target> {
        let replace = replace.into();
        Target::check_is_no_input(Some(path), inputs)?;
        replace.check(path)?;
        let folder = partial::folder_of(path);
        if folder.try_exists().is_ok_and(|exists| !exists) {
            bail!("cannot write {}: there is no folder {}", path.display(), folder.display());
        }
        Ok(Target { path: path.to_owned(), replace })
    }

    /// `None` is standard output, which the shell may have pointed at a file.
    pub fn check_is_no_input(
        output: Option<&Path>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<()> {
        let of_file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let is_file =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        let Some(output) = output.map_or_else(|| Handle::stdout().ok().filter(is_file), of_file)
        else {
            return Ok(());
        };
        for input in inputs {
            let (path, is_stdin) = (input.as_ref(), input.as_ref() == Path::new("-"));
            if (if is_stdin { Handle::stdin().ok() } else { of_file(path) }).as_ref()
                == Some(&output)
            {
                let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
                bail!("the output is also an input ({name}); write it somewhere else");
            }
        }
        Ok(())
    }

    /// Writes a temporary file beside the target, and renames it only if `write` succeeds.
    pub fn write<T>(&self, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>) -> Result<T> {
        let failed = || format!("cannot write {}", self.path.display());
        let finish = |file: &File| -> Result<T> {
            let mut out = BufWriter::new(file);
            let value = write(&mut out)?;
            out.flush().with_context(failed)?;
            Ok(value)
        };
        let existing = fs::metadata(&self.path).ok();
        // A rename would replace a device or a named pipe with a plain file.
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return finish(&File::options().write(true).open(&self.path).with_context(failed)?);
        }
        let target = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let temporary = partial::make(partial::folder_of(&target), |names, folder| {
            names.make_in(folder, |name| File::create_new(name))
        });
        let temporary = temporary.with_context(failed)?;
        if let Some(metadata) = existing {
            temporary.as_file().set_permissions(metadata.permissions()).with_context(failed)?;
        }
        let value = finish(temporary.as_file())?;
        let _undisturbed = partial::undisturbed();
        // Another program may have written it in the meantime.
        self.replace.check(&self.path)?;
        temporary.persist(&target).map_err(|error| error.error).with_context(failed)?;
        Ok(value)
    }
}
