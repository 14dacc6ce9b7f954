//! Weighs the evidence: the networks, their cross-validation, and whether the dated period covers an article at all.

mod belief;
mod coverage;
mod cross_validation;
mod familiarity;
mod pooling;
mod refine;
mod rounds;
mod weigher;
mod weights;
mod years;

pub use belief::Belief;
pub use coverage::{BoxModel, FalseAlarms, Member, Placement, PrintTrust};
pub use cross_validation::{LEAST_DATED, cross_validate, folds};
pub use refine::{inside, outside};
pub use rounds::Rounds;
pub use weigher::Weigher;
pub use weights::Weights;
pub use years::learn_years;
