//! Tests a solution to Baekjoon problem 2615, and names each of its mistakes on a minimal board.
//!
//! This crate starts no process. It asks a [`Solution`], which may be a closure, for its [`Run`]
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
//! Grading has four steps. A few plain boards show the program's habits, such as counting from 0,
//! and later output is read in their light, so that one mistake does not hide the next. Designed
//! and random boards then look for failures. Each new failure is shrunk. Last, it is named by how
//! the program answers when the shape is moved or shortened.

mod diagnose;
mod grader;
mod habits;
mod kind;
mod lab;
mod probes;
mod random;
mod reply;
mod report;
mod run;
mod shape;
mod shrink;

pub use grader::Grader;
pub use kind::Kind;
pub use probes::test_set;
pub use random::{RandomBoards, random_boards};
pub use report::{Mistake, Report};
pub use run::{Ending, Run, Solution};
pub use shape::answer;
