//! A module for each command, with its arguments and what it prints.

pub mod batch;
pub mod bench;
pub mod convert;
pub mod crowd;
pub mod generate;
pub mod info;
pub mod matrix;
pub mod path;
pub mod reach;
