//! Paths, folders, archives and pipes become named streams.

#[cfg(feature = "compression")]
mod archive;
mod stream;
mod walk;
mod window;
#[cfg(feature = "compression")]
mod zip;

#[cfg(feature = "compression")]
pub use self::{
    archive::members,
    zip::{Zip, ZipEntry},
};
pub use self::{
    stream::{Source, Stream},
    walk::{PARTIAL, is_partial, walk},
    window::Window,
};

/// Without archives, a source is one file.
#[cfg(not(feature = "compression"))]
pub fn members(
    source: Source,
    _: Option<crate::options::Encoding>,
) -> impl Iterator<Item = (String, std::io::Result<Window<Stream>>)> {
    std::iter::once((source.name.clone(), Ok(source.into_window())))
}
