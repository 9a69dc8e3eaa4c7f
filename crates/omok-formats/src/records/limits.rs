//! What keeps a hostile or broken file from using up time and memory. docs/formats.md lists these.

/// The bytes of one game or library, with whatever lies between it and the game before.
pub const GAME_BYTES: usize = 256 << 20;

/// The nodes, property values and set-up stones of one game or library, together.
pub const GAME_ITEMS: usize = 32_000_000;

/// Variations inside variations.
pub const NESTING: usize = 1_000_000;

/// What one value of a property counts as. Each is stored with its key, so a long key counts for more.
pub const fn property_items(key: &str) -> usize {
    1 + key.len() / 16
}

/// The characters of a name in a RIF list, which every game that refers to it copies.
pub const NAME_CHARS: usize = 500;

pub fn too_many_items() -> String {
    format!("the game holds more than {GAME_ITEMS} nodes and properties, which is the limit")
}

pub fn too_deep() -> String {
    format!("variations are nested more than {NESTING} deep, which is the limit")
}

/// Archives inside archives.
#[cfg(feature = "compression")]
pub const ARCHIVE_NESTING: usize = 3;

/// A file may unpack to this much, or to [`UNPACKED_RATIO`] times its size if that is more.
#[cfg(feature = "compression")]
pub const UNPACKED_BYTES: u64 = 2 << 30;

/// Records shrink to about a fifth. Only what was made to explode shrinks a hundredfold.
#[cfg(feature = "compression")]
pub const UNPACKED_RATIO: u64 = 100;
