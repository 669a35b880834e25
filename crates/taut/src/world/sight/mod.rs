//! Questions that need no search: what is here, what is in the way, and what can be seen.

mod envelope;
mod nearby;
mod nearest_first;
mod obstruction;
mod outline;
mod surface;
mod touch;
mod track;
mod visibility;

pub use nearby::Nearest;
pub use obstruction::Obstruction;
pub use visibility::{View, Visibility};
