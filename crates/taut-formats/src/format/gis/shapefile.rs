//! Shapefiles: a `.shp` of shapes, with its attributes, index and CRS in files beside it.

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::path::Path;

use shapefile::record::polygon::GenericPolygon;
use shapefile::record::traits::HasXY;
use shapefile::{NO_DATA, PointM, PointZ, Shape, ShapeReader};
use taut::Point;
use taut_map::{Crs, Feature, FeatureGeometry, Map, Positions};
use zip::ZipArchive;

use super::attributes::Attributes;
use super::{layers, rings};
use crate::error::{Error, Result, fail, quoted};
use crate::shapes::Shapes;
use crate::source::Source;
use crate::{files, limits, text};

/// The file of the same name with an extension, if there is one.
type Sidecars<'a, 'b> = &'a mut dyn FnMut(&str) -> Result<Option<Cow<'b, [u8]>>>;

pub(crate) fn read(bytes: &[u8], source: &Source) -> Result<Map> {
    let mut shapes = Shapes::of(source.options);
    let mut sidecar = |extension: &str| {
        let find =
            |extension: &str| source.optional_companion(&source.name.with_extension(extension));
        find(extension)?.map_or_else(|| find(&extension.to_ascii_uppercase()), |it| Ok(Some(it)))
    };
    read_layer(bytes, &mut sidecar, &mut shapes)?;
    shapes.into_geographic_map(source.options.units)
}

/// An archive has a layer for each `.shp` in it.
pub(crate) fn read_zip(bytes: &[u8], source: &Source) -> Result<Map> {
    let damaged = |error| Error::new(error).at("not a whole zip archive");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let entries = archive.file_names().map(|name| name.map(Cow::into_owned));
    let entries = entries.collect::<Result<Vec<_>, _>>().map_err(damaged)?;
    // The archiver of macOS adds a hidden file of the same extension for each.
    let is_layer = |name: &&String| {
        files::extension(Path::new(name)) == "shp" && !name.starts_with("__MACOSX/")
    };
    let stems = entries.iter().filter(is_layer).map(|name| &name[..name.len() - ".shp".len()]);
    let stems = Vec::from_iter(stems.map(String::from));
    if stems.is_empty() {
        fail!("the archive has no .shp file; unpack it, and give the map that is in it");
    }
    let mut unpacked = 0;
    let mut shapes = Shapes::of(source.options);
    for stem in layers::choose(&stems, &source.options.layers)?.into_iter().map(|it| &stems[it]) {
        let mut unpack = |extension: &str| {
            let name = format!("{stem}.{extension}");
            let Some(index) = entries.iter().position(|it| it.eq_ignore_ascii_case(&name)) else {
                return Ok(None);
            };
            let entry = archive.by_index(index).map_err(damaged)?;
            unpacked = entry.size().saturating_add(unpacked);
            limits::check_file(unpacked)?;
            // A byte past the declared size reaches the end, where the checksum is tested.
            let (size, mut bytes) = (entry.size(), Vec::new());
            let read = entry.take(size + 1).read_to_end(&mut bytes);
            if read.map_err(|error| damaged(error.into()))? as u64 != size {
                fail!("not a whole zip archive: {} has another size than it says", quoted(&name));
            }
            Ok(Some(Cow::Owned(bytes)))
        };
        let read = unpack("shp")
            .and_then(|main| read_layer(&main.unwrap_or_default(), &mut unpack, &mut shapes));
        read.map_err(|error| error.at(format_args!("layer {}", quoted(stem))))?;
    }
    shapes.into_geographic_map(source.options.units)
}

fn read_layer(bytes: &[u8], sidecar: Sidecars, shapes: &mut Shapes) -> Result<()> {
    let damaged = |error| Error::new(error).at("not a whole shapefile");
    // An edited file may have records out of order, and old ones between them.
    let index = sidecar("shx")?;
    let mut reader = match &index {
        Some(index) => ShapeReader::with_shx(Cursor::new(bytes), &index[..]),
        None => ShapeReader::new(Cursor::new(bytes)),
    }
    .map_err(damaged)?;
    let Some(table) = sidecar("dbf")? else {
        fail!("the .dbf file of the same name is missing; it has the shapes' roles and radii");
    };
    let mut attributes = Attributes::open(&table, sidecar("cpg")?.as_deref())?;
    if let Some(system) = sidecar("prj")?.filter(|system| !system.trim_ascii().is_empty()) {
        shapes.declare(Crs::new(&text::decode(&system)))?;
    }
    let mut count = 0;
    let mut add = |shape: Result<Shape, shapefile::Error>| {
        count += 1;
        let read = shape.map_err(damaged).and_then(|shape| match attributes.row(count - 1)? {
            Some(properties) => {
                shapes.add_feature(Feature::new(None, properties), geometry(shape)?)
            }
            None => Ok(()),
        });
        read.map_err(|error| error.at(format_args!("record {count}")))
    };
    match index {
        Some(_) => {
            (0..).map_while(|record| reader.read_nth_shape(record)).try_for_each(&mut add)?
        }
        None => reader.iter_shapes().try_for_each(&mut add)?,
    }
    if count != attributes.len() {
        fail!("there are {count} shapes, and {} rows in the .dbf file", attributes.len());
    }
    Ok(())
}

trait Vertex: HasXY {
    /// The height and the measure.
    fn ordinates(&self) -> [Option<f64>; 2] {
        [None; 2]
    }
}

impl Vertex for shapefile::Point {}

impl Vertex for PointM {
    fn ordinates(&self) -> [Option<f64>; 2] {
        [None, measure(self.m)]
    }
}

impl Vertex for PointZ {
    fn ordinates(&self) -> [Option<f64>; 2] {
        [Some(self.z), measure(self.m)]
    }
}

fn measure(value: f64) -> Option<f64> {
    (value > NO_DATA).then_some(value)
}

fn geometry(shape: Shape) -> Result<Option<FeatureGeometry>> {
    Ok(Some(match shape {
        Shape::NullShape => return Ok(None),
        Shape::Point(vertex) => point(&vertex),
        Shape::PointM(vertex) => point(&vertex),
        Shape::PointZ(vertex) => point(&vertex),
        Shape::Multipoint(all) => points(all.points()),
        Shape::MultipointM(all) => points(all.points()),
        Shape::MultipointZ(all) => points(all.points()),
        Shape::Polyline(all) => lines(all.parts()),
        Shape::PolylineM(all) => lines(all.parts()),
        Shape::PolylineZ(all) => lines(all.parts()),
        Shape::Polygon(all) => polygons(&all),
        Shape::PolygonM(all) => polygons(&all),
        Shape::PolygonZ(all) => polygons(&all),
        Shape::Multipatch(_) => {
            fail!("a multipatch, a surface in 3D, is not read; export footprints")
        }
    }))
}

fn positions(vertices: &[impl Vertex]) -> Positions {
    let mut list = Positions::from(Vec::with_capacity(vertices.len()));
    vertices.iter().for_each(|it| list.push(Point::new(it.x(), it.y()), it.ordinates()));
    list
}

fn point(vertex: &impl Vertex) -> FeatureGeometry {
    FeatureGeometry::Point(positions(std::slice::from_ref(vertex)))
}

fn points(vertices: &[impl Vertex]) -> FeatureGeometry {
    FeatureGeometry::MultiPoint(vertices.iter().map(point).collect())
}

fn lines(parts: &[Vec<impl Vertex>]) -> FeatureGeometry {
    let line = |part: &Vec<_>| FeatureGeometry::Line(positions(part));
    match parts {
        [only] => line(only),
        all => FeatureGeometry::MultiLine(all.iter().map(line).collect()),
    }
}

fn polygons(polygon: &GenericPolygon<impl Vertex>) -> FeatureGeometry {
    rings::grouped(polygon.rings().iter().map(|ring| positions(ring.points())).collect())
}
