//! Goals that are things, in a map's own units.

use std::sync::Arc;

use taut::grid::{Cell, Moves};
use taut::{Location, MAX_COORDINATE, Obstacle, ObstacleId, Position};

use crate::error::{Error, Result, ensure_range};
use crate::map::NEEDS_WORLD;
use crate::router::Router;
use crate::travel::local_radius;

/// A set of places at any of which a route may end, for [`Query::to_area`](crate::Query::to_area).
///
/// A range is measured from the agent's edge, so its centre stops the range plus its radius away.
/// For steps it is measured from the centre of the agent's cell: a range of one cell takes in those
/// beside a shape.
///
/// ```
/// use taut::{Obstacle, World};
/// use taut_map::{GoalArea, Map, Query, Travel};
///
/// let mut map = Map::from(World::new());
/// let barn = map.insert(Obstacle::rectangle([10.0, -2.0], [20.0, 2.0])?)?;
/// let query = Query::to_area([0.0, 0.0], GoalArea::obstacle(barn).range(3.0));
/// assert_eq!(map.find(&query.travel(Travel::new().radius(0.5)))?.length(), 6.5);
/// # Ok::<(), taut_map::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct GoalArea {
    subject: Subject,
    floor: Option<i32>,
    range: f64,
    needs_sight: bool,
    is_outside: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Subject {
    Point(Position),
    Shapes(Arc<[Obstacle]>),
    Obstacles(Arc<[ObstacleId]>),
    Eye(Position),
}

/// A goal area in the local coordinates of its floor.
#[derive(Clone, Debug)]
pub(crate) struct LocalArea {
    /// Its place among the query's areas.
    pub index: usize,
    pub floor: i32,
    pub area: taut::GoalArea,
    /// For steps to a point: the cell that this names, which is in the area whatever the range.
    pub cell: Option<Cell>,
    /// Whether that cell is all of it.
    pub is_one_cell: bool,
    pub depends_on_sight: bool,
}

impl GoalArea {
    /// A point. With no [`range`](Self::range) the route ends on the point itself.
    pub fn point(point: impl Into<Location>) -> Self {
        let point = point.into();
        Self::of(Subject::Point(point.position()), point.floor())
    }

    /// Where the agent touches or overlaps a shape, which need not be on the map. On a grid without
    /// a scale, cell `x,y` spans `(x, y)` to `(x + 1, y + 1)`.
    pub fn shape(shape: Obstacle) -> Self {
        Self::shapes([shape])
    }

    /// The same for the union of some shapes.
    pub fn shapes(shapes: impl IntoIterator<Item = Obstacle>) -> Self {
        Self::of(Subject::Shapes(shapes.into_iter().collect()), None)
    }

    /// The shape of one of the map's obstacles, where it stands when the search begins.
    pub fn obstacle(id: ObstacleId) -> Self {
        Self::obstacles([id])
    }

    /// The same for the union of some.
    pub fn obstacles(ids: impl IntoIterator<Item = ObstacleId>) -> Self {
        Self::of(Subject::Obstacles(ids.into_iter().collect()), None)
    }

    /// Where no part of the agent can be seen from a point. What the agent ignores hides nothing.
    pub fn hidden_from(eye: impl Into<Location>) -> Self {
        let eye = eye.into();
        Self::of(Subject::Eye(eye.position()), eye.floor())
    }

    fn of(subject: Subject, floor: Option<i32>) -> Self {
        Self { subject, floor, range: 0.0, needs_sight: false, is_outside: false }
    }

    /// Lets the agent stop this far away. It may be infinite for a goal [in sight](Self::in_sight).
    pub fn range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Takes only places from which the agent's centre sees the point. Of a shape it must see some
    /// point that is in range.
    pub fn in_sight(self, needs_sight: bool) -> Self {
        Self { needs_sight, ..self }
    }

    /// Flees: takes the places at which all of the agent is out of the shape, and out of range of it.
    pub fn outside(self, is_outside: bool) -> Self {
        Self { is_outside, ..self }
    }

    /// The floor that it is on, by default the map's own.
    pub fn on_floor(self, floor: i32) -> Self {
        Self { floor: Some(floor), ..self }
    }
}

impl Router<'_> {
    /// Checks some areas, and gives them in the order of their floors.
    pub(crate) fn local_areas(&self, areas: &[GoalArea]) -> Result<Vec<LocalArea>> {
        if self.travel.moves_ends() {
            let option = if self.travel.nearest { "nearest" } else { "snap" };
            return Err(Error::Unsupported { option, query: "a path to an area" });
        }
        let own = self.map.floor_number();
        let convert = |index, area: &GoalArea| match area.floor.filter(|floor| *floor != own) {
            Some(floor) if self.is_linked => self.on_floor(floor)?.local_area(index, floor, area),
            Some(floor) => Err(Error::NoFloor { floor, floors: vec![own] }),
            None => self.local_area(index, own, area),
        };
        let named = |(index, area)| {
            convert(index, area).map_err(|cause| Error::InList {
                noun: "goal",
                index,
                cause: cause.into(),
            })
        };
        let mut local = match areas {
            [] => return Err(Error::WrongKind("the query has no goals")),
            [area] => vec![convert(0, area)?],
            _ => areas.iter().enumerate().map(named).collect::<Result<_>>()?,
        };
        local.sort_by_key(|area| area.floor);
        Ok(local)
    }

    fn local_area(&self, index: usize, floor: i32, goal: &GoalArea) -> Result<LocalArea> {
        let &GoalArea { range, needs_sight, is_outside, .. } = goal;
        let is_in_range =
            (0.0..=MAX_COORDINATE).contains(&range) || (range == f64::INFINITY && needs_sight);
        let allowed = "from 0 to 1e12, or infinite with a line of sight";
        ensure_range(is_in_range, "the range", range, allowed)?;
        let depends_on_sight = needs_sight || matches!(goal.subject, Subject::Eye(_));
        if depends_on_sight
            && self.moves() == Some(Moves::Hex)
            && self.frame().hexagons(None).is_none()
        {
            return Err(Error::WrongKind(
                "a goal that depends on sight needs the grid's cells to be the hexagons that the \
                 agent steps on; give the grid a scale with hexagons",
            ));
        }
        let of_shapes = |shapes: Arc<[Obstacle]>| match is_outside {
            true => taut::GoalArea::outside(shapes),
            false => taut::GoalArea::near(shapes),
        };
        let mut cell = None;
        let area = match &goal.subject {
            Subject::Point(at) if is_outside => {
                of_shapes([Obstacle::circle(self.local_point(*at, 0.0)?.point(), 0.0)?].into())
            }
            Subject::Point(at) => {
                if self.takes_steps() {
                    let point = at.point();
                    cell = Some(if range == 0.0 {
                        self.cell(point)
                    } else {
                        self.frame().any_cell(point)
                    }?);
                }
                let radius = if range == 0.0 { self.travel.radius } else { 0.0 };
                taut::GoalArea::at(self.local_point(*at, radius)?)
            }
            Subject::Shapes(shapes) if self.frame().converts_like(&Default::default()) => {
                of_shapes(shapes.clone())
            }
            Subject::Shapes(shapes) => of_shapes(
                shapes.iter().map(|it| self.frame().shape_to_local(it)).collect::<Result<_>>()?,
            ),
            Subject::Obstacles(ids) => {
                let world = self.map.world().ok_or(NEEDS_WORLD)?;
                of_shapes(ids.iter().map(|id| world.placed(*id)).collect::<Result<_, _>>()?)
            }
            Subject::Eye(_) if is_outside => {
                return Err(Error::WrongKind("a place that is hidden from an eye has no outside"));
            }
            Subject::Eye(eye) => taut::GoalArea::hidden_from(self.local_point(*eye, 0.0)?),
        };
        let area = area.range(local_radius(range, self.frame().unit())).in_sight(needs_sight);
        area.check()?;
        let is_one_cell = cell.is_some() && range == 0.0;
        Ok(LocalArea { index, floor, area, cell, is_one_cell, depends_on_sight })
    }

    /// A point in the local plane. For steps without a scale, it is the centre of the cell it names.
    fn local_point(&self, point: Position, radius: f64) -> Result<Position> {
        match self.takes_steps() && self.frame().scale().is_none() {
            true => Ok(self.cell_center(self.frame().any_cell(point.point())?).into()),
            false => self.map.local_end(point, radius),
        }
    }
}
