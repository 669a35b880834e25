//! Goals that are areas: near a shape, in sight of it, away from it, or hidden from an eye.
//!
//! A path gets into an area across its outline. So an [`AreaSet`] lists curves that hold
//! the outline, and a search ends on one of them: at right angles, or where the free part of it ends.
//! The list may hold too much, since each end that it yields is tested.

mod border;
mod borders;
mod conchoid;
mod ends;
mod face;
mod fan;
mod member;
mod occlusion;
mod outline;
mod set;
mod sight_lines;
mod sighted;

pub(crate) use border::{Border, BorderEnd, Curve};
pub(crate) use borders::Borders;
pub use set::AreaSet;

use std::sync::Arc;

use crate::{Error, MAX_COORDINATE, Obstacle, Position};

/// A set of places at any of which a path may end, for [`Query::to_areas`](crate::Query::to_areas).
///
/// A range is measured from the agent's edge: its centre is then the range plus its radius away.
///
/// ```
/// use taut::{GoalArea, Obstacle, Query, World};
///
/// let barn = Obstacle::rectangle([10.0, -2.0], [20.0, 2.0])?;
/// let world = World::from_iter([barn.clone()]);
/// let query = Query::to_areas([0.0, 0.0], [GoalArea::near([barn]).range(3.0)]);
/// assert_eq!(world.find(query.radius(0.5))?.length(), 6.5);
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct GoalArea {
    subject: Subject,
    range: f64,
    needs_sight: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Subject {
    Point(Position),
    Near(Arc<[Obstacle]>),
    Outside(Arc<[Obstacle]>),
    Hidden(Position),
}

impl GoalArea {
    /// A point. With no [`range`](Self::range) the path ends on the point itself.
    pub fn at(point: impl Into<Position>) -> Self {
        Self::of(Subject::Point(point.into()))
    }

    /// Where the agent touches or overlaps any of some shapes, which need not be in the world.
    pub fn near(shapes: impl Into<Arc<[Obstacle]>>) -> Self {
        Self::of(Subject::Near(shapes.into()))
    }

    /// Where all of the agent is out of all of some shapes.
    pub fn outside(shapes: impl Into<Arc<[Obstacle]>>) -> Self {
        Self::of(Subject::Outside(shapes.into()))
    }

    /// Where no part of the agent can be seen from a point.
    pub fn hidden_from(eye: impl Into<Position>) -> Self {
        Self::of(Subject::Hidden(eye.into()))
    }

    fn of(subject: Subject) -> Self {
        Self { subject, range: 0.0, needs_sight: false }
    }

    /// Lets the agent stop this far from a point or a shape. [Outside](Self::outside) a shape, it
    /// must get this far away. It may be infinite for a goal [in sight](Self::in_sight).
    pub fn range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Takes only places from which the agent's centre sees the point, or some point of the shape
    /// that is in range.
    pub fn in_sight(self, needs_sight: bool) -> Self {
        Self { needs_sight, ..self }
    }

    /// Fails if a number is out of range, or an option does not suit the kind of area.
    pub fn check(&self) -> Result<(), Error> {
        let Self { range, needs_sight, .. } = *self;
        if !((0.0..=MAX_COORDINATE).contains(&range) || (range == f64::INFINITY && needs_sight)) {
            return Err(Error::invalid(format!(
                "the range is {range:?}, but it must be from 0 to {MAX_COORDINATE:e}, or infinite \
                 with a line of sight"
            )));
        }
        match &self.subject {
            Subject::Outside(_) | Subject::Hidden(_) if needs_sight => Err(Error::invalid(
                "a line of sight is for a goal to get near, and not for one to flee or hide from",
            )),
            Subject::Hidden(_) if range > 0.0 => {
                Err(Error::invalid("a place that is hidden from an eye has no range"))
            }
            Subject::Hidden(eye) => eye.checked("the eye").map(drop),
            Subject::Point(point) => point.checked("the goal").map(drop),
            Subject::Near(shapes) | Subject::Outside(shapes) if shapes.is_empty() => {
                Err(Error::invalid("the goal has no shape"))
            }
            Subject::Near(_) | Subject::Outside(_) => Ok(()),
        }
    }
}
