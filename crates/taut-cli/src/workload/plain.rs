//! Builds a map afresh, so that no index or cache of the original serves the copy.

use anyhow::{Result, bail};
use taut::grid::Grid;
use taut::{Obstacle, Shape, Tags, Terrain, World};
use taut_formats::Map;

/// A map's content with no index.
pub enum Plain {
    Shapes {
        obstacles: Vec<Obstacle>,
        boundary: Vec<Obstacle>,
        /// Of each obstacle that is tagged or off: its place, its tags and whether it is on.
        states: Vec<(usize, Tags, bool)>,
        terrain: Vec<Terrain>,
    },
    Blocked([usize; 2], Vec<bool>),
    Costs([usize; 2], Vec<f64>),
}

impl Plain {
    pub fn of(map: &Map) -> Result<Self> {
        let Some(grid) = map.grid() else {
            let worlds = || map.world().into_iter();
            let obstacles = worlds().flat_map(|world| world.ids().map(|id| world.placed(id)));
            let boundary = worlds().flat_map(World::boundary).cloned().collect();
            let state =
                |(place, id)| Some((place, map.tags(id).ok()?.clone(), map.is_enabled(id).ok()?));
            let states = worlds().flat_map(World::ids).enumerate().filter_map(state);
            let states = states.filter(|(_, tags, is_on)| !(tags.is_empty() && *is_on)).collect();
            let terrain =
                worlds().flat_map(|world| world.terrain_ids().map(|id| world.placed_terrain(id)));
            return Ok(Self::Shapes {
                obstacles: obstacles.collect::<Result<_, _>>()?,
                boundary,
                states,
                terrain: terrain.collect::<Result<_, _>>()?,
            });
        };
        let size = [grid.width(), grid.height()];
        let cells = (0..size[0] * size[1]).map(|at| (at % size[0], at / size[0]));
        let cost =
            |cell| grid.cost(cell).ok().filter(|_| grid.is_free(cell)).unwrap_or(f64::INFINITY);
        Ok(match grid.has_costs() {
            true => Self::Costs(size, cells.map(cost).collect()),
            false => Self::Blocked(size, cells.map(|cell| !grid.is_free(cell)).collect()),
        })
    }

    /// Builds a map with the other floors and the links of another.
    pub fn build(&self, like: &Map) -> Result<Map> {
        let mut map = self.build_floor(like)?.with_floor_number(like.floor_number())?;
        for (number, floor) in like.floors().filter(|(number, _)| *number != like.floor_number()) {
            map.add_floor(number, Self::of(floor)?.build_floor(floor)?)?;
        }
        like.links().try_for_each(|(_, link)| map.add_link(link.clone()).map(drop))?;
        Ok(map)
    }

    /// Builds a floor with the scale, the water, the tags of cells and the precision of another.
    fn build_floor(&self, like: &Map) -> Result<Map> {
        let mut grid = match self {
            Self::Shapes { obstacles, boundary, states, terrain } => {
                let anew = |shapes: &[Obstacle]| {
                    shapes.iter().map(from_vertices).collect::<Result<Vec<_>>>()
                };
                let mut world = World::new();
                like.world()
                    .into_iter()
                    .try_for_each(|like| world.set_precision(like.precision()))?;
                world.set_boundary(anew(boundary)?)?;
                let ids = world.insert_all(anew(obstacles)?);
                for &(place, ref tags, is_enabled) in states {
                    world.set_tags(ids[place], tags.clone())?;
                    world.set_enabled(ids[place], is_enabled)?;
                }
                world.insert_all_terrain(terrain.iter().cloned());
                return Ok(world.into());
            }
            Self::Blocked([width, height], blocked) => {
                Grid::from_blocked(*width, *height, blocked)?
            }
            Self::Costs([width, height], costs) => Grid::from_costs(*width, *height, costs)?,
        };
        for (tags, runs) in like.grid().iter().flat_map(|like| like.tagged_runs()) {
            grid.set_run_tags(&runs, &tags)?;
        }
        for (cell, direction) in like.grid().into_iter().flat_map(Grid::one_way_cells) {
            grid.set_one_way(cell, direction)?;
        }
        let mut map = match like.scale() {
            Some(scale) => Map::scaled(grid, scale),
            None => grid.into(),
        };
        if like.has_water() {
            map.mark_water(|x, y| like.is_water([x, y]))?;
        }
        Ok(map)
    }
}

/// A copy that owes nothing to the original but its vertex lists.
fn from_vertices(obstacle: &Obstacle) -> Result<Obstacle> {
    Ok(match obstacle.shape() {
        Shape::Polygon(rings) => Obstacle::from_rings(rings)?,
        Shape::Wall(points) => Obstacle::wall(points)?,
        Shape::Circle { center, radius } => Obstacle::circle(center, radius)?,
        _ => bail!("this kind of obstacle cannot be rebuilt"),
    })
}
