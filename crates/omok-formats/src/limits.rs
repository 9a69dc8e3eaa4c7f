//! What keeps a hostile or broken file from using up time and memory. docs/formats.md lists these.

/// The bytes of one game or library.
pub const GAME_BYTES: usize = 256 << 20;

/// The bytes of SGF in which no variation opens or closes. No line of play is nearly so long.
pub const SGF_RUN_BYTES: usize = 4 << 20;

/// One game as JSON, a row of CSV or typed text. Parsing those takes many times the text's size.
pub const TYPED_BYTES: usize = 16 << 20;

/// A line of a board, or one array.
pub const LINE_BYTES: usize = 1 << 20;

/// The start of an input, which tells its form.
pub const HEAD_BYTES: usize = 64 << 10;

/// How far past a game's end a format may look to recognise it.
pub const LOOKAHEAD: usize = 8 << 10;

/// The nodes, property values and set-up stones of one game or library, together.
pub const GAME_ITEMS: usize = 32_000_000;

/// Room for most games. A list that grows in every game makes threads queue for the allocator's lock.
pub const USUAL_MOVES: usize = 128;

/// Variations inside variations.
pub const NESTING: usize = 1_000_000;

/// What one value of a property counts as. Each is stored with its key, so a long key counts for more.
pub const fn property_items(key: &str) -> usize {
    1 + key.len() / 16
}

/// The characters of a name in a RIF list, which every game that refers to it copies.
pub const NAME_CHARS: usize = 500;

/// Archives inside archives.
pub const ARCHIVE_NESTING: usize = 3;

/// A file may unpack to this much, or to [`UNPACKED_RATIO`] times its size if that is more.
pub const UNPACKED_BYTES: u64 = 2 << 30;

/// Records shrink to about a fifth. Only what was made to explode shrinks a hundredfold.
pub const UNPACKED_RATIO: u64 = 100;
