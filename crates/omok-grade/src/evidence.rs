use crate::{
    Kind, Mistake, Source, SourceLanguage,
    source::fault::{self, Fault},
};

/// All that is known about a mistake, from which its words are chosen.
pub struct Evidence<'a> {
    pub mistake: &'a Mistake,
    pub source_language: Option<SourceLanguage>,
    pub fault: Option<Fault>,
    /// Each with its line.
    pub warnings: Vec<(&'a str, Option<usize>)>,
    /// Whether it is the only mistake that was found.
    pub is_alone: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(
        mistake: &'a Mistake,
        source: Option<&Source>,
        compiler_output: &'a str,
        is_alone: bool,
    ) -> Evidence<'a> {
        let stderr = mistake.inspection.as_deref().unwrap_or(mistake.run().stderr());
        // Without a five, a variable that "may be" uninitialised is.
        let is_erratic = mistake.is_erratic() || mistake.kind() == Kind::NoWinnerOutput;
        let (source_language, file) = (source.map(Source::language), source.map(Source::file));
        let file = file.unwrap_or_default();
        let warned = fault::warnings(compiler_output, &file, is_erratic).into_iter();
        let warnings = warned.map(|text| (text, fault::line_number(text, &file))).collect();
        let fault = source_language.and_then(|language| Fault::of(stderr, language, &file));
        Evidence { mistake, source_language, fault, warnings, is_alone }
    }
}
