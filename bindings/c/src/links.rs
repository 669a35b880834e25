//! Links, and a grid's one-way cells.

use std::ffi::c_char;

use taut::{Link, LinkId};
use taut_map::{Map, Map as taut_grid, Map as taut_world};

use crate::contents::{cells, cells_mut, world_mut};
use crate::memory::Out;
use crate::status::{Result, call, invalid, taut_status};
use crate::tags::read_tags;
use crate::values::{taut_cell, taut_id, taut_point};

/// A way between two points, whatever lies between them: a jump, a ladder, a lift or a teleporter.
/// With all but its ends 0, it lies on floor 0, works both ways and costs their distance.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct taut_link {
    pub start: taut_point,
    pub end: taut_point,
    pub start_floor: i32,
    pub end_floor: i32,
    /// Unless 0, it can be taken only from its start to its end.
    pub one_way: u32,
    /// Unless 0, it costs `cost`, which is from 0 to 1e100.
    pub has_cost: u32,
    pub cost: f64,
}

impl taut_link {
    fn given(self) -> Result<Link> {
        let link = Link::new(self.start, self.end)
            .between_floors(self.start_floor, self.end_floor)
            .one_way(self.one_way != 0);
        match (self.has_cost, self.cost) {
            (0, 0.0) => Ok(link),
            (0, _) => Err(invalid("the link has a `cost`, but its `has_cost` is 0")),
            (_, cost) => Ok(link.with_cost(cost)),
        }
    }
}

impl From<&Link> for taut_link {
    fn from(link: &Link) -> Self {
        let ([start, end], [start_floor, end_floor]) = (link.ends().map(Into::into), link.floors());
        let (one_way, has_cost) = (link.is_one_way().into(), link.cost().is_some().into());
        let cost = link.cost().unwrap_or(0.0);
        Self { start, end, start_floor, end_floor, one_way, has_cost, cost }
    }
}

unsafe fn add(
    map: &mut Map,
    link: *const taut_link,
    (tags, count): (*const *const c_char, usize),
    id: *mut taut_id,
) -> Result {
    let link = array!(link, 1)[0].given()?.with_tags(read_tags(tags, count)?);
    Out::optional(id, 1, "id")?.set(map.add_link(link)?.to_bits())
}

fn all_ids(map: &Map) -> impl Iterator<Item = taut_id> {
    map.links().map(|(id, _)| id.to_bits())
}

fn blocked_ids(map: &Map) -> Result<Vec<taut_id>> {
    let mut ids = Vec::from_iter(map.blocked_link_ends()?.into_iter().map(|(id, _)| id.to_bits()));
    ids.dedup();
    Ok(ids)
}

/// Adds a link, which the next query may take unless it ignores the link's id or one of its tags.
/// An agent that does not fit at an end passes it over. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_add_link(
    world: Option<&mut taut_world>,
    link: *const taut_link,
    tags: *const *const c_char,
    tag_count: usize,
    id: *mut taut_id,
) -> taut_status {
    call(|| add(world_mut(handle!(world))?, link, (tags, tag_count), id))
}

/// Takes a link out. Its id is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_remove_link(
    world: Option<&mut taut_world>,
    id: taut_id,
) -> taut_status {
    call(|| Ok(world_mut(handle!(world))?.remove_link(LinkId::from_bits(id)).map(drop)?))
}

/// The ids of the links on all floors, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_link_ids(
    world: Option<&taut_world>,
    ids: *mut *mut taut_id,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(ids, count).give(all_ids(handle!(world))))
}

/// The ids of the links that no agent can take, since an end is blocked for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_blocked_link_ids(
    world: Option<&taut_world>,
    ids: *mut *mut taut_id,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(ids, count).give(blocked_ids(handle!(world))?))
}

/// A link as it was added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_link(
    world: Option<&taut_world>,
    id: taut_id,
    link: *mut taut_link,
) -> taut_status {
    call(|| out!(link).set(handle!(world).link(LinkId::from_bits(id))?))
}

/// A link's tags, given as by taut_world_tags().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_link_tags(
    world: Option<&taut_world>,
    id: taut_id,
    tags: *mut *mut *const c_char,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(tags, count)
            .give_strings(handle!(world).link(LinkId::from_bits(id))?.tags().iter())
    })
}

/// As taut_world_add_link(). Steps use the cells that hold its ends, and paths at any angle the
/// very points, so for those give the cells' centres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_add_link(
    grid: Option<&mut taut_grid>,
    link: *const taut_link,
    tags: *const *const c_char,
    tag_count: usize,
    id: *mut taut_id,
) -> taut_status {
    call(|| add(handle!(grid), link, (tags, tag_count), id))
}

/// As taut_world_remove_link().
#[unsafe(no_mangle)]
pub extern "C" fn taut_grid_remove_link(grid: Option<&mut taut_grid>, id: taut_id) -> taut_status {
    call(|| Ok(handle!(grid).remove_link(LinkId::from_bits(id)).map(drop)?))
}

/// As taut_world_link_ids().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_link_ids(
    grid: Option<&taut_grid>,
    ids: *mut *mut taut_id,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(ids, count).give(all_ids(handle!(grid))))
}

/// As taut_world_blocked_link_ids().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_blocked_link_ids(
    grid: Option<&taut_grid>,
    ids: *mut *mut taut_id,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(ids, count).give(blocked_ids(handle!(grid))?))
}

/// As taut_world_link().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_link(
    grid: Option<&taut_grid>,
    id: taut_id,
    link: *mut taut_link,
) -> taut_status {
    call(|| out!(link).set(handle!(grid).link(LinkId::from_bits(id))?))
}

/// As taut_world_link_tags().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_link_tags(
    grid: Option<&taut_grid>,
    id: taut_id,
    tags: *mut *mut *const c_char,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(tags, count)
            .give_strings(handle!(grid).link(LinkId::from_bits(id))?.tags().iter())
    })
}

/// Lets no step into or out of the rectangle between two cells go against a direction, whose x
/// and y are -1, 0 or 1. With both 0 the cells are plain again.
#[unsafe(no_mangle)]
pub extern "C" fn taut_grid_set_rect_one_way(
    grid: Option<&mut taut_grid>,
    corner: taut_cell,
    opposite: taut_cell,
    direction: taut_cell,
) -> taut_status {
    let direction = [direction.x, direction.y];
    call(|| Ok(cells_mut(handle!(grid))?.set_rect_one_way(corner, opposite, direction)?))
}

/// A cell's direction, which is 0 unless the cell is one-way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_one_way(
    grid: Option<&taut_grid>,
    cell: taut_cell,
    direction: *mut taut_cell,
) -> taut_status {
    call(|| {
        let [x, y] = cells(handle!(grid))?.one_way(cell)?;
        out!(direction).set(taut_cell { x, y })
    })
}
