/// Something to tell the author that is no mistake of logic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The source was converted from this encoding.
    Encoding(String),
    ByteOrderMark,
    /// No-break and other unusual spaces became plain ones.
    Spaces,
    InputFile(String),
    OutputFile(String),
    CountFirst,
    /// The problem has a count of boards, which the solution does not read.
    NoCount,
    /// The Java class that starts the solution, which is not `Main`.
    ClassName(String),
    Package,
    /// These other programs of the student's were not run.
    PassedOver(Vec<String>),
    /// The numbers are right, but not on the two lines that the problem asks for.
    Layout,
    /// The build failed on this name, which only Visual Studio has.
    VisualStudio(&'static str),
}
