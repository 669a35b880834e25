use crate::error::checked_start_cost;
use crate::geometry::checked_radius;
use crate::{Error, MAX_COORDINATE, Position};

/// A question for [`World::reach`](crate::World::reach).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ReachQuery {
    /// Each with the cost already spent.
    pub(super) starts: Vec<(Position, f64)>,
    pub(super) budget: f64,
    pub(super) radius: f64,
    pub(super) tolerance: Option<f64>,
}

impl ReachQuery {
    /// The finest tolerance, as a share of the budget. A circle then has some 3,000 vertices.
    pub const FINEST_TOLERANCE: f64 = 1e-6;

    /// Asks where a point agent can get to from any of some starts, at a cost of at most `budget`.
    pub fn new(starts: impl IntoIterator<Item = impl Into<Position>>, budget: f64) -> Self {
        Self::with_costs(starts.into_iter().map(|start| (start, 0.0)), budget)
    }

    /// The same from starts that each come with a cost, of 0 or more, that is already spent there.
    pub fn with_costs(
        starts: impl IntoIterator<Item = (impl Into<Position>, f64)>,
        budget: f64,
    ) -> Self {
        let starts = starts.into_iter().map(|(start, cost)| (start.into(), cost)).collect();
        Self { starts, budget, radius: 0.0, tolerance: None }
    }

    /// Sets the agent's radius.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Sets how far the polygons' sides may be from the curves that they stand for. It must be at
    /// least a millionth of the budget. The default is a thousandth of each arc's radius.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    pub(super) fn checked(mut self) -> Result<Self, Error> {
        for (index, (start, cost)) in self.starts.iter_mut().enumerate() {
            let name = format_args!("start {index}");
            (*start, *cost) = (start.checked(name)?, checked_start_cost(*cost, name)?);
        }
        let (budget, radius) = (self.budget, checked_radius(self.radius)?);
        let fault = match self.tolerance {
            _ if self.starts.is_empty() => "the query has no start".into(),
            _ if !(0.0..=MAX_COORDINATE).contains(&budget) => {
                format!("the budget is {budget:?}, but it must be from 0 to {MAX_COORDINATE:e}")
            }
            Some(tolerance)
                if !(tolerance > 0.0 && tolerance >= Self::FINEST_TOLERANCE * budget) =>
            {
                format!(
                    "the tolerance is {tolerance:?}, but it must be above 0 and at least a millionth of \
                 the budget: a finer one would take too much memory"
                )
            }
            _ => return Ok(Self { radius, ..self }),
        };
        Err(Error::invalid(fault))
    }
}
