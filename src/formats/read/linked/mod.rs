//! Formats whose articles are spread over several files.

pub mod gale;
pub mod mets;
pub mod tropy;
