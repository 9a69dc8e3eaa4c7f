//! Tests a solution to Baekjoon problem 2615, and names each of its mistakes on a minimal board.
//!
//! This crate starts no process. It asks a closure for the solution's [`Run`]
//! on each board.
//!
//! ```
//! use omok::{Answer, Board, Rule};
//! use omok_grade::{Grader, Kind, Run};
//!
//! // Under the freestyle rule six in a row wins too, which the problem forbids.
//! let mut solution = |board: &Board| Run::printed(Answer(board.judge(Rule::Freestyle).winner()));
//! let report = Grader::new().grade(&mut solution)?;
//!
//! let [mistake] = report.mistakes() else { panic!("there is one mistake") };
//! assert_eq!(mistake.kind(), Kind::OverlineWins);
//! assert_eq!(mistake.board().occupied().len(), 6);
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! Where a run cannot be waited for, as in a browser, a [`Grading`] hands out the boards and takes
//! their runs. [`Feedback`] puts a report into words.
//!
//! A few plain boards show the program's habits, such as counting from 0, and later output is read
//! in their light, so that one mistake does not hide the next. Boards that cover every row, column
//! and neighbour of a five then look for failures. Each failure is shrunk, and varied in colour,
//! direction, place, length and company. What matters gives it its [`Kind`] and its conditions.
//! A [`Hunt`] can then try small edits of the source, to find the line at fault.

// `tests/layers.rs` gives the order in which these may use one another.
mod boards;
pub mod class;
mod diagnosis;
mod evidence;
mod feedback;
mod grader;
mod grading;
mod hint;
mod kattis;
mod kind;
mod note;
mod reason;
mod report;
mod running;
mod shape;
mod source;
mod words;

pub use boards::{most_telling, random_boards, test_set};
pub use diagnosis::Mistake;
pub use feedback::{Feedback, Tally};
pub use grader::Grader;
pub use grading::{Grading, Step};
pub use hint::{Attempt, Hunt};
pub use kattis::KATTIS_FILES;
pub use kind::Kind;
pub use reason::Reason;
pub use report::Report;
pub use running::{Batch, Ending, Pace, Problem, Purpose, Run};
pub use shape::answer;
pub use source::{Source, SourceLanguage};
