use std::path::PathBuf;

use anyhow::{Context, Result};
use omok_explain::Diagram;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Tree},
};

use crate::output::{Replace, Target};

/// Pixels of a PNG for each unit of the SVG, so that it is sharp on a dense screen.
const SCALE: u16 = 2;

/// A picture file to write. Its extension gives the format.
#[derive(Clone, Debug)]
pub struct Picture {
    path: PathBuf,
    is_png: bool,
}

impl Picture {
    pub fn new(path: PathBuf) -> Result<Picture, &'static str> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" || extension == "png" => {
                Ok(Picture { is_png: extension == "png", path })
            }
            _ => Err("the name must end in .svg or .png"),
        }
    }

    /// A picture may replace another, but nothing else.
    pub fn claim(&self, inputs: impl Iterator<Item = PathBuf>) -> Result<Target> {
        Target::claim(&self.path, Replace::OwnKind(&[b"\x89PNG", b"<svg", b"<?xml"]), inputs)
    }

    pub fn write(&self, target: &Target, diagram: &Diagram) -> Result<()> {
        let svg = diagram.svg();
        let bytes = if self.is_png { png(&svg)? } else { svg.into_bytes() };
        target.write(|out| Ok(out.write_all(&bytes)?))
    }
}

fn png(svg: &str) -> Result<Vec<u8>> {
    let tree = Tree::from_str(svg, &Options::default())?;
    let side = tree.size().to_int_size().width() * u32::from(SCALE);
    let mut pixmap = Pixmap::new(side, side).context("the picture is too large")?;
    resvg::render(&tree, Transform::from_scale(SCALE.into(), SCALE.into()), &mut pixmap.as_mut());
    Ok(pixmap.encode_png()?)
}
