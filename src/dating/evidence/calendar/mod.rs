//! What an article's mastheads, datelines, weekdays, days, months and years say.

mod bands;
mod evidence;
mod model;

pub use bands::is_near;
pub use evidence::Calendar;
pub use model::ClueModel;
