//! From what is believed of an article to its estimate: a day, a precision, a range, alternatives and reasons.

mod conclusion;
mod reasons;
mod summary;
mod tolerance;

pub use conclusion::{Basis, Case, Conclusion, Dated, Reading, Tied};
pub use reasons::reasons;
pub use summary::{shortest_range, summarise};
pub use tolerance::tolerance_days;
