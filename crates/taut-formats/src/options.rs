use taut::Precision;
use taut_map::Units;

/// How a file is read. [`Loader`](crate::Loader) says what each option means.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub walkable: bool,
    pub threshold: Option<f64>,
    pub invert: bool,
    pub costs: bool,
    pub unknown_free: bool,
    pub layers: Vec<String>,
    pub shapes: bool,
    pub floors: bool,
    pub solid: Option<String>,
    pub units: Option<Units>,
    /// Keeps every feature with its geometry, and makes no shapes.
    pub features_only: bool,
    pub precision: Option<Precision>,
}

impl Options {
    /// The names of those that are not at their defaults.
    pub fn in_use(&self) -> impl Iterator<Item = &'static str> {
        let options = [
            ("walkable", self.walkable),
            ("threshold", self.threshold.is_some()),
            ("invert", self.invert),
            ("costs", self.costs),
            ("unknown-free", self.unknown_free),
            ("layer", !self.layers.is_empty()),
            ("shapes", self.shapes),
            ("solid", self.solid.is_some()),
            ("lonlat", self.units.is_some_and(|units| units != Units::Planar)),
        ];
        options.into_iter().filter_map(|(name, is_used)| is_used.then_some(name))
    }
}
