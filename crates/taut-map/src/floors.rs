//! A map's floors. The map is one of them itself, and holds the others.

use std::sync::Arc;

use taut::{Location, Position, Precision};

use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::map::{Building, Map};

const IS_A_FLOOR: Error = Error::WrongKind(
    "this is one floor of another map; links and floors belong to that map as a whole",
);

impl Map {
    /// The number of the floor that the map's own shapes or cells are on. It is 0 unless it was
    /// set, and it is the floor of any end that names none.
    pub fn floor_number(&self) -> i32 {
        self.building.own_floor
    }

    /// Sets the [`floor_number`](Self::floor_number) of a map that has no links or other floors yet.
    pub fn with_floor_number(mut self, number: i32) -> Result<Self> {
        if number != self.floor_number() {
            if self.has_floors() || self.has_links() {
                return Err(Error::WrongKind("number the floor before adding links or floors"));
            }
            self.edited_building()?.own_floor = number;
        }
        Ok(self)
    }

    /// Whether it has more than one floor.
    pub fn has_floors(&self) -> bool {
        !self.building.floors.is_empty()
    }

    /// Each floor after its number, from the lowest. One of them is this very map.
    pub fn floors(&self) -> impl Iterator<Item = (i32, &Self)> {
        let others = self.building.floors.iter().map(|(number, floor)| (*number, &**floor));
        let own = self.floor_number();
        let below = others.clone().filter(move |(number, _)| *number < own);
        below.chain([(own, self)]).chain(others.filter(move |(number, _)| *number > own))
    }

    /// A floor, for its shapes or cells and for questions about one plane, such as sight.
    pub fn floor(&self, number: i32) -> Result<&Self> {
        if number == self.floor_number() {
            return Ok(self);
        }
        self.building.floors.get(&number).map(Arc::as_ref).ok_or_else(|| self.no_floor(number))
    }

    /// A [`floor`](Self::floor) to edit.
    pub fn floor_mut(&mut self, number: i32) -> Result<&mut Self> {
        if number == self.floor_number() {
            return Ok(self);
        }
        self.floor(number)?;
        let floor = self.edited_building()?.floors.get_mut(&number);
        floor.map(Arc::make_mut).ok_or(IS_A_FLOOR)
    }

    /// Adds a floor: a plane of its own, which only [links](Self::add_link) join to the others.
    ///
    /// All floors are worlds or all are grids, and their coordinates mean the same. Grids may differ
    /// in size and scale. A world with no shapes takes on this map's frame and precision.
    ///
    /// ```
    /// use taut::{Link, Location, World};
    /// use taut_map::{Map, Query};
    ///
    /// let mut house = Map::from(World::new());
    /// house.add_floor(1, World::new())?;
    /// house.add_link(Link::new([3.0, 0.0], [3.0, 0.0]).between_floors(0, 1).with_cost(5.0))?;
    /// let route = house.find(&Query::new([0.0, 0.0], Location::new([3.0, 4.0], 1)))?;
    /// assert_eq!((route.length(), route.cost()), (7.0, 12.0));
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    pub fn add_floor(&mut self, number: i32, floor: impl Into<Self>) -> Result<()> {
        let mut floor = floor.into();
        if self.world().is_some() && floor.has_no_shapes() && *floor.frame() == Frame::default() {
            floor.set_frame(self.frame().clone())?;
            if floor.precision() == Precision::Auto {
                floor.set_precision(self.precision())?;
            }
        }
        let kind =
            |map: &Self| (map.grid().is_some(), map.scale().map(|it| it.hexagons().is_some()));
        let fault = if self.floor(number).is_ok() {
            "the map already has a floor with that number"
        } else if floor.has_floors() || floor.has_links() {
            "a floor cannot have links or floors of its own; add those to the map as a whole"
        } else if kind(self) != kind(&floor) {
            "all floors must be worlds, or grids with the same kind of cells and of scale"
        } else if (self.frame().units(), self.crs()) != (floor.frame().units(), floor.crs()) {
            "all floors must have the same units and coordinate reference system"
        } else {
            floor.building = Building { own_floor: number, is_part: true, ..Building::default() };
            self.edited_building()?.floors.insert(number, Arc::new(floor));
            return Ok(());
        };
        Err(Error::WrongKind(fault))
    }

    /// Takes out a floor other than the map's own, and the links that end on it.
    pub fn remove_floor(&mut self, number: i32) -> Result<()> {
        if number == self.floor_number() {
            return Err(Error::WrongKind("a map's own floor cannot be removed"));
        }
        self.floor(number)?;
        let building = self.edited_building()?;
        building.floors.remove(&number);
        building.links.retain(|link| !link.floors().contains(&number));
        let Self { building, features, .. } = self;
        Arc::make_mut(features).links.retain(|id, _| building.links.get(*id).is_some());
        Ok(())
    }

    /// A copy of one floor as a map of its own, with no links, and with the number 0.
    pub fn only_floor(&self, number: i32) -> Result<Self> {
        let mut copy = self.floor(number)?.clone();
        copy.building = Building::default();
        copy.link_caches.clear();
        Arc::make_mut(&mut copy.features).links.clear();
        Ok(copy)
    }

    /// Gives a map that was made of this one's own floor the same links, and makes its other floors.
    pub(crate) fn carry_building(
        &self,
        to: &mut Self,
        make: impl Fn(&Self) -> Result<Self>,
    ) -> Result<()> {
        let mut floors = self.building.floors.clone();
        for (number, floor) in &mut floors {
            let building = Building { own_floor: *number, is_part: true, ..Building::default() };
            let mut made = make(floor)?;
            made.building = building;
            *floor = Arc::new(made);
        }
        let edition = self.building.edition.map(|_| Edition::new());
        to.building = Building { floors, edition, is_part: false, ..self.building.clone() };
        if !self.features.links.is_empty() {
            Arc::make_mut(&mut to.features).links.clone_from(&self.features.links);
        }
        Ok(())
    }

    /// A location's floor, which must exist, and its position.
    pub(crate) fn resolve(&self, location: Location) -> Result<(i32, Position)> {
        let floor = location.floor().unwrap_or(self.floor_number());
        self.floor(floor).map(|_| (floor, location.position()))
    }

    pub(crate) fn edited_building(&mut self) -> Result<&mut Building> {
        if self.building.is_part {
            return Err(IS_A_FLOOR);
        }
        self.building.edition = Some(Edition::new());
        Ok(&mut self.building)
    }

    fn no_floor(&self, floor: i32) -> Error {
        Error::NoFloor { floor, floors: self.floors().map(|(number, _)| number).collect() }
    }
}
