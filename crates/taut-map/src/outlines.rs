//! The outlines of a grid that has a scale, as a world in the map's units.

use std::collections::HashMap;

use taut::grid::Grid;
use taut::{Obstacle, ObstacleId, Point, Shape, Terrain, TerrainId, World};

use crate::error::{Error, Result};
use crate::hex_outlines::HexRuns;
use crate::scale::Scale;

/// The outlines in cells, which the library keeps up to date, and their copies in a scaled world.
#[derive(Clone, Debug)]
pub(crate) struct ScaledOutlines {
    pub scale: Scale,
    in_cells: World,
    hexagons: Option<HexRuns>,
    /// For each obstacle of `in_cells`, its copy.
    copies: HashMap<ObstacleId, ObstacleId>,
    terrain: HashMap<TerrainId, TerrainId>,
}

impl ScaledOutlines {
    /// Traces a grid into a new world.
    pub fn trace(grid: &Grid, scale: Scale, with_costs: bool) -> Result<(Self, World)> {
        let (mut in_cells, mut hexagons) =
            (World::new(), scale.hexagons().map(|_| HexRuns::default()));
        match &mut hexagons {
            Some(runs) => runs.update(grid, scale, &mut in_cells, || false)?,
            None if with_costs => in_cells = grid.to_world()?,
            None => in_cells = grid.to_world_without_costs()?,
        }
        let mut outlines =
            Self { scale, in_cells, hexagons, copies: HashMap::new(), terrain: HashMap::new() };
        let mut world = World::new();
        outlines.copy_boundary(&mut world)?;
        outlines.copy_new_obstacles(&mut world)?;
        outlines.copy_terrain(&mut world)?;
        Ok((outlines, world))
    }

    /// Makes the copies in a world from [`trace`](Self::trace) follow the grid as it now stands.
    pub fn update(&mut self, grid: &Grid, world: &mut World) -> Result<()> {
        let (before, boundary) = (Vec::from_iter(self.in_cells.ids()), self.in_cells.boundary());
        let (boundary, revision) = (boundary.to_vec(), self.in_cells.revision());
        match &mut self.hexagons {
            Some(runs) => runs.update(grid, self.scale, &mut self.in_cells, || false)?,
            None => grid.update_world(&mut self.in_cells)?,
        }
        if boundary != self.in_cells.boundary() {
            self.copy_boundary(world)?;
        }
        let gone = before.into_iter().filter(|id| !self.in_cells.contains(*id));
        for copy in gone.filter_map(|id| self.copies.remove(&id)) {
            // The world's owner may have removed it already.
            _ = world.remove(copy);
        }
        if self.copies.len() < self.in_cells.len() {
            self.copy_new_obstacles(world)?;
        }
        if revision != self.in_cells.revision() {
            self.copy_terrain(world)?;
        }
        Ok(())
    }

    fn copy_terrain(&mut self, world: &mut World) -> Result<()> {
        for (_, copy) in self.terrain.extract_if(|id, _| self.in_cells.terrain(*id).is_err()) {
            _ = world.remove_terrain(copy);
        }
        let new = self.in_cells.terrain_ids().filter(|id| !self.terrain.contains_key(id));
        let new = Vec::from_iter(new);
        let scaled = |id: &TerrainId| {
            let terrain = self.in_cells.terrain(*id)?;
            Ok(Terrain::new(self.scaled(terrain.polygon())?, terrain.cost())?)
        };
        let copies = world.insert_base_terrain(new.iter().map(scaled).collect::<Result<Vec<_>>>()?);
        self.terrain.extend(new.into_iter().zip(copies));
        Ok(())
    }

    fn copy_boundary(&self, world: &mut World) -> Result<()> {
        let polygons = self.in_cells.boundary().iter().map(|polygon| self.scaled(polygon));
        Ok(world.set_boundary(polygons.collect::<Result<Vec<_>>>()?)?)
    }

    fn copy_new_obstacles(&mut self, world: &mut World) -> Result<()> {
        let new = Vec::from_iter(self.in_cells.ids().filter(|id| !self.copies.contains_key(id)));
        let shapes = new.iter().map(|id| self.scaled(self.in_cells.obstacle(*id)?));
        let copies = world.insert_all(shapes.collect::<Result<Vec<_>>>()?);
        self.copies.extend(new.into_iter().zip(copies));
        Ok(())
    }

    fn scaled(&self, outline: &Obstacle) -> Result<Obstacle> {
        let to_map = |ring: &[Point]| Vec::from_iter(ring.iter().map(|at| self.scale.to_map(at)));
        Ok(match outline.shape() {
            Shape::Polygon(rings) => Obstacle::from_rings(rings.map(to_map))?,
            _ => Err(Error::WrongKind("a grid's outlines must be polygons"))?,
        })
    }
}
