use std::fmt;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. The crowd is then as it was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is out of its range, or the map does not suit the call.
    Map(taut_map::Error),
    /// No agent of the crowd has this id.
    UnknownAgent(u64),
    /// The agent with this id is not waiting at a link.
    NotAtLink(u64),
    /// The map, or a floor of it, has another scale or projection than the one that the crowd was made for.
    OtherFrame,
    /// A snapshot is of another version, or damaged. The text says how.
    InvalidSnapshot(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Map(error) => error.fmt(f),
            Self::UnknownAgent(id) => write!(f, "the crowd has no agent {id}"),
            Self::NotAtLink(id) => write!(f, "agent {id} is not at a link"),
            Self::OtherFrame => f.write_str(
                "a crowd needs the scale or projection that it was made for, on every floor",
            ),
            Self::InvalidSnapshot(cause) => write!(f, "the crowd cannot be restored: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<taut_map::Error> for Error {
    fn from(error: taut_map::Error) -> Self {
        Self::Map(error)
    }
}

impl From<taut::Error> for Error {
    fn from(error: taut::Error) -> Self {
        Self::Map(error.into())
    }
}

/// A number that has to be above 0. Within this range no product of a few of them overflows.
pub(crate) fn positive(name: &'static str, value: f64) -> Result<f64> {
    in_range((1e-9..=1e9).contains(&value), name, value, "from 1e-9 to 1e9")
}

pub(crate) fn in_range(
    is_in_range: bool,
    name: &'static str,
    value: f64,
    range: &'static str,
) -> Result<f64> {
    if is_in_range {
        Ok(value)
    } else {
        Err(taut_map::Error::OutOfRange { name, value, range }.into())
    }
}

/// A point whose coordinates are in the library's range.
pub(crate) fn checked(point: taut::Point) -> Result<taut::Point> {
    for part in [point.x, point.y] {
        in_range(part.abs() <= taut::MAX_COORDINATE, "a coordinate", part, "within ±1e12")?;
    }
    Ok(point)
}
