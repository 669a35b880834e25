//! From `[x, y]`, `{x, y}` and flat arrays to points.

use taut::{Bounds, Location, Obstacle, Point, Position};

use crate::{Failure, Input, Options, Parse, Result};

impl Parse for Location {
    const WIDTH: usize = 2;

    fn parse(input: &Input) -> Result<Self> {
        match *input {
            Input::Numbers { values: &[x, y], is_f32: true } => {
                Ok(Position::from_f32([x, y]).into())
            }
            Input::Numbers { values: &[x, y], .. } => Ok([x, y].into()),
            Input::Bytes(&[x, y]) => Ok([f64::from(x), f64::from(y)].into()),
            Input::Point(point, None) => Ok(point.into()),
            Input::Point(point, Some(floor)) => {
                let floor = i32::parse(&Input::Number(floor)).map_err(|it| it.at(&"floor"))?;
                Ok(Self::new(point, floor))
            }
            _ => Err(input.is_not("a point, as [x, y] or {x, y} of numbers")),
        }
    }
}

/// For calls that know only one plane. Points in results name floor 0, and must pass.
impl Parse for Position {
    const WIDTH: usize = 2;

    fn parse(input: &Input) -> Result<Self> {
        let location = Location::parse(input)?;
        match location.floor() {
            None | Some(0) => Ok(location.position()),
            Some(floor) => Err(Failure::invalid(format!(
                "this call takes no floor; give [x, y] to map.floor({floor})"
            ))),
        }
    }
}

impl Parse for Point {
    const WIDTH: usize = 2;

    fn parse(input: &Input) -> Result<Self> {
        Position::parse(input).map(Position::point)
    }
}

impl Parse for Bounds {
    fn parse(input: &Input) -> Result<Self> {
        if !matches!(input, Input::Object(_)) {
            return Err(input.is_not("a rectangle, as { min, max }"));
        }
        Options::read(input, |it| Ok(Self { min: it.require("min")?, max: it.require("max")? }))
    }
}

/// The points of an outline.
pub struct Vertices {
    pub points: Vec<Point>,
    pub is_f32: bool,
}

impl Vertices {
    /// The obstacle that `build` makes of them, which knows whether they were `f32`s.
    pub fn into_obstacle(
        self,
        build: impl FnOnce(Vec<Point>) -> Result<Obstacle, taut::Error>,
    ) -> Result<Obstacle> {
        let obstacle = build(self.points)?;
        Ok(if self.is_f32 { obstacle.of_f32() } else { obstacle })
    }
}

impl Parse for Vertices {
    fn parse(input: &Input) -> Result<Self> {
        Ok(Self { points: Vec::parse(input)?, is_f32: input.is_f32() })
    }
}
