//! The playground, used with a mouse and a keyboard but without a display.

mod crowd;
mod files;
mod grid;
mod polygons;
mod user;
mod view;
