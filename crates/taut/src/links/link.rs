use std::fmt;

use crate::{Error, Id, Point, Tags};

/// Far more than any walk costs, and so little that no sum of costs overflows.
const MAX_COST: f64 = 1e100;

/// A way between two points, whatever lies between them: a jump, a ladder, a lift or a teleporter.
///
/// By default it works both ways, costs the distance between its ends, and lies on floor 0.
///
/// ```
/// use taut::Link;
///
/// let drop = Link::new([4.0, 0.0], [4.0, 3.0]).one_way(true);
/// let lift = Link::new([1.0, 1.0], [1.0, 1.0]).between_floors(0, 2).with_cost(8.0).with_tags("lift");
/// assert_eq!((drop.cost(), lift.cost()), (None, Some(8.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    ends: [Point; 2],
    floors: [i32; 2],
    cost: Option<f64>,
    one_way: bool,
    tags: Tags,
}

/// Names a link in the map that it was added to, and in clones and stored copies of that map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(u64);

impl Link {
    /// A link between two points.
    pub fn new(start: impl Into<Point>, end: impl Into<Point>) -> Self {
        let ends = [start.into(), end.into()];
        Self { ends, floors: [0; 2], cost: None, one_way: false, tags: Tags::new() }
    }

    /// Puts its start and its end on floors.
    #[must_use]
    pub fn between_floors(self, start: i32, end: i32) -> Self {
        Self { floors: [start, end], ..self }
    }

    /// Sets what it costs to take, which must be from 0 to 1e100.
    #[must_use]
    pub fn with_cost(self, cost: f64) -> Self {
        // Adding 0 turns -0 into 0.
        Self { cost: Some(cost + 0.0), ..self }
    }

    /// Lets it be taken only from its start to its end.
    #[must_use]
    pub fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Sets the tags by which a [`Filter`](crate::Filter) can ignore it.
    #[must_use]
    pub fn with_tags(self, tags: impl Into<Tags>) -> Self {
        Self { tags: tags.into(), ..self }
    }

    /// Its start and its end.
    pub fn ends(&self) -> [Point; 2] {
        self.ends
    }

    /// The floors of its start and its end.
    pub fn floors(&self) -> [i32; 2] {
        self.floors
    }

    /// The cost that it was given, if any.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// Whether it can be taken only from its start to its end.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// Its tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// What it costs if its ends are this far apart. Fails if any of its numbers is out of range.
    pub fn checked_cost(&self, distance: f64) -> Result<f64, Error> {
        self.ends[0].checked("the link's start")?;
        self.ends[1].checked("the link's end")?;
        match self.cost.unwrap_or(distance) {
            cost if (0.0..=MAX_COST).contains(&cost) => Ok(cost),
            cost => Err(Error::invalid(format!(
                "the link's cost is {cost:?}, but it must be from 0 to {MAX_COST:e}"
            ))),
        }
    }
}

impl LinkId {
    /// The id as a number. It is never 0, and it is below 2⁵³, so an `f64` holds it.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) made a number of.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl Id for LinkId {
    fn to_bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for LinkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "link {}", self.0)
    }
}
