//! The Gomocup protocol as bytes. Nothing here waits or keeps time.

mod reply;
mod request;

pub use reply::{Lines, Reply, Xy, about};
pub use request::{Request, rule_number};
