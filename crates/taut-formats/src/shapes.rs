//! Gathers the shapes that a reader finds into a world.

use std::collections::BTreeMap;
use std::sync::Arc;

use taut::{Obstacle, ObstacleId, Point, Precision, Terrain, World};
use taut_map::{Crs, Feature, FeatureGeometry, Frame, Map, Part, Units};

use crate::building::Building;
use crate::error::{Error, Result, fail, quoted};
use crate::geometry::Geometry;
use crate::limits;
use crate::link_properties::{has_to_floor, link_of};
use crate::options::Options;
use crate::role::{Role, radius_of, role_of};
use crate::terrain_properties::terrain_of;

const BARE_POINT: &str = "point without a radius";

/// Obstacles and boundary polygons that have been read, on their way into a map.
///
/// The default reads objects that a program holds, and so sets no limit on their size.
///
/// ```
/// let mut shapes = taut_formats::Shapes::default();
/// shapes.read_geojson(r#"{"type": "LineString", "coordinates": [[0, 0], [1, 2]]}"#)?;
/// let mut map = taut_formats::Map::from(taut::World::new());
/// assert_eq!(shapes.add_to(&mut map)?.len(), 1);
/// # Ok::<(), taut_formats::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Shapes {
    is_from_file: bool,
    /// Whether polygons are walkable unless they say otherwise.
    walkable: bool,
    features_only: bool,
    /// Goes with the shapes that are added next.
    pub(crate) feature: Option<Arc<Feature>>,
    /// Whether any position had more than an x and a y.
    has_heights: bool,
    /// Whether any circle was given by points on it, and so has its radius in coordinates.
    has_drawn_circles: bool,
    crs: Option<Crs>,
    obstacles: Vec<Part>,
    boundary: Vec<Part>,
    terrain: Vec<(Terrain, Option<Arc<Feature>>)>,
    pub(crate) building: Building,
    /// The features that gave no shape.
    unused: Vec<Arc<Feature>>,
    features: usize,
    vertices: usize,
    skipped: BTreeMap<&'static str, usize>,
}

impl Shapes {
    pub(crate) fn new(walkable: bool) -> Self {
        Self { is_from_file: true, walkable, ..Self::default() }
    }

    /// For a format that has features.
    pub(crate) fn of(options: &Options) -> Self {
        let building = Building { has_floors: options.floors, ..Building::default() };
        Self { features_only: options.features_only, building, ..Self::new(options.walkable) }
    }

    /// Adds an obstacle that is part of no feature.
    pub fn push(&mut self, obstacle: Obstacle) {
        self.obstacles.push(obstacle.into());
    }

    /// Says how an error is to name the links that have been read since the last call.
    pub fn name_new_links(&mut self, name: impl FnMut() -> String) {
        self.building.link_names.resize_with(self.building.links.len(), name);
    }

    /// How many obstacles there are so far.
    pub fn obstacle_count(&self) -> usize {
        self.obstacles.len()
    }

    /// Fails if there were points and no shapes, which would leave every way open.
    pub fn refuse_bare_points(&self) -> Result<()> {
        if self.skipped.contains_key(BARE_POINT)
            && self.iter().next().is_none()
            && self.building.links.is_empty()
        {
            fail!(
                "there is nothing but points, which block nothing; for circles, give them the \
                 property \"radius\""
            );
        }
        Ok(())
    }

    /// What was skipped, and how often.
    pub fn notes(&self) -> Vec<String> {
        self.skipped.iter().map(|(kind, count)| format!("skipped {count} × {kind}")).collect()
    }

    /// Lets the property `floor` count, and makes some floors exist even if nothing is on them.
    pub fn declare_floors(&mut self, floors: impl IntoIterator<Item = i32>) {
        self.building.has_floors = true;
        self.building.declared.extend(floors);
    }

    /// Whether any shape has the property `floor`.
    fn names_floors(&self) -> bool {
        let links = self.building.links.iter().map(|(_, line)| line);
        let parts = self.obstacles.iter().chain(&self.boundary).chain(links);
        let features = parts.map(|part| &part.feature).chain(self.terrain.iter().map(|it| &it.1));
        features.flatten().any(|feature| feature.get("floor").is_some())
    }

    /// Adds the obstacles to a map of polygons and returns their ids. The rest join its boundary,
    /// its terrain or its links. If a link has `to_floor`, or the map has floors, each shape goes
    /// to the floor in its property `floor`.
    pub fn add_to(mut self, map: &mut Map) -> Result<Vec<ObstacleId>> {
        self.building.has_floors |= map.has_floors() && self.names_floors();
        if self.building.is_plain() {
            return self.add_to_floor(map);
        }
        // A link is the last thing that can be refused, and that must leave the map as it was.
        let mut edited = map.clone();
        let ids = self.add_to_building(&mut edited)?;
        *map = edited;
        Ok(ids)
    }

    fn add_to_building(mut self, map: &mut Map) -> Result<Vec<ObstacleId>> {
        let building = std::mem::take(&mut self.building);
        let mut ids = vec![ObstacleId::from_bits(0); self.obstacles.len()];
        let features = self.obstacles.iter().chain(&self.boundary).map(|it| &it.feature);
        building.add_floors(map, features.chain(self.terrain.iter().map(|it| &it.1)))?;
        for (floor, (_, terrain)) in building.by_floor(map, self.terrain, |it| &it.1)? {
            map.floor_mut(floor)?.insert_all_terrain(terrain)?;
        }
        for (floor, (_, boundary)) in building.by_floor(map, self.boundary, |it| &it.feature)? {
            Self { boundary, ..Self::default() }.add_to_floor(map.floor_mut(floor)?)?;
        }
        for (floor, (places, obstacles)) in
            building.by_floor(map, self.obstacles, |it| &it.feature)?
        {
            let added = map.floor_mut(floor)?.insert_all(obstacles)?;
            places.into_iter().zip(added).for_each(|(place, id)| ids[place] = id);
        }
        building.add_links(map)?;
        map.keep_features(self.unused);
        Ok(ids)
    }

    fn add_to_floor(self, map: &mut Map) -> Result<Vec<ObstacleId>> {
        if self.has_boundary() {
            map.set_boundary(map.boundary().into_iter().chain(self.boundary).collect())?;
        }
        let ids = map.insert_all(self.obstacles)?;
        if !self.terrain.is_empty() {
            map.insert_all_terrain(self.terrain)?;
        }
        map.keep_features(self.unused);
        Ok(ids)
    }

    /// Every shape whatever its role, those of the boundary first.
    pub fn into_parts(mut self) -> Vec<Part> {
        self.boundary.append(&mut self.obstacles);
        let part =
            |(terrain, feature): (Terrain, _)| Part { shape: terrain.polygon().clone(), feature };
        self.boundary.extend(self.terrain.into_iter().map(part));
        self.boundary.extend(self.building.links.into_iter().map(|(_, line)| line));
        self.boundary
    }

    /// Adds a feature's shapes. It keeps its geometry where they do not say it all.
    pub(crate) fn add_feature(
        &mut self,
        mut feature: Feature,
        geometry: Option<FeatureGeometry>,
    ) -> Result<()> {
        feature.index = self.is_from_file.then_some(self.features);
        self.features += 1;
        if self.features_only {
            feature.geometry = geometry.map(Box::new);
            self.unused.push(feature.into());
            return limits::check_vertices(self.unused.len());
        }
        if role_of(&feature).is_ok_and(|role| role == Some(Role::Zone)) {
            return self.add_zone(feature, geometry);
        }
        let primitives = geometry.as_ref().map(FeatureGeometry::primitives).unwrap_or_default();
        let is_flat = primitives.iter().flat_map(|it| it.positions()).all(|list| list.is_flat());
        let radii = Vec::from_iter(primitives.iter().map(|primitive| match primitive {
            FeatureGeometry::Circle { radius, .. } => Some(*radius),
            _ => None,
        }));
        let parts = Geometry::all_of(geometry.as_ref());
        let is_one_shape = geometry.as_ref().is_some_and(|it| it.members().is_none())
            && match parts[..] {
                [Geometry::Point(_)] => radii[0].is_some() || radius_of(&feature)?.is_some(),
                [Geometry::Line(ref line)] if line.len() > 2 => {
                    role_of(&feature)? != Some(Role::Link)
                }
                [Geometry::Line(_) | Geometry::Polygon(_)] => true,
                _ => false,
            };
        self.has_heights |= !is_flat;
        self.has_drawn_circles |= radii.iter().any(Option::is_some);
        feature.geometry = geometry.filter(|_| !(is_one_shape && is_flat)).map(Box::new);
        self.feature = if is_one_shape { feature.shared() } else { Some(feature.into()) };

        let before = self.vertices;
        for (index, part) in parts.into_iter().enumerate() {
            match (part, radii.get(index).copied().flatten()) {
                (Geometry::Point(center), Some(radius)) => self.circle(center, radius)?,
                (part, _) => self.geometry(part)?,
            }
        }
        let has_shapes = self.vertices > before;
        self.unused.extend(self.feature.take().filter(|_| !has_shapes));
        if self.is_from_file {
            limits::check_vertices(self.vertices + self.unused.len())?;
        }
        Ok(())
    }

    /// Keeps a feature whose shapes take no part in a search.
    fn add_zone(
        &mut self,
        mut feature: Feature,
        mut geometry: Option<FeatureGeometry>,
    ) -> Result<()> {
        if let Some(geometry) = &mut geometry {
            draw_circles(geometry, &feature)?;
            let lists = geometry.primitives().into_iter().flat_map(FeatureGeometry::positions);
            for list in lists.filter(|list| !list.points.is_empty()) {
                // It is kept, so its numbers must be in range.
                Obstacle::wall(list.points.iter().copied())?;
            }
        }
        self.skip("annotation");
        feature.geometry = geometry.map(Box::new);
        self.unused.push(feature.into());
        limits::check_vertices(self.vertices + self.unused.len())
    }

    pub(crate) fn geometry(&mut self, geometry: Geometry) -> Result<()> {
        match geometry {
            Geometry::Missing => self.skip("feature without a geometry"),
            Geometry::Empty => self.skip("empty geometry"),
            Geometry::Point(center) => self.point(center)?,
            Geometry::Line(points) => self.wall(points)?,
            Geometry::Polygon(rings) => self.polygon(rings)?,
        }
        Ok(())
    }

    pub(crate) fn polygon(&mut self, mut rings: Vec<Vec<Point>>) -> Result<()> {
        rings.retain(|ring| !ring.is_empty());
        if rings.is_empty() {
            return self.geometry(Geometry::Empty);
        }
        let polygon = Obstacle::from_rings(rings)?;
        let is_boundary = match self.role()? {
            None => self.walkable,
            Some(Role::Boundary) => true,
            Some(Role::Obstacle) => false,
            Some(Role::Link) => return Err(no_link("polygon")),
            Some(Role::Terrain) => return self.add_terrain(polygon),
            Some(Role::Other | Role::Zone) => {
                self.skip("role that is neither \"boundary\" nor \"obstacle\"");
                self.walkable
            }
        };
        self.add(polygon, is_boundary)
    }

    fn add_terrain(&mut self, polygon: Obstacle) -> Result<()> {
        self.vertices += polygon.vertex_count();
        let feature = self.feature.clone().unwrap_or_default();
        self.terrain.push((terrain_of(&feature, polygon)?, Some(feature)));
        Ok(())
    }

    pub(crate) fn wall(&mut self, points: Vec<Point>) -> Result<()> {
        if points.is_empty() {
            return self.geometry(Geometry::Empty);
        }
        match (self.feature.clone(), self.role()?) {
            (Some(feature), Some(Role::Link)) => self.link(feature, points),
            (Some(feature), None | Some(Role::Other)) if has_to_floor(&feature) => {
                fail!("the line has a floor to lead to; give it the role \"link\", or \"wall\"")
            }
            _ => self.add_solid(Obstacle::wall(points)?, "line"),
        }
    }

    fn link(&mut self, feature: Arc<Feature>, points: Vec<Point>) -> Result<()> {
        let [start, .., end] = points[..] else { return Err(no_link("line of one point")) };
        let link = link_of(&feature, [start, end])?;
        self.vertices += points.len();
        self.building
            .add_link(link, Part { shape: Obstacle::wall(points)?, feature: Some(feature) });
        Ok(())
    }

    pub(crate) fn circle(&mut self, center: Point, radius: f64) -> Result<()> {
        self.add_solid(Obstacle::circle(center, radius)?, "circle")
    }

    /// Adds a shape that cannot be walkable.
    fn add_solid(&mut self, shape: Obstacle, noun: &str) -> Result<()> {
        if self.role()? == Some(Role::Boundary) {
            fail!("a {noun} cannot be the boundary; make it a polygon, or take its role away");
        }
        if self.role()? == Some(Role::Link) {
            return Err(no_link(noun));
        }
        if self.role()? == Some(Role::Terrain) {
            fail!("a {noun} cannot be terrain; make it a polygon, or take its role away");
        }
        self.add(shape, false)
    }

    fn role(&self) -> Result<Option<Role>> {
        self.feature.as_deref().map_or(Ok(None), role_of)
    }

    /// A circle, if its feature gives a radius.
    pub(crate) fn point(&mut self, center: Point) -> Result<()> {
        match self.feature.as_deref().map_or(Ok(None), radius_of)? {
            Some(radius) => self.circle(center, radius)?,
            // It is kept, and JSON has no such numbers.
            None if !(center.x.is_finite() && center.y.is_finite()) => {
                fail!("a point is ({}, {}), but coordinates must be finite", center.x, center.y)
            }
            None if self.role().is_ok_and(|it| it == Some(Role::Link)) => {
                return Err(no_link("point"));
            }
            None => self.skip(BARE_POINT),
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, shape: Obstacle, is_boundary: bool) -> Result<()> {
        self.vertices += shape.vertex_count();
        if self.is_from_file {
            limits::check_vertices(self.vertices)?;
        }
        let list = if is_boundary { &mut self.boundary } else { &mut self.obstacles };
        list.push(Part { shape, feature: self.feature.clone() });
        Ok(())
    }

    pub(crate) fn skip(&mut self, kind: &'static str) {
        *self.skipped.entry(kind).or_default() += 1;
    }

    pub(crate) fn has_boundary(&self) -> bool {
        !self.boundary.is_empty()
    }

    /// Records the CRS that a file or one of its geometries declares.
    pub(crate) fn declare(&mut self, crs: Crs) -> Result<()> {
        match self.crs.replace(crs.clone()) {
            Some(other) if other != crs => {
                let [first, second] = [other, crs].map(|crs| quoted(&crs.to_string()));
                fail!("the shapes are in both {first} and {second}; convert them to one CRS")
            }
            _ => Ok(()),
        }
    }

    /// The CRS that they declare.
    pub fn crs(&self) -> Option<&Crs> {
        self.crs.as_ref()
    }

    /// Every shape whatever its role.
    pub fn iter(&self) -> impl Iterator<Item = &Obstacle> {
        let parts = self.obstacles.iter().chain(&self.boundary).map(|part| &part.shape);
        parts.chain(self.terrain.iter().map(|(terrain, _)| terrain.polygon()))
    }

    /// A map from a format that is often in longitude and latitude.
    pub(crate) fn into_geographic_map(self, chosen: Option<Units>) -> Result<Map> {
        let units = match (chosen, &self.crs) {
            (None, Some(crs)) => Some(crs.units()?),
            (None, None) => Units::infer(self.iter()),
            (chosen, _) => chosen,
        };
        let frame = Frame::new(self.crs.clone(), units.unwrap_or_default()).around(self.iter())?;
        let frame = frame.around(self.building.links.iter().map(|(_, line)| &line.shape))?;
        if self.has_drawn_circles && frame.units() != Units::Planar {
            fail!(
                "a CURVEPOLYGON in degrees or Web Mercator is not a circle of that radius on the \
                 ground; convert it to a POLYGON, or to a POINT with a radius in metres"
            );
        }
        let mut map = self.into_rounded_map(frame)?;
        if units.is_none() {
            map.note("the coordinates could be degrees, and are read as planar; see --lonlat");
        }
        Ok(map)
    }

    /// A map with the precision that the coordinates suggest.
    pub(crate) fn into_rounded_map(self, frame: Frame) -> Result<Map> {
        // Terrain has no seams to close, so its digits say nothing.
        let solids = self.obstacles.iter().chain(&self.boundary).map(|part| &part.shape);
        let precision = frame.units().precision_of(solids);
        self.into_map_in(frame, precision)
    }

    /// A planar map of outlines that were joined by their vertices' numbers, and so have no seams.
    pub(crate) fn into_map(self) -> Result<Map> {
        self.into_map_in(Frame::default(), Precision::Auto)
    }

    fn into_map_in(self, frame: Frame, precision: Precision) -> Result<Map> {
        if self.walkable && !self.has_boundary() {
            fail!("--walkable needs polygons, and the file has none");
        }
        self.refuse_bare_points()?;
        let mut map = Map::in_frame(World::new(), frame)?;
        map.set_precision(precision)?;
        self.notes().into_iter().for_each(|note| map.note(note));
        if self.has_heights {
            map.note("the ordinates after x and y take no part in a search");
        }
        self.add_to(&mut map)?;
        Ok(map)
    }
}

fn no_link(noun: &str) -> Error {
    Error::new(format!(
        "a {noun} cannot be a link; make it a line from the link's start to its end"
    ))
}

/// Makes circles of a geometry's points, if its feature gives a radius.
fn draw_circles(geometry: &mut FeatureGeometry, feature: &Feature) -> Result<()> {
    if let FeatureGeometry::Point(center) = geometry
        && let (Some(&at), Some(radius)) = (center.points.first(), radius_of(feature)?)
    {
        Obstacle::circle(at, radius)?;
        *geometry = FeatureGeometry::Circle { center: std::mem::take(center), radius };
    }
    geometry.members_mut().into_iter().flatten().try_for_each(|it| draw_circles(it, feature))
}
