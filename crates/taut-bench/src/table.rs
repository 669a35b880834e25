//! Markdown tables that print row by row, as the figures come in.

use std::fmt::Display;

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Table {
    /// Printed with the first row, so that a table with no rows leaves nothing.
    head: Option<String>,
}

impl Table {
    /// A table with these columns, and a last one for the target.
    pub fn new(title: &str, method: impl Display, columns: &[&str]) -> Self {
        let (names, rule) = (columns.join(" | "), "--:|".repeat(columns.len() - 1));
        Self {
            head: Some(format!(
                "\n### {title}\n\n{method}\n\n| {names} | Target |\n|---|{rule}---|"
            )),
        }
    }

    /// Prints a row, and whether `figure` meets its target.
    pub fn row(&mut self, cells: &[&dyn Display], figure: f64, target: Target) {
        if let Some(head) = self.head.take() {
            println!("{head}");
        }
        let (bound, is_met) = match target {
            Target::AtLeast(least) => (format!("≥ {least}"), figure >= least),
            Target::AtMost(most) => (format!("≤ {most}"), figure <= most),
        };
        let cells: Vec<String> = cells.iter().map(ToString::to_string).collect();
        println!(
            "| {} | {bound}: {} |",
            cells.join(" | "),
            if is_met { "met" } else { "**missed**" }
        );
    }
}

/// A figure to three significant digits, or to the unit if it has more.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize)
}

pub fn times(ratio: f64) -> String {
    figure(ratio) + "×"
}
