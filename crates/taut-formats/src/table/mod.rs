//! CSV input: its rows, its named columns and its numbers.

mod columns;
mod labels;
mod names;
mod number;
mod rows;

pub(crate) use columns::{Columns, Record};
pub(crate) use labels::{Labels, is_value, truth};
pub use names::{axis_of_column, is_column_in_degrees};
pub(crate) use number::is_missing;
pub(crate) use rows::{Row, Table};
