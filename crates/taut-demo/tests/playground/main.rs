//! The playground, used with a mouse and a keyboard but without a display.

mod building;
mod crowd;
mod examples;
mod grid;
mod opening;
mod polygons;
mod saving;
mod truth;
mod user;
mod view;
