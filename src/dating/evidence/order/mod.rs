//! A clipping's place in its scrapbook or folder, and what a person has said of how two clippings stand to each other.
//!
//! This evidence is joint: it needs all that is believed of a container's other clippings. So it comes after the kinds
//! behind [`super::Evidence`], and takes their result as its input.

mod anniversaries;
mod chain;
mod container;
mod grid;
mod message;
mod ties;

pub use container::{Clipping, read_container};
pub use message::Message;
pub use ties::{after, before, same_issue};
