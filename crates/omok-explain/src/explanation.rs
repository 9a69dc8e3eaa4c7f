use std::fmt;

use crate::Diagram;

/// A verdict and its reasons in words, with the diagram that they speak of.
///
/// It displays as the summary, then the notes as an indented list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(crate) summary: String,
    pub(crate) notes: Vec<Note>,
    pub(crate) diagram: Diagram,
}

impl Explanation {
    /// The verdict, in a sentence.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The reasons, in the order to read them.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The board, marked with what the words mention.
    pub const fn diagram(&self) -> &Diagram {
        &self.diagram
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.summary)?;
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "{}- {}", "  ".repeat(note.depth), note.text))
    }
}

/// One reason of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) depth: usize,
    pub(crate) text: String,
}

impl Note {
    /// 0 for a reason of the summary. A deeper note supports the last one above it that is less deep.
    pub const fn depth(&self) -> usize {
        self.depth
    }

    /// The words, as plain text.
    pub fn text(&self) -> &str {
        &self.text
    }
}
