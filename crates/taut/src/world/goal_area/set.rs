//! Some areas, for one agent in one scene.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::GoalArea;
use super::border::{Border, Curve};
use super::borders::Borders;
use super::member::{Kind, Member};
use crate::geometry::{checked_radius, min};
use crate::world::scene::Scene;
use crate::{Bounds, Error, Point, World};

/// With more areas, estimates go by the box round them all.
const FEW_AREAS: usize = 32;
/// A circle with so many chains in its box is cut an arc at a time, and only where a search gets to it.
const CROWDED: usize = 8;
/// The most borders, which take about 120 bytes each.
const MOST_BORDERS: usize = 1 << 22;

/// Some [`GoalArea`]s as an agent finds them in a world, from [`World::area_set`].
///
/// It describes the world as it was when the set was made.
#[derive(Clone, Debug)]
pub struct AreaSet {
    /// What blocks sight.
    pub(super) scene: Scene,
    pub(super) radius: f64,
    pub(super) members: Vec<Member>,
    /// Some may be fans.
    pub(crate) borders: Borders,
    /// If any are: the same with each fan's own borders in its place.
    unfolded: OnceLock<Option<Borders>>,
    /// A box round the areas, if they are all near something.
    pub(crate) extent: Option<Bounds>,
}

impl World {
    /// Works out some areas for an agent, to ask what is in them. Areas without a limit reach well
    /// beyond the obstacles and the point `from`.
    pub fn area_set(&self, areas: &[GoalArea], radius: f64, from: Point) -> Result<AreaSet, Error> {
        areas.iter().try_for_each(GoalArea::check)?;
        AreaSet::new(&self.scene, areas, checked_radius(radius)?, from.checked("the start")?)
    }
}

impl AreaSet {
    /// The areas have been checked, and the radius is the one that was asked for.
    pub(crate) fn new(
        scene: &Scene,
        areas: &[GoalArea],
        radius: f64,
        from: Point,
    ) -> Result<Self, Error> {
        let mut members = Vec::with_capacity(areas.len());
        for area in areas.iter().enumerate() {
            Member::add_all(scene, area, (from, radius), &mut members)?;
        }
        let radius = scene.search_radius(radius);
        let mut all = Vec::with_capacity(members.iter().map(|it| 2 * it.edges.len()).sum());
        for (index, member) in members.iter().enumerate() {
            member.for_each_curve(scene, radius, |curve, seen| {
                if all.len() <= MOST_BORDERS {
                    all.push(Border { curve, area: member.area, member: index, seen });
                }
            });
            if all.len() > MOST_BORDERS {
                return Err(Error::invalid(format!(
                    "the goal's outline and shadows have more than the limit of {MOST_BORDERS} \
                     pieces; simplify its shape, or shorten its range"
                )));
            }
        }
        let is_near = members.iter().all(|it| matches!(it.kind, Kind::Near | Kind::InSight(_)));
        let (borders, unfolded) = (Borders::new(all), OnceLock::new());
        let extent = is_near.then_some(borders.bounds);
        Ok(Self { scene: scene.clone(), radius, members, borders, unfolded, extent })
    }

    /// Adds the borders that a fan stands for, or the arcs of a circle among many obstacles. Returns
    /// false for any other border.
    pub(crate) fn divide(&self, border: &Border, borders: &mut Vec<Border>) -> bool {
        let Border { area, member, seen, .. } = *border;
        let mut add = |curve, seen| borders.push(Border { curve, area, member, seen });
        if let Curve::Fan(fan) = &border.curve {
            fan.for_each_curve(&self.scene, &self.members[member], self.radius, add);
            return true;
        }
        let arcs = border.curve.arcs().filter(|_| self.is_crowded(border.curve.bounds()));
        arcs.map(|arcs| arcs.for_each(|arc| add(arc, seen))).is_some()
    }

    fn is_crowded(&self, area: Bounds) -> bool {
        let mut chains = 0;
        self.scene.groups().into_iter().filter(|group| !group.is_empty()).any(|group| {
            let count = |_| {
                chains += 1;
                if chains < CROWDED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            group.tree.walk(group.tree.root(), |it| it.intersects(area), count).is_break()
        })
    }

    /// All borders, of which none is a fan.
    pub(crate) fn unfolded(&self) -> &Borders {
        let unfolded = self.unfolded.get_or_init(|| {
            let (folded, mut all) = (&self.borders.all, Vec::new());
            folded.iter().any(|it| matches!(it.curve, Curve::Fan(_))).then(|| {
                for border in folded {
                    match border.curve {
                        Curve::Fan(_) => _ = self.divide(border, &mut all),
                        _ => all.push(border.clone()),
                    }
                }
                Borders::new(all)
            })
        });
        unfolded.as_ref().unwrap_or(&self.borders)
    }

    /// The index of the first area that holds a point, at which the agent is taken to fit.
    pub fn index_at(&self, point: Point) -> Option<usize> {
        Some(self.members.iter().find(|member| member.contains(&self.scene, point))?.area)
    }

    /// A distance that no way from a point into an area is shorter than.
    #[inline]
    pub fn least_distance(&self, from: Point) -> f64 {
        match self.members.len() {
            1 => self.members[0].least_distance(from),
            ..=FEW_AREAS => {
                self.members.iter().map(|it| it.least_distance(from)).fold(f64::INFINITY, min)
            }
            _ => self.extent.map_or(0.0, |bounds| bounds.distance_squared(from).sqrt()),
        }
    }

    /// Whether a way into an area may cross its outline within a distance of a point.
    pub fn has_outline_within(&self, distance: f64, point: Point) -> bool {
        self.unfolded().any_within(distance, point)
    }

    /// Boxes that hold all of the areas, unless one of those is endless.
    pub fn bounds(&self) -> Option<Vec<Bounds>> {
        let around = |member: &Member| match member.kind {
            Kind::Near | Kind::InSight(_) if member.has_limited_range() => {
                Some(member.bounds.grown(member.reach))
            }
            _ => None,
        };
        self.members.iter().map(around).collect()
    }

    /// The centre and the radius of a disc round the areas, if they are all near something.
    pub(crate) fn disc(&self) -> Option<(Point, f64)> {
        self.extent.map(|bounds| match &self.members[..] {
            [only] => (only.disc.0, only.disc.1 + only.reach),
            _ => (bounds.center(), 0.5 * bounds.min.distance(bounds.max)),
        })
    }

    /// A vertex of each area's shape.
    pub(crate) fn vertices(&self) -> impl Iterator<Item = (Point, f64)> {
        self.members.iter().filter_map(|it| Some((it.edges.first()?.from, it.thickness)))
    }
}
