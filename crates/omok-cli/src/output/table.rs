//! A command's table, on standard output or in a file.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{
    file::{Force, Target},
    stdout::{stdout, wants_color},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people to read
    Plain,
    /// One object for each row
    Json,
    /// For a spreadsheet
    Csv,
}

#[derive(Clone, Debug, clap::Args)]
pub struct TableArgs {
    /// What to print [default: as the extension of FILE says, or else plain]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the table to this file. A .csv opens rightly in Excel
    #[arg(short, long = "out", alias = "output", value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Debug)]
pub struct Table {
    pub format: Format,
    target: Option<Target>,
}

impl TableArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn claim(&self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Table> {
        let path = self.path();
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let format = self.format.unwrap_or(match extension.to_str() {
            Some("csv") => Format::Csv,
            Some("json" | "jsonl") => Format::Json,
            _ => Format::Plain,
        });
        Ok(Table {
            format,
            target: path.map(|path| Target::claim(path, self.force, inputs)).transpose()?,
        })
    }
}

impl Table {
    pub fn is_in_file(&self) -> bool {
        self.target.is_some()
    }

    pub fn has_color(&self) -> bool {
        !self.is_in_file() && wants_color()
    }

    pub fn write<T>(&self, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>) -> Result<T> {
        let Some(target) = &self.target else { return write(&mut stdout()) };
        target.write(|out| {
            // Without this mark, Excel reads a file in the system's code page.
            if self.format == Format::Csv {
                out.write_all("\u{feff}".as_bytes())?;
            }
            write(out)
        })
    }
}
