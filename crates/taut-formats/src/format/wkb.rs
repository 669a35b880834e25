//! Well-known binary, in the forms of ISO and of PostGIS.

use taut::Point;
use taut_map::{FeatureGeometry, Positions};

use super::curve::{self, Curve};
use crate::error::{Result, fail};
use crate::limits;

/// PostGIS's flags in a type's code.
const HAS_Z: u32 = 1 << 31;
const HAS_M: u32 = 1 << 30;
const HAS_SRID: u32 = 1 << 29;
/// The fewest bytes that anything in a list takes: a ring's count.
const LEAST_BYTES: usize = 4;

/// The one geometry in some bytes, and its SRID.
pub(crate) fn read(bytes: &[u8]) -> Result<(FeatureGeometry, Option<u32>)> {
    let mut reader = Reader { rest: bytes, header: Header::default(), srid: None, vertices: 0 };
    let geometry = reader.geometry(1)?;
    if !reader.rest.is_empty() {
        fail!("the WKB has {} bytes after its end", reader.rest.len());
    }
    Ok((geometry, reader.srid))
}

/// As [`read`], from hexadecimal digits.
pub(crate) fn read_hex(word: &str) -> Result<(FeatureGeometry, Option<u32>)> {
    match hex::decode(digits(word)) {
        Ok(bytes) => read(&bytes),
        Err(error) => fail!("the WKB is not hexadecimal: {error}"),
    }
}

/// Whether a word starts as WKB does in hexadecimal. A row of cells, of 0 and 1, does not count.
pub(crate) fn starts_hex(word: &str) -> bool {
    /// The digits of an empty geometry.
    const SHORTEST: usize = 18;
    let (digits, mut start) = (digits(word), [0; SHORTEST / 2]);
    let is_hex =
        digits.get(..SHORTEST).is_some_and(|it| hex::decode_to_slice(it, &mut start).is_ok());
    let mut reader = Reader { rest: &start, header: Header::default(), srid: None, vertices: 0 };
    is_hex && reader.header().is_ok() && (digits != word || word.bytes().any(|digit| digit > b'1'))
}

/// Without the mark of PostgreSQL, which `COPY` escapes, or that of other databases.
fn digits(word: &str) -> &str {
    ["\\x", "\\\\x", "0x"].iter().find_map(|mark| word.strip_prefix(mark)).unwrap_or(word)
}

#[derive(Clone, Copy, Default)]
struct Header {
    is_big_endian: bool,
    /// Whether there are heights, and whether there are measures.
    axes: [bool; 2],
}

struct Reader<'a> {
    rest: &'a [u8],
    header: Header,
    srid: Option<u32>,
    vertices: usize,
}

impl Reader<'_> {
    /// Returns the type's code in two dimensions.
    fn header(&mut self) -> Result<u32> {
        let [order @ (0 | 1)] = self.bytes()? else { fail!("not WKB: it must start with 0 or 1") };
        self.header.is_big_endian = order == 0;
        let flagged = self.integer()?;
        let code = flagged & !(HAS_Z | HAS_M | HAS_SRID);
        let (thousands @ 0..=3, kind @ 1..=17) = (code / 1000, code % 1000) else {
            fail!("not WKB: there is no type {code}");
        };
        self.header.axes =
            [flagged & HAS_Z != 0 || thousands % 2 == 1, flagged & HAS_M != 0 || thousands >= 2];
        if flagged & HAS_SRID != 0 {
            self.srid = Some(self.integer()?);
        }
        Ok(kind)
    }

    fn geometry(&mut self, depth: usize) -> Result<FeatureGeometry> {
        limits::check_nesting(depth)?;
        let kind = self.header()?;
        let mut members = |suits: fn(&FeatureGeometry) -> bool| {
            let members = self.list(|reader| reader.geometry(depth + 1))?;
            if !members.iter().all(suits) {
                fail!("the WKB of type {kind} has a member of the wrong type");
            }
            Ok(members)
        };
        Ok(match kind {
            1 => {
                let mut point = self.positions(1)?;
                // WKB has no count for a point, so an empty one is NaN.
                point.points.retain(|point| !(point.x.is_nan() && point.y.is_nan()));
                FeatureGeometry::Point(point)
            }
            2 | 8 | 9 => FeatureGeometry::Line(self.curve(kind, depth)?.into_positions()?),
            3 | 17 => FeatureGeometry::Polygon(self.list(Self::line)?),
            4 => {
                FeatureGeometry::MultiPoint(members(|it| matches!(it, FeatureGeometry::Point(_)))?)
            }
            5 | 11 => {
                FeatureGeometry::MultiLine(members(|it| matches!(it, FeatureGeometry::Line(_)))?)
            }
            6 | 12 => curve::surfaces(members(|it| {
                matches!(it, FeatureGeometry::Polygon(_) | FeatureGeometry::Circle { .. })
            })?),
            7 => FeatureGeometry::Collection(members(|_| true)?),
            10 => curve::surface(self.curves(depth)?)?,
            _ => fail!("WKB of type {kind}, a surface in 3D, is not read; convert it to polygons"),
        })
    }

    fn curve(&mut self, kind: u32, depth: usize) -> Result<Curve> {
        limits::check_nesting(depth)?;
        match kind {
            2 => self.line().map(Curve::Straight),
            8 => self.line().map(Curve::Arcs),
            9 => Curve::joined(self.curves(depth)?),
            _ => fail!("the WKB has type {kind} where a curve belongs"),
        }
    }

    fn curves(&mut self, depth: usize) -> Result<Vec<Curve>> {
        self.list(|reader| reader.header().and_then(|kind| reader.curve(kind, depth + 1)))
    }

    fn line(&mut self) -> Result<Positions> {
        self.count().and_then(|count| self.positions(count))
    }

    fn positions(&mut self, count: usize) -> Result<Positions> {
        self.spend(count)?;
        let mut list = Positions::from(Vec::with_capacity(count));
        for _ in 0..count {
            let point = Point::new(self.number()?, self.number()?);
            let [height, measure] =
                self.header.axes.map(|is_there| is_there.then(|| self.number()));
            list.push(point, [height.transpose()?, measure.transpose()?]);
        }
        Ok(list)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.count()?;
        // Even an empty member takes memory.
        self.spend(count)?;
        (0..count).map(|_| item(self)).collect()
    }

    fn spend(&mut self, vertices: usize) -> Result<()> {
        self.vertices += vertices;
        limits::check_vertices(self.vertices)
    }

    fn count(&mut self) -> Result<usize> {
        let count = self.integer()? as usize;
        if count > self.rest.len() / LEAST_BYTES {
            fail!("the WKB is cut short: it has no room for its {count} items");
        }
        Ok(count)
    }

    fn integer(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn number(&mut self) -> Result<f64> {
        self.bytes().map(f64::from_le_bytes)
    }

    /// The least significant first.
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((&(mut bytes), rest)) = self.rest.split_first_chunk::<N>() else {
            fail!("the WKB is cut short");
        };
        self.rest = rest;
        if self.header.is_big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }
}
