//! Everything that an explanation can say, in English and Korean.

mod opening;
mod particles;
mod phrase;
mod record;
mod shapes;
mod solution;
mod terms;

pub(crate) use opening::{OpeningPhrase, refusal};
pub(crate) use phrase::Phrase;
pub(crate) use solution::{SolutionPhrase, lasting};
pub(crate) use terms::{mark, side};
