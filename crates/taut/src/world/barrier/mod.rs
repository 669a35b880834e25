//! Barriers: proofs that no path joins two points.
//!
//! A search from outside a sealed room would cover the whole map before it gave up. Following the
//! room's wall is far cheaper, and gives a closed line that answers for any later pair of points.

mod cache;
mod offset;
mod polyline;
mod tracer;

pub(crate) use cache::{BarrierCache, KnownBarriers, Memory};
pub(crate) use polyline::{Barrier, Probe};
pub(crate) use tracer::{Trace, Tracer};
