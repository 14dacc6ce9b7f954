//! Cells of time at any scale, from centuries to days, and probabilities over them.

mod cells;
mod dense;
mod density;
mod history;
mod packed;
mod period;
mod posterior;

pub use cells::{ALL_TIME, Cells, Span, days, intersection, overlap, span_of, split};
pub use dense::dense_spans;
pub use density::Density;
pub use history::History;
pub use packed::Packed;
pub use period::{MOST_CELLS, Period};
pub use posterior::Posterior;
