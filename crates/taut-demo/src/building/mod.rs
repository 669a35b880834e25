//! Doors, floors and links, as the Polygons and Grid tabs share them.

mod door_tool;
mod draw;
pub mod floors;
mod link_tool;

pub use door_tool::DoorTool;
pub use draw::LinkView;
pub use link_tool::LinkTool;
