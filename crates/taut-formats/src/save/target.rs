//! The formats that are written, and what each can hold.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use image::ImageFormat;
use taut::Shape;
use taut::grid::Grid;
use taut::{Precision, World};
use taut_map::{Crs, Map, Units};

use crate::error::{Result, fail};
use crate::export::Export;
use crate::format::{geojson, image as pixels, matrix, ros, text_grid, wkt};
use crate::link_properties::names_floors;
use crate::load::Loader;
use crate::{cells, files};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Scene,
    GeoJson,
    Wkt,
    Ros,
    MovingAi,
    Text,
    Matrix,
    Image(ImageFormat),
}

/// In the order in which a refusal suggests them.
const EXTENSIONS: [(&str, Target); 12] = [
    (".taut", Target::Scene),
    (".csv", Target::Matrix),
    (".yaml", Target::Ros),
    (".map", Target::MovingAi),
    (".geojson", Target::GeoJson),
    (".json", Target::GeoJson),
    (".yml", Target::Ros),
    (".wkt", Target::Wkt),
    (".txt", Target::Text),
    (".png", Target::Image(ImageFormat::Png)),
    (".pgm", Target::Image(ImageFormat::Pnm)),
    (".bmp", Target::Image(ImageFormat::Bmp)),
];

#[derive(Default)]
pub(super) struct Written {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub notes: Vec<String>,
    /// What the answers depend on, and a reader would infer otherwise.
    pub losses: Vec<&'static str>,
    /// What was left out that no answer depends on.
    pub omitted: Vec<&'static str>,
    /// What a reader with no options would get wrong.
    pub misreading: Option<&'static str>,
}

impl Target {
    pub fn named(name: &Path) -> Option<Self> {
        let extension = files::extension(name);
        EXTENSIONS.iter().find(|known| known.0[1..] == extension).map(|known| known.1)
    }

    pub fn of(map: &Map, name: &Path) -> Result<Self> {
        match Self::named(name).filter(|target| target.suits(map)) {
            Some(target) => Ok(target),
            None if map.grid().is_none() => {
                fail!("polygons can be written as .taut, .geojson or .wkt")
            }
            None => fail!(
                "a grid can be written as .taut, .map, .txt, .csv, .png, .pgm, .bmp, .yaml, \
                 .geojson or .wkt"
            ),
        }
    }

    /// The scene file's extension, and that of another format which holds the map if there is one.
    pub fn holders(map: &Map) -> Vec<&'static str> {
        let holds = |target: Self| target.suits(map) && target.losses(map).is_empty();
        EXTENSIONS.iter().filter(|known| holds(known.1)).map(|known| known.0).take(2).collect()
    }

    fn suits(self, map: &Map) -> bool {
        map.grid().is_some() || matches!(self, Self::Scene | Self::GeoJson | Self::Wkt)
    }

    /// Whether it has nothing but cells, with row 0 at the top.
    pub fn is_plain_grid(self) -> bool {
        matches!(self, Self::MovingAi | Self::Text | Self::Matrix | Self::Image(_))
    }

    fn has_squares(self) -> bool {
        self.is_plain_grid() || self == Self::Ros
    }

    /// What the map's answers depend on, and the format cannot hold.
    pub fn losses(self, map: &Map) -> Vec<&'static str> {
        let is_flat = !matches!(self, Self::Scene | Self::GeoJson);
        let differs = |(_, floor): (i32, &Map)| {
            floor.precision() != map.precision() || floor.frame().center() != map.frame().center()
        };
        let own = [
            ("the links", is_flat && map.has_links()),
            ("the one-way cells", self != Self::Scene && map.has_one_way_cells()),
            ("the floors", is_flat && names_floors(map)),
            (
                "each floor's own precision or projection",
                self == Self::GeoJson && map.floors().any(differs),
            ),
        ];
        let mut losses = Vec::from_iter(own.into_iter().filter(|it| it.1).map(|it| it.0));
        for loss in map.floors().flat_map(|(_, floor)| self.planar_losses(floor)) {
            losses.extend(Some(loss).filter(|loss| !losses.contains(loss)));
        }
        losses
    }

    fn planar_losses(self, map: &Map) -> Vec<&'static str> {
        let has_costs = map.grid().is_some_and(Grid::has_costs);
        let has_boundary = map.world().is_none_or(|world| !world.boundary().is_empty());
        let is_mirrored = if map.is_y_down() { self == Self::Ros } else { self.is_plain_grid() };
        let holds_tags = self == Self::Scene || self == Self::GeoJson && !has_cell_tags(map);
        let losses = [
            (
                "the costs",
                has_costs
                    && !matches!(self, Self::Scene | Self::Matrix)
                    && !self.has_terrain_for(map),
            ),
            ("the terrain", self == Self::Wkt && map.world().is_some_and(World::has_terrain)),
            ("the tags", !holds_tags && !map.tag_names().is_empty()),
            ("the scale", map.scale().is_some() && self.is_plain_grid()),
            ("the hexagons", map.frame().hexagons(None).is_some() && self.has_squares()),
            ("the water", map.has_water() && !matches!(self, Self::Scene | Self::MovingAi)),
            ("the direction of y", is_mirrored),
            ("the boundary", has_boundary && self == Self::Wkt),
            ("the CRS", map.crs().is_some_and(|crs| !self.holds_crs(crs))),
            ("radii in metres", self == Self::Wkt && has_ground_circles(map)),
        ];
        losses.into_iter().filter_map(|(name, is_lost)| is_lost.then_some(name)).collect()
    }

    /// Whether it holds a grid's costs as terrain.
    fn has_terrain_for(self, map: &Map) -> bool {
        self == Self::GeoJson
            && map.scale().is_none_or(|it| it.hexagons().is_none())
            && !has_cell_tags(map)
            && !map.has_one_way_cells()
    }

    fn holds_crs(self, crs: &Crs) -> bool {
        matches!(self, Self::Scene | Self::GeoJson) || self == Self::Wkt && crs.epsg().is_some()
    }

    /// Writes as much as the format holds.
    pub fn write(self, map: &Map, name: &Path) -> Result<Written> {
        let mut written = Written::default();
        let bytes = match (self, map.grid()) {
            (Self::Scene, _) => map.to_scene()?.into(),
            (_, Some(_)) if self.has_terrain_for(map) => {
                self.outlines(&map.to_world()?, &mut written)?.into()
            }
            (Self::GeoJson | Self::Wkt, Some(_)) => {
                self.outlines(&map.to_world_without_costs()?, &mut written)?.into()
            }
            (_, Some(grid)) => self.cells(map, grid, name, &mut written)?,
            (_, None) => self.outlines(map, &mut written)?.into(),
        };
        if !matches!(self, Self::Scene | Self::Ros) && map.unknown_cells().next().is_some() {
            written.omitted.push("which blocked cells are unknown");
        }
        if self != Self::Scene && !(map.keep_out().is_empty() && map.scan_cells().is_empty()) {
            written.omitted.push("the cells beneath the keep-out zones and the scan");
        }
        written.files.push((name.to_owned(), bytes));
        Ok(written)
    }

    fn outlines(self, map: &Map, written: &mut Written) -> Result<String> {
        let export = if self == Self::Wkt { Export::of(map) } else { Export::of_all_floors(map) }?;
        written.notes.extend(export.note());
        if self != Self::Wkt {
            return Ok(geojson::write(map, export, &mut written.omitted));
        }
        let text = wkt::write(map, export, &mut written.omitted, &mut written.notes);
        if written.notes.iter().any(|note| note == wkt::WALKABLE_NOTE) {
            written.misreading = Some("the walkable area would become an obstacle");
        }
        // WKT cannot say what a reader infers from the numbers.
        let copy = Loader::new().read("copy.wkt", text.as_bytes()).ok();
        if copy.as_ref().is_none_or(|copy| copy.frame().units() != map.frame().units()) {
            written.losses.push("the units");
        }
        if copy.is_some_and(|copy| !rounds_alike(map, &copy)) {
            written.losses.push("the precision");
        }
        Ok(text)
    }

    fn cells(self, map: &Map, grid: &Grid, name: &Path, written: &mut Written) -> Result<Vec<u8>> {
        if self == Self::Ros {
            // With the usual name, `floor.pgm`, it could replace an image that the grid came from.
            let image = name.with_added_extension("pgm");
            let image_name = image.file_name().unwrap_or_default().to_string_lossy();
            let settings = ros::write_settings(&image_name, map.scale());
            written.files.push((image, ros::write_image(map, grid)?));
            return Ok(settings.into());
        }
        let grid =
            if map.is_y_down() { Cow::Borrowed(grid) } else { Cow::Owned(cells::flipped(grid)?) };
        let bytes = match self {
            Self::Image(format) => {
                if grid.has_costs() {
                    written.notes.push("grey levels stand for the costs: read with --costs".into());
                    written.misreading = Some("the costs would become walls or plain ground");
                }
                return pixels::write(&grid, format);
            }
            Self::Matrix => {
                written.misreading = grid.has_costs().then_some("the costs would be refused");
                matrix::write(&grid, &mut written.notes).into_bytes()
            }
            Self::Text => text_grid::write_rows(&grid, |_, _| '#').into_bytes(),
            _ => {
                let is_covered = |cell| map.grid().is_some_and(|grid| grid.is_covered(cell));
                let row = |y| if map.is_y_down() { y } else { grid.height() - 1 - y };
                return Ok(text_grid::write_moving_ai(&grid, |x, y| {
                    map.is_water([x, row(y)]) && !is_covered([x, row(y)])
                })
                .into());
            }
        };
        // With no header, a row or a column can look like a title or labels.
        let copy = Loader::new().costs(self == Self::Matrix && grid.has_costs()).read(name, &bytes);
        let is_alike = |copy: &Grid| match self {
            Self::Matrix => cells::are_alike(copy, &grid),
            // Rows of text hold no costs, whose loss has been agreed to by now.
            _ => copy.to_string() == grid.to_string(),
        };
        if !copy.is_ok_and(|copy| copy.grid().is_some_and(is_alike)) {
            fail!("the format has no header, and this grid would not be read back; write .taut");
        }
        Ok(bytes)
    }
}

fn has_cell_tags(map: &Map) -> bool {
    map.floors().filter_map(|(_, floor)| floor.grid()).any(|it| it.cell_tags().next().is_some())
}

/// Whether there are circles whose radii are not in the units of the coordinates.
fn has_ground_circles(map: &Map) -> bool {
    let Some(world) = map.world().filter(|_| map.frame().units() != Units::Planar) else {
        return false;
    };
    world
        .ids()
        .flat_map(|id| world.obstacle(id))
        .any(|it| matches!(it.shape(), Shape::Circle { .. }))
}

/// Whether a copy allows for rounding as its map does. A step that only the copy has changes no
/// answer unless it finds a seam.
fn rounds_alike(map: &Map, copy: &Map) -> bool {
    let [had_seams, has_seams] = [map, copy].map(|map| map.world().is_some_and(World::has_seams));
    match (map.precision(), copy.precision()) {
        (Precision::Auto, Precision::Step(_)) => !had_seams && !has_seams,
        (Precision::Auto, Precision::Auto) => has_seams || !had_seams,
        (precision, inferred) => precision == inferred,
    }
}
