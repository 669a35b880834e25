//! Worlds and grids as the text of a scene file.

use std::ffi::c_char;

use taut::Pose;
use taut_map::{Map, Map as taut_grid, Map as taut_world, Scale};

use crate::memory::{Out, allocated, slice};
use crate::status::{Result, call, invalid, taut_status};
use crate::values::taut_point;

/// Where the grid of a scene lies. A taut_grid itself always counts in cells.
#[repr(C)]
pub struct taut_scale {
    /// The side of a cell in the scene's units, or 0 if the scene counts in cells too.
    pub cell_size: f64,
    /// Where the grid's corner (0, 0) lies.
    pub origin: taut_point,
    /// How far the grid is rotated about that corner.
    pub angle: f64,
    /// Unless 0, the map is drawn with y growing downwards.
    pub y_down: u32,
}

impl taut_scale {
    fn of(map: &Map) -> Self {
        let (cell_size, pose) =
            map.scale().map_or((0.0, Pose::IDENTITY), |it| (it.cell_size(), it.pose()));
        let (origin, angle) = (pose.translation().into(), pose.angle());
        Self { cell_size, origin, angle, y_down: map.is_y_down().into() }
    }

    fn applied_to(&self, map: Map) -> Result<Map> {
        let pose = Pose::new(self.origin, self.angle);
        let is_given = self.cell_size != 0.0 || pose != Pose::IDENTITY;
        let scale = is_given.then(|| Scale::new(self.cell_size, pose)).transpose()?;
        Ok(map.with_scale(scale)?.with_y_down(self.y_down != 0))
    }
}

unsafe fn read(text: *const c_char, size: usize) -> Result<Map> {
    let text = str::from_utf8(slice(text.cast::<u8>(), size, "text")?);
    Ok(Map::from_scene(text.map_err(|error| invalid(format!("`text` is not UTF-8: {error}")))?)?)
}

unsafe fn write(
    scene: impl FnOnce() -> Result<String>,
    text: *mut *mut c_char,
    size: *mut usize,
) -> taut_status {
    call(|| {
        let (text, size) = (out_handle!(text), out!(size));
        size.set(0_usize)?;
        let (bytes, count) = allocated::<u8>(scene()?.bytes().chain([0]))?;
        text.set(bytes.cast::<c_char>()).and(size.set(count - 1))
    })
}

/// Makes a world from the `size` bytes of a scene file. Its obstacles keep their order, and get new
/// ids. The scene of a grid gives its outlines in the scene's units, and is refused if it has costs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_from_scene(
    text: *const c_char,
    size: usize,
    world: *mut *mut taut_world,
) -> taut_status {
    call(|| {
        let (world, map) = (out_handle!(world), read(text, size)?);
        world.give(if map.grid().is_some() { map.to_world()? } else { map })
    })
}

/// The world as a scene file: `size` bytes of UTF-8 and then a 0. Release it with taut_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_to_scene(
    world: Option<&taut_world>,
    text: *mut *mut c_char,
    size: *mut usize,
) -> taut_status {
    let scene = || match handle!(world) {
        lent if lent.grid().is_some() => Ok(lent.to_world()?.to_scene()?),
        world => Ok(world.to_scene()?),
    };
    write(scene, text, size)
}

/// Makes a grid from the `size` bytes of a scene file. `scale` may be NULL, but then a scene that
/// has one is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_from_scene(
    text: *const c_char,
    size: usize,
    scale: *mut taut_scale,
    grid: *mut *mut taut_grid,
) -> taut_status {
    call(|| {
        let (grid, map) = (out_handle!(grid), read(text, size)?);
        if map.grid().is_none() {
            return Err(invalid("the scene has polygons; use taut_world_from_scene()"));
        }
        if map.frame().hexagons(None).is_some() {
            return Err(invalid(
                "a taut_scale cannot place the scene's hexagons; use taut_world_from_scene()",
            ));
        }
        if map.scale().is_some() && scale.is_null() {
            return Err(invalid(
                "the scene has a scale, and a grid counts in cells; take the `scale`, or use \
                 taut_world_from_scene() for outlines in the scene's units",
            ));
        }
        Out::optional(scale, 1, "scale")?.set(taut_scale::of(&map))?;
        grid.give(map.with_scale(None)?)
    })
}

/// As taut_world_to_scene(). `scale` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_to_scene(
    grid: Option<&taut_grid>,
    scale: Option<&taut_scale>,
    text: *mut *mut c_char,
    size: *mut usize,
) -> taut_status {
    let scene = || match scale {
        Some(scale) => Ok(scale.applied_to(handle!(grid).clone())?.to_scene()?),
        None => Ok(handle!(grid).to_scene()?),
    };
    write(scene, text, size)
}
