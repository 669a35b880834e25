//! A search from some starts up to a cost, and where its paths bend.

use super::open_list::{EntryKind, OpenEntry};
use super::{AStar, Context, Status};
use crate::Error;
use crate::world::clearance::FreePoint;
use crate::world::visibility::Corner;

/// A shortest path's arrival at a corner or a circle, round which it may go on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RimArrival {
    pub corner: Corner,
    pub cost: f64,
    pub heading: f64,
    /// It cannot turn further than this, and may be stopped somewhat before.
    pub ahead: f64,
}

impl AStar {
    /// Every arrival within a limit on cost, from starts that each have a cost already spent.
    pub fn arrivals_within(
        &mut self,
        context: &mut Context<'_>,
        (starts, radius): (&[(FreePoint, f64)], f64),
        limit: f64,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Vec<RimArrival>, Error> {
        (self.target, self.limit, self.first_lookahead) = (None, limit, limit);
        self.tree.plant(radius, starts.iter().map(|start| start.0.clone()));
        self.restart();
        self.open.reset(0.0, limit);
        for (visit, &(_, cost)) in (0..).zip(starts) {
            self.tree.visits[visit as usize].cost = cost;
            self.open.push(cost, OpenEntry::new(EntryKind::Look, visit, f64::NEG_INFINITY));
        }
        while let Status::Running = self.step(context) {
            if stop() {
                return Err(Error::Cancelled);
            }
        }
        let arrivals = self.tree.visits[starts.len()..].iter().filter_map(|visit| {
            let corner = Corner::of(context.scene, visit.node, radius)?;
            Some(RimArrival {
                corner,
                cost: visit.cost,
                heading: visit.heading,
                ahead: visit.ahead,
            })
        });
        Ok(arrivals.collect())
    }
}
