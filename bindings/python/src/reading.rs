//! The streaming readers behind `_files.py`, fed by a Python file.

use std::{
    io::{self, Read, Seek, SeekFrom},
    sync::{Arc, Mutex, PoisonError},
};

use omok::{OpeningCheck, Rule};
use omok_explain::Language;
use omok_formats::{
    boards::BoardReader,
    records::{self, Entry, ErrorKind, Options, ReadError},
};
use pyo3::{IntoPyObjectExt, prelude::*, pybacked::PyBackedBytes};

use crate::{
    arguments::{self, named},
    classes::PyBoard,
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

/// A `_files.Source`.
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

/// The boards of one file.
#[pyclass(module = "omok_referee._native")]
pub struct Boards {
    // A class must be `Sync`. With `&mut self`, the lock is never taken.
    reader: Mutex<BoardReader<Source>>,
    name: String,
    raised: Raised,
}

#[pymethods]
impl Boards {
    #[new]
    fn new(file: Py<PyAny>, name: String, stones: Option<&str>) -> PyResult<Boards> {
        let raised = Raised::default();
        let reader = Mutex::new(
            BoardReader::new(Source { file, raised: raised.clone() })
                .with_stones(stones.map(named).transpose()?.unwrap_or_default()),
        );
        Ok(Boards { reader, name, raised })
    }

    fn __iter__(this: Bound<'_, Boards>) -> Bound<'_, Boards> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PyBoard>> {
        let reader = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner);
        let next = reader.next();
        self.raised.check()?;
        errors::warn_of_boards(py, &self.name, reader.take_warnings())?;
        Ok(next
            .transpose()
            .map_err(|error| errors::board_text(py, &self.name, &error))?
            .map(PyBoard))
    }
}

/// The options of one reading of records, checked, and the games of the file that it has reached.
#[pyclass(module = "omok_referee._native")]
pub struct Entries {
    options: Options,
    rule: Option<Rule>,
    opening: Option<OpeningCheck>,
    language: Language,
    entries: Mutex<Option<records::Entries>>,
    /// Whether the file must be a record, as one in a folder need not be.
    is_named: bool,
    raised: Raised,
}

/// A result, and what the reader had to pass over to get it.
type Warned = (Py<PyAny>, Vec<String>);

impl Entries {
    fn next(
        &mut self,
        py: Python<'_>,
        convert: impl FnOnce(Entry) -> PyResult<Py<PyAny>>,
    ) -> PyResult<Option<Warned>> {
        let entries = self.entries.get_mut().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.as_mut().and_then(Iterator::next);
        self.raised.check()?;
        let Some(entry) = entry else { return Ok(None) };
        match &entry.record {
            Err(error) if error.kind() == ErrorKind::NotARecord && self.is_named => {
                Err(errors::record(py, &entry.file, entry.game, error))
            }
            Err(error) if error.kind() == ErrorKind::NotARecord => Ok(None),
            _ => {
                let word =
                    |one: &ReadError| errors::in_file(&entry.file, one.message(self.language));
                let warnings = entry.warnings.iter().map(word).collect();
                Ok(Some((convert(entry)?, warnings)))
            }
        }
    }
}

#[pymethods]
impl Entries {
    #[new]
    #[pyo3(signature = (size, origin, encoding, rule=None, lang="en", opening=None))]
    fn new(
        size: Option<&Bound<'_, PyAny>>,
        origin: &str,
        encoding: Option<&str>,
        rule: Option<&str>,
        lang: &str,
        opening: Option<&str>,
    ) -> PyResult<Entries> {
        let mut options = Options::default();
        options.size = size.map(arguments::size).transpose()?;
        options.origin = named(origin)?;
        options.encoding = encoding.map(named).transpose()?;
        Ok(Entries {
            options,
            rule: rule.map(named).transpose()?,
            opening: opening.map(named).transpose()?,
            language: named(lang)?,
            entries: Mutex::default(),
            is_named: true,
            raised: Raised::default(),
        })
    }

    /// Goes on to a file. Text that Python has decoded is UTF-8, whatever it declares.
    fn open(&mut self, file: Py<PyAny>, name: &str, is_named: bool, is_text: bool) -> PyResult<()> {
        let mut options = self.options;
        if is_text {
            options.encoding = Some(named("utf-8")?);
        }
        let source = Source { file, raised: self.raised.clone() };
        self.entries = Mutex::new(Some(records::open(source, name, options).entries()));
        self.is_named = is_named;
        Ok(())
    }

    /// The next `Record`, or the `RecordError` of a game that cannot be read.
    fn next_record(&mut self, py: Python<'_>) -> PyResult<Option<Warned>> {
        self.next(py, |Entry { file, game, record, .. }| match record {
            Ok(record) => PyRecord { record, file, number: game }.into_py_any(py),
            Err(error) => errors::record(py, &file, game, &error).into_py_any(py),
        })
    }

    /// The next `Audit`.
    fn next_audit(&mut self, py: Python<'_>) -> PyResult<Option<Warned>> {
        let (rule, opening, language) = (self.rule, self.opening, self.language);
        self.next(py, |entry| {
            results::audit(py, &entry, rule, opening, language).map(Bound::unbind)
        })
    }
}
