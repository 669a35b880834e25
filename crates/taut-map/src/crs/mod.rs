//! Coordinate reference systems, as far as their names tell.

mod epsg;

use std::fmt;
use std::sync::Arc;

use crate::units::Units;

/// What well-known text calls Web Mercator, or its method.
const WEB_MERCATOR_NAMES: [&str; 3] =
    ["PSEUDO-MERCATOR", "PSEUDO MERCATOR", "MERCATOR_AUXILIARY_SPHERE"];

/// The name of a coordinate reference system. Names of the same code are equal however spelled.
///
/// ```
/// use taut_map::{Crs, Units};
///
/// let crs = Crs::new("urn:ogc:def:crs:EPSG::3857");
/// assert_eq!((crs.name(), crs.epsg()), ("EPSG:3857", Some(3857)));
/// assert_eq!(crs.units(), Ok(Units::WebMercator));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crs(Arc<str>);

impl Crs {
    /// From a code such as `EPSG:32633`, its URN or URL, well-known text or a PROJ string. Any
    /// other name is kept as it is, and is planar.
    pub fn new(name: &str) -> Self {
        let name = name.trim();
        Self(code_in(name).map_or_else(|| name.into(), Into::into))
    }

    /// From an EPSG code, which is what databases call an SRID.
    pub fn from_epsg(code: u32) -> Self {
        Self(format!("EPSG:{code}").into())
    }

    /// Longitude and latitude on WGS 84, as GPS gives them and GeoJSON assumes.
    pub fn wgs84() -> Self {
        Self::from_epsg(4326)
    }

    /// `AUTHORITY:CODE` if it has a code, or else the text that it was made from.
    pub fn name(&self) -> &str {
        &self.0
    }

    /// Its EPSG code, if it was named by one.
    pub fn epsg(&self) -> Option<u32> {
        self.0.strip_prefix("EPSG:")?.parse().ok()
    }

    /// The name for the `crs` member of GeoJSON, where longitude always comes first.
    pub fn urn(&self) -> String {
        match self.0.split_once(':').filter(|_| code_in(&self.0).is_some()) {
            Some(("EPSG", "4326")) => "urn:ogc:def:crs:OGC:1.3:CRS84".into(),
            Some((authority, code)) => format!("urn:ogc:def:crs:{authority}::{code}"),
            None => self.0.to_string(),
        }
    }

    /// Whether two are known to be one system, though one may be the text of a shapefile's `.prj`.
    ///
    /// ```
    /// use taut_map::Crs;
    ///
    /// let esri = Crs::new(r#"PROJCS["WGS_1984_UTM_Zone_33N",UNIT["Meter",1.0]]"#);
    /// assert!(esri.is_same_as(&Crs::from_epsg(32633)));
    /// assert!(!esri.is_same_as(&Crs::from_epsg(32733)));
    /// ```
    pub fn is_same_as(&self, other: &Self) -> bool {
        let code = |crs: &Self| crs.epsg().or_else(|| utm_code(&crs.to_string()));
        self == other
            || code(self).is_some_and(|ours| code(other) == Some(ours))
            || [self, other].iter().all(|crs| crs.known_units() == Some(Units::WebMercator))
    }

    /// What its coordinates are. `None` for angles that are not degrees.
    pub(crate) fn known_units(&self) -> Option<Units> {
        let text = self.0.to_ascii_uppercase();
        let has = |part: &str| text.contains(part);
        let code = |prefix| text.strip_prefix(prefix).and_then(|code| code.parse::<u32>().ok());
        let (epsg, esri) = (code("EPSG:"), code("ESRI:"));

        let is_projected = has("PROJCS[") || has("PROJCRS[") || has("PROJECTEDCRS[");
        let has_angles = !is_projected
            && (has("GEOGCS[") || has("CS[ELLIPSOIDAL") || has("=LONGLAT") || has("=LATLONG"));
        if epsg.is_some_and(|code| epsg::GRADS.contains(&code))
            || has_angles && has("UNIT[") && !has("UNIT[\"DEG")
        {
            return None;
        }
        let is_lonlat = has_angles
            || epsg.is_some_and(|code| epsg::DEGREES.iter().any(|range| range.contains(&code)))
            || matches!(esri, Some(37_001..=37_260 | 104_000..=104_899));
        let is_web_mercator = epsg.or(esri).is_some_and(|code| epsg::WEB_MERCATOR.contains(&code))
            || is_projected && WEB_MERCATOR_NAMES.into_iter().any(has)
            || has("+PROJ=WEBMERC")
            || has("+PROJ=MERC +A=6378137 +B=6378137");
        Some(match (is_lonlat, is_web_mercator) {
            (true, _) => Units::LonLat,
            (_, true) => Units::WebMercator,
            _ => Units::Planar,
        })
    }
}

impl fmt::Display for Crs {
    /// Its code, or the title in its well-known text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.split('"').nth(1).unwrap_or(&self.0))
    }
}

/// The EPSG code of a UTM zone, from Esri's title for it.
fn utm_code(title: &str) -> Option<u32> {
    let (datum, zone) = title.split_once("_UTM_Zone_")?;
    let (zone, hemisphere) = zone.split_at_checked(zone.len().checked_sub(1)?)?;
    match (datum, hemisphere, zone.parse().ok()?) {
        ("WGS_1984", "N", zone @ 1..=60) => Some(32_600 + zone),
        ("WGS_1984", "S", zone @ 1..=60) => Some(32_700 + zone),
        ("ETRS_1989", "N", zone @ 28..=38) => Some(25_800 + zone),
        ("NAD_1983", "N", zone @ 1..=23) => Some(26_900 + zone),
        _ => None,
    }
}

/// `AUTHORITY:CODE`, from that, a URN or a URL. The last two may have a version in between.
fn code_in(name: &str) -> Option<String> {
    if name.contains(['[', ' ', ',']) {
        return None;
    }
    let name = name.to_ascii_uppercase();
    let words: Vec<&str> = name.split([':', '/', '=', '#']).collect();
    let code = *words.last()?;
    let authority = words.iter().rev().find(|word| matches!(**word, "EPSG" | "EPSG.XML" | "ESRI"));
    match (code, code.parse::<u32>(), authority) {
        ("CRS84" | "CRS84H", ..) => Some("EPSG:4326".into()),
        ("CRS83", ..) => Some("EPSG:4269".into()),
        ("CRS27", ..) => Some("EPSG:4267".into()),
        (_, Ok(code), Some(&"ESRI")) => Some(format!("ESRI:{code}")),
        (_, Ok(code), Some(_)) => Some(format!("EPSG:{code}")),
        (_, Ok(code), None) if words.len() == 1 => Some(format!("EPSG:{code}")),
        _ => None,
    }
}
