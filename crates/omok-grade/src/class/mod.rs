//! Splits what a class handed in into students, and finds each one's program.
//!
//! Nothing is unpacked or written. A student's files are read only when the program is asked for.
//!
//! ```
//! use omok_grade::class::Export;
//!
//! let mut export = Export::new(None);
//! export.add("omok/ada/board.py", || Ok(&b"def solve(rows): ..."[..]));
//! export.add("omok/ada/play.py", || Ok(&b"from board import solve\nsolve(input())"[..]));
//! export.add("omok/bo/report.pdf", || Ok(&b""[..]));
//!
//! let [ada, bo] = &export.students()?[..] else { panic!("there are two students") };
//! assert_eq!((ada.name(), &*ada.program()?.path), ("ada", "omok/ada/play.py"));
//! assert!(bo.program().is_err());
//! # Ok::<(), omok_grade::Reason>(())
//! ```

mod entry;
mod export;
mod listing;
mod notebook;
mod sites;
mod work;

pub use self::{
    export::{Export, Student},
    work::{Program, is_source, read},
};
