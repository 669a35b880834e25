//! Arguments that have a coordinate reference system of their own, such as a GeoDataFrame.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};
use taut::{Point, Position};
use taut_map::{Crs, Units};

use crate::error::{Result, fail};
use crate::map::Map;
use crate::precision::{end, is_f32};
use crate::values::Value;

type Reader<T> = fn(&Value<'_>) -> Result<T>;

/// An argument with coordinates. One that declares a CRS is read once its map is known.
pub enum Located<T> {
    Plain(T),
    /// Plain, and made of `f32`s by its type.
    Single(T),
    Declared {
        value: Py<PyAny>,
        crs: Crs,
        read: Reader<T>,
    },
}

impl<T> Located<T> {
    pub fn new(value: &Value<'_>, read: Reader<T>) -> Result<Self> {
        let declared = helper(value.py(), "declared")?;
        let mut crs = crs_of(&declared, value)?;
        let mut value = value.clone();
        if crs.is_none() && value.is_instance_of::<PyIterator>() {
            let members = value.try_iter()?.collect::<PyResult<Vec<_>>>()?;
            value = PyList::new(value.py(), members)?.into_any();
        }
        if is_list(&value) {
            let mut all = value.try_iter()?.map(|member| crs_of(&declared, &member?));
            crs = all.find_map(Result::transpose).transpose()?;
        }
        Ok(match crs {
            Some(crs) => Self::Declared { value: value.unbind(), crs, read },
            None => Self::plain(read(&value)?, &value),
        })
    }

    /// What was read from a value that has no CRS.
    pub fn plain(read: T, value: &Value<'_>) -> Self {
        if is_f32(value) { Self::Single(read) } else { Self::Plain(read) }
    }

    pub fn is_f32(&self) -> bool {
        matches!(self, Self::Single(_))
    }

    pub fn crs(&self) -> Option<&Crs> {
        if let Self::Declared { crs, .. } = self { Some(crs) } else { None }
    }

    /// The value in a map's coordinates.
    pub fn on(self, map: &Map) -> Result<T> {
        let map = self.crs().map(|_| map.snapshot()).transpose()?;
        self.into_crs(map.as_ref().and_then(|map| map.crs()))
    }

    /// The value in a CRS. With none, only planar coordinates can stand as they are.
    pub fn into_crs(self, target: Option<&Crs>) -> Result<T> {
        let (value, crs, read) = match self {
            Self::Plain(value) | Self::Single(value) => return Ok(value),
            Self::Declared { value, crs, read } => (value, crs, read),
        };
        Python::attach(|py| {
            let (value, declared) = (value.bind(py), helper(py, "declared")?);
            let Some(target) = target else {
                if crs.units() != Ok(Units::Planar) {
                    fail!("the coordinates are in {crs}, but the map has no CRS; give it one");
                }
                return read(value);
            };
            let is_lonlat = target.units() == Ok(Units::LonLat);
            let convert = |member| match crs_of(&declared, &member)? {
                Some(crs) if crs != *target => {
                    let cause = format!("the coordinates are in {crs}, but the map in {target}");
                    Ok(helper(py, "converted")?.call1((member, target.name(), is_lonlat, cause))?)
                }
                _ => Result::<_>::Ok(member),
            };
            if !is_list(value) {
                return read(&convert(value.clone())?);
            }
            let members = value.try_iter()?.map(|member| convert(member?));
            read(PyList::new(py, members.collect::<Result<Vec<_>>>()?)?.as_any())
        })
    }
}

impl Located<Point> {
    /// As [`on`](Self::on), with its rounding.
    pub fn end_on(self, map: &Map) -> Result<Position> {
        let is_f32 = self.is_f32();
        Ok(end(self.on(map)?, is_f32))
    }

    /// As [`into_crs`](Self::into_crs), with its rounding.
    pub fn end_in(self, target: Option<&Crs>) -> Result<Position> {
        let is_f32 = self.is_f32();
        Ok(end(self.into_crs(target)?, is_f32))
    }
}

impl Located<Vec<Point>> {
    /// As [`on`](Self::on), with their rounding.
    pub fn ends_on(self, map: &Map) -> Result<Vec<Position>> {
        self.ends_in(map.snapshot()?.crs())
    }

    /// As [`into_crs`](Self::into_crs), with their rounding.
    pub fn ends_in(self, target: Option<&Crs>) -> Result<Vec<Position>> {
        let is_f32 = self.is_f32();
        Ok(self.into_crs(target)?.into_iter().map(|point| end(point, is_f32)).collect())
    }
}

/// The CRS of a code, a name or a `pyproj.CRS`.
pub fn named(crs: &Value<'_>) -> Result<Crs> {
    Ok(Crs::new(&helper(crs.py(), "name")?.call1((crs,))?.extract::<String>()?))
}

fn helper<'py>(py: Python<'py>, name: &str) -> PyResult<Value<'py>> {
    py.import("taut._crs")?.getattr(name)
}

fn crs_of<'py>(declared: &Value<'py>, value: &Value<'py>) -> Result<Option<Crs>> {
    Ok(declared.call1((value,))?.extract::<Option<String>>()?.as_deref().map(Crs::new))
}

fn is_list(value: &Value<'_>) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}
