//! Questions that need no search: what is here, what is in the way, and what can be seen.

mod edges;
mod envelope;
mod horizon;
mod nearby;
mod nearest_first;
mod obstruction;
mod outline;
mod remainder;
mod surface;
mod touch;
mod track;
mod visibility;

pub use edges::Edge;
pub(crate) use horizon::{Cone, horizon};
pub use nearby::Nearest;
pub(crate) use nearby::{Part, for_each_part_at};
pub(crate) use nearest_first::NearestFirst;
pub use obstruction::Obstruction;
pub(crate) use obstruction::{free_distance, is_valid};
pub(crate) use outline::offsets;
pub(crate) use remainder::{Remainder, borders_free_area, subtract};
pub(crate) use track::Track;
pub(crate) use visibility::windows;
pub use visibility::{View, Visibility};
