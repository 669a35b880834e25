//! The scene file: JSON that holds everything of any map.
//!
//! What has been written must open for good, so names are fixed. A later feature adds an optional
//! member, which is left out where it is not used. A member that is not known is an error, so that
//! an earlier taut never opens such a file as another map.

mod grid;
mod world;

use serde::{Deserialize, Serialize};
use taut::Point;

use self::grid::GridRecord;
use self::world::WorldRecord;
use crate::crs::Crs;
use crate::error::{Error, Result};
use crate::features::Properties;
use crate::frame::Frame;
use crate::map::{Content, Map};
use crate::scene_links::{LinkRecord, is_zero};
use crate::units::Units;

const FORMAT: &str = "taut-scene";
/// It changes only if a member comes to mean something else.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Scene<'a> {
    /// Another floor has neither this nor a version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    format: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
    #[serde(default, skip_serializing_if = "is_zero")]
    floor: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    crs: Option<String>,
    /// By default those of the CRS.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    units: Option<String>,
    /// Of the projection. By default it is the middle of the shapes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    center: Option<Point>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    y_down: Option<bool>,
    #[serde(default, skip_serializing_if = "Properties::is_empty")]
    properties: Properties,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    world: Option<WorldRecord<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    grid: Option<GridRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    floors: Vec<Scene<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<LinkRecord<'a>>,
}

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

impl Map {
    /// The text of a scene file, which holds everything of the map but its preparation.
    ///
    /// ```
    /// use taut_map::Map;
    ///
    /// let map = Map::from(taut::grid::Grid::from_text(".#\n..")?);
    /// assert_eq!(Map::from_scene(&map.to_scene()?)?.grid(), map.grid());
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    pub fn to_scene(&self) -> Result<String> {
        let scene = Scene {
            format: Some(FORMAT.into()),
            version: Some(VERSION),
            ..Scene::of(self, self.has_lasting_ids)?
        };
        Ok(serde_json::to_string(&scene).map_err(invalid)? + "\n")
    }

    /// The map in the text of a scene file. Obstacles and links keep their order. They get new ids,
    /// unless the scene [holds theirs](Self::with_lasting_ids).
    pub fn from_scene(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let scene: Scene = serde_json::from_str(text).map_err(|error| {
            let header = serde_json::from_str(text).ok();
            header.and_then(|header: Header| header.check().err()).unwrap_or_else(|| {
                let is_unknown = error.to_string().starts_with("unknown ");
                let advice = if is_unknown { "; if a later taut wrote it, upgrade" } else { "" };
                invalid(format_args!("{error}{advice}"))
            })
        })?;
        Header { format: scene.format.clone(), version: scene.version }.check()?;
        scene.into_map()
    }
}

impl<'a> Scene<'a> {
    fn of(map: &'a Map, with_ids: bool) -> Result<Self> {
        let (world, grid) = match map.content() {
            Content::World(world) => (Some(WorldRecord::of(map, world, with_ids)?), None),
            Content::Grid(grid) => (None, Some(GridRecord::of(map, grid)?)),
        };
        let others = map.floors().filter(|(number, _)| *number != map.floor_number());
        let floors = others.map(|(floor, other)| Ok(Self { floor, ..Self::of(other, with_ids)? }));
        Ok(Self {
            format: None,
            version: None,
            floor: map.floor_number(),
            crs: map.crs().map(|crs| crs.name().into()),
            units: Some(map.frame().units().name().into()),
            center: map.frame().center(),
            y_down: Some(map.is_y_down()),
            properties: map.features().of_file().clone(),
            world,
            grid,
            floors: floors.collect::<Result<_>>()?,
            links: LinkRecord::all_of(map, with_ids),
        })
    }

    fn into_map(self) -> Result<Map> {
        let frame = frame_of(self.crs.as_deref().map(Crs::new), self.units.as_deref())?;
        let frame = self.center.into_iter().try_fold(frame, Frame::with_center)?;
        let mut map = match (self.world, self.grid) {
            (Some(world), None) => world.into_map(frame)?,
            (None, Some(grid)) if frame.units() == Units::Planar => grid.into_map(frame)?,
            (None, Some(_)) => return Err(invalid("a grid must have planar units")),
            _ => return Err(invalid("it must have either `world` or `grid`")),
        };
        map.set_file_properties(self.properties);
        let y_down = self.y_down.unwrap_or(map.is_y_down());
        let mut map = map.with_y_down(y_down).with_floor_number(self.floor)?;
        for other in self.floors {
            let number = other.floor;
            let added = other.into_map().and_then(|floor| {
                map.has_lasting_ids |= floor.has_lasting_ids;
                map.add_floor(number, floor)
            });
            added.map_err(|cause| match cause {
                Error::InvalidScene(cause) => invalid(format_args!("floor {number}: {cause}")),
                cause => invalid(format_args!("floor {number}: {cause}")),
            })?;
        }
        LinkRecord::add_all(self.links, &mut map)?;
        Ok(map)
    }
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::InvalidScene(cause.to_string())
}

fn frame_of(crs: Option<Crs>, units: Option<&str>) -> Result<Frame> {
    let Some(name) = units else { return crs.map_or(Ok(Frame::default()), Frame::of) };
    let units = Units::named(name).ok_or_else(|| invalid(format_args!("{name:?} are no units")))?;
    Ok(Frame::new(crs, units))
}

impl Header {
    fn check(&self) -> Result<()> {
        match (self.format.as_deref(), self.version) {
            (Some(FORMAT), Some(VERSION)) => Ok(()),
            (Some(FORMAT), Some(version)) => Err(invalid(format_args!(
                "it has version {version}, and this taut reads version {VERSION}; upgrade"
            ))),
            _ => Err(invalid(format_args!(r#"it needs "format": "{FORMAT}" and a "version""#))),
        }
    }
}
