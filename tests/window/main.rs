#![cfg(feature = "window")]

mod containers;
mod driver;
mod evaluate;
mod import;
mod panes;
mod review;
mod search;
mod shell;
