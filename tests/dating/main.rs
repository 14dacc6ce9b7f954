//! The combined method's promises, on a made-up newspaper whose true dates are known.

mod cases;
mod clippings;
mod collections;
mod newspaper;
mod scrapbooks;
