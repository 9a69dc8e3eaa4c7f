//! The streaming readers behind `_files.py`, fed by a Python file.

use std::{
    io::{self, Read, Seek, SeekFrom},
    iter,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use omok::{OpeningCheck, Rule};
use omok_explain::Language;
use omok_formats::{
    input::{self, File, Files, Input, Options, ReadError},
    records::{Encoding, Entry, ErrorKind, Text},
};
use pyo3::{IntoPyObjectExt, prelude::*, pybacked::PyBackedBytes};

use crate::{
    arguments::{self, named},
    classes::{self, PyBoard},
    errors,
    record::PyRecord,
    results,
};

/// What a file raised. A reader would make an unreadable game of it, even of a `KeyboardInterrupt`.
#[derive(Clone, Default)]
struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    fn keep(&self, error: PyErr) -> io::Error {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        io::Error::other("the file raised an exception")
    }

    fn check(&self) -> PyResult<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// A `_sources.Source`.
struct Source {
    file: Py<PyAny>,
    raised: Raised,
}

impl Read for Source {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = Python::attach(|py| {
            let bytes = self.file.bind(py).call_method1("read", (buffer.len(),))?;
            Ok(bytes.extract::<PyBackedBytes>()?)
        });
        let bytes = bytes.map_err(|error| self.raised.keep(error))?;
        io::Write::write_all(&mut buffer, &bytes)?;
        Ok(bytes.len())
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let arguments: (i128, u8) = match to {
            SeekFrom::Start(offset) => (offset.into(), 0),
            SeekFrom::Current(offset) => (offset.into(), 1),
            SeekFrom::End(offset) => (offset.into(), 2),
        };
        let position = Python::attach(|py| {
            self.file.bind(py).call_method1("seek", arguments)?.extract::<Option<u64>>()
        });
        let position = position.map_err(|error| self.raised.keep(error))?;
        position.ok_or_else(|| io::ErrorKind::NotSeekable.into())
    }
}

/// The files in a folder and below it, by name. One that cannot be examined fails when it is opened.
#[pyfunction]
pub fn walk(folder: PathBuf) -> Vec<PathBuf> {
    let files =
        input::walk(&folder).filter(|(_, known)| known.as_ref().map_or(true, |it| it.is_file()));
    files.map(|(path, _)| path).filter(|path| !input::is_partial(path)).collect()
}

/// A result, and what the reader has to say about it.
type Warned = (Py<PyAny>, Vec<String>);

type Results = Box<dyn Iterator<Item = PyResult<Warned>> + Send>;

/// The options of one reading, checked, and what is left of the file that it has reached.
#[pyclass(module = "omok_referee._native")]
pub struct Reading {
    /// "boards", "records" or "audits".
    wanted: String,
    options: Options,
    opening: Option<OpeningCheck>,
    language: Language,
    // A class must be `Sync`. With `&mut self`, the lock is never taken.
    results: Mutex<Results>,
    raised: Raised,
}

/// A file that was not named need not hold boards.
fn boards(File { name, input, .. }: File, is_named: bool) -> Results {
    let give =
        |read: PyResult<PyBoard>| Ok((Python::attach(|py| read?.into_py_any(py))?, Vec::new()));
    let refuse = |name: &str, error| Python::attach(|py| errors::board_text(py, name, &error));
    // A test set holds its answers too.
    let is_answer = name.ends_with(".out") || name.ends_with(".ans");
    match input {
        Ok(Input::Boards(mut boards)) => Box::new(iter::from_fn(move || {
            let read = boards.next()?.map_err(|error| refuse(&name, error));
            Some(give(read.map(|board| PyBoard::labelled(board, boards.labels()))))
        })),
        Ok(Input::Records { entries }) => Box::new(entries.filter_map(move |entry| {
            let read = Python::attach(|py| PyBoard::of_entry(py, &entry)).transpose();
            read.or_else(|| is_named.then(|| Err(classes::not_a_board(&name)))).map(give)
        })),
        Err(error) if !is_named && (is_answer || error.kind() == ErrorKind::Other) => {
            Box::new(iter::empty())
        }
        Err(error) => Box::new(iter::once(Err(refuse(&name, error)))),
    }
}

impl Reading {
    /// An `Audit` for each game, or else a `Record` or the `RecordError` of a game that cannot be read.
    fn games(&self, files: Files, is_named: bool) -> Results {
        let Reading { options, opening, language, .. } = *self;
        let wants_audits = self.wanted == "audits";
        let is_other =
            |entry: &Entry| entry.record.as_ref().is_err_and(|why| why.kind() == ErrorKind::Other);
        let entries = files.entries().filter(move |entry| is_named || !is_other(entry));
        Box::new(entries.map(move |entry| {
            let entry = if wants_audits { entry.relying_on(Text::Result) } else { entry };
            let word =
                |one: &ReadError| errors::in_file(&entry.file, errors::worded(one, language));
            let warnings = entry.warnings.iter().map(word).collect();
            let result = Python::attach(|py| match &entry.record {
                Err(error) if is_other(&entry) => {
                    Err(errors::record(py, &entry.file, entry.game, error))
                }
                _ if wants_audits => {
                    results::audit(py, &entry, options.rule, opening, language).map(Bound::unbind)
                }
                Err(error) => errors::record(py, &entry.file, entry.game, error).into_py_any(py),
                Ok(_) => PyRecord(entry).into_py_any(py),
            });
            Ok((result?, warnings))
        }))
    }
}

#[pymethods]
impl Reading {
    #[new]
    #[pyo3(signature = (wanted, form, size, encoding, *, stones=None, origin="bottom", rule=None, lang="en", opening=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        wanted: String,
        form: Option<&str>,
        size: Option<&Bound<'_, PyAny>>,
        encoding: Option<&str>,
        stones: Option<&str>,
        origin: &str,
        rule: Option<&str>,
        lang: &str,
        opening: Option<&str>,
    ) -> PyResult<Reading> {
        // A board has no rule, so one that is not understood does not matter.
        let rule = rule.map(named).transpose()?.or((wanted == "boards").then(Rule::default));
        let options = arguments::reading(form, size, encoding, stones)?;
        Ok(Reading {
            wanted,
            options: Options { rule, origin: named(origin)?, ..options },
            opening: opening.map(named).transpose()?,
            language: named(lang)?,
            results: Mutex::new(Box::new(iter::empty())),
            raised: Raised::default(),
        })
    }

    /// Goes on to a file. Text that Python has decoded is UTF-8, whatever it declares.
    fn open(&mut self, file: Bound<'_, PyAny>) -> PyResult<()> {
        let is = |flag| file.getattr(flag)?.is_truthy();
        let (name, is_named) = (file.getattr("name")?.extract::<String>()?, is("is_named")?);
        let encoding = is("is_text")?.then_some(Encoding::UTF_8).or(self.options.encoding);
        let stream = Source { file: file.clone().unbind(), raised: self.raised.clone() };
        let source = if is("is_pipe")? {
            input::Source::pipe(stream, &name)
        } else {
            input::Source::seekable(stream, &name)
        };
        let files = input::files(source, Options { encoding, ..self.options });
        self.results = Mutex::new(if self.wanted == "boards" {
            Box::new(files.without_others().flat_map(move |file| {
                let is_named = is_named && !file.is_member;
                boards(file, is_named)
            }))
        } else {
            self.games(files, is_named)
        });
        Ok(())
    }

    fn next(&mut self) -> PyResult<Option<Warned>> {
        let next = self.results.get_mut().unwrap_or_else(PoisonError::into_inner).next();
        self.raised.check()?;
        next.transpose()
    }
}
