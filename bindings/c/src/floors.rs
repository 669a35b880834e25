//! Floors: planes that only links join.

use std::ffi::c_void;

use taut_map::{Map, Map as taut_grid, Map as taut_world};

use crate::callbacks::{edit_with, taut_grid_edit_fn, taut_world_edit_fn};
use crate::contents::world_mut;
use crate::memory::exclusive;
use crate::status::{Result, call, invalid, taut_status};
use crate::values::named_floor;

fn numbers(map: &Map) -> impl Iterator<Item = i32> {
    map.floors().map(|(number, _)| number)
}

fn new_number(number: i32) -> Result<i32> {
    named_floor(number).ok_or_else(|| invalid("`number` cannot be TAUT_OWN_FLOOR"))
}

fn resolved(map: &Map, number: i32) -> i32 {
    named_floor(number).unwrap_or(map.floor_number())
}

fn copy(map: &Map, number: i32) -> Result<Map> {
    Ok(map.only_floor(resolved(map, number))?)
}

fn edited(map: &mut Map, number: i32) -> Result<&mut Map> {
    Ok(map.floor_mut(resolved(map, number))?)
}

fn remove(map: &mut Map, number: i32) -> Result {
    Ok(map.remove_floor(resolved(map, number))?)
}

fn renumber(map: &mut Map, number: i32) -> Result {
    *map = map.clone().with_floor_number(new_number(number)?)?;
    Ok(())
}

/// Adds a copy of a world that has no links or floors as a floor, on which its ids stay valid.
/// The world that holds the floors is one itself, and all calls without a floor are about that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_add_floor(
    world: *mut taut_world,
    number: i32,
    floor: *const taut_world,
) -> taut_status {
    // The two may be one, so the copy is made before the other is borrowed.
    call(|| {
        let floor = array!(floor, 1)[0].clone();
        Ok(world_mut(exclusive(world, "world")?)?.add_floor(new_number(number)?, floor)?)
    })
}

/// Takes out a floor other than the world's own, and the links that end on it.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_remove_floor(
    world: Option<&mut taut_world>,
    number: i32,
) -> taut_status {
    call(|| remove(world_mut(handle!(world))?, number))
}

/// Runs `edit(user, floor)`, in which all calls for a world's obstacles and terrain work on that
/// floor. It must not keep or free `floor`, nor use `world`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_edit_floor(
    world: Option<&mut taut_world>,
    number: i32,
    edit: taut_world_edit_fn,
    user: *mut c_void,
) -> taut_status {
    call(|| edit_with(edit, user, edited(world_mut(handle!(world))?, number)?))
}

/// Makes a world of one floor alone, without links, for sight, contact and fields. That is cheap.
/// Free it before you edit the floor, or the edit has to copy what the two share. For a filtered
/// view of a floor, filter this copy: a view gives its other floors as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_floor(
    world: Option<&taut_world>,
    number: i32,
    floor: *mut *mut taut_world,
) -> taut_status {
    call(|| out_handle!(floor).give(copy(handle!(world), number)?))
}

/// The numbers of all floors, from the lowest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_floors(
    world: Option<&taut_world>,
    floors: *mut *mut i32,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(floors, count).give(numbers(handle!(world))))
}

/// The number of the world's own floor, which is 0 unless it was set or read from a scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_own_floor(
    world: Option<&taut_world>,
    number: *mut i32,
) -> taut_status {
    call(|| out!(number).set(handle!(world).floor_number()))
}

/// Sets that number, for a world that has no links or other floors yet.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_set_own_floor(
    world: Option<&mut taut_world>,
    number: i32,
) -> taut_status {
    call(|| renumber(world_mut(handle!(world))?, number))
}

/// As taut_world_add_floor(). The grids may differ in size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_add_floor(
    grid: *mut taut_grid,
    number: i32,
    floor: *const taut_grid,
) -> taut_status {
    call(|| {
        let floor = array!(floor, 1)[0].clone();
        Ok(exclusive(grid, "grid")?.add_floor(new_number(number)?, floor)?)
    })
}

/// As taut_world_remove_floor().
#[unsafe(no_mangle)]
pub extern "C" fn taut_grid_remove_floor(grid: Option<&mut taut_grid>, number: i32) -> taut_status {
    call(|| remove(handle!(grid), number))
}

/// As taut_world_edit_floor().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_edit_floor(
    grid: Option<&mut taut_grid>,
    number: i32,
    edit: taut_grid_edit_fn,
    user: *mut c_void,
) -> taut_status {
    call(|| edit_with(edit, user, edited(handle!(grid), number)?))
}

/// As taut_world_floor().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_floor(
    grid: Option<&taut_grid>,
    number: i32,
    floor: *mut *mut taut_grid,
) -> taut_status {
    call(|| out_handle!(floor).give(copy(handle!(grid), number)?))
}

/// As taut_world_floors().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_floors(
    grid: Option<&taut_grid>,
    floors: *mut *mut i32,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(floors, count).give(numbers(handle!(grid))))
}

/// As taut_world_own_floor().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_own_floor(
    grid: Option<&taut_grid>,
    number: *mut i32,
) -> taut_status {
    call(|| out!(number).set(handle!(grid).floor_number()))
}

/// As taut_world_set_own_floor().
#[unsafe(no_mangle)]
pub extern "C" fn taut_grid_set_own_floor(
    grid: Option<&mut taut_grid>,
    number: i32,
) -> taut_status {
    call(|| renumber(handle!(grid), number))
}
