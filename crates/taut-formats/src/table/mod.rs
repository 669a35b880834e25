//! CSV input: its rows, its named columns and its numbers.

mod columns;
mod number;
mod rows;

pub(crate) use columns::{Columns, Record};
pub(crate) use number::is_number;
pub(crate) use rows::{Row, Table};
