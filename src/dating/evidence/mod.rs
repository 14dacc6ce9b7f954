//! The kinds of evidence about an article's date, each behind the trait [`Evidence`].

mod bursts;
mod calendar;
mod interface;
pub mod order;
mod panel;
mod publishing_days;
mod reprints;
mod similar;
mod undated;
mod wording;

pub use calendar::{ClueModel, is_near};
pub use interface::{Answer, Evidence, FirstBelief, Fold, Scale, Subject, Training, View, Words};
pub use panel::Panel;
