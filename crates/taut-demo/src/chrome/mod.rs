//! Everything around the canvas: colours, widgets and the bars above and below it.

pub mod bars;
pub mod icons;
pub mod notice;
pub mod numbers;
pub mod theme;
pub mod widgets;
