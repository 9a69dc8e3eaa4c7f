/// What a rule or a result that a record does not state was inferred from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    /// A word in the game's title.
    Title,
    /// A word in the name of the event.
    Event,
    /// The name of the game's file.
    FileName,
}

impl Clue {
    /// Every clue.
    pub const ALL: &[Clue] = &[Clue::Title, Clue::Event, Clue::FileName];

    /// `"title"`, `"event"` or `"file-name"`.
    pub const fn name(self) -> &'static str {
        match self {
            Clue::Title => "title",
            Clue::Event => "event",
            Clue::FileName => "file-name",
        }
    }

    /// The clue with this [`name`](Clue::name).
    pub fn from_name(name: &str) -> Option<Clue> {
        Clue::ALL.iter().copied().find(|clue| clue.name() == name)
    }
}
