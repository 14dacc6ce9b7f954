//! Which files there are, what format each has, and what their names tell.

pub mod finder;
pub mod format;
pub mod listing;
pub mod name_date;
mod refusals;
pub mod sniff;
