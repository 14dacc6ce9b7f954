//! Which articles are alike, and what their likeness says about the days between them.

mod comparison;
mod counts;
mod graph;
mod links;
mod neighbours;
mod pages;
mod passages;
mod profiles;

pub use comparison::{Comparer, Outline, Side};
pub use graph::Graph;
pub use links::{Link, Linker, RADII, merged_links};
pub use neighbours::{Found, Shelf};
pub use pages::{Excerpt, Pages, ReadPieces, paginate, read_from};
pub use profiles::{Dictionary, Extent, Profile};
