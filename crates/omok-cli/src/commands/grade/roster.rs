//! What the arguments stand for: one submission for each file, and for each student of an export.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use omok_formats::{input, text::Encoding};
use omok_grade::{
    Reason, Source,
    class::{self, Export, Student},
};

use crate::{input::found, words::trouble::Trouble};

pub struct Submission {
    /// As it was named on the command line.
    argument: PathBuf,
    /// Whose work in that export it is.
    student: Option<Student>,
}

pub fn is_export(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}

/// Whether this is a source file in one of these folders.
pub fn holds(folders: &[PathBuf], file: &Path) -> bool {
    let Ok(file) = file.canonicalize() else { return false };
    let mut folders = folders.iter().flat_map(|folder| folder.canonicalize());
    class::is_source(&file.to_string_lossy()) && folders.any(|folder| file.starts_with(folder))
}

fn open(path: &Path) -> Result<File, Trouble> {
    File::open(path).map_err(|error| Trouble::Open(path.into(), found::in_plain_words(path, error)))
}

impl Submission {
    pub fn all_in(path: &Path, encoding: Option<Encoding>) -> Result<Vec<Submission>, Trouble> {
        if !is_export(path) {
            return Ok(vec![Submission { argument: path.into(), student: None }]);
        }
        let (mut export, name) = (Export::new(encoding), path.to_string_lossy());
        if path.is_dir() {
            path.read_dir().map_err(|error| Trouble::Open(path.into(), error))?;
            export.add_folder(path);
        } else {
            export
                .add_zip(&name, input::Source::file(open(path)?, &name))
                .map_err(Trouble::Work)?;
        }
        let students = export.students().map_err(|reason| Trouble::Export(path.into(), reason))?;
        let own = |student| Submission { argument: path.into(), student: Some(student) };
        Ok(students.into_iter().map(own).collect())
    }

    pub const fn is_of_export(&self) -> bool {
        self.student.is_some()
    }

    pub fn name(&self) -> String {
        let name = self.student.as_ref().map(|student| student.name().into());
        name.unwrap_or_else(|| self.argument.display().to_string())
    }

    /// The folder or file that was handed in.
    pub fn path(&self) -> PathBuf {
        self.student.as_ref().map_or(self.argument.clone(), |student| self.below(student.path()))
    }

    fn below(&self, path: &str) -> PathBuf {
        self.argument.join(path.trim_start_matches(['/', '\\']))
    }

    /// The solution, and the path of the file that starts it.
    pub fn read(&self, encoding: Option<Encoding>) -> Result<(PathBuf, Source), Trouble> {
        if let Some(student) = &self.student {
            let program = student.program().map_err(Trouble::Work)?;
            return Ok((self.below(&program.path), program.source));
        }
        let (path, name) = (self.argument.clone(), self.name());
        if !class::is_source(&name) && path.exists() {
            return Err(Trouble::UnknownLanguage(Reason::UnknownLanguage(vec![name])));
        }
        let source = class::read(&name, open(&path)?, encoding).map_err(Trouble::Work)?;
        Ok((path, source))
    }
}
