//! XLSX, XLS and ODS through calamine. Each sheet is a table, and a cell gives what it shows.

pub mod ods;
mod sheet;
mod shown;
pub mod xls;
pub mod xlsx;
