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
pub(crate) use outline::{free_stretches, outline_of};
pub(crate) use track::Track;
pub use visibility::{View, Visibility};
