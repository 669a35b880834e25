mod building;
mod convert;
mod memory;
mod planes;

use std::sync::Arc;

use taut::grid::{Cell, Grid};
use taut::{Bounds, Point, World};

pub(crate) use self::building::Building;
use crate::crs::Crs;
use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::features::{Feature, Features, Properties};
use crate::frame::Frame;
use crate::hex_outlines::HexPlane;
use crate::index::Index;
use crate::keep_out::KeepOut;
use crate::link_caches::LinkCaches;
use crate::origin::Origin;
use crate::originals::Originals;
use crate::outlines::ScaledOutlines;
use crate::printable::printable;
use crate::scale::Scale;
use crate::scan::Scan;
use crate::units::{Units, vertices};
use crate::water::Water;

/// A world of polygons or a grid, prepared or not, with its units and its features' properties.
///
/// Any number of threads can ask it at once. A clone is a snapshot.
#[derive(Clone)]
pub struct Map {
    content: Content,
    pub(crate) frame: Frame,
    pub(crate) features: Arc<Features>,
    pub(crate) originals: Arc<Originals>,
    /// Any edit drops it, so it is never out of date.
    pub(crate) index: Option<Index>,
    /// Only in a world that was made from a grid with a scale.
    outlines: Option<Arc<ScaledOutlines>>,
    /// Only with hexagons. A grid keeps the outlines of its squares itself.
    hex_plane: Option<Arc<HexPlane>>,
    /// Only a grid needs it. A world has its revision.
    pub(crate) grid_edition: Edition,
    y_down: bool,
    /// Whether its scene holds ids.
    pub(crate) has_lasting_ids: bool,
    notes: Arc<Vec<String>>,
    origin: Arc<Origin>,
    /// Its blocked cells are the unknown ones.
    pub(crate) unknown: Option<Arc<Grid>>,
    pub(crate) water: Option<Arc<Water>>,
    pub(crate) keep_out: Option<Arc<KeepOut>>,
    pub(crate) scan: Scan,
    pub(crate) building: Building,
    pub(crate) link_caches: LinkCaches,
}

/// What a [`Map`] holds, in its local coordinates.
#[derive(Clone, Debug)]
pub enum Content {
    /// Polygons, walls and circles.
    World(Arc<World>),
    /// Cells.
    Grid(Arc<Grid>),
}

pub(crate) const NEEDS_WORLD: Error =
    Error::WrongKind("this needs a map of polygons, and not a grid");
pub(crate) const NEEDS_GRID: Error =
    Error::WrongKind("this needs a grid, and the map has polygons");

impl Map {
    /// A grid that lies in a map's own units, with y growing upwards.
    pub fn scaled(grid: Grid, scale: Scale) -> Self {
        let hex_plane = scale.hexagons().map(|_| Arc::default());
        Self { frame: Some(scale).into(), hex_plane, y_down: false, ..grid.into() }
    }

    /// The same grid with another scale, or with none. It is no longer prepared.
    pub fn with_scale(self, scale: Option<Scale>) -> Result<Self> {
        self.grid().ok_or(NEEDS_GRID)?;
        if self.has_links() || self.has_floors() {
            return Err(Error::WrongKind("give the grid its scale before adding links or floors"));
        }
        let hex_plane = scale.and_then(|scale| scale.hexagons()).map(|_| Arc::default());
        let water = self.water.as_ref().map(|water| water.outdated());
        let frame = Frame::new(self.crs().cloned(), Units::Planar);
        let frame = scale.into_iter().try_fold(frame, Frame::with_scale)?;
        let (old, mut map) = (self.scale(), Self { frame, index: None, water, hex_plane, ..self });
        map.carry_keep_out(old).map(|()| map)
    }

    fn new(content: Content, y_down: bool) -> Self {
        let (frame, features, originals, notes, origin) = Default::default();
        let (index, outlines, hex_plane, unknown) = (None, None, None, None);
        Self {
            content,
            frame,
            features,
            originals,
            index,
            outlines,
            hex_plane,
            grid_edition: Edition::new(),
            y_down,
            has_lasting_ids: false,
            notes,
            origin,
            unknown,
            water: None,
            keep_out: None,
            scan: Scan::None,
            building: Building::default(),
            link_caches: LinkCaches::default(),
        }
    }

    pub(crate) fn with_frame(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// The same map round a filtered view of its world or grid.
    pub(crate) fn with_view(&self, view: Content) -> Self {
        let mut map = Self { content: view, ..self.clone() };
        if let Content::Grid(view) = &map.content {
            map.hex_plane = self.hex_plane.as_ref().map(|plane| plane.of_view(view));
            map.water = self.water.as_ref().map(|it| it.views.get_or_make(view, || it.outdated()));
        }
        map
    }

    /// The world or the grid.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The world in local coordinates, unless the map is a grid. They are the map's own unless it is
    /// projected: see [`Frame`].
    pub fn world(&self) -> Option<&World> {
        if let Content::World(world) = &self.content { Some(world) } else { None }
    }

    /// The [`world`](Self::world) to edit. The map is then no longer prepared.
    pub fn world_mut(&mut self) -> Option<&mut World> {
        let Content::World(world) = &mut self.content else { return None };
        self.index = None;
        self.building.note_edit(&mut self.link_caches);
        Some(Arc::make_mut(world))
    }

    /// The grid, unless the map is a world.
    pub fn grid(&self) -> Option<&Grid> {
        if let Content::Grid(grid) = &self.content { Some(grid) } else { None }
    }

    /// The grid to edit, unless the map is a world. The map is then no longer prepared.
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        let Content::Grid(grid) = &mut self.content else { return None };
        self.grid_edition = Edition::new();
        self.building.note_edit(&mut self.link_caches);
        self.index = None;
        self.hex_plane = self.hex_plane.as_ref().map(|plane| plane.outdated().into());
        self.water = self.water.as_ref().map(|water| water.outdated());
        Some(Arc::make_mut(grid))
    }

    /// A number that is another after any edit. For a world with no links or floors it is its revision.
    pub fn edition(&self) -> u64 {
        let own = || self.world().map_or(self.grid_edition.number(), World::revision);
        self.building.edition.map_or_else(own, Edition::number)
    }

    /// Whether a route's cost can differ from its length.
    pub fn has_costs(&self) -> bool {
        self.grid().is_some_and(Grid::has_costs) || self.world().is_some_and(World::has_terrain)
    }

    /// The ids and properties of its shapes.
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// Adds to what [`Features::without_shapes`] gives.
    pub fn keep_features(&mut self, features: impl IntoIterator<Item = Arc<Feature>>) {
        for feature in features {
            Arc::make_mut(&mut self.features).without_shapes.push(feature);
        }
    }

    /// Sets what [`Features::of_file`] gives.
    pub fn set_file_properties(&mut self, properties: Properties) {
        Arc::make_mut(&mut self.features).file = properties;
    }

    /// The conversion between the map's units and its local ones.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Says what the map's coordinates are. A grid keeps its scale.
    ///
    /// Only a world with no shapes can change to or from degrees or Web Mercator. For one that has
    /// some, see [`in_frame`](Self::in_frame).
    pub fn set_frame(&mut self, frame: Frame) -> Result<()> {
        let frame = self.scale().into_iter().try_fold(frame, Frame::with_scale)?;
        if frame.scale() != self.scale() {
            return Err(Error::WrongKind("a frame cannot give a map a scale"));
        }
        if frame.units() == self.frame.units() && frame.converts_like(&self.frame) {
            for floor in self.building.floors.values_mut() {
                let own = floor.frame().clone().with_crs_of(&frame);
                Arc::make_mut(floor).set_frame(own)?;
            }
            self.frame = frame;
            self.link_caches.clear();
            self.water = self.water.as_ref().map(|water| water.outdated());
            return Ok(());
        }
        if !self.has_no_shapes() || self.has_links() || self.has_floors() {
            return Err(Error::WrongKind(
                "the map has planar shapes or another projection; give it the CRS when you make it",
            ));
        }
        let precision = self.precision();
        self.frame = frame;
        self.set_precision(precision)
    }

    /// Whether it is a world with no obstacles, terrain or boundary.
    pub fn has_no_shapes(&self) -> bool {
        self.world().is_some_and(|world| {
            world.is_empty() && world.boundary().is_empty() && !world.has_terrain()
        })
    }

    /// The coordinate reference system, if the map has one.
    pub fn crs(&self) -> Option<&Crs> {
        self.frame.crs()
    }

    /// Where a grid lies, if the map has units of its own.
    pub fn scale(&self) -> Option<Scale> {
        self.frame.scale()
    }

    /// The cell of a grid that a point names. Without a scale that is the point itself.
    pub fn cell_at(&self, point: impl Into<Point>) -> Result<Cell> {
        self.frame.cell(grid_size(self.grid().ok_or(NEEDS_GRID)?), point.into())
    }

    /// The extent in the map's units, or `None` for an empty world.
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.content {
            Content::World(world) if self.frame.projection().is_some() => {
                let boundary = self.boundary().into_iter().map(|part| part.shape);
                let shapes = world.ids().flat_map(|id| self.placed(id)).chain(boundary);
                let terrain = world.terrain_ids().flat_map(|id| self.placed_terrain(id));
                let shapes = shapes.chain(terrain.map(|terrain| terrain.polygon().clone()));
                Bounds::around(shapes.flat_map(|shape| Vec::from_iter(vertices(&shape))))
            }
            Content::World(world) => world.bounds(),
            Content::Grid(grid) => {
                Bounds::around(self.scale().unwrap_or_default().corners(grid_size(grid)))
            }
        }
    }

    /// Whether the map is meant to be shown with y growing downwards, as plain grids and
    /// Tiled maps are.
    pub fn is_y_down(&self) -> bool {
        self.y_down
    }

    /// Sets which way up the map is drawn, and written as an image or as rows of text.
    #[must_use]
    pub fn with_y_down(self, y_down: bool) -> Self {
        Self { y_down, ..self }
    }

    /// What the user should know about how the map was read, such as what was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Adds to the [`notes`](Self::notes).
    pub fn note(&mut self, note: impl Into<String>) {
        Arc::make_mut(&mut self.notes).push(printable(&note.into()).into());
    }

    /// The files that the map was read from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The [`origin`](Self::origin), for a reader to fill in.
    pub fn origin_mut(&mut self) -> &mut Origin {
        Arc::make_mut(&mut self.origin)
    }
}

/// A grid's columns and rows.
pub(crate) fn grid_size(grid: &Grid) -> [usize; 2] {
    [grid.width(), grid.height()]
}

impl From<World> for Map {
    fn from(world: World) -> Self {
        Self::new(Content::World(Arc::new(world)), false)
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self::new(Content::Grid(Arc::new(grid)), true)
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut map = f.debug_struct("Map");
        map.field("is_grid", &self.grid().is_some()).field("bounds", &self.bounds());
        map.finish_non_exhaustive()
    }
}
