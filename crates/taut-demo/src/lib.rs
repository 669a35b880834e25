//! A playground for [`taut`], on the desktop and in the browser.
//!
//! The whole application is [`Playground`]. It is a library so that tests can drive it.

mod app;
mod canvas;
mod chrome;
mod crowd;
mod files;
mod grid;
mod history;
mod mode;
mod polygons;
mod stage;
mod tracker;

pub use app::Playground;
pub use files::Reading;
pub use mode::ShownPath;
