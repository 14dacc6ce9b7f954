//! From a place on disk to bytes, text and markup, within the limits. Nothing here knows what an article is.

pub mod decode;
pub mod failure;
pub mod html;
pub mod json;
pub mod limits;
pub mod lines;
pub mod prose;
pub mod source;
pub mod tools;
pub mod xml;
pub mod zipped;
