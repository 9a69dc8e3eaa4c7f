//! Row and column labels, which are known by counting up or down.

use omok::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    Number(u8),
    /// From 0 for `a`.
    Letter(u8),
}

impl Label {
    /// Reads `7`, `07`, `7.`, `7.0`, `7:`, `row7` or `G`.
    fn parse(text: &str) -> Option<Label> {
        let text =
            text.strip_suffix(".0").unwrap_or(text).trim_matches('*').trim_end_matches(['.', ':']);
        match *text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(Label::Letter(letter.to_ascii_lowercase() - b'a'))
            }
            _ => text
                .trim_matches(|c: char| c.is_alphabetic() || c == '_')
                .parse()
                .ok()
                .map(Label::Number),
        }
    }

    fn precedes(self, next: Label) -> bool {
        const H: u8 = b'h' - b'a';
        match (self, next) {
            // Last digits alone, and hexadecimal.
            (Label::Number(9), Label::Number(0) | Label::Letter(0)) => true,
            (Label::Number(a), Label::Number(b)) => a.checked_add(1) == Some(b),
            // Go diagrams leave out the letter i.
            (Label::Letter(a), Label::Letter(b)) => a + 1 == b || (a, b) == (H, H + 2),
            _ => false,
        }
    }
}

/// The labels seen so far along one side of a board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sequence {
    last: Option<Label>,
    rising: Option<bool>,
    length: usize,
    has_first: bool,
}

impl Sequence {
    /// Adds a label if it goes on in the same direction.
    pub fn accept(&mut self, text: &str) -> bool {
        let Some(label) = Label::parse(text) else { return false };
        if let Some(last) = self.last {
            let rises = last.precedes(label);
            if !(rises || label.precedes(last)) || *self.rising.get_or_insert(rises) != rises {
                return false;
            }
        } else if matches!(label, Label::Number(number) if number > Size::MAX.get()) {
            return false;
        }
        self.last = Some(label);
        self.length += 1;
        self.has_first |= matches!(label, Label::Number(0 | 1) | Label::Letter(0));
        true
    }

    /// Whether it holds 0, 1 or `a`, as the labels of a whole board do.
    pub fn has_first(self) -> bool {
        self.has_first
    }

    pub fn len(self) -> usize {
        self.length
    }
}

/// Whether these words label a board's columns, perhaps with a word in either corner.
pub(super) fn is_heading<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let count = words.clone().count();
    (0..=2).any(|corner| {
        let mut sequence = Sequence::default();
        let labels = words.clone().skip(corner).take_while(|word| sequence.accept(word)).count();
        labels >= Size::MIN.get().into() && corner + labels + 1 >= count
    })
}
