//! The floors of a map.

use pyo3::prelude::*;

use crate::error::Result;
use crate::map::{Map, World};

#[pymethods]
impl Map {
    /// The numbers of its floors, from the lowest.
    #[getter]
    fn floors(&self) -> Result<Vec<i32>> {
        self.look(|map| Ok(map.floors().map(|(number, _)| number).collect()))
    }

    /// The floor that the map's own shapes or cells are on, as is any point that names no other.
    #[getter]
    fn floor_number(&self) -> Result<i32> {
        self.look(|map| Ok(map.floor_number()))
    }

    /// One floor without the links, to edit or to ask. It is no copy: edits show in both.
    fn floor<'py>(slf: &Bound<'py, Self>, number: i32) -> Result<Bound<'py, Self>> {
        let is_planar = slf.cast::<World>().is_ok_and(|world| world.get().is_planar);
        slf.get().view_of_floor(number)?.into_subclass(slf.py(), is_planar)
    }

    /// Adds a copy of a map as a floor, or else an empty world, and returns that `floor`.
    ///
    /// Only links join it to the others. All floors are worlds, or all are grids.
    #[pyo3(signature = (number, map=None))]
    fn add_floor<'py>(
        slf: &Bound<'py, Self>,
        number: i32,
        map: Option<&Self>,
    ) -> Result<Bound<'py, Self>> {
        let floor = match map {
            Some(map) => taut_map::Map::clone(&*map.snapshot()?),
            None => taut::World::new().into(),
        };
        slf.get().edit_whole(|map| Ok(map.add_floor(number, floor)?))?;
        Self::floor(slf, number)
    }

    /// Takes out a floor other than the map's own, and the links that end on it.
    fn remove_floor(&self, number: i32) -> Result<()> {
        self.edit_whole(|map| Ok(map.remove_floor(number)?))
    }
}
