use taut::{LinkId, Point};

/// A straight line, an arc or a link, in a map's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Where it starts.
    pub start: Point,
    /// Where it ends.
    pub end: Point,
    /// Its exact length. That of a link is 0.
    pub length: f64,
    /// Its curve, unless it is straight.
    pub arc: Option<Arc>,
    /// The floor that it starts on, if it is part of a route.
    pub floor: i32,
    /// The link that it is, if it is one.
    pub link: Option<Crossing>,
}

/// A link as a route takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The link.
    pub id: LinkId,
    /// What it costs.
    pub cost: f64,
    /// The floor that it leads to.
    pub to_floor: i32,
}

/// The curve of a [`Piece`]. Angles are in radians, from the x axis towards the y axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Arc {
    /// The centre of its circle.
    pub center: Point,
    /// The radius of its circle.
    pub radius: f64,
    /// The direction from the centre to the start, from -π to π.
    pub start_angle: f64,
    /// The angle that it turns through, with its sign.
    pub sweep: f64,
}
