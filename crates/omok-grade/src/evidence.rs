use crate::{
    Kind, Mistake, SourceLanguage,
    source::fault::{self, Fault},
};

/// All that is known about a mistake, from which its words are chosen.
pub struct Evidence<'a> {
    pub mistake: &'a Mistake,
    pub source_language: Option<SourceLanguage>,
    pub fault: Option<Fault>,
    pub warnings: Vec<&'a str>,
    /// Whether it is the only mistake that was found.
    pub is_alone: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(
        mistake: &'a Mistake,
        source_language: Option<SourceLanguage>,
        compiler_output: &'a str,
        is_alone: bool,
    ) -> Evidence<'a> {
        let stderr = mistake.inspection.as_deref().unwrap_or(mistake.run().stderr());
        // Without a five, a variable that "may be" uninitialised is.
        let is_erratic = mistake.is_erratic() || mistake.kind() == Kind::NoWinnerOutput;
        let warnings = fault::warnings(compiler_output, is_erratic);
        let fault = Fault::of(stderr, source_language);
        Evidence { mistake, source_language, fault, warnings, is_alone }
    }
}
