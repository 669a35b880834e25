//! Tells the agents where the map has changed.

use serde::{Deserialize, Serialize};
use taut::Point;
use taut_map::Map;

use crate::member::{Footing, Member};
use crate::request::Request;
use crate::walls::Walls;

/// More changes than this count as one everywhere, which is quicker than testing each.
const MOST_AREAS: usize = 256;

/// Changes that the agents have not yet been told of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Edits {
    /// Each by its least and its greatest corner.
    Within(Vec<[Point; 2]>),
    Everywhere,
}

impl Default for Edits {
    fn default() -> Self {
        Self::Within(Vec::new())
    }
}

impl Edits {
    /// Adds those since an edition of the map.
    pub fn gather(&mut self, map: &Map, edition: u64) {
        let Self::Within(areas) = self else { return };
        if map.edition() == edition {
            return;
        }
        let changes = map.world().and_then(|world| world.changes_since(edition));
        let is_known = changes.map(|all| areas.extend(all.map(|area| [area.min, area.max])));
        if is_known.is_none() || areas.len() > MOST_AREAS {
            *self = Self::Everywhere;
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Within(areas) if areas.is_empty())
    }

    /// Where there are costs, the cheapest way may be of any length.
    pub fn tell(&self, member: &mut Member, has_costs: bool) {
        let (at, radius) = (member.position, member.radius);
        let closest = self.least(|area| distance(area, at));
        if closest <= Walls::extent(radius) {
            member.scratch.walls.outdate();
        }
        if closest <= 2.0 * radius || member.footing != Footing::Clear {
            member.footing = Footing::Unknown;
        }
        let Some(goal) = member.goal() else { return };
        let matters = match &mut member.corridor {
            Some(corridor) if !has_costs && corridor.end().distance(goal.local) < 1e-3 * radius => {
                // Every way that is no longer than its own lies in an ellipse.
                let remaining = corridor.clone().follow(at, radius).remaining;
                let by_way_of = |area| distance(area, at) + distance(area, goal.local);
                self.least(by_way_of) <= 1.01 * remaining + 2.0 * radius
            }
            _ => true,
        };
        if matters {
            member.request = member.request.max(Request::Review).min(Request::NewGoal);
        }
    }

    fn least(&self, measure: impl Fn([Point; 2]) -> f64) -> f64 {
        match self {
            Self::Within(areas) => {
                areas.iter().fold(f64::INFINITY, |least, it| measure(*it).min(least))
            }
            Self::Everywhere => 0.0,
        }
    }
}

fn distance([min, max]: [Point; 2], point: Point) -> f64 {
    let gap = |low: f64, high: f64, at: f64| (low - at).max(at - high).max(0.0);
    Point::new(gap(min.x, max.x, point.x), gap(min.y, max.y, point.y)).length()
}
