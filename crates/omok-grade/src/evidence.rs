use crate::{
    Kind, Mistake, SourceLanguage,
    fault::{self, Fault},
};

/// All that is known about a mistake, from which its words are chosen.
pub struct Evidence<'a> {
    pub mistake: &'a Mistake,
    pub source_language: Option<SourceLanguage>,
    pub fault: Option<Fault>,
    pub warnings: Vec<&'a str>,
}

impl<'a> Evidence<'a> {
    pub fn new(
        mistake: &'a Mistake,
        source_language: Option<SourceLanguage>,
        compiler_output: &'a str,
    ) -> Evidence<'a> {
        let stderr = mistake.inspection.as_deref().unwrap_or(mistake.run().stderr());
        // Without a five, a variable that "may be" uninitialised is.
        let is_erratic = mistake.is_erratic() || mistake.kind() == Kind::NoWinnerOutput;
        let warnings = fault::warnings(compiler_output, is_erratic);
        Evidence { mistake, source_language, fault: Fault::of(stderr, source_language), warnings }
    }
}
