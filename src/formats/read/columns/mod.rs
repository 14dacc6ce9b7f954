//! What the columns of a table mean, whatever its format.

pub mod cells;
pub mod dates;
pub mod fields;
pub mod mapping;
