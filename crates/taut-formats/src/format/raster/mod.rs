//! The rasters of GIS programs: a number for each cell, placed by a header.

pub(crate) mod ascii;
#[cfg(feature = "geotiff")]
pub(crate) mod geotiff;

use taut::{Point, Pose};
use taut_map::{Crs, Frame, Map, Scale, Units};

use crate::cell_values::CellValues;
use crate::cells;
use crate::error::{Result, counted, fail};
use crate::options::Options;

/// Cells count as square if making them so moves none by more than this share of its side.
const MOST_DRIFT: f64 = 1e-3;

/// Where the cells of a raster lie.
struct Placement {
    width: usize,
    height: usize,
    /// The outer corner of the first cell.
    corner: Point,
    /// The offsets to the next column, and to the next row.
    across: Point,
    down: Point,
    crs: Option<Crs>,
}

impl Placement {
    /// Whether it is in the range of longitude and latitude, and a speck far out in it.
    fn looks_like_degrees(&self) -> bool {
        let Point { x, y } = self.corner;
        let side = self.across.distance([0.0, 0.0]);
        x.abs() <= 180.0 && y.abs() <= 90.0 && x.abs().max(y.abs()) > 3.0 && side < 0.01
    }

    /// A grid has one size of cell, so its coordinates must be lengths on the ground.
    fn check_planar(&self) -> Result<()> {
        let units = match self.crs.as_ref().map(Crs::units).transpose()? {
            Some(Units::Planar) => return Ok(()),
            None if !self.looks_like_degrees() => return Ok(()),
            Some(Units::WebMercator) => "Web Mercator",
            _ => "degrees",
        };
        fail!(
            "the raster is in {units}, so its cells differ in size on the ground; project it to \
             a local CRS, for example with gdalwarp -t_srs"
        )
    }

    /// The map of some values, row after row, with NaN where there is no data.
    fn map(&self, values: impl Iterator<Item = Result<f64>>, options: &Options) -> Result<Map> {
        let Self { width, height, corner, across, down, .. } = *self;
        self.check_planar()?;
        let (side, left) = (across.distance([0.0, 0.0]), Point::new(-across.y, across.x));
        // A grid's rows run to the left of its columns, and most rasters' to the right.
        let is_flipped = down.distance(left) > down.distance(left * -1.0);
        let up = if is_flipped { down * -1.0 } else { down };
        if up.distance(left) * height as f64 > MOST_DRIFT * side {
            fail!(
                "the cells are {side} by {}, and not squares; resample the raster, for example \
                 with gdalwarp -tr {side} {side}",
                down.distance([0.0, 0.0])
            );
        }
        let origin = if is_flipped { corner + down * height as f64 } else { corner };
        let scale = Scale::new(side, Pose::new(origin, libm::atan2(across.y, across.x)))?;

        let (mut cells, mut missing) = (CellValues::new(options)?, 0);
        for (index, value) in values.enumerate() {
            missing += usize::from(value.as_ref().is_ok_and(|value| value.is_nan()));
            value.and_then(|value| cells.push(value)).map_err(|error| {
                error.at(format_args!("row {}, column {}", index / width + 1, index % width + 1))
            })?;
        }
        let grid = cells.into_grid(width, height)?;
        let mut map = Map::scaled(if is_flipped { cells::flipped(&grid)? } else { grid }, scale);
        map.set_frame(Frame::new(self.crs.clone(), Units::Planar))?;
        if missing > 0 {
            map.note(format!("blocked {} with no data", counted(missing, "cell")));
        }
        Ok(map)
    }
}
