use std::fmt;
use std::str::FromStr;

use super::{Cell, MAX_SIDE, hex};
use crate::Error;

/// Which steps an agent may take. A straight step has length 1 and a diagonal √2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// No diagonal steps.
    Four,
    /// A diagonal step needs both cells beside it free, as in the Moving AI benchmarks.
    #[default]
    Eight,
    /// A diagonal step needs one of the cells beside it free.
    EightCut,
    /// A diagonal step may pass between two blocked cells.
    EightSqueeze,
    /// The cells are hexagons, with odd rows shifted half a cell towards greater x. Each has six
    /// neighbours, a step of 1 away. The agent is one cell.
    Hex,
}

impl Moves {
    /// Every rule: those for squares from the strictest to the loosest, and then hexagons.
    pub const ALL: &[Self] =
        &[Self::Four, Self::Eight, Self::EightCut, Self::EightSqueeze, Self::Hex];

    /// `four`, `eight`, `eight-cut`, `eight-squeeze` or `hex`, which is also what it parses from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Four => "four",
            Self::Eight => "eight",
            Self::EightCut => "eight-cut",
            Self::EightSqueeze => "eight-squeeze",
            Self::Hex => "hex",
        }
    }

    /// The set of directions in which one may step from a cell of a row, given its free neighbours.
    #[inline]
    pub(crate) const fn legal_in_row(self, row: i32, free: u8) -> u8 {
        if matches!(self, Self::Hex) { free & hex::directions(row) } else { self.legal(free) }
    }

    /// The same for some row or other, which on squares makes no difference.
    #[inline]
    pub(crate) const fn legal(self, free: u8) -> u8 {
        const STRAIGHT: u8 = 0b0101_0101;
        let (left, right) = (free.rotate_left(1), free.rotate_right(1));
        free & match self {
            Self::Four => STRAIGHT,
            Self::Eight => STRAIGHT | (left & right),
            Self::EightCut => STRAIGHT | left | right,
            Self::EightSqueeze | Self::Hex => u8::MAX,
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|moves| moves.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|moves| moves.name()).collect();
            Error::invalid(format!("{name:?} is not a step rule: use {}", names.join(", ")))
        })
    }
}

/// Who walks: a rule for steps, and a size. The default is one cell with [`Moves::Eight`].
///
/// Functions that take an agent also take a [`Moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    pub(crate) moves: Moves,
    pub(crate) size: usize,
    /// The bits of an `f64`, so that agents can be compared and hashed.
    row_step: u64,
}

impl Agent {
    /// An agent of one cell.
    pub const fn new(moves: Moves) -> Self {
        Self { moves, size: 1, row_step: 1_f64.to_bits() }
    }

    /// Makes it cover `size` × `size` cells. It is placed by its cell of lowest x and y, and pays
    /// that cell's costs.
    #[must_use]
    pub const fn size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// With [`Moves::Hex`], sets the length of a step to another row, for hexagons that are drawn
    /// squashed or stretched. A step along a row stays 1. It must be above 0.5.
    #[must_use]
    pub const fn row_step(self, length: f64) -> Self {
        Self { row_step: length.to_bits(), ..self }
    }

    /// The length of a step to another row of hexagons, as [`row_step`](Self::row_step) set it.
    pub const fn row_step_length(self) -> f64 {
        f64::from_bits(self.row_step)
    }

    /// The straight distance between two cells' centres, as squares or with [`Moves::Hex`] as
    /// hexagons.
    pub fn distance(self, from: Cell, to: Cell) -> f64 {
        match self.moves {
            Moves::Hex => hex::squared_distance(from, to, self.row_step_length()).sqrt(),
            _ => from.center().distance(to.center()),
        }
    }

    /// The length of a shortest walk between two cells on open ground.
    #[inline]
    pub(crate) fn open_length(self, from: Cell, to: Cell) -> f64 {
        let (across, down) = (f64::from(from.x.abs_diff(to.x)), f64::from(from.y.abs_diff(to.y)));
        match self.moves {
            Moves::Four => across + down,
            Moves::Hex => {
                let halves = f64::from(hex::halves(from).abs_diff(hex::halves(to)));
                down * self.row_step_length() + 0.5 * (halves - down).max(0.0)
            }
            _ => (across - down).abs() + across.min(down) * std::f64::consts::SQRT_2,
        }
    }

    pub(crate) const fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Its rule for steps.
    pub const fn moves(self) -> Moves {
        self.moves
    }

    /// The cells along each of its sides, as [`size`](Self::size) set them.
    pub const fn side(self) -> usize {
        self.size
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let (size, row_step) = (self.size, self.row_step_length());
        let fault = if !(1..=MAX_SIDE).contains(&size) {
            format!("the agent's size is {size}, but must be 1 to {MAX_SIDE}")
        } else if self.moves == Moves::Hex && size > 1 {
            format!("the agent's size is {size}, but on hexagons it must be 1")
        } else if self.moves != Moves::Hex && row_step != 1.0 {
            format!(
                "a step between rows has a length of its own only on hexagons, not with {}",
                self.moves
            )
        } else if row_step > 0.5 && row_step <= crate::MAX_COORDINATE {
            return Ok(self);
        } else {
            format!("a step between rows is {row_step:?}, but must be above 0.5 and at most 1e12")
        };
        Err(Error::invalid(fault))
    }

    /// The simplest agent that reaches the same cells. Any diagonal step that does not squeeze
    /// could be made as two straight ones.
    pub(crate) fn for_reach(self) -> Self {
        match self.moves {
            Moves::EightSqueeze | Moves::Hex => self,
            _ => Self { moves: Moves::Four, ..self },
        }
    }
}

impl Default for Agent {
    fn default() -> Self {
        Self::new(Moves::default())
    }
}

impl From<Moves> for Agent {
    fn from(moves: Moves) -> Self {
        Self::new(moves)
    }
}
