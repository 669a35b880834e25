//! A playground for [`taut`], on the desktop and in the browser.
//!
//! The whole application is [`Playground`]. It is a library so that tests can drive it.

mod agent;
mod app;
mod building;
mod canvas;
mod chrome;
mod crowd;
mod examples;
mod files;
mod grid;
mod history;
mod mode;
mod polygons;
mod setup;
mod stage;

pub use app::Playground;
#[cfg(target_family = "wasm")]
pub use chrome::theme::install_font;
pub use files::Reading;
pub use mode::{ShownAgent, ShownPath};
