//! Which period's wording an article is closest to, discounting what routine articles share at any time.

mod evidence;
mod layout;
mod ridge;

pub use evidence::Wording;
pub(super) use layout::{NO_ROW, least_common};
