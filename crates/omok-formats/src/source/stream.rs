use std::{
    fmt,
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
    sync::Arc,
};

use super::window::Window;

/// The bytes of one file, wherever they come from.
pub struct Stream(Box<dyn Seekable>);

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

impl Stream {
    /// A stream that says, as a pipe does, that it cannot seek.
    pub(crate) fn forward(source: impl Read + Send + 'static) -> Stream {
        struct Forward<R>(R);
        impl<R: Read> Read for Forward<R> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                self.0.read(buffer)
            }
        }
        impl<R> Seek for Forward<R> {
            fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
                Err(io::ErrorKind::NotSeekable.into())
            }
        }
        Stream::seekable(Forward(source))
    }

    pub(crate) fn seekable(source: impl Read + Seek + Send + 'static) -> Stream {
        Stream(Box::new(source))
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

/// A file, a pipe or some bytes, with the name that labels what is read. The name also tells the form
/// by its extension, and gives the result for programs that keep it there. It may be empty.
#[derive(Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(super) stream: Stream,
    pub(super) is_live: bool,
    pub(super) file: Option<Arc<File>>,
}

impl Source {
    /// An open file, which may also be a pipe or a terminal.
    pub fn file(file: File, name: &str) -> Source {
        if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Source::pipe(file, name);
        }
        let file = Arc::new(file);
        Source { file: Some(Arc::clone(&file)), ..Source::seekable(file, name) }
    }

    /// A stream whose writer may be waiting for an answer. What has arrived is answered before more
    /// is awaited. A zip archive from here is held in memory.
    pub fn pipe(source: impl Read + Send + 'static, name: &str) -> Source {
        Source { name: name.to_owned(), stream: Stream::forward(source), is_live: true, file: None }
    }

    /// A source that is all there. Only a zip archive makes it seek.
    pub fn seekable(source: impl Read + Seek + Send + 'static, name: &str) -> Source {
        Source {
            name: name.to_owned(),
            stream: Stream::seekable(source),
            is_live: false,
            file: None,
        }
    }

    /// Text that was typed or pasted, or a whole file.
    pub fn bytes(bytes: impl Into<Vec<u8>>, name: &str) -> Source {
        Source::seekable(Cursor::new(bytes.into()), name)
    }

    pub(super) fn into_window(self) -> Window<Stream> {
        let mut window = Window::new(self.stream, self.is_live);
        window.file = self.file;
        window
    }
}
