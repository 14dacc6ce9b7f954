//! Small neural networks, whose inputs and weights go by name.

mod inputs;
mod layers;
mod model;

pub use inputs::Inputs;
pub use model::{Network, Schedule};
